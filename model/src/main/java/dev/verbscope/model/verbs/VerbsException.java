package dev.verbscope.model.verbs;

/** A verbs call failed. The message says why, as far as the device tells. */
public final class VerbsException extends RuntimeException {
    /** For {@link #badRequest}: the call named no request. */
    public static final int NO_REQUEST = -1;

    private static final long serialVersionUID = 1;

    private final int errno;
    private final int badRequest;

    public VerbsException(Errno errno, String reason) {
        this(errno.code(), reason, NO_REQUEST);
    }

    public VerbsException(int errno, String reason, int badRequest) {
        super(reason, null, false, false);
        this.errno = errno;
        this.badRequest = badRequest;
    }

    public int errno() {
        return errno;
    }

    /** The position in a posted list of the first request that was not taken, or {@link #NO_REQUEST}. */
    public int badRequest() {
        return badRequest;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** Refuses a call with EINVAL unless a condition holds. */
    public static void require(boolean condition, String reason) {
        if (!condition) {
            throw new VerbsException(Errno.EINVAL, reason);
        }
    }
}
