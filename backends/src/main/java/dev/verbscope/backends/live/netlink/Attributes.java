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

    Attributes nested() {
        return new Attributes(bytes, start, start + length);
    }
}
