package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an object's contexts by name. */
final class ContextFields {
    private ContextFields() {}

    static @Nullable Value read(ObjectState object, String name) {
        return object.attributes().get(name);
    }

    static List<String> names(ObjectState object) {
        return object.attributes().names();
    }
}
