package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;
import org.jspecify.annotations.Nullable;

/** Follows ACKs, NAKs and read responses, and concludes from them what became of the requests. */
final class Answers {
    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;

    Answers(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
    }

    void answer(Flow responder) {
        Aeth.Nak nak = packet.headersWhole() ? packet.nak() : null;
        if (nak != null) {
            seen.show(Symptom.of(nak));
        }
        Flow flow = ledger.peer(responder);
        Order order = order(responder, flow);
        if (order == Order.COPY && packet.opcode.family() != Family.ACK) {
            seen.show(Symptom.DUPLICATE_RESPONSE);
        }
        if (flow == null || !flow.hasRequested()) {
            responder.earlyAnswer = packet.psn;
            ledger.emit(seen);
            return;
        } else if (!packet.headersWhole() && packet.opcode.family() == Family.ACK) {
            flow.retries = 0; // it was answered, though the capture cut off how
            ledger.emit(seen);
            return;
        }
        long psn = flow.unwrap(packet.psn);
        boolean data = packet.opcode.family() == Family.READ_RESPONSE;
        if (data && flow.topReadLength != NONE && psn >= flow.topReadPsn) {
            widenTopRead(flow, responder, psn);
            if (packet.opcode.last() && psn + 1 == flow.highest) {
                flow.topReadLength = NONE; // its end is known now
            }
        }
        boolean bothKnown = !flow.answered && flow.mtu != 0 && responder.mtu != 0;
        if (bothKnown && flow.mtu != responder.mtu && flow.count(Symptom.MTU_MISMATCH) == 0) {
            seen.show(Symptom.MTU_MISMATCH);
        }
        if (!flow.answered) {
            beginWatching(flow, responder, nak == null ? psn : psn - 1);
        }
        flow.answered = true;
        flow.answerTime = ledger.clock.now();
        flow.delays |= order == Order.LATE;
        boolean corrupt = packet.check == Packet.Check.BAD;
        // This is how rxe acknowledges what it takes for a duplicate, when it has received nothing at all.
        boolean nothingYet = nak == null && packet.psn == Psn.MASK && psn < flow.first;
        if (nak == null && !corrupt && !nothingYet && psn < flow.first && psn >= flow.first - Requester.BELIEVED) {
            // So the PSNs between were sent unseen, and a sender that goes back to them shows no loss.
            flow.first = psn;
        }
        // An ACK for less than the first PSN answers what was sent before the capture began. A responder that disagrees
        // about the PSN asks for an earlier one with a NAK, or acknowledges a later one.
        boolean sent = nak == null ? psn < flow.highest && !nothingYet : psn >= flow.first && psn <= flow.highest;
        flow.strayPsn = sent ? NONE : psn;
        if (psn > flow.highest + Flow.NEAR) {
            ledger.emit(seen);
            return;
        }
        flow.answersLag |= flow.retries > 1 && nak == null && sent;
        flow.corruptAnswer = corrupt ? Math.max(flow.corruptAnswer, psn) : flow.corruptAnswer;
        if (data && psn >= flow.responded && psn >= flow.acknowledged) {
            responder.carriedNew(packet.payload, ledger.clock.now());
        }
        if (data && !packet.opcode.first() && responder.mtu == 0 && flow.mtu == 0) {
            flow.watchedFrom = Math.max(flow.watchedFrom, psn); // nothing says which PSNs this read has passed over
        }
        link(flow, psn, data);
        if (flow.reads != null) {
            followResponses(flow, flow.reads, psn, nak == null, order);
        }
        if (psn + 1 >= flow.responded && !corrupt && packet.aethWhole()) {
            flow.msn = packet.msn;
        }
        flow.responded = Math.max(flow.responded, nak == null ? psn + 1 : psn);
        acknowledge(flow, nak == null ? psn + 1 : psn, nak == null);
        long event = ledger.emit(seen);
        if (!flow.holes.isEmpty()) {
            if (data && !packet.opcode.first() && flow.holes.contains(psn)) {
                flow.holes = flow.holes.without(psn, psn + 1);
                ledger.emit(ledger.conclude(Symptom.SPANNED, flow, psn, 1).causedBy(event));
            }
            settleHoles(ledger, flow, Math.max(flow.acknowledged, nak == Aeth.Nak.RNR ? psn + 1 : NONE), event);
        }
        if (flow.filled > 0 && flow.acknowledged > flow.next) {
            Repeats.settleFilled(ledger, flow, Symptom.LOST_BEFORE);
        }
        if (nak != null && !corrupt) {
            refused(flow, responder, nak, psn, event);
        }
    }

    private Order order(Flow responder, @Nullable Flow flow) {
        if (responder.answerIds == null) {
            responder.answerIds = packet.ipId > 0 ? new IpIds(packet, ledger.clock.now()) : null;
            return Order.UNKNOWN;
        }
        boolean awaited = flow != null
                && (flow.delays || (flow.responseGaps != null && flow.responseGaps.awaits(flow.unwrap(packet.psn))));
        return responder.answerIds.place(packet, ledger.clock.now(), awaited);
    }

    /** The first answer shows whether the capture began amid traffic, and so perhaps amid a retransmission. */
    private void beginWatching(Flow flow, Flow responder, long answered) {
        long early = responder.earlyAnswer == Packet.NONE ? NONE : flow.unwrap(responder.earlyAnswer);
        long furthest = Math.max(answered, early);
        boolean manyBefore = packet.aethWhole() && packet.msn > answered - flow.first + 1;
        boolean amid = manyBefore || early != NONE || answered < flow.first - 1 || answered >= flow.highest;
        if (amid && furthest < flow.highest + Requester.BELIEVED) {
            flow.watchedFrom = Math.max(flow.highest, furthest + 1);
        }
    }

    /** Whether a response has been seen before, and the requester has not gone back since it first asked for it. */
    private boolean cameUnasked(Flow flow, RecentReads reads, long psn) {
        return psn < flow.responded
                && psn >= Math.max(flow.repeatedBelow, flow.watchedFrom)
                && (flow.responseGaps == null || !flow.responseGaps.awaits(psn))
                && !reads.within(psn, psn + 1, Spans.largestMtu(ledger, flow)).isEmpty();
    }

    /** The first response to a long read may be the first sight of the MTU. */
    private static void widenTopRead(Flow flow, Flow responder, long psn) {
        long end = psn + 1;
        boolean cutOff = flow.topReadLength < 0;
        if (responder.mtu != 0 && !cutOff) {
            end = flow.topReadPsn + Psn.packets(flow.topReadLength, responder.mtu);
        }
        if (end > flow.highest
                && end - flow.topReadPsn
                        <= (cutOff ? Flow.NEAR : Psn.packets(flow.topReadLength, Spans.SMALLEST_MTU))) {
            flow.topReadEndsAt(end);
        }
    }

    private void link(Flow flow, long psn, boolean data) {
        if (data && !packet.opcode.first() && flow.responseCause != Event.NO_CAUSE && psn == flow.responded) {
            seen.cause = flow.responseCause;
        } else {
            seen.causedByRequest(flow, psn);
            flow.responseCause = data ? ledger.index() : Event.NO_CAUSE;
        }
    }

    private void followResponses(Flow flow, RecentReads reads, long psn, boolean positive, Order order) {
        boolean ack = packet.opcode.family() == Family.ACK;
        findGaps(flow, reads, psn, positive && ack);
        if (!ack && cameUnasked(flow, reads, psn)) {
            seen.show(Symptom.DUPLICATE_RESPONSE);
        }
        if (flow.responseGaps != null && positive && order != Order.COPY) {
            flow.responseGaps.follow(ledger, flow, reads, packet, psn, order);
        }
    }

    private void findGaps(Flow flow, RecentReads reads, long psn, boolean plainAck) {
        long from = Math.max(flow.responded, flow.watchedFrom);
        long to = plainAck ? psn + 1 : psn;
        if (from >= to) {
            return;
        }
        PsnRanges absent = reads.within(from, to, Spans.largestMtu(ledger, flow));
        if (!absent.isEmpty()) {
            seen.show(Symptom.SKIPPED).aboutResponses();
            seen.psn = absent.lowest();
            seen.amount = absent.countBelow(to);
            if (flow.responseGaps == null) {
                flow.responseGaps = new ResponseGaps(absent.lowest());
            }
            flow.responseGaps.skip(absent);
        }
    }

    private void acknowledge(Flow flow, long upTo, boolean positive) {
        long now = ledger.clock.now();
        if (upTo > flow.acknowledged) {
            flow.acknowledged = upTo;
            if (upTo > flow.first && flow.strayPsn == NONE) {
                flow.quietSince = now;
            }
        }
        if (positive && upTo > flow.inTurn) {
            flow.inTurn = upTo >= flow.next ? Flow.IN_STEP : upTo;
        }
        if (upTo > flow.retryPsn && flow.strayPsn == NONE && flow.next == flow.highest) {
            flow.retries = 0;
        }
        if (flow.timedPsn != NONE && upTo > flow.timedPsn) {
            if (positive && flow.timedClock == ledger.clock.clock()) {
                flow.latency = seen.latency = now - flow.timedAt;
            }
            flow.timedPsn = NONE;
        }
    }

    /** What is acknowledged, or refused, did arrive, whether or not the capture has it. */
    static void settleHoles(Ledger ledger, Flow flow, long arrivedBelow, long cause) {
        long missed = flow.holes.countBelow(arrivedBelow) - flow.holes.countBelow(flow.watchedFrom);
        if (missed > 0 && surelyPaired(flow)) {
            long lowest = flow.holes.without(flow.first, flow.watchedFrom).lowest();
            flow.holes = flow.holes.without(flow.first, arrivedBelow);
            flow.inTurn = flow.holes.isEmpty() ? Flow.IN_STEP : flow.holes.lowest();
            ledger.emit(ledger.conclude(Symptom.MISSED, flow, lowest, missed).causedBy(cause));
        }
    }

    static boolean surelyPaired(Flow flow) {
        Direction.Pair pair = flow.direction.pair();
        return pair != null && pair.proof() != Direction.Proof.ORDER;
    }

    private void refused(Flow flow, Flow responder, Aeth.Nak nak, long psn, long event) {
        if (nak.fatal()) {
            ledger.move(responder, QpState.ERR, Severity.ERROR, "it sent a NAK for " + nak.label(), event);
            ledger.move(flow, QpState.ERR, Severity.ERROR, "its request met a NAK for " + nak.label(), event);
            return;
        }
        flow.naksUnheeded++;
        flow.highestNak = Math.max(flow.highestNak, psn);
        long wait = nak == Aeth.Nak.RNR ? Aeth.rnrNanos(packet.syndrome) : 0;
        flow.nakDue = Math.max(flow.nakDue, ledger.clock.now() + wait);
        // rxe follows an RNR NAK with a sequence NAK for the message's next packet, though nothing was lost.
        boolean known = (flow.nak != null && flow.nakPsn == psn) || (nak != Aeth.Nak.RNR && flow.rnrPsn == psn);
        if (known) {
            return;
        }
        flow.nak = nak;
        flow.nakPsn = psn;
        flow.nakEvent = event;
        flow.nakTime = ledger.clock.now();
        flow.nakWait = wait;
        boolean foreseen = nak != Aeth.Nak.RNR && flow.stalls.contains(psn);
        if (nak == Aeth.Nak.RNR) {
            flow.rnrPsn = psn;
        } else if (!foreseen
                && psn >= flow.first
                && psn < Math.min(flow.highest, flow.inTurn)
                && !flow.excused.contains(psn)
                && !flow.holes.contains(psn)) {
            ledger.emit(ledger.conclude(Symptom.LOST_AFTER, flow, psn, 1).causedByRequest(flow, psn));
        }
        // A NAK may be seen long after its cause, when the responder has already got further.
        flow.inTurn = foreseen ? Math.max(flow.inTurn, psn) : psn;
    }
}
