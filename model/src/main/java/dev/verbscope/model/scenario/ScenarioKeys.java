package dev.verbscope.model.scenario;

import static dev.verbscope.model.scenario.Key.Type.ANY;
import static dev.verbscope.model.scenario.Key.Type.TEXT;
import static dev.verbscope.model.scenario.Key.section;
import static dev.verbscope.model.scenario.Key.sections;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Every key of the scenario format, by section. This one table checks files, completes them in the editor and makes
 * the JSON Schema. Under {@link #SETUP}, a key that is not listed names a {@link #SIDE}. An {@link #OP} has the keys of
 * that section and those of {@link #operation}.
 */
public final class ScenarioKeys {
    public static final String ROOT = "scenario";
    public static final String SETUP = "setup";
    public static final String SIDE = "side";
    public static final String OP = "op";
    /** An operation, with these keys besides. */
    public static final String INTERRUPT = "interrupt";

    public static final int MOST_SIDES = 1024;
    public static final int MOST_QPS = 1 << 18;
    public static final int LARGEST_REGION = 1 << 30;
    public static final long MOST_OPERATIONS = 1_000_000_000;

    static final long INT = Integer.MAX_VALUE;
    static final long U32 = 0xffff_ffffL;

    private static final KeyTable TABLE = new KeyTable();

    static {
        SetupKeys.define(TABLE);
        OperationKeys.defineRequests(TABLE);
        OperationKeys.defineOperations(TABLE);
        LessonKeys.sections().forEach(TABLE.sections::put);
        TABLE.define(
                ROOT,
                Key.of("name", TEXT, "A short name; the file's by default."),
                Key.of("about", TEXT, "What it shows, in a sentence or two."),
                Key.of(
                        "engine",
                        TEXT,
                        "The engine to run on, rxe by default; --engine overrides it.",
                        "rxe",
                        "spec",
                        "irdma",
                        "efa"),
                section("setup", SETUP, "The sides, and what joins them. By default a and b, connected and in RTS."),
                sections("ops", OP, "What happens, in order."),
                sections(
                        "interrupts", INTERRUPT, "Operations that cut in while others run; the debugger writes these."),
                Key.of("observed", ANY, "What a run gave, for --check to compare with."),
                Key.of("recording", ANY, "Notes on how 'observed' was recorded; ignored."),
                section("lesson", "lesson", "What makes this scenario a lesson."),
                Key.of("$schema", TEXT, "For editors; ignored."));
    }

    private ScenarioKeys() {}

    public static Set<String> sectionNames() {
        return Collections.unmodifiableSet(TABLE.sections.keySet());
    }

    public static List<Key> keys(String section) {
        return TABLE.keys(section);
    }

    /** Each operation's name, with a sentence on what it does. */
    public static Map<String, String> operations() {
        return Collections.unmodifiableMap(TABLE.operations);
    }

    /** The name of the section with the keys that only this operation has. */
    public static String operation(String name) {
        return "op." + name;
    }
}
