package dev.verbscope.model.timeline;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A state that yields its successor cheaply: {@link #with} shares all but a logarithmic part with this one, so a
 * timeline can keep the state after every event. Inside is a persistent weight-balanced tree in id order.
 */
public final class Snapshot implements State {
    public static final Snapshot EMPTY = new Snapshot(null);
    private static final Comparator<ObjectState> BY_ID = (a, b) -> a.id().compareTo(b.id());

    private record Node(
            ObjectState object,
            @Nullable Node left,
            @Nullable Node right,
            int size) {
        Node(ObjectState object, @Nullable Node left, @Nullable Node right) {
            this(object, left, right, sizeOf(left) + sizeOf(right) + 1);
        }
    }

    private final @Nullable Node root;

    private Snapshot(@Nullable Node root) {
        this.root = root;
    }

    public static Snapshot of(List<ObjectState> objects) {
        return EMPTY.withAll(objects, _ -> {});
    }

    /** This state with an object added or replaced. A parent that is not there yet is added, with no attributes. */
    public Snapshot with(ObjectState object) {
        var next = new Snapshot(put(root, object));
        ObjectId parent = object.id().parent();
        boolean orphan =
                next.size() > size() && parent != null && object(parent).isEmpty();
        return orphan && parent != null ? next.with(ObjectState.of(parent)) : next;
    }

    /** This state without an object and all that lies under it. */
    public Snapshot without(ObjectId id) {
        Snapshot rest = this;
        for (ObjectId child : children(id)) {
            rest = rest.without(child);
        }
        return new Snapshot(remove(rest.root, id));
    }

    /**
     * As {@link #with} of each in turn, but no node is made twice, and objects that come nearly in order take linear
     * time. It tells of each object that differs, in id order, which has parents before their children.
     */
    Snapshot withAll(List<ObjectState> objects, Consumer<Change> changes) {
        var sorted = new ArrayList<>(objects);
        sorted.sort(BY_ID);
        var lacking = new ArrayList<ObjectState>();
        int count = 0;
        for (ObjectState object : sorted) {
            ObjectId last = count == 0 ? null : sorted.get(count - 1).id();
            ObjectId parent = object.id().parent();
            if (parent != null
                    && (last == null || !parent.equals(last.parent()))
                    && object(parent).isEmpty()
                    && Collections.binarySearch(sorted.subList(0, count), ObjectState.of(parent), BY_ID) < 0) {
                lacking.add(ObjectState.of(parent));
            }
            sorted.set(object.id().equals(last) ? count - 1 : count++, object);
        }
        if (lacking.isEmpty()) {
            return new Snapshot(merge(root, sorted, 0, count, changes));
        }
        lacking.addAll(objects);
        return withAll(lacking, changes);
    }

    @SuppressWarnings("ReferenceEquality") // a subtree with no change in it is shared
    private static @Nullable Node merge(
            @Nullable Node node, List<ObjectState> sorted, int from, int to, Consumer<Change> changes) {
        if (from == to) {
            return node;
        }
        int at = node == null ? (from + to) >>> 1 : place(node, sorted, from, to);
        ObjectState before = node == null ? null : node.object;
        Node left = merge(node == null ? null : node.left, sorted, from, at < 0 ? ~at : at, changes);
        ObjectState object = at < 0 || sorted.get(at).equals(before) ? Objects.requireNonNull(before) : sorted.get(at);
        if (object != before) {
            changes.accept(new Change(object.id(), before, object));
        }
        Node right = merge(node == null ? null : node.right, sorted, at < 0 ? ~at : at + 1, to, changes);
        return node != null && left == node.left && right == node.right && object == before
                ? node
                : joined(object, left, right);
    }

    /** Where a node's id is among some sorted objects, or the complement of where it would go. */
    private static int place(Node node, List<ObjectState> sorted, int from, int to) {
        int found = Collections.binarySearch(sorted.subList(from, to), node.object, BY_ID);
        return found < 0 ? found - from : found + from;
    }

    /** Joins two trees of any sizes, with an object that lies between them. */
    private static Node joined(ObjectState object, @Nullable Node left, @Nullable Node right) {
        if (right != null && weight(right) > 3 * weight(left)) {
            return balanced(right.object, joined(object, left, right.left), right.right);
        }
        if (left != null && weight(left) > 3 * weight(right)) {
            return balanced(left.object, left.left, joined(object, left.right, right));
        }
        return new Node(object, left, right);
    }

    public int size() {
        return sizeOf(root);
    }

    @Override
    public Optional<ObjectState> object(ObjectId id) {
        for (Node node = root; node != null; ) {
            int order = id.compareTo(node.object.id());
            if (order == 0) {
                return Optional.of(node.object);
            }
            node = order < 0 ? node.left : node.right;
        }
        return Optional.empty();
    }

    @Override
    public List<ObjectId> children(@Nullable ObjectId parent) {
        return new Range(rank(parent, null, false), rank(parent, null, true));
    }

    @Override
    public List<ObjectId> children(@Nullable ObjectId parent, ObjectKind kind) {
        return new Range(rank(parent, kind, false), rank(parent, kind, true));
    }

    /** How many objects come before a group of siblings, counting the group itself if {@code inclusive}. */
    private int rank(@Nullable ObjectId parent, @Nullable ObjectKind kind, boolean inclusive) {
        int before = 0;
        for (Node node = root; node != null; ) {
            int order = node.object.id().compareGroup(parent, kind);
            if (order < 0 || (order == 0 && inclusive)) {
                before += sizeOf(node.left) + 1;
                node = node.right;
            } else {
                node = node.left;
            }
        }
        return before;
    }

    private final class Range extends AbstractList<ObjectId> implements RandomAccess {
        private final int from;
        private final int to;

        Range(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public ObjectId get(int index) {
            return at(root, from + Objects.checkIndex(index, size())).id();
        }

        @Override
        public int size() {
            return to - from;
        }
    }

    private static ObjectState at(@Nullable Node tree, int rank) {
        Node node = Objects.requireNonNull(tree);
        int left = sizeOf(node.left);
        if (rank == left) {
            return node.object;
        }
        return rank < left ? at(node.left, rank) : at(node.right, rank - left - 1);
    }

    private static Node put(@Nullable Node node, ObjectState object) {
        int order = node == null ? 0 : object.id().compareTo(node.object.id());
        if (node == null) {
            return new Node(object, null, null);
        } else if (order < 0) {
            return balanced(node.object, put(node.left, object), node.right);
        } else if (order > 0) {
            return balanced(node.object, node.left, put(node.right, object));
        }
        return new Node(object, node.left, node.right);
    }

    private static @Nullable Node remove(@Nullable Node node, ObjectId id) {
        if (node == null) {
            return null;
        }
        int order = id.compareTo(node.object.id());
        if (order < 0) {
            return balanced(node.object, remove(node.left, id), node.right);
        } else if (order > 0) {
            return balanced(node.object, node.left, remove(node.right, id));
        } else if (node.right == null) {
            return node.left;
        }
        ObjectState successor = at(node.right, 0);
        return balanced(successor, node.left, remove(node.right, successor.id()));
    }

    /** Joins two trees that were in balance before one object was added or removed, with the ratios 3 and 2. */
    private static Node balanced(ObjectState object, @Nullable Node left, @Nullable Node right) {
        if (right != null && weight(right) > 3 * weight(left)) {
            Node inner = right.left;
            if (inner == null || weight(inner) < 2 * weight(right.right)) {
                return new Node(right.object, new Node(object, left, inner), right.right);
            }
            return new Node(
                    inner.object, new Node(object, left, inner.left), new Node(right.object, inner.right, right.right));
        }
        if (left != null && weight(left) > 3 * weight(right)) {
            Node inner = left.right;
            if (inner == null || weight(inner) < 2 * weight(left.left)) {
                return new Node(left.object, left.left, new Node(object, inner, right));
            }
            return new Node(
                    inner.object, new Node(left.object, left.left, inner.left), new Node(object, inner.right, right));
        }
        return new Node(object, left, right);
    }

    private static int weight(@Nullable Node node) {
        return sizeOf(node) + 1;
    }

    private static int sizeOf(@Nullable Node node) {
        return node == null ? 0 : node.size;
    }
}
