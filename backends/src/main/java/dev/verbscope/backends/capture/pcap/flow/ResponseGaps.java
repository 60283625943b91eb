package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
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

    /** Reads and atomics that the requester has begun since then. */
    private int readsSinceSkip;
    /** Whether it began one after a later request had been answered, which makes a requester go back. */
    private boolean unconcerned;

    private Losses losses = Losses.NONE;
    /** The response that a requester at the capture point would wait for; it throws away any beyond. */
    private long inTurn;
    /** Where it waited while a later one came, which is reason enough to ask again. */
    private PsnRanges stalls = PsnRanges.EMPTY;
    /** One past the response that left the responder last, and whether its read goes on from there. */
    private long next;

    private boolean midRead;
    /** Whether IP ids gave the order of the latest answer. */
    private boolean ordered;

    /** Begins at the answer that shows the first gap. */
    ResponseGaps(long expected) {
        inTurn = next = expected;
    }

    boolean isOpen() {
        return openCount > 0 && !open.isEmpty();
    }

    /** Whether a response with this PSN was absent, and so may be late. */
    boolean awaits(long psn) {
        return open.contains(psn) || losses.awaits(psn);
    }

    void skip(PsnRanges absent) {
        readsSinceSkip = isOpen() ? readsSinceSkip : 0;
        unconcerned &= isOpen();
        open = open.with(absent);
        openCount += absent.countBelow(Long.MAX_VALUE);
    }

    /** Follows an ACK or a response, before the flow does, and marks it if it is late. */
    void follow(Ledger ledger, Flow flow, RecentReads reads, Packet packet, long psn, Order order) {
        boolean data = packet.opcode.family() != Family.ACK;
        int mtu = Spans.largestMtu(ledger, flow);
        boolean comparable = ordered == (order != Order.UNKNOWN);
        ordered = order != Order.UNKNOWN;
        if (data && order.earlier()) {
            late(ledger, flow, psn);
        } else if (data) {
            sentLast(ledger, flow, psn);
        }
        if (!order.earlier()) {
            // Whole reads may be absent because their requests were lost, but a read that has begun goes on.
            if (midRead && comparable && next < Math.min(psn, flow.responded)) {
                losses = losses.passOver(next, Math.min(Math.min(psn, flow.responded), reads.end(next - 1, mtu)));
            }
            next = psn + 1;
            midRead = !packet.opcode.last();
        }
        if (packet.check == Packet.Check.BAD) {
            return;
        }
        long reached = data ? psn : psn + 1;
        PsnRanges awaited = inTurn < reached ? reads.within(inTurn, reached, mtu) : PsnRanges.EMPTY;
        if (awaited.isEmpty()) {
            inTurn = Math.max(inTurn, psn + 1);
        } else {
            inTurn = awaited.lowest();
            stalls = stalls.with(inTurn, inTurn + 1);
        }
    }

    private void late(Ledger ledger, Flow flow, long psn) {
        flow.delays |= awaits(psn);
        if (fills(psn)) {
            ledger.packet.show(Symptom.REORDERED);
        } else if (losses.gaveUp(psn)) {
            ledger.packet.show(Symptom.TURNED_UP);
        } else if (flow.delays || psn < flow.repeatedBelow) {
            ledger.packet.show(Symptom.OVERTAKEN);
        }
        losses = losses.cameLate(psn, psn + 1);
    }

    private void sentLast(Ledger ledger, Flow flow, long psn) {
        if (fills(psn)) {
            if (!ordered && psn >= flow.fetchedAgainBelow) {
                ledger.packet.show(Symptom.REORDERED);
                flow.delays = true;
            } else {
                // It had already been asked for again when the gap showed, and this answers that.
                ledger.emit(giveUp(ledger, flow, PsnRanges.EMPTY.with(psn, psn + 1), 1));
            }
        }
        int absences = losses.timesPassedOver(psn);
        if (absences > 0) {
            lostAgain(ledger, flow, psn, ordered ? absences : 0);
        }
    }

    private boolean fills(long psn) {
        boolean fills = open.contains(psn);
        if (fills) {
            open = open.without(psn, psn + 1);
            openCount--;
        }
        return fills;
    }

    /** The requester begins another read or atomic. It cannot go on for ever without a response. */
    void wentOn(Ledger ledger, Flow flow, RecentReads reads) {
        if (isOpen()) {
            unconcerned |= flow.responded > reads.end(open.lowest(), Spans.largestMtu(ledger, flow));
            if (++readsSinceSkip > RecentReads.MOST) {
                missed(ledger, flow);
            }
        }
    }

    /** The capture ends. */
    void end(Ledger ledger, Flow flow) {
        if (isOpen() && unconcerned && flow.repeatedBelow <= open.lowest()) {
            missed(ledger, flow);
        }
    }

    private void missed(Ledger ledger, Flow flow) {
        inTurn = Math.max(inTurn, flow.responded);
        ledger.emit(conclude(ledger, flow, Symptom.MISSED, open, openCount));
        open = PsnRanges.EMPTY;
        openCount = 0;
    }

    /** The requester goes back to a PSN. Tells whether that showed responses to be lost before the capture point. */
    boolean settleLost(Ledger ledger, Flow flow, long psn) {
        if (isOpen() && psn <= open.lowest()) {
            ledger.emit(giveUp(ledger, flow, open, openCount));
            open = PsnRanges.EMPTY;
            openCount = 0;
            return true;
        }
        int absences = psn == inTurn ? losses.timesPassedOver(psn) : 0;
        if (absences > 0) {
            lostAgain(ledger, flow, psn, ordered ? absences : 1);
        }
        return absences > 0;
    }

    private void lostAgain(Ledger ledger, Flow flow, long psn, int times) {
        losses = losses.seen(psn, psn + 1);
        for (int i = 0; i < times; i++) {
            ledger.emit(
                    giveUp(ledger, flow, PsnRanges.EMPTY.with(psn, psn + 1), 1).aboutRepeats());
        }
    }

    /** Tells whether the order in which responses were seen explains going back to a PSN; if not, waits there. */
    boolean explainsReturnTo(long psn) {
        boolean explained = psn >= inTurn || stalls.contains(psn);
        inTurn = explained ? Math.max(inTurn, psn) : psn;
        return explained;
    }

    private Happening giveUp(Ledger ledger, Flow flow, PsnRanges psns, long count) {
        losses = losses.giveUp(psns, count);
        return conclude(ledger, flow, Symptom.LOST_BEFORE, psns, count).doubtedIf(!ordered);
    }

    /** The event is the peer's, who sent them. */
    private static Happening conclude(Ledger ledger, Flow flow, Symptom verdict, PsnRanges psns, long count) {
        Flow responder = ledger.peer(flow);
        return ledger.conclude(verdict, responder == null ? flow : responder, psns.lowest(), count)
                .aboutResponses();
    }

    ResponseGaps copy() {
        try {
            return (ResponseGaps) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
