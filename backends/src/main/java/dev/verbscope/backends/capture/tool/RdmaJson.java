package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.timeline.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads one array that {@code rdma -j} printed, from the middle of a text. */
final class RdmaJson {
    /**
     * @param end the offset after the array, or of where it broke off
     * @param understood whether it held nothing but rdma's entries
     * @param unread how many of its objects were neither such entries nor raw bytes, which are a dump
     */
    record Outcome(int end, boolean understood, int unread, boolean whole) {}

    private static final JsonFactory JSON = new JsonFactory();

    private RdmaJson() {}

    static Outcome read(char[] text, int start, Rounds rounds) {
        boolean understood = true;
        int unread = 0;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text, start, text.length - start)) {
            int depth = 0;
            int end = start;
            try {
                do {
                    JsonToken token = parser.nextToken();
                    if (token == JsonToken.START_OBJECT) {
                        Map<String, String> fields = fields(parser);
                        boolean added = add(fields, rounds);
                        understood &= added;
                        unread += added || fields.containsKey("data") ? 0 : 1;
                    } else {
                        depth += token == JsonToken.START_ARRAY ? 1 : token == JsonToken.END_ARRAY ? -1 : 0;
                        understood &= token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY;
                    }
                    end = start + (int) parser.currentLocation().getCharOffset();
                } while (depth > 0);
                return new Outcome(end, understood, unread, true);
            } catch (JacksonException broken) {
                return new Outcome(
                        Math.max(end, start + (int) parser.currentLocation().getCharOffset()),
                        understood,
                        unread,
                        false);
            }
        }
    }

    private static Map<String, String> fields(JsonParser parser) {
        var fields = new LinkedHashMap<String, String>();
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                var items = new StringJoiner(name.equals("caps") ? " " : ",");
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(parser.getString());
                    parser.skipChildren();
                }
                fields.put(name, items.toString());
            } else {
                fields.put(name, parser.getString());
                parser.skipChildren();
            }
        }
        return fields;
    }

    private static boolean add(Map<String, String> fields, Rounds rounds) {
        if (fields.containsKey("netns")) {
            fields.forEach((name, value) -> rounds.inventory()
                    .describe(rounds.inventory().host(), Facts.name(name), Value.text(onOrOff(value))));
            return true;
        }
        var record = new RdmaRecord();
        fields.forEach(record::put);
        return fields.isEmpty() || record.addTo(rounds);
    }

    private static String onOrOff(String value) {
        return value.equals("true") ? "on" : value.equals("false") ? "off" : value;
    }
}
