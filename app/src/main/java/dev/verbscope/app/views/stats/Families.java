package dev.verbscope.app.views.stats;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Sorts objects by the congestion control that they run under, so that a chart can give each algorithm one colour. */
final class Families {
    private static final String ALGORITHM = "congestion";

    private Families() {}

    /** Each object's algorithm: a QP's own, or the only one of the host that a port serves. Empty unless there are two or more. */
    static Map<ObjectId, String> of(State state, List<ObjectId> objects) {
        var families = new HashMap<ObjectId, String>();
        var byHost = new HashMap<ObjectId, Set<String>>();
        for (ObjectId id : objects) {
            attributes(state, id)
                    .text(ALGORITHM)
                    .filter(_ -> id.kind() == ObjectKind.QP)
                    .ifPresent(algorithm -> {
                        families.put(id, algorithm);
                        Stream.concat(Stream.of(id), attributes(state, id).link(Keys.PEER).stream())
                                .forEach(end -> byHost.computeIfAbsent(end.root(), _ -> new HashSet<>())
                                        .add(algorithm));
                    });
        }
        if (Set.copyOf(families.values()).size() < 2) {
            return Map.of();
        }
        for (ObjectId id : objects) {
            Set<String> served = byHost.getOrDefault(
                    attributes(state, id).link(Keys.PEER).orElse(id).root(), Set.of());
            if (served.size() == 1) {
                families.putIfAbsent(id, served.iterator().next());
            }
        }
        return families;
    }

    private static Values attributes(State state, ObjectId id) {
        return state.object(id).map(ObjectState::attributes).orElse(Values.NONE);
    }
}
