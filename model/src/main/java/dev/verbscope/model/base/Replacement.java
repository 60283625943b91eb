package dev.verbscope.model.base;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A file that is written beside the one that it is to replace. Closing it before {@link #commit} leaves no trace. */
final class Replacement extends OutputStream {
    /** Removed if the process is interrupted. */
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    private static final AtomicBoolean HOOKED = new AtomicBoolean();

    private final Path target;
    private final Path path;
    private final FileOutputStream out;
    private @Nullable IOException failure;
    private boolean committed;

    /** It gets the earlier file's permissions, unless it is for its owner only. */
    Replacement(Path file, boolean ownerOnly) throws IOException {
        boolean replaces = Files.exists(file);
        target = replaces ? file.toRealPath() : file.toAbsolutePath();
        if (replaces && !Files.isWritable(target)) {
            throw new FileSystemException(file.toString(), null, "the file is read-only");
        }
        path = target.resolveSibling(
                ".verbscope-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        removeOnExit(path);
        try {
            if ((ownerOnly || replaces)
                    && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                var mode = ownerOnly
                        ? PosixFilePermissions.fromString("rw-------")
                        : Files.getPosixFilePermissions(target);
                // Set twice: it must never be more open than that, and the umask may have made it less so.
                Files.setPosixFilePermissions(Files.createFile(path, PosixFilePermissions.asFileAttribute(mode)), mode);
            } else {
                Files.createFile(path);
            }
            out = new FileOutputStream(path.toFile());
        } catch (IOException e) {
            remove(path);
            throw e;
        }
    }

    private static void removeOnExit(Path path) {
        UNFINISHED.add(path);
        if (!HOOKED.getAndSet(true)) {
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> UNFINISHED.forEach(Replacement::remove)));
            } catch (IllegalStateException exiting) {
                // This is a last save, which the exit waits for.
            }
        }
    }

    private static void remove(Path path) {
        UNFINISHED.remove(path);
        var _ = path.toFile().delete();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
        try {
            out.write(bytes, from, count);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** Puts it in the earlier file's place, unless any write has failed. It may still be written to afterwards. */
    void commit() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        } else if (!committed) {
            out.getFD().sync();
            Files.move(path, target, ATOMIC_MOVE);
            committed = true;
        }
    }

    @Override
    public void close() throws IOException {
        remove(path);
        out.close();
    }
}
