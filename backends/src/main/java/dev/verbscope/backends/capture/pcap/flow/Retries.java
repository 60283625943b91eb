package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation.Family;

/**
 * Judges why a sender went back. It has three reasons: a NAK, an answer that passes over a read or an atomic, and its
 * ACK timer. No capture shows the timer, so a timeout is certain only where the others are ruled out.
 */
final class Retries {
    /** The same packet again within this time is a copy. So is any repeat, until an answer has been timed. */
    static final long COPY_NANOS = 100_000;
    /** No ACK timer is shorter, and no wait after an RNR NAK. */
    static final long SHORTEST_TIMEOUT = Aeth.ackTimeoutNanos(1);
    /** The least that is allowed for a round trip, since a capture at the responder can time none. */
    private static final long ROUND_TRIP = 500_000;
    /** A path that has delayed no packet so far is taken to hold none this long. The usual timeout is 67 ms. */
    private static final long LONGEST_DELAY = 50_000_000;

    private final Ledger ledger;
    private final Packet packet;

    Retries(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
    }

    /** {@code surely} is whether an IP id shows that this is no late packet. */
    void goBack(Flow flow, long psn, long now, boolean fills, boolean surely) {
        boolean asked = mayBeAsked(flow, psn, now);
        boolean timedOut = flow.nak != null
                ? now - flow.nakTime > flow.nakWait + patience(flow)
                : timerMayHaveRun(flow, now) && !(asked && flow.answered && sinceAsked(flow, now) < roundTrip(flow));
        flow.retryEvent = cause(flow, psn, now, timedOut, fills || (!surely && flow.losses.awaits(psn)));
        if (timedOut) {
            boolean mayBeLate = !surely && (fills || psn < flow.acknowledged || flow.hadGaps);
            long waited = waited(flow, now);
            boolean certain = (asked || mayBeLate)
                    ? !flow.delays && Math.min(waited, sinceAsked(flow, now)) >= LONGEST_DELAY
                    : waited >= roundTrip(flow);
            // Either the path delays packets, or the timer is so short that no wait will reach the longest delay.
            flow.delays |= !certain && flow.answered && waited >= roundTrip(flow);
            Happening timeout = ledger.conclude(certain ? Symptom.TIMEOUT : Symptom.POSSIBLE_TIMEOUT, flow, psn, 1);
            timeout.waited = waited;
            flow.retryEvent = ledger.emit(timeout.causedBy(flow.retryEvent).causedByRequest(flow, psn));
        }
        // What may have been a late packet has used up no NAK.
        boolean heeds = now >= flow.nakDue && (surely || psn <= flow.highestNak);
        flow.naksUnheeded = !asked ? 0 : Math.max(0, flow.naksUnheeded - (heeds ? 1 : 0));
        flow.retries = flow.retries > 0 && psn == flow.retryPsn ? flow.retries + 1 : 1;
        flow.timeoutsInARow = !timedOut ? 0 : flow.retries > 1 ? flow.timeoutsInARow + 1 : 1;
        flow.answersLag &= flow.retries > 1;
        flow.retryPsn = psn;
        flow.repeatedBelow = flow.highest;
        flow.quietSince = now;
        flow.timedPsn = NONE;
        if (psn >= flow.nakPsn || timedOut) {
            flow.nak = null; // otherwise it obeys an earlier NAK, and has yet to get this one
        }
    }

    /** The event of the NAK or the loss that explains it, concluding that loss if need be. */
    private long cause(Flow flow, long psn, long now, boolean timedOut, boolean wasAbsent) {
        ResponseGaps gaps = flow.responseGaps;
        if (gaps != null && gaps.settleLost(ledger, flow, psn)) {
            return ledger.last();
        } else if (flow.nak != null) {
            ledger.packet.waited = flow.nak == Aeth.Nak.RNR && !timedOut ? now - flow.nakTime : NONE;
            return flow.nakEvent;
        }
        // An answer to a later request tells the requester at once that an atomic's own answer was lost.
        boolean fetches = packet.opcode.family() == Family.READ
                || (packet.opcode.family() == Family.ATOMIC && psn + 1 < flow.responded);
        boolean answerLost = (timedOut || fetches)
                && !wasAbsent
                && psn < Math.max(flow.acknowledged, flow.responded)
                && (gaps == null || !gaps.explainsReturnTo(psn))
                && flow.strayPsn == NONE
                && flow.corruptAnswer < psn
                && !flow.excused.contains(psn)
                && Answers.surelyPaired(flow);
        return answerLost
                ? ledger.emit(
                        ledger.conclude(Symptom.LOST_RESPONSE, flow, psn, 1).aboutResponses())
                : Event.NO_CAUSE;
    }

    /** Whether a capture with answers shows that nothing can have made the sender go back yet. */
    static boolean hasNoReason(Flow flow, long psn, long now) {
        return flow.answered && flow.nak == null && !timerMayHaveRun(flow, now) && !mayBeAsked(flow, psn, now);
    }

    /** Whether it goes back once more within a round trip, with nothing new to ask for that. */
    static boolean followsAtOnce(Flow flow, long psn, long now) {
        return flow.answered && flow.nak == null && now - flow.lastTime < roundTrip(flow) && !passedOver(flow, psn);
    }

    /** Whether an answer, however late it came to the sender, may have asked it to go back. */
    static boolean mayBeAsked(Flow flow, long psn, long now) {
        boolean naksStale = flow.highestNak < Math.min(psn, flow.acknowledged) && flow.nakDue < now - roundTrip(flow);
        boolean allSeen = flow.answered && flow.count(Symptom.MISSED) == 0;
        return !allSeen || (flow.naksUnheeded > 0 && !naksStale) || passedOver(flow, psn);
    }

    private static boolean passedOver(Flow flow, long psn) {
        return flow.reads != null
                && (psn < flow.responded || (flow.responseGaps != null && flow.responseGaps.isOpen()));
    }

    private static long sinceAsked(Flow flow, long now) {
        return now - (flow.answered ? Math.max(flow.nakDue, flow.answerTime) : flow.lastTime);
    }

    private static long waited(Flow flow, long now) {
        return now - (flow.answered ? flow.quietSince : flow.lastTime);
    }

    private static boolean timerMayHaveRun(Flow flow, long now) {
        return waited(flow, now) >= (flow.latency == NONE ? COPY_NANOS : Math.max(SHORTEST_TIMEOUT, 2 * flow.latency));
    }

    private static long roundTrip(Flow flow) {
        return flow.latency == NONE ? ROUND_TRIP : Math.max(ROUND_TRIP, 2 * flow.latency);
    }

    /**
     * A sender that takes longer than this may not have gone back for the NAK: that was lost, or came during a retry,
     * when rxe ignores it. Software waits for a scheduler's tick after RNR.
     */
    private static long patience(Flow flow) {
        boolean timed = flow.latency != NONE && flow.nak != Aeth.Nak.RNR;
        return timed ? Math.max(ROUND_TRIP, 32 * flow.latency) : 30_000_000;
    }
}
