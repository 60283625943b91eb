package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;
import java.util.ArrayList;
import java.util.List;

/** A completion queue. */
public final class Cq extends Resource {
    /**
     * A completion, and where it came from.
     *
     * @param qp the QP's handle
     * @param position that of its request in the QP's send or receive queue, or in the SRQ
     * @param event the index of the event of its writing
     * @param tag from {@link Qp#sendTag} or {@link Qp#receiveTag}
     */
    public record Entry(Completion completion, int qp, boolean receive, long position, long event, long tag) {}

    private WorkQueue<Entry> queue;
    private long failures;
    private boolean notifyAll;
    private boolean notifySolicited;

    Cq(Device device, int number, String name, int entries) {
        super(device, ObjectKind.CQ, number, name);
        queue = new WorkQueue<>(entries, driver.completionImage(entries));
    }

    public WorkQueue<Entry> queue() {
        return queue;
    }

    /** How many of its completions have had an error status. */
    public long failures() {
        return failures;
    }

    /** Adds a completion; false, after raising CQ_ERR, if there is no room. */
    public boolean push(Qp qp, Completion wc, boolean receive, long position, boolean solicited, long tag) {
        var entry = new Entry(wc, qp.handle(), receive, position, world.events(), tag);
        long cause = world.cause;
        if (!queue.hasRoom(entry)) {
            world.acquit();
            if (world.count(EventKind.NOTE, Severity.ERROR)) {
                String reason = "all " + queue.capacity() + " entries are waiting to be polled";
                world.emit(world.event(
                                id(),
                                "CQ overrun: the completion of request " + Long.toUnsignedString(wc.id())
                                        + " is lost, as " + reason)
                        .field(Keys.REASON, Value.text(reason)));
            }
            world.follow();
            raise(AsyncEventType.CQ_ERR);
            qp.overran(this);
            return false;
        }
        queue.add(entry);
        failures += wc.status() == WcStatus.SUCCESS ? 0 : 1;
        world.edit(host, Host.class).announce(Rig.COMPLETIONS);
        Severity severity = wc.status() == WcStatus.SUCCESS
                ? Severity.INFO
                : wc.status() == WcStatus.WR_FLUSH_ERR ? Severity.WARNING : Severity.ERROR;
        if (world.count(EventKind.COMPLETION, severity)) {
            world.emit(event(qp, entry));
        }
        boolean urgent = solicited || (wc.status() != WcStatus.SUCCESS && !driver.has(Quirk.ERRORS_NOT_SOLICITED));
        if (notifyAll || (notifySolicited && urgent)) {
            notifyAll = false;
            notifySolicited = false;
            world.follow();
            raise(AsyncEventType.COMPLETION_NOTIFY);
            world.cause = cause;
        }
        return true;
    }

    void requestNotification(boolean solicitedOnly) {
        notifyAll |= !solicitedOnly;
        notifySolicited |= solicitedOnly;
    }

    /** There must be at least one to take. */
    List<Completion> poll(int most) {
        var taken = new ArrayList<Completion>(Math.min(most, queue.size()));
        long cause = world.cause;
        queue.image().arrange(queue);
        while (taken.size() < most && !queue.isEmpty()) {
            Entry entry = queue.remove();
            taken.add(entry.completion());
            world.cause = entry.event();
            if (!entry.receive()) {
                world.edit(entry.qp(), Qp.class).release(entry.position() + 1);
            }
        }
        if (world.count(EventKind.POLL, Severity.INFO)) {
            world.emit(world.event(id(), "Polled " + Words.count(taken.size(), "completion") + " from " + name())
                    .field("polled", Value.count(taken.size())));
        }
        world.cause = cause;
        return taken;
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder attributes) {
        attributes
                .put(Keys.CQ_SIZE, Value.count(queue.capacity()))
                .put("notify", notifyAll ? "next" : notifySolicited ? "solicited" : "no");
        return super.describe(reader, attributes)
                .withGauges(Values.of(Keys.DEPTH, Value.count(queue.size())))
                .withRings(List.of(queue.describe("CQ")));
    }

    @Override
    protected void unshare() {
        queue = queue.copy();
    }

    @Override
    protected long freeze() {
        return queue.freeze();
    }

    private Event.Builder event(Qp qp, Entry entry) {
        Completion wc = entry.completion();
        boolean good = wc.status() == WcStatus.SUCCESS;
        String request = (entry.receive() ? "Receive " : "Request ") + Long.toUnsignedString(wc.id());
        String summary = good
                ? request + " completes: " + wc.opcode() + ", " + Quantities.bytes(wc.byteLength())
                : request + " fails with " + wc.status() + ": " + wc.status().meaning();
        Event.Builder event = world.event(qp.id(), summary)
                .field(Keys.WR_ID, Value.number(wc.id()))
                .field(
                        Keys.WC_STATUS,
                        new Value.Named(wc.status().name(), wc.status().code()));
        if (good) {
            event.field(
                            Keys.WC_OPCODE,
                            new Value.Named(wc.opcode().name(), wc.opcode().code()))
                    .field(Keys.WC_BYTE_LEN, Value.bytes(wc.byteLength()))
                    .field(
                            "wc.flags",
                            new Value.Named(
                                    wc.flags() == 0 ? "none" : Flag.spell(WcFlag.class, wc.flags()), wc.flags()));
        }
        if (WcFlag.WITH_IMM.in(wc.flags())) {
            event.field("wc.imm_data", hex(wc.immediate()));
        }
        if (wc.vendorError() != 0) {
            event.field(Keys.WC_VENDOR_ERR, hex(wc.vendorError()));
        }
        return event.field(Keys.RING, Value.text(queue.image().latestRing("CQ")))
                .field(Keys.SLOT, Value.number(queue.image().slot(queue.tail() - 1)))
                .field(Keys.RING_OWNER, new Value.Link(id()));
    }
}
