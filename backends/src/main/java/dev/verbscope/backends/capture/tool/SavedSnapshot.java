package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the objects and counters that {@code snapshot --json} printed, from the middle of a text. */
final class SavedSnapshot {
    static final Pattern START = Pattern.compile("\\{[^{}\\[]{0,4096}?\"devices\"\\s*+:\\s*+\\[");

    /** Names and links, which are made anew. */
    private static final Set<String> DERIVED =
            Set.of("name", Keys.PEER, Keys.SEND_CQ, Keys.RECV_CQ, Keys.SRQ, "counter_set");

    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private SavedSnapshot() {}

    static RdmaJson.Outcome read(char[] text, int start, Rounds rounds) {
        try (JsonParser parser = JSON.createParser(text, start, text.length - start)) {
            boolean understood = false;
            boolean whole = true;
            try {
                JsonNode snapshot = JSON.readTree(parser);
                for (JsonNode device : snapshot.path("devices")) {
                    if (device.path("name").isString() && device.has("ports") && device.has("qps")) {
                        add(device, rounds);
                        understood = true;
                    }
                }
            } catch (JacksonException broken) {
                // Other programs list devices too, and their broken JSON is no concern of ours.
                whole = !new String(text, start, Math.min(8, text.length - start)).equals("{\"host\":");
            }
            return new RdmaJson.Outcome(start + (int) parser.currentLocation().getCharOffset(), understood, 0, whole);
        }
    }

    private static void add(JsonNode device, Rounds rounds) {
        ObjectId id = rounds.beginDevice(
                "snapshot",
                device.path("name").asString(),
                device.path("node_guid").asString(""));
        describe(id, device, rounds);
        for (JsonNode port : device.path("ports")) {
            describe(id.child(ObjectKind.PORT, port.path("port").asLong(1)), port, rounds);
        }
        for (Resource resource : Resource.values()) {
            for (JsonNode object : device.path(resource.plural())) {
                ObjectId child = resource.id(id, attributes(resource.kind(), object));
                if (child != null) {
                    describe(child, object, rounds);
                }
            }
        }
    }

    private static void describe(ObjectId id, JsonNode object, Rounds rounds) {
        rounds.inventory().describe(id, attributes(id.kind(), object));
        rounds.inventory().count(id, counts(object.path("counters")));
        rounds.inventory().change(id, known -> known.withGauges(counts(object.path("gauges"))));
    }

    private static Values attributes(ObjectKind kind, JsonNode object) {
        Values.Builder found = Values.builder();
        var inferred = object.path("inferred")
                .valueStream()
                .map(name -> name.asString(""))
                .toList();
        object.forEachEntry((name, node) -> {
            if (node.isValueNode() && !node.isNull() && !DERIVED.contains(name)) {
                Value value = value(kind, name, node);
                found.put(name, inferred.contains(name) ? value.inferred() : value);
            }
        });
        return found.build();
    }

    private static Value value(ObjectKind kind, String name, JsonNode node) {
        if (node.isBoolean()) {
            return Value.flag(node.asBoolean());
        }
        boolean hex = node.isIntegralNumber() && (Facts.isMemoryKey(name) || name.equals(Keys.ADDRESS));
        return Facts.value(kind, name, hex ? node.bigIntegerValue().toString(16) : node.asString());
    }

    private static Values counts(JsonNode group) {
        Values.Builder found = Values.builder();
        group.forEachEntry((name, count) -> {
            if (count.isIntegralNumber()) {
                found.put(name, Facts.counter(name, count.asString()));
            }
        });
        return found.build();
    }
}
