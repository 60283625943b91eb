package dev.verbscope.app.debugger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.base.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Unsaved edits, each in a file of its own, written as they are made so that not even a crash loses them. */
public final class Drafts {
    private static final String HEADER = "# Unsaved edits to ";

    /** The drafts of this process's open editors, which are not lost and so are not offered. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    /** {@code origin} is the absolute path of the file that was edited, or else the source's title. */
    public record Draft(Path path, String origin, Instant written, String text) {}

    private final Path folder;
    private final Path own;
    private long newestVersion = -1;

    public Drafts(Path folder) {
        this.folder = folder;
        own = folder.resolve(UUID.randomUUID() + ".yaml");
    }

    public static Drafts of(Workbench workbench) {
        return workbench.shared(
                Drafts.class, _ -> new Drafts(UserFolders.state().resolve("drafts")));
    }

    Path folder() {
        return folder;
    }

    /** An origin as a draft's first line holds it. */
    static String spelled(String origin) {
        return Words.printable(origin).replace('\n', ' ');
    }

    /** Stores this source's edits, or with null forgets them. A write that is overtaken by a later version is skipped. */
    synchronized void keep(long version, String origin, @Nullable String text) {
        if (version <= newestVersion) {
            return;
        }
        try {
            if (text == null) {
                Files.deleteIfExists(own);
            } else {
                IN_USE.add(own);
                Files.createDirectories(folder);
                SafeFiles.savePrivate(own, out -> out.write((HEADER + spelled(origin) + "\n" + text).getBytes(UTF_8)));
            }
            newestVersion = version;
        } catch (IOException e) {
            throw InputException.of(folder.toString(), e);
        }
    }

    /** Leaves this source's draft to be found again. */
    void release() {
        IN_USE.remove(own);
    }

    /** What earlier editors left, the newest first. */
    public List<Draft> left() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        var found = new ArrayList<Draft>();
        try (var files = Files.newDirectoryStream(folder, "*.yaml")) {
            for (Path file : files) {
                String[] parts = IN_USE.contains(file)
                        ? new String[0]
                        : new String(Files.readAllBytes(file), UTF_8).split("\n", 2);
                if (parts.length == 2 && parts[0].startsWith(HEADER)) {
                    found.add(new Draft(
                            file,
                            parts[0].substring(HEADER.length()),
                            Files.getLastModifiedTime(file).toInstant(),
                            parts[1]));
                }
            }
        }
        found.sort(Comparator.comparing(Draft::written).reversed());
        return found;
    }

    public static void discard(Draft draft) {
        try {
            Files.deleteIfExists(draft.path());
        } catch (IOException e) {
            throw InputException.of(draft.path().toString(), e);
        }
    }
}
