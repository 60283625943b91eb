package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;

/** A requester's two timers: one for a missing ACK, and one for the wait that an RNR NAK asks for. */
final class RetryTimers extends Machine {
    /** So many expiries in a row with nothing acknowledged mean that it will never end. */
    static final int MOST_IN_VAIN = 1000;

    /** Whether the ACK timer has run out since the completer last looked. */
    boolean expired;

    long expiryEvent = Event.NO_CAUSE;
    private long ackAt = Part.NEVER;
    /** The ACK timer moves with every packet, so the world's timer is set only when it has run out early. */
    private long ackQueuedAt = Part.NEVER;

    private long rnrAt = Part.NEVER;
    private long rnrEvent = Event.NO_CAUSE;
    private int inVain;
    private long inVainSince = Event.NO_CAUSE;
    private long inVainAt;

    RetryTimers(Qp qp) {
        super(qp);
    }

    void cancel() {
        ackAt = Part.NEVER;
        rnrAt = Part.NEVER;
        expired = false;
    }

    void startAckTimer() {
        if (ackAt == Part.NEVER) {
            restartAckTimer();
        }
    }

    void restartAckTimer() {
        long timeout = qp.ackTimeout();
        if (timeout > 0) {
            ackAt = qp.driver.expiry(qp.world.now(), timeout, true);
            queueAckTimer();
        }
    }

    void startRnrTimer(long wait) {
        rnrAt = qp.driver.expiry(qp.world.now(), wait, false);
        rnrEvent = qp.world.cause;
        qp.world.setTimer(qp.handle(), Qp.RNR_TIMER, rnrAt);
    }

    boolean ackDue(long time, boolean lastThing) {
        if (time != ackQueuedAt) {
            return false;
        }
        ackQueuedAt = Part.NEVER;
        if (ackAt > time) {
            queueAckTimer();
            return false;
        }
        ackAt = Part.NEVER;
        boolean outstanding = !qp.sendQueue.isEmpty();
        if (!outstanding && (lastThing || !has(Quirk.RESET_LEAVES_STALE_WORK))) {
            return false;
        } else if (qp.requester.awaitsReceiver && !qp.quirk(Quirk.RNR_WAIT_COSTS_RETRIES)) {
            return false;
        }
        expired = true;
        if (outstanding) {
            qp.world.cause = qp.sendQueue.first().latest;
            expiryEvent = tell(
                    "ack",
                    "ACK timeout after " + Quantities.duration(qp.ackTimeout()) + ": PSN " + qp.completer.psn
                            + " is unacknowledged");
            countInVain("no acknowledgement comes, and retry_cnt 7 never gives up on this driver");
        }
        qp.wake(Qp.SENDING);
        return true;
    }

    boolean rnrDue(long time, boolean lastThing) {
        if (time != rnrAt) {
            return false;
        }
        rnrAt = Part.NEVER;
        qp.requester.awaitsReceiver = false;
        if (qp.sendQueue.isEmpty() && lastThing) {
            return false;
        }
        qp.requester.mustGoBack = true;
        qp.world.cause = rnrEvent;
        qp.requester.retryEvent = tell("rnr", "The wait that the RNR NAK asked for is over");
        countInVain("the peer has no receive posted, and rnr_retry 7 never gives up");
        qp.wake(Qp.SENDING);
        return true;
    }

    private void queueAckTimer() {
        if (ackAt < ackQueuedAt) {
            ackQueuedAt = ackAt;
            qp.world.setTimer(qp.handle(), Qp.ACK_TIMER, ackAt);
        }
    }

    private long tell(String timer, String summary) {
        if (qp.world.count(EventKind.TIMER, Severity.WARNING)) {
            qp.world.emit(qp.world.event(qp.id(), summary).field(Keys.TIMER, Value.text(timer)));
        }
        return qp.world.latest();
    }

    private void countInVain(String why) {
        long place = qp.sendQueue.head() << 24 | qp.completer.psn;
        inVain = inVainSince == qp.world.operation && inVainAt == place ? inVain + 1 : 1;
        inVainSince = qp.world.operation;
        inVainAt = place;
        if (inVain == MOST_IN_VAIN) {
            qp.world.stuck = "QP " + qp.name() + " has reached the limit of " + Quantities.grouped(MOST_IN_VAIN)
                    + " retries in a row; " + why + ".";
        }
    }
}
