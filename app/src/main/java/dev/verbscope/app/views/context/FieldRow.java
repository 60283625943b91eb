package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * One line of the field table.
 *
 * @param was the field before the step or the edits, if it was different
 * @param warning what a check says of it; else empty
 */
record FieldRow(
        FieldValue value,
        Color tint,
        boolean open,
        @Nullable FieldValue was,
        String warning) {
    /** Which fields the table lists. */
    enum Shown {
        ALL("All fields"),
        NOT_ZERO("Fields that are not zero"),
        CHANGED("Changed fields");

        private final String title;

        Shown(String title) {
            this.title = title;
        }

        String title() {
            return title;
        }
    }

    /**
     * The rows that pass the filters, each with its parents.
     *
     * @param opened whether each group that the user has opened or closed is open
     */
    static List<FieldRow> of(Sheet sheet, String filter, Shown shown, Map<String, Boolean> opened) {
        List<FieldValue> all = sheet.decoded().rows();
        List<String> words = List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        var warnings = new HashMap<String, String>();
        sheet.concerns().forEach(each -> each.fields().forEach(name -> warnings.putIfAbsent(name, each.message())));
        // Backwards, so that a parent is reached after its children.
        var wanted = new boolean[all.size()];
        var childWanted = new BitSet();
        for (int i = all.size() - 1; i >= 0; i--) {
            FieldValue value = all.get(i);
            wanted[i] = childWanted.get(value.depth() + 1) || (passes(value, shown, sheet) && matches(value, words));
            childWanted.clear(value.depth() + 1);
            childWanted.set(value.depth(), wanted[i] || childWanted.get(value.depth()));
        }
        var rows = new ArrayList<FieldRow>();
        int closedAt = Integer.MAX_VALUE;
        for (int i = 0; i < all.size(); i++) {
            FieldValue value = all.get(i);
            if (value.depth() > closedAt || !wanted[i]) {
                continue;
            }
            boolean open = opened.getOrDefault(
                    value.name(), !FieldMap.folded(value) && !(filter.isBlank() && idle(value, sheet)));
            closedAt = open ? Integer.MAX_VALUE : value.depth();
            rows.add(new FieldRow(
                    value,
                    sheet.map().tint(i, 0.75),
                    open,
                    sheet.was().get(value.name()),
                    warnings.getOrDefault(value.name(), "")));
        }
        return rows;
    }

    /** A large inner group that is all zeros, such as the arm of a union that is not in use, starts closed. */
    private static boolean idle(FieldValue value, Sheet sheet) {
        BitSet bits =
                value.depth() > 0 && value.children().size() > 3 ? value.field().memoryBits() : new BitSet();
        return !bits.isEmpty()
                && bits.stream()
                        .allMatch(bit ->
                                !sheet.bytes().known(bit / 8) || (sheet.bytes().get(bit / 8) >> bit % 8 & 1) == 0);
    }

    private static boolean passes(FieldValue value, Shown shown, Sheet sheet) {
        return switch (shown) {
            case ALL -> true;
            case CHANGED -> sheet.was().containsKey(value.name());
            case NOT_ZERO -> value.telling();
        };
    }

    private static boolean matches(FieldValue value, List<String> words) {
        if (words.getFirst().isEmpty()) {
            return true;
        }
        String text = String.join(
                        " ",
                        value.name(),
                        value.rawText(),
                        value.text(),
                        value.field().doc())
                .toLowerCase(Locale.ROOT);
        return words.stream().allMatch(text::contains);
    }

    String name() {
        return value.name();
    }

    Reading raw() {
        return reading(FieldValue::rawText);
    }

    Reading meaning() {
        return reading(FieldValue::text);
    }

    private Reading reading(Function<FieldValue, String> spelling) {
        String text = spelling.apply(value);

        return new Reading(Value.text(text), was == null || text.isEmpty() ? null : Value.text(spelling.apply(was)));
    }

    /** As the name's cell is copied. */
    @Override
    public String toString() {
        return name();
    }
}
