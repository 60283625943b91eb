package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.diagnose.advice.CodeTable;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a message, much as its printf format has it. Letter case and the amount of space do not matter.
 *
 * <p>"..." is any text. {field:type} is a value: d decimal, x hex, w a word, u anything up to a space, a an IP address
 * or GID, s a QP state, t text. A field that has a {@link CodeTable} is looked up in it, and a word or text that is not
 * there fails the match. {:type} keeps no value, and {&#64;field:t} only requires the text to be in a table.
 */
final class Template {
    private static final Pattern PART = Pattern.compile("\\{([@\\w.]*):([dxwuast])}|\\.\\.\\.");
    private static final String ANY = ")(?>.{0,600}?";
    private static final Set<String> SHOWN_IN_HEX =
            Set.of(Keys.QPN, Keys.DEST_QPN, Keys.WC_VENDOR_ERR, "cqn", "rkey", "wqe", "hw_syndrome");

    private record Slot(String field, char type) {}

    private final String source;
    private final String settings;
    private final List<Slot> slots = new ArrayList<>();
    private final List<String> literals = new ArrayList<>();
    private @Nullable Pattern pattern;

    Template(String line) {
        int arrow = line.indexOf(" => ");
        source = arrow < 0 ? line : line.substring(0, arrow);
        settings = arrow < 0 ? "" : line.substring(arrow + 4);
        Matcher part = PART.matcher(source);
        int at = 0;
        while (part.find()) {
            literals.add(source.substring(at, part.start()).toLowerCase(Locale.ROOT));
            slots.add(
                    part.group(1) == null
                            ? new Slot("", '.')
                            : new Slot(part.group(1), part.group(2).charAt(0)));
            at = part.end();
        }
        literals.add(source.substring(at).toLowerCase(Locale.ROOT));
    }

    /** The longest text that every matching line contains, in lower case. */
    String anchor() {
        return literals.stream().reduce("", (a, b) -> b.length() > a.length() ? b : a);
    }

    /** {@code text} has single spaces, and {@code lower} is the same in lower case. */
    Optional<Map<String, Value>> match(String text, String lower) {
        // Looking for the fixed parts first spares most lines the pattern, and the pattern its worst cases.
        int start = lower.indexOf(literals.getFirst());
        int from = start;
        for (int index = 1; index < literals.size() && from >= 0; index++) {
            from = lower.indexOf(literals.get(index), from);
        }
        if (from < 0) {
            return Optional.empty();
        }
        Matcher matcher = pattern().matcher(text);
        if (!matcher.useTransparentBounds(true)
                .region(lower.length() == text.length() ? start : 0, text.length())
                .lookingAt()) {
            return Optional.empty();
        }
        var fields = new LinkedHashMap<String, Value>();
        int group = 0;
        for (Slot slot : slots) {
            if (!slot.field().isEmpty()) {
                Value value = value(slot, matcher.group(++group));
                if (value == null) {
                    return Optional.empty();
                } else if (!slot.field().startsWith("@")) {
                    fields.putIfAbsent(slot.field(), value);
                }
            }
        }
        set(settings, fields);
        return Optional.of(fields);
    }

    /** Gives "a=x b=~y" to the fields that have no value yet. A "~" further on in a value stands for a space. */
    static void set(String settings, Map<String, Value> fields) {
        for (String setting : settings.isEmpty() ? new String[0] : settings.split(" ", -1)) {
            String field = setting.substring(0, setting.indexOf('='));
            boolean deduced = setting.contains("=~");
            String text = setting.substring(field.length() + (deduced ? 2 : 1));
            Value value = CodeTable.of(field)
                    .map(table -> table.spelled(text).orElseThrow().value())
                    .orElseGet(() -> Value.text(text.replace('~', ' ')));
            fields.putIfAbsent(field, deduced ? value.inferred() : value);
        }
    }

    private static @Nullable Value value(Slot slot, String text) {
        String field = slot.field().replace("@", "");
        CodeTable table = CodeTable.of(field).orElse(null);
        if (slot.type() != 'd' && slot.type() != 'x') {
            String word = slot.type() == 's' ? text.toUpperCase(Locale.ROOT) : text;
            return table == null
                    ? Value.text(word)
                    : table.spelled(word).map(CodeTable.Code::value).orElse(null);
        }
        long number = slot.type() == 'd' ? Long.parseLong(text) : Long.parseUnsignedLong(text, 16);
        return number(field, field.equals(Keys.ERRNO) ? Math.abs(number) : number, slot.type() == 'x');
    }

    static Value number(String field, long number, boolean hex) {
        Optional<CodeTable> table = CodeTable.of(field);
        if (table.isPresent()) {
            return table.get().value(number);
        }
        return switch (field) {
            // libmlx4 swaps its 16-bit index as if it had 32 bits, and prints a QPN with the VLAN bits above it.
            case "wqe" -> Value.hex(number > 0xffff ? number >>> 16 : number);
            case Keys.QPN -> Value.hex(number & 0xffffff);
            default ->
                hex || SHOWN_IN_HEX.contains(field)
                        ? Value.hex(number)
                        : number < 0 ? Value.text(Long.toString(number)) : Value.number(number);
        };
    }

    private synchronized Pattern pattern() {
        if (pattern == null) {
            // Each stretch between two "..." takes the first place where it fits, so that time stays linear.
            var regex = new StringBuilder("(?>.*?");
            boolean startsInWord = literals.getFirst().isEmpty() || Character.isLetter(source.charAt(0));
            regex.append(startsInWord ? "(?<![a-z0-9])" : "");
            for (int index = 0; index < slots.size(); index++) {
                regex.append(Pattern.quote(literals.get(index))).append(regex(index));
            }
            pattern = Pattern.compile(regex + Pattern.quote(literals.getLast()) + ")", Pattern.CASE_INSENSITIVE);
        }
        return pattern;
    }

    private String regex(int index) {
        Slot slot = slots.get(index);
        String field = slot.field().replace("@", "");
        String open = slot.field().isEmpty() ? "(?:" : "(";
        boolean last = index == slots.size() - 1 && literals.getLast().isEmpty();
        return switch (slot.type()) {
            case 'd' -> open + "-?\\d{1,18})(?![\\dx])";
            case 'x' -> "(?:0x)?+" + open + "\\p{XDigit}{1,16}+)";
            case 'w' -> open + "\\w[\\w-]{0,63}+)";
            case 'u' -> open + "[^\\s,]{1,120}+)";
            case 'a' -> open + "(?=\\p{XDigit}{0,4}[:.])[\\p{XDigit}:.]{3,45}+)";
            case 's' -> open + "RESET|INIT|RTR|RTS|SQD|SQE|ERR)\\b";
            case 't' ->
                CodeTable.of(field)
                        .map(table -> open + table.alternatives() + ")(?![a-z])")
                        .orElse(open + (last ? ".{1,200})" : ".{1,200}?)"));
            default -> ANY;
        };
    }
}
