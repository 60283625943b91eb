package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.PacketTap;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.PcapWriter;
import dev.verbscope.model.wire.RoceFrame;
import dev.verbscope.model.wire.Route;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a simulation really did with each packet, and the frames that a tap would have seen of it. */
final class TappedRun {
    /** The places of taps before and behind all faults. Any other place is a side's number. */
    static final int SENDERS = -1;

    static final int RECEIVERS = 2;

    /** So that ids soon wrap. */
    private static final int FIRST_ID = -150;

    /** A packet as it left. */
    static final class Sent {
        long number;
        int side;
        /** Its place among the packets of its side, which is its IP id where those count. */
        int serial;

        Opcode opcode;
        int psn;
        byte[] frame;
        Fate fate = Fate.DELIVERED;
        ObjectId qp;
        /** How often its QP had been reset. */
        int resets;
        /** Whether it is a request that its QP had sent before. */
        boolean again;
        /** The event of the ACK timeout that made its QP go back last, if that was why. */
        long timeout = Event.NO_CAUSE;
    }

    /** {@code copy} is whether the link made it. */
    record Seen(Sent sent, long time, boolean arrived, boolean copy) {}

    final List<Sent> packets = new ArrayList<>();
    /** Departures and arrivals, in order. */
    private final List<Seen> movements = new ArrayList<>();

    TappedRun(String scenario) {
        try (Simulation simulation = Simulation.start("faulty", scenario, null)) {
            simulation.awaitEnd();
            simulation.tap(new Tap(), Progress.NONE);
            var kinds = EventMask.of(EventKind.PACKET, EventKind.DELIVERY, EventKind.TIMER, EventKind.STATE_CHANGE);
            follow(simulation.events(0, simulation.end(), kinds, Integer.MAX_VALUE));
        }
    }

    private final class Tap implements PacketTap {
        private final RoceFrame frame = new RoceFrame();
        private final int[] serials = new int[2];

        @Override
        public void sent(
                long number, long time, int from, int to, Route route, Headers headers, byte[] payload, int offset) {
            var sent = new Sent();
            sent.number = number;
            sent.side = from;
            sent.serial = ++serials[from];
            sent.opcode = headers.opcode;
            sent.psn = headers.psn;
            int length = frame.encode(route, headers, payload, offset, false);
            sent.frame = Arrays.copyOf(frame.bytes(), length);
            packets.add(sent);
        }

        @Override
        public void moved(long number, Fate fate) {
            packets.get((int) number).fate = fate;
        }
    }

    private void follow(List<Event> events) {
        Map<ObjectId, Integer> resets = new HashMap<>();
        Map<ObjectId, Long> timeouts = new HashMap<>();
        Set<Long> arrived = new HashSet<>();
        for (Event event : events) {
            if (event.kind() == EventKind.TIMER) {
                if (event.fields().text(Keys.TIMER).orElseThrow().equals("ack")) {
                    timeouts.put(event.subject(), event.index());
                }
            } else if (event.kind() == EventKind.STATE_CHANGE) {
                if (event.fields().text(Keys.TO).orElseThrow().equals("RESET")) {
                    resets.merge(event.subject(), 1, Integer::sum);
                    timeouts.remove(event.subject());
                }
            } else {
                Sent sent = packets.get((int) event.fields().number(Keys.PACKET).orElseThrow());
                boolean arrives = event.kind() == EventKind.DELIVERY;
                movements.add(new Seen(sent, event.time(), arrives, arrives && !arrived.add(sent.number)));
                if (!arrives) {
                    sent.qp = event.subject();
                    sent.resets = resets.getOrDefault(sent.qp, 0);
                    sent.again = event.fields().get(Keys.RETRANSMISSION) != null;
                    sent.timeout = sent.again ? timeouts.getOrDefault(sent.qp, Event.NO_CAUSE) : Event.NO_CAUSE;
                }
            }
        }
    }

    /** A tap on a host sees its own packets as they leave, and the other's as they arrive. */
    List<Seen> seenAt(int place) {
        return movements.stream()
                .filter(seen -> seen.arrived() == (place != SENDERS && seen.sent().side != place))
                .toList();
    }

    /** A pcap file. Its IP ids count up as rxe's do, or else are all zero. */
    static byte[] capture(List<Seen> frames, boolean ids, int snapLength) throws IOException {
        var out = new ByteArrayOutputStream();
        var pcap = new PcapWriter(out);
        for (Seen seen : frames) {
            byte[] frame = seen.sent().frame.clone();
            boolean corrupt = seen.arrived() && seen.sent().fate == Fate.CORRUPTED;
            Wiretap.stamp(frame, frame.length, ids ? FIRST_ID + seen.sent().serial : 0, corrupt);
            pcap.write(seen.time(), frame, Math.min(frame.length, snapLength));
        }
        return out.toByteArray();
    }
}
