package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.counters.CounterMeaning;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A metric at the cursor. Over several objects a counter is their sum, and a gauge their mean.
 *
 * @param rate empty for a gauge, and where no time has passed
 */
record StatsRow(Metric metric, String objects, boolean several, Reading value, String rate) {
    private static final long SECOND = 1_000_000_000;

    /** A row for each metric of some objects. {@code plot} lends the earlier samples that rates need. This may be slow. */
    static List<StatsRow> read(Moment moment, List<ObjectId> objects, @Nullable Plot plot) {
        var holders = new LinkedHashMap<Metric, List<ObjectState>>();
        for (ObjectId id : objects) {
            moment.state()
                    .object(id)
                    .ifPresent(object -> Metric.of(id.kind(), object.gauges(), object.counters())
                            .forEach(metric -> holders.computeIfAbsent(metric, _ -> new ArrayList<>())
                                    .add(object)));
        }
        long now = moment.event() == null ? Event.NO_TIME : moment.event().time();
        Map<ObjectId, Sample> earlier = now == Event.NO_TIME ? Map.of() : earlier(moment, now, objects, plot);
        var rows = new ArrayList<StatsRow>();
        holders.forEach((metric, states) -> {
            List<ObjectState> before = states.stream()
                    .flatMap(each -> moment.before().object(each.id()).stream())
                    .toList();
            Value value = combined(metric, states);
            rows.add(new StatsRow(
                    metric,
                    states.size() == 1
                            ? states.getFirst().id().label()
                            : Words.count(states.size(), metric.kind().label()),
                    states.size() > 1,
                    new Reading(value, before.isEmpty() ? null : combined(metric, before)),
                    metric.counter() ? rate(metric, states, earlier, now, metric.unit(value)) : ""));
        });
        return rows;
    }

    private static Value combined(Metric metric, List<ObjectState> states) {
        List<Value> values = states.stream()
                .flatMap(each ->
                        Stream.ofNullable((metric.counter() ? each.counters() : each.gauges()).get(metric.name())))
                .toList();
        LongSummaryStatistics numbers =
                values.stream().flatMapToLong(value -> value.asLong().stream()).summaryStatistics();
        if (numbers.getCount() == 0 || (values.size() == 1 && !metric.counter())) {
            return values.isEmpty() ? new Value.Unknown("Not reported.") : values.getFirst();
        }
        Unit unit = metric.unit(values.getFirst());
        Value value = new Value.Quantity(
                metric.counter() ? numbers.getSum() * metric.scale() : Math.round(numbers.getAverage()), unit);
        return numbers.getCount() < values.size() || values.stream().anyMatch(Value.Inferred.class::isInstance)
                ? value.inferred()
                : value;
    }

    /** Each object a little before now: by a hundredth of the charted time, and by about a second at most. */
    private static Map<ObjectId, Sample> earlier(Moment moment, long now, List<ObjectId> objects, @Nullable Plot plot) {
        var samples = new HashMap<ObjectId, Sample>();
        if (plot == null || !plot.timed()) {
            return samples;
        }
        long gap = Math.clamp(
                (plot.axis().getLast().time() - plot.axis().getFirst().time()) / 100, 1, SECOND);
        for (ObjectId id : objects) {
            plot.histories().getOrDefault(id, List.of()).reversed().stream()
                    .filter(sample -> sample.time() != Event.NO_TIME && sample.time() <= now - gap)
                    .findFirst()
                    .ifPresent(sample -> samples.put(id, sample));
        }
        if (samples.values().stream().anyMatch(sample -> now - sample.time() > 3 * SECOND)) {
            long index = Search.indexAt(moment.timeline(), now - SECOND);
            samples.replaceAll((id, coarse) -> moment.timeline().history(id, index, index + 1, 1).stream()
                    .findFirst()
                    .orElse(coarse));
        }
        return samples;
    }

    private static String rate(
            Metric metric, List<ObjectState> states, Map<ObjectId, Sample> earlier, long now, Unit unit) {
        double sum = Double.NaN;
        for (ObjectState object : states) {
            Sample before = earlier.get(object.id());
            if (before != null
                    && before.counters().number(metric.name()).isPresent()
                    && object.counters().number(metric.name()).isPresent()) {
                OptionalDouble rate = Counters.rate(metric.name(), before, object.sample(0, now));
                if (rate.isEmpty()) {
                    return before.time() < object.sample(0, now).time() ? "reset" : "";
                }
                sum = (Double.isNaN(sum) ? 0 : sum) + rate.getAsDouble();
            }
        }
        return Double.isNaN(sum) ? "" : sum == 0 ? "0" : Metric.rate(sum, unit);
    }

    /** What the value counts, where its spelling does not say. */
    String unit() {
        if (several && !metric.counter()) {
            return "mean";
        }
        return metric.meaning()
                .filter(meaning -> metric.counter() && !meaning.countsBytes())
                .map(CounterMeaning::unit)
                .orElse("");
    }

    /** Whether this counts trouble, and there has been some. */
    boolean troubled() {
        return metric.counter()
                && Counters.severity(metric.name()).atLeast(Severity.WARNING)
                && value.value().asLong().orElse(0) != 0;
    }

    /** As the name's cell is copied. */
    @Override
    public String toString() {
        return metric.name();
    }

    boolean matches(String filter) {
        return (metric.title() + " " + metric.explanation())
                .toLowerCase(Locale.ROOT)
                .contains(filter.strip().toLowerCase(Locale.ROOT));
    }
}
