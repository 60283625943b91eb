package dev.verbscope.model.layout;

import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Enumeration.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A layout file, and the enums, groups and other files that it can name. */
record Definitions(String id, Node root, Library library) {
    /** Finds another file on behalf of the one with the id {@code asking}. */
    interface Library {
        Optional<Definitions> find(String id, String asking);
    }

    /** A list of entries, and the file whose names they use. */
    record Group(
            Definitions home, List<Node> entries, @Nullable Node word) {}

    /** The group or the layout that a {@code use} names. */
    Group group(Node name) {
        for (Definitions file : visible()) {
            Node group = file.root.entries("groups").get(name.text());
            if (group != null) {
                return new Group(file, group.items(), file.root.get("word"));
            }
        }
        Definitions layout =
                library.find(name.text(), id).orElseThrow(() -> unknown(name, "groups", "group or layout"));
        return new Group(layout, layout.root.items("fields"), layout.root.get("word"));
    }

    /** A table written in place, or the name of one. */
    Enumeration enumeration(Node node) {
        if (!node.isText()) {
            return table(node);
        }
        for (Definitions file : visible()) {
            Node table = file.root.entries("enums").get(node.text());
            if (table != null) {
                return table(table);
            }
        }
        throw unknown(node, "enums", "enum");
    }

    private static Enumeration table(Node table) {
        var constants = new ArrayList<Constant>();
        table.entries().forEach((key, entry) -> {
            long value = entry.placing(() -> Literals.number(key));
            List<Node> words = entry.items();
            if (words.isEmpty() || words.size() > 2) {
                throw entry.error("expected NAME or [NAME, explanation]; text with a comma needs quotes around it");
            }
            String doc = words.size() == 2 ? words.getLast().text() : "";
            for (String name : words.getFirst().text().split(" or ", -1)) {
                constants.add(new Constant(value, name, doc));
            }
        });
        return new Enumeration(constants);
    }

    private List<Definitions> visible() {
        var files = new ArrayList<>(List.of(this));
        for (Node name : root.items("import")) {
            files.add(library.find(name.text(), id)
                    .orElseThrow(() -> name.error("there is no file '" + name.text() + "' to import")));
        }
        return files;
    }

    private RuntimeException unknown(Node name, String section, String what) {
        List<String> known = visible().stream()
                .flatMap(file -> file.root.entries(section).keySet().stream())
                .toList();
        return name.error("there is no " + what + " '" + name.text() + "'" + Words.suggestion(name.text(), known));
    }
}
