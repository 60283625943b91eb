package dev.verbscope.model.wire;

import dev.verbscope.model.layout.Timers;
import org.jspecify.annotations.Nullable;

/** The syndrome byte of an acknowledgement. */
public final class Aeth {
    /** An ACK that gives no credit count. */
    public static final int ACK = 0x1f;

    private static final int TYPE = 0x60;
    private static final int RNR = 0x20;
    private static final int NAK = 0x60;
    private static final int VALUE = 0x1f;

    /** Why a request was refused. */
    public enum Nak {
        /** The timer goes in the low five bits; see {@link Aeth#rnr}. */
        RNR(0x20, "receiver not ready"),
        SEQUENCE(0x60, "PSN sequence error"),
        INVALID_REQUEST(0x61, "invalid request"),
        REMOTE_ACCESS(0x62, "remote access error"),
        REMOTE_OPERATION(0x63, "remote operational error"),
        INVALID_RD_REQUEST(0x64, "invalid RD request"),
        RESERVED(0x7f, "reserved code");

        private final int syndrome;
        private final String label;

        Nak(int syndrome, String label) {
            this.syndrome = syndrome;
            this.label = label;
        }

        public int syndrome() {
            return syndrome;
        }

        public String label() {
            return label;
        }

        /** Whether the request fails for good, rather than being sent again. */
        public boolean fatal() {
            return this != RNR && this != SEQUENCE;
        }
    }

    private Aeth() {}

    /** Null for an ACK. */
    public static @Nullable Nak nak(int syndrome) {
        return switch (syndrome & TYPE) {
            case 0 -> null;
            case RNR -> Nak.RNR;
            case NAK ->
                switch (syndrome & VALUE) {
                    case 0 -> Nak.SEQUENCE;
                    case 1 -> Nak.INVALID_REQUEST;
                    case 2 -> Nak.REMOTE_ACCESS;
                    case 3 -> Nak.REMOTE_OPERATION;
                    case 4 -> Nak.INVALID_RD_REQUEST;
                    default -> Nak.RESERVED;
                };
            default -> Nak.RESERVED;
        };
    }

    /** The syndrome of an RNR NAK that asks for the wait of a {@code min_rnr_timer} code. */
    public static int rnr(int timer) {
        return RNR | (timer & VALUE);
    }

    /** The wait that a {@code min_rnr_timer} code, or an RNR NAK's whole syndrome, stands for. */
    public static long rnrNanos(int timer) {
        return Timers.rnrNanoseconds(timer & VALUE);
    }

    /** The local ACK timeout of a {@code timeout} code: 4.096 µs times two to its power, or 0 for none. */
    public static long ackTimeoutNanos(int timeout) {
        return Timers.ackNanoseconds(timeout);
    }
}
