package dev.verbscope.backends.capture.dump;

/** How the digits of a group of several bytes map to memory. */
public enum Order {
    /** As printed: xxd's groups, and big-endian words. */
    BIG,
    /** Each group reads backwards. */
    LITTLE;

    Order other() {
        return this == BIG ? LITTLE : BIG;
    }

    /** The bytes in memory, given those of the groups as printed. Doing it twice undoes it. */
    byte[] arrange(byte[] printed, int group) {
        byte[] bytes = printed.clone();
        if (this == LITTLE) {
            for (int at = 0; at < printed.length; at++) {
                int start = at - at % group;
                bytes[at] = printed[Math.min(start + group, printed.length) - 1 - at % group];
            }
        }
        return bytes;
    }
}
