package dev.verbscope.model.scenario;

import dev.verbscope.model.base.InputException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes and compares the plain maps, lists and scalars that say what a run did. A part of a large document may be a
 * {@link Supplier}, on both sides, so that it exists only while it is compared.
 */
public final class Observed {
    /** Where two runs differ. Each side is spelled as JSON, or as "nothing". */
    public record Difference(String path, String expected, String actual) {
        @Override
        public String toString() {
            return path + ": expected " + expected + ", got " + actual;
        }
    }

    private static final Object NOTHING = new Object();
    /** This counter reflects the kernel's scheduling and not the protocol. */
    private static final String SCHEDULING_COUNTER = "ack_deferred";

    private Observed() {}

    public static void write(JsonGenerator out, @Nullable Object value) {
        switch (value) {
            case null -> out.writeNull();
            case Supplier<?> later -> write(out, later.get());
            case Map<?, ?> map -> {
                out.writeStartObject();
                map.forEach((key, each) -> write(out.writeName(String.valueOf(key)), each));
                out.writeEndObject();
            }
            case List<?> list -> {
                out.writeStartArray();
                list.forEach(each -> write(out, each));
                out.writeEndArray();
            }
            case Number number -> out.writeNumber(number.toString());
            case Boolean flag -> out.writeBoolean(flag);
            default -> out.writeString(value.toString());
        }
    }

    /** As JSON on one line. */
    public static String spell(@Nullable Object value) {
        var text = new StringWriter();
        try (JsonGenerator out = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(out, value);
        }
        return text.toString();
    }

    /**
     * How a run differs from its scenario's {@code observed}, in the parts that the file gives. A failed completion's
     * opcode and length, and the counter {@code ack_deferred}, mean nothing and are passed over.
     *
     * @param ignored more keys to pass over, wherever they occur
     * @throws InputException if the file has no {@code observed}
     */
    public static List<Difference> check(Scenario scenario, Map<String, Object> actual, Set<String> ignored) {
        Node expected = scenario.root().get("observed");
        if (expected.entries().isEmpty()) {
            throw new InputException("has no 'observed' to check against");
        }
        var differences = new ArrayList<Difference>();
        var passedOver = new HashSet<>(ignored);
        passedOver.add(SCHEDULING_COUNTER);
        expected.entries().forEach((key, part) -> {
            if (!ignored.contains(key)) {
                compare(key, part.plain(), actual.getOrDefault(key, NOTHING), passedOver, differences);
            }
        });
        return differences;
    }

    /** How two runs differ, with the same exceptions as {@link #check}. */
    public static List<Difference> between(Map<String, Object> expected, Map<String, Object> actual) {
        return between(expected, actual, Set.of(SCHEDULING_COUNTER));
    }

    /** How two documents differ in all but some keys. */
    public static List<Difference> between(
            Map<String, Object> expected, Map<String, Object> actual, Set<String> ignored) {
        var differences = new ArrayList<Difference>();
        compare("", expected, actual, ignored, differences);
        return differences;
    }

    private static void compare(
            String path,
            @Nullable Object expected,
            @Nullable Object actual,
            Set<String> ignored,
            List<Difference> found) {
        if (expected instanceof Supplier<?> wanted && actual instanceof Supplier<?> given) {
            Object left = wanted.get();
            Object right = given.get();
            if (!left.equals(right)) {
                compare(path, left, right, ignored, found);
            }
        } else if (expected instanceof Map<?, ?> map && map.get("varies") instanceof List<?> options) {
            if (options.stream().noneMatch(option -> same(option, actual, ignored))) {
                found.add(new Difference(path, "one of " + spell(options), show(actual)));
            }
        } else if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> given) {
            var left = new LinkedHashMap<Object, @Nullable Object>(wanted);
            var right = new LinkedHashMap<Object, @Nullable Object>(given);
            boolean failed = left.containsKey("status") && !"SUCCESS".equals(left.get("status"));
            var keys = new LinkedHashSet<>(left.keySet());
            keys.addAll(right.keySet());
            for (Object key : keys) {
                if (!(ignored.contains(key.toString())
                        || (failed && (key.equals("opcode") || key.equals("byte_len"))))) {
                    compare(
                            path.isEmpty() ? key.toString() : path + "." + key,
                            left.getOrDefault(key, NOTHING),
                            right.getOrDefault(key, NOTHING),
                            ignored,
                            found);
                }
            }
        } else if (expected instanceof List<?> wanted && actual instanceof List<?> given) {
            for (int i = 0; i < Math.max(wanted.size(), given.size()); i++) {
                compare(
                        path + "[" + i + "]",
                        i < wanted.size() ? wanted.get(i) : NOTHING,
                        i < given.size() ? given.get(i) : NOTHING,
                        ignored,
                        found);
            }
        } else if (!String.valueOf(expected).equals(String.valueOf(actual))) {
            found.add(new Difference(path, show(expected), show(actual)));
        }
    }

    private static boolean same(@Nullable Object expected, @Nullable Object actual, Set<String> ignored) {
        var found = new ArrayList<Difference>();
        compare("", expected, actual, ignored, found);
        return found.isEmpty();
    }

    private static String show(@Nullable Object value) {
        return NOTHING.equals(value) ? "nothing" : spell(value);
    }
}
