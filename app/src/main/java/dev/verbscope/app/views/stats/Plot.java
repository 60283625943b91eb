package dev.verbscope.app.views.stats;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The history of some objects over a range of one timeline, from a few hundred samples of each however long that is.
 *
 * @param axis the samples that tie positions to times, in order
 * @param moving the metrics that change in the range, the most telling first
 * @param families see {@link Families}
 */
record Plot(
        Query query,
        Map<ObjectId, List<Sample>> histories,
        Map<Metric, List<Trace>> traces,
        List<Sample> axis,
        List<Metric> moving,
        Map<ObjectId, String> families) {
    record Query(Timeline timeline, long from, long to, List<ObjectId> objects, int samples) {
        boolean sameRange(Query other) {
            return timeline.equals(other.timeline) && from == other.from && to == other.to && samples == other.samples;
        }
    }

    /** Reads the histories that an earlier plot does not have. This may be slow. */
    static Plot load(Query query, @Nullable Plot earlier, Progress progress) {
        var histories = new HashMap<ObjectId, List<Sample>>();
        if (earlier != null && earlier.query.sameRange(query) && earlier.histories.size() < 1000) {
            histories.putAll(earlier.histories);
        }
        var traces = new LinkedHashMap<Metric, List<Trace>>();
        List<Sample> axis = List.of();
        for (int i = 0; i < query.objects.size(); i++) {
            progress.advance(i, query.objects.size());
            ObjectId id = query.objects.get(i);
            List<Sample> samples =
                    histories.computeIfAbsent(id, _ -> query.timeline.history(id, query.from, query.to, query.samples));
            if (!samples.isEmpty()) {
                for (Metric metric : Metric.of(
                        id.kind(), samples.getLast().gauges(), samples.getLast().counters())) {
                    traces.computeIfAbsent(metric, _ -> new ArrayList<>()).add(new Trace(metric, id, samples));
                }
            }
            axis = samples.size() > axis.size() ? samples : axis;
        }
        List<Metric> moving = traces.keySet().stream()
                .filter(metric ->
                        traces.getOrDefault(metric, List.of()).stream().anyMatch(Trace::moves))
                .sorted(Comparator.comparingInt(metric -> rank(metric, traces.getOrDefault(metric, List.of()))))
                .toList();
        return new Plot(
                query,
                histories,
                traces,
                axis,
                moving,
                Families.of(query.timeline.stateAt(query.to - 1), query.objects));
    }

    /** What tells most about a transfer: rates and windows, the network's queues, trouble, and then plain traffic. */
    private static int rank(Metric metric, List<Trace> traces) {
        Unit unit = traces.getFirst().unit();
        if (metric.kind() == ObjectKind.SWITCH) {
            // Its totals only repeat its ports'.
            return 8;
        }
        if (!metric.counter()) {
            return unit == Unit.BITS_PER_SECOND ? 0 : unit == Unit.BYTES || unit == Unit.NANOSECONDS ? 1 : 5;
        } else if (traces.getFirst().object().enclosing(ObjectKind.SWITCH).isPresent() && unit != Unit.BYTES) {
            return Counters.severity(metric.name()) == Severity.INFO ? 6 : 2;
        } else if (Counters.severity(metric.name()).atLeast(Severity.WARNING)) {
            return 3;
        }
        return unit == Unit.BYTES ? 4 : 7;
    }

    List<Trace> traces(Metric metric) {
        return traces.getOrDefault(metric, List.of());
    }

    /** Whether time passes in the range, so that there can be rates and an axis of time. */
    boolean timed() {
        return !axis.isEmpty()
                && axis.getFirst().time() != Event.NO_TIME
                && axis.getLast().time() > axis.getFirst().time();
    }
}
