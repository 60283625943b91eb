package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/** Follows a connected QP's requests: which are new, which were passed over, and why it went back. */
final class Requester {
    static final int LARGEST_MTU = 4096;
    private static final int SMALLEST_MTU = 256;
    /** The same packet again within this time is a copy. So is any repeat, until an answer has been timed. */
    private static final long COPY_NANOS = 100_000;
    /** After a longer silence, IP ids may have wrapped. */
    private static final long ID_NANOS = 20_000_000;
    /** No ACK timer is shorter. */
    private static final long SHORTEST_TIMEOUT = Aeth.ackTimeoutNanos(1);
    /** How far a corrupt packet's PSN, or a first request's, may be from the expected one and still be believed. */
    private static final int BELIEVED = 4096;

    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;

    Requester(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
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
        } else if (psn > flow.highest + Flow.NEAR + topReadSpan(flow) || psn < flow.first - BELIEVED) {
            seen.show(Symptom.PSN_JUMP);
            flow.restart(psn);
            flow.state = QpState.RTS;
        } else if (flow.topReadLength != NONE && psn != flow.highest && followsRead(flow, psn)) {
            flow.highest = flow.next = psn;
        }
        if (psn >= flow.highest) {
            if (flow.filled > 0) {
                settleFilled(ledger, flow, Symptom.REORDERED);
            }
            advance(flow, psn, now);
        } else {
            repeat(flow, psn, now);
        }
        if (packet.check == Packet.Check.BAD) {
            flow.excuse(psn);
        }
        if (flow.lastPsn == NONE || !leftEarlier(flow, now)) {
            flow.newestIpId = packet.ipId;
        }
        flow.lastPsn = psn;
        flow.lastTime = now;
        flow.lastIcrc = packet.icrc;

        ledger.emit(seen);
    }

    /** The MTU by which a flow's reads are cut into responses, or 0. */
    static int readMtu(Ledger ledger, Flow flow) {
        Flow peer = ledger.peer(flow);
        return peer != null && peer.mtu != 0 ? peer.mtu : flow.mtu;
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
        for (int mtu = SMALLEST_MTU; mtu <= LARGEST_MTU; mtu *= 2) {
            fits |= (known == 0 || known == mtu) && psn == flow.topReadPsn + Psn.packets(flow.topReadLength, mtu);
        }
        return fits;
    }

    /** The length that a read asks for: -1 if the capture cut it off. */
    private long readLength() {
        return packet.headersWhole() ? Integer.toUnsignedLong(packet.dmaLength) : -1;
    }

    private int span(Flow flow) {
        if (packet.opcode.family() != Family.READ) {
            return 1;
        }
        int mtu = readMtu(ledger, flow);
        return Psn.packets(readLength(), mtu == 0 ? LARGEST_MTU : mtu);
    }

    private void advance(Flow flow, long psn, long now) {
        Opcode opcode = packet.opcode;
        if (flow.acknowledged >= flow.highest || flow.lastPsn == NONE) {
            flow.quietSince = now;
            flow.nak = null;
        }
        if (flow.lastPsn != NONE && packet.ipId == flow.newestIpId) {
            flow.idsUseless = true;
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
        flow.highest = flow.next = psn + span(flow);
        flow.retries = 0;
        flow.carriedNew(packet.payload, now);
        boolean fetches = opcode.family() == Family.READ || opcode.family() == Family.ATOMIC;
        flow.topReadLength = opcode.family() == Family.READ ? readLength() : NONE;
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
        seen.show(Symptom.SKIPPED);
        seen.psn = flow.highest;
        seen.amount = psn - flow.highest;
        flow.holes = flow.holes.with(flow.highest, psn);
        flow.lastOpcode = null;
        flow.messageEvent = Event.NO_CAUSE;
    }

    private void fetch(Flow flow, long psn) {
        if (flow.reads == null) {
            flow.reads = new RecentReads();
        }
        flow.topReadPsn = psn;
        flow.reads.add(psn, Math.max(flow.topReadLength, 0), flow.responded);
        flow.readsSinceSkip++;
        if (flow.responsesSkipped > 0 && flow.readsSinceSkip > RecentReads.MOST) {
            Answers.settleSkipped(ledger, flow, Symptom.MISSED);
        }
    }

    private void message(Flow flow, long psn, long now, boolean intact) {
        Opcode opcode = packet.opcode;
        if (opcode.first()) {
            flow.messageEvent = ledger.index();
            flow.messageTime = now;
            flow.messagePsn = psn;
            flow.messageBytes = 0;
            flow.announcedBytes = opcode.family() == Family.WRITE && intact ? readLength() : -1;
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

    /** A request below the highest PSN: a retransmission, a copy, or one that fills a hole. */
    private void repeat(Flow flow, long psn, long now) {
        if (psn < flow.first) {
            flow.holes = flow.holes.with(psn, flow.first);
            flow.first = psn;
        }
        boolean fills = flow.holes.contains(psn);
        if (leftEarlier(flow, now)) {
            straggle(flow, psn, now, fills);
            return;
        }
        boolean prompted = flow.filled > 0 || (flow.nak != null && (psn <= flow.nakPsn || flow.strayPsn != NONE));
        if (!fills && !prompted && isCopy(flow, psn, now)) {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE).causedByRequest(flow, psn);
            return;
        }
        if (flow.filled > 0 && !(fills && psn == flow.next)) {
            boolean wentOn = psn >= flow.next && !fills && flow.nak == null;
            settleFilled(ledger, flow, wentOn ? Symptom.LOST_BEFORE : Symptom.REORDERED);
        }
        boolean late = fills && flow.nak == null && psn < flow.next && !timedOut(flow, now) && flow.answered;
        late |= fills && !packet.opcode.service().reliable();
        boolean resending = psn >= flow.next && flow.filled == 0 && flow.retries > 0;
        if (psn < flow.next && !late) {
            goBack(flow, psn, now, fills);
        }
        if (!late) {
            seen.cause = seen.shows(Symptom.DUPLICATE) ? Event.NO_CAUSE : flow.retryEvent;
            flow.next = Math.min(psn + span(flow), flow.highest);
        }
        if (fills) {
            fill(flow, psn, now, late, resending);
        } else if (packet.opcode.operation() == Operation.READ_REQUEST
                && flow.reads != null
                && flow.reads.inside(psn)) {
            flow.reads.add(psn, RecentReads.RESUMED, flow.responded);
            seen.show(Symptom.RESUMED_READ);
        } else {
            seen.show(Symptom.RETRANSMITTED);
        }
    }

    private void fill(Flow flow, long psn, long now, boolean late, boolean resending) {
        flow.holes = flow.holes.without(psn, psn + span(flow));
        flow.carriedNew(packet.payload, now);
        flow.messages += packet.opcode.last() ? 1 : 0;
        if (late) {
            seen.show(Symptom.REORDERED);
            flow.excuse(psn);
        } else if (resending) {
            ledger.emit(ledger.conclude(Symptom.LOST_BEFORE, flow, psn, 1));
        } else if (flow.filled++ == 0) {
            flow.filledPsn = psn;
        }
    }

    /** A sender that goes back sends the packets after the hole again; one whose packet came late does not. */
    static void settleFilled(Ledger ledger, Flow flow, Symptom verdict) {
        int count = flow.filled;
        flow.filled = 0;
        if (verdict == Symptom.REORDERED) {
            // The sender has not gone back after all, so a NAK that seemed to have prompted it still stands.
            if (flow.retryEvent == flow.nakEvent && flow.nakPsn == flow.filledPsn && flow.answered) {
                flow.nak = Aeth.Nak.SEQUENCE;
            }
            flow.excuse(flow.filledPsn);
            flow.retries = 0;
            flow.next = flow.highest;
        }
        ledger.emit(ledger.conclude(verdict, flow, flow.filledPsn, count).causedByRequest(flow, flow.filledPsn));
    }

    /** Whether its IP id shows that a packet left its sender no later than one that was seen before it. */
    private boolean leftEarlier(Flow flow, long now) {
        int behind = (short) (flow.newestIpId - packet.ipId);
        return packet.ipId > 0
                && !flow.idsUseless
                && behind >= 0
                && behind < BELIEVED
                && now - flow.lastTime < ID_NANOS;
    }

    /** Such a packet was not sent in answer to anything seen since: it is late, or it is a copy. */
    private void straggle(Flow flow, long psn, long now, boolean fills) {
        if (fills) {
            fill(flow, psn, now, true, false);
        } else if (flow.retryEvent == Event.NO_CAUSE || psn == flow.lastPsn) {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE).causedByRequest(flow, psn);
        } else {
            seen.show(Symptom.RETRANSMITTED).causedBy(flow.retryEvent);
        }
    }

    /** The ICRC covers the IP id, which a retransmission would have anew. */
    private boolean isCopy(Flow flow, long psn, long now) {
        boolean alike = psn == flow.lastPsn && packet.icrc == flow.lastIcrc && packet.ipId == flow.newestIpId;
        return alike && now - flow.lastTime < COPY_NANOS;
    }

    private static long waited(Flow flow, long now) {
        return now - (flow.answered ? flow.quietSince : flow.lastTime);
    }

    private static boolean timedOut(Flow flow, long now) {
        return waited(flow, now) >= (flow.latency == NONE ? COPY_NANOS : Math.max(SHORTEST_TIMEOUT, 2 * flow.latency));
    }

    /** A sender that takes longer than this did not go back for the NAK: that was lost, or came during a retry, when rxe ignores it. Software waits for a scheduler's tick after RNR. */
    private static long patience(Flow flow) {
        boolean timed = flow.latency != NONE && flow.nak != Aeth.Nak.RNR;
        return timed ? Math.max(5 * COPY_NANOS, 32 * flow.latency) : 30_000_000;
    }

    private void goBack(Flow flow, long psn, long now, boolean fills) {
        boolean responsesLost = flow.responsesSkipped > 0 && psn <= flow.skippedPsn;
        boolean reads = packet.opcode.family() == Family.READ;
        boolean nakUnheeded = flow.nak != null && now - flow.nakTime > flow.nakWait + patience(flow);
        boolean timedOut = nakUnheeded || (flow.nak == null && timedOut(flow, now));
        flow.retryEvent = Event.NO_CAUSE;
        if (!packet.opcode.service().reliable()) {
            seen.show(Symptom.DUPLICATE);
            return;
        } else if (responsesLost) {
            Answers.settleSkipped(ledger, flow, Symptom.LOST_BEFORE);
            flow.retryEvent = ledger.last();
        } else if (flow.nak != null) {
            flow.retryEvent = flow.nakEvent;
            seen.waited = flow.nak == Aeth.Nak.RNR && !nakUnheeded ? now - flow.nakTime : NONE;
        } else if ((timedOut || reads) && !fills && psn < Math.max(flow.acknowledged, flow.responded)) {
            if (flow.strayPsn == NONE
                    && flow.corruptAnswer < psn
                    && !flow.excused.contains(psn)
                    && Answers.surelyPaired(flow)) {
                flow.retryEvent = ledger.emit(
                        ledger.conclude(Symptom.LOST_RESPONSE, flow, psn, 1).aboutResponses());
            }
        } else if (!timedOut && !fills && flow.answered) {
            seen.show(Symptom.DUPLICATE);
            return;
        }
        if (timedOut) {
            Happening timeout = ledger.conclude(Symptom.TIMEOUT, flow, psn, 1);
            timeout.waited = waited(flow, now);
            flow.retryEvent = ledger.emit(timeout.causedBy(flow.retryEvent).causedByRequest(flow, psn));
        }
        flow.retries = flow.retries > 0 && psn == flow.retryPsn ? flow.retries + 1 : 1;
        flow.retryPsn = psn;
        flow.quietSince = now;
        flow.timedPsn = NONE;
        if (psn >= flow.nakPsn || timedOut) {
            flow.nak = null; // otherwise it obeys an earlier NAK, and has yet to get this one
        }
    }
}
