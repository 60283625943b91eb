package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a typed number or word means, and when it equals a value. */
final class Literals {
    private static final Pattern NUMBER = Pattern.compile("0x([0-9a-f]{1,16})|(\\d{1,20}(?:\\.\\d{1,9})?)(\\p{L}*)");
    private static final Pattern VERBS_PREFIX = Pattern.compile("(?i)^IBV?_(WC|WR|QPS|QPT|EVENT|PORT)_");
    private static final Map<String, Long> UNITS = Map.of(
            "", 1L,
            "b", 1L,
            "kib", 1L << 10,
            "mib", 1L << 20,
            "gib", 1L << 30,
            "ns", 1L,
            "us", 1_000L,
            "µs", 1_000L,
            "ms", 1_000_000L,
            "s", 1_000_000_000L);

    private Literals() {}

    static Value of(Token token) {
        String text = token.text();
        if (token.type() == Token.Type.QUOTED) {
            return Value.text(text);
        }
        OptionalLong number = number(text);
        if (number.isPresent()) {
            return new Value.Named(text, number.getAsLong());
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> new Value.Named(text, 1);
            case "false", "no" -> new Value.Named(text, 0);
            default -> Value.text(VERBS_PREFIX.matcher(text).replaceFirst(""));
        };
    }

    /** An unsigned 64-bit number in decimal or hex, or a size or duration with its unit. */
    static OptionalLong number(String text) {
        Matcher number = NUMBER.matcher(text.toLowerCase(Locale.ROOT));
        if (!number.matches()) {
            return OptionalLong.empty();
        } else if (number.group(1) != null) {
            return OptionalLong.of(Long.parseUnsignedLong(number.group(1), 16));
        }
        Long unit = UNITS.get(number.group(3));
        if (unit == null) {
            return OptionalLong.empty();
        }
        BigDecimal exact = new BigDecimal(number.group(2)).multiply(BigDecimal.valueOf(unit));
        BigInteger whole = exact.toBigInteger();
        boolean fits = whole.bitLength() <= Long.SIZE && exact.compareTo(new BigDecimal(whole)) == 0;
        return fits ? OptionalLong.of(whole.longValue()) : OptionalLong.empty();
    }

    /** By number if both have one, and otherwise by name in any letter case. */
    static boolean equal(Value left, Value right) {
        OptionalLong a = left.asLong();
        OptionalLong b = right.asLong();
        if (a.isPresent() && b.isPresent()) {
            return a.getAsLong() == b.getAsLong();
        }
        return left.display().equalsIgnoreCase(right.display())
                || (left.plain() instanceof Value.Link link
                        && link.target().name().equalsIgnoreCase(right.display()));
    }

    static boolean contains(String text, String part) {
        for (int at = 0; at + part.length() <= text.length(); at++) {
            if (text.regionMatches(true, at, part, 0, part.length())) {
                return true;
            }
        }
        return false;
    }
}
