package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One side of a comparison. */
sealed interface Operand {
    /** The known values that it has at a moment: none, one, or one for each object concerned. */
    List<Value> values(Moment moment);

    /** The events at which it can have a value. */
    default EventMask mask() {
        return EventMask.ALL;
    }

    record Literal(Value value) implements Operand {
        @Override
        public List<Value> values(Moment moment) {
            return List.of(value);
        }
    }

    record OfEvent(EventMask mask, Function<Event, @Nullable Value> reader) implements Operand {
        @Override
        public List<Value> values(Moment moment) {
            Value value = mask.accepts(moment.event()) ? known(reader.apply(moment.event())) : null;
            return value == null ? List.of() : List.of(value);
        }
    }

    record OfObject(Function<ObjectState, @Nullable Value> reader) implements Operand {
        @Nullable
        Value read(@Nullable ObjectState object) {
            return object == null ? null : known(reader.apply(object));
        }

        @Override
        public List<Value> values(Moment moment) {
            var values = new ArrayList<Value>(1);
            for (ObjectState object : moment.objects()) {
                Value value = read(object);
                if (value != null) {
                    values.add(value);
                }
            }
            return values;
        }

        /** Whether it went from one known value to another. Being seen for the first time is no change. */
        boolean changedIn(Change change) {
            Value before = read(change.before());
            Value after = read(change.after());
            return before != null && after != null && !before.plain().equals(after.plain());
        }
    }

    private static @Nullable Value known(@Nullable Value value) {
        return value instanceof Value.Unknown ? null : value;
    }
}
