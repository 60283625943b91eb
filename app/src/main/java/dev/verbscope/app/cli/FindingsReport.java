package dev.verbscope.app.cli;

import dev.verbscope.app.cli.Terminal.Style;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Prints findings, for people and as JSON. */
final class FindingsReport {
    private static final int WIDTH = 100;

    private FindingsReport() {}

    static void print(Terminal terminal, List<Finding> findings) {
        for (Finding finding : findings) {
            Style style = switch (finding.severity()) {
                case ERROR -> Style.RED;
                case WARNING -> Style.YELLOW;
                case NOTICE, INFO -> Style.GREEN;
            };
            terminal.line();
            terminal.print(style, finding.severity().label() + ": ").print(Style.BOLD, finding.summary());
            terminal.print(Style.FAINT, "  [" + finding.id() + "]").line();
            if (!finding.facts().isEmpty()) {
                paragraph(terminal, "  ", String.join(" ", finding.facts()));
            }
            Columns.print(
                    terminal,
                    "    ",
                    finding.fields().entrySet().stream()
                            .map(field -> List.of(field.getKey(), field.getValue()))
                            .toList(),
                    false);
            section(terminal, "Likely causes", finding.causes(), true);
            section(terminal, "Check next", finding.nextSteps(), false);
            section(
                    terminal,
                    "Evidence",
                    finding.evidence().stream().map(Evidence::cited).toList(),
                    false);
        }
    }

    private static void section(Terminal terminal, String title, List<String> items, boolean numbered) {
        if (!items.isEmpty()) {
            terminal.print(Style.FAINT, "  " + title + ":").line();
        }
        for (int i = 0; i < items.size(); i++) {
            paragraph(terminal, numbered ? "    " + (i + 1) + ". " : "    - ", items.get(i));
        }
    }

    /** Lines are wrapped only on a terminal, so that a script can search for a phrase. */
    private static void paragraph(Terminal terminal, String lead, String text) {
        var line = new StringBuilder(lead);
        for (String word : text.split("[ \n]", -1)) {
            boolean started = line.length() > lead.length();
            if (started && terminal.interactive() && line.length() + word.length() >= WIDTH) {
                terminal.line(line.toString());
                line = new StringBuilder(" ".repeat(lead.length()));
            } else if (started) {
                line.append(' ');
            }
            line.append(word);
        }
        terminal.line(line.toString());
    }

    /** Writes a diagnosis as properties of an object that the caller has begun. */
    static void json(JsonGenerator json, Diagnosis diagnosis) {
        json.writeArrayPropertyStart("findings");
        diagnosis.findings().forEach(finding -> json(json, finding));
        json.writeEndArray();
        if (!diagnosis.wire().isEmpty()) {
            json.writeObjectPropertyStart("wire");
            diagnosis
                    .wire()
                    .forEach((name, value) ->
                            json.writeNumberProperty(name, value.asLong().orElseThrow()));
            json.writeEndObject();
        }
    }

    private static void json(JsonGenerator json, Finding finding) {
        json.writeStartObject();
        json.writeStringProperty("id", finding.id());
        json.writeStringProperty("severity", finding.severity().label());
        json.writeStringProperty("summary", finding.summary());
        json.writeStringProperty("explanation", finding.explanation());
        strings(json, "facts", finding.facts());
        if (!finding.fields().isEmpty()) {
            json.writeObjectPropertyStart("fields");
            finding.fields().forEach(json::writeStringProperty);
            json.writeEndObject();
        }
        strings(json, "likely_causes", finding.causes());
        strings(json, "next_steps", finding.nextSteps());
        json.writeArrayPropertyStart("evidence");
        finding.evidence().forEach(evidence -> json(json, evidence));
        json.writeEndArray();
        finding.example().ifPresent(name -> json.writeStringProperty("example", name));
        json.writeEndObject();
    }

    private static void json(JsonGenerator json, Evidence evidence) {
        json.writeStartObject();
        json.writeStringProperty("text", evidence.text());
        if (evidence.event() != Evidence.NO_EVENT) {
            json.writeNumberProperty("event", evidence.event() + 1);
        }
        if (evidence.line() > 0) {
            json.writeNumberProperty("line", evidence.line());
        }
        if (evidence.frame() > 0) {
            json.writeNumberProperty("frame", evidence.frame());
        }
        if (evidence.object() != null) {
            json.writeStringProperty("object", evidence.object().toString());
        }
        if (!evidence.field().isEmpty()) {
            json.writeStringProperty("field", evidence.field());
        }
        json.writeEndObject();
    }

    private static void strings(JsonGenerator json, String name, List<String> items) {
        json.writeArrayPropertyStart(name);
        items.forEach(json::writeString);
        json.writeEndArray();
    }
}
