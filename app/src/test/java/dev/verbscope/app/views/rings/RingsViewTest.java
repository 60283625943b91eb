package dev.verbscope.app.views.rings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.ring.DumpedRings;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingsViewTest extends ViewTest {
    @Test
    void clickingASlotOpensItInContextAndKeysWalkRoundTheWrap() {
        RingsView view = show(Queues.connected(), RingsView::new);

        clickOn(fx(() -> view.locate(new ShownRing.Key(Queues.QP, "SQ"), 15)));
        assertThat(moment().selection()).isEqualTo(new Selection.OfSlot(Queues.QP, "SQ", 15));
        clickOn("Open slot 15");
        assertThat(revealed).containsExactly("context");

        clickOn(fx(() -> view.locate(new ShownRing.Key(Queues.QP, "SQ"), 15))).type(KeyCode.RIGHT);
        assertThat(moment().selection()).isEqualTo(new Selection.OfSlot(Queues.QP, "SQ", 0));
        type(KeyCode.C);
        assertThat(moment().selection()).isEqualTo(new Selection.OfSlot(Queues.QP, "SQ", 13));
    }

    @Test
    void aCompletionBringsItsSlotIntoTheStripAndZoomingKeepsItThere() {
        RingsView view = show(Queues.connected(), RingsView::new);

        moveTo(1);
        assertThat(fx(() -> view.model().current().orElseThrow().describe(20_000)))
                .isEqualTo("CQ slot 20000: error, RETRY_EXC_ERR");
        assertThat(fx(() -> view.model().window().shows(20_000))).isTrue();

        clickOn((Node node) -> "Show fewer slots".equals(node.getAccessibleText()));
        assertThat(fx(() -> view.model().window())).matches(window -> window.count() == 8 && window.shows(20_000));
        clickOn((Node node) -> "Show every slot".equals(node.getAccessibleText()));
        assertThat(fx(() -> view.model().window().count())).isEqualTo(32_768);
    }

    @Test
    void pickingACqsSlotLeavesBothEndsOnShowAndTheyExportAsSvg() {
        RingsView view = show(Queues.connected(), RingsView::new);

        select(new Selection.OfSlot(Queues.CQ, "CQ", 5));

        assertThat(fx(() -> view.picture().orElseThrow().svg()))
                .contains(">a QP 0x11<", ">b QP 0x12<", ">32,767 of 32,768<", ">P 2 · C 13 · lap 1<");
    }

    @Test
    void aQpWithoutRingsSaysWhatWouldFillThePane() {
        var journal = new Journal(new Source("host", Origin.LIVE, ""));
        journal.put(ObjectState.of(Queues.QP));
        journal.append(Event.of(EventKind.REFRESH, "read"));
        journal.setStatus(Status.DONE);
        show(journal, RingsView::new);

        assertThat(texts()).contains("No rings here");
    }

    @Test
    void oneErrorAmongThousandsOfSlotsKeepsItsBin() {
        Ring cq = Queues.connected()
                .stateAt(0)
                .object(Queues.CQ)
                .orElseThrow()
                .rings()
                .getFirst();

        // The window starts at slot 30,000 and wraps, so slot 20,000 is 22,768 slots in: bin 88 of 256 slots each.
        List<SlotStatus> bins = SlotBins.statuses(cq, new SlotWindow(32_768, 30_000, 25_600), 100);

        assertThat(bins).containsOnlyOnce(SlotStatus.ERROR).doesNotContain(SlotStatus.EMPTY);
        assertThat(bins.indexOf(SlotStatus.ERROR)).isEqualTo(88);
    }

    @Test
    void aDumpedRingShowsItsOwnerBitsAndThatItsLayoutIsAGuess() {
        // An mlx5 CQE's owner is the lowest bit of its last byte; 0x20 is a received send. Slots 0 to 2 are of the
        // second lap.
        var entries = new byte[8 * 64];
        IntStream.range(0, 8).forEach(slot -> entries[64 * slot + 63] = (byte) (slot < 3 ? 0x21 : 0x20));
        Ring ring = DumpedRings.infer(Catalog.builtIn("mlx5.cqe64"), Bytes.of(entries))
                .asGuess();
        RingsView view =
                show(Scraps.of("dump", "dump", ObjectState.of(Queues.CQ).withRings(List.of(ring))), RingsView::new);

        assertThat(texts()).contains("The layout, mlx5.cqe64, is a guess.");
        ShownRing shown = fx(() -> view.model().current().orElseThrow());
        assertThat(IntStream.range(0, 8).map(shown::ownerBit).toArray()).containsExactly(1, 1, 1, 0, 0, 0, 0, 0);
        assertThat(shown.pointers()).startsWith("P ≈ 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe", "irdma"})
    void aFailedCompletionIsAnErrorBeforeAndAfterItIsPolled(String engine) {
        Timeline run = DebuggerTest.simulate("""
                engine: %s
                ops:
                  - {op: post_send, opcode: RDMA_WRITE}
                  - {op: post_send, opcode: SEND}
                  - {op: run}
                setup: {a: {attrs: {rnr_retry: 0}}, b: {}}
                """.formatted(engine));
        RingsView view = show(run, RingsView::new);
        long failure = DebuggerTest.matches(run, "wc.status == RNR_RETRY_EXC_ERR")
                .getFirst()
                .index();

        for (long index : List.of(failure, run.end() - 1)) {
            moveTo(index);
            ShownRing cq = fx(() -> view.model().bothEnds().stream()
                    .filter(ring -> ring.title().startsWith("send"))
                    .findFirst()
                    .orElseThrow());
            assertThat(cq.ring().status(0)).isIn(SlotStatus.POSTED, SlotStatus.DONE);
            assertThat(cq.ring().status(1)).isEqualTo(SlotStatus.ERROR);
            assertThat(cq.fill().startsWith("0 of ")).as("all polled").isEqualTo(index != failure);
        }
    }

    @Test
    void theFewUsedSlotsOfALargeRingAreLargeEnoughToClick() {
        Timeline run = DebuggerTest.simulate(
                "ops: [{op: post_send, opcode: RDMA_WRITE}, {op: post_send, opcode: RDMA_WRITE}]");
        RingsView view = show(run, RingsView::new);
        moveTo(run.end() - 1);
        ShownRing sq = fx(() -> view.model().bothEnds().getFirst());
        assertThat(sq.ring().slots()).isEqualTo(256);

        assertThat(fx(() -> view.locate(sq.key(), 0).distance(view.locate(sq.key(), 1))))
                .isGreaterThan(20);
        clickOn(fx(() -> view.locate(sq.key(), 1)));
        assertThat(moment().selection()).isEqualTo(new Selection.OfSlot(sq.owner(), "SQ", 1));
    }

    @Test
    void everySlotOfAFoldedDialIsFoundWhereItIsDrawn() {
        var scale = new DialScale(1024, 16);
        assertThat(IntStream.range(0, 1024)).allMatch(slot -> scale.slotAt(scale.turn(slot + 0.5)) == slot);
    }

    @Test
    void aNameThatDoesNotFitInItsDialStandsBeneathIt() {
        Timeline run = DebuggerTest.example("srd-out-of-order");
        show(run, RingsView::new);
        moveTo(run.end() - 1);
        DrawingPane pane = lookup((Node node) -> node instanceof DrawingPane).query();
        assertThat(fx(() -> new Picture(pane.picture().drawing(), 440, 240, Palette.PAPER).svg()))
                .contains(">Sub-CQ 1<")
                .doesNotContain("…");
    }

    @Test
    void anOverrunBringsThePeersCqIntoTheStrip() {
        Timeline run = DebuggerTest.example("cq-overrun");
        RingsView view = show(run, RingsView::new);
        for (String condition : List.of("packet", "event == CQ_ERR")) {
            long index = DebuggerTest.matches(run, condition).getFirst().index();
            act(() -> workbench.session().showEvent(index));
        }
        assertThat(fx(() -> view.model().current().orElseThrow().ownerLabel())).isEqualTo("b CQ 2");
    }
}
