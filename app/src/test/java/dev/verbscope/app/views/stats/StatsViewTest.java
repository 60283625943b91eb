package dev.verbscope.app.views.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class StatsViewTest extends ViewTest {
    private static final ObjectId PORT =
            ObjectId.host("a").child(ObjectKind.DEVICE, "mlx5_0").child(ObjectKind.PORT, 1);
    private static final Metric DATA = new Metric(ObjectKind.PORT, "port_xmit_data", true);
    private static final Metric ERRORS = new Metric(ObjectKind.PORT, "symbol_error", true);

    /** A port read once a second, whose data counter counts words of 4 bytes. */
    private static Journal polled(long... words) {
        return polled(new Journal(new Source("host", Origin.LIVE, "")), words);
    }

    private static Journal polled(Journal journal, long... words) {
        for (int i = 0; i < words.length; i++) {
            Values counters = Values.builder()
                    .put(DATA.name(), Value.count(words[i]))
                    .put(ERRORS.name(), Value.count(0))
                    .build();
            journal.put(ObjectState.of(PORT).withCounters(counters));
            journal.append(Event.of(EventKind.REFRESH, "read").time(i * 1_000_000_000L));
        }
        journal.setStatus(Status.DONE);
        return journal;
    }

    @Test
    void aRateCarriesOnAcrossAWrapAndIsNotInventedAcrossAReset() {
        StatsView view = show(polled(0xffff_ff00L - 1000, 0xffff_ff00L, 1000 - 256, 1744, 5, 1005), StatsView::new);

        moveTo(2);
        assertThat(texts()).contains("32 kb/s");
        moveTo(4);
        assertThat(texts()).contains("reset").doesNotContain("32 kb/s");

        Trace trace = fx(() -> view.chart().plots().getFirst().traces(DATA).getFirst());
        assertThat(IntStream.range(0, 6).mapToDouble(i -> trace.value(i, true)).toArray())
                .containsExactly(Double.NaN, 4000, 4000, 4000, Double.NaN, 4000);
    }

    @Test
    void aCounterIsExplainedAndChartedFromTheKeyboard() {
        StatsView view = show(polled(0, 10, 20), StatsView::new);
        assertThat(fx(() -> view.chart().metrics())).containsExactly(DATA);

        clickOn("symbol_error").type(KeyCode.SPACE);

        assertThat(texts())
                .contains("symbol_error: "
                        + Counters.meaning("symbol_error").orElseThrow().meaning());
        assertThat(fx(() -> view.chart().metrics())).containsExactly(DATA, ERRORS);
    }

    @Test
    void clickingTheChartMovesTheCursorAndZoomingNarrowsIt() {
        StatsView view = show(polled(LongStream.range(0, 101).map(i -> i * i).toArray()), StatsView::new);

        clickOn("#stats-chart");
        assertThat(moment().index()).isBetween(40L, 50L);

        type(KeyCode.EQUALS);
        long cursor = moment().index();
        assertThat(fx(() -> view.chart().plots().getFirst().query()))
                .matches(query -> query.to() - query.from() == 50 && query.from() < cursor && cursor < query.to());
    }

    @Test
    void theFlowsOfAnIncastShareALaneAndOtherRunsStandBeside() {
        StatsView view = show(incast("dcqcn"), StatsView::new);
        openBeside(incast("ldcp"));
        var rate = new Metric(ObjectKind.QP, "rate", false);
        assertThat(fx(() -> view.chart().metrics())).containsExactly(rate, new Metric(ObjectKind.PORT, "queue", false));
        assertThat(fx(() -> view.chart().plots().getFirst().traces(rate))).hasSize(8);

        clickOn("All objects").clickOn("All open sources");
        settle();

        assertThat(fx(() -> view.picture().orElseThrow().svg())).contains("dcqcn: QP · rate", "ldcp: QP · rate");
    }

    private static Journal incast(String title) {
        var journal = new Journal(new Source(title, Origin.SIMULATED, ""));
        ObjectId egress = new ObjectId(null, ObjectKind.SWITCH, "switch").child(ObjectKind.PORT, 1);
        for (int step = 1; step <= 20; step++) {
            for (int flow = 0; flow < 8; flow++) {
                ObjectId qp = ObjectId.host("s" + flow)
                        .child(ObjectKind.DEVICE, "hns0")
                        .child(ObjectKind.QP, 1);
                journal.put(ObjectState.of(qp)
                        .withGauges(Values.of(
                                "rate", new Value.Quantity(100_000_000_000L / (step + flow), Unit.BITS_PER_SECOND))));
            }
            journal.put(ObjectState.of(egress).withGauges(Values.of("queue", Value.bytes(4096L * step))));
            journal.append(Event.of(EventKind.TIMER, "tick").time(step * 1000L));
        }
        journal.setStatus(Status.DONE);
        return journal;
    }

    @Test
    void eachAlgorithmIsOneFamilyWithTheSwitchPortThatServesIt() {
        ObjectId first = ObjectId.host("a").child(ObjectKind.QP, 1);
        ObjectId second = ObjectId.host("b").child(ObjectKind.QP, 1);
        ObjectId port = new ObjectId(null, ObjectKind.SWITCH, "switch").child(ObjectKind.PORT, 1);
        State state = Snapshot.of(List.of(
                ObjectState.of(first, Values.of("congestion", Value.text("DCQCN"))),
                ObjectState.of(second, Values.of("congestion", Value.text("LDCP"))),
                ObjectState.of(port, Values.of(Keys.PEER, new Value.Link(ObjectId.host("b"))))));

        assertThat(Families.of(state, List.of(first, second, port)))
                .isEqualTo(Map.of(first, "DCQCN", second, "LDCP", port, "LDCP"));
        assertThat(Families.of(state, List.of(first, port))).isEmpty();
    }

    @Test
    void aSingleReadingGetsNoEmptyChart() {
        show(polled(105), StatsView::new);
        assertThat(texts()).contains(DATA.name()).noneMatch(text -> text.startsWith("Totals"));
        assertThat(lookup((Node node) -> node instanceof ChartPane).tryQuery()).isEmpty();
    }

    @Test
    void aHostsChartHasTheTimeOfDayThatItsEventsHave() {
        var journal = new Journal(new Source("host", Origin.LIVE, "")
                .withEpoch(LocalDateTime.of(2025, 3, 1, 14, 30, 0, 250_000_000)
                                .atZone(ZoneId.systemDefault())
                                .toInstant()
                                .toEpochMilli()
                        * 1_000_000));
        StatsView view = show(polled(journal, new long[60]), StatsView::new);
        assertThat(fx(() -> view.picture().orElseThrow().svg())).contains(">14:30:20<", ">14:30:40<");
    }

    @Test
    void inASmallPaneTheCountersKeepTheirNames() {
        StatsView view = show(polled(1, 2, 3), StatsView::new);
        act(() -> ((Region) view.node()).setMaxSize(480, 200));
        assertThat(areaOf(DATA.name()).getWidth()).isGreaterThan(100);
    }
}
