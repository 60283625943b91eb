package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Direction;
import dev.verbscope.backends.capture.pcap.flow.Flow;
import dev.verbscope.backends.capture.pcap.flow.Happening;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.packet.PacketFields;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.wire.CmMessage;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Icrc;
import dev.verbscope.model.wire.Psn;

/** Puts what the analysis saw into words and fields. */
final class CaptureEvents {
    private static final Symptom[] SYMPTOMS = Symptom.values();

    private CaptureEvents() {}

    static Event.Builder of(Happening seen, Packet packet) {
        Event.Builder event = switch (seen.kind) {
            case PACKET -> packet(seen, packet);
            case STATE_CHANGE -> stateChange(seen);
            default -> conclusion(seen);
        };
        Direction direction = seen.flow.direction;
        if (seen.kind != EventKind.STATE_CHANGE && (seen.target != null || !direction.datagrams)) {
            event.field(Keys.PEER, new Value.Link(Roster.receiver(seen.target != null ? seen.target : direction)));
        }
        for (long bits = seen.symptoms; bits != 0; bits &= bits - 1) {
            Symptom symptom = SYMPTOMS[Long.numberOfTrailingZeros(bits)];
            boolean seenOutright = seen.kind == EventKind.PACKET;
            Value value = seenOutright && !symptom.countsPsns() ? Value.flag(true) : Value.count(seen.amount);
            event.field(symptom.field(), seenOutright ? value : value.inferred());
        }
        if (seen.waited != Flow.NONE) {
            event.field(WireKeys.WAITED, nanoseconds(seen.waited));
        }
        if (packet.frame.number > 0 && seen.kind != EventKind.PACKET) {
            event.field(WireKeys.CONCLUDED_AT, Value.number(packet.frame.number));
        }
        return event.time(seen.time).severity(seen.severity).subject(Roster.sender(direction));
    }

    private static Event.Builder packet(Happening seen, Packet packet) {
        var event = Event.of(EventKind.PACKET, summary(seen, packet) + remarks(seen))
                .field(WireKeys.FRAME, Value.number(packet.frame.number))
                .field(Keys.PACKET, Value.number(packet.frame.number));
        PacketFields.add(event, packet, packet.frame.bytes, packet.bth, packet.headerBytes);
        network(event, packet);
        if (packet.check != Packet.Check.UNCHECKED) {
            event.field(WireKeys.ICRC, Value.hex(Integer.toUnsignedLong(packet.icrc)));
        }
        if (seen.message > 0) {
            event.field("message.number", Value.number(seen.message));
        }
        if (seen.messageWhole) {
            event.field("message.length", Value.bytes(seen.messageBytes()))
                    .field("message.packets", Value.count(seen.messagePackets()))
                    .field(WireKeys.MESSAGE_DURATION, nanoseconds(seen.messageNanos()));
        }
        if (seen.latency != Flow.NONE) {
            event.field("ack_latency", nanoseconds(seen.latency));
        }
        if (seen.cm != null) {
            cm(event, seen.cm);
        }
        return event;
    }

    private static String summary(Happening seen, Packet packet) {
        CmMessage cm = seen.cm;
        if (cm != null) {
            return "CM " + cm.kind().label()
                    + switch (cm.kind()) {
                        case REQ -> " from QP " + Quantities.hex(cm.qpn()) + service(cm.serviceId());
                        case REP -> " from QP " + Quantities.hex(cm.qpn());
                        case REJ -> ": " + cm.reasonName() + " (" + cm.reason() + ")";
                        default -> "";
                    };
        } else if (packet.malformed) {
            return packet.opcode.operation().label() + " PSN " + packet.psn + ", too short for its headers";
        } else if (!packet.headersWhole() && (packet.opcode.has(Header.AETH) || packet.opcode.has(Header.RETH))) {
            return packet.opcode.operation().label() + " PSN " + packet.psn + ", its headers cut off by the capture";
        }
        return PacketFields.summary(packet);
    }

    /** The RDMA CM's services are a port space and an IP port. */
    private static String service(long id) {
        return id >>> 24 == 1 ? " to port " + (id & 0xffff) : " to service " + Quantities.hex(id);
    }

    private static String remarks(Happening seen) {
        var text = new StringBuilder();
        for (long bits = seen.symptoms; bits != 0; bits &= bits - 1) {
            text.append(
                    switch (SYMPTOMS[Long.numberOfTrailingZeros(bits)]) {
                        case RETRANSMITTED ->
                            seen.shows(Symptom.DUPLICATE) || seen.shows(Symptom.TURNED_UP) ? "" : ", sent again";
                        case CM_REPEAT -> ", sent again";
                        case RESUMED_READ -> ", asking again for the rest";
                        case DUPLICATE -> ", a duplicate";
                        case DUPLICATE_OR_RESENT -> " or sent again";
                        case DUPLICATE_RESPONSE -> ", a duplicate";
                        case SKIPPED -> ", after a gap of " + Words.count(seen.amount, "packet");
                        case TURNED_UP -> ", the original that seemed lost";
                        case REORDERED, OVERTAKEN -> ", out of order";
                        case BAD_ICRC -> ", bad ICRC";
                        case BAD_OPCODE_SEQUENCE -> ", which cannot follow the packet before it";
                        case BAD_LENGTH -> ", a wrong length";
                        case MTU_MISMATCH -> ", another MTU than its peer's";
                        case PSN_JUMP -> ", which begins its PSNs afresh";
                        case CONGESTION_MARK -> ", marked as congested";
                        case CLOCK_JUMP -> "; the clock jumped";
                        default -> "";
                    });
        }
        return text.toString();
    }

    private static void network(Event.Builder event, Packet packet) {
        event.field("frame.len", Value.bytes(packet.frame.length));
        if (packet.infiniband) {
            event.field("lrh.slid", Value.number(packet.sourceLow & 0xffff))
                    .field("lrh.dlid", Value.number(packet.destinationLow & 0xffff));
        } else {
            boolean grh = packet.network == Icrc.Network.GRH;
            String prefix = packet.network == Icrc.Network.IPV4 ? "ip." : "ipv6.";
            event.field(
                            grh ? "grh.sgid" : prefix + "src",
                            Value.text(packet.source().toString()))
                    .field(
                            grh ? "grh.dgid" : prefix + "dst",
                            Value.text(packet.destination().toString()));
        }
        if (packet.sourcePort != Packet.NONE) {
            event.field("udp.srcport", Value.number(packet.sourcePort));
        }
        if (packet.vlan != Packet.NONE) {
            event.field("vlan.id", Value.number(packet.vlan));
        }
    }

    private static void cm(Event.Builder event, CmMessage cm) {
        event.field("mad.attributeid", new Value.Named(cm.kind().name(), cm.attribute()));
        switch (cm.kind()) {
            case REQ ->
                event.field("cm.req.serviceid", Value.hex(cm.serviceId()))
                        .field("cm.req.localqpn", Value.hex(cm.qpn()))
                        .field("cm.req.startpsn", Value.number(cm.startingPsn()))
                        .field("cm.req.retrcount", Value.number(cm.retryCount()))
                        .field("cm.req.rnrretrcount", Value.number(cm.rnrRetry()))
                        .field("cm.req.prim_localacktout", Value.number(cm.ackTimeout()));
            case REP ->
                event.field("cm.rep.localqpn", Value.hex(cm.qpn()))
                        .field("cm.rep.startpsn", Value.number(cm.startingPsn()))
                        .field("cm.rep.rnrretrcount", Value.number(cm.rnrRetry()));
            case REJ -> event.field(WireKeys.CM_REASON, new Value.Named(cm.reasonName(), cm.reason()));
            default -> {}
        }
    }

    private static Event.Builder stateChange(Happening seen) {
        String to = String.valueOf(seen.flow.state);
        var event = Event.of(EventKind.STATE_CHANGE, "Inferred: enters " + to + ", since " + seen.reason);
        if (seen.from != null) {
            event.field(Keys.FROM, Value.text(seen.from.name()).inferred());
        }
        return event.field(Keys.TO, Value.text(to).inferred()).field(Keys.REASON, Value.text(seen.reason));
    }

    private static Event.Builder conclusion(Happening seen) {
        long psn = seen.psn & Psn.MASK;
        String which = (seen.responses ? "the response with PSN " : "PSN ")
                + psn
                + (seen.amount > 1 ? " and " + Quantities.grouped(seen.amount - 1) + " more" : "")
                + (seen.repeats ? ", sent again," : "");
        String text = switch (SYMPTOMS[Long.numberOfTrailingZeros(seen.symptoms)]) {
            case TIMEOUT -> "the ACK timer ran out after " + Quantities.duration(seen.waited) + "; back to PSN " + psn;
            case POSSIBLE_TIMEOUT ->
                "PSN " + psn + " comes after " + Quantities.duration(seen.waited)
                        + ": the ACK timer ran out, or a packet was late or is not in the capture";
            case LOST_BEFORE ->
                which + " got lost before the capture point, "
                        + (seen.shows(Symptom.LOST_OR_LATE) ? "or came late" : "unless seen later");
            case LOST_AFTER -> which + " passed the capture point, but did not reach the responder in its turn";
            case LOST_RESPONSE -> "the answer to PSN " + psn + " passed the capture point, but was asked for again";
            case MISSED -> "the capture missed " + which + ", which did arrive";
            case SPANNED -> which + " is part of a read, and was no request of its own";
            case REORDERED -> which + " came late, and was not lost";
            case UNANSWERED -> "PSN " + psn + " is still unanswered when the capture ends";
            case RNR_UNRESOLVED -> "PSN " + psn + " is still refused with RNR when the capture ends";
            case PSN_MISMATCH ->
                "the responder answers with PSN " + psn + ", but this QP keeps sending PSN "
                        + ((seen.flow.next - 1) & Psn.MASK);
            default -> which;
        };
        var event = Event.of(seen.kind, "Inferred: " + text).field("psn", Value.number(psn));
        if (seen.kind == EventKind.TIMER) {
            event.field(
                    Keys.TIMER,
                    Value.text(seen.shows(Symptom.TIMEOUT) ? "ACK" : "maybe ACK")
                            .inferred());
        } else if (seen.shows(Symptom.UNANSWERED) && !seen.flow.answers().isEmpty()) {
            event.field(WireKeys.ANSWERS, Value.text(seen.flow.answers()).inferred());
        }
        return seen.kind == EventKind.DROP || seen.kind == EventKind.GAP
                ? event.field(Keys.REASON, Value.text(text).inferred())
                : event;
    }

    private static Value nanoseconds(long count) {
        return new Value.Quantity(count, Unit.NANOSECONDS);
    }
}
