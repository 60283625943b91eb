package dev.verbscope.model;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds test data from whichever folder a test runs in. */
public final class TestData {
    private TestData() {}

    /** The root of the checkout. */
    public static Path root() {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("testdata"))) {
                return folder;
            }
        }
        throw new IllegalStateException("tests must run inside the checkout");
    }

    /** A file or folder under testdata/. */
    public static Path path(String relative) {
        return root().resolve("testdata").resolve(relative);
    }

    /** The files of a folder under testdata/ whose names end in a suffix, by name. There is at least one. */
    public static List<Path> files(String folder, String suffix) {
        try (var listing = Files.list(path(folder))) {
            List<Path> files = listing.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IllegalStateException("no " + suffix + " files in testdata/" + folder);
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Other people's data, which lies in ../shared and is not ours to ship. Skips the test if it is not there. */
    public static Path shared(String relative) {
        Path path = root().resolveSibling("shared").resolve(relative);
        assumeTrue(Files.exists(path), "../shared/" + relative + " is not here");
        return path;
    }
}
