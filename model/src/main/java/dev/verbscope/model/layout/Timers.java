package dev.verbscope.model.layout;

/** The two five-bit timer codes of the InfiniBand transport. */
public final class Timers {
    private Timers() {}

    /** How long an RNR NAK asks the sender to wait. The steps alternate between x1.5 and x1.33; 0 is the longest. */
    public static long rnrNanoseconds(int code) {
        int step = code == 0 ? 32 : code;
        return step == 1 ? 10_000 : (step % 2 == 0 ? 10_000L : 15_000L) << (step / 2);
    }

    /** How long a sender waits for an acknowledgement, or 0 for ever. */
    public static long ackNanoseconds(int code) {
        return code == 0 ? 0 : 4096L << code;
    }
}
