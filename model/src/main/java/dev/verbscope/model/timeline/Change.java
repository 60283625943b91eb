package dev.verbscope.model.timeline;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that differs between two positions: {@code before} is null if it is new, {@code after} if it is gone. */
public record Change(
        ObjectId id, @Nullable ObjectState before, @Nullable ObjectState after) {
    /** Every object that differs between two states. This looks at all of them. */
    public static List<Change> between(State before, State after) {
        var changes = new ArrayList<Change>();
        for (ObjectId id : after.ids()) {
            ObjectState was = before.object(id).orElse(null);
            ObjectState is = after.object(id).orElseThrow();
            if (!is.equals(was)) {
                changes.add(new Change(id, was, is));
            }
        }
        for (ObjectId id : before.ids()) {
            if (after.object(id).isEmpty()) {
                changes.add(new Change(id, before.object(id).orElseThrow(), null));
            }
        }
        return changes;
    }
}
