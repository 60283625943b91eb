package dev.verbscope.model.base;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.core.exc.JacksonIOException;

/** Saves files so that a crash or a full disk leaves the earlier file as it was. */
public final class SafeFiles {
    private static final int BUFFER = 1 << 16;

    private SafeFiles() {}

    /** Writes a file's contents. It may close the stream. */
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    public static void save(Path file, String text) {
        save(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /**
     * Writes beside the file and renames over it, keeping its permissions and any link to it.
     *
     * @throws InputException naming the file and the cause
     */
    public static void save(Path file, Contents contents) {
        save(file, false, contents);
    }

    /** As {@link #save(Path, Contents)}, but the file is readable by its owner only. */
    public static void savePrivate(Path file, Contents contents) {
        save(file, true, contents);
    }

    private static void save(Path file, boolean ownerOnly, Contents contents) {
        try (OutputStream sink = isStream(file) ? append(file) : new Replacement(file, ownerOnly)) {
            var out = new BufferedOutputStream(sink, BUFFER) {
                @Override
                public void close() {}
            };
            contents.writeTo(out);
            out.flush();
            if (sink instanceof Replacement replacement) {
                replacement.commit();
            }
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        } catch (UncheckedIOException | JacksonIOException e) {
            throw InputException.of(file.toString(), (IOException) Objects.requireNonNull(e.getCause()));
        }
    }

    /**
     * Starts a buffered file that grows for as long as the caller writes, readable by its owner only. It replaces any
     * earlier file when it is first flushed.
     */
    public static OutputStream startPrivate(Path file) throws IOException {
        OutputStream sink = isStream(file) ? append(file) : new Replacement(file, true);
        return new BufferedOutputStream(sink, BUFFER) {
            @Override
            public synchronized void flush() throws IOException {
                super.flush();
                if (sink instanceof Replacement replacement) {
                    replacement.commit();
                }
            }

            @Override
            public void close() throws IOException {
                try (sink) {
                    super.flush();
                }
            }
        };
    }

    /** A pipe, a device or what the shell has opened, which must be written to and never replaced. */
    private static boolean isStream(Path file) {
        return Stream.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd")
                        .anyMatch(file::startsWith)
                || (Files.exists(file) && !Files.isRegularFile(file));
    }

    private static OutputStream append(Path stream) throws IOException {
        return Files.newOutputStream(stream, StandardOpenOption.APPEND);
    }
}
