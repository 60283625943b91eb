package dev.verbscope.model.base;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers with their units, spelled the same in every view and locale. */
public final class Quantities {
    private Quantities() {}

    /** "0x1b", unsigned, with no leading zeros. */
    public static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }

    /** "1,048,576", unsigned. */
    public static String grouped(long value) {
        var digits = new StringBuilder(Long.toUnsignedString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "2,500 B", "4 KiB", "1.5 MiB", unsigned. It is exact below 1 MiB, where one byte may be the fault. */
    public static String bytes(long count) {
        if (count >= 0 && count < 1 << 20 && count % 1024 != 0) {
            return grouped(count) + " B";
        }
        double unsigned = count >= 0 ? (double) count : 2.0 * (double) (count >>> 1);
        return scaled(unsigned, 1024, "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    }

    /** "640 ns", "12.8 µs", "536.9 ms", to four digits. */
    public static String duration(long nanoseconds) {
        return scaled((double) nanoseconds, 1000, "ns", "µs", "ms", "s");
    }

    /** "25 Gb/s", to four digits. */
    public static String bitRate(double bitsPerSecond) {
        return scaled(bitsPerSecond, 1000, "b/s", "kb/s", "Mb/s", "Gb/s", "Tb/s");
    }

    /** A finite number to four significant digits, with no exponent and no trailing zeros. */
    public static String rounded(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String scaled(double value, int step, String... units) {
        int unit = 0;
        double scaled = value;
        while (Math.abs(scaled) >= step && unit < units.length - 1) {
            scaled /= step;
            unit++;
        }
        return rounded(scaled) + " " + units[unit];
    }
}
