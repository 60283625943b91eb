package dev.verbscope.model.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Events in order, and the state of every object after each. Every source becomes one, and no view asks which.
 *
 * <p>Events have the indices from {@link #first} up to, but not including, {@link #end}. The end grows while the
 * timeline loads or follows a host, and the first grows as old history ages out; an event never changes. Any thread
 * may call any method. Those that return events or states may replay or read a file, so keep them off the FX thread.
 * Ranges are half open, and are cut to what exists.
 */
public interface Timeline extends AutoCloseable {
    /** Sees an event and what it changed; returns whether to go on. */
    interface ChangeVisitor {
        boolean visit(Event event, List<Change> changes);
    }

    Source source();

    Status status();

    default long first() {
        return 0;
    }

    long end();

    /** The state after an event. For an index before the first, the state before it; past the end, the latest. */
    State stateAt(long index);

    /** Shows the visitor each wanted event of a range in order, until it returns false. */
    void scan(long from, long to, EventMask wanted, Predicate<Event> visitor);

    /** Empty if the index does not exist, or has aged out. */
    default Optional<Event> event(long index) {
        return events(index, index + 1, EventMask.ALL, 1).stream().findFirst();
    }

    /** The first {@code most} wanted events of a range. */
    default List<Event> events(long from, long to, EventMask wanted, int most) {
        var found = new ArrayList<Event>();
        if (most > 0) {
            scan(from, to, wanted, event -> found.add(event) && found.size() < most);
        }
        return found;
    }

    /**
     * Shows the visitor every event of a range with the objects that it changed. This default compares whole states,
     * which will do for small timelines only.
     */
    default void changes(long from, long to, ChangeVisitor visitor) {
        long start = Math.max(from, first());
        State before = stateAt(start - 1);
        for (long index = start; index < Math.min(to, end()); index++) {
            State after = stateAt(index);
            Optional<Event> event = event(index);
            if (event.isPresent() && !visitor.visit(event.get(), Change.between(before, after))) {
                return;
            }
            before = after;
        }
    }

    /**
     * An object's counters and gauges at about {@code most} positions spread over a range, ending with its last, and
     * leaving out those where the object does not exist, and those that only repeat a reading.
     */
    default List<Sample> history(ObjectId id, long from, long to, int most) {
        long start = Math.max(from, first());
        long span = Math.min(to, end()) - start;
        long count = Math.min(span, most);
        var samples = new ArrayList<Sample>();
        for (long i = 0; i < count; i++) {
            long index = Sample.position(start, span, count, i);
            Optional<ObjectState> object = stateAt(index).object(id);
            if (object.isPresent()) {
                long readAt = object.get().readAt();
                if (readAt != Event.NO_TIME
                        && !samples.isEmpty()
                        && samples.getLast().time() == readAt) {
                    samples.removeLast();
                }
                samples.add(
                        object.get().sample(index, event(index).map(Event::time).orElse(Event.NO_TIME)));
            }
        }
        return samples;
    }

    /**
     * The highest severity in a range, for drawing marks. Where a range is a large part of a block that it knows only
     * as a whole, a timeline may answer for the block.
     */
    default Severity worst(long from, long to) {
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTICE)) {
            if (!events(from, to, EventMask.ALL.atLeast(severity), 1).isEmpty()) {
                return severity;
            }
        }
        return Severity.INFO;
    }

    /** Something that only some sources can do, such as {@link Requests}. */
    default <T> Optional<T> ability(Class<T> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
    }

    /**
     * Calls the listener, on any thread and possibly very often, after the range or the status has changed.
     *
     * @return what removes the listener again
     */
    Runnable onChange(Runnable listener);

    /**
     * Waits until the timeline has stopped growing, and tells whether it is whole.
     *
     * @throws dev.verbscope.model.base.InputException if it failed because of its input
     */
    Status awaitEnd();

    /** Stops loading or following, and keeps what is there. */
    void stop();

    /** Stops, and frees every thread, file and process. */
    @Override
    void close();
}
