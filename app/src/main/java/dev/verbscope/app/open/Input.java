package dev.verbscope.app.open;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.LookAhead;
import dev.verbscope.model.base.Quantities;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file, a pipe or pasted text, whose start can be looked at before anyone reads it. */
public final class Input implements AutoCloseable {
    /** The most that {@link #head} can show. */
    public static final int HEAD = 1 << 16;

    private final String name;
    private final @Nullable Path file;
    private final LookAhead stream;

    private Input(String name, @Nullable Path file, InputStream stream) {
        this.name = name;
        this.file = file;
        this.stream = file == null ? LookAhead.of(stream) : LookAhead.ofFile(stream);
    }

    /** A command line's argument, where "-" is standard input. */
    public static Input of(String argument, InputStream standardInput) {
        if (argument.isEmpty()) {
            throw new InputException("a file's name is empty");
        }
        try {
            return argument.equals("-") ? ofStream("standard input", standardInput) : of(Path.of(argument));
        } catch (InvalidPathException e) {
            throw new InputException(argument, 0, "not a file name that this locale can spell", e);
        }
    }

    public static Input of(Path path) {
        if (Files.isDirectory(path)) {
            throw new InputException(path.toString(), "is a folder, not a file");
        }
        try {
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
            // Unlike a channel's stream, this one never seeks, so it also reads pipes.
            var stream = new FileInputStream(path.toFile());
            return new Input(path.toString(), Files.isRegularFile(path) ? path : null, stream);
        } catch (IOException e) {
            throw InputException.of(path.toString(), e);
        }
    }

    public static Input ofText(String name, String text) {
        return ofStream(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    public static Input ofStream(String name, InputStream stream) {
        return new Input(name, null, stream);
    }

    /** As the user spelled it, for messages and titles. */
    public String name() {
        return name;
    }

    /** Present if this is a regular file, which can be mapped or read again. */
    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    /** In bytes, or 0 for a stream. */
    public long size() {
        return file == null ? 0 : file.toFile().length();
    }

    /** Everything, from the first byte. Whoever reads it closes it. */
    public InputStream stream() {
        return stream;
    }

    /** The first bytes, left in the stream. A pipe that pauses gives fewer, unless only a few are asked for. */
    public byte[] head(int count) {
        try {
            return stream.head(Math.min(count, HEAD));
        } catch (IOException e) {
            throw InputException.of(name, e);
        }
    }

    /** All of it as UTF-8, refusing more than {@code limit} bytes. */
    public String text(int limit) {
        try (stream) {
            byte[] bytes = stream.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new InputException(name, "larger than the limit of " + Quantities.bytes(limit));
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw InputException.of(name, e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw InputException.of(name, e);
        }
    }
}
