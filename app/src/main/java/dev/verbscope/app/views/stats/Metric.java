package dev.verbscope.app.views.stats;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.CounterMeaning;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A counter or a gauge, as all objects of one kind have it. */
record Metric(ObjectKind kind, String name, boolean counter) {
    /** An object's gauges, then its counters. */
    static List<Metric> of(ObjectKind kind, Values gauges, Values counters) {
        return Stream.concat(
                        gauges.names().stream().map(name -> new Metric(kind, name, false)),
                        counters.names().stream().map(name -> new Metric(kind, name, true)))
                .toList();
    }

    Optional<CounterMeaning> meaning() {
        return Counters.meaning(name);
    }

    String explanation() {
        return meaning().map(CounterMeaning::meaning).orElse("");
    }

    /** How many of its unit one step of the counter stands for. */
    int scale() {
        return counter ? meaning().map(CounterMeaning::scale).orElse(1) : 1;
    }

    /** The unit to spell a level or a total in, given one of the source's values. */
    Unit unit(@Nullable Value value) {
        if (counter && meaning().filter(CounterMeaning::countsBytes).isPresent()) {
            return Unit.BYTES;
        }
        return value != null && value.plain() instanceof Value.Quantity(var _, Unit unit) && unit != Unit.NUMBER
                ? unit
                : Unit.COUNT;
    }

    String title() {
        return kind.label() + " · " + name;
    }

    /** A rate of this unit a second: bytes as "25 Gb/s", and anything else as "1.2 k/s". */
    static String rate(double perSecond, Unit unit) {
        return switch (unit) {
            case BYTES -> Quantities.bitRate(8 * perSecond);
            case NANOSECONDS -> Unit.PER_MILLION.format(Math.round(perSecond / 1e3));
            default -> compact(perSecond) + "/s";
        };
    }

    static String compact(double value) {
        int thousands = Math.clamp((long) (Math.log10(Math.max(1, value)) / 3), 0, 4);
        return Quantities.rounded(value / Math.pow(1000, thousands))
                + List.of("", " k", " M", " G", " T").get(thousands);
    }
}
