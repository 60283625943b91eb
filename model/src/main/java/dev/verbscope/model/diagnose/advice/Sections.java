package dev.verbscope.model.diagnose.advice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the bundled data files: lines under "[title]" lines, with "#" comments and indented continuations. */
final class Sections {
    private Sections() {}

    static Map<String, List<String>> read(Class<?> owner, String... resources) {
        var sections = new LinkedHashMap<String, List<String>>();
        List<String> lines = new ArrayList<>();
        for (String resource : resources) {
            for (String line : text(owner, resource).split("\n", -1)) {
                if (line.startsWith("[")) {
                    lines = new ArrayList<>();
                    if (sections.put(line.substring(1, line.length() - 1), lines) != null) {
                        throw new IllegalStateException(line + " appears twice in " + resource);
                    }
                } else if (line.startsWith("  ")) {
                    lines.add(lines.removeLast() + " " + line.strip());
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    lines.add(line);
                }
            }
        }
        return sections;
    }

    private static String text(Class<?> owner, String resource) {
        try (InputStream stream = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
