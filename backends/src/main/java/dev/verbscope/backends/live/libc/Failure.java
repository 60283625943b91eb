package dev.verbscope.backends.live.libc;

import java.io.IOException;

/** The kernel refused something, with an errno. */
public final class Failure extends IOException {
    private static final long serialVersionUID = 1;

    private final int errno;

    public Failure(int errno, String message) {
        super(message);
        this.errno = errno;
    }

    public int errno() {
        return errno;
    }
}
