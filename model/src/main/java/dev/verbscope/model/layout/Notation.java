package dev.verbscope.model.layout;

import dev.verbscope.model.base.Quantities;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;

/** How a value is written for people: a layout's {@code as}. */
public enum Notation {
    /** Nothing is known beyond the raw number. */
    PLAIN,
    /** A key, a tag or a mask, whose decimal form would say nothing. */
    HEX,
    NUMBER,
    SIGNED,
    ADDRESS,
    BYTES,
    MICROSECONDS,
    NANOSECONDS,
    RNR_TIMER,
    ACK_TIMEOUT,
    /** The names of the bits that are set. */
    FLAGS,
    MAC,
    IP,
    /** Bytes, as hex. */
    DATA;

    /** The spelling in a layout file. */
    public String keyword() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether this describes a string of bytes rather than a number. */
    public boolean ofBytes() {
        return this == MAC || this == IP || this == DATA;
    }

    String value(byte[] bytes) {
        return switch (this) {
            case MAC -> Literals.mac(bytes);
            case IP -> bytes.length == 4 || bytes.length == 16 ? Literals.ip(bytes) : DATA.value(bytes);
            default -> HexFormat.of().formatHex(bytes);
        };
    }

    /** For programs. Times are in microseconds. */
    String value(long number) {
        return switch (this) {
            case HEX, ADDRESS -> Quantities.hex(number);
            case SIGNED -> Long.toString(number);
            case NANOSECONDS, RNR_TIMER, ACK_TIMEOUT ->
                BigDecimal.valueOf(nanoseconds(number), 3).stripTrailingZeros().toPlainString();
            default -> Long.toUnsignedString(number);
        };
    }

    String text(long number) {
        return switch (this) {
            case BYTES -> number >= 0 && number < 10_000 && number % 1024 != 0 ? number + " B" : sized(number);
            case ACK_TIMEOUT -> number == 0 ? "never times out" : Quantities.duration(nanoseconds(number));
            case MICROSECONDS, NANOSECONDS, RNR_TIMER -> Quantities.duration(nanoseconds(number));
            default -> value(number);
        };
    }

    /** A rounded size would hide the very byte that is wrong, so only round sizes are shortened. */
    private static String sized(long count) {
        boolean round = Long.bitCount(count) <= 1 || (count > 0 && count < 1 << 20);
        return round ? Quantities.bytes(count) : Quantities.grouped(count) + " B";
    }

    private long nanoseconds(long number) {
        return switch (this) {
            case RNR_TIMER -> Timers.rnrNanoseconds((int) (number & 31));
            case ACK_TIMEOUT -> Timers.ackNanoseconds((int) (number & 31));
            case MICROSECONDS -> 1000 * number;
            default -> number;
        };
    }
}
