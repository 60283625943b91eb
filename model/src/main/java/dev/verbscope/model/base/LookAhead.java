package dev.verbscope.model.base;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A buffered stream whose start can be looked at, and that can tell a pipe that has paused from one that has ended.
 * One thread reads it; any may close it.
 */
public final class LookAhead extends InputStream {
    private static final int CHUNK = 1 << 16;
    private static final long PAUSE_MILLIS = 200;
    /** A head as short as a magic number is always waited for. */
    private static final int MAGIC = 64;

    private final InputStream source;
    private final boolean steady;
    private byte[] buffer = {};
    private int next;
    private int end;
    private boolean ended;
    /** A read that a pause left waiting; it gives no bytes at the end of the stream. */
    private volatile @Nullable CompletableFuture<byte[]> waiting;

    private LookAhead(InputStream source, boolean steady) {
        this.source = source;
        this.steady = steady;
    }

    /** For a regular file, which never pauses, however slow the machine. */
    public static LookAhead ofFile(InputStream stream) {
        return new LookAhead(stream, true);
    }

    public static LookAhead of(InputStream stream) {
        return stream instanceof LookAhead already
                ? already
                : new LookAhead(stream, stream instanceof ByteArrayInputStream);
    }

    /** Up to this many of the next bytes, which stay in the stream; fewer if it ends, or pauses after some have come. */
    public byte[] head(int count) throws IOException {
        while (end - next < count && !ended && (end == next || count <= MAGIC || !silent())) {
            fill();
        }
        return Arrays.copyOfRange(buffer, next, Math.min(end, next + count));
    }

    /** Whether the source has ended, so that all that is left has been read ahead. */
    public boolean exhausted() {
        return ended;
    }

    /** Waits a moment for more, and returns whether none came though the stream is still open. */
    public boolean pauses() throws IOException {
        return next == end && !ended && silent();
    }

    private boolean silent() throws IOException {
        CompletableFuture<byte[]> read = waiting;
        boolean pausedAlready = read != null;
        if (steady || (read == null && source.available() > 0)) {
            return false;
        }
        read = read == null ? startRead() : read;
        try {
            read.get(pausedAlready ? 0 : PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            return false;
        } catch (TimeoutException e) {
            return true;
        } catch (ExecutionException e) {
            return false; // The next read throws it.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** Only a read tells the end of a pipe from a pause, and a read cannot time out. */
    private CompletableFuture<byte[]> startRead() {
        var read = new CompletableFuture<byte[]>();
        waiting = read;
        Thread.ofPlatform().daemon().name("read a pipe").start(() -> {
            try {
                var chunk = new byte[CHUNK];
                read.complete(Arrays.copyOf(chunk, Math.max(source.read(chunk), 0)));
            } catch (IOException | RuntimeException e) {
                read.completeExceptionally(e);
            }
        });
        return read;
    }

    private void fill() throws IOException {
        if (next == end) {
            next = 0;
            end = 0;
        }
        if (buffer.length - end < CHUNK) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, end + CHUNK));
        }
        CompletableFuture<byte[]> read = waiting;
        int count = read == null ? source.read(buffer, end, CHUNK) : take(read);
        ended = count <= 0;
        end += Math.max(count, 0);
    }

    private int take(CompletableFuture<byte[]> read) throws IOException {
        try {
            byte[] chunk = read.get();
            waiting = null;
            System.arraycopy(chunk, 0, buffer, end, chunk.length);
            return chunk.length;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public int read() throws IOException {
        if (next == end && !ended) {
            fill();
        }
        return next < end ? buffer[next++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length > 0 && next == end && !ended) {
            if (length >= CHUNK && waiting == null) {
                int count = source.read(into, offset, length);
                ended = count < 0;
                return count;
            }
            fill();
        }
        int count = Math.min(length, end - next);
        System.arraycopy(buffer, next, into, offset, count);
        next += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    @Override
    public int available() throws IOException {
        return end > next || ended || waiting != null ? end - next : source.available();
    }

    @Override
    public void close() throws IOException {
        CompletableFuture<byte[]> read = waiting;
        if (read != null) {
            read.completeExceptionally(new IOException("Stream closed"));
        }
        source.close();
    }
}
