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
 * @param readAt when the counters and gauges were read, on a source that is polled; {@link Event#NO_TIME} where they
 *     are up to date at every event
 */
public record ObjectState(
        ObjectId id,
        Values attributes,
        Values counters,
        Values gauges,
        List<Structure> structures,
        List<Ring> rings,
        Bytes memory,
        long readAt) {
    public ObjectState {
        structures = List.copyOf(structures);
        rings = List.copyOf(rings);
    }

    public static ObjectState of(ObjectId id) {
        return of(id, Values.NONE);
    }

    public static ObjectState of(ObjectId id, Values attributes) {
        return new ObjectState(
                id, attributes, Values.NONE, Values.NONE, List.of(), List.of(), Bytes.EMPTY, Event.NO_TIME);
    }

    public ObjectState withAttributes(Values next) {
        return new ObjectState(id, next, counters, gauges, structures, rings, memory, readAt);
    }

    public ObjectState withCounters(Values next) {
        return new ObjectState(id, attributes, next, gauges, structures, rings, memory, readAt);
    }

    public ObjectState withGauges(Values next) {
        return new ObjectState(id, attributes, counters, next, structures, rings, memory, readAt);
    }

    public ObjectState withStructures(List<Structure> next) {
        return new ObjectState(id, attributes, counters, gauges, next, rings, memory, readAt);
    }

    public ObjectState withRings(List<Ring> next) {
        return new ObjectState(id, attributes, counters, gauges, structures, next, memory, readAt);
    }

    public ObjectState withMemory(Bytes next) {
        return new ObjectState(id, attributes, counters, gauges, structures, rings, next, readAt);
    }

    public ObjectState withReadAt(long time) {
        return new ObjectState(id, attributes, counters, gauges, structures, rings, memory, time);
    }

    /** Its counters and gauges, with the time at which they held, given the event after which this is its state. */
    public Sample sample(long index, long eventTime) {
        return new Sample(index, readAt == Event.NO_TIME ? eventTime : readAt, counters, gauges);
    }

    public Optional<Structure> structure(String name) {
        return structures.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    public Optional<Ring> ring(String name) {
        return rings.stream().filter(each -> each.name().equals(name)).findFirst();
    }
}
