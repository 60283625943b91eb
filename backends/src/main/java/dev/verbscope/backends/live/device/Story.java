package dev.verbscope.backends.live.device;

import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** The timeline of a run on devices. Every event is stamped with the time and with the line that is being played. */
final class Story {
    private final Journal journal;
    private final long start = System.nanoTime();
    private long operation = Event.NO_CAUSE;
    private int line;

    Story(Journal journal) {
        this.journal = journal;
        journal.setSource(journal.source().withEpoch(TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis())));
    }

    void settingUp(int setupLine) {
        line = setupLine;
    }

    void begin(Op op) {
        line = op.line();
        Event.Builder event = Event.of(EventKind.OPERATION, op.summary()).field(Keys.OPERATION, Value.text(op.name()));
        operation = tell(op.say().isEmpty() ? event : event.field(Keys.SAY, Value.text(op.say())));
    }

    /** Tells of a call that the current operation made. */
    long tellCall(Event.Builder event) {
        return tell(event.cause(operation));
    }

    long tell(Event.Builder event) {
        return journal.append(event.time(System.nanoTime() - start).line(line));
    }

    /** Tells of what has been changed since the last event, if anything has. */
    void tellIfChanged(ObjectId host) {
        if (!journal.current().equals(journal.stateAt(journal.end()))) {
            tell(Event.of(EventKind.REFRESH, "Read side " + host.name() + " again")
                    .subject(host));
        }
    }

    ObjectState object(ObjectId id) {
        return journal.current().object(id).orElse(ObjectState.of(id));
    }

    void change(ObjectId id, UnaryOperator<ObjectState> change) {
        journal.put(change.apply(object(id)));
    }

    /** Takes a reading of an object's counters, unless they are as they were. */
    void count(ObjectId id, Values counters) {
        change(
                id,
                object -> object.counters().equals(counters)
                        ? object
                        : object.withCounters(counters).withReadAt(System.nanoTime() - start));
    }

    void describe(ObjectId id, Values attributes) {
        change(
                id,
                object -> object.withAttributes(
                        object.attributes().toBuilder().putAll(attributes).build()));
    }

    void remove(ObjectId id) {
        journal.remove(id);
    }
}
