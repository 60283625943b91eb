package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;

/** Where a driver may hear of, refuse or alter what the shared transport does to a {@link Qp}. By default it does none. */
public abstract class QpHooks extends Resource {
    QpHooks(Device device, int number, String name) {
        super(device, ObjectKind.QP, number, name);
    }

    /** Refuses a modify call before the shared checks see it. */
    protected void screenModify(QpAttributes given, int mask) {}

    /** Refuses a modify call that the shared checks have passed. */
    protected void checkModify(QpAttributes given, int mask) {}

    /** A modify call has taken effect, and its event comes next. Emit control commands here. */
    protected void modified(QpState from, int mask) {}

    /** The scenario asks for {@link Qp#query}. Emit control commands here. */
    public void queried() {}

    /** Does an operation that only this driver knows. */
    public void perform(Op op) {
        throw op.node().error("the " + driver.name() + " engine has no operation " + op.name());
    }

    /** Refuses a send that the shared checks have passed. */
    protected void checkSend(SendRequest request) {}

    protected void checkReceive(ReceiveRequest request) {}

    /** Hears which check of a key failed, before the failure that follows from it. */
    protected void denied(Denial denial) {}

    /** The responder refuses a request in a way that will fail the QP. */
    protected void refusing(Fault fault) {}

    /** Hears that one of its completions found no room, before the failure that follows from it. */
    protected void overran(Cq cq) {}

    /** The QP has moved to ERR or SQE by itself, and the event comes next. */
    protected void failed(String reason) {}

    /** The completion as this driver writes it: with a vendor's code, say. */
    protected Completion completing(Completion wc, boolean receive) {
        return wc;
    }

    /** What this driver's bytes for a completion need beyond the completion itself; see {@link Cq.Entry#tag}. */
    protected long sendTag(Completion wc, SendWork work, long position) {
        return 0;
    }

    protected long receiveTag(Completion wc, long position, boolean solicited) {
        return 0;
    }
}
