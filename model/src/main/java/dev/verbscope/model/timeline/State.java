package dev.verbscope.model.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Every object at one position. It never changes, any thread may read it, and no call is slow, so the FX thread may
 * too. An implementation may describe objects only when asked for them. {@link Snapshot} is the ready one.
 */
public interface State {
    Optional<ObjectState> object(ObjectId id);

    /** The objects directly under a parent, or the outermost ones for null, in id order, with fast random access. */
    List<ObjectId> children(@Nullable ObjectId parent);

    default List<ObjectId> children(@Nullable ObjectId parent, ObjectKind kind) {
        return children(parent).stream().filter(id -> id.kind() == kind).toList();
    }

    /** Every object's id, each parent before its children. */
    default List<ObjectId> ids() {
        var all = new ArrayList<ObjectId>();
        collect(null, all);
        return all;
    }

    /** Every object of a kind. */
    default List<ObjectState> all(ObjectKind kind) {
        return ids().stream()
                .filter(id -> id.kind() == kind)
                .flatMap(id -> object(id).stream())
                .toList();
    }

    /** Why an object may no longer be as it is given here; empty if it is up to date. */
    default Optional<String> staleness(ObjectId id) {
        ObjectId parent = id.parent();
        return object(id)
                .flatMap(object -> object.attributes().text(Keys.STALE))
                .or(() -> parent == null ? Optional.empty() : staleness(parent));
    }

    private void collect(@Nullable ObjectId parent, List<ObjectId> all) {
        for (ObjectId child : children(parent)) {
            all.add(child);
            collect(child, all);
        }
    }
}
