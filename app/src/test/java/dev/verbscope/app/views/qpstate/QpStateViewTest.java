package dev.verbscope.app.views.qpstate;

import static dev.verbscope.model.verbs.QpState.ERR;
import static dev.verbscope.model.verbs.QpState.INIT;
import static dev.verbscope.model.verbs.QpState.RESET;
import static dev.verbscope.model.verbs.QpState.RTR;
import static dev.verbscope.model.verbs.QpState.RTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.verbs.QpState;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class QpStateViewTest extends DebuggerTest {
    private void clickState(QpState state, int times) {
        DrawingPane diagram = lookup("#state-diagram").query();
        moveTo(fx(() -> diagram.localToScreen(new StateMap(diagram.drawingWidth()).middle(state))));
        if (times == 2) {
            doubleClickOn();
        } else {
            clickOn();
        }
        settle();
    }

    @Test
    void aRefusalNamesWhatWasMissingAndWhatWasNotAllowed() {
        QpStateView view = debug(example("refused-transition"), QpStateView::new);
        goTo("refused && to == RTR");
        assertThat(texts())
                .contains("INIT → RTR was refused with EINVAL")
                .containsSubsequence(
                        "Missing",
                        "MIN_RNR_TIMER",
                        "Missing",
                        "MAX_DEST_RD_ATOMIC",
                        "Not allowed",
                        "SQ_PSN",
                        "it belongs to RTR → RTS");
        assertThat(view.drawing().current()).isEqualTo(INIT);
        goTo("refused && to == RTS");
        assertThat(view.drawing().refused()).isEqualTo(new Edge(INIT, RTS));
        goTo("state_change && host == a");
        assertThat(view.drawing().refused()).isNull();
    }

    @Test
    void thePathFollowsTheCursorAndAnEdgeShowsItsAttributes() {
        QpStateView view = debug(example("wrong-rkey"), QpStateView::new);
        goTo("enters(ERR) && host == a");
        assertThat(view.drawing().path())
                .containsExactly(new Edge(RESET, INIT), new Edge(INIT, RTR), new Edge(RTR, RTS), new Edge(RTS, ERR));
        goTo("enters(RTR) && host == a");
        assertThat(view.drawing().path()).hasSize(2);
        clickState(RTS, 1);
        assertThat(texts())
                .containsSubsequence(
                        "Requires",
                        "TIMEOUT",
                        "RETRY_CNT",
                        "RNR_RETRY",
                        "MAX_QP_RD_ATOMIC",
                        "SQ_PSN",
                        "Allows",
                        "ACCESS_FLAGS");
        assertThat(fx(() -> view.picture().orElseThrow().svg())).contains(">RTR<", ">ERR<");
    }

    @Test
    void aDriversHardwareStateIsShownBesideTheVerbsState() {
        debug(example("context"), QpStateView::new);
        goTo("enters(INIT) && host == a");
        assertThat(texts()).containsSequence("Hardware state", "IDLE");
    }

    @Test
    void thePsnWindowShowsWhatIsOutstandingWhileGoingBack() {
        debug(example("lost-packet"), QpStateView::new);
        goTo("packet && bth.psn == 103");
        assertThat(texts()).contains("4 unacknowledged");
        goTo("packet && retransmission");
        assertThat(texts()).contains("1 unacknowledged, 2 to send again");
        moveTo(moment().end() - 1);
        assertThat(texts()).contains("nothing unacknowledged");
    }

    @Test
    void aDoubleClickOnAStateModifiesTheQp() {
        debug(example("first-send"), QpStateView::new);
        goTo("packet");
        dialogs.fillIn(form ->
                assertThat(((Label) form.lookup("#verdict")).getText()).isEqualTo("RTS to ERR on RC is allowed."));
        clickState(ERR, 2);
        assertThat(current().fields().text(Keys.TO)).contains("ERR");
        assertThat(matches("wc.status == WR_FLUSH_ERR && host == a")).hasSize(1);
    }

    @Test
    void theFormWarnsOfAWrongMaskAndTheCallIsThenRefused() {
        debug(simulate("setup: {a: {state: INIT}, b: {}}\nops: [{op: run}]"), QpStateView::new);
        goTo("enters(INIT) && host == a");
        dialogs.fillIn(form -> {
            Node rows = ((ScrollPane) form.lookup(".scroll-pane")).getContent();
            ((CheckBox) rows.lookup("#AV")).setSelected(false);
            ((TextField) rows.lookup("#rq_psn")).setText("7");
            assertThat(((Label) form.lookup("#verdict")).getText()).contains("EINVAL", "also needs AV");
        });
        clickOn("Modify to RTR…");
        assertThat(current().fields().text(Keys.MISSING)).contains("AV");
        assertThat(script()).contains("rq_psn: 7");
    }

    @Test
    void aFailedQpIsNotSaidToSendAnythingNext() {
        debug(example("retry-exceeded"), QpStateView::new);
        goTo("enters(ERR)");
        PsnWindow window = PsnWindow.ofConnection(
                        moment().state().object(current().subject()).orElseThrow(), moment().state(), Map.of())
                .orElseThrow();
        assertThat(fx(() -> new Picture(window, 600, PsnWindow.HEIGHT, Palette.PAPER).svg()))
                .contains("a stopped before")
                .doesNotContain("next");
    }

    @Test
    void onlyPsnsThatWereSentAreCalledAcknowledged() {
        debug(example("lost-packet"), QpStateView::new);
        goTo("packet && bth.psn == 103");
        DrawingPane strip = lookup("#psn-window").query();
        Callable<Integer> acknowledged = () -> ((PsnWindow) strip.picture().drawing()).acknowledged();
        assertThat(fx(acknowledged)).isZero();
        goTo("packet && retransmission");
        assertThat(fx(acknowledged)).isEqualTo(1);
        goTo("completion && host == b");
        assertThat(fx(acknowledged)).as("the peer's window").isEqualTo(1);
        moveTo(moment().end() - 1);
        assertThat(fx(acknowledged))
                .as("still that of the only end that has sent")
                .isEqualTo(4);
    }

    @Test
    void theDiagramShowsThatItHasTheKeyboard() {
        debug(example("first-send"), QpStateView::new);
        goTo("packet");
        DrawingPane diagram = lookup("#state-diagram").query();
        Callable<Color> edge =
                () -> diagram.snapshot(null, null).getPixelReader().getColor(20, 1);
        Color plain = fx(edge);
        for (int tabs = 0; tabs < 20 && !fx(diagram::isFocused); tabs++) {
            key(KeyCode.TAB);
        }
        assertThat(fx(edge)).isNotEqualTo(plain);
    }

    @Test
    void psnsOnBothSidesOfTheWrapKeepToTheirCells() {
        var window = new PsnWindow("a", "b", 3, 0xff_fffe, 2, 2, OptionalLong.empty(), false, false);
        assertThat(fx(() -> new Picture(window, 440, PsnWindow.HEIGHT, Palette.PAPER).svg()))
                .containsPattern(">…\\d*215<")
                .contains(">0<", ">1<")
                .doesNotContain(">16777215<");
        var early = new PsnWindow("a", "b", 3, 20, 21, 21, OptionalLong.empty(), false, false);
        assertThat(fx(() -> new Picture(early, 440, PsnWindow.HEIGHT, Palette.PAPER).svg()))
                .contains(">20<");
    }
}
