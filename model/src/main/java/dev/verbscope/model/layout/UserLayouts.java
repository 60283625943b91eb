package dev.verbscope.model.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One reading of the user's folder of layouts. A file with a mistake gives a problem and no layout, and spoils no
 * other file.
 *
 * @param files the file that each layout came from
 */
record UserLayouts(Map<String, Layout> layouts, Map<String, Path> files, List<InputException> problems) {
    private static final int MAX_FILE_BYTES = 1 << 20;

    static UserLayouts read(Path folder) {
        var problems = new ArrayList<InputException>();
        var files = new HashMap<String, Path>();
        var unread = new HashMap<String, Path>();
        var parsed = new LinkedHashMap<String, Definitions>();
        // A file that names its own id means the built-in layout that it replaces.
        Definitions.Library library = (id, asking) ->
                Optional.ofNullable(id.equals(asking) ? null : parsed.get(id)).or(() -> BuiltInFiles.find(id));
        for (Path file : list(folder, problems)) {
            try {
                Node root = parse(file);
                String id = id(file, root);
                if (files.putIfAbsent(id, file) != null) {
                    throw root.error(files.get(id) + " already has the id " + id);
                }
                parsed.put(id, new Definitions(id, withDefaults(id, root), library));
            } catch (InputException e) {
                unread.put(stem(file), file);
                problems.add(e);
            }
        }
        var layouts = new HashMap<String, Layout>();
        parsed.forEach((id, file) -> {
            try {
                file.root().allowOnly(LayoutReader.KEYS);
                if (file.root().has("fields") || file.root().has("size")) {
                    layouts.put(id, LayoutReader.read(file));
                }
            } catch (InputException e) {
                problems.add(e);
            }
        });
        unread.forEach(files::putIfAbsent);
        return new UserLayouts(layouts, files, List.copyOf(problems));
    }

    /** Each file's name, size and time: what changes when one is saved, added or removed. */
    static List<String> stamp(Path folder) {
        return list(folder, new ArrayList<>()).stream()
                .map(file -> file + " " + file.toFile().length() + " "
                        + file.toFile().lastModified())
                .toList();
    }

    private static List<Path> list(Path folder, List<InputException> problems) {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.filter(UserLayouts::isLayoutFile).sorted().toList();
        } catch (IOException e) {
            problems.add(InputException.of(folder.toString(), e));
            return List.of();
        }
    }

    private static boolean isLayoutFile(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return !name.startsWith(".") && (name.endsWith(".yaml") || name.endsWith(".yml")) && Files.isRegularFile(file);
    }

    private static Node parse(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new InputException(file.toString(), "a layout file may be at most 1 MiB");
            }
            return Node.parse(file.toString(), new String(Files.readAllBytes(file), UTF_8));
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    /** A file that replaces a built-in layout keeps whatever it does not restate, such as the log prefixes. */
    private static Node withDefaults(String id, Node root) {
        var entries = new LinkedHashMap<String, Node>();
        BuiltInFiles.find(id).ifPresent(builtIn -> entries.putAll(builtIn.root().entries()));
        entries.putAll(root.entries());
        return new Node(root.file(), root.line(), entries);
    }

    private static String stem(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.substring(0, name.lastIndexOf('.'));
    }

    private static String id(Path file, Node root) {
        String id = root.has("id") ? root.text("id") : stem(file);
        if (!BuiltInFiles.ID.matcher(id).matches()) {
            throw root.error("'" + id + "' is not an id; give an 'id' of letters, digits and . _ - @ +");
        }
        return id;
    }
}
