package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Quantities;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names an object together with its parents: a device lies under a host, and ports, QPs, CQs and the rest directly
 * under their device. The order is by parent, then kind, then name, so siblings are neighbours.
 */
public final class ObjectId implements Comparable<ObjectId> {
    private final @Nullable ObjectId parent;
    private final ObjectKind kind;
    private final String name;
    private final int hash;

    public ObjectId(@Nullable ObjectId parent, ObjectKind kind, String name) {
        this.parent = parent;
        this.kind = kind;
        this.name = name;
        this.hash = (Objects.hashCode(parent) * 31 + kind.ordinal()) * 1_000_003 + hashOf(kind, name);
    }

    /** Numbers in a row hash in a row, so a walk over a device's objects goes through a hash table in order too. */
    private static int hashOf(ObjectKind kind, String name) {
        if (!kind.numbered()) {
            return name.hashCode();
        }
        int radix = kind == ObjectKind.QP ? 16 : 10;
        int hash = 0;
        for (int i = 0; i < name.length(); i++) {
            int digit = Character.digit(name.charAt(i), radix);
            hash = digit < 0 ? hash * 31 + name.charAt(i) : hash * radix + digit;
        }
        return hash;
    }

    public static ObjectId host(String name) {
        return new ObjectId(null, ObjectKind.HOST, name);
    }

    public ObjectId child(ObjectKind childKind, String childName) {
        return new ObjectId(this, childKind, childName);
    }

    /** A child named by its number: in hex for a QP, as packets and drivers print it, and otherwise in decimal. */
    public ObjectId child(ObjectKind childKind, long number) {
        return child(childKind, childKind == ObjectKind.QP ? Quantities.hex(number) : Long.toString(number));
    }

    public @Nullable ObjectId parent() {
        return parent;
    }

    public ObjectKind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    /** The outermost parent, or this if there is none. */
    public ObjectId root() {
        return parent == null ? this : parent.root();
    }

    /** This object or its nearest parent of a kind. */
    public Optional<ObjectId> enclosing(ObjectKind wanted) {
        if (kind == wanted) {
            return Optional.of(this);
        }
        return parent == null ? Optional.empty() : parent.enclosing(wanted);
    }

    /** Whether this is {@code other} or lies under it. */
    public boolean within(ObjectId other) {
        return equals(other) || (parent != null && parent.within(other));
    }

    /** "rxe0", "QP 0x11". */
    public String label() {
        return kind.numbered() ? kind.label() + " " + name : name;
    }

    /** "a/rxe0/QP 0x11". */
    @Override
    public String toString() {
        return parent == null ? label() : parent + "/" + label();
    }

    @Override
    public int compareTo(ObjectId other) {
        int order = compareGroup(other.parent, other.kind);
        if (order == 0 && kind.numbered()) {
            order = Integer.compare(name.length(), other.name.length());
        }
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** Where this lies against the children of {@code otherParent}: those of one kind, or all if that is null. */
    @SuppressWarnings("ReferenceEquality") // siblings nearly always share one parent instance
    int compareGroup(@Nullable ObjectId otherParent, @Nullable ObjectKind otherKind) {
        if (parent != otherParent) {
            int order = parent == null ? -1 : otherParent == null ? 1 : parent.compareTo(otherParent);
            if (order != 0) {
                return order;
            }
        }
        return otherKind == null ? 0 : kind.compareTo(otherKind);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return this == object || (object instanceof ObjectId other && hash == other.hash && compareTo(other) == 0);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
