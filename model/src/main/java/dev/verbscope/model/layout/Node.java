package dev.verbscope.model.layout;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLParser;

/**
 * A piece of a layout file that knows its line. Scalars stay text, so that YAML never decides what "4:0" or "NO" is.
 *
 * @param value a String, a List of nodes or a Map from String to node
 */
record Node(String file, int line, Object value) {
    private static final YAMLFactory YAML = new YAMLFactory();

    static Node parse(String file, String text) {
        try (JsonParser parser = YAML.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                throw new InputException(file, "the file is empty");
            }
            Node root = read(file, parser);
            if (parser.nextToken() != null) {
                throw new InputException(file, parser.currentTokenLocation().getLineNr(), "a file holds one layout");
            }
            return root;
        } catch (JacksonException e) {
            throw syntaxError(file, e);
        }
    }

    private static InputException syntaxError(String file, JacksonException e) {
        if (e.getCause() instanceof MarkedYamlEngineException marked) {
            int line = marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
            return new InputException(file, line, "not valid YAML: " + marked.getProblem(), e);
        }
        int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
        return new InputException(file, line, "not valid YAML: " + e.getOriginalMessage(), e);
    }

    private static Node read(String file, JsonParser parser) {
        int line = parser.currentTokenLocation().getLineNr();
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            var items = new ArrayList<Node>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(file, parser));
            }
            return new Node(file, line, items);
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            var entries = new LinkedHashMap<String, Node>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                int keyLine = parser.currentTokenLocation().getLineNr();
                parser.nextToken();
                if (entries.put(key, new Node(file, keyLine, read(file, parser).value())) != null) {
                    throw new InputException(file, keyLine, "'" + key + "' is given twice");
                }
            }
            return new Node(file, line, entries);
        }
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            throw new InputException(file, line, "YAML aliases are not read; put shared fields under 'groups'");
        }
        return new Node(file, line, parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getString());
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

    boolean isMap() {
        return value instanceof Map;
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

    String text(String key) {
        Node found = get(key);
        return found == null ? "" : found.text().strip();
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
