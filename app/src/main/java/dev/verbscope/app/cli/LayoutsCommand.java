package dev.verbscope.app.cli;

import dev.verbscope.app.cli.Terminal.Style;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.CopyFormat;
import dev.verbscope.model.layout.Enumeration.Constant;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Interpretation;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Notation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;

/** Lists the layouts, or describes one. */
@Command(name = "layouts", description = "List the layouts, or describe one.")
final class LayoutsCommand extends Subcommand {
    @Parameters(paramLabel = "ID", arity = "0..1", description = "The layout to describe, or the start of some ids.")
    private @Nullable String id;

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "List the fields whose name, explanation or values mention this.")
    private @Nullable String search;

    @Option(names = "--yaml", description = "Print a built-in layout's file, as a start for your own.")
    private boolean yaml;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public Integer call() {
        Catalog catalog = Catalog.standard();
        if (yaml) {
            if (id == null) {
                throw new InputException("--yaml needs the id of a layout");
            }
            String name = id;
            terminal()
                    .lines(Catalog.builtInText(name)
                            .orElseThrow(() -> new InputException(catalog.get(name) + " is not built in")));
            return DONE;
        }
        List<Layout> layouts = chosen(catalog);
        catalog.problems().forEach(terminal()::warn);
        boolean one = layouts.size() == 1 && layouts.getFirst().id().equals(id);
        if (search != null) {
            search(layouts, search.toLowerCase(Locale.ROOT));
        } else if (json) {
            terminal().json(out -> json(out, layouts, one));
        } else if (one) {
            describe(layouts.getFirst(), catalog);
        } else {
            terminal()
                    .lines(CopyFormat.columns(layouts.stream()
                            .map(layout -> List.of(layout.id(), size(layout), layout.title()))
                            .toList()));
        }
        return catalog.problems().isEmpty() ? DONE : BAD_INPUT;
    }

    private List<Layout> chosen(Catalog catalog) {
        String start = id == null ? "" : id;
        List<String> ids = catalog.summaries().stream()
                .map(Layout.Summary::id)
                .filter(each -> each.startsWith(start))
                .toList();
        return ids.isEmpty() || ids.contains(start)
                ? List.of(catalog.get(start))
                : ids.stream().map(catalog::get).toList();
    }

    private static String size(Layout layout) {
        int most = layout.summary().maxSize();
        return layout.size() + (most > layout.size() ? "-" + most : "") + " B";
    }

    private void describe(Layout layout, Catalog catalog) {
        terminal().print(Style.BOLD, layout.id() + ": " + layout.title()).line(" (" + size(layout) + ")");
        Stream.of(
                        layout.doc(),
                        layout.source().isEmpty() ? "" : "From " + layout.source() + ".",
                        catalog.fileOf(layout.id())
                                .map(file -> "Read from " + file + ".")
                                .orElse(""))
                .filter(text -> !text.isEmpty())
                .forEach(terminal()::line);
        layout.summary()
                .logPrefixes()
                .forEach(prefix -> terminal().line("In a log, its rows start with \"" + prefix + "\"."));
        var rows = new ArrayList<>(List.of(List.of("Field", "Byte [bits]", "Word", "Explanation")));
        for (Field field : shown(layout)) {
            rows.add(List.of(
                    field.name(),
                    field.position(),
                    field.bits() == null ? "" : field.bits().word(),
                    explanation(field)));
        }
        terminal().lines("\n" + CopyFormat.columns(rows));
    }

    /** The elements of an array are alike, so only those numbered 0 and 1 are shown. */
    private static List<Field> shown(Layout layout) {
        return layout.allFields().stream()
                .filter(field -> !field.name().matches(".*\\[([2-9]|\\d\\d+)].*"))
                .toList();
    }

    private static String explanation(Field field) {
        Interpretation meaning = field.interpretation();
        var text = new StringBuilder(field.doc());
        if (meaning.formula() != null && meaning.offsets().isEmpty()) {
            text.append(" ")
                    .append(meaning.key())
                    .append(" = ")
                    .append(meaning.formula())
                    .append(".");
        }
        boolean flags = meaning.notation() == Notation.FLAGS;
        if (!meaning.names().isEmpty() && (!flags || field.children().isEmpty())) {
            List<String> names = meaning.names().constants().stream()
                    .map(constant -> named(constant, flags))
                    .toList();
            text.append(" (").append(String.join(", ", names)).append(")");
        }
        if (!field.when().text().isEmpty()) {
            text.append(" Only when ").append(field.when()).append(".");
        }
        return text.toString().strip();
    }

    private static String named(Constant constant, boolean flag) {
        long value = constant.value();
        return (flag ? "bit " + value : value > 9 || value < 0 ? Quantities.hex(value) : String.valueOf(value)) + "="
                + constant.name();
    }

    private void search(List<Layout> layouts, String sought) {
        var rows = new ArrayList<List<String>>();
        for (Layout layout : layouts) {
            for (Field field : shown(layout)) {
                if ((field.name() + " " + explanation(field))
                        .toLowerCase(Locale.ROOT)
                        .contains(sought)) {
                    rows.add(List.of(layout.id(), field.name(), field.position(), field.doc()));
                }
            }
        }
        if (json) {
            terminal().json(out -> {
                out.writeStartObject().writeArrayPropertyStart("matches");
                rows.forEach(row -> out.writeStartObject()
                        .writeStringProperty("layout", row.get(0))
                        .writeStringProperty("field", row.get(1))
                        .writeEndObject());
                out.writeEndArray().writeEndObject();
            });
        } else {
            terminal().lines(rows.isEmpty() ? "No field mentions that.\n" : CopyFormat.columns(rows));
        }
    }

    private static void json(JsonGenerator out, List<Layout> layouts, boolean one) {
        out.writeStartObject();
        if (one) {
            summary(out, layouts.getFirst());
            out.writeArrayPropertyStart("fields");
            layouts.getFirst().allFields().forEach(field -> field(out, field));
        } else {
            out.writeArrayPropertyStart("layouts");
            for (Layout layout : layouts) {
                summary(out.writeStartObject(), layout);
                out.writeEndObject();
            }
        }
        out.writeEndArray().writeEndObject();
    }

    private static void summary(JsonGenerator out, Layout layout) {
        out.writeStringProperty("id", layout.id())
                .writeStringProperty("title", layout.title())
                .writeStringProperty("kind", layout.kind().keyword())
                .writeNumberProperty("size", layout.size())
                .writeNumberProperty("max_size", layout.summary().maxSize())
                .writeStringProperty("source", layout.source())
                .writeStringProperty("doc", layout.doc());
    }

    private static void field(JsonGenerator out, Field field) {
        out.writeStartObject().writeStringProperty("name", field.name());
        if (field.bits() != null) {
            out.writeNumberProperty("at", field.bits().offset())
                    .writeStringProperty("word", field.bits().word())
                    .writeStringProperty("bits", field.bits().range());
        }
        if (!field.when().text().isEmpty()) {
            out.writeStringProperty("when", field.when().text());
        }
        Interpretation meaning = field.interpretation();
        if (!meaning.names().isEmpty()) {
            out.writeArrayPropertyStart(meaning.enumerated() ? "values" : "flags");
            meaning.names()
                    .constants()
                    .forEach(constant -> out.writeStartObject()
                            .writeStringProperty("name", constant.name())
                            .writeStringProperty(
                                    "value",
                                    Quantities.hex(meaning.enumerated() ? constant.value() : 1L << constant.value()))
                            .writeEndObject());
            out.writeEndArray();
        }
        out.writeStringProperty("doc", field.doc()).writeEndObject();
    }
}
