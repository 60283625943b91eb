package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of one object at one position. {@link Keys} has the names that views and rules look for.
 *
 * @param counters totals that only rise, unless they wrap or are reset
 * @param gauges levels worth charting, such as a rate or a queue's depth
 * @param memory a memory region's contents, from its {@link Keys#ADDRESS}; empty for anything else, and if not known
 */
public record ObjectState(
        ObjectId id,
        Values attributes,
        Values counters,
        Values gauges,
        List<Structure> structures,
        List<Ring> rings,
        Bytes memory) {
    public ObjectState {
        structures = List.copyOf(structures);
        rings = List.copyOf(rings);
    }

    public static ObjectState of(ObjectId id) {
        return of(id, Values.NONE);
    }

    public static ObjectState of(ObjectId id, Values attributes) {
        return new ObjectState(id, attributes, Values.NONE, Values.NONE, List.of(), List.of(), Bytes.EMPTY);
    }

    public ObjectState withAttributes(Values next) {
        return new ObjectState(id, next, counters, gauges, structures, rings, memory);
    }

    public ObjectState withCounters(Values next) {
        return new ObjectState(id, attributes, next, gauges, structures, rings, memory);
    }

    public ObjectState withGauges(Values next) {
        return new ObjectState(id, attributes, counters, next, structures, rings, memory);
    }

    public ObjectState withStructures(List<Structure> next) {
        return new ObjectState(id, attributes, counters, gauges, next, rings, memory);
    }

    public ObjectState withRings(List<Ring> next) {
        return new ObjectState(id, attributes, counters, gauges, structures, next, memory);
    }

    public ObjectState withMemory(Bytes next) {
        return new ObjectState(id, attributes, counters, gauges, structures, rings, next);
    }

    public Optional<Structure> structure(String name) {
        return structures.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    public Optional<Ring> ring(String name) {
        return rings.stream().filter(each -> each.name().equals(name)).findFirst();
    }
}
