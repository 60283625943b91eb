package dev.verbscope.backends.sim.core;

import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a {@link World}'s state. Parts know each other by handle only, and are copied when first edited after a
 * fork. So a part that came from {@link World#read} must not be changed, and must not use its {@link #world}.
 */
public abstract class Part implements Cloneable {
    /** In place of a time. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The world that may edit this copy. */
    @SuppressWarnings("NullAway.Init")
    public World world;

    int handle;
    long epoch;
    boolean gone;

    public final int handle() {
        return handle;
    }

    public final boolean gone() {
        return gone;
    }

    /** Null for a part that timelines do not show. Its siblings of one kind must be made in the order of their ids. */
    public @Nullable ObjectId id() {
        return null;
    }

    /** Only called if it has an {@link #id}. */
    public ObjectState describe(World reader) {
        throw new UnsupportedOperationException();
    }

    /** The handles of the parts whose descriptions may change with this one. */
    public int[] shownBy() {
        return new int[] {handle};
    }

    /** Called on a fresh shallow copy, to replace each mutable member with a copy of its own. */
    protected void unshare() {}

    /** Called before a checkpoint keeps this copy; returns about how many bytes it holds that the last did not. */
    protected long freeze() {
        return 128;
    }

    /** Does some work for a task given to {@link World#schedule}; true if it has more. */
    protected boolean run(int task) {
        return false;
    }

    /**
     * A timer from {@link World#setTimer} is due. Timers cannot be cancelled, so a part ignores those it has moved.
     *
     * @param lastThing whether nothing else is going on, so that time should pass only for a timer that matters
     * @return whether anything came of it
     */
    protected boolean timer(int kind, long time, boolean lastThing) {
        return false;
    }

    final Part copy() {
        try {
            var copy = (Part) clone();
            copy.unshare();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
