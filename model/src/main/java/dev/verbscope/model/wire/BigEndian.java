package dev.verbscope.model.wire;

/**
 * Numbers in network order. These are plain shifts because a command runs for about a second, and variable handles
 * are slow until the last compiler has reached them; that compiler merges these stores anyway.
 */
public final class BigEndian {
    private BigEndian() {}

    public static int get16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    public static int get32(byte[] bytes, int at) {
        return bytes[at] << 24 | (bytes[at + 1] & 0xff) << 16 | (bytes[at + 2] & 0xff) << 8 | (bytes[at + 3] & 0xff);
    }

    public static long get64(byte[] bytes, int at) {
        return (long) get32(bytes, at) << 32 | Integer.toUnsignedLong(get32(bytes, at + 4));
    }

    public static void put16(byte[] bytes, int at, int value) {
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
    }

    public static void put32(byte[] bytes, int at, int value) {
        put16(bytes, at, value >> 16);
        put16(bytes, at + 2, value);
    }

    public static void put64(byte[] bytes, int at, long value) {
        put32(bytes, at, (int) (value >> 32));
        put32(bytes, at + 4, (int) value);
    }
}
