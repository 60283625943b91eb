package dev.verbscope.app.workbench;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files opened lately, newest first, as kept in the settings. */
public final class RecentFiles {
    private static final String KEY = "recent";
    private static final int MOST = 10;

    private RecentFiles() {}

    public static List<Path> of(Settings settings) {
        return settings.get(KEY, text -> text.lines().map(Path::of).toList()).orElse(List.of());
    }

    public static void add(Settings settings, Path file) {
        settings.put(
                KEY,
                Stream.concat(Stream.of(file.toAbsolutePath().normalize()), of(settings).stream())
                        .distinct()
                        .limit(MOST)
                        .map(Path::toString)
                        .collect(Collectors.joining("\n")));
    }

    public static void clear(Settings settings) {
        settings.remove(KEY);
    }
}
