package dev.verbscope.model.base;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Saves files so that a crash or a full disk leaves the earlier file as it was. */
public final class SafeFiles {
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
        try {
            if (isStream(file)) {
                write(file, contents);
                return;
            }
            Path target = resolved(file);
            Path draft = draftOf(target, ownerOnly);
            try {
                write(draft, contents);
                try (var channel = FileChannel.open(draft, WRITE)) {
                    channel.force(true);
                }
                Files.move(draft, target, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    /**
     * Starts a file that grows for as long as the caller writes, readable by its owner only. It replaces any
     * earlier file at once, so open it only when there is something to write.
     */
    public static OutputStream startPrivate(Path file) throws IOException {
        if (isStream(file)) {
            return Files.newOutputStream(file);
        }
        Path target = resolved(file);
        Path draft = draftOf(target, true);
        try {
            return Files.newOutputStream(Files.move(draft, target, ATOMIC_MOVE), WRITE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A pipe or a device, such as /dev/stdout, which must be written to and never replaced. */
    private static boolean isStream(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static Path resolved(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    private static Path draftOf(Path target, boolean ownerOnly) throws IOException {
        String name =
                ".verbscope-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path draft = target.resolveSibling(name);
        boolean posix = target.getFileSystem().supportedFileAttributeViews().contains("posix");
        if (!posix || !(ownerOnly || Files.exists(target))) {
            return Files.createFile(draft);
        }
        var mode = ownerOnly ? PosixFilePermissions.fromString("rw-------") : Files.getPosixFilePermissions(target);
        FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(mode))
                .close();
        return Files.setPosixFilePermissions(draft, mode);
    }

    private static void write(Path file, Contents contents) throws IOException {
        try (var out = new BufferedOutputStream(Files.newOutputStream(file, WRITE), 1 << 16)) {
            contents.writeTo(out);
        }
    }
}
