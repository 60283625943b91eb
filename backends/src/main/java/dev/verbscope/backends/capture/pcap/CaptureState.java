package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Direction;
import dev.verbscope.backends.capture.pcap.flow.Flow;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Service;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The hosts and QPs of a capture after one event, each described when it is asked for. */
record CaptureState(Roster roster, long index, Function<Direction, Flow> flows) implements State {
    private static final Symptom[] SYMPTOMS = Symptom.values();
    /** These are listed even at zero, so that their charts begin with the connection. */
    private static final long ALWAYS_COUNTED =
            Symptom.RETRANSMITTED.bit() | Symptom.SEQUENCE_NAK.bit() | Symptom.RNR_NAK.bit() | Symptom.TIMEOUT.bit();

    private static final Value NO_REQUEST = new Value.Unknown("No request has been seen.");

    @Override
    public Optional<ObjectState> object(ObjectId id) {
        Roster.Entry entry = roster.entry(id);
        if (entry == null || entry.born() > index) {
            return Optional.empty();
        }
        return Optional.of(id.kind() == ObjectKind.QP ? qp(entry) : ObjectState.of(entry.id()));
    }

    @Override
    public List<ObjectId> children(@Nullable ObjectId parent) {
        return roster.children(parent).stream()
                .filter(entry -> entry.born() <= index)
                .map(Roster.Entry::id)
                .toList();
    }

    /** A QP number may be used again for a later connection. */
    private @Nullable Flow latest(List<Direction> directions) {
        for (Direction direction : directions.reversed()) {
            if (direction.born <= index) {
                return flows.apply(direction);
            }
        }
        return null;
    }

    private ObjectState qp(Roster.Entry entry) {
        Flow out = latest(entry.sends());
        Flow in = latest(entry.receives());
        Values.Builder attributes = Values.builder();
        int qpn = in != null ? in.direction.qpn : out != null ? out.direction.senderQpn() : Packet.NONE;
        attributes.put(
                Keys.QPN,
                qpn == Packet.NONE
                        ? new Value.Unknown("A connected QP's number is only in the packets sent to it.")
                        : Value.hex(qpn));
        Service service = out != null && out.service != null ? out.service : in != null ? in.service : null;
        if (out != null && out.direction.datagrams) {
            attributes.put(Keys.TYPE, qpn == 0 ? "SMI" : qpn == 1 ? "GSI" : "UD");
        } else if (service != null) {
            attributes.put(Keys.TYPE, service.name());
        }
        attributes.put(
                Keys.STATE,
                out == null || out.state == null
                        ? new Value.Unknown("It has sent nothing that tells.")
                        : Value.text(out.state.name()).inferred());
        if (out == null || !out.direction.datagrams) {
            connection(attributes, out, in);
        }
        ObjectState qp = ObjectState.of(entry.id(), attributes.build());
        return out == null ? qp : qp.withCounters(counters(out)).withGauges(gauges(out));
    }

    private static void connection(Values.Builder attributes, @Nullable Flow out, @Nullable Flow in) {
        Direction any = out != null ? out.direction : in != null ? in.direction : null;
        Direction.Pair pair = any == null ? null : any.pair();
        boolean told = pair != null && pair.proof() == Direction.Proof.CM;
        if (any != null) {
            Value peer = new Value.Link(out != null ? Roster.receiver(any) : Roster.sender(any));
            attributes.put(Keys.PEER, told ? peer : peer.inferred());
        }
        if (pair != null) {
            attributes.put("paired_by", pair.proof().label());
        }
        if (out != null) {
            attributes.put(Keys.DEST_QPN, out.direction.qpn, Unit.HEX);
            if (out.mtu != 0) {
                attributes.put(
                        Keys.PATH_MTU,
                        told ? Value.bytes(out.mtu) : Value.bytes(out.mtu).inferred());
            }
            if (out.request != null && out.fromPeer != null) {
                attributes.put("timeout", Value.number(out.request.ackTimeout()).inferred());
                attributes.put(
                        "retry_cnt", Value.number(out.request.retryCount()).inferred());
                attributes.put(
                        "rnr_retry", Value.number(out.fromPeer.rnrRetry()).inferred());
            }
        }
        boolean sent = out != null && out.hasRequested();
        attributes.put(Keys.SQ_PSN, out != null && sent ? psn(out.next) : NO_REQUEST);
        if (out != null && sent) {
            attributes.put(Keys.HIGHEST_PSN, psn(out.highest));
            if (out.service != Service.UC) {
                attributes.put(Keys.UNACKED_PSN, psn(out.unacknowledged()));
            }
        }
        attributes.put(
                Keys.RQ_PSN,
                in != null && in.acknowledged != Flow.NONE
                        ? psn(in.acknowledged)
                        : new Value.Unknown("It has acknowledged nothing."));
    }

    private static Value psn(long unwrapped) {
        return Value.number(unwrapped & Psn.MASK).inferred();
    }

    private static Values counters(Flow flow) {
        Values.Builder counters = Values.builder()
                .put(WireKeys.PACKETS, flow.packets, Unit.COUNT)
                .put(WireKeys.MESSAGES, flow.messages, Unit.COUNT)
                .put("payload_bytes", flow.payloadBytes, Unit.BYTES)
                .put(WireKeys.GOODPUT_BYTES, flow.newBytes, Unit.BYTES);
        for (Symptom symptom : SYMPTOMS) {
            if (flow.count(symptom) > 0 || (!flow.direction.datagrams && (ALWAYS_COUNTED & symptom.bit()) != 0)) {
                counters.put(symptom.counter(), flow.count(symptom), Unit.COUNT);
            }
        }
        return (flow.unchecked == 0 ? counters : counters.put(WireKeys.UNCHECKED, flow.unchecked, Unit.COUNT)).build();
    }

    private static Values gauges(Flow flow) {
        Values.Builder gauges = Values.builder();
        if (flow.goodput != Flow.NONE) {
            gauges.put("goodput", flow.goodput, Unit.BITS_PER_SECOND);
        }
        if (flow.latency != Flow.NONE) {
            gauges.put("ack_latency", flow.latency, Unit.NANOSECONDS);
        }
        if (flow.acknowledged != Flow.NONE) {
            gauges.put(
                    "in_flight",
                    Value.count(flow.highest - flow.unacknowledged()).inferred());
        }
        return gauges.build();
    }
}
