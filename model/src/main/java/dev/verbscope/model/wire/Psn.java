package dev.verbscope.model.wire;

/** Arithmetic on packet sequence numbers, which have 24 bits and wrap. It serves message sequence numbers too. */
public final class Psn {
    public static final int MASK = 0xff_ffff;

    private Psn() {}

    /** {@code count} may be negative. */
    public static int add(int psn, int count) {
        return (psn + count) & MASK;
    }

    public static int next(int psn) {
        return add(psn, 1);
    }

    public static int previous(int psn) {
        return add(psn, -1);
    }

    /** How far {@code a} is ahead of {@code b}, the short way round: negative if it is behind. */
    public static int compare(int a, int b) {
        return ((a - b) << 8) >> 8;
    }

    /** How many steps forwards lead from one to the other. */
    public static int distance(int from, int to) {
        return (to - from) & MASK;
    }

    /** The packets, and so the PSNs, that a message of an unsigned length takes. An empty one takes one. */
    public static int packets(long length, int mtu) {
        return (int) Math.max(1, (length + mtu - 1) / mtu);
    }
}
