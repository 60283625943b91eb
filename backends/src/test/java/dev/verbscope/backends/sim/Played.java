package dev.verbscope.backends.sim;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A scenario that has run to its end, with short ways to ask what happened. */
public record Played(List<Event> events, State last, Map<String, Object> observed) {
    public static Played on(String engine, String scenario) {
        try (Simulation simulation = Simulation.start("test", scenario, engine)) {
            simulation.awaitEnd();
            return new Played(
                    simulation.events(0, simulation.end(), EventMask.ALL, Integer.MAX_VALUE),
                    Snapshot.of(objects(simulation.stateAt(simulation.end()))),
                    simulation.observe());
        }
    }

    private static List<ObjectState> objects(State state) {
        return state.ids().stream().map(id -> state.object(id).orElseThrow()).toList();
    }

    public List<ObjectState> all(String side, ObjectKind kind) {
        return last.all(kind).stream()
                .filter(object -> object.id().root().name().equals(side))
                .toList();
    }

    public ObjectState first(String side, ObjectKind kind) {
        return all(side, kind).getFirst();
    }

    /** The structures of a name that a side's events carry, in order. */
    public List<Decoded> structures(String side, String name) {
        return events.stream()
                .filter(event ->
                        event.subject() != null && event.subject().root().name().equals(side))
                .flatMap(event -> event.structures().stream())
                .filter(structure -> structure.name().equals(name))
                .map(Played::decode)
                .toList();
    }

    public static Decoded decode(Structure structure) {
        return Catalog.builtIn(requireNonNull(structure.layout())).decode(structure.bytes());
    }

    public static long raw(Decoded decoded, String field) {
        return decoded.raw(field)
                .orElseThrow(() -> new AssertionError(
                        field + " is not among " + decoded.fields().keySet()));
    }

    /** What was observed under some keys, as text. Where the way leads through a list, it is followed in each item. */
    public List<String> seen(String... keys) {
        Stream<?> found = Stream.of(observed);
        for (String key : keys) {
            found = found.map(map -> ((Map<?, ?>) map).get(key))
                    .filter(Objects::nonNull)
                    .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value));
        }
        return found.map(String::valueOf).toList();
    }

    public List<String> statuses(String cq) {
        return seen("completions", cq, "status");
    }

    public long counter(String side, String name) {
        return seen("counters", side, name).stream().mapToLong(Long::parseLong).sum();
    }
}
