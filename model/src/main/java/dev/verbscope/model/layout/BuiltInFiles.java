package dev.verbscope.model.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The layout files that ship with the product: layouts/DRIVER/ID.yaml, each parsed only when it is asked for. */
final class BuiltInFiles {
    private static final String FOLDER = "layouts/";
    private static final String EXTENSION = ".yaml";
    static final Pattern ID = Pattern.compile("\\w[\\w.@+-]*");
    private static final Map<String, Definitions> PARSED = new ConcurrentHashMap<>();

    private BuiltInFiles() {}

    static Optional<Definitions> find(String id) {
        return Optional.ofNullable(PARSED.computeIfAbsent(
                id,
                _ -> text(id).map(text ->
                                new Definitions(id, Node.parse(id + EXTENSION, text), (other, _) -> find(other)))
                        .orElse(null)));
    }

    static Optional<String> text(String id) {
        if (!ID.matcher(id).matches() || id.indexOf('.') < 0) {
            return Optional.empty();
        }
        String resource = "/" + FOLDER + id.substring(0, id.indexOf('.')) + "/" + id + EXTENSION;
        try (InputStream in = BuiltInFiles.class.getResourceAsStream(resource)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Layout.Summary> summaries() {
        return Index.SUMMARIES;
    }

    /**
     * Parsing every file would take most of the time that one decode may, so the summaries come from three lines of
     * each. A test holds them to what the whole files say.
     */
    private static final class Index {
        static final List<Layout.Summary> SUMMARIES = read();

        private static List<Layout.Summary> read() {
            var summaries = new ArrayList<Layout.Summary>();
            for (String file : files()) {
                String id = file.substring(file.lastIndexOf('/') + 1, file.length() - EXTENSION.length());
                String text = text(id).orElseThrow();
                String size = line(text, "size");
                if (!size.isEmpty()) {
                    String most = line(text, "max_size");
                    String prefixes = line(text, "log_prefixes");
                    summaries.add(new Layout.Summary(
                            id,
                            Integer.parseInt(size),
                            Integer.parseInt(most.isEmpty() ? size : most),
                            prefixes.isEmpty()
                                    ? List.of()
                                    : Node.parse(id, prefixes).items().stream()
                                            .map(Node::text)
                                            .toList()));
                }
            }
            return List.copyOf(summaries);
        }

        private static String line(String text, String key) {
            int start = text.indexOf("\n" + key + ":");
            return start < 0
                    ? ""
                    : text.substring(start + key.length() + 2, text.indexOf('\n', start + 1))
                            .strip();
        }

        private static List<String> files() {
            // Not every jar lists its folders, so find the folder through a file that is always in it.
            URL known =
                    Objects.requireNonNull(BuiltInFiles.class.getResource("/" + FOLDER + "verbs/verbs.common.yaml"));
            try {
                if (known.openConnection() instanceof JarURLConnection jar) {
                    return layoutFiles(
                            jar.getJarFile().stream().map(JarEntry::getName).filter(name -> name.startsWith(FOLDER)));
                }
                try (Stream<Path> walk = Files.walk(Path.of(known.toURI().resolve("..")))) {
                    return layoutFiles(walk.map(path -> String.valueOf(path.getFileName())));
                }
            } catch (IOException | URISyntaxException e) {
                throw new IllegalStateException("the built-in layouts cannot be listed", e);
            }
        }

        private static List<String> layoutFiles(Stream<String> names) {
            return names.filter(name -> name.endsWith(EXTENSION)).toList();
        }
    }
}
