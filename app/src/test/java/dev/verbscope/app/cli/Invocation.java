package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One command line, run in this process, and what it printed. */
public record Invocation(int status, String out, String err) {
    public static Invocation run(Object... args) {
        return withInput(new byte[0], args);
    }

    public static Invocation withInput(String text, Object... args) {
        return withInput(text.getBytes(UTF_8), args);
    }

    public static Invocation withInput(byte[] input, Object... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Cli.run(
                new Terminal(new ByteArrayInputStream(input), out, err, false),
                () -> {
                    throw new AssertionError("this command must not need the window");
                },
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Invocation(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Standard output as one JSON document a line. */
    public List<JsonNode> documents() {
        return out.lines().map(JsonMapper.shared()::readTree).toList();
    }
}
