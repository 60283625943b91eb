package dev.verbscope.app.views.stats;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Values;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose counters are shown. */
enum Scope {
    SELECTION("Selected object"),
    ALL("All objects"),
    SOURCES("All open sources");

    /** Enough for both ends of a 64-to-1 incast. */
    static final int MOST_OF_A_KIND = 136;

    private final String title;

    Scope(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** The objects that have counters or gauges. This may look at every object. */
    List<ObjectId> objects(State state, @Nullable ObjectId selected) {
        List<ObjectId> near = this == SELECTION && selected != null
                ? around(state, selected)
                        .distinct()
                        .filter(id -> measured(state, id))
                        .toList()
                : List.of();
        if (!near.isEmpty()) {
            return near;
        }
        var taken = new EnumMap<ObjectKind, Integer>(ObjectKind.class);
        return state.ids().stream()
                .filter(id -> id.equals(selected) || taken.getOrDefault(id.kind(), 0) < MOST_OF_A_KIND)
                .filter(id -> measured(state, id) && taken.merge(id.kind(), 1, Integer::sum) > 0)
                .toList();
    }

    /** An object, its CQs, and its device and ports, since most drivers count only there. */
    private static Stream<ObjectId> around(State state, ObjectId selected) {
        Values attributes = state.object(selected).map(ObjectState::attributes).orElse(Values.NONE);
        Stream<ObjectId> queues = Stream.of(Keys.SEND_CQ, Keys.RECV_CQ).flatMap(key -> attributes.link(key).stream());
        Stream<ObjectId> holders = Stream.concat(
                        selected.enclosing(ObjectKind.DEVICE).or(() -> selected.enclosing(ObjectKind.SWITCH)).stream(),
                        state.children(selected, ObjectKind.DEVICE).stream())
                .flatMap(holder -> Stream.concat(
                        Stream.of(holder),
                        selected.kind() == ObjectKind.PORT
                                ? Stream.empty()
                                : state.children(holder, ObjectKind.PORT).stream()));
        return Stream.of(Stream.of(selected), queues, holders).flatMap(Function.identity());
    }

    private static boolean measured(State state, ObjectId id) {
        return state.object(id)
                .filter(each -> !each.counters().isEmpty() || !each.gauges().isEmpty())
                .isPresent();
    }
}
