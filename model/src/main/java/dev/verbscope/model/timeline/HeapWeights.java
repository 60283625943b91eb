package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.List;

/**
 * Estimates, on the high side, the bytes of heap that come free when an event ages out: the event, and the versions of
 * objects that it replaced or removed. What it added belongs to the state until a later event replaces that.
 */
final class HeapWeights {
    private static final int EVENT = 200;
    private static final int OBJECT = 200;
    private static final int VALUE = 40;
    private static final int TREE_NODE = 32;

    private HeapWeights() {}

    /** {@code objects} is the size of the state: a change copies one path of its tree, and at worst all of it. */
    static long of(Event event, List<Change> changes, int objects) {
        int depth = Integer.SIZE - Integer.numberOfLeadingZeros(objects);
        long weight = EVENT + 2L * event.summary().length() + of(event.fields(), Values.NONE);
        weight += TREE_NODE * Math.min(objects, (long) depth * changes.size());
        for (Structure structure : event.structures()) {
            weight += OBJECT + structure.bytes().weightBeyond(Bytes.EMPTY);
        }
        for (Change change : changes) {
            weight += OBJECT;
            if (change.before() != null) {
                weight += of(change.before(), change.after() == null ? ObjectState.of(change.id()) : change.after());
            }
        }
        return weight;
    }

    /** What an object does not share with another version of it. */
    private static long of(ObjectState object, ObjectState other) {
        long weight = of(object.attributes(), other.attributes())
                + of(object.counters(), other.counters())
                + of(object.gauges(), other.gauges())
                + object.memory().weightBeyond(other.memory());
        for (Structure structure : object.structures()) {
            Bytes shared =
                    other.structure(structure.name()).map(Structure::bytes).orElse(Bytes.EMPTY);
            weight += VALUE + structure.bytes().weightBeyond(shared);
        }
        for (Ring ring : object.rings()) {
            Bytes shared = other.ring(ring.name()).map(Ring::contents).orElse(Bytes.EMPTY);
            weight += OBJECT + (long) VALUE * ring.spans().size();
            weight += ring.contents().weightBeyond(shared);
        }
        return weight;
    }

    @SuppressWarnings("ReferenceEquality") // only the very same instance is free
    private static long of(Values values, Values other) {
        if (values == other) {
            return 0;
        }
        long weight = 0;
        for (int i = 0; i < values.size(); i++) {
            weight += VALUE + (values.value(i) instanceof Value.Text(String text) ? VALUE + text.length() : 0);
        }
        return weight;
    }
}
