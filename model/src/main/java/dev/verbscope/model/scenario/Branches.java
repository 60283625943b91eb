package dev.verbscope.model.scenario;

import dev.verbscope.model.base.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds an interrupt to a scenario's text, and leaves the rest of it as the user wrote it. */
public final class Branches {
    private static final List<String> OUTDATED = List.of("interrupts", "observed", "recording");

    private Branches() {}

    /** See {@link Steering#branch}. */
    public static String add(Scenario scenario, Player.Moment moment, String op) {
        Node added = Nodes.parse(op);
        KeyCheck.check(added, ScenarioKeys.OP);
        var items = new ArrayList<String>();
        for (Scenario.Interrupt kept : scenario.interrupts().subList(0, moment.interrupts())) {
            items.add(item(kept.afterOps(), kept.afterTurns(), kept.op().node()));
        }
        items.add(item(moment.afterOps(), moment.afterTurns(), added));

        String text = Documents.document(scenario.text()).stripTrailing().replaceFirst("\n(\\.\\.\\.|---)$", "") + "\n";
        List<Node> keys = List.copyOf(scenario.root().entries().values());
        boolean braces = text.substring(0, offset(text, keys.getFirst()))
                .replaceAll("#.*", "")
                .contains("{");
        var out = new StringBuilder(text.substring(0, offset(text, keys.getFirst())));
        for (int i = 0; i < keys.size(); i++) {
            int end = i + 1 < keys.size()
                    ? offset(text, keys.get(i + 1))
                    : braces ? text.lastIndexOf('}') : text.length();
            if (!OUTDATED.contains(keys.get(i).key().toLowerCase(Locale.ROOT))) {
                out.append(text, offset(text, keys.get(i)), end);
            }
        }
        String head = out.toString().stripTrailing();
        String indent = " ".repeat(keys.getFirst().column() - 1);
        String result = braces
                ? head + (head.endsWith(",") ? "" : ",") + "\n \"interrupts\": [\n  " + String.join(",\n  ", items)
                        + "\n ]\n}\n"
                : head + "\n" + indent + "interrupts:\n" + indent + "  - "
                        + String.join(
                                "\n" + indent + "  - ",
                                items.stream().map(Branches::unquoted).toList()) + "\n";
        var _ = Scenario.parse(result); // for its errors
        return result;
    }

    private static String item(long afterOps, long afterTurns, Node op) {
        Row row = new Row().with("after_ops", afterOps).with("after_turns", afterTurns);
        op.entries().forEach((key, value) -> row.with(key, value.plain()));
        return Observed.spell(row);
    }

    /** JSON as people write YAML: words without quotes, and a space after each colon and comma. */
    private static String unquoted(String json) {
        return Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[:,]").matcher(json).replaceAll(match -> {
            String token = match.group();
            boolean word = token.matches("\"[A-Za-z_]\\w*\"") && !token.matches("(?i)\"(null|true|false)\"");
            return Matcher.quoteReplacement(
                    token.length() == 1 ? token + " " : word ? token.substring(1, token.length() - 1) : token);
        });
    }

    private static int offset(String text, Node key) {
        int start = 0;
        for (int line = 1; line < key.line(); line++) {
            start = text.indexOf('\n', start) + 1;
        }
        return start + key.column() - 1;
    }
}
