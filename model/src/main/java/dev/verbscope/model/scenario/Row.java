package dev.verbscope.model.scenario;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A small map in the order filled, at a fifth of a hash map's size, since a run may have a million. */
final class Row extends AbstractMap<String, @Nullable Object> {
    private final List<@Nullable Object> keysAndValues = new ArrayList<>();

    Row with(String key, @Nullable Object value) {
        for (int at = 0; at < keysAndValues.size(); at += 2) {
            if (key.equals(keysAndValues.get(at))) {
                keysAndValues.set(at + 1, value);
                return this;
            }
        }
        keysAndValues.add(key);
        keysAndValues.add(value);
        return this;
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        var entries = new LinkedHashMap<String, @Nullable Object>();
        for (int at = 0; at < keysAndValues.size(); at += 2) {
            entries.put(String.valueOf(keysAndValues.get(at)), keysAndValues.get(at + 1));
        }
        return entries.entrySet();
    }
}
