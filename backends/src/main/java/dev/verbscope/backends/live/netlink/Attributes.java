package dev.verbscope.backends.live.netlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A cursor over netlink attributes, good until the next reply is received. One that overruns its parent ends the list.
 * Numbers are little-endian, as on every machine that we run on.
 */
final class Attributes {
    private static final int HEADER = 4;
    private static final int TYPE_MASK = 0x3fff;

    private final byte[] bytes;
    private final int end;
    private int next;
    private int start;
    private int length;
    private int type;

    Attributes(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.next = from;
        this.end = end;
    }

    /** Moves to the next attribute, if there is one. */
    boolean next() {
        if (end - next < HEADER) {
            return false;
        }
        int size = (bytes[next] & 0xff) | (bytes[next + 1] & 0xff) << 8;
        if (size < HEADER || size > end - next) {
            return false;
        }
        type = ((bytes[next + 2] & 0xff) | bytes[next + 3] << 8) & TYPE_MASK;
        start = next + HEADER;
        length = size - HEADER;
        next += (size + 3) & ~3;
        return true;
    }

    /** Moves to the next attribute of a type, if there is one. */
    boolean find(int wanted) {
        while (next()) {
            if (type == wanted) {
                return true;
            }
        }
        return false;
    }

    int type() {
        return type;
    }

    /** An unsigned number of whatever width the kernel gave it. */
    long number() {
        long value = 0;
        for (int at = Math.min(length, 8) - 1; at >= 0; at--) {
            value = value << 8 | (bytes[start + at] & 0xff);
        }
        return value;
    }

    String string() {
        int size = 0;
        while (size < length && bytes[start + size] != 0) {
            size++;
        }
        return new String(bytes, start, size, UTF_8);
    }

    byte[] payload() {
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    boolean payloadIs(byte[] other) {
        return Arrays.equals(bytes, start, start + length, other, 0, other.length);
    }

    /** Whether the payload is the same as another but for the 32-bit numbers at two offsets, the lower one first. */
    boolean payloadIsExcept(byte[] other, int first, int second) {
        return length == other.length
                && Arrays.equals(bytes, start, start + first, other, 0, first)
                && Arrays.equals(bytes, start + first + 4, start + second, other, first + 4, second)
                && Arrays.equals(bytes, start + second + 4, start + length, other, second + 4, length);
    }

    /** The 32-bit number at an offset in the payload, which is also copied to that offset in an array. */
    long copyNumber(int offset, byte[] to) {
        long value = 0;
        for (int at = offset + 3; at >= offset; at--) {
            to[at] = bytes[start + at];
            value = value << 8 | (to[at] & 0xff);
        }
        return value;
    }

    /** Where in the payload a nested attribute's 32-bit number lies, or -1. */
    int offsetOf(int wanted) {
        Attributes inner = nested();
        return inner.find(wanted) && inner.length == 4 ? inner.start - start : -1;
    }

    Attributes nested() {
        return new Attributes(bytes, start, start + length);
    }
}
