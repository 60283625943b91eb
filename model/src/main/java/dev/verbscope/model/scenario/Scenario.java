package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Documents;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Pasted;
import dev.verbscope.model.verbs.QpType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A scenario file, checked, with every default filled in.
 *
 * @param name may be empty
 * @param root the file as written, for the keys that an engine or a lesson reads itself
 * @param pauseNanos the time that passes after each operation and delivery
 * @param spelledOut whether the setup gives every key, as scenarios recorded from the real driver do
 * @param addressed the sides that datagrams name as their destination
 */
public record Scenario(
        String name,
        String engine,
        String text,
        Node root,
        QpType qpType,
        boolean autoPoll,
        long pauseNanos,
        boolean spelledOut,
        List<Side> sides,
        Set<Integer> addressed,
        List<Op> ops,
        List<Interrupt> interrupts) {
    /** The longest file, in bytes. */
    public static final int LARGEST = 64 << 20;

    /** What a step of the recorder takes; this value fits its recordings of short RNR timers best. */
    private static final long RECORDERS_PAUSE_NANOS = 2_500_000;

    private static final Pattern TOP_KEY = Pattern.compile(
            "(?i)(?:^|[{,}])[ \\t]*[\"']?(?:ops|setup)[\"']?[ \\t]*:[ \\t]*(?:$|[\\[{#&])", Pattern.MULTILINE);

    private static final Pattern ANY_KEY = Pattern.compile("(?i)\\b(?:ops?|setup)\\b");

    /** An operation that cuts in once so many others have finished and the next has had so many turns. */
    public record Interrupt(long afterOps, long afterTurns, Op op) {}

    /**
     * Reads YAML or JSON.
     *
     * @throws InputException with the line and the cause, and no file name
     */
    public static Scenario parse(String text) {
        Node root;
        try {
            root = Nodes.parse(text);
        } catch (InputException e) {
            // What a YAML parser says about a log or a capture helps nobody.
            if (e.getCause() == null || ANY_KEY.matcher(text).find()) {
                throw e;
            }
            throw new InputException(
                    "",
                    e.line(),
                    "not a scenario, as it has no 'setup' or 'ops'; 'verbscope explain' reads logs and captures",
                    e);
        }
        KeyCheck.check(root, ScenarioKeys.ROOT);
        Node setup = root.get("setup");
        if (!setup.present() && !root.get("ops").present()) {
            throw root.error("a scenario needs 'setup' or 'ops'");
        }
        QpType type = setup.get("qp_type").choice(QpType.class, QpType.RC);
        var sides = new SetupReader(root);
        var reader = new OpReader(type, sides);
        List<Op> ops = reader.ops(root.get("ops"));
        var interrupts = new ArrayList<Interrupt>();
        for (Node each : root.get("interrupts").items()) {
            Op op = reader.op(each);
            if (op.action() instanceof Action.Repeat) {
                throw each.error("an interrupt cannot be a repeat");
            }
            interrupts.add(new Interrupt(
                    each.get("after_ops").number(0), each.get("after_turns").number(0), op));
        }
        interrupts.sort(Comparator.comparingLong(Interrupt::afterOps).thenComparingLong(Interrupt::afterTurns));
        boolean spelledOut = sides.spelledOut();
        return new Scenario(
                root.get("name").text(""),
                root.get("engine").text(type == QpType.SRD ? "efa" : "rxe").toLowerCase(Locale.ROOT),
                text,
                root,
                type,
                setup.get("auto_poll").flag(true),
                setup.get("pause_us").scaled(1e3, spelledOut ? RECORDERS_PAUSE_NANOS : 0),
                spelledOut,
                sides.sides(),
                reader.addressed(),
                ops,
                List.copyOf(interrupts));
    }

    /** Whether the start of a file looks like a scenario, right or wrong. */
    public static boolean resembles(String head) {
        return TOP_KEY.matcher(Documents.unquoted(Pasted.plain(head))).find();
    }

    public Node setup() {
        return root.get("setup");
    }

    /** One of a side's {@code device} settings, or else the setup's, or {@link Node#ABSENT}. */
    public Node deviceSetting(Side side, String key) {
        Node own = side.node().get("device").get(key);
        return own.present() ? own : setup().get("device").get(key);
    }
}
