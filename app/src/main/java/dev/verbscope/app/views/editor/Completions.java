package dev.verbscope.app.views.editor;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.model.scenario.Key;
import dev.verbscope.model.scenario.ScenarioKeys;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What may be typed at a place in a scenario, by the table that checks scenarios. */
final class Completions {
    /** {@code insert} replaces the word that has been begun. */
    record Offer(String name, String insert, String description) {}

    private Completions() {}

    /** The word that ends the text. */
    static String begun(String before) {
        int start = before.length();
        while (start > 0 && (Character.isLetterOrDigit(before.charAt(start - 1)) || before.charAt(start - 1) == '_')) {
            start--;
        }
        return before.substring(start);
    }

    /** Offers for the end of a text, those that start with the word begun there before those that contain it. */
    static List<Offer> at(String before, List<String> sides) {
        String word = begun(before).toLowerCase(Locale.ROOT);
        return all(before.substring(0, before.length() - word.length()), sides).stream()
                .filter(offer -> offer.name().toLowerCase(Locale.ROOT).contains(word))
                .sorted(Comparator.comparing(
                        offer -> !offer.name().toLowerCase(Locale.ROOT).startsWith(word)))
                .toList();
    }

    /** What the word that ends the text means; for a value with no meaning of its own, what its key does. */
    static Optional<Offer> explain(String upToWordEnd) {
        String word = begun(upToWordEnd);
        return all(upToWordEnd.substring(0, upToWordEnd.length() - word.length()), List.of()).stream()
                .filter(offer -> offer.name().equalsIgnoreCase(word))
                .findFirst();
    }

    private static List<Offer> all(String before, List<String> sides) {
        YamlScan scan = YamlScan.of(before, (_, _, _) -> {});
        List<YamlScan.Level> maps = scan.maps();
        if (scan.endsInProse() || maps.isEmpty()) {
            return List.of();
        }
        String section = ScenarioKeys.ROOT;
        for (YamlScan.Level outer : maps.subList(0, maps.size() - 1)) {
            boolean setup = section.equals(ScenarioKeys.SETUP);
            section = find(section, outer).map(Key::section).orElse(setup ? ScenarioKeys.SIDE : "");
        }
        YamlScan.Level inner = maps.getLast();
        if (!inner.key().isEmpty()) {
            return find(section, inner).map(key -> values(key, sides)).orElse(List.of());
        }
        return keys(section, inner).stream()
                .filter(key -> !inner.keys().contains(key.name()))
                .map(key -> new Offer(key.name(), key.name() + ": ", key.description()))
                .toList();
    }

    private static Optional<Key> find(String section, YamlScan.Level level) {
        return keys(section, level).stream()
                .filter(key -> key.name().equals(level.key()))
                .findFirst();
    }

    private static List<Key> keys(String section, YamlScan.Level level) {
        if (section.isEmpty()) {
            return List.of();
        }
        var keys = new LinkedHashMap<String, Key>();
        boolean operation = section.equals(ScenarioKeys.OP) || section.equals(ScenarioKeys.INTERRUPT);
        if (operation && ScenarioKeys.operations().containsKey(level.operation())) {
            ScenarioKeys.keys(ScenarioKeys.operation(level.operation()))
                    .forEach(key -> keys.putIfAbsent(key.name(), key));
        }
        Stream.of(operation ? ScenarioKeys.OP : section, section)
                .flatMap(each -> ScenarioKeys.keys(each).stream())
                .forEach(key -> keys.putIfAbsent(key.name(), key));
        return List.copyOf(keys.values());
    }

    private static List<Offer> values(Key key, List<String> sides) {
        var names = new ArrayList<>(key.type() == Key.Type.FLAG ? List.of("true", "false") : key.choices());
        if (List.of("side", "peer", "dest_qp_num").contains(key.name())) {
            names.addAll(0, sides);
        }
        return names.stream()
                .map(name -> new Offer(name, name, meaning(key, name)))
                .toList();
    }

    private static String meaning(Key key, String value) {
        return switch (key.name()) {
            case "op" -> ScenarioKeys.operations().getOrDefault(value, "");
            case "mask" -> Looks.sentence(QpAttribute.valueOf(value).meaning());
            case "state" -> QpState.valueOf(value).meaning();
            default -> key.description();
        };
    }
}
