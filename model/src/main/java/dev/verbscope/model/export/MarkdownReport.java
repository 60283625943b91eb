package dev.verbscope.model.export;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Findings for a bug report. Whatever a log said stays text: it can make no link, image, mention or heading. */
public final class MarkdownReport {
    /** An underscore inside a word means nothing to Markdown, and constants are full of them. */
    private static final Pattern MARKUP = Pattern.compile(
            "[\\\\`*\\[\\]<>&|~$#!]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|^[-+=]|(?<=^\\d{1,9})[.)]|:(?=//)|(?<=www)\\.");

    private static final Pattern MENTION = Pattern.compile("@[\\w./-]+");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private MarkdownReport() {}

    public static String of(Diagnosis diagnosis) {
        Source source = diagnosis.source();
        // The folders say nothing to a reader elsewhere, and may name the user.
        String name = source.title().substring(source.title().lastIndexOf('/') + 1);
        var text = new StringBuilder("# Findings for " + escaped(name) + "\n\nFound by Verbscope in ");
        text.append(origin(source.origin()));
        text.append(source.detail().isEmpty() ? "" : " (" + escaped(source.detail()) + ")");
        text.append('.');
        source.notes().forEach(note -> text.append(' ').append(escaped(note)));
        text.append(diagnosis.findings().isEmpty() ? "\n\nNo rule found anything.\n" : "\n");
        diagnosis.findings().forEach(finding -> text.append('\n').append(of(finding)));
        return text.toString();
    }

    /** One finding, under a second-level heading. */
    public static String of(Finding finding) {
        var text = new StringBuilder("## " + escaped(finding.summary()) + "\n\n");
        text.append("**").append(finding.severity().label()).append("**, ").append(code(finding.id()));
        text.append('\n');
        section(
                text,
                "Certain",
                "- ",
                finding.facts().stream().map(MarkdownReport::escaped).toList());
        section(
                text,
                "Fields that are set",
                "- ",
                finding.fields().entrySet().stream()
                        .map(field -> code(field.getKey()) + " " + escaped(field.getValue()))
                        .toList());
        section(
                text,
                "Likely causes, in order",
                "1. ",
                finding.causes().stream().map(MarkdownReport::escaped).toList());
        section(
                text,
                "Check next",
                "- ",
                finding.nextSteps().stream().map(MarkdownReport::escaped).toList());
        section(
                text,
                "Evidence",
                "- ",
                finding.evidence().stream().map(MarkdownReport::cited).toList());
        return text.toString();
    }

    private static String origin(Origin origin) {
        return switch (origin) {
            case SIMULATED -> "a simulation";
            case LIVE -> "the state of real devices";
            case CAPTURE -> "a packet capture";
            case TEXT -> "a log, a dump or a tool's output";
        };
    }

    private static void section(StringBuilder text, String title, String bullet, List<String> items) {
        if (!items.isEmpty()) {
            text.append("\n### ").append(title).append("\n\n");
            items.forEach(item -> text.append(bullet).append(item).append('\n'));
        }
    }

    private static String cited(Evidence evidence) {
        return (evidence.place().isEmpty() ? "" : escaped(evidence.place()) + ": ") + code(evidence.text());
    }

    private static String oneLine(String text) {
        return Words.printable(text).replaceAll("\\s+", " ").strip();
    }

    private static String escaped(String text) {
        String plain =
                MARKUP.matcher(oneLine(text)).replaceAll(match -> Matcher.quoteReplacement("\\" + match.group()));
        // A backslash does not stop a forge from notifying someone; code does.
        return MENTION.matcher(plain).replaceAll("`$0`");
    }

    private static String code(String text) {
        String line = oneLine(text);
        int longest = BACKTICKS
                .matcher(line)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(longest + 1);
        String padding = longest > 0 ? " " : "";
        return fence + padding + line + padding + fence;
    }
}
