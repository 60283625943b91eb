package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The object tree as the rows that are unfolded. Siblings of one kind stay in the list that the state gave, so making
 * this costs as much for 65,536 QPs as for ten, unless a filter has to look at each.
 */
final class TreeRows {
    /** More siblings of a kind than this go under a heading. */
    private static final int LOOSE = 6;
    /** A heading over more than this starts folded. */
    private static final int UNFOLDED = 40;

    /** What can be folded: a host or device; or, with a kind, the heading over its children of that kind. */
    record Fold(@Nullable ObjectId owner, @Nullable ObjectKind kind) {}

    /**
     * An object, or a heading.
     *
     * @param id null for a heading
     * @param fold null if nothing lies under it
     * @param count how many lie under a heading
     */
    record Row(int depth, @Nullable ObjectId id, @Nullable Fold fold, boolean open, int count) {}

    /** Either one row that folds, or siblings that do not. */
    private record Run(int depth, @Nullable Row single, List<ObjectId> leaves) {}

    private final State state;
    private final ObjectFilter filter;
    private final Map<Fold, Boolean> chosen;
    private final NavigableMap<Integer, Run> runs = new TreeMap<>();
    private int size;

    /** {@code chosen} tells which folds the user has opened or closed. */
    TreeRows(State state, ObjectFilter filter, Map<Fold, Boolean> chosen) {
        this.state = state;
        this.filter = filter;
        this.chosen = chosen;
        for (Run run : under(null, 0)) {
            runs.put(size, run);
            size += run.single() != null ? 1 : run.leaves().size();
        }
    }

    private List<Run> under(@Nullable ObjectId parent, int depth) {
        var found = new ArrayList<Run>();
        for (ObjectKind kind : ObjectKind.values()) {
            List<ObjectId> children = state.children(parent, kind);
            if (kind.numbered()) {
                addLeaves(new Fold(parent, kind), children, depth, found);
            } else {
                children.forEach(holder -> addHolder(holder, depth, found));
            }
        }
        return found;
    }

    private void addHolder(ObjectId holder, int depth, List<Run> found) {
        List<Run> inside = under(holder, depth + 1);
        if (!inside.isEmpty() || matches(holder)) {
            var fold = new Fold(holder, null);
            boolean open = chosen.getOrDefault(fold, true);
            found.add(new Run(depth, new Row(depth, holder, inside.isEmpty() ? null : fold, open, 0), List.of()));
            found.addAll(open ? inside : List.of());
        }
    }

    private void addLeaves(Fold fold, List<ObjectId> siblings, int depth, List<Run> found) {
        List<ObjectId> leaves = filter.isEmpty()
                ? siblings
                : siblings.stream().filter(this::matches).toList();
        if (leaves.size() > LOOSE) {
            boolean open = chosen.getOrDefault(fold, !filter.isEmpty() || leaves.size() <= UNFOLDED);
            found.add(new Run(depth, new Row(depth, null, fold, open, leaves.size()), List.of()));
            if (open) {
                found.add(new Run(depth + 1, null, leaves));
            }
        } else if (!leaves.isEmpty()) {
            found.add(new Run(depth, null, leaves));
        }
    }

    private boolean matches(ObjectId id) {
        return state.object(id).filter(filter::accepts).isPresent();
    }

    /** The folds that must be open for an object to have a row. */
    static List<Fold> foldsAbove(ObjectId id) {
        var folds = new ArrayList<>(List.of(new Fold(id.parent(), id.kind())));
        for (ObjectId parent = id.parent(); parent != null; parent = parent.parent()) {
            folds.add(new Fold(parent, null));
        }
        return folds;
    }

    State state() {
        return state;
    }

    int size() {
        return size;
    }

    Row get(int index) {
        Map.Entry<Integer, Run> entry = Objects.requireNonNull(runs.floorEntry(index));
        Run run = entry.getValue();
        return run.single() != null
                ? run.single()
                : new Row(run.depth(), run.leaves().get(index - entry.getKey()), null, false, 0);
    }

    /** -1 if the object has no row. */
    int indexOf(ObjectId id) {
        for (Map.Entry<Integer, Run> entry : runs.entrySet()) {
            Row single = entry.getValue().single();
            int at = single != null
                    ? (id.equals(single.id()) ? 0 : -1)
                    : Collections.binarySearch(entry.getValue().leaves(), id);
            if (at >= 0) {
                return entry.getKey() + at;
            }
        }
        return -1;
    }

    /** The row that a row lies under, or the row itself if it is outermost. */
    int parentOf(int index) {
        int depth = get(index).depth();
        return runs.headMap(index, true).descendingMap().entrySet().stream()
                .filter(entry -> entry.getValue().depth() < depth)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(index);
    }
}
