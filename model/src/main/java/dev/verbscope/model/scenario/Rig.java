package dev.verbscope.model.scenario;

import dev.verbscope.model.verbs.Verbs;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario is played on: a device for each side, a clock, and whatever joins them. The defaults are those of
 * real hardware, which works by itself and whose packets cannot be seen or held.
 */
public interface Rig {
    long FOREVER = Long.MAX_VALUE;

    /** The bits of {@link #takeNews}. */
    int COMPLETIONS = 1;

    int EVENTS = 2;
    int STATES = 4;

    /** How a wait ended. */
    enum Turn {
        /** A packet is ready for {@link #carry}. */
        PACKET,
        /** Something else happened, such as a timer firing. */
        ACTIVITY,
        /** Nothing did by the deadline, or nothing more ever will. */
        QUIET
    }

    Verbs device(int side);

    /** Nanoseconds since the start. */
    long now();

    /** Waits until a packet is in flight behind {@code skip} others, something else happens, or a deadline. */
    Turn await(long deadline, int skip);

    /** Lets time pass with no packet moving; true if it stopped early because something happened. */
    default boolean pause(long deadline) {
        return false;
    }

    /** Does a little of the work that devices do by themselves; false if there is none. */
    default boolean work() {
        return false;
    }

    /** Does a little {@link #work}; true if there is then no more of it, and no {@link #hasNews news}. */
    default boolean settleQuietly() {
        return false;
    }

    /**
     * Does {@link #settleQuietly}, {@link #await} and {@link #carry} over and over, for as long as all that comes of it
     * is the plain delivery of a packet by the deadline; returns how many.
     */
    default int deliver(int most, long deadline) {
        return 0;
    }

    /** The calls that follow set up this line of the file. */
    default void settingUp(int line) {}

    /** An operation starts; or, if {@code resumed}, goes on after an interrupt. */
    default void begin(Op op, boolean resumed) {}

    /** The calls that follow are those of the operation under way. */
    default void calling() {}

    /** The scenario is over: finished, or stopped for a reason. */
    default void end(@Nullable String stopped) {}

    /** Whether {@link #takeNews} may have anything for any side. */
    default boolean hasNews() {
        return true;
    }

    /** What may have changed on a side since this was last asked. */
    default int takeNews(int side) {
        return COMPLETIONS | EVENTS | STATES;
    }

    /** Why waiting longer in this operation is pointless, or null. */
    default @Nullable String stuck() {
        return null;
    }

    /** Whether packets can be seen and moved, so that the methods below work. */
    default boolean holdsPackets() {
        return false;
    }

    /** Moves the packet at a place in the queue; true if that left a second copy of it at the head. */
    default boolean carry(Fate fate, int place) {
        throw new UnsupportedOperationException();
    }

    /** Decides what will happen to a packet in its turn. */
    default void doom(Fate fate, int place) {
        throw new UnsupportedOperationException();
    }

    /** Puts a packet behind so many later ones; false if there are none. */
    default boolean holdBack(int place, int behind) {
        throw new UnsupportedOperationException();
    }

    /** The place in the queue of the packet with a number, or -1. */
    default int placeOf(long packet) {
        throw new UnsupportedOperationException();
    }

    /** A side's counters by name, counted from the start of the scenario. */
    default Map<String, Long> counters(int side) {
        return Map.of();
    }

    /** The scenario itself queries a QP, as against the player keeping track of it. */
    default void querying(int side, int qp) {}

    /** Does an {@link Action.ForEngine} on a QP's handle. */
    default void perform(Op op, int side, int qp) {
        throw op.node().error(op.name() + " cannot be done here");
    }
}
