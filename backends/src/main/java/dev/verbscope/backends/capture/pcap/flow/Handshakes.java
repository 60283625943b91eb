package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Directions.CmKey;
import dev.verbscope.backends.capture.pcap.flow.Directions.Sighting;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.CmMessage;
import dev.verbscope.model.wire.CmMessage.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the connection manager, whose messages name both QPs of a connection and tell their states. */
final class Handshakes {
    private final Ledger ledger;
    private final Directions directions;
    private final Packet packet;
    private final Happening seen;

    Handshakes(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        directions = ledger.directions;
        seen = ledger.packet;
    }

    /** Emits a management datagram, and then what follows from it. */
    void read(boolean firstReading) {
        CmMessage message = CmMessage.read(packet.frame.bytes, packet.bth + packet.headerBytes, packet.headersEnd());
        seen.cm = message;
        if (message == null) {
            ledger.emit(seen);
            return;
        }
        Kind kind = message.kind();
        var key = new CmKey(packet.source(), message.localId(), kind);
        Sighting earlier = directions.messages.putIfAbsent(key, new Sighting(message, ledger.index()));
        boolean repeated = earlier != null && earlier.event() < ledger.index();
        Sighting answered = answered(message);
        if (earlier != null && repeated && (kind == Kind.REQ || kind == Kind.REP) && !seen.shows(Symptom.DUPLICATE)) {
            seen.show(Symptom.CM_REPEAT).causedBy(earlier.event());
        } else if (answered != null) {
            seen.causedBy(answered.event());
        }
        if (kind == Kind.REJ) {
            seen.show(Symptom.CM_REJECT);
        }
        long event = ledger.emit(seen);
        if (repeated) {
            return;
        } else if (kind == Kind.REP && answered != null) {
            connect(answered.message(), message, firstReading, event);
        } else if (kind == Kind.RTU || kind == Kind.DREQ || kind == Kind.DREP) {
            moveOn(message, event);
        }
    }

    /** The earlier message that this one answers. */
    private @Nullable Sighting answered(CmMessage message) {
        Kind asked = switch (message.kind()) {
            case REP, REJ, MRA -> Kind.REQ;
            case RTU -> Kind.REP;
            case DREP -> Kind.DREQ;
            default -> null;
        };
        Sighting found = asked == null
                ? null
                : directions.messages.get(new CmKey(packet.destination(), message.remoteId(), asked));
        return found != null && found.event() < ledger.index() ? found : null;
    }

    private void connect(CmMessage request, CmMessage reply, boolean firstReading, long event) {
        var passiveKey = new CmKey(packet.source(), reply.localId(), Kind.REQ);
        var activeKey = new CmKey(packet.destination(), request.localId(), Kind.REQ);
        var key = new DirectionKey();
        long born = ledger.index();
        if (firstReading) {
            Direction passive = directions.add(key.connected(packet, false, request.qpn()), Packet.NONE, born);
            Direction active = directions.add(key.connected(packet, true, reply.qpn()), Packet.NONE, born);
            directions.pair(passive, active, Direction.Proof.CM, born);
            directions.ends.putIfAbsent(passiveKey, passive);
            directions.ends.putIfAbsent(activeKey, active);
        }
        Direction found = directions.find(key.connected(packet, false, request.qpn()), born);
        Flow passive = found == null ? null : ledger.flow(found);
        Flow active = passive == null ? null : ledger.peer(passive);
        if (passive == null || active == null) {
            return;
        }
        for (Flow flow : List.of(passive, active)) {
            flow.request = request;
            flow.service = request.service();
            flow.mtu = request.pathMtu();
        }
        passive.fromPeer = request;
        active.fromPeer = reply;
        ledger.move(passive, QpState.RTR, Severity.NOTICE, "it accepted a connection", event);
    }

    private void moveOn(CmMessage message, long event) {
        Direction sender = directions.ends.get(new CmKey(packet.source(), message.localId(), Kind.REQ));
        if (sender == null || sender.born > event) {
            return;
        }
        Flow flow = ledger.flow(sender);
        Flow peer = ledger.peer(flow);
        if (message.kind() != Kind.RTU) {
            ledger.move(flow, QpState.ERR, Severity.NOTICE, "it disconnected, which is no fault", event);
        } else if (peer != null && flow.state != QpState.ERR && peer.state != QpState.ERR) {
            ledger.move(flow, QpState.RTS, Severity.NOTICE, "the connection is established", event);
            ledger.move(peer, QpState.RTS, Severity.NOTICE, "the connection is established", event);
        }
    }
}
