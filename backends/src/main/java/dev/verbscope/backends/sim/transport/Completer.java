package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.PacketQueue;
import dev.verbscope.backends.sim.transport.SendWork.Stage;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import org.jspecify.annotations.Nullable;

/** Matches responses with requests, one response a pass; retires what is finished, and decides on retries. */
public final class Completer extends Machine {
    /** A retry count that is never counted down. */
    private static final int ENDLESS = 7;

    /** The oldest PSN that is not acknowledged. */
    public int psn;

    PacketQueue responses = new PacketQueue();
    RetryTimers timers;
    int retries;
    int rnrRetries;

    /** Whether the last response was a read's first or a middle one. */
    private boolean midRead;
    /** Whether it has gone back since the last good response, so that more NAKs change nothing. */
    private boolean retrying;
    // What one pass is working with.
    private boolean timedOut;
    private boolean unblocked;
    private boolean idle;
    private String failure = "";

    Completer(Qp qp) {
        super(qp);
        timers = new RetryTimers(qp);
    }

    Completer copy(Qp owner) {
        var copy = (Completer) cloneFor(owner);
        copy.responses = responses.copy();
        copy.timers = (RetryTimers) timers.cloneFor(owner);
        return copy;
    }

    void configure(int mask) {
        psn = QpAttribute.SQ_PSN.in(mask) ? qp.attribute(QpField.SQ_PSN) & Psn.MASK : psn;
        retries = QpAttribute.RETRY_CNT.in(mask) ? qp.attribute(QpField.RETRY_CNT) : retries;
        rnrRetries = QpAttribute.RNR_RETRY.in(mask) ? qp.attribute(QpField.RNR_RETRY) : rnrRetries;
    }

    void reset() {
        responses = new PacketQueue();
        if (!has(Quirk.RESET_LEAVES_STALE_WORK)) {
            timers.cancel();
            midRead = false;
            retrying = false;
        }
    }

    /** Whether a pass would do no more than restart the ACK timer. */
    boolean hasNothingToDo() {
        if (!responses.isEmpty() || timers.expired) {
            return false;
        }
        Stage oldest = qp.sendQueue.isEmpty() ? Stage.POSTED : qp.sendQueue.first().stage;
        return oldest != Stage.DONE && oldest != Stage.FAILED;
    }

    boolean pass() {
        QpState state = qp.state();
        if (state == QpState.ERR || state == QpState.SQE || state == QpState.RESET) {
            flush();
            return false;
        }
        timedOut = timers.expired && responses.isEmpty();
        timers.expired = false;
        if (qp.requester.mustGoBack) {
            return false;
        }
        unblocked = false;
        idle = false;
        if (responses.isEmpty()) {
            withoutResponse();
        } else {
            long arrival = responses.note(0);
            handle(responses.remove(0), arrival);
        }
        return !idle || unblocked;
    }

    private void withoutResponse() {
        retireThoseNeedingNoAnswer();
        if (timedOut && !qp.sendQueue.isEmpty() && qp.state() != QpState.ERR) {
            qp.world.cause = timers.expiryEvent;
            if (retry() == Step.GIVE_UP) {
                giveUp();
            }
            return;
        }
        if (!qp.state().before(QpState.RTS)
                && Psn.compare(qp.requester.psn, psn) > 0
                && (!timedOut || qp.sendQueue.isEmpty())) {
            timers.restartAckTimer();
        }
        idle = true;
    }

    /** False if that failed the QP. */
    private boolean retireThoseNeedingNoAnswer() {
        while (!qp.sendQueue.isEmpty() && qp.state() != QpState.ERR) {
            SendWork oldest = qp.sendQueue.first();
            if (oldest.stage == Stage.FAILED) {
                qp.world.cause = oldest.latest;
                failure = oldest.title() + " could not be sent";
                giveUp();
                return false;
            } else if (oldest.stage != Stage.DONE) {
                break;
            }
            qp.world.cause = oldest.latest;
            tell(Step.RETIRE, null);
            retire();
        }
        return qp.state() != QpState.ERR;
    }

    private void handle(Packet packet, long arrival) {
        for (Step step = Step.MATCH_RESPONSE; step != Step.DONE; ) {
            if (step == Step.MATCH_RESPONSE) {
                if (!retireThoseNeedingNoAnswer()) {
                    return;
                }
                qp.world.cause = arrival;
                if (qp.sendQueue.isEmpty() || qp.sendQueue.first().stage == Stage.POSTED) {
                    ignore(packet, "no request awaits it");
                    return;
                }
            }
            if (step != Step.ADVANCE) {
                tell(step, packet);
            }
            step = switch (step) {
                case MATCH_RESPONSE -> match(packet, qp.work(qp.sendQueue.head()));
                case CHECK_RESPONSE -> check(packet, qp.work(qp.sendQueue.head()));
                case STORE_DATA -> store(packet, qp.work(qp.sendQueue.head()));
                case RETIRE -> retireAnswered(packet, qp.work(qp.sendQueue.head()));
                case ADVANCE -> advance(packet);
                case RETRY -> retry();
                case WAIT_FOR_RECEIVER -> waitForReceiver(packet);
                case GIVE_UP -> giveUp();
                default -> throw new IllegalStateException(step.name());
            };
        }
    }

    private Step match(Packet packet, SendWork oldest) {
        boolean fetches = oldest.opcode().fetches();
        boolean trusting = has(Quirk.RESPONSES_TRUSTED);
        boolean isAck = packet.opcode.family() == Operation.Family.ACK;
        if (Psn.compare(packet.psn, qp.requester.psn) >= 0) {
            // A driver that resends in one burst never meets an answer to what it has yet to send again.
            boolean resending = Psn.compare(packet.psn, qp.requester.highestPsn) < 0;
            if ((resending && qp.wire.waits(Qp.SENDING)) || !qp.quirk(Quirk.RESPONSES_TRUSTED)) {
                return ignore(
                        packet, resending ? "that PSN has not been sent again yet" : "that PSN has not been sent");
            }
        }
        if (Psn.compare(packet.psn, oldest.lastPsn) > 0) {
            if (oldest.stage != Stage.PENDING) {
                return ignore(packet, "the oldest request is still being sent");
            }
            return fetches ? Step.RETRY : Step.RETIRE;
        }
        int ahead = Psn.compare(packet.psn, psn);
        if (ahead < 0) {
            if (packet.psn == oldest.lastPsn && trusting) {
                return Step.RETIRE;
            }
            Aeth.Nak nak = packet.nak();
            return isAck && midRead && (trusting || (nak != null && nak.fatal()))
                    ? Step.CHECK_RESPONSE
                    : ignore(packet, "that PSN is already acknowledged");
        } else if (ahead > 0 && fetches) {
            return qp.quirk(Quirk.READ_GAP_WAITS_FOR_TIMEOUT)
                    ? drop(packet, "the response with PSN " + psn + " is missing")
                    : Step.RETRY;
        } else if (fetches && isAck && packet.nak() == null && !qp.quirk(Quirk.RESPONSES_TRUSTED)) {
            return Step.RETRY;
        }
        return Step.CHECK_RESPONSE;
    }

    private Step check(Packet packet, SendWork oldest) {
        Opcode opcode = packet.opcode;
        Operation.Family family = opcode.family();
        if (family == Operation.Family.ACK) {
            return checkAck(packet, oldest);
        }
        boolean restarts = opcode.last() ? oldest.firstPsn == oldest.lastPsn : packet.psn == oldest.firstPsn;
        boolean inOrder =
                midRead ? family == Operation.Family.READ_RESPONSE && (!opcode.first() || restarts) : opcode.first();
        if (!inOrder && (has(Quirk.RESPONSES_TRUSTED) || !midRead)) {
            return misfit(oldest, WcStatus.SUCCESS, "a " + opcode.operation().label() + " cannot come at this point");
        } else if (family == Operation.Family.ATOMIC_ACK
                ? !oldest.opcode().isAtomic()
                : oldest.opcode() != WrOpcode.RDMA_READ) {
            WcStatus trusted = family == Operation.Family.ATOMIC_ACK ? WcStatus.SUCCESS : WcStatus.FATAL_ERR;
            return misfit(oldest, trusted, "a " + opcode.operation().label() + " does not answer " + oldest.title());
        } else if (family == Operation.Family.READ_RESPONSE
                && packet.payload != Math.min(oldest.left, qp.mtu())
                && !qp.quirk(Quirk.RESPONSES_TRUSTED)) {
            return misfit(oldest, WcStatus.SUCCESS, "the response's length does not fit a path MTU of " + qp.mtu());
        }
        madeProgress();
        return Step.STORE_DATA;
    }

    private Step misfit(SendWork oldest, WcStatus trusted, String reason) {
        return failWith(oldest, qp.quirk(Quirk.RESPONSES_TRUSTED) ? trusted : WcStatus.BAD_RESP_ERR, reason);
    }

    private Step checkAck(Packet packet, SendWork oldest) {
        Aeth.Nak nak = packet.nak();
        if (nak == null) {
            madeProgress();
            return oldest.stage == Stage.PENDING && oldest.lastPsn == packet.psn ? Step.RETIRE : Step.ADVANCE;
        }
        return switch (nak) {
            case RNR -> {
                qp.count(Counter.RCVD_RNR_ERR);
                yield Step.WAIT_FOR_RECEIVER;
            }
            case SEQUENCE -> {
                // It also acknowledges all before the PSN that it asks for.
                if (Psn.compare(packet.psn, psn) > 0) {
                    qp.count(Counter.RCVD_SEQ_ERR);
                    psn = packet.psn;
                    unblock();
                    if (!has(Quirk.SECOND_NAK_IGNORED)) {
                        madeProgress();
                    } else if (retrying) {
                        qp.world.blame(Quirk.SECOND_NAK_IGNORED);
                        qp.trouble(Step.RETRY, Severity.WARNING, "none starts, as one is under way");
                    }
                }
                yield Step.RETRY;
            }
            case INVALID_REQUEST -> failWith(oldest, WcStatus.REM_INV_REQ_ERR, "the peer sent a NAK: " + nak.label());
            case REMOTE_ACCESS -> failWith(oldest, WcStatus.REM_ACCESS_ERR, "the peer sent a NAK: " + nak.label());
            case REMOTE_OPERATION, INVALID_RD_REQUEST, RESERVED ->
                failWith(oldest, WcStatus.REM_OP_ERR, "the peer sent a NAK: " + nak.label());
        };
    }

    private Step store(Packet packet, SendWork oldest) {
        boolean atomic = packet.opcode.family() == Operation.Family.ATOMIC_ACK;
        byte[] data = atomic ? Replies.littleEndian(packet.original) : packet.data;
        int count = atomic ? Long.BYTES : packet.payload;
        String fault = count > oldest.left
                ? "more came back than was asked for"
                : oldest.scatter(qp, data, packet.offset, count);
        if (fault != null) {
            return failWith(oldest, WcStatus.LOC_PROT_ERR, fault);
        }
        qp.sendQueue.image().update(qp.sendQueue.head(), oldest);
        boolean whole = oldest.left == 0 && (packet.opcode.last() || !has(Quirk.RESPONSES_TRUSTED));
        return atomic || whole ? Step.RETIRE : Step.ADVANCE;
    }

    /** The packet answers the oldest request, or a later one and so the oldest too. */
    private Step retireAnswered(Packet packet, SendWork oldest) {
        if (Psn.compare(packet.psn, oldest.lastPsn) > 0) {
            madeProgress();
            if (Psn.compare(oldest.lastPsn, psn) >= 0) {
                psn = Psn.next(oldest.lastPsn);
                midRead = false;
            }
            retire();
            return Step.MATCH_RESPONSE;
        }
        if (oldest.hasCredit) {
            oldest.hasCredit = false;
            qp.requester.credits++;
            qp.sendQueue.image().update(qp.sendQueue.head(), oldest);
        }
        if (qp.state() == QpState.SQD && qp.draining && psn == qp.requester.psn) {
            qp.requester.drained(true);
        }
        retire();
        return Psn.compare(packet.psn, psn) >= 0 ? Step.ADVANCE : Step.DONE;
    }

    private Step advance(Packet packet) {
        midRead = !packet.opcode.last();
        if (Psn.compare(packet.psn, psn) >= 0) {
            psn = Psn.next(packet.psn);
            qp.world.progress++;
        }
        // Told afterwards, as it may be the last event for some time and must show the new PSN.
        tell(Step.ADVANCE, packet);
        return Step.DONE;
    }

    private Step retry() {
        SendWork oldest = qp.work(qp.sendQueue.head());
        if (oldest.stage == Stage.POSTED) {
            idle = true;
            return Step.DONE;
        } else if (retrying && !timedOut) {
            return Step.DONE;
        } else if (retries == 0) {
            qp.count(Counter.RETRY_EXCEEDED_ERR);
            return failWith(
                    oldest, WcStatus.RETRY_EXC_ERR, "retry_cnt " + qp.attribute(QpField.RETRY_CNT) + " is used up");
        }
        if (retries != ENDLESS || !qp.quirk(Quirk.RETRY_SEVEN_FOREVER)) {
            retries--;
        }
        if (qp.requester.awaitsReceiver) {
            qp.quirk(Quirk.RNR_WAIT_COSTS_RETRIES);
        }
        if (Psn.compare(qp.requester.psn, psn) > 0) {
            qp.count(Counter.COMPLETER_RETRY_ERR);
            qp.requester.mustGoBack = true;
            retrying = true;
        }
        qp.trouble(Step.RETRY, Severity.WARNING, "from PSN " + psn + ", with " + retries + " of retry_cnt left");
        qp.requester.retryEvent = qp.world.cause;
        return Step.DONE;
    }

    private Step waitForReceiver(Packet packet) {
        if (qp.requester.awaitsReceiver && !has(Quirk.RNR_WAIT_COSTS_RETRIES)) {
            return ignore(packet, "the requester is waiting already");
        } else if (rnrRetries == 0) {
            qp.count(Counter.RETRY_RNR_EXCEEDED_ERR);
            return failWith(
                    qp.work(qp.sendQueue.head()),
                    WcStatus.RNR_RETRY_EXC_ERR,
                    "rnr_retry " + qp.attribute(QpField.RNR_RETRY) + " is used up");
        }
        rnrRetries -= rnrRetries == ENDLESS ? 0 : 1;
        qp.requester.awaitsReceiver = true;
        long wait = Aeth.rnrNanos(packet.syndrome);
        qp.trouble(
                Step.WAIT_FOR_RECEIVER,
                Severity.WARNING,
                Quantities.duration(wait) + ", with " + rnrRetries + " of rnr_retry left");
        timers.startRnrTimer(wait);
        idle = true;
        return Step.DONE;
    }

    private Step failWith(SendWork oldest, WcStatus status, String reason) {
        oldest.status = status;
        failure = reason;
        qp.sendQueue.image().update(qp.sendQueue.head(), oldest);
        qp.trouble(Step.GIVE_UP, Severity.ERROR, reason);
        return Step.GIVE_UP;
    }

    private Step giveUp() {
        retire();
        qp.fail(qp.type == QpType.RC || qp.state() == QpState.ERR ? QpState.ERR : QpState.SQE, failure);
        idle = true;
        return Step.DONE;
    }

    private void retire() {
        SendWork oldest = qp.sendQueue.first();
        if (oldest.opcode().isSend()) {
            qp.count(Counter.RDMA_SENDS);
        }
        unblock();
        if (Completions.retire(qp, oldest.status)) {
            return;
        } else if (qp.quirk(Quirk.SEND_CQ_OVERRUN_IGNORED)) {
            if (qp.world.count(EventKind.NOTE, Severity.WARNING)) {
                qp.world.emit(
                        qp.world.event(qp.id(), "The QP stays in " + qp.state() + " although its send CQ has overrun"));
            }
        } else {
            qp.fail(QpState.ERR, "its send CQ has overrun");
            qp.raise(AsyncEventType.QP_FATAL);
        }
    }

    private void unblock() {
        unblocked |= qp.requester.blocked || qp.state() == QpState.SQD;
        qp.requester.blocked = false;
    }

    private void madeProgress() {
        retries = qp.attribute(QpField.RETRY_CNT);
        rnrRetries = qp.attribute(QpField.RNR_RETRY);
        retrying = false;
    }

    /** Hands every request back. Once the CQ overruns, the rest vanish. */
    private void flush() {
        dropAll(responses);
        boolean reporting = qp.state() != QpState.RESET;
        while (!qp.sendQueue.isEmpty()) {
            qp.world.cause = qp.stateEvent;
            if (reporting) {
                reporting = Completions.retire(qp, WcStatus.WR_FLUSH_ERR);
            } else {
                qp.sendQueue.remove();
            }
        }
        if (!has(Quirk.RESET_LEAVES_STALE_WORK)) {
            qp.requester.restart();
            timers.cancel();
        }
    }

    /** A stale response is routine once packets have been sent twice. */
    private Step ignore(Packet packet, String reason) {
        qp.device().discard(qp.world, packet, Severity.NOTICE, reason);
        return Step.DONE;
    }

    /** The steps that deal with trouble tell of themselves. */
    private void tell(Step step, @Nullable Packet packet) {
        if (step != Step.RETRY
                && step != Step.WAIT_FOR_RECEIVER
                && step != Step.GIVE_UP
                && qp.world.count(EventKind.STEP, Severity.INFO)) {
            String detail = switch (step) {
                case MATCH_RESPONSE ->
                    qp.sendQueue.first().title() + ", PSN " + qp.sendQueue.first().firstPsn + " to "
                            + qp.sendQueue.first().lastPsn;
                case RETIRE -> qp.sendQueue.first().title();
                default -> packet == null ? "" : packet.summary();
            };
            qp.world.emit(step.event(qp, detail));
        }
    }
}
