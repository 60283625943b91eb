package dev.verbscope.app.views.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javafx.animation.AnimationTimer;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class SequenceViewTest extends DebuggerTest {
    private static String svg(SequenceView view) {
        return fx(() -> view.picture().orElseThrow().svg());
    }

    private void pointAt(SequenceView view, Event event) {
        DrawingPane pane = lookup("#ladder").query();
        moveTo(fx(() -> {
            LadderDrawing drawing = (LadderDrawing) pane.picture().drawing();
            double row = view.ladder().positionOf(event.index()) - drawing.scroll();
            return pane.localToScreen(100, LadderDrawing.HEADER + row * drawing.rowHeight());
        }));
    }

    @Test
    void aLossItsNakAndTheRetransmissionsAreDrawnAndExported() {
        SequenceView view = debug(example("lost-packet"), SequenceView::new);
        goTo("packet && nak");
        assertThat(view.ladder().lanes()).map(ObjectId::name).containsExactly("a", "b");
        assertThat(view.ladder().flights())
                .filteredOn(flight -> flight.end().event().kind() == EventKind.DROP)
                .singleElement()
                .satisfies(flight -> assertThat(flight.start().event().fields().number(Keys.PSN))
                        .hasValue(101));
        assertThat(svg(view)).contains(">101 lost<", ">103 dropped", "NAK PSN 101", "again", "stroke-dasharray");
        assertThat(fx(() -> view.picture().orElseThrow().image().getWidth())).isGreaterThan(1000);
    }

    @Test
    void aClickGoesToItsRowAndArrowKeysWalkTheRows() {
        SequenceView view = debug(example("retry-exceeded"), SequenceView::new);
        goTo("packet");
        Event timer = matches("timer").getFirst();
        pointAt(view, timer);
        clickOn();
        assertThat(current().index()).isEqualTo(timer.index());
        key(KeyCode.DOWN);
        assertThat(current().fields().get(Keys.RETRANSMISSION)).isNotNull();
    }

    @Test
    void aPacketCanBeDroppedFromItsMenu() {
        SequenceView view = debug(example("first-send"), SequenceView::new);
        moveTo(moment().end() - 1);
        pointAt(view, matches("packet && bth.psn == 101").getFirst());
        rightClickOn().clickOn("Drop this packet");
        assertThat(current().kind()).isEqualTo(EventKind.DROP);
        assertThat(current().fields().number(Keys.PSN)).hasValue(101);
        assertThat(svg(view)).contains("NAK PSN 101");
    }

    @Test
    void oneConnectionOfSeveralCanBeShownAlone() {
        SequenceView view = debug(
                simulate(
                        "setup: {s: {copies: 3}, r: {}}\nops: [{op: post_send, side: s, opcode: RDMA_WRITE}, {op: run}]"),
                SequenceView::new);
        goTo("packet && host == s2");
        assertThat(view.ladder().lanes()).hasSize(4);
        clickOn((Node node) -> "Only the selected QP's connection".equals(node.getAccessibleText()));
        settle();
        assertThat(view.ladder().lanes()).map(ObjectId::name).containsExactly("r", "s2");
        assertThat(view.ladder().flights()).hasSize(2);
    }

    @Test
    void packetsThatAreAModelAreCalledSo() {
        debug(example("srd"), SequenceView::new);
        assertThat(texts()).contains("model");
    }

    @Test
    void theFutureCanBeHidden() {
        SequenceView view = debug(example("lost-packet"), SequenceView::new);
        goTo("drop");
        act(() -> workbench.session().futureHiddenProperty().set(true));
        assertThat(svg(view)).contains(">101 lost<").doesNotContain("NAK");
    }

    @Test
    void aCaptureShowsItsHostsAndPackets() {
        Timeline capture = Sources.open(Input.of(TestData.path("rxe/tools/loss.pcap")));
        capture.awaitEnd();
        SequenceView view = debug(capture, SequenceView::new);
        goTo("nak");
        assertThat(svg(view)).contains(">10.77.0.1<", ">10.77.0.2<", "NAK PSN", ">loss inferred<");
        assertThat(dots(svg(view)))
                .as("a capture never sees a packet on its way")
                .isEmpty();
    }

    @Test
    void onlyAWindowOfALongRunIsHeldWhereverItIsScrolledTo() {
        Timeline run = simulate(
                "ops: [{op: repeat, times: 400, ops: [{op: post_send, opcode: RDMA_WRITE, length: 50KiB}, {op: run}]}]");
        SequenceView view = debug(run, SequenceView::new);
        ScrollBar bar = lookup(".scroll-bar").query();
        act(() -> bar.setValue(bar.getMax() / 2));
        assertThat(run.end() / 2).isBetween(view.ladder().from(), view.ladder().to());
        assertThat(view.ladder().rungs().size()).isLessThan(1000);
        assertThat(moment().index()).isZero();
        moveTo(run.end() - 1);
        assertThat(svg(view)).contains("wr_id 400");
    }

    @Test
    void whilePlayingAPacketGlidesAlongItsArrowAndIsGoneOnArrival() throws TimeoutException {
        settings.put("play.speed", "1");
        SequenceView view = debug(
                simulate("ops: [{op: post_send, opcode: RDMA_WRITE, length: 64}, {op: deliver}]"), SequenceView::new);
        Event arrival = matches("host == b && bth.psn == 100").getFirst();
        moveTo(arrival.index() - 1);
        List<Double> places = new CopyOnWriteArrayList<>(dots(svg(view)));
        assertThat(places).hasSize(1);
        var frames = new AnimationTimer() {
            @Override
            public void handle(long now) {
                dots(view.picture().orElseThrow().svg()).forEach(places::add);
            }
        };

        fx(() -> {
            frames.start();
            Stepper.of(workbench).playTo(arrival.index());
        });
        await(() -> dots(view.picture().orElseThrow().svg()).isEmpty());
        fx(frames::stop);

        assertThat(current().index()).isEqualTo(arrival.index());
        assertThat(places).as("from a, on the left, to b").isSorted();
        assertThat(places.getLast()).isGreaterThan(places.getFirst());
    }

    @Test
    void theMenuOfADotInFlightIsThatPacketsThoughItLiesInAnothersRow() {
        debug(example("first-send"), SequenceView::new);
        goTo("packet && bth.psn == 102");
        DrawingPane pane = lookup("#ladder").query();
        moveTo(fx(() -> {
            var drawing = (LadderDrawing) pane.picture().drawing();
            double furthest = Collections.max(dots(pane.picture().svg()));
            return pane.localToScreen(
                    furthest + 6, Grid.of(drawing, pane.getWidth()).y(drawing.now()));
        }));
        rightClickOn().clickOn("Drop this packet");
        assertThat(current().fields().number(Keys.PSN)).hasValue(100);
    }

    @Test
    void anExportFromASmallPaneHasTheWholeOfAShortRun() {
        SequenceView view = debug(example("lost-packet"), SequenceView::new);
        act(() -> ((Region) view.node()).setMaxSize(360, 300));
        moveTo(moment().end() - 1);
        assertThat(svg(view)).contains("RESET → INIT", ">101 lost<", "Send Last PSN 103, 1 KiB, sent again");
    }

    /** How far to the right each packet in flight is. Its halo is the only disc of that size. */
    private static List<Double> dots(String svg) {
        return Pattern.compile("<rect x=\"([0-9.]+)\"[^>]* width=\"11.8\" height=\"11.8\"")
                .matcher(svg)
                .results()
                .map(dot -> Double.valueOf(dot.group(1)))
                .toList();
    }

    @Test
    void aModelledReadIsDrawnAsARequestThoughItCarriesNothing() {
        SequenceView view = debug(
                simulate(
                        "engine: efa\nsetup: {qp_type: SRD, a: {}, b: {}}\nops: [{op: post_send, opcode: RDMA_READ}, {op: deliver}]"),
                SequenceView::new);
        moveTo(matches("packet").getLast().index() - 1);
        act(() -> workbench.session().futureHiddenProperty().set(true));
        Picture picture = fx(() -> view.picture().orElseThrow());
        assertThat(svg(view))
                .contains("SRD Read")
                .doesNotContainIgnoringCase(
                        picture.palette().success().toString().substring(2, 8));
    }

    @Test
    void aStateThatACaptureOnlySuggestsIsMarkedAsInferred() {
        Timeline capture = Sources.open(Input.of(TestData.path("rxe/tools/rping-cm.pcap")));
        capture.awaitEnd();
        assertThat(svg(debug(capture, SequenceView::new))).contains(">≈ RTR<").doesNotContain(">RTR<");
    }
}
