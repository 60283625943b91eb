package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/** Judges whether a request begins its QP's PSNs afresh, as after a reset. */
final class Resets {
    private final Ledger ledger;
    private final Packet packet;

    Resets(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
    }

    /** If it does, the flow is followed anew from there. */
    boolean beginsAfresh(Flow flow, long psn, long now, Order order) {
        boolean inTurn = psn == flow.highest && psn == flow.next;
        boolean afresh = !inTurn && (jumps(flow, psn) || (!order.earlier() && followsReset(flow, psn, now, order)));
        if (afresh) {
            ledger.packet.show(Symptom.PSN_JUMP);
            flow.restart(psn);
            flow.state = QpState.RTS;
            Flow peer = ledger.peer(flow);
            if (peer != null) {
                peer.state = peer.state == QpState.ERR ? null : peer.state;
                peer.peerBeganAfresh = !flow.peerBeganAfresh && peer.hasRequested();
            }
        }
        flow.peerBeganAfresh = false;
        return afresh;
    }

    private static boolean jumps(Flow flow, long psn) {
        int read = flow.topReadLength == NONE ? 0 : Psn.packets(flow.topReadLength, Spans.SMALLEST_MTU);
        return psn > flow.highest + Flow.NEAR + read || psn < flow.first - Requester.BELIEVED;
    }

    private boolean followsReset(Flow flow, long psn, long now, Order order) {
        boolean told = flow.peerBeganAfresh || ledger.directions.wasReset(packet.frame.number);
        // UC never retransmits, so an old PSN that is neither late nor a copy is a new request.
        boolean unreliableRepeat =
                psn < flow.highest && !packet.opcode.service().reliable();
        boolean mayStraggle = psn < flow.first || flow.holes.contains(psn) || now - flow.lastTime < Retries.COPY_NANOS;
        return (told && psn != flow.next)
                || reusesPsn(flow, psn)
                || (unreliableRepeat && (order == Order.NEWEST || !mayStraggle));
    }

    /** Of all that a retransmission leaves as it was. A read may be asked for again in smaller parts. */
    long digest() {
        Opcode opcode = packet.opcode;
        long digest = 31L * opcode.code() + packet.payload;
        if (packet.headersWhole() && (opcode.has(Header.RETH) || opcode.has(Header.ATOMICETH))) {
            digest = 31 * (31 * digest + packet.address) + packet.rkey;
            digest = 31 * digest + (opcode.family() == Family.WRITE ? packet.dmaLength : 0);
        }
        return digest;
    }

    /** A retransmission is the same request as before. Another shows that the QP was set up anew. */
    private boolean reusesPsn(Flow flow, long psn) {
        if (psn >= flow.highest || packet.check == Packet.Check.BAD) {
            return false;
        }
        if (psn == flow.digestPsn && flow.firstDigest != NONE) {
            return flow.firstDigest != digest();
        }
        Family family = packet.opcode.family();
        Opcode top = flow.lastOpcode;
        if (top != null && top.family() != Family.READ && psn == flow.highest - 1) {
            return top.family() != family;
        }
        return family != Family.READ
                && family != Family.ATOMIC
                && flow.reads != null
                && !flow.reads.within(psn, psn + 1, Spans.LARGEST_MTU).isEmpty();
    }
}
