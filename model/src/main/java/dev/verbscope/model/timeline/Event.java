package dev.verbscope.model.timeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened. Large timelines make these only when asked, so do not compare them by identity.
 *
 * @param index its position, counted from 0; people see it counted from 1
 * @param time nanoseconds on the timeline's clock, never less than an earlier event's; or {@link #NO_TIME}
 * @param subject the object that it happened to: for a packet, the QP at this end
 * @param summary one line in plain words
 * @param cause the index of the earlier event that led to this one, or {@link #NO_CAUSE}
 * @param line the line of the scenario or log that it comes from, counted from 1, or 0
 * @param structures bytes that belong to the event and not to an object: a packet's headers, a command
 */
public record Event(
        long index,
        long time,
        EventKind kind,
        Severity severity,
        @Nullable ObjectId subject,
        String summary,
        long cause,
        long line,
        Values fields,
        List<Structure> structures) {
    public static final long NO_TIME = Long.MIN_VALUE;
    public static final long NO_CAUSE = -1;

    public Event {
        structures = List.copyOf(structures);
    }

    public static Builder of(EventKind kind, String summary) {
        return new Builder(kind, summary);
    }

    public boolean hasTime() {
        return time != NO_TIME;
    }

    /** An event that has no position yet. */
    public static final class Builder {
        private final EventKind kind;
        private final String summary;
        private final Values.Builder fields = Values.builder();
        private final List<Structure> structures = new ArrayList<>(0);
        private long time = NO_TIME;
        private Severity severity = Severity.INFO;
        private @Nullable ObjectId subject;
        private long cause = NO_CAUSE;
        private long line;

        private Builder(EventKind kind, String summary) {
            this.kind = kind;
            this.summary = summary;
        }

        public Builder time(long nanoseconds) {
            time = nanoseconds;
            return this;
        }

        public Builder severity(Severity value) {
            severity = value;
            return this;
        }

        public Builder subject(@Nullable ObjectId id) {
            subject = id;
            return this;
        }

        public Builder cause(long index) {
            cause = index;
            return this;
        }

        public Builder line(long number) {
            line = number;
            return this;
        }

        public Builder field(String name, Value value) {
            fields.put(name, value);
            return this;
        }

        public Builder fields(Values more) {
            fields.putAll(more);
            return this;
        }

        public Builder structure(Structure structure) {
            structures.add(structure);
            return this;
        }

        public Event at(long index) {
            return new Event(index, time, kind, severity, subject, summary, cause, line, fields.build(), structures);
        }
    }
}
