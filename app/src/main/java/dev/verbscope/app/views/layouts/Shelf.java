package dev.verbscope.app.views.layouts;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Interpretation;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Notation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One reading of the catalog, ready to be searched. */
record Shelf(List<Entry> entries, List<Mistake> mistakes) {
    /**
     * @param file the user's file that it comes from, if it does
     * @param heading its id and what is said of it as a whole, in lower case
     */
    record Entry(Layout layout, Optional<Path> file, String heading, List<Line> lines) {
        /** The fields that have every word that the heading lacks. */
        List<Line> matching(List<String> words) {
            List<String> rest =
                    words.stream().filter(word -> !heading.contains(word)).toList();
            return lines.stream()
                    .filter(line -> rest.stream().allMatch(line.text::contains))
                    .toList();
        }

        /** As the list is copied and read out. */
        @Override
        public String toString() {
            return layout.id();
        }
    }

    /** {@code text} is all that is said of the field, in lower case. */
    record Line(Field field, String text) {
        static Line of(Field field) {
            return new Line(
                    field,
                    String.join(
                                    " ",
                                    field.name(),
                                    field.doc(),
                                    String.join(
                                            " ", field.interpretation().names().names()))
                            .toLowerCase(Locale.ROOT));
        }

        /** "1 IDLE, 2 RTS", or how the number is read. */
        String values() {
            Interpretation meaning = field.interpretation();
            if (!meaning.names().isEmpty()) {
                return meaning.names().constants().stream()
                        .map(each -> (meaning.notation() == Notation.FLAGS ? "bit " : "")
                                + Long.toUnsignedString(each.value()) + " " + each.name())
                        .collect(Collectors.joining(", "));
            }
            return Stream.of(
                            meaning.notation() == Notation.PLAIN
                                    ? ""
                                    : meaning.notation().keyword(),
                            meaning.formula() == null ? "" : "= " + meaning.formula())
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" "));
        }

        String explanation() {
            String when = field.when().text();
            return (when.isEmpty() ? "" : "When " + when + ". ") + field.doc();
        }
    }

    /** {@code quote} is the line at fault, or empty. */
    record Mistake(String message, String quote) {}

    /** Reads every layout, so this is slow the first time. */
    static Shelf read(Catalog catalog) {
        List<Entry> entries = catalog.all().stream()
                .map(layout -> new Entry(
                        layout,
                        catalog.fileOf(layout.id()),
                        String.join(
                                        " ",
                                        layout.id(),
                                        layout.title(),
                                        layout.kind().keyword())
                                .toLowerCase(Locale.ROOT),
                        layout.allFields().stream().map(Line::of).toList()))
                .sorted(Comparator.comparing(entry -> entry.file().isEmpty()))
                .toList();
        return new Shelf(
                entries, catalog.problems().stream().map(Shelf::mistake).toList());
    }

    private static Mistake mistake(InputException problem) {
        String quote = "";
        try {
            if (problem.line() > 0) {
                String text = new String(Files.readAllBytes(Path.of(problem.file())), StandardCharsets.UTF_8);
                quote = text.lines().skip(problem.line() - 1).findFirst().orElse("");
            }
        } catch (IOException | InvalidPathException gone) {
            // The message stands without its quotation.
        }
        return new Mistake(String.valueOf(problem.getMessage()), quote.strip());
    }

    static List<String> words(String query) {
        return List.of(query.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    }

    /** The layouts that have every word in their heading, then those that have the rest in one field. */
    List<Entry> search(List<String> words) {
        return entries.stream()
                .filter(entry -> !entry.matching(words).isEmpty())
                .sorted(Comparator.comparing(entry -> !words.stream().allMatch(entry.heading::contains)))
                .toList();
    }
}
