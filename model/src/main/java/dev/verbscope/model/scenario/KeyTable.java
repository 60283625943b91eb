package dev.verbscope.model.scenario;

import static dev.verbscope.model.scenario.Key.section;
import static dev.verbscope.model.scenario.Key.sections;
import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Collects the sections of {@link ScenarioKeys}, in the order in which they are defined. */
final class KeyTable {
    final Map<String, List<Key>> sections = new LinkedHashMap<>();
    /** Each operation's name, with a sentence on what it does. */
    final Map<String, String> operations = new LinkedHashMap<>();

    List<Key> keys(String section) {
        return requireNonNull(sections.get(section), section);
    }

    void define(String section, Key... keys) {
        sections.put(section, List.of(keys));
    }

    void extend(String section, String base, Key... keys) {
        sections.put(
                section, Stream.concat(Stream.of(keys), keys(base).stream()).toList());
    }

    void operation(String name, String description, Key... keys) {
        operations.put(name, description);
        define(ScenarioKeys.operation(name), keys);
    }
}
