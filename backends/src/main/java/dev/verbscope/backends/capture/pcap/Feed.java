package dev.verbscope.backends.capture.pcap;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** A stream that can be read only once, and knows how far it has got and whether a read would wait. */
final class Feed extends FilterInputStream {
    private static final long POLL_NANOS = 1_000_000;

    private final long length;
    private long position;

    Feed(InputStream in, long length) {
        super(in);
        this.length = length;
    }

    long position() {
        return position;
    }

    boolean pipe() {
        return length == 0;
    }

    boolean wouldWait() throws IOException {
        return pipe() && in.available() == 0;
    }

    /** Waits for more, and tells whether none has come in that time. */
    boolean staysSilent(long nanos) throws IOException {
        for (long waited = 0; waited < nanos && wouldWait(); waited += POLL_NANOS) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        return wouldWait();
    }

    /** Never 0, which a gzip reader would take for the end even though another member may follow on a pipe. */
    @Override
    public int available() throws IOException {
        return Math.max(1, in.available());
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
        int read = in.read(bytes, offset, count);
        position += Math.max(read, 0);
        return read;
    }

    /** Closes the stream under a reader that may be waiting on it. */
    void abandon() {
        try {
            in.close();
        } catch (IOException e) {
            // Nobody wants the rest of it, and it has nothing to lose.
        }
    }
}
