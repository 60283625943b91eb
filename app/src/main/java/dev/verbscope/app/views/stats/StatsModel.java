package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches the rows and the history for a moment, off the FX thread, and holds what the user chose to see of them. */
final class StatsModel {
    private static final int SAMPLES = 400;
    private static final int FIRST_SAMPLES = 40;
    private static final int MOST_LANES = 5;
    private static final int MOST_SOURCES = 6;

    /** Up to here a run is a story told in steps; beyond it, traffic that flows in time. */
    private static final long SHORT_RUN = 2_000;

    /** From here a rough chart is shown first. */
    private static final long LONG_RUN = 100_000;

    private record Fetched(Scope scope, List<ObjectId> objects, List<StatsRow> rows) {}

    private record Range(long from, long to) {}

    private final Supplier<List<Timeline>> sources;
    private final Runnable changed;
    private final Latest readings;
    private final Latest histories;
    private @Nullable Moment moment;
    private Fetched fetched = new Fetched(Scope.SELECTION, List.of(), List.of());
    private List<Plot> plots = List.of();
    private Plot.@Nullable Query asked;
    private List<Timeline> askedOthers = List.of();
    private @Nullable Range zoomed;
    private @Nullable ObjectId subject;

    // Each is null until the user has chosen.
    private @Nullable Scope scope;
    private @Nullable Boolean rates;
    private @Nullable Boolean timed;
    private @Nullable List<Metric> charted;

    StatsModel(Tasks tasks, Supplier<List<Timeline>> sources, Runnable changed) {
        this.sources = sources;
        this.changed = changed;
        readings = tasks.latest();
        histories = tasks.latest("Reading the counters' history");
    }

    void show(Moment next) {
        boolean moved = moment == null || moment.index() != next.index();
        moment = next;
        // Steps go back and forth between a connection's ends, and the chart must not flicker with them.
        boolean across = next.selection() instanceof Selection.OfEvent
                && subject != null
                && next.object()
                        .flatMap(object -> object.attributes().link(Keys.PEER))
                        .equals(Optional.of(subject));
        subject = across ? subject : next.selection().object();
        if (zoomed != null && moved && (next.index() < zoomed.from || next.index() >= zoomed.to)) {
            long span = zoomed.to - zoomed.from;
            setRange(next.index() - span / 2, span);
        }
        readRows();
    }

    private void readRows() {
        Moment now = Objects.requireNonNull(moment);
        Scope chosen = scope;
        ObjectId about = subject;
        Plot plot = plots.isEmpty() || !plots.getFirst().query().timeline().equals(now.timeline())
                ? null
                : plots.getFirst();
        readings.request(_ -> fetch(now, chosen, about, plot), result -> {
            fetched = result;
            readHistory();
            changed.run();
        });
    }

    private static Fetched fetch(
            Moment moment, @Nullable Scope chosen, @Nullable ObjectId subject, @Nullable Plot plot) {
        // Flows that share a switch are there to be compared.
        Scope scope = chosen != null
                ? chosen
                : moment.state().children(null, ObjectKind.SWITCH).isEmpty() ? Scope.SELECTION : Scope.ALL;
        List<ObjectId> objects = scope.objects(moment.state(), subject);
        return new Fetched(scope, objects, StatsRow.read(moment, objects, plot));
    }

    private void readHistory() {
        Moment now = Objects.requireNonNull(moment);
        Range range = range();
        var query = new Plot.Query(now.timeline(), range.from, range.to, fetched.objects, SAMPLES);
        List<Timeline> others = fetched.scope != Scope.SOURCES
                ? List.of()
                : sources.get().stream()
                        .filter(each -> !each.equals(now.timeline()))
                        .limit(MOST_SOURCES - 1)
                        .toList();
        if (others.equals(askedOthers) && asked != null && (query.equals(asked) || littleGrown(asked, query, now))) {
            return;
        }
        boolean rough = range.to - range.from > LONG_RUN
                && now.status().phase() != Status.Phase.FOLLOWING
                && (asked == null || !asked.sameRange(query));
        asked = query;
        askedOthers = others;
        if (rough) {
            var first = new Plot.Query(query.timeline(), query.from(), query.to(), query.objects(), FIRST_SAMPLES);
            load(first, others, () -> {
                if (query.equals(asked)) {
                    load(query, others, () -> {});
                }
            });
        } else {
            load(query, others, () -> {});
        }
    }

    /** While a source loads, charting it again for every frame would take a core from the loading. */
    private static boolean littleGrown(Plot.Query was, Plot.Query is, Moment now) {
        return now.status().phase() == Status.Phase.LOADING
                && was.timeline().equals(is.timeline())
                && was.objects().equals(is.objects())
                && was.from() == is.from()
                && is.to() > was.to()
                && is.to() < was.to() + was.to() / 2;
    }

    private void load(Plot.Query query, List<Timeline> others, Runnable then) {
        List<Plot> earlier = plots;
        histories.request(
                progress -> Stream.concat(Stream.of(query), others.stream().map(StatsModel::whole))
                        .map(each -> Plot.load(each, earlierOf(each, earlier), progress))
                        .filter(plot ->
                                plot.query().equals(query) || !plot.traces().isEmpty())
                        .toList(),
                loaded -> {
                    plots = loaded;
                    then.run();
                    readRows();
                });
    }

    private static Plot.Query whole(Timeline timeline) {
        long end = timeline.end();
        return new Plot.Query(
                timeline, timeline.first(), end, Scope.ALL.objects(timeline.stateAt(end - 1), null), SAMPLES);
    }

    private static @Nullable Plot earlierOf(Plot.Query query, List<Plot> earlier) {
        return earlier.stream()
                .filter(plot -> plot.query().sameRange(query))
                .findFirst()
                .orElse(null);
    }

    private Range range() {
        Moment now = Objects.requireNonNull(moment);
        return zoomed == null || zoomed.to <= now.first() || zoomed.from >= now.end()
                ? new Range(now.first(), now.end())
                : new Range(Math.max(zoomed.from, now.first()), Math.min(zoomed.to, now.end()));
    }

    /** Magnifies by a factor, keeping a position where it is. */
    void zoom(double factor, long about) {
        Range range = range();
        double span = (double) Math.max(1, range.to - range.from);
        long next = (long) Math.max(4, factor > 1 ? Math.floor(span / factor) : Math.ceil(span / factor));
        setRange(about - (long) (Math.clamp((double) (about - range.from) / span, 0, 1) * (double) (next - 1)), next);
        readHistory();
    }

    private void setRange(long from, long span) {
        Moment now = Objects.requireNonNull(moment);
        long start = Math.max(now.first(), Math.min(from, now.end() - span));
        zoomed = span >= now.end() - now.first() ? null : new Range(start, start + span);
    }

    /** Those that move come first; where none does, those that are not zero. */
    List<StatsRow> rows() {
        List<Metric> moving = plots.isEmpty() ? List.of() : plots.getFirst().moving();
        return fetched.rows.stream()
                .sorted(Comparator.<StatsRow>comparingInt(row -> moving.indexOf(row.metric()) & Integer.MAX_VALUE)
                        .thenComparing(row ->
                                moving.isEmpty() && row.value().value().asLong().orElse(0) == 0))
                .toList();
    }

    /** Whether there are more objects of some kind than are compared. */
    boolean cut() {
        return fetched.objects.stream()
                .collect(Collectors.groupingBy(ObjectId::kind, Collectors.counting()))
                .values()
                .stream()
                .anyMatch(count -> count >= Scope.MOST_OF_A_KIND);
    }

    /** The chart for a space, which decides how many lanes it has until the user ticks some. */
    Chart chart(double width, double height) {
        List<Metric> metrics = charted;
        if (metrics == null) {
            List<Metric> moving = plots.stream()
                    .flatMap(plot -> plot.moving().stream())
                    .distinct()
                    .toList();
            metrics = (moving.isEmpty() ? rows().stream().map(StatsRow::metric).limit(1) : moving.stream())
                    .limit(Math.min(MOST_LANES, Chart.capacity(width, height, plots.size())))
                    .toList();
        }
        List<Metric> present = metrics.stream()
                .filter(metric ->
                        plots.stream().anyMatch(plot -> !plot.traces(metric).isEmpty()))
                .toList();
        return new Chart(
                plots,
                present,
                rates(),
                timed(),
                moment != null && moment.selection() instanceof Selection.OfObject(ObjectId picked) ? picked : null);
    }

    /** Charts a metric beside those that are shown, or takes it off. */
    void toggle(Metric metric, List<Metric> shown) {
        var next = new ArrayList<>(charted == null ? shown : charted);
        if (!next.remove(metric)) {
            next.add(metric);
        }
        charted = next;
        changed.run();
    }

    Scope scope() {
        return scope != null ? scope : fetched.scope;
    }

    void setScope(Scope next) {
        scope = next;
        readRows();
    }

    boolean rates() {
        return rates != null ? rates : flowing();
    }

    void setRates(boolean next) {
        rates = next;
        changed.run();
    }

    boolean timed() {
        return timed != null ? timed : flowing();
    }

    void setTimed(boolean next) {
        timed = next;
        changed.run();
    }

    private boolean flowing() {
        if (moment == null || plots.isEmpty() || !plots.getFirst().timed()) {
            return false;
        }
        // A watched host has few events, each a long time after the last.
        List<Sample> axis = plots.getFirst().axis();
        long between = (axis.getLast().time() - axis.getFirst().time()) / axis.size();
        return moment.timeline().end() > SHORT_RUN || between > 50_000_000;
    }
}
