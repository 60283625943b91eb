package dev.verbscope.model.diagnose.advice;

import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A section of a data file whose lines read "kind [conditions]: text". A line applies only if its conditions hold and
 * every {field} in its text is known, which is how a finding leaves out what does not apply. A line "like: other"
 * brings in another card's lines at that place.
 *
 * <p>A condition is {@code field} (known), {@code !field}, {@code field=a|b}, {@code field!=a|b} (unknown, or neither)
 * or {@code field?=a|b} (unknown, or one of them).
 */
public record Card(String title, List<Line> lines) {
    public record Line(String kind, List<String> conditions, String text) {}

    /** The cards of resources that lie beside a class, by title, in order. */
    public static Map<String, Card> load(Class<?> owner, String... resources) {
        var cards = new LinkedHashMap<String, Card>();
        Sections.read(owner, resources).forEach((title, texts) -> {
            var lines = new ArrayList<Line>();
            for (String text : texts) {
                Line line = parse(text);
                if (line.kind().equals("like")) {
                    lines.addAll(
                            Objects.requireNonNull(cards.get(line.text()), text).lines());
                } else {
                    lines.add(line);
                }
            }
            cards.put(title, new Card(title, List.copyOf(lines)));
        });
        return cards;
    }

    private static Line parse(String text) {
        int colon = text.indexOf(':');
        int bracket = text.indexOf(" [", 0, colon);
        if (bracket < 0) {
            return new Line(
                    text.substring(0, colon),
                    List.of(),
                    text.substring(colon + 1).strip());
        }
        int close = text.indexOf("]:");
        List<String> conditions = List.of(text.substring(bracket + 2, close).split(" ", -1));
        return new Line(
                text.substring(0, bracket),
                conditions,
                text.substring(close + 2).strip());
    }

    /** The lines of a kind as they stand. */
    public List<String> raw(String kind) {
        return lines.stream()
                .filter(line -> line.kind().equals(kind))
                .map(Line::text)
                .toList();
    }

    /** The lines of a kind that apply, filled in. */
    public List<String> texts(String kind, Values known) {
        var texts = new ArrayList<String>();
        for (Line line : lines) {
            if (line.kind().equals(kind) && holds(line.conditions(), known)) {
                fill(line.text(), known).ifPresent(texts::add);
            }
        }
        return texts;
    }

    public Optional<String> first(String kind, Values known) {
        return texts(kind, known).stream().findFirst();
    }

    public static boolean holds(List<String> conditions, Values known) {
        return conditions.stream().allMatch(condition -> holds(condition, known));
    }

    private static boolean holds(String condition, Values known) {
        int equals = condition.indexOf('=');
        if (equals < 0) {
            return condition.startsWith("!") ? known.get(condition.substring(1)) == null : known.get(condition) != null;
        }
        char mode = condition.charAt(equals - 1);
        boolean lenient = mode == '!' || mode == '?';
        Value value = known.get(condition.substring(0, lenient ? equals - 1 : equals));
        if (value == null) {
            return lenient;
        }
        return List.of(condition.substring(equals + 1).split("\\|", -1)).contains(value.display()) != (mode == '!');
    }

    /** {field} is a code's whole constant, or any other value as shown; {field:d} is a number in decimal. */
    private static Optional<String> fill(String text, Values known) {
        var filled = new StringBuilder();
        int at = 0;
        for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', at)) {
            int close = text.indexOf('}', open);
            boolean decimal = text.startsWith(":d", close - 2);
            String field = text.substring(open + 1, decimal ? close - 2 : close);
            Value value = known.get(field);
            if (value == null) {
                return Optional.empty();
            }
            filled.append(text, at, open)
                    .append(
                            decimal
                                    ? Long.toString(value.asLong().orElse(0))
                                    : CodeTable.of(field)
                                            .map(table -> table.constant(value))
                                            .orElse(value.display()));
            at = close + 1;
        }
        return Optional.of(filled.append(text, at, text.length()).toString());
    }
}
