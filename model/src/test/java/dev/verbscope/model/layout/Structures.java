package dev.verbscope.model.layout;

import java.util.LinkedHashMap;

/** Builds structures for tests. */
public final class Structures {
    private Structures() {}

    /** From assignments such as "ipv4=1 ttl=64". */
    public static Decoded of(String id, String assignments) {
        var values = new LinkedHashMap<String, String>();
        for (String assignment : assignments.split(" ", -1)) {
            String[] parts = assignment.split("=", 2);
            values.put(parts[0], parts[1]);
        }
        Layout layout = Catalog.builtIn(id);
        return layout.decode(Editor.encode(layout, values));
    }
}
