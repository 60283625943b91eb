package dev.verbscope.model.layout;

import dev.verbscope.model.base.Documents;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a layout file that knows its line. Scalars stay text, so that YAML never decides what "4:0" or "NO" is.
 *
 * @param value a String, a List of nodes or a Map from String to node
 */
record Node(String file, int line, Object value) {
    static Node parse(String file, String text) {
        Documents.Maker<Node> maker = (_, line, _, value) -> new Node(
                file,
                line,
                value != null && (value instanceof List || value instanceof Map) ? value : Objects.toString(value, ""));
        try {
            return new Documents<>(maker, "groups").parse(text);
        } catch (InputException e) {
            throw e.in(file);
        }
    }

    InputException error(String reason) {
        return new InputException(file, line, reason);
    }

    /** Runs a step, and gives this node's place to any error that has none. */
    <T> T placing(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw e.file().isEmpty() ? new InputException(file, line, e.reason(), e) : e;
        }
    }

    boolean isText() {
        return value instanceof String;
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw error("expected a single value, not a list or a mapping");
    }

    int number(int least, int most) {
        long number = placing(() -> Literals.number(text()));
        if (number < least || number > most) {
            throw error(text() + " is not between " + least + " and " + most);
        }
        return (int) number;
    }

    /** The constant that this word spells. */
    <T> T choice(T[] options, Function<T, String> spelling) {
        var known = new ArrayList<String>();
        for (T option : options) {
            if (spelling.apply(option).equalsIgnoreCase(text())) {
                return option;
            }
            known.add(spelling.apply(option));
        }
        throw error("'" + text() + "' is not one of " + Words.list(known, "or"));
    }

    /** The items of a list. Anything else stands for a list of one, and nothing for a list of none. */
    @SuppressWarnings("unchecked")
    List<Node> items() {
        return value instanceof List ? (List<Node>) value : value.equals("") ? List.of() : List.of(this);
    }

    @SuppressWarnings("unchecked")
    Map<String, Node> entries() {
        if (value instanceof Map) {
            return (Map<String, Node>) value;
        }
        throw error("expected a mapping, such as {key: value}");
    }

    @Nullable
    Node get(String key) {
        return entries().get(key);
    }

    boolean has(String key) {
        return entries().containsKey(key);
    }

    Node require(String key) {
        Node found = get(key);
        if (found == null) {
            throw error("'" + key + "' is missing");
        }
        return found;
    }

    /** On one line; empty if there is no such key. */
    String text(String key) {
        Node found = get(key);
        return found == null ? "" : found.text().strip().replace('\n', ' ');
    }

    int number(String key, int least, int most, int otherwise) {
        Node found = get(key);
        return found == null ? otherwise : found.number(least, most);
    }

    List<Node> items(String key) {
        Node found = get(key);
        return found == null ? List.of() : found.items();
    }

    Map<String, Node> entries(String key) {
        Node found = get(key);
        return found == null ? Map.of() : found.entries();
    }

    void allowOnly(Collection<String> keys) {
        entries().forEach((key, node) -> {
            if (!keys.contains(key)) {
                boolean prose = node.value().equals("");
                throw node.error("unknown key '" + key + "'"
                        + (prose ? "; text with a comma needs quotes around it" : Words.suggestion(key, keys)));
            }
        });
    }
}
