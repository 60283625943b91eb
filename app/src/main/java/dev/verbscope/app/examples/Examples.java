package dev.verbscope.app.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The catalog of bundled scenarios. It loads no YAML parser, so the welcome page can list them at once. */
public final class Examples {
    /** The most inviting first, since the welcome page shows only a few. */
    private static final List<String> SCENARIOS = List.of(
            "first-send",
            "lost-packet",
            "wrong-rkey",
            "refused-transition",
            "retry-exceeded",
            "write-and-read",
            "rnr",
            "flush",
            "cq-overrun",
            "local-protection-error",
            "lost-ack",
            "reordering",
            "bad-icrc",
            "rnr-retry-exceeded",
            "access-denied",
            "receive-too-small",
            "psn-mismatch",
            "mtu-mismatch",
            "sq-full",
            "atomics",
            "ud-send",
            "wrong-qkey",
            "irdma-context",
            "srd-out-of-order",
            "incast",
            "incast-compared");

    /** In the order of the course. */
    private static final List<String> LESSONS = List.of(
            "objects",
            "states",
            "rings",
            "write-read",
            "keys",
            "segmentation",
            "loss",
            "receiver-not-ready",
            "errors",
            "completions",
            "ordering",
            "datagrams",
            "srd",
            "context",
            "congestion");

    private Examples() {}

    public static List<Example> all() {
        return SCENARIOS.stream().map(name -> read("", name)).toList();
    }

    public static List<Example> lessons() {
        return LESSONS.stream().map(name -> read("lessons/", name)).toList();
    }

    /** A scenario or a lesson. */
    public static Optional<Example> named(String name) {
        if (SCENARIOS.contains(name)) {
            return Optional.of(read("", name));
        }
        return LESSONS.contains(name) ? Optional.of(read("lessons/", name)) : Optional.empty();
    }

    private static Example read(String folder, String name) {
        try (InputStream in = Examples.class.getResourceAsStream(folder + name + ".yaml")) {
            var text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
            return new Example(name, restOfLine(text, "# "), restOfLine(text, "about: "), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String restOfLine(String text, String start) {
        return text.lines()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length());
    }
}
