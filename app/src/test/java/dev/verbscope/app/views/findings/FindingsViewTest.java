package dev.verbscope.app.views.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindingsViewTest extends ViewTest {
    private static final ObjectId QP =
            ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0").child(ObjectKind.QP, 0x11);

    private static Journal failing() {
        var journal = new Journal(new Source("run.yaml", Origin.SIMULATED, "rxe"));
        journal.put(ObjectState.of(QP));
        journal.append(Event.of(EventKind.POST, "posted").subject(QP).time(0));
        journal.append(Event.of(EventKind.COMPLETION, "failed")
                .subject(QP)
                .time(1000)
                .severity(Severity.ERROR)
                .field(Keys.WC_STATUS, new Value.Named("RETRY_EXC_ERR", 12)));
        journal.append(Event.of(EventKind.POLL, "polled").subject(QP).time(2000));
        journal.setStatus(Status.DONE);
        return journal;
    }

    private static List<Finding> twoFindings(Timeline timeline, Progress progress) {
        return List.of(
                Finding.of("retry", Severity.ERROR, "The peer never answered")
                        .fact("Seven retries went unanswered.")
                        .cause("The GID index is wrong.")
                        .cause("The peer is gone.")
                        .evidence(Evidence.of(timeline.event(1).orElseThrow()).inField(Keys.WC_STATUS))
                        .example("retry-exceeded")
                        .build(),
                Finding.of("stuck", Severity.WARNING, "A QP is stuck")
                        .evidence(Evidence.of(QP, Keys.STATE, "It is in INIT."))
                        .build());
    }

    @Test
    void whatIsCertainStandsApartAndEvidenceJumpsToItsPlace() {
        show(failing(), workbench -> new FindingsView(workbench, FindingsViewTest::twoFindings));
        assertThat(texts())
                .containsSubsequence(
                        "Certain",
                        "Seven retries went unanswered.",
                        "Likely causes, in order",
                        "The GID index is wrong.")
                .contains("1 error, 1 warning", "Show me");

        clickOn("step 2");
        assertThat(moment().index()).isEqualTo(1);
        assertThat(moment().selection()).isEqualTo(new Selection.OfEvent(QP, Keys.WC_STATUS));

        clickOn("A QP is stuck").type(KeyCode.ENTER);
        assertThat(moment().index()).isEqualTo(2);
        assertThat(moment().selection()).isEqualTo(new Selection.OfObject(QP));

        clickOn("The peer never answered").clickOn("Show me");
        settle();
        assertThat(fx(() -> opened.getFirst().session().timeline().source().script()))
                .contains("name: retry-exceeded");
    }

    @Test
    void aLessonThatHidesTheFutureHidesItsFindings() {
        show(failing(), workbench -> new FindingsView(workbench, FindingsViewTest::twoFindings));

        act(() -> workbench.session().futureHiddenProperty().set(true));
        assertThat(texts()).contains("Nothing wrong so far");

        moveTo(1);
        assertThat(texts()).contains("The peer never answered");
    }

    @Test
    void aRealCapturesLossesAreExplainedAndExported(@TempDir Path folder) {
        Timeline capture = Sources.open(Input.of(TestData.path("rxe/tools/loss.pcap")));
        capture.awaitEnd();
        show(capture, FindingsView::new, new Exports());
        clickOn((Node node) -> node instanceof Hyperlink link && link.getText().startsWith("frame "));
        assertThat(moment().index()).isPositive();

        dialogs.answer(folder.resolve("report.md"));
        clickOn((Node node) -> "Export".equals(node.getAccessibleText())).clickOn("Findings as Markdown…");
        for (String kind : List.of("perfetto", "events", "objects", "findings")) {
            dialogs.answer(folder.resolve(kind));
            run("export." + kind);
        }

        assertThat(folder.resolve("report.md")).content().contains("## ", "frame ");
        assertThat(folder.resolve("perfetto")).isNotEmptyFile();
        assertThat(folder.resolve("events")).content().hasLineCount(1 + 176);
        assertThat(folder.resolve("objects")).content().contains("QP 0x17");
        assertThat(folder.resolve("findings")).content().contains("wire.");
    }

    @Test
    void aDecodedContextLeadsToItsFieldsInsteadOfRecitingThem() {
        Timeline log = Sources.open(Input.of(TestData.path("dumps/dmesg.txt")));
        log.awaitEnd();
        show(log, FindingsView::new);
        assertThat(texts()).anyMatch(text -> text.startsWith("Decoded: ")).noneMatch(text -> text.contains("sqaddr"));
        clickOn("Show its fields in Context");
        assertThat(revealed).contains("context");
    }

    @Test
    void theFindingThatIsShownCanBeCopiedForAMail() {
        show(failing(), workbench -> new FindingsView(workbench, FindingsViewTest::twoFindings));
        clickOn("Seven retries went unanswered.").push(KeyCode.SHORTCUT, KeyCode.C);
        assertThat(clipboard()).contains("The peer never answered", "The GID index is wrong.");
    }

    @Test
    void aGraverFindingThatComesLaterIsTheOneShown() {
        Journal run = failing();
        List<Finding> both = twoFindings(run, Progress.NONE);
        show(
                run,
                workbench ->
                        new FindingsView(workbench, (timeline, _) -> timeline.equals(run) ? both.subList(1, 2) : both));
        act(() -> workbench.session().replace(failing()));
        assertThat(texts()).contains("Seven retries went unanswered.");
    }
}
