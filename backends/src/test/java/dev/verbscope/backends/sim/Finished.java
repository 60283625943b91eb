package dev.verbscope.backends.sim;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Structure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A simulation that has ended, kept open so that a test can replay it. */
public record Finished(Simulation simulation, Status status) {
    public static Finished on(String engine, String text) {
        Simulation simulation = Simulation.start("test", text, engine);
        return new Finished(simulation, simulation.awaitEnd());
    }

    JsonNode observed() {
        return JsonMapper.shared().readTree(Observed.spell(simulation.observe()));
    }

    public List<Event> events(EventKind... kinds) {
        return simulation.events(
                0, simulation.end(), kinds.length == 0 ? EventMask.ALL : EventMask.of(kinds), Integer.MAX_VALUE);
    }

    /** One member of every row of a part of {@code observed}, such as "/completions/a.send_cq". */
    List<String> column(String part, String key) {
        return observed()
                .at(part)
                .valueStream()
                .map(row -> row.path(key).asString())
                .toList();
    }

    ObjectState named(long index, String name) {
        State state = simulation.stateAt(index);
        return state.ids().stream()
                .map(id -> state.object(id).orElseThrow())
                .filter(object -> object.attributes().text(Keys.NAME).equals(Optional.of(name)))
                .findFirst()
                .orElseThrow();
    }

    public ObjectState first(String side, ObjectKind kind) {
        return simulation.stateAt(simulation.end()).all(kind).stream()
                .filter(object -> object.id().root().name().equals(side))
                .findFirst()
                .orElseThrow();
    }

    /** The structures of a name that a side's events carry, in order. */
    public List<Decoded> structures(String side, String name) {
        return events().stream()
                .filter(event ->
                        event.subject() != null && event.subject().root().name().equals(side))
                .flatMap(event -> event.structures().stream())
                .filter(structure -> structure.name().equals(name))
                .map(Finished::decode)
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
        Stream<?> found = Stream.of(simulation.observe());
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
