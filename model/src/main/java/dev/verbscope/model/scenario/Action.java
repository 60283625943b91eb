package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.scenario.Side.QpName;
import dev.verbscope.model.scenario.Side.Region;
import dev.verbscope.model.scenario.Side.Window;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operation does. Where a region, window or QP is null, the default for each side that it runs on applies. */
public sealed interface Action {
    /** An action that is done once for each of some QPs. */
    sealed interface Call extends Action {
        List<QpName> targets();
    }

    /** A place in memory and the key for it. A negative length is the rest of the region. */
    record Buffer(@Nullable Region region, @Nullable Window window, long offset, int length, int keyXor) {}

    /** A receive; with no id, the next in turn. */
    record Receive(@Nullable Long id, List<Buffer> buffers) {}

    /** A send; {@code keyed} is the remote memory, or what it invalidates or binds. */
    record Send(
            Receive local,
            WrOpcode opcode,
            int flags,
            int immediate,
            Buffer keyed,
            long compareAdd,
            long swap,
            @Nullable QpName destination,
            @Nullable Long qkey,
            int bindAccess) {}

    record PostSend(List<QpName> targets, List<Send> requests) implements Call {}

    record PostReceive(List<QpName> targets, boolean shared, List<Receive> requests) implements Call {}

    record Modify(
            List<QpName> targets,
            @Nullable QpState state,
            @Nullable Integer mask,
            Node attrs,
            @Nullable QpName destination)
            implements Call {}

    record Query(List<QpName> targets) implements Call {}

    record Destroy(List<QpName> targets) implements Call {}

    record Poll(List<QpName> targets, boolean receiveCq, int most) implements Call {}

    record Notify(List<QpName> targets, boolean receiveCq, boolean solicitedOnly) implements Call {}

    record ArmSrq(List<QpName> targets, int limit) implements Call {}

    record Deregister(List<QpName> targets, @Nullable Region region) implements Call {}

    record Store(List<QpName> targets, @Nullable Region region, int offset, Bytes data) implements Call {}

    /** An operation that the engine reads from the node itself. */
    record ForEngine(List<QpName> targets) implements Call {}

    /** Moves packets from the head of the queue. */
    record Carry(Fate fate, long count, int skip) implements Action {}

    /** Decides the fate of one packet, wherever it is in the queue. */
    record Single(Fate fate, long packet) implements Action {}

    /** Holds a packet back: that of a number, or with a negative number the one after {@code skip}. */
    record Reorder(long packet, int skip, int behind) implements Action {}

    /** Either limit may be {@link Rig#FOREVER}. */
    record Run(long idleNanos, long durationNanos) implements Action {}

    record Repeat(long times, List<Op> ops) implements Action {}

    record Note() implements Action {}
}
