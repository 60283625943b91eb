package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Enumeration.Constant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How a field's {@link Meaning} is worked out.
 *
 * @param names the names of values or, with {@link Notation#FLAGS}, of bit numbers
 * @param unit written after the number; may be empty
 * @param formula the number meant, if it is not the raw value; for a string of bytes, how many of them count
 * @param offsets where a string of bytes lies in memory, first byte first; empty for a number
 */
public record Interpretation(
        String key,
        Notation notation,
        Enumeration names,
        String unit,
        @Nullable Expression formula,
        List<Integer> offsets) {
    public Interpretation {
        offsets = List.copyOf(offsets);
    }

    public static Interpretation of(String key, Notation notation, Enumeration names) {
        return new Interpretation(key, notation, names, "", null, List.of());
    }

    /** Whether the values have names, so that one without a name is suspect. */
    public boolean enumerated() {
        return !names.isEmpty() && notation != Notation.FLAGS;
    }

    /** The number meant, unless it depends on missing bytes or is no number. */
    OptionalLong number(Bytes bytes, @Nullable Bits bits) {
        if (!offsets.isEmpty() || (bits != null && !bits.known(bytes, 0))) {
            return OptionalLong.empty();
        }
        if (formula != null) {
            return formula.evaluate(bytes);
        }
        if (bits == null) {
            return OptionalLong.empty();
        }
        int spare = notation == Notation.SIGNED ? 64 - bits.width() : 0;
        return OptionalLong.of(bits.get(bytes, 0) << spare >> spare);
    }

    /** The offsets that count in these bytes, or null if that depends on a missing byte. */
    @Nullable
    List<Integer> offsetsIn(Bytes bytes) {
        if (formula == null || offsets.isEmpty()) {
            return offsets;
        }
        OptionalLong count = formula.evaluate(bytes);
        if (count.isEmpty()) {
            return null;
        }
        boolean all = Long.compareUnsigned(count.getAsLong(), offsets.size()) >= 0;
        return all ? offsets : offsets.subList(0, (int) count.getAsLong());
    }

    @Nullable
    Meaning ofString(Bytes bytes) {
        List<Integer> used = offsetsIn(bytes);
        if (used == null) {
            return null;
        }
        var string = new byte[used.size()];
        for (int i = 0; i < string.length; i++) {
            if (!bytes.known(used.get(i))) {
                return null;
            }
            string[i] = (byte) bytes.get(used.get(i));
        }
        String value = notation.value(string);
        return new Meaning(key, value, value, "");
    }

    @Nullable
    Meaning ofNumber(long number) {
        if (notation == Notation.FLAGS) {
            return flags(number);
        }
        if (!names.isEmpty()) {
            return named(names.withValue(number));
        }
        if (formula == null && unit.isEmpty() && (notation == Notation.PLAIN || notation == Notation.HEX)) {
            return null;
        }
        return new Meaning(key, notation.value(number), withUnit(notation.text(number)), "");
    }

    private @Nullable Meaning named(List<Constant> found) {
        if (found.isEmpty()) {
            return null;
        }
        String text = String.join(" or ", found.stream().map(Constant::name).toList());
        // A name that two values share identifies neither.
        boolean unique = found.size() == 1 && Collections.frequency(names.names(), text) == 1;
        boolean quantity = text.chars().allMatch(Character::isDigit);
        return new Meaning(
                key,
                unique ? text : "",
                quantity ? withUnit(text) : text,
                found.getFirst().doc());
    }

    private @Nullable Meaning flags(long number) {
        var set = new ArrayList<String>();
        long rest = number;
        for (Constant flag : names.constants()) {
            if ((rest >>> flag.value() & 1) != 0) {
                set.add(flag.name());
                rest &= ~(1L << flag.value());
            }
        }
        if (set.isEmpty()) {
            return null;
        }
        if (rest != 0) {
            set.add(Quantities.hex(rest));
        }
        return new Meaning(key, String.join("|", set), String.join(" | ", set), "");
    }

    private String withUnit(String text) {
        return unit.isEmpty() ? text : text + " " + unit;
    }
}
