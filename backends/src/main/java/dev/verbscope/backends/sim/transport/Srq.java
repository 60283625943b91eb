package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.ReceiveRequest;
import java.util.List;

/** A shared receive queue. */
public final class Srq extends Resource {
    final int sges;
    int limit;

    private final int pd;
    private WorkQueue<ReceiveRequest> queue;

    Srq(Device device, int number, int pd, int entries, int sges) {
        super(device, ObjectKind.SRQ, number, "");
        this.pd = pd;
        this.sges = sges;
        queue = new WorkQueue<>(entries, driver.receiveImage(entries, sges));
    }

    public WorkQueue<ReceiveRequest> queue() {
        return queue;
    }

    /** Gives a QP the oldest receive, of which there must be one. */
    ReceiveRequest take() {
        ReceiveRequest request = queue.remove();
        if (queue.size() < limit) {
            limit = 0;
            raise(AsyncEventType.SRQ_LIMIT_REACHED);
        }
        return request;
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder attributes) {
        attributes
                .put("max_wr", Value.count(queue.capacity()))
                .put("max_sge", Value.count(sges))
                .put("srq_limit", Value.count(limit))
                .put("pd", link(reader, pd));
        return super.describe(reader, attributes)
                .withGauges(Values.of(Keys.DEPTH, Value.count(queue.size())))
                .withRings(List.of(queue.describe("SRQ")));
    }

    @Override
    int[] uses() {
        return new int[] {pd};
    }

    @Override
    protected void unshare() {
        queue = queue.copy();
    }

    @Override
    protected long freeze() {
        return queue.freeze();
    }
}
