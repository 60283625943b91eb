package dev.verbscope.model.timeline.counters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The table of known counters, and arithmetic on counters that wrap or are reset. */
public final class Counters {
    private static final Map<String, CounterMeaning> KNOWN = load();

    private Counters() {}

    public static Optional<CounterMeaning> meaning(String name) {
        return Optional.ofNullable(KNOWN.get(name));
    }

    /** How much it matters that a counter rises. An unknown counter is taken for routine. */
    public static Severity severity(String name) {
        return meaning(name).map(CounterMeaning::severity).orElse(Severity.INFO);
    }

    /**
     * How far a counter rose between two readings, or empty if it was reset and so nobody can tell. The kernel does
     * not say how wide a counter is, so a fall from the top eighth of 32 or 64 bits to the bottom eighth is a wrap.
     */
    public static OptionalLong increase(long before, long after) {
        if (Long.compareUnsigned(after, before) >= 0) {
            return OptionalLong.of(after - before);
        } else if (before >>> 29 == 7 && after >>> 29 == 0) {
            return OptionalLong.of((after - before) & 0xffff_ffffL);
        }
        return before >>> 61 == 7 && after >>> 61 == 0 ? OptionalLong.of(after - before) : OptionalLong.empty();
    }

    /** As {@link #increase(long, long)}, and also empty if either reading lacks the counter. */
    public static OptionalLong increase(String name, Values before, Values after) {
        OptionalLong from = before.number(name);
        OptionalLong to = after.number(name);
        return from.isEmpty() || to.isEmpty() ? OptionalLong.empty() : increase(from.getAsLong(), to.getAsLong());
    }

    /**
     * A counter's rate a second in its {@link CounterMeaning#unit unit}, with the scale applied. Empty across a reset,
     * and where no time is known to have passed.
     */
    public static OptionalDouble rate(String name, Sample before, Sample after) {
        OptionalLong rise = increase(name, before.counters(), after.counters());
        if (rise.isEmpty() || before.time() == Event.NO_TIME || after.time() <= before.time()) {
            return OptionalDouble.empty();
        }
        double scale = meaning(name).map(CounterMeaning::scale).orElse(1);
        return OptionalDouble.of(scale * (double) rise.getAsLong() * 1e9 / (double) (after.time() - before.time()));
    }

    private static Map<String, CounterMeaning> load() {
        var known = new HashMap<String, CounterMeaning>();
        try (InputStream table = Objects.requireNonNull(Counters.class.getResourceAsStream("counters.tsv"))) {
            for (String line : new String(table.readAllBytes(), UTF_8).lines().toList()) {
                if (!line.isBlank() && !line.startsWith("#")) {
                    String[] cells = line.split("\t", -1);
                    int scale = Integer.parseInt(cells[2]);
                    known.put(
                            cells[0],
                            new CounterMeaning(cells[0], cells[1], scale, Severity.valueOf(cells[3]), cells[4]));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return known;
    }
}
