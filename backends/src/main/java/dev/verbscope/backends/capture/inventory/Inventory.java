package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The objects that one look at a host found, each after its parent. One thread fills it and then hands it over. */
public final class Inventory {
    private final ObjectId host;
    private final Map<ObjectId, ObjectState> objects;
    private final int[] counts = new int[ObjectKind.values().length];

    public Inventory(ObjectId host) {
        this(host, 16);
    }

    public Inventory(ObjectId host, int expectedObjects) {
        this.host = host;
        objects = LinkedHashMap.newLinkedHashMap(expectedObjects);
        put(ObjectState.of(host));
    }

    public Inventory copy() {
        var copy = new Inventory(host, size());
        objects.values().forEach(copy::put);
        return copy;
    }

    public ObjectId host() {
        return host;
    }

    public int size() {
        return objects.size();
    }

    public Collection<ObjectState> objects() {
        return Collections.unmodifiableCollection(objects.values());
    }

    int size(ObjectKind kind) {
        return counts[kind.ordinal()];
    }

    /** The search ends at the last of the kind, so finding devices and ports does not pass every QP. */
    public List<ObjectState> all(ObjectKind kind) {
        var found = new ArrayList<ObjectState>(size(kind));
        for (Iterator<ObjectState> rest = objects.values().iterator(); found.size() < size(kind); ) {
            ObjectState object = rest.next();
            if (object.id().kind() == kind) {
                found.add(object);
            }
        }
        return found;
    }

    public @Nullable ObjectState get(ObjectId id) {
        return objects.get(id);
    }

    /** An object's attributes; none if it is not here. */
    public Values attributes(ObjectId id) {
        ObjectState object = objects.get(id);
        return object == null ? Values.NONE : object.attributes();
    }

    /** Adds or replaces an object whose parent is here already. */
    public void put(ObjectState object) {
        if (objects.put(object.id(), object) == null) {
            counts[object.id().kind().ordinal()]++;
        }
    }

    /** Removes one object, but not what lies under it. */
    public void remove(ObjectId id) {
        if (objects.remove(id) != null) {
            counts[id.kind().ordinal()]--;
        }
    }

    /** Changes an object, first adding it and its parents if they are new. */
    public void change(ObjectId id, UnaryOperator<ObjectState> change) {
        ObjectState known = objects.get(id);
        ObjectId parent = id.parent();
        if (known == null && parent != null) {
            change(parent, same -> same);
        }
        put(change.apply(known == null ? ObjectState.of(id) : known));
    }

    public void describe(ObjectId id, String name, Value value) {
        change(id, object -> object.withAttributes(object.attributes().with(name, value)));
    }

    /** Adds attributes, replacing those of the same names. */
    public void describe(ObjectId id, Values attributes) {
        change(id, object -> object.withAttributes(joined(object.attributes(), attributes)));
    }

    /** Adds counters, replacing those of the same names. */
    public void count(ObjectId id, Values counters) {
        change(id, object -> object.withCounters(joined(object.counters(), counters)));
    }

    /** Adds a sentence to an object's note. */
    public void note(ObjectId id, String sentence) {
        String earlier = attributes(id).text(Keys.NOTE).orElse("");
        if (!earlier.contains(sentence)) {
            describe(id, Keys.NOTE, Value.text((earlier + " " + sentence).strip()));
        }
    }

    /** Adds the attributes and counters of another look at the same host, which win where both have one. */
    public void include(Inventory other) {
        for (ObjectState object : other.objects()) {
            describe(object.id(), object.attributes());
            count(object.id(), object.counters());
        }
    }

    /** Says when the counters and gauges in this look were read. */
    void stamp(long time) {
        objects.replaceAll((_, object) ->
                object.counters().isEmpty() && object.gauges().isEmpty() ? object : object.withReadAt(time));
    }

    /** Says why a device that is in sysfs, and that netlink does not list, is left out. */
    public void noteUnlisted(String device) {
        note(
                host,
                device
                        + " is in sysfs, but the kernel does not list it: it is being added or removed, or is in another network namespace. A removal may wait for every process that has the device open.");
    }

    private static Values joined(Values earlier, Values later) {
        if (earlier.isEmpty() || later.isEmpty()) {
            return earlier.isEmpty() ? later : earlier;
        }
        return earlier.toBuilder().putAll(later).build();
    }
}
