package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ids of a simulation's parts. Parts are only ever added, in the same order in every replay, so one directory
 * serves all its states: each sees the parts below its own count.
 */
final class Directory {
    /** The children of one parent and one kind, in the order made, which is also that of their ids. */
    private static final class Siblings {
        final List<ObjectId> ids = new ArrayList<>();
        final IntQueue handles = new IntQueue();
    }

    private final Map<ObjectId, Integer> handles = new HashMap<>();
    private final Map<@Nullable ObjectId, Map<ObjectKind, Siblings>> children = new HashMap<>();
    private int known;

    synchronized void learn(World world) {
        for (; known < world.size(); known++) {
            ObjectId id = world.read(known, Part.class).id();
            if (id != null) {
                handles.put(id, known);
                Siblings siblings = children.computeIfAbsent(id.parent(), _ -> new EnumMap<>(ObjectKind.class))
                        .computeIfAbsent(id.kind(), _ -> new Siblings());
                siblings.ids.add(id);
                siblings.handles.add(known);
            }
        }
    }

    /** Null if the object does not exist in a world. */
    synchronized @Nullable Part part(World world, ObjectId id) {
        Integer handle = handles.get(id);
        Part part = handle == null || handle >= world.size() ? null : world.read(handle, Part.class);
        return part == null || part.gone() ? null : part;
    }

    /** The children of a kind, or of every kind. */
    synchronized List<ObjectId> children(World world, @Nullable ObjectId parent, @Nullable ObjectKind kind) {
        var found = new ArrayList<ObjectId>();
        children.getOrDefault(parent, Map.of()).forEach((each, siblings) -> {
            for (int i = 0;
                    (kind == null || kind == each) && i < siblings.ids.size() && siblings.handles.get(i) < world.size();
                    i++) {
                if (world.destroyed() == 0
                        || !world.read(siblings.handles.get(i), Part.class).gone()) {
                    found.add(siblings.ids.get(i));
                }
            }
        });
        if (parent == null) {
            Collections.sort(found);
        }
        return Collections.unmodifiableList(found);
    }
}
