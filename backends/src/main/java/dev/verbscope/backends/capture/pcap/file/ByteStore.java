package dev.verbscope.backends.capture.pcap.file;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An open file that any thread may read from any offset. It is neither a channel, which an interrupt would close for
 * all, nor a mapping, which faults if tcpdump truncates the file and counts the whole capture as our memory.
 */
public final class ByteStore implements Closeable {
    private final RandomAccessFile file;
    private final @Nullable File undeleted;

    private ByteStore(RandomAccessFile file, @Nullable File undeleted) {
        this.file = file;
        this.undeleted = undeleted;
    }

    public static ByteStore reading(Path path) throws IOException {
        return new ByteStore(new RandomAccessFile(path.toFile(), "r"), null);
    }

    /** An empty file for this user alone, which has no name where the system allows that. */
    public static ByteStore temporary() throws IOException {
        File path = Files.createTempFile("verbscope", ".headers").toFile();
        var file = new RandomAccessFile(path, "rw");
        return new ByteStore(file, path.delete() ? null : path);
    }

    public synchronized long length() throws IOException {
        return file.length();
    }

    synchronized void write(long position, byte[] bytes, int count) throws IOException {
        try {
            file.seek(position);
            file.write(bytes, 0, count);
        } catch (IOException e) {
            throw new IOException(
                    "its headers cannot be kept in " + System.getProperty("java.io.tmpdir") + ": " + e.getMessage(), e);
        }
    }

    private synchronized int readAt(long position, byte[] bytes, int offset, int count) throws IOException {
        file.seek(position);
        return file.read(bytes, offset, count);
    }

    public InputStream from(long start) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read(byte[] bytes, int offset, int count) throws IOException {
                int read = readAt(position, bytes, offset, count);
                position += Math.max(read, 0);
                return read;
            }

            @Override
            public int read() throws IOException {
                var one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }
        };
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
        if (undeleted != null) {
            Files.deleteIfExists(undeleted.toPath());
        }
    }
}
