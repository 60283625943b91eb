package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.QueueImage;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.VerbsException;

/**
 * The size of a work queue, as the driver works it out.
 *
 * @param depth the ring's length in quanta of 32 bytes
 * @param shift the largest entry takes two to this power of quanta
 * @param reserved the quanta that always stay free
 */
record Quanta(int depth, int shift, int reserved) {
    static final int BYTES = 32;
    static final int MOST = 32_768;
    private static final int SEND_RESERVE = 258;

    /** Immediate data takes the place of a buffer, so there is room for one more than was asked for. */
    static Quanta ofSends(Generation generation, int requests, int sges, int inlineBytes) {
        return of(generation, requests, shift(sges + 1, inlineBytes), SEND_RESERVE);
    }

    static Quanta ofReceives(Generation generation, int requests, int sges) {
        return of(generation, requests, shift(sges, 0), 1);
    }

    private static Quanta of(Generation generation, int requests, int shift, int reserved) {
        int depth = Math.max(QueueImage.roundUp((requests << shift) + reserved), generation.leastRequests << shift);
        if (depth > MOST) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "a ring has at most 32,768 quanta, which hold " + Words.count((MOST - reserved) >> shift, "request")
                            + " of this size");
        }
        return new Quanta(depth, shift, reserved);
    }

    private static int shift(int sges, int inlineBytes) {
        if (sges <= 1 && inlineBytes <= 8) {
            return 0;
        }
        return sges < 4 && inlineBytes <= 39 ? 1 : sges < 8 && inlineBytes <= 101 ? 2 : 3;
    }

    int requests() {
        return (depth - reserved) >> shift;
    }

    /** The depth as a context holds it. */
    int code() {
        return Integer.numberOfTrailingZeros(depth) - 2;
    }
}
