package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/** Follows a connected QP's requests: which are new, which were passed over, and the messages that they make. */
final class Requester {
    private static final int LARGEST_MTU = 4096;
    private static final int SMALLEST_MTU = 256;
    /** The largest that fits into 1500 bytes. */
    private static final int STANDARD_MTU = 1024;
    /** How far a corrupt packet's PSN, or a first request's, may be from the expected one and still be believed. */
    static final int BELIEVED = 4096;

    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;
    private final Repeats repeats;

    Requester(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
        repeats = new Repeats(ledger, packet);
    }

    void send(Flow flow) {
        long now = ledger.clock.now();
        if (!flow.hasRequested()) {
            int ahead = flow.fromPeer == null ? 0 : Psn.distance(flow.fromPeer.startingPsn(), packet.psn);
            flow.restart(packet.psn - (ahead < BELIEVED ? ahead : 0));
        }
        long psn = flow.unwrap(packet.psn);
        if (packet.check == Packet.Check.BAD && Math.abs(psn - flow.highest) > BELIEVED) {
            ledger.emit(seen);
            return;
        } else if (psn > flow.highest + Flow.NEAR + topReadSpan(flow)
                || psn < flow.first - BELIEVED
                || reusesPsn(flow, psn)
                || (psn != flow.next && (flow.peerBeganAfresh || ledger.directions.wasReset(packet.frame.number)))) {
            beginAfresh(flow, psn);
        } else if (flow.topReadLength != NONE && psn != flow.highest && followsRead(flow, psn)) {
            flow.topReadEndsAt(psn);
            flow.next = psn;
            flow.lastOpcode = null; // the read's end is a guess, which may hide a gap
        }
        Order order = order(flow, psn, now);
        if (psn < flow.highest && !packet.opcode.service().reliable() && beginsAgain(flow, psn, now, order)) {
            beginAfresh(flow, psn);
        }
        flow.peerBeganAfresh = false;
        long resumeAt = order.earlier() ? flow.next : NONE;
        if (psn < flow.highest) {
            repeats.repeat(flow, psn, now, order);
        } else {
            if (flow.filled > 0) {
                Repeats.settleFilled(ledger, flow, Symptom.LOST_BEFORE);
            }
            if (order.earlier()) {
                seen.show(Symptom.OVERTAKEN);
            } else if (flow.next < flow.highest) {
                repeats.passOver(flow, flow.highest, order == Order.NEWEST);
            }
            advance(flow, psn, now);
        }
        if (flow.inTurn != Flow.IN_STEP) {
            takeTurn(flow, psn);
        }
        if (packet.check == Packet.Check.BAD) {
            flow.excuse(psn);
        }
        flow.lastPsn = psn;
        flow.lastTime = now;
        flow.lastIcrc = packet.icrc;

        ledger.emit(seen);
        if (resumeAt != NONE) {
            flow.next = resumeAt; // a late packet says nothing of where its sender has got to
        }
    }

    private Order order(Flow flow, long psn, long now) {
        if (flow.requestIds == null) {
            flow.requestIds = packet.ipId > 0 ? new IpIds(packet, now) : null;
            return Order.UNKNOWN;
        }
        boolean awaited = flow.delays || (psn < flow.highest && (flow.holes.contains(psn) || flow.losses.awaits(psn)));
        Order order = flow.requestIds.place(packet, now, awaited);
        flow.delays |= order == Order.LATE;
        return order;
    }

    /** UC never retransmits, so an old PSN that is neither late nor a copy follows a reset. */
    private boolean beginsAgain(Flow flow, long psn, long now, Order order) {
        boolean mayStraggle = flow.holes.contains(psn) || now - flow.lastTime < Retries.COPY_NANOS;
        return order == Order.NEWEST || (order == Order.UNKNOWN && !mayStraggle && psn >= flow.first);
    }

    private void beginAfresh(Flow flow, long psn) {
        seen.show(Symptom.PSN_JUMP);
        flow.restart(psn);
        flow.state = QpState.RTS;
        Flow peer = ledger.peer(flow);
        if (peer != null) {
            peer.state = peer.state == QpState.ERR ? null : peer.state;
            peer.peerBeganAfresh = !flow.peerBeganAfresh && peer.hasRequested();
        }
    }

    /** Of all that a retransmission leaves as it was. A read may be asked for again in smaller parts. */
    private long digest() {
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
                && !flow.reads.within(psn, psn + 1, LARGEST_MTU).isEmpty();
    }

    private void takeTurn(Flow flow, long psn) {
        if (psn > flow.inTurn && !flow.stalls.contains(flow.inTurn)) {
            flow.stalls = flow.stalls
                    .without(flow.first - 1, flow.unacknowledged() - 1)
                    .with(flow.inTurn, flow.inTurn + 1);
        } else if (psn == flow.inTurn && packet.check != Packet.Check.BAD) {
            long after = psn + span(ledger, flow, packet);
            flow.inTurn = after >= flow.highest ? Flow.IN_STEP : after;
        }
    }

    /** The MTU by which a flow's reads are cut into responses, or 0. */
    private static int readMtu(Ledger ledger, Flow flow) {
        Flow peer = ledger.peer(flow);
        return peer != null && peer.mtu != 0 ? peer.mtu : flow.mtu;
    }

    static int readMtuOrLargest(Ledger ledger, Flow flow) {
        int mtu = readMtu(ledger, flow);
        return mtu == 0 ? LARGEST_MTU : mtu;
    }

    private static int leastMtu(Ledger ledger, Flow flow) {
        Flow peer = ledger.peer(flow);
        int known = readMtu(ledger, flow);
        int payload = Math.max(flow.largestPayload, peer == null ? 0 : peer.largestPayload);
        return known != 0 ? known : Math.max(SMALLEST_MTU, payload);
    }

    /** The most PSNs that a request may take, where {@link #span} has the fewest. */
    static int longestSpan(Ledger ledger, Flow flow, Packet packet) {
        if (packet.opcode.family() != Family.READ) {
            return 1;
        }
        return packet.headersWhole() ? Psn.packets(readLength(packet), leastMtu(ledger, flow)) : Flow.NEAR;
    }

    private static int topReadSpan(Flow flow) {
        return flow.topReadLength == NONE ? 0 : Psn.packets(flow.topReadLength, SMALLEST_MTU);
    }

    /** A read takes one PSN for each response, so what follows it depends on an MTU that may not be known. */
    private boolean followsRead(Flow flow, long psn) {
        if (psn < flow.highest && (packet.opcode.family() == Family.READ || psn <= flow.topReadPsn)) {
            return false;
        }
        int known = psn < flow.highest ? 0 : readMtu(ledger, flow);
        boolean fits = flow.topReadLength < 0;
        int least = leastMtu(ledger, flow);
        for (int mtu = SMALLEST_MTU; mtu <= LARGEST_MTU; mtu *= 2) {
            fits |= (known == 0 ? mtu >= least : known == mtu)
                    && psn == flow.topReadPsn + Psn.packets(flow.topReadLength, mtu);
        }
        return fits;
    }

    /** The length that a read asks for: -1 if the capture cut it off. */
    private static long readLength(Packet packet) {
        return packet.headersWhole() ? Integer.toUnsignedLong(packet.dmaLength) : -1;
    }

    /** The PSNs that a request takes. */
    static int span(Ledger ledger, Flow flow, Packet packet) {
        if (packet.opcode.family() != Family.READ) {
            return 1;
        }
        return Psn.packets(readLength(packet), readMtuOrLargest(ledger, flow));
    }

    private void advance(Flow flow, long psn, long now) {
        Opcode opcode = packet.opcode;
        if (flow.acknowledged >= flow.highest || flow.lastPsn == NONE) {
            flow.quietSince = now;
            flow.nak = null;
        }
        if (psn > flow.highest) {
            skip(flow, psn);
        }
        if (!flow.holes.isEmpty()) {
            flow.excuse(psn); // a responder throws away what comes ahead of its turn
        }
        boolean intact = packet.check != Packet.Check.BAD;
        Opcode before = flow.lastOpcode;
        if (before != null && intact) {
            boolean continues = !opcode.first() && opcode.family() == before.family();
            if (before.last() ? !opcode.first() : !continues) {
                seen.show(Symptom.BAD_OPCODE_SEQUENCE);
                flow.messageEvent = Event.NO_CAUSE;
            }
        }
        flow.lastOpcode = intact ? opcode : null;
        if (psn == flow.digestPsn && intact) {
            flow.firstDigest = digest();
        }
        flow.highest = flow.next = psn + span(ledger, flow, packet);
        flow.retries = 0;
        if (packet.payload > STANDARD_MTU && flow.firstLargePsn == NONE) {
            flow.firstLargePsn = psn;
        }
        flow.carriedNew(packet.payload, now);
        boolean fetches = opcode.family() == Family.READ || opcode.family() == Family.ATOMIC;
        flow.topReadLength = opcode.family() == Family.READ ? readLength(packet) : NONE;
        if (fetches) {
            fetch(flow, psn);
        }
        if (flow.timedPsn == NONE && (packet.ackRequest || fetches)) {
            flow.timedPsn = psn;
            flow.timedAt = now;
            flow.timedClock = ledger.clock.clock();
        }
        message(flow, psn, now, intact);
    }

    private void skip(Flow flow, long psn) {
        long readMayEnd = flow.topReadLength > 0
                ? flow.topReadPsn + Psn.packets(flow.topReadLength, leastMtu(ledger, flow))
                : NONE;
        if (readMayEnd > flow.highest) {
            flow.watchedFrom = Math.max(flow.watchedFrom, Math.min(readMayEnd, psn));
        }
        seen.psn = Math.max(flow.highest, flow.watchedFrom);
        if (seen.psn < psn) {
            seen.show(Symptom.SKIPPED).amount = psn - seen.psn;
        }
        flow.holes = flow.holes.with(flow.highest, psn);
        flow.hadGaps = true;
        flow.inTurn = Math.min(flow.inTurn, flow.highest);
        flow.lastOpcode = null;
        flow.messageEvent = Event.NO_CAUSE;
    }

    private void fetch(Flow flow, long psn) {
        if (flow.reads == null) {
            flow.reads = new RecentReads();
        }
        flow.topReadPsn = psn;
        flow.reads.add(psn, Math.max(flow.topReadLength, 0), flow.responded, flow.highest - psn > 1);
        if (flow.responseGaps != null) {
            flow.responseGaps.wentOn(ledger, flow);
        }
    }

    private void message(Flow flow, long psn, long now, boolean intact) {
        Opcode opcode = packet.opcode;
        if (opcode.first()) {
            flow.messageEvent = ledger.index();
            flow.messageTime = now;
            flow.messagePsn = psn;
            flow.messageBytes = 0;
            flow.announcedBytes = opcode.family() == Family.WRITE && intact ? readLength(packet) : -1;
        } else {
            seen.cause = flow.messageEvent;
        }
        flow.messageBytes += packet.payload;
        seen.message = flow.messages + 1;
        if (opcode.last()) {
            flow.messages++;
            boolean carries = opcode.family() == Family.SEND || opcode.family() == Family.WRITE;
            seen.messageWhole = carries && flow.messageEvent != Event.NO_CAUSE;
            if (seen.messageWhole && intact && flow.announcedBytes >= 0 && flow.announcedBytes != flow.messageBytes) {
                seen.show(Symptom.BAD_LENGTH);
            }
            flow.messageEvent = Event.NO_CAUSE;
        }
    }
}
