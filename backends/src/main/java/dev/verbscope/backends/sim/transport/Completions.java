package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;

/** Writes a QP's completions to its CQs, as its driver's {@link QpHooks} want them. Each method is false on overrun. */
public final class Completions {
    private Completions() {}

    /** Takes the oldest request from the send queue, and completes it if it is signaled or failed. */
    static boolean retire(Qp qp, WcStatus status) {
        long position = qp.sendQueue.head();
        SendWork work = qp.sendQueue.remove();
        // A driver may look at a used slot again. Checkpoints need not keep the whole request for that.
        qp.sendQueue.set(position, status == WcStatus.SUCCESS ? SendWork.SPENT : work);
        return ofSend(qp, work, position, status);
    }

    /** As {@link #retire}, for a transport that finishes requests in any order and takes them from the queue itself. */
    public static boolean ofSend(Qp qp, SendWork work, long position, WcStatus status) {
        qp.world.progress++;
        Completion wc = Completion.failed(work.request.id(), status, qp.number);
        if (status == WcStatus.SUCCESS) {
            if (!qp.signalAll && !work.has(SendFlag.SIGNALED)) {
                return true;
            }
            int flags = work.opcode().hasImmediate() && qp.quirk(Quirk.SENDER_COMPLETES_WITH_IMM)
                    ? WcFlag.WITH_IMM.bit()
                    : 0;
            wc = new Completion(
                    work.request.id(), status, work.opcode().completion(), work.length, flags, 0, qp.number, 0, 0);
        }
        Completion reported = qp.completing(wc, false);
        return qp.world
                .edit(qp.sendCq, Cq.class)
                .push(qp, reported, false, position, false, qp.sendTag(reported, work, position));
    }

    public static boolean ofReceive(Qp qp, Completion wc, long position, boolean solicited) {
        Completion reported = qp.completing(wc, true);
        return qp.world
                .edit(qp.receiveCq, Cq.class)
                .push(qp, reported, true, position, solicited, qp.receiveTag(reported, position, solicited));
    }
}
