package dev.verbscope.model.scenario;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a file against {@link ScenarioKeys}, so that its readers meet only known keys and values in range. */
final class KeyCheck {
    private KeyCheck() {}

    static void check(Node node, String section) {
        List<Key> keys = ScenarioKeys.keys(section);
        String where = section.equals(ScenarioKeys.ROOT) ? "" : " in " + node.key();
        if (section.equals(ScenarioKeys.OP) || section.equals(ScenarioKeys.INTERRUPT)) {
            String name = operationName(node);
            keys = new ArrayList<>(ScenarioKeys.keys(ScenarioKeys.operation(name)));
            keys.addAll(ScenarioKeys.keys(ScenarioKeys.OP));
            if (section.equals(ScenarioKeys.INTERRUPT)) {
                keys.addAll(ScenarioKeys.keys(section));
            }
            where = " in " + name;
        }
        for (Node value : node.entries().values()) {
            Key key = find(keys, value.key());
            if (key != null) {
                if (node.get(key.name()).line() != value.line()
                        || node.get(key.name()).column() != value.column()) {
                    throw value.error("'" + key.name() + "' is given twice");
                }
                check(value, key);
            } else if (section.equals(ScenarioKeys.SETUP) && isSide(value, keys)) {
                check(value, ScenarioKeys.SIDE);
            } else {
                List<String> known = keys.stream().map(Key::name).toList();
                String nearest = Words.suggestion(value.key(), known);
                throw value.error("unknown key '" + value.key() + "'" + where
                        + (nearest.isEmpty() ? "; expected " + Words.list(known, "or") : nearest));
            }
        }
    }

    static String operationName(Node op) {
        if (!op.isMap()) {
            throw op.error("an operation looks like {op: run}");
        } else if (!op.get("op").present()) {
            boolean joined = op.entries().keySet().stream().anyMatch(key -> key.startsWith("op:"));
            throw op.error(
                    joined
                            ? "YAML needs a space after each colon, as in {op: run}"
                            : "this operation has no 'op' to say what it does");
        }
        return op.get("op").choice(ScenarioKeys.keys(ScenarioKeys.OP).getFirst().choices());
    }

    static @Nullable Key find(List<Key> keys, String name) {
        for (Key key : keys) {
            if (key.name().equalsIgnoreCase(name)) {
                return key;
            }
        }
        return null;
    }

    /** A mistyped "link" has keys under it too, but not those of a side. */
    private static boolean isSide(Node value, List<Key> setupKeys) {
        if (value.present() && !value.isMap()) {
            return false;
        }
        return value.entries().keySet().stream()
                        .allMatch(name -> find(ScenarioKeys.keys(ScenarioKeys.SIDE), name) != null)
                || value.key().length() < 3
                || Words.nearest(value.key(), setupKeys.stream().map(Key::name).toList())
                        .isEmpty();
    }

    private static void check(Node value, Key key) {
        if (!value.present()) {
            return;
        }
        switch (key.type()) {
            case TEXT -> value.text();
            case FLAG -> value.flag(false);
            case CHOICE -> value.choice(key.choices());
            case CHOICES -> value.names().forEach(item -> item.choice(key.choices()));
            case SECTION -> check(value, key.section());
            case SECTIONS -> value.items().forEach(item -> check(item, key.section()));
            case NUMBER -> {
                if (key.most() >= 0) {
                    inRange(value, value.number(), key.least(), key.most());
                }
            }
            case DECIMAL -> inRange(value, value.decimal().doubleValue(), key.least(), key.most());
            case ANY -> {}
        }
    }

    static long inRange(Node value, long number, long least, long most) {
        if (number < least || number > most) {
            throw outside(value, least, most);
        }
        return number;
    }

    private static void inRange(Node value, double number, long least, long most) {
        if (number < (double) least || number > (double) most) {
            throw outside(value, least, most);
        }
    }

    private static InputException outside(Node value, long least, long most) {
        return value.wrong("from " + (least < 0 ? "-" : "") + Quantities.grouped(Math.abs(least)) + " to "
                + Quantities.grouped(most));
    }
}
