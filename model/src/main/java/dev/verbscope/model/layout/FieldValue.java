package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A field as some bytes have it.
 *
 * @param depth how many parents it has
 * @param missing whether bytes that it needs are missing; a group is missing when all its children are
 * @param raw the stored value, shifted down; empty if missing, and for groups and derived entries
 * @param number the number meant: the raw value, or the result of the field's formula
 * @param children those that apply to these bytes
 */
public record FieldValue(
        Field field,
        int depth,
        boolean missing,
        OptionalLong raw,
        OptionalLong number,
        @Nullable Meaning meaning,
        List<FieldValue> children) {

    static List<FieldValue> of(List<Field> fields, int depth, Bytes bytes) {
        var values = new ArrayList<FieldValue>(fields.size());
        for (Field field : fields) {
            if (field.when().holds(bytes)) {
                FieldValue value = of(field, depth, bytes);
                if (field.bits() != null || field.derived() || !value.children().isEmpty()) {
                    values.add(value);
                }
            }
        }
        return List.copyOf(values);
    }

    private static FieldValue of(Field field, int depth, Bytes bytes) {
        Bits bits = field.bits();
        Interpretation interpretation = field.interpretation();
        List<FieldValue> children = of(field.children(), depth + 1, bytes);
        OptionalLong raw =
                bits != null && bits.known(bytes, 0) ? OptionalLong.of(bits.get(bytes, 0)) : OptionalLong.empty();
        OptionalLong number = interpretation.number(bytes, bits);
        Meaning meaning = null;
        if (!interpretation.offsets().isEmpty()) {
            meaning = interpretation.ofString(bytes);
        } else if (number.isPresent()) {
            meaning = interpretation.ofNumber(number.getAsLong());
        }
        boolean missing = bits != null
                ? raw.isEmpty()
                : meaning == null && number.isEmpty() && children.stream().allMatch(FieldValue::missing);
        return new FieldValue(field, depth, missing, raw, number, meaning, children);
    }

    public String name() {
        return field.name();
    }

    /** "0x1b"; "missing"; or empty for a group or a derived entry. */
    public String rawText() {
        return missing ? "missing" : raw.isPresent() ? Quantities.hex(raw.getAsLong()) : "";
    }

    /** What to show beside the raw value: the meaning, else the decimal form where that helps, else nothing. */
    public String text() {
        if (meaning != null) {
            return meaning.text();
        }
        if (unnamed()) {
            return number.orElse(0) == 0 ? "not set" : "unknown value";
        }
        boolean count = field.interpretation().notation() == Notation.PLAIN
                && field.children().isEmpty()
                && !name().endsWith("]");
        long value = raw.orElse(0);
        return count && value > 9 && value < 1L << 32 ? Long.toString(value) : "";
    }

    /** The raw value with its meaning, in one: "0x4 (RTR)". */
    public String spelled() {
        String text = text();
        return text.isEmpty() || text.equals(rawText())
                ? rawText()
                : rawText().isEmpty() ? text : rawText() + " (" + text + ")";
    }

    /** Whether a short listing should show it: it is there, and is not a zero that means nothing more. */
    public boolean telling() {
        boolean zeroMeansSomething = meaning != null && !text().matches("[0:. ]*|0x0|0 \\w+|none");
        return !missing && (raw.orElse(0) != 0 || unnamed() || zeroMeansSomething);
    }

    /** Whether the field's values have names, and this one has none. */
    public boolean unnamed() {
        return number.isPresent() && meaning == null && field.interpretation().enumerated();
    }

    /** The number meant or, where a code's name is itself a number such as an MTU, that number. */
    public OptionalLong quantity() {
        boolean coded = meaning != null
                && field.interpretation().enumerated()
                && meaning.value().matches("\\d{1,18}");
        return meaning != null && coded ? OptionalLong.of(Long.parseLong(meaning.value())) : number;
    }
}
