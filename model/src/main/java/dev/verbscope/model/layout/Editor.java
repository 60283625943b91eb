package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Enumeration.Constant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes fields from typed text. A number given to a stored field is always its raw value; names of values, flags
 * and addresses are read too. A meaning's key, such as "sq_quanta" or "dest_ip", takes what is meant. Each method
 * throws {@link InputException} for text that does not fit, and changes nothing but the bits asked for.
 */
public final class Editor {
    /** A formula of one input is first inverted by trying its values up to this, which covers every code. */
    private static final int SEARCHED = 255;

    /** A field, the conditions that it and its parents have, and whether it was named by its meaning's key. */
    private record Target(Field field, Expression when, boolean byMeaning) {}

    private Editor() {}

    /** A structure whose other fields are zero. */
    public static Bytes encode(Layout layout, Map<String, String> assignments) {
        return encode(layout, Bytes.EMPTY, assignments);
    }

    /**
     * Applies assignments in any order: those to conditional fields wait for the fields that decide them. Two that
     * give the same bits different values are refused.
     *
     * @param start extended with zeros as far as needed
     */
    public static Bytes encode(Layout layout, Bytes start, Map<String, String> assignments) {
        Bytes bytes = Bytes.of(Arrays.copyOf(
                start.toArray(), Math.max(start.length(), layout.summary().maxSize())));
        var waiting = new LinkedHashMap<String, List<Target>>();
        assignments.keySet().forEach(name -> waiting.put(name, targets(layout, name)));
        var done = new LinkedHashMap<>(waiting);
        while (!waiting.isEmpty()) {
            Bytes sofar = bytes;
            var next = Collections.min(
                    waiting.entrySet(), Comparator.comparingInt(each -> urgency(each.getValue(), sofar)));
            bytes = set(next.getValue(), bytes, next.getKey(), assignments.getOrDefault(next.getKey(), ""));
            waiting.remove(next.getKey());
        }
        for (var each : done.entrySet()) {
            if (!set(each.getValue(), bytes, each.getKey(), assignments.getOrDefault(each.getKey(), ""))
                    .equals(bytes)) {
                throw new InputException(
                        each.getKey() + " shares its bits with another field that was given a different value");
            }
        }
        return bytes.slice(0, Math.max(start.length(), layout.lengthOf(bytes)));
    }

    private static int urgency(List<Target> targets, Bytes bytes) {
        if (targets.stream().anyMatch(target -> target.when().text().isEmpty())) {
            return 0;
        }
        return targets.stream().anyMatch(target -> target.when().holds(bytes)) ? 1 : 2;
    }

    /** The bytes with one field changed. They grow, with missing bytes, if the field lies beyond their end. */
    public static Bytes set(Layout layout, Bytes bytes, String name, String text) {
        return set(targets(layout, name), bytes, name, text);
    }

    private static Bytes set(List<Target> targets, Bytes bytes, String name, String text) {
        try {
            Target target = targets.stream()
                    .filter(each -> each.when().holds(bytes) && suits(each.field(), text))
                    .findFirst()
                    .orElseThrow(() -> inapplicable(targets, text));
            return write(target, bytes, text.strip());
        } catch (InputException e) {
            throw new InputException("", 0, name + ": " + e.reason(), e);
        }
    }

    /** An IPv4 address does not suit the 16-byte arm of a union that also has a 4-byte one, nor the reverse. */
    private static boolean suits(Field field, String text) {
        Interpretation meaning = field.interpretation();
        boolean arm = meaning.notation() == Notation.IP
                && field.derived()
                && !field.when().text().isEmpty();
        return !arm || Literals.ip(text).length == meaning.offsets().size();
    }

    private static InputException inapplicable(List<Target> targets, String text) {
        List<String> conditions = targets.stream()
                .filter(target -> suits(target.field(), text))
                .map(target -> target.when().text())
                .toList();
        return new InputException(
                conditions.isEmpty()
                        ? "'" + text + "' is the wrong kind of address"
                        : "this applies only when " + Words.list(conditions, "or"));
    }

    private static List<Target> targets(Layout layout, String name) {
        var found = new ArrayList<Target>();
        collect(layout.fields(), Expression.ALWAYS, name.strip(), found);
        if (found.isEmpty()) {
            List<String> known = layout.allFields().stream()
                    .flatMap(field ->
                            Stream.of(field.name(), field.interpretation().key()))
                    .toList();
            throw new InputException(layout.id() + " has no field '" + name + "'" + Words.suggestion(name, known));
        }
        return found;
    }

    private static void collect(List<Field> fields, Expression enclosing, String name, List<Target> into) {
        for (Field field : fields) {
            boolean named = field.name().equalsIgnoreCase(name);
            if (named || field.interpretation().key().equalsIgnoreCase(name)) {
                into.add(new Target(field, enclosing.and(field.when()), !named || field.bits() == null));
            }
            if (!field.children().isEmpty()) {
                collect(field.children(), enclosing.and(field.when()), name, into);
            }
        }
    }

    private static Bytes write(Target target, Bytes bytes, String text) {
        Interpretation meaning = target.field().interpretation();
        Bits bits = target.field().bits();
        Expression formula = meaning.formula();
        boolean numeric = text.matches("\\d[\\d_]*|0[xX][\\p{XDigit}_]+|0[bB][01_]+");
        if (bits != null && numeric && !target.byMeaning()) {
            return store(bytes, bits, Literals.number(text));
        }
        if (!meaning.offsets().isEmpty()) {
            return storeString(bytes, meaning, text);
        }
        long number = number(meaning, text);
        if (formula != null) {
            return solve(bytes, formula, bits, number, text);
        }
        if (bits == null) {
            throw new InputException("this is a group; set its members, such as "
                    + target.field().children().getFirst().name());
        }
        boolean negative = meaning.notation() == Notation.SIGNED && number >> (bits.width() - 1) == -1;
        return store(bytes, bits, negative ? number & bits.max() : number);
    }

    private static long number(Interpretation meaning, String text) {
        Enumeration names = meaning.names();
        if (meaning.notation() == Notation.FLAGS) {
            long mask = 0;
            for (String flag : text.split("\\s*[|,]\\s*", -1)) {
                Optional<Constant> bit = names.named(flag);
                mask |= bit.isPresent() ? 1L << bit.get().value() : numberOrComplaint(flag, names);
            }
            return mask;
        }
        if (meaning.notation() == Notation.SIGNED && text.startsWith("-")) {
            return -Literals.number(text.substring(1));
        }
        if (!names.isEmpty()) {
            return names.named(text).orElseThrow(() -> notAName(text, names)).value();
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> 1;
            case "false" -> 0;
            default -> Literals.number(text);
        };
    }

    private static long numberOrComplaint(String text, Enumeration names) {
        if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
            throw notAName(text, names);
        }
        return Literals.number(text);
    }

    private static InputException notAName(String text, Enumeration names) {
        return new InputException(
                names.constants().size() <= 12
                        ? "'" + text + "' is not " + Words.list(names.names(), "or")
                        : "no value is named '" + text + "'" + Words.suggestion(text, names.names()));
    }

    /** Sets a field's bits. A missing byte becomes known only if the field fills it, so anything less is refused. */
    public static Bytes store(Bytes bytes, Bits bits, long value) {
        if (Long.compareUnsigned(value, bits.max()) > 0) {
            throw new InputException(Quantities.hex(value) + " does not fit in " + Words.count(bits.width(), "bit")
                    + "; the most is " + Quantities.hex(bits.max()));
        }
        BitSet own = bits.memoryBits();
        for (int at = bits.firstByte(); at <= bits.lastByte(); at++) {
            if (!bytes.known(at) && own.get(8 * at, 8 * at + 8).cardinality() < 8) {
                throw new InputException("byte " + at + " is missing, and the field is only part of it");
            }
        }
        byte[] word = Arrays.copyOf(bytes.slice(bits.offset(), bits.wordBytes()).toArray(), bits.wordBytes());
        bits.set(word, -bits.offset(), value);
        byte[] held = Arrays.copyOfRange(word, bits.firstByte() - bits.offset(), bits.lastByte() + 1 - bits.offset());
        return Decoded.padded(bytes, bits.lastByte() + 1).with(bits.firstByte(), held);
    }

    private static Bytes storeString(Bytes bytes, Interpretation meaning, String text) {
        List<Integer> offsets = meaning.offsets();
        byte[] string = meaning.notation() == Notation.IP ? Literals.ip(text) : Literals.hex(text);
        if (meaning.notation() == Notation.IP && offsets.size() == 16) {
            string = Literals.mapped(string);
        }
        Expression length = meaning.formula();
        if (length == null ? string.length != offsets.size() : string.length > offsets.size()) {
            throw new InputException("this takes " + Words.count(offsets.size(), "byte") + ", not " + string.length);
        }
        Bytes result = length == null ? bytes : solve(bytes, length, null, string.length, text);
        for (int i = 0; i < string.length; i++) {
            result = Decoded.padded(result, offsets.get(i) + 1).with(offsets.get(i), new byte[] {string[i]});
        }
        return result;
    }

    /** Finds values of the field, or else of the formula's inputs, that make the formula give {@code wanted}. */
    private static Bytes solve(Bytes bytes, Expression formula, @Nullable Bits own, long wanted, String text) {
        List<Bits> inputs = own != null
                ? List.of(own)
                : formula.inputs().stream().map(Expression.Input::bits).toList();
        Bytes cleared = bytes;
        for (Bits input : inputs) {
            cleared = store(cleared, input, 0);
        }
        Bytes result = cleared;
        if (inputs.size() == 1) {
            long most =
                    inputs.getFirst().width() > 8 ? SEARCHED : inputs.getFirst().max();
            for (long raw = 0; raw <= most && !gives(formula, result, wanted); raw++) {
                result = store(cleared, inputs.getFirst(), raw);
            }
        }
        if (!gives(formula, result, wanted)) {
            // Other formulas only move bits about, so each input bit can be tried alone.
            for (Bits input : inputs) {
                long raw = 0;
                for (int bit = 0; bit < input.width(); bit++) {
                    long effect =
                            formula.evaluate(store(cleared, input, 1L << bit)).orElse(0);
                    raw |= (effect & wanted) != 0 ? 1L << bit : 0;
                }
                result = store(result, input, raw);
            }
        }
        if (!gives(formula, result, wanted)) {
            throw new InputException("no value of the fields makes " + formula + " give " + text);
        }
        return result;
    }

    private static boolean gives(Expression formula, Bytes bytes, long wanted) {
        return formula.evaluate(bytes).equals(OptionalLong.of(wanted));
    }
}
