package dev.verbscope.model.timeline;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Named values in the order to show them: immutable, and two arrays small, since a host may have 65,536 QPs. */
public final class Values {
    public static final Values NONE = builder().build();

    private final String[] names;
    private final Value[] values;

    private Values(String[] names, Value[] values) {
        this.names = names;
        this.values = values;
    }

    public static Builder builder() {
        return new Builder(new String[16], new Value[16], 0);
    }

    public static Values of(String name, Value value) {
        return new Values(new String[] {name}, new Value[] {value});
    }

    public Builder toBuilder() {
        return new Builder(Arrays.copyOf(names, size() + 4), Arrays.copyOf(values, size() + 4), size());
    }

    /** These values with one replaced or added. */
    public Values with(String name, Value value) {
        int at = indexOf(names, size(), name);
        if (at < 0) {
            var longer = new Values(Arrays.copyOf(names, size() + 1), Arrays.copyOf(values, size() + 1));
            longer.names[size()] = name;
            longer.values[size()] = value;
            return longer;
        }
        Value[] next = values.clone();
        next[at] = value;
        return new Values(names, next);
    }

    /** The same values, in less memory if another's names are the same and can be shared. */
    public Values sharingNames(Values other) {
        return sameNames(other) ? new Values(other.names, values) : this;
    }

    /** These values less the named ones. */
    public Values without(Set<String> unwanted) {
        Builder kept = builder();
        for (int i = 0; i < names.length; i++) {
            if (!unwanted.contains(names[i])) {
                kept.put(names[i], values[i]);
            }
        }
        return kept.build();
    }

    public int size() {
        return names.length;
    }

    public boolean isEmpty() {
        return names.length == 0;
    }

    public String name(int index) {
        return names[index];
    }

    public Value value(int index) {
        return values[index];
    }

    public List<String> names() {
        return List.of(names);
    }

    public @Nullable Value get(String name) {
        int at = indexOf(names, size(), name);
        return at < 0 ? null : values[at];
    }

    /** Empty if the value is absent, unknown or no number. */
    public OptionalLong number(String name) {
        Value value = get(name);
        return value == null ? OptionalLong.empty() : value.asLong();
    }

    /** The value as displayed; empty if it is absent or unknown. */
    public Optional<String> text(String name) {
        Value value = get(name);
        return value == null || value instanceof Value.Unknown ? Optional.empty() : Optional.of(value.display());
    }

    public Optional<ObjectId> link(String name) {
        Value value = get(name);
        return value != null && value.plain() instanceof Value.Link(ObjectId target)
                ? Optional.of(target)
                : Optional.empty();
    }

    public void forEach(BiConsumer<String, Value> action) {
        for (int i = 0; i < names.length; i++) {
            action.accept(names[i], values[i]);
        }
    }

    /** Whether both have the same names in the same order. */
    public boolean sameNames(Values other) {
        return Arrays.equals(names, other.names);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Values other && Arrays.equals(values, other.values) && sameNames(other);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        var text = new StringJoiner(", ", "{", "}");
        forEach((name, value) -> text.add(name + "=" + value.display()));
        return text.toString();
    }

    private static int indexOf(String[] names, int size, String name) {
        int hash = name.hashCode();
        for (int i = 0; i < size; i++) {
            if (names[i].hashCode() == hash && names[i].equals(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Collects values; putting a name again replaces its value in place. Meant for hundreds of names at most. */
    public static final class Builder {
        private String[] names;
        private Value[] values;
        private int size;
        /** One bit for each name's hash, so that most new names need no search. */
        private long hashes;

        private Builder(String[] names, Value[] values, int size) {
            this.names = names;
            this.values = values;
            this.size = size;
            hashes = size == 0 ? 0 : -1;
        }

        public Builder put(String name, Value value) {
            long bit = 1L << name.hashCode();
            int at = (hashes & bit) == 0 ? -1 : indexOf(names, size, name);
            hashes |= bit;
            if (at < 0) {
                if (size == names.length) {
                    names = Arrays.copyOf(names, 2 * size);
                    values = Arrays.copyOf(values, 2 * size);
                }
                at = size++;
                names[at] = name;
            }
            values[at] = value;
            return this;
        }

        public Builder put(String name, long value, Unit unit) {
            return put(name, new Value.Quantity(value, unit));
        }

        public Builder put(String name, String text) {
            return put(name, Value.text(text));
        }

        public Builder put(String name, ObjectId target) {
            return put(name, new Value.Link(target));
        }

        public Builder putAll(Values more) {
            more.forEach(this::put);
            return this;
        }

        public Values build() {
            return new Values(Arrays.copyOf(names, size), Arrays.copyOf(values, size));
        }
    }
}
