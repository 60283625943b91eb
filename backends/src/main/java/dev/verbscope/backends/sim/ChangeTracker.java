package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds what each event of a replay changed, by describing only the parts that were edited around it. */
final class ChangeTracker {
    private final World before;
    private final Map<Integer, Optional<ObjectState>> described = new HashMap<>();
    /** Edited in steps that have ended since the last event. */
    private final Set<Integer> edited = new HashSet<>();

    private boolean tracking;

    /** Takes the world as it was just before the first event. */
    ChangeTracker(World before) {
        this.before = before;
    }

    void stepEnded(World world) {
        if (tracking) {
            for (IntQueue handles = world.newEpoch(); !handles.isEmpty(); ) {
                edited.add(handles.remove());
            }
        }
    }

    List<Change> eventHappened(World world) {
        tracking = true;
        for (int i = 0; i < world.edited().size(); i++) {
            edited.add(world.edited().get(i));
        }
        var shown = new TreeSet<Integer>();
        edited.forEach(handle ->
                Arrays.stream(world.read(handle, Part.class).shownBy()).forEach(shown::add));
        edited.clear();
        var changes = new ArrayList<Change>();
        for (int handle : shown) {
            ObjectId id = world.read(handle, Part.class).id();
            if (id != null) {
                Optional<ObjectState> was = described.computeIfAbsent(handle, _ -> describe(before, handle));
                Optional<ObjectState> is = describe(world, handle);
                if (!is.equals(was)) {
                    described.put(handle, is);
                    changes.add(new Change(id, was.orElse(null), is.orElse(null)));
                }
            }
        }
        return changes;
    }

    private static Optional<ObjectState> describe(World world, int handle) {
        Part part = handle < world.size() ? world.read(handle, Part.class) : null;
        return part == null || part.gone() ? Optional.empty() : Optional.of(part.describe(world));
    }
}
