package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Service;

/**
 * SRD's packets as we model them, since its wire format is not public. They borrow the header fields of InfiniBand's
 * reliable datagrams, whose opcodes they have, and these besides.
 */
final class SrdPackets implements Packet.Dialect {
    static final SrdPackets DIALECT = new SrdPackets();
    static final String NOT_PUBLIC = "SRD's wire format is not public, so its packets here are our model";

    private SrdPackets() {}

    static Packet blank(
            Fabric fabric, Operation operation, int payload, long sequence, int attempt, int path, long detourNanos) {
        Packet packet = fabric.blank(Opcode.of(Service.RD, operation), payload);
        packet.dialect = DIALECT;
        packet.original = sequence;
        packet.psn = (int) sequence & Psn.MASK;
        packet.flushType = attempt;
        packet.eeContext = path;
        packet.detourNanos = detourNanos;
        return packet;
    }

    /** The answer to a request, which goes back by the same path. */
    static Packet answer(Fabric fabric, Packet request, Operation operation, int payload, Status status, int attempt) {
        Packet answer =
                blank(fabric, operation, payload, sequence(request), attempt, path(request), request.detourNanos);
        answer.destQp = request.sourceQp;
        answer.sourceQp = request.destQp;
        answer.msn = status.code;
        answer.syndrome = status == Status.OK
                ? Aeth.ACK
                : status == Status.REMOTE_ERROR_RNR ? Aeth.rnr(0) : Aeth.Nak.INVALID_REQUEST.syndrome();
        return answer;
    }

    /** Counts a QP's packets, whatever their destination, and never wraps. */
    static long sequence(Packet packet) {
        return packet.original;
    }

    /** How many times the receiver had no buffer for this packet before. */
    static int attempt(Packet packet) {
        return packet.flushType;
    }

    static int path(Packet packet) {
        return packet.eeContext;
    }

    static Status status(Packet answer) {
        return Status.of(answer.msn);
    }

    @Override
    public String summary(Packet packet) {
        String what = switch (packet.opcode.family()) {
            case SEND -> "Send";
            case WRITE -> "Write";
            case READ -> "Read";
            case READ_RESPONSE -> "Read response";
            default -> packet.msn == 0 ? "ACK" : "NAK";
        };
        String detail = switch (packet.opcode.family()) {
            case READ -> " for " + Quantities.bytes(packet.dmaLength);
            case ACK -> packet.msn == 0 ? "" : ": " + status(packet);
            default -> ", " + Quantities.bytes(packet.payload);
        };
        return "SRD " + what + " " + packet.psn + detail + " (path " + path(packet) + ")";
    }

    @Override
    public void addFields(Event.Builder event, Packet packet) {
        event.field("srd.sequence", Value.number(packet.psn))
                .field("srd.path", Value.number(path(packet)))
                .field("srd.destqp", Value.hex(packet.destQp))
                .field(Keys.RESPONSE, Value.flag(packet.opcode.response()))
                .field(Keys.PAYLOAD, Value.bytes(packet.payload))
                .field(Keys.MODEL, Value.text(NOT_PUBLIC + "."));
        if (packet.opcode.response() && packet.msn != 0) {
            event.field(
                    Keys.NAK,
                    Value.text(
                            status(packet) == Status.REMOTE_ERROR_RNR
                                    ? "RNR"
                                    : status(packet).name()));
        }
    }
}
