package dev.verbscope.app.views.editor;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Action;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Scenario;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.jspecify.annotations.Nullable;

/**
 * What the editor learns from a text, off the FX thread.
 *
 * @param operationLines the first line of each operation; null if the text is no valid scenario
 */
record Outline(
        String text,
        StyleSpans<Collection<String>> colours,
        @Nullable NavigableSet<Long> operationLines,
        List<String> sides) {
    /** Lines of more than so many columns get a hanging indent. */
    static Outline of(String text, int columns) {
        var spans = new StyleSpansBuilder<Collection<String>>();
        var reached = new int[1];
        YamlScan.of(text, (token, start, end) -> {
            spans.add(List.of(), start - reached[0]);
            spans.add(List.of("yaml-" + token.name().toLowerCase(Locale.ROOT)), end - start);
            reached[0] = end;
        });
        spans.add(List.of(), text.length() - reached[0]);
        StyleSpans<Collection<String>> colours = HangingIndent.marked(spans.create(), text, columns);
        try {
            Scenario scenario = Scenario.parse(text);
            var lines = new TreeSet<Long>();
            collect(scenario.ops(), lines);
            collect(scenario.interrupts().stream().map(Scenario.Interrupt::op).toList(), lines);
            return new Outline(
                    text,
                    colours,
                    lines,
                    scenario.sides().stream().map(each -> each.name()).limit(20).toList());
        } catch (InputException wrong) {
            return new Outline(text, colours, null, List.of());
        }
    }

    private static void collect(List<Op> ops, Set<Long> lines) {
        for (Op op : ops) {
            if (op.action() instanceof Action.Repeat repeat) {
                collect(repeat.ops(), lines);
            } else {
                lines.add((long) op.line());
            }
        }
    }
}
