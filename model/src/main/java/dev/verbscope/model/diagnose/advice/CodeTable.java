package dev.verbscope.model.diagnose.advice;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All the values of one field, such as "wc.status" or "irdma.ae", with their names and meanings. */
public final class CodeTable {
    /**
     * One value.
     *
     * @param telltales printed spellings that mean this code wherever they appear
     * @param implies "field=NAME" for what the driver turns this code into, or "severity=..."
     * @param meaning a clause that is certain; may be empty
     */
    public record Code(long number, String name, List<String> telltales, List<String> implies, String meaning) {
        public Value value() {
            return new Value.Named(name, number);
        }
    }

    private static final Map<String, CodeTable> TABLES = load();

    private final String label;
    private final String prefix;
    private final String radix;
    private final List<Code> codes = new ArrayList<>();
    private final Map<Long, Code> byNumber = new HashMap<>();
    private final Map<String, Code> byText = new HashMap<>();

    private CodeTable(List<String> lines) {
        List<String> head = cells(lines.getFirst(), "\\|");
        label = head.get(0);
        prefix = head.get(1);
        radix = head.get(2);
        for (String line : lines.subList(1, lines.size())) {
            List<String> cells = cells(line, "\\|");
            List<String> printed = cells.get(2).isEmpty() ? List.of() : cells(cells.get(2), ";");
            List<String> telltales = printed.stream()
                    .filter(text -> text.startsWith("!"))
                    .map(text -> text.substring(1))
                    .toList();
            List<String> implies = cells.get(3).isEmpty() ? List.of() : cells(cells.get(3), " ");
            var code = new Code(Long.decode(cells.get(0)), cells.get(1), telltales, implies, cells.get(4));
            codes.add(code);
            byNumber.putIfAbsent(code.number(), code);
            byText.put(key(code.name()), code);
            byText.put(key(prefix + code.name()), code);
            printed.forEach(text -> byText.put(key(text.replace("!", "")), code));
        }
    }

    private static Map<String, CodeTable> load() {
        var tables = new LinkedHashMap<String, CodeTable>();
        Sections.read(
                        CodeTable.class,
                        "verbs.codes",
                        "errno.codes",
                        "irdma.codes",
                        "efa.codes",
                        "hns.codes",
                        "mlx.codes")
                .forEach((field, lines) -> tables.put(field, new CodeTable(lines)));
        return tables;
    }

    private static List<String> cells(String line, String separator) {
        return Arrays.stream(line.split(separator, -1)).map(String::strip).toList();
    }

    private static String key(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    public static Optional<CodeTable> of(String field) {
        return Optional.ofNullable(TABLES.get(field));
    }

    public static Collection<CodeTable> all() {
        return TABLES.values();
    }

    public List<Code> codes() {
        return List.copyOf(codes);
    }

    public Optional<Code> numbered(long number) {
        return Optional.ofNullable(byNumber.get(number));
    }

    /** By its name, with or without the prefix, or by any way in which a program prints it, in any letter case. */
    public Optional<Code> spelled(String text) {
        return Optional.ofNullable(byText.get(key(text)));
    }

    /** A regular expression for all that {@link #spelled} knows, the longest first. */
    public String alternatives() {
        return anyOf(byText.keySet());
    }

    /** Words that begin alike share that beginning, or else each would be tried at every place in a line. */
    private static String anyOf(Collection<String> words) {
        if (words.size() == 1) {
            return Pattern.quote(words.iterator().next());
        }
        var rests = new TreeMap<String, List<String>>(Comparator.reverseOrder());
        for (String word : words) {
            int cut = Math.min(1, word.length());
            rests.computeIfAbsent(word.substring(0, cut), _ -> new ArrayList<>())
                    .add(word.substring(cut));
        }
        return rests.entrySet().stream()
                .map(branch -> Pattern.quote(branch.getKey()) + anyOf(branch.getValue()))
                .collect(Collectors.joining("|", "(?:", ")"));
    }

    /** The code that a field's value stands for, by its name if it has one. */
    public Optional<Code> find(Value value) {
        return value.plain() instanceof Value.Quantity quantity ? numbered(quantity.value()) : spelled(value.display());
    }

    /** A named value for a number, or the bare number if it has no name. */
    public Value value(long number) {
        return numbered(number).map(Code::value).orElse(radix.equals("hex") ? Value.hex(number) : Value.number(number));
    }

    /** As the headers spell it: "IBV_WC_RETRY_EXC_ERR". */
    public String constant(Value value) {
        return find(value).map(code -> prefix + code.name()).orElse(value.display());
    }

    /** One sentence on what a value is; none for a table that only names things. */
    public Optional<String> explain(Value value) {
        if (label.isEmpty()) {
            return Optional.empty();
        }
        Code code = find(value).orElse(null);
        if (code == null) {
            return Optional.of(label + " " + value.display() + " is undocumented: the sources have no name for it.");
        }
        String number = radix.equals("hex") ? Quantities.hex(code.number()) : Long.toString(code.number());
        String start = value instanceof Value.Inferred
                ? "Programs see this as "
                : label + (radix.equals("none") ? "" : " " + number) + " is ";
        return Optional.of(
                start + prefix + code.name() + (code.meaning().isEmpty() ? "" : ": " + code.meaning()) + ".");
    }
}
