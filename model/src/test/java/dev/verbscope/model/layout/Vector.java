package dev.verbscope.model.layout;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Bytes that a driver's own C code produced, with the values that it put in. */
public record Vector(
        String layout, String kind, Bytes bytes, Map<String, String> fields, Map<String, String> meanings) {
    private static final List<Vector> ALL = read();

    public static List<Vector> all() {
        return ALL;
    }

    public static List<Vector> of(String layout) {
        return ALL.stream().filter(vector -> vector.layout.equals(layout)).toList();
    }

    public boolean realistic() {
        return kind.equals("realistic");
    }

    public Decoded decoded() {
        return Catalog.builtIn(layout).decode(bytes);
    }

    private static List<Vector> read() {
        var vectors = new ArrayList<Vector>();
        for (Path file : TestData.files("layouts", ".jsonl")) {
            try {
                for (String line : Files.readAllLines(file)) {
                    JsonNode json = JsonMapper.shared().readTree(line);
                    vectors.add(new Vector(
                            json.get("layout").asString(),
                            json.get("case").asString(),
                            Bytes.ofHex(json.get("hex").asString()),
                            strings(json.path("fields")),
                            strings(json.path("meaning"))));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return vectors;
    }

    private static Map<String, String> strings(JsonNode object) {
        var strings = new LinkedHashMap<String, String>();
        object.properties()
                .forEach(entry -> strings.put(entry.getKey(), entry.getValue().asString()));
        return strings;
    }
}
