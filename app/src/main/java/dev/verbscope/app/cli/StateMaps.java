package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Snapshots and runs as plain maps, in which an object is found by its name or number and not by its place. */
final class StateMaps {
    private static final int LARGEST = 256 << 20;

    private StateMaps() {}

    /** The output of {@code snapshot --json} or {@code run --json}. */
    static Map<String, Object> read(Input input) {
        try {
            String text = input.text(LARGEST).replace("\ufeff", "");
            return JsonMapper.shared().readValue(text, new TypeReference<LinkedHashMap<String, Object>>() {});
        } catch (JacksonException e) {
            long line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new InputException(input.name(), line, "not valid JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** A snapshot with its lists made into maps, so that one QP more is one difference. */
    static Map<String, Object> keyed(Map<?, ?> object) {
        var keyed = new LinkedHashMap<String, Object>();
        object.forEach((key, value) -> {
            String name = String.valueOf(key);
            String identity = identity(name);
            if (value instanceof List<?> list
                    && list.stream().allMatch(each -> each instanceof Map<?, ?> map && map.get(identity) != null)) {
                list.forEach(each ->
                        keyed.put(name + "[" + ((Map<?, ?>) each).get(identity) + "]", keyed((Map<?, ?>) each)));
            } else {
                keyed.put(name, Objects.requireNonNullElse(value, "unknown"));
            }
        });
        return keyed;
    }

    private static String identity(String list) {
        return switch (list) {
            case "ports" -> "port";
            case "gids", "pkeys" -> "index";
            case "entries" -> "slot";
            default ->
                Arrays.stream(Resource.values())
                        .filter(resource -> resource.plural().equals(list))
                        .map(Resource::number)
                        .findFirst()
                        .orElse("name");
        };
    }

    /** Every object of a state. A lone host's name is left out, so that two machines can be compared. */
    static Map<String, Object> of(State state) {
        List<ObjectId> roots = state.children(null);
        if (roots.size() == 1) {
            return of(state, roots.getFirst());
        }
        var hosts = new LinkedHashMap<String, Object>();
        roots.forEach(id -> hosts.put(id.label(), (Supplier<?>) () -> of(state, id)));
        return hosts;
    }

    private static Map<String, Object> of(State state, ObjectId id) {
        ObjectState object = state.object(id).orElseThrow();
        var members = new LinkedHashMap<String, Object>();
        Stream.of(object.attributes(), object.counters(), object.gauges()).forEach(values -> put(members, "", values));
        object.rings().forEach(ring -> put(members, ring.name() + ".", ring.indices()));
        object.structures().forEach(structure -> members.put(structure.name(), fields(structure)));
        state.children(id).forEach(child -> members.put(child.label(), (Supplier<?>) () -> of(state, child)));
        return members;
    }

    private static Map<String, String> fields(Structure structure) {
        return Optional.ofNullable(structure.layout())
                .flatMap(Catalog.standard()::find)
                .map(layout -> layout.decode(structure.bytes()).fields())
                .orElseGet(() -> Map.of("hex", DumpJson.hex(structure.bytes())));
    }

    private static void put(Map<String, Object> members, String prefix, Values values) {
        values.forEach((name, value) -> members.put(
                prefix + name,
                value.plain() instanceof Value.Quantity(long number, Unit unit) && unit != Unit.HEX
                        ? number
                        : value.display()));
    }
}
