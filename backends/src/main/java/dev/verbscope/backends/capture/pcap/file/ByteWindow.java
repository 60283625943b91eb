package dev.verbscope.backends.capture.pcap.file;

import dev.verbscope.model.wire.BigEndian;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The next bytes of a stream, side by side in one array that is small enough to stay in the processor's cache. */
final class ByteWindow {
    private static final int READ = 1 << 16;

    byte[] bytes = new byte[2 * READ];
    /** Where in {@link #bytes} the next record begins. */
    int at;

    private final InputStream in;
    private final Runnable beforeRead;
    private int limit;
    private long base;

    ByteWindow(InputStream in, long position, Runnable beforeRead) {
        this.in = in;
        this.beforeRead = beforeRead;
        base = position;
    }

    ByteWindow(ByteStore store, long position) {
        this(store.from(position), position, () -> {});
    }

    long position() {
        return base + at;
    }

    boolean atEnd() throws IOException {
        return at == limit && !fill(1);
    }

    /** Makes that many bytes available from {@link #at}, which may move. */
    void require(int count) throws IOException {
        if (limit - at < count && !fill(count)) {
            throw new EOFException();
        }
    }

    void skip(long count) throws IOException {
        for (long left = count; left > 0; ) {
            int step = (int) Math.min(left, READ);
            require(step);
            at += step;
            left -= step;
        }
    }

    int int16(int offset, boolean bigEndian) {
        int value = BigEndian.get16(bytes, at + offset);
        return bigEndian ? value : Integer.reverseBytes(value) >>> 16;
    }

    int int32(int offset, boolean bigEndian) {
        int value = BigEndian.get32(bytes, at + offset);
        return bigEndian ? value : Integer.reverseBytes(value);
    }

    long int64(int offset, boolean bigEndian) {
        long value = BigEndian.get64(bytes, at + offset);
        return bigEndian ? value : Long.reverseBytes(value);
    }

    /** Points a frame at bytes of the next record. */
    void show(Frame frame, int offset, int captured, int length) {
        frame.bytes = bytes;
        frame.start = at + offset;
        frame.end = frame.start + captured;
        frame.length = Math.max(length, captured);
        frame.keptCheck = Packet.Check.UNCHECKED;
        frame.keptIcrc = 0;
    }

    private boolean fill(int count) throws IOException {
        System.arraycopy(bytes, at, bytes, 0, limit - at);
        base += at;
        limit -= at;
        at = 0;
        if (count + READ > bytes.length) {
            bytes = Arrays.copyOf(bytes, count + READ);
        }
        while (limit < count) {
            beforeRead.run();
            int read = in.read(bytes, limit, READ);
            if (read < 0) {
                return false;
            }
            limit += read;
        }
        return true;
    }
}
