package dev.verbscope.app.workbench.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.EventKind;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DockingTest extends WindowTest {
    @Test
    void aSourceOpensOnItsFirstPacketWithOnlyTheViewsThatItFillsAndMakesOnlyThoseInSight() {
        start(Timelines.loss());
        assertThat(groups()).doesNotContain("editor").contains("[devices]", "[sequence]");
        assertThat(made).doesNotContain("welcome", "editor");
        assertThat(texts()).contains("SIMULATED", "sequence at 1", "Step 2 of 5  ·  1.000 µs");
        assertThat(stage.getTitle()).isEqualTo("loss - Verbscope");
    }

    @Test
    void tabsAreDraggedIntoGroupsAndToTheirEdges() {
        start(Timelines.loss());
        drag("#tab-sequence").dropTo("#tab-devices");
        assertThat(groups()).containsPattern("\\[(devices sequence\\*|sequence\\* devices)]");
        Bounds events = areaOf(".event-table");
        drag("#tab-sequence").dropTo(events.getMinX() + 10, events.getCenterY());
        assertThat(groups()).contains("[devices], [sequence], [events");
    }

    @Test
    void aViewIsMaximisedClosedAndReopened() {
        start(Timelines.loss());
        doubleClickOn("#tab-sequence");
        assertThat(texts()).contains("sequence at 1").doesNotContain("Devices");
        push(KeyCode.SHORTCUT, KeyCode.M);
        assertThat(texts()).contains("Devices");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.W);
        assertThat(groups()).doesNotContain("sequence");
        act(() -> window.workbench().session().moveTo(3));
        run("show.sequence");
        assertThat(texts()).contains("sequence at 3");
        assertThat(made).containsOnlyOnce("sequence");
    }

    @Test
    void aLayoutIsKeptForTheNextSuchSourceUntilItIsReset() {
        start(Timelines.loss());
        String designed = groups();
        clickOn("#tab-sequence");
        run("view.close");
        act(() -> window.workbench().open("another", Timelines::loss, _ -> {}));
        assertThat(groups()).doesNotContain("sequence");
        run("view.reset");
        assertThat(groups()).isEqualTo(designed);
    }

    @Test
    void theKeyboardGoesFromViewToViewAndBetweenPerspectives() {
        start(Timelines.loss());
        clickOn("#tab-devices").type(KeyCode.F6).type(KeyCode.F6);
        assertThat(fx(() -> stage.getScene().getFocusOwner().getAccessibleText()))
                .isEqualTo("Events");
        double height = areaOf(".event-table").getHeight();
        push(KeyCode.ALT, KeyCode.SHIFT, KeyCode.DOWN);
        settle();
        assertThat(areaOf(".event-table").getHeight()).isBetween(height + 38, height + 42);
        push(KeyCode.SHORTCUT, KeyCode.DIGIT2);
        assertThat(fx(() -> window.front().get().arranger().perspective().get()))
                .isEqualTo(Perspective.MONITOR);
    }

    @Test
    void presentingOnASmallScreenLeavesTheLessonAndTheViewThatItPointsAt() {
        start(Timelines.loss());
        run("perspective.LEARN");
        act(() -> window.workbench().pointAt("events"));
        String atTheDesk = groups();
        run("view.present");
        assertThat(fx(() -> window.front().get().dock().inSight())).containsExactly("learn", "events");
        run("view.present");
        assertThat(groups()).isEqualTo(atTheDesk);
    }

    @Test
    void aSingleDumpFillsTheWindowAndIsTheActiveView() {
        start(Sources.open(Input.of(TestData.path("dumps/xxd.txt"))));
        assertThat(fx(() -> window.front().get().dock().inSight())).containsExactly("context");
        act(() -> window.workbench().open(TestData.path("dumps/dmesg-sequence.txt")));
        assertThat(fx(() -> window.front().get().dock().inSight())).containsExactly("findings", "events", "context");
        assertThat(fx(() -> window.front().get().dock().active())).isEqualTo("context");
    }

    @Test
    void aLogOpensOnTheDumpThatFollowsItsFirstError() {
        String blank = "00000000 00000000 00000000 00000000\n";
        start(Sources.open(Input.ofText(
                "mail",
                "mlx5_1:dump_cqe:262:(pid 0): dump error cqe\n" + blank.repeat(3)
                        + "00000000 93005204 0a000011 000100d2\n")));
        assertThat(moment().event().kind()).isEqualTo(EventKind.DUMP);
    }

    @Test
    void aGlanceAtATabBehindIsNotKeptAsALayout() {
        start(Timelines.loss());
        run("show.findings");
        act(() -> window.workbench().open("another", Timelines::loss, _ -> {}));
        assertThat(groups()).contains("events* findings");
    }
}
