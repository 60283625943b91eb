package dev.verbscope.backends.capture.pcap;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireTally;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.BigEndian;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Icrc;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.PcapWriter;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.RoceFrame;
import dev.verbscope.model.wire.Route;
import dev.verbscope.model.wire.Service;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes a capture of hosts A and B packet by packet, a microsecond apart, and opens captures for tests. */
final class Wiretap {
    static final Address A = Address.ipv4(0x0a_00_00_01);
    static final Address B = Address.ipv4(0x0a_00_00_02);
    static final int MTU = 1024;
    private static final byte[] PAYLOAD = new byte[4096];

    final Headers headers = new Headers();
    long now = 1_700_000_000_000_000_000L;
    Address a = A;
    Address b = B;
    int qpOfA = 0x11;
    int qpOfB = 0x22;
    /** The UDP source port, or 0 for the one that Linux would choose. */
    int port;

    Service service = Service.RC;
    boolean corruptNext;
    /** The IP id of A's next packet, which counts up from there; or 0 if they are all zero. */
    int ipId;

    private final OutputStream out;
    private final PcapWriter writer;
    private final RoceFrame frame = new RoceFrame();

    Wiretap() {
        this(new ByteArrayOutputStream());
    }

    Wiretap(OutputStream out) {
        this.out = out;
        try {
            writer = new PcapWriter(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Wiretap pause(long milliseconds) {
        now += milliseconds * 1_000_000;
        return this;
    }

    /** Whole one-packet messages from A. */
    Wiretap sends(int... psns) {
        for (int psn : psns) {
            fromA(Operation.SEND_ONLY, psn, 64);
        }
        return this;
    }

    Wiretap read(int psn, int length) {
        headers.dmaLength = length;
        return fromA(Operation.READ_REQUEST, psn, 0);
    }

    Wiretap ack(int psn) {
        return answer(psn, Aeth.ACK);
    }

    /** An ACK with the responder's count of messages. */
    Wiretap counted(int psn, int msn) {
        headers.msn = msn;
        return ack(psn);
    }

    /** A sends a packet that does not come by. */
    Wiretap unseen() {
        ipId++;
        return this;
    }

    Wiretap nak(int psn) {
        return answer(psn, Aeth.Nak.SEQUENCE.syndrome());
    }

    Wiretap answer(int psn, int syndrome) {
        headers.syndrome = syndrome;
        return packet(false, Operation.ACK, psn, 0);
    }

    Wiretap fromA(Operation operation, int psn, int payload) {
        return packet(true, operation, psn, payload);
    }

    Wiretap fromB(Operation operation, int psn, int payload) {
        headers.syndrome = Aeth.ACK;
        return packet(false, operation, psn, payload);
    }

    Wiretap with(Consumer<Wiretap> change) {
        change.accept(this);
        return this;
    }

    private Wiretap packet(boolean fromA, Operation operation, int psn, int payload) {
        headers.opcode = operation == Operation.CNP ? Opcode.CNP : Opcode.of(service, operation);
        headers.psn = psn & Psn.MASK;
        headers.payload = payload;
        headers.ackRequest = headers.opcode.request() && headers.opcode.last();
        return write(fromA);
    }

    /** Writes {@link #headers} as they stand, but for the destination. */
    Wiretap write(boolean fromA) {
        headers.destQp = fromA ? qpOfB : qpOfA;
        headers.sourceQp = fromA ? qpOfA : qpOfB;
        int sourcePort = port != 0 ? port : Route.connectedPort(qpOfA, qpOfB);
        now += 1000;
        try {
            var route = new Route(fromA ? a : b, fromA ? b : a, sourcePort, 0, 64);
            int length = frame.encode(route, headers, PAYLOAD, 0, corruptNext);
            if (fromA && ipId != 0) {
                stamp(frame.bytes(), length, ipId++, corruptNext);
            }
            writer.write(now, frame.bytes(), length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        corruptNext = false;
        return this;
    }

    /** Gives a frame an IP id, which its ICRC covers. */
    static void stamp(byte[] frame, int length, int ipId, boolean corrupt) {
        int ip = RoceFrame.ETHERNET_BYTES;
        int end = length - Icrc.BYTES;
        BigEndian.put16(frame, ip + 4, ipId);
        int crc = new Icrc().of(Icrc.Network.IPV4, frame, ip, ip + RoceFrame.IPV4_BYTES + RoceFrame.UDP_BYTES, end);
        BigEndian.put32(frame, end, corrupt ? ~crc : crc);
    }

    byte[] bytes() {
        return ((ByteArrayOutputStream) out).toByteArray();
    }

    Map<Symptom, Long> symptoms() {
        try (Timeline timeline = open(bytes())) {
            return symptoms(timeline);
        }
    }

    static Timeline open(byte[] capture) {
        return loaded(Captures.open("test", new ByteArrayInputStream(capture), false, Math.max(1, capture.length)));
    }

    static Timeline open(Path file) {
        return loaded(Captures.open(file));
    }

    private static Timeline loaded(Timeline timeline) {
        try {
            timeline.awaitEnd();
            return timeline;
        } catch (RuntimeException e) {
            timeline.close();
            throw e;
        }
    }

    static WireTally tally(Timeline timeline) {
        return timeline.ability(WireTally.Kept.class).orElseThrow().tally();
    }

    /** Those that occur. */
    static Map<Symptom, Long> symptoms(Timeline timeline) {
        WireTally tally = tally(timeline);
        var found = new EnumMap<Symptom, Long>(Symptom.class);
        for (Symptom symptom : Symptom.values()) {
            if (tally.count(symptom) > 0) {
                found.put(symptom, tally.count(symptom));
            }
        }
        return found;
    }

    static List<Event> packets(Timeline timeline) {
        return timeline.events(0, timeline.end(), EventMask.of(EventKind.PACKET), Integer.MAX_VALUE);
    }
}
