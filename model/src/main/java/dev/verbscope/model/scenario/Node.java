package dev.verbscope.model.scenario;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.verbs.Flag;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value in a scenario file, with its place.
 *
 * @param key the key that it stands under, or that of its list; for messages
 * @param line the line of its key if it has one, and else of its own start; counted from 1, like the column
 * @param value null, a String, a Long, a Boolean, a List of nodes, or a Map of them in the order written
 */
public record Node(
        String key, int line, int column, @Nullable Object value) {
    public static final Node ABSENT = new Node("", 0, 0, null);

    private static final Pattern QUANTITY =
            Pattern.compile("([0-9]{1,20}(?:\\.[0-9]{1,9})?(?:e[0-9]{1,2})?) ?(b|kib|mib|gib)?");

    public boolean present() {
        return value != null;
    }

    public boolean isMap() {
        return value instanceof Map;
    }

    public boolean isList() {
        return value instanceof List;
    }

    /** A map's entries; none for an absent value. */
    @SuppressWarnings("unchecked")
    public Map<String, Node> entries() {
        if (value != null && !isMap()) {
            throw wrong("keys and values");
        }
        return value == null ? Map.of() : (Map<String, Node>) value;
    }

    /** The value under a key in any letter case, or {@link #ABSENT}. */
    public Node get(String name) {
        Node exact = entries().get(name);
        if (exact != null) {
            return exact;
        }
        for (Map.Entry<String, Node> entry : entries().entrySet()) {
            if (entry.getKey().equalsIgnoreCase(name)) {
                return entry.getValue();
            }
        }
        return ABSENT;
    }

    /** A list's items. A lone value counts as a list of one. */
    @SuppressWarnings("unchecked")
    public List<Node> items() {
        return value == null ? List.of() : isList() ? (List<Node>) value : List.of(this);
    }

    /** A list's items, where names joined by | as in C count as one each. */
    public List<Node> names() {
        var names = new ArrayList<Node>();
        for (Node item : items()) {
            for (String name : item.text().split("\\|", -1)) {
                names.add(new Node(item.key, item.line, item.column, name.strip()));
            }
        }
        return names;
    }

    public String text() {
        if (value == null || isMap() || isList()) {
            throw wrong("a word or some text");
        }
        return value.toString();
    }

    public String text(String otherwise) {
        return present() ? text() : otherwise;
    }

    public boolean is(String word) {
        return value instanceof String text && text.equalsIgnoreCase(word);
    }

    public boolean flag(boolean otherwise) {
        if (value instanceof Boolean given) {
            return given;
        } else if (is("true") || is("yes") || is("false") || is("no")) {
            return is("true") || is("yes");
        } else if (present()) {
            throw wrong("true or false");
        }
        return otherwise;
    }

    /** A whole number of up to 64 bits: 4096, 0x1000, 4_096 or 4KiB. One past 2^63 comes back negative. */
    public long number() {
        if (value instanceof Long given) {
            return given;
        }
        try {
            BigInteger whole = decimal().toBigIntegerExact();
            if (whole.bitLength() <= Long.SIZE) {
                return whole.longValue();
            }
        } catch (ArithmeticException e) {
            throw wrong("a whole number");
        }
        throw wrong("a number of at most 64 bits");
    }

    public long number(long otherwise) {
        return present() ? number() : otherwise;
    }

    /** This number times a scale, rounded: for microseconds as nanoseconds, say. */
    public long scaled(double scale, long otherwise) {
        return present() ? Math.round(decimal().doubleValue() * scale) : otherwise;
    }

    public BigDecimal decimal() {
        if (value instanceof Long given) {
            return BigDecimal.valueOf(given);
        }
        String text = value instanceof String given ? given.replace("_", "").toLowerCase(Locale.ROOT) : "";
        if (text.matches("0x[0-9a-f]{1,32}")) {
            return new BigDecimal(new BigInteger(text.substring(2), 16));
        } else if (text.matches("-?[0-9]{0,20}\\.?[0-9]{1,20}(e[-+]?[0-9]{1,2})?")) {
            return new BigDecimal(text);
        }
        Matcher quantity = QUANTITY.matcher(text);
        if (!quantity.matches()) {
            throw wrong(text.matches("[0-9.]+ ?[kmg]b?") ? "a number, or a size in KiB, MiB or GiB" : "a number");
        }
        int power = List.of("b", "kib", "mib", "gib").indexOf(Objects.requireNonNullElse(quantity.group(2), "b"));
        return new BigDecimal(quantity.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
    }

    /** One of some names, in any letter case and with or without a prefix such as IBV_WR_. */
    public String choice(List<String> names) {
        String given = text();
        String bare = given.regionMatches(true, 0, "IBV_", 0, 4) ? given.substring(given.indexOf('_', 4) + 1) : given;
        for (String name : names) {
            if (name.equalsIgnoreCase(bare)) {
                return name;
            }
        }
        String nearest = Words.suggestion(bare, names);
        throw error("unknown " + key + " '" + given + "'"
                + (nearest.isEmpty() ? "; expected " + Words.list(names, "or") : nearest));
    }

    public <T extends Enum<T>> T choice(Class<T> type, T otherwise) {
        return present() ? Enum.valueOf(type, choice(Key.names(type))) : otherwise;
    }

    /** The bits of a list of flags' names. */
    public <T extends Enum<T> & Flag> int flags(Class<T> type, int otherwise) {
        int mask = 0;
        for (Node item : names()) {
            mask |= Enum.valueOf(type, item.choice(Key.names(type))).bit();
        }
        return present() ? mask : otherwise;
    }

    /** As plain maps, lists and scalars. */
    public @Nullable Object plain() {
        if (isMap()) {
            var map = new LinkedHashMap<String, @Nullable Object>();
            entries().forEach((name, node) -> map.put(name, node.plain()));
            return map;
        } else if (isList()) {
            var list = new ArrayList<@Nullable Object>();
            items().forEach(item -> list.add(item.plain()));
            return list;
        }
        return value;
    }

    public InputException error(String reason) {
        return new InputException("", line, reason);
    }

    InputException wrong(String wanted) {
        String found =
                isMap() ? "keys and values" : isList() ? "a list" : value == null ? "nothing" : "'" + value + "'";
        return error((key.isEmpty() ? "a scenario" : key) + " must be " + wanted + ", not " + found);
    }
}
