package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.List;

/** Estimates, on the high side, the bytes of heap that one more event keeps alive. */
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
            ObjectState before = change.before() == null ? ObjectState.of(change.id()) : change.before();
            weight += OBJECT + (change.after() == null ? 0 : of(change.after(), before));
        }
        return weight;
    }

    private static long of(ObjectState object, ObjectState before) {
        long weight = of(object.attributes(), before.attributes())
                + of(object.counters(), before.counters())
                + of(object.gauges(), before.gauges())
                + object.memory().weightBeyond(before.memory());
        for (Structure structure : object.structures()) {
            Bytes earlier =
                    before.structure(structure.name()).map(Structure::bytes).orElse(Bytes.EMPTY);
            weight += VALUE + structure.bytes().weightBeyond(earlier);
        }
        for (Ring ring : object.rings()) {
            Bytes earlier = before.ring(ring.name()).map(Ring::contents).orElse(Bytes.EMPTY);
            weight += OBJECT + (long) VALUE * ring.spans().size();
            weight += ring.contents().weightBeyond(earlier);
        }
        return weight;
    }

    @SuppressWarnings("ReferenceEquality") // only the very same instance is free
    private static long of(Values values, Values before) {
        if (values == before) {
            return 0;
        }
        long weight = 0;
        for (int i = 0; i < values.size(); i++) {
            weight += VALUE + (values.value(i) instanceof Value.Text(String text) ? VALUE + text.length() : 0);
        }
        return weight;
    }
}
