package dev.verbscope.backends.sim.core;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import org.jspecify.annotations.Nullable;

/**
 * Counts events, and makes them only while someone watches. Change the state first and then write
 *
 * <pre>{@code if (world.count(kind, severity)) { world.emit(world.event(subject, summary)); }}</pre>
 *
 * <p>The state at that moment is the state after the event. Nothing inside the braces may change it.
 */
public abstract class Trace {
    /** Watches a replay, and ends it by throwing. */
    public interface Watcher {
        /** Whether to make this event. */
        boolean wants(long index, EventKind kind, Severity severity);

        void see(Event event);
    }

    /** The index of the event that the next ones follow from. */
    public long cause = Event.NO_CAUSE;
    /** The scenario's line. */
    public int line;

    long now;
    private long events;
    /** The kinds of the least severity, which nearly every event has; {@link #kinds} has the others. */
    private long routineKinds;

    private long[] kinds = new long[Severity.values().length];
    private long watchFrom = Long.MAX_VALUE;
    private @Nullable Watcher watcher;
    private EventKind kind = EventKind.NOTE;
    private Severity severity = Severity.INFO;
    private @Nullable Quirk quirk;
    private long quirkAt = -1;

    Trace() {}

    Trace(Trace from) {
        cause = from.cause;
        line = from.line;
        now = from.now;
        events = from.events;
        quirk = from.quirk;
        quirkAt = from.quirkAt;
    }

    /** Virtual nanoseconds since the start. */
    public final long now() {
        return now;
    }

    /** How many events there have been. */
    public final long events() {
        return events;
    }

    /** The index of the latest event. */
    public final long latest() {
        return events - 1;
    }

    /** Makes the latest event the cause of those that follow, and returns its index. */
    public final long follow() {
        cause = events - 1;
        return cause;
    }

    /** Counts an event; true if it must now be given to {@link #emit}. */
    public final boolean count(EventKind what, Severity weight) {
        if (weight == Severity.INFO) {
            routineKinds |= EventMask.bit(what);
        } else {
            kinds[weight.ordinal()] |= EventMask.bit(what);
        }
        return events++ >= watchFrom && wanted(what, weight);
    }

    /** The event just counted, to which fields may be added. */
    public final Event.Builder event(@Nullable ObjectId subject, String summary) {
        return Event.of(kind, summary).subject(subject);
    }

    public final void emit(Event.Builder event) {
        if (quirk != null && quirkAt == latest()) {
            event.field(Keys.QUIRK, Value.text(quirk.id()))
                    .field(Keys.QUIRK_EXPLANATION, Value.text(quirk.explanation()))
                    .field(Keys.QUIRK_SPECIFICATION, Value.text(quirk.specification()));
        }
        requireNonNull(watcher)
                .see(event.severity(severity).time(now).cause(cause).line(line).at(latest()));
    }

    /** Says on the next event that a quirk decided it. */
    public final void blame(Quirk decisive) {
        quirk = decisive;
        quirkAt = events;
    }

    /** Takes the blame back, when the event that a quirk would have shaped does not happen. */
    public final void acquit() {
        quirk = null;
    }

    /** Whether this is a replay, which may stop at any event. Else the state need only be whole between steps. */
    public final boolean watched() {
        return watcher != null;
    }

    public final void watch(long from, Watcher next) {
        watchFrom = from;
        watcher = next;
    }

    /** For each severity, the {@link EventMask#bit}s of the kinds counted since this was last called. */
    public final long[] takeKinds() {
        long[] taken = kinds;
        taken[Severity.INFO.ordinal()] = routineKinds;
        routineKinds = 0;
        kinds = new long[taken.length];
        return taken;
    }

    private boolean wanted(EventKind what, Severity weight) {
        kind = what;
        severity = weight;
        return requireNonNull(watcher).wants(latest(), what, weight);
    }
}
