package dev.verbscope.app.workbench.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Theme;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Requests;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TextField;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainWindowTest extends WindowTest {
    @TempDir
    Path folder;

    private void pick(String typed) {
        settle();
        act(() -> ((TextField) stage.getScene().getFocusOwner()).setText(typed));
        type(KeyCode.ENTER);
        settle();
    }

    @Test
    void aRecordingIsSavedFromTheMenuAndOpensAsAnotherSource() {
        start(Timelines.loss());
        Path file = folder.resolve("saved.vsr");
        dialogs.answer(file);
        clickOn("_File").clickOn("Save as a recording…");
        assertThat(noticeTexts()).containsExactly("Saved " + file);
        dialogs.answer(file);
        push(KeyCode.SHORTCUT, KeyCode.O);
        assertThat(texts()).contains("loss", "saved.vsr", "SIMULATED · RECORDED", "Entered ERR");
        assertThat(RecentFiles.of(settings)).containsExactly(file);
        push(KeyCode.SHORTCUT, KeyCode.W).push(KeyCode.SHORTCUT, KeyCode.W);
        assertThat(texts()).contains("welcome at -1").doesNotContain("loss");
    }

    @Test
    void pastedTextOpensAndWhatCannotBeReadIsANotice() throws IOException {
        start();
        String listing = Files.readString(TestData.path("rxe/tools/rdma-res-qp.txt"));
        fx(() -> Widgets.copy(listing));
        push(KeyCode.SHORTCUT, KeyCode.V);
        assertThat(texts()).contains("Pasted text", "QP 0x1b");
        act(() -> window.workbench().open(folder.resolve("absent")));
        assertThat(noticeTexts()).containsExactly(folder.resolve("absent") + ": no such file or folder");
        fx(() -> Widgets.copy("Dear all, nothing to see."));
        run("file.paste");
        assertThat(noticeTexts().getLast()).startsWith("Pasted text 2: No hex dump");
        assertThat(stage.getTitle()).isEqualTo("Pasted text - Verbscope");
    }

    @Test
    void thePaletteAndGoToWorkFromTheKeyboard() {
        start(Timelines.loss());
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.P);
        pick("dark");
        assertThat(fx(() -> Appearance.theme().get())).isEqualTo(Theme.DARK);
        assertThat(settings.get("theme")).contains("DARK");
        push(KeyCode.SHORTCUT, KeyCode.P);
        pick("18");
        assertThat(moment().selection().object()).isEqualTo(Timelines.PEER);
        push(KeyCode.SHORTCUT, KeyCode.G);
        pick("9 us");
        assertThat(moment().index()).isEqualTo(4);
        push(KeyCode.ALT, KeyCode.LEFT);
        assertThat(moment().index()).isEqualTo(1);
        type(KeyCode.F4);
        assertThat(moment().index()).isEqualTo(3);
    }

    @Test
    void aMenuStaysOpenIfAltIsLetGoBeforeItsLetter() {
        start(Timelines.packets(10));
        press(KeyCode.ALT).press(KeyCode.R).release(KeyCode.ALT).release(KeyCode.R);
        settle();
        MenuBar bar = lookup(".menu-bar").query();
        assertThat(fx(() -> bar.getMenus().stream()
                        .filter(Menu::isShowing)
                        .map(Menu::getText)
                        .toList()))
                .containsExactly("_Run");
    }

    @Test
    void tabsThatCouldNotBeReadGiveWayToAMenu() {
        start(IntStream.rangeClosed(1, 12)
                .mapToObj(number -> new Journal(new Source("source " + number, Origin.TEXT, "")))
                .peek(journal -> journal.setStatus(Status.DONE))
                .toArray(Timeline[]::new));
        assertThat(texts()).contains("source 12").doesNotContain("source 1");
        clickOn(".source-tabs .chooser")
                .clickOn((Node node) -> node instanceof Label item
                        && item.getText().equals("source 1")
                        && !item.getScene().equals(stage.getScene()));
        assertThat(texts()).contains("source 1", "source 2").doesNotContain("source 12");
    }

    @Test
    void theTimelineBarScrubsAndItsMarksLeadToTheirEvents() {
        start(Timelines.packets(10_000_000));
        Bounds bar = areaOf(".timeline-bar");
        drag(bar.getMinX() + 20, bar.getMinY() + 23).dropTo(bar.getCenterX(), bar.getMinY() + 23);
        assertThat(moment().index()).isBetween(4_950_000L, 5_050_000L);
        assertThat(texts()).contains("sequence at " + moment().index(), "Packet " + moment().index());
        clickOn(bar.getCenterX(), bar.getMinY() + 11);
        assertThat(moment().index()).isEqualTo(4_999_999);
        type(KeyCode.END, KeyCode.LEFT);
        assertThat(moment().index()).isEqualTo(9_999_998);
    }

    @Test
    void aLiveHostSaysWhenItShowsThePastAndAsksBeforeARequest() {
        Journal host = Timelines.host(2, Journal.DEFAULT_BUDGET);
        var done = new AtomicBoolean();
        host.addAbility(
                (Requests) _ -> List.of(new Requests.Request("Trace", "Needs root.", false, () -> done.set(true))));
        start(host);
        host.append(Event.of(EventKind.REFRESH, "again"));
        assertThat(texts()).contains("LIVE", "Step 2 of 2");
        act(() -> window.workbench().session().moveTo(0));
        assertThat(texts()).contains("LIVE · IN THE PAST");
        clickOn("Back to the present");
        assertThat(moment().index()).isEqualTo(1);
        clickOn("_Tools").clickOn("Trace");
        settle();
        assertThat(done).isFalse();
        dialogs.answer("Go ahead");
        clickOn("_Tools").clickOn("Trace");
        settle();
        assertThat(done).isTrue();
        assertThat(dialogs.asked()).containsOnly("Trace: Needs root.");
    }

    @Test
    void anUnexpectedErrorIsANoticeWithDetailsAndTheWorkStays() {
        start(Timelines.loss());
        act(() -> window.workbench()
                .tasks()
                .run(
                        "Work",
                        _ -> {
                            throw new IllegalStateException("boom");
                        },
                        _ -> {}));
        clickOn("Copy details");
        assertThat(clipboard()).contains("IllegalStateException: boom", "MainWindowTest");
        type(KeyCode.ESCAPE);
        assertThat(noticeTexts()).isEmpty();
        assertThat(texts()).contains("Entered ERR");
    }

    @Test
    void helpExplainsTheTermUnderThePointer() {
        start(Timelines.loss());
        moveTo("sq_psn").type(KeyCode.F1);
        settle();
        assertThat(lookup("The PSN of the next request packet that this QP will send.")
                        .tryQuery())
                .isPresent();
    }

    @Test
    void aDrawingIsExportedAndPresentationModeEnlargesTheType() throws IOException {
        start(Timelines.loss());
        dialogs.answer(folder.resolve("slide.svg"));
        run("file.picture");
        assertThat(Files.readString(folder.resolve("slide.svg"))).contains("<svg", ">sequence<");
        Label tab = lookup("#tab-events").query();
        double usual = tab.getFont().getSize();
        run("view.present");
        assertThat(lookup("#tab-events").<Label>query().getFont().getSize()).isGreaterThan(1.4 * usual);
        assertThat(settings.get("zoom")).isEmpty();
    }

    @Test
    void aTableIsSavedAsCsvFromItsContextMenu() throws IOException {
        start(Timelines.loss());
        dialogs.answer(folder.resolve("qp.csv"));
        Node cell = lookup("sq_psn").query();
        fx(() -> cell.fireEvent(
                new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 100, 400, true, null)));
        clickOn("Save as CSV…");
        settle();
        assertThat(Files.readAllLines(folder.resolve("qp.csv")))
                .contains("Name,Value", "sq_psn,101", "timeout,unknown");
    }

    @Test
    void aSourceThatEndsEarlySaysSo() {
        Journal host = Timelines.host(1, Journal.DEFAULT_BUDGET);
        start(host);
        host.setStatus(Status.partial("The stream was cut short."));
        assertThat(noticeTexts()).containsExactly("host: The stream was cut short.");
    }

    @Test
    void aClosedSourceIsLetGo() {
        start();
        act(() -> window.workbench().open("one", Timelines::loss, _ -> {}));
        var timeline = new WeakReference<>(moment().timeline());
        run("file.close");
        for (int round = 0; round < 200 && timeline.get() != null; round++) {
            fx(() -> stage.getScene().snapshot(null));
            System.gc();
        }
        assertThat(timeline.get()).isNull();
    }

    @Test
    void aKeyboardWithNoMenuKeyOpensTheContextMenu() {
        start(Timelines.loss());
        run("show.events");
        push(KeyCode.SHORTCUT, KeyCode.F10);
        settle();
        assertThat(lookup("Copy the rows in sight").tryQuery()).isPresent();
    }

    @Test
    void aHostThatCannotBeReachedIsNotCalledJustLive() {
        Journal host = Timelines.host(1, Journal.DEFAULT_BUDGET);
        start(host);
        host.put(ObjectState.of(Timelines.DEVICE.root(), Values.of(Keys.STALE, Value.text("the connection was lost"))));
        host.append(Event.of(EventKind.GAP, "lost"));
        assertThat(texts()).contains("LIVE · CONNECTION LOST");
    }
}
