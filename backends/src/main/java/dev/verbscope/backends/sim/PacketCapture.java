package dev.verbscope.backends.sim;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.PacketTap;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.PcapWriter;
import dev.verbscope.model.wire.Route;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;

/** Writes a simulation's packets as a pcap file: each once, as it leaves its sender, the lost ones too. */
public final class PacketCapture {
    private PacketCapture() {}

    /** Refuses a simulation whose packets are only a model. */
    public static void check(Simulation simulation) {
        String reason = simulation.engine().wireless().get(simulation.scenario().qpType());
        if (reason != null) {
            throw new InputException("cannot write a capture: " + reason);
        }
    }

    /** A packet that will arrive corrupted has a wrong ICRC here. */
    public static void write(Simulation simulation, OutputStream out, Progress progress) throws IOException {
        check(simulation);
        var corrupted = new HashSet<Long>();
        if (!simulation
                .events(0, simulation.end(), EventMask.of(EventKind.DROP), 1)
                .isEmpty()) {
            simulation.tap(
                    new PacketTap() {
                        @Override
                        public void moved(long number, Fate fate) {
                            if (fate == Fate.CORRUPTED) {
                                corrupted.add(number);
                            }
                        }
                    },
                    progress);
        }
        var buffered = new BufferedOutputStream(out, 1 << 16);
        var pcap = new PcapWriter(buffered);
        try {
            simulation.tap(
                    new PacketTap() {
                        @Override
                        public void sent(
                                long number,
                                long time,
                                int from,
                                int to,
                                Route route,
                                Headers headers,
                                byte[] payload,
                                int offset) {
                            try {
                                pcap.write(time, route, headers, payload, offset, corrupted.contains(number));
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        }
                    },
                    progress);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        buffered.flush();
    }
}
