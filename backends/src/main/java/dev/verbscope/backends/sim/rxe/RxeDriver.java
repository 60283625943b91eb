package dev.verbscope.backends.sim.rxe;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Driver;
import dev.verbscope.backends.sim.transport.Limits;
import dev.verbscope.backends.sim.transport.QueueImage;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.VerbsException;
import java.util.EnumSet;
import java.util.Set;

/** The rxe engine. With no quirks it is the {@code spec} engine, which has no sizes or byte formats of its own. */
public final class RxeDriver extends Driver {
    private static final Set<Quirk> QUIRKS =
            EnumSet.range(Quirk.EARLY_SEND_STAYS_QUEUED, Quirk.INVALIDATE_FLAG_MISNUMBERED);
    private static final int SGE_BYTES = 16;

    /** The tick of the kernel that the recorded scenarios ran on. */
    private static final long RECORDED_TICK_NANOS = 4_000_000;

    private final long tick;
    private final int side;

    private RxeDriver(String name, Limits limits, Set<Quirk> quirks, long tick, int side) {
        super(name, limits, quirks);
        this.tick = tick;
        this.side = side;
    }

    public static Driver rxe(Scenario scenario, Side side) {
        long tick =
                scenario.deviceSetting(side, "tick_ms").scaled(1e6, scenario.spelledOut() ? RECORDED_TICK_NANOS : 0);
        return new RxeDriver("rxe", RxeLimits.of(scenario, side), QUIRKS, tick, side.index());
    }

    public static Driver spec(Scenario scenario, Side side) {
        return new RxeDriver("spec", RxeLimits.of(scenario, side), Set.of(), 0, side.index());
    }

    /**
     * The kernel counts whole ticks, and its timer wheel fires at the next of its own steps, which are eight times
     * coarser for each level of wait. A short wait gets the average delay; long ones that share a step fire together.
     */
    @Override
    public long expiry(long now, long wait, boolean ack) {
        if (tick == 0) {
            return now + wait;
        }
        long ticks = Math.max(1, ack ? wait / tick : Math.ceilDiv(wait, tick));
        long step = 1;
        while (ticks >= 63 * step) {
            step *= 8;
        }
        return step == 1 ? now + ticks * tick + tick / 2 : ((now / tick + ticks) / step + 1) * step * tick + side;
    }

    /** A ring has a power of two of slots, and one always stays empty. */
    @Override
    public int grantEntries(int asked) {
        return asked == 0 ? 0 : 2 * Integer.highestOneBit(asked) - 1;
    }

    /** Buffers and inline data share the end of a send slot, so each gets all the room that either asks for. */
    @Override
    public QpCapacity grant(QpCapacity asked, boolean hasSrq) {
        int room = Math.max(asked.sendSges() * SGE_BYTES, asked.inlineBytes());
        int receives = hasSrq ? asked.receiveRequests() : grantEntries(asked.receiveRequests());
        return new QpCapacity(
                grantEntries(asked.sendRequests()), receives, room / SGE_BYTES, asked.receiveSges(), room);
    }

    @Override
    public QueueImage<SendWork> sendImage(QpCapacity granted) {
        return new SendImage(granted.sendRequests() + 1, granted.inlineBytes());
    }

    @Override
    public QueueImage<ReceiveRequest> receiveImage(int entries, int sges) {
        return new ReceiveImage(entries + 1, sges * SGE_BYTES);
    }

    @Override
    public QueueImage<Cq.Entry> completionImage(int entries) {
        return new CompletionImage(entries + 1);
    }

    @Override
    public void checkAccess(int access) {
        if (Access.ON_DEMAND.in(access) || Access.ZERO_BASED.in(access)) {
            throw new VerbsException(Errno.EOPNOTSUPP, "there are no zero-based or on-demand regions");
        }
    }

    /** Each ring has a header, which the process and the kernel share. */
    @Override
    public ObjectState describe(World reader, Part part, ObjectState plain) {
        return plain.rings().isEmpty()
                ? plain
                : plain.withStructures(
                        plain.rings().stream().map(RxeRings::header).toList());
    }
}
