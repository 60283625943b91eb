package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Operation.Family;

/**
 * What became of the read and atomic responses that did not come in their turn. A flow has none of this until one is
 * passed over.
 */
final class ResponseGaps implements Cloneable {
    /** Those passed over, while it is open whether the requester missed them too. */
    private PsnRanges open = PsnRanges.EMPTY;
    /** How many those are, with any that the set has forgotten. */
    private long openCount;

    int readsSinceSkip;
    /** Those taken for lost before the capture point. */
    private PsnRanges givenUp = PsnRanges.EMPTY;
    /** Those passed over when they were sent again, and not seen since. */
    private PsnRanges absentAgain = PsnRanges.EMPTY;
    /** The response that a requester at the capture point would wait for; it throws away any beyond. */
    private long inTurn;
    /** Where it waited while a later one came, which is reason enough to ask again. */
    private PsnRanges stalls = PsnRanges.EMPTY;
    /** One past the response that left the responder last, and when that was seen. */
    private long next;

    private long lastTime = NONE;
    private SeenIds ids;
    private boolean idsUseless;

    /** Begins at the answer that shows the first gap. */
    ResponseGaps(long expected, Packet answer) {
        inTurn = next = expected;
        ids = new SeenIds(Math.max(answer.ipId, 0));
    }

    boolean isOpen() {
        return openCount > 0 && !open.isEmpty();
    }

    long lowest() {
        return open.lowest();
    }

    void skip(PsnRanges absent) {
        readsSinceSkip = isOpen() ? readsSinceSkip : 0;
        open = open.with(absent);
        openCount += absent.countBelow(Long.MAX_VALUE);
    }

    /** Follows an ACK or a response, before the flow does, and marks it if it is late. */
    void follow(Ledger ledger, Flow flow, RecentReads reads, Packet packet, long psn) {
        boolean data = packet.opcode.family() != Family.ACK;
        boolean earlier = leftEarlier(packet, psn, ledger.clock.now());
        boolean late = earlier && ids.turnsUp(packet.ipId);
        if (data && open.contains(psn)) {
            open = open.without(psn, psn + 1);
            openCount--;
            if (earlier || psn >= flow.repeatedBelow) {
                ledger.packet.show(Symptom.REORDERED);
            } else {
                // The requester had already gone back when the gap showed, and this answers that.
                conclude(ledger, flow, Symptom.LOST_BEFORE, PsnRanges.EMPTY.with(psn, psn + 1), 1);
            }
        } else if (data && earlier && givenUp.contains(psn) && (late || ids.behind(packet.ipId) > 0)) {
            givenUp = givenUp.without(psn, psn + 1);
            ledger.packet.show(Symptom.TURNED_UP);
        } else if (data && late) {
            ledger.packet.show(Symptom.OVERTAKEN);
        }
        if (data && absentAgain.contains(psn)) {
            absentAgain = absentAgain.without(psn, psn + 1);
        }
        int mtu = Requester.readMtuOrLargest(ledger, flow);
        long reached = data ? psn : psn + 1;
        if (!earlier) {
            if (data && next < Math.min(psn, flow.responded)) {
                absentAgain = absentAgain.with(reads.within(next, Math.min(psn, flow.responded), mtu));
            }
            next = psn + 1;
        }
        PsnRanges awaited = inTurn < reached ? reads.within(inTurn, reached, mtu) : PsnRanges.EMPTY;
        if (awaited.isEmpty()) {
            inTurn = Math.max(inTurn, psn + 1);
        } else {
            inTurn = awaited.lowest();
            stalls = stalls.with(inTurn, inTurn + 1);
        }
    }

    private boolean leftEarlier(Packet packet, long psn, long now) {
        int behind = ids.behind(packet.ipId);
        long silence = lastTime == NONE ? Long.MAX_VALUE : now - lastTime;
        boolean recent = silence < SeenIds.NANOS;
        lastTime = now;
        // Ids that stand still or leap about do not count packets.
        idsUseless |= packet.ipId < 0
                || (recent && (behind == 0 ? psn + 1 != next : Math.abs(behind) >= SeenIds.SPAN))
                || (behind == 0 && packet.ipId == 0);
        if (idsUseless) {
            return false;
        } else if (SeenIds.earlier(behind, silence, givenUp.contains(psn) || absentAgain.contains(psn))) {
            return true;
        } else if (behind != 0) {
            ids.advance(packet.ipId);
        }
        return false;
    }

    /** Settles those that are open. */
    void settle(Ledger ledger, Flow flow, Symptom verdict) {
        PsnRanges settled = open;
        long count = openCount;
        open = PsnRanges.EMPTY;
        openCount = 0;
        if (verdict == Symptom.MISSED) {
            inTurn = Math.max(inTurn, flow.responded);
        }
        conclude(ledger, flow, verdict, settled, count);
    }

    /** The requester goes back to a PSN. Tells whether that showed responses to be lost before the capture point. */
    boolean settleLost(Ledger ledger, Flow flow, long psn) {
        if (isOpen() && psn <= lowest()) {
            settle(ledger, flow, Symptom.LOST_BEFORE);
            return true;
        } else if (absentAgain.contains(psn) && psn == inTurn && !givenUp.contains(psn)) {
            absentAgain = absentAgain.without(psn, psn + 1);
            conclude(ledger, flow, Symptom.LOST_BEFORE, PsnRanges.EMPTY.with(psn, psn + 1), 1);
            return true;
        }
        return false;
    }

    /** Tells whether the order in which responses were seen explains going back to a PSN; if not, waits there. */
    boolean explainsReturnTo(long psn) {
        boolean explained = psn >= inTurn || stalls.contains(psn);
        inTurn = explained ? Math.max(inTurn, psn) : psn;
        return explained;
    }

    /** The event is the peer's, who sent them. */
    private void conclude(Ledger ledger, Flow flow, Symptom verdict, PsnRanges psns, long count) {
        Flow responder = ledger.peer(flow);
        Happening conclusion = ledger.conclude(verdict, responder == null ? flow : responder, psns.lowest(), count);
        if (verdict == Symptom.LOST_BEFORE) {
            givenUp = givenUp.with(psns);
            conclusion.doubtedIf(idsUseless);
        }
        ledger.emit(conclusion.aboutResponses());
    }

    ResponseGaps copy() {
        try {
            var copy = (ResponseGaps) clone();
            copy.ids = ids.copy();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
