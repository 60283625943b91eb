package dev.verbscope.app.views.learn;

import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.lesson.Exercise;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** An exercise: its task, and its goals held against every run of the learner's edits. */
final class Mending {
    /** {@code lesson} is the name of the lesson that it ends, and {@code leaveLesson} closes that one's tab. */
    record Assignment(String lesson, String title, Exercise exercise, Runnable leaveLesson) {}

    /** What a source was opened for, if for an exercise. */
    record Slot(@Nullable Assignment assignment) {}

    private final Workbench workbench;
    private final Assignment assignment;
    private final Latest checks;
    private final Sheet sheet = new Sheet();
    private final VBox goals = Widgets.styled(new VBox(), "card", "goals");
    private final VBox outcome = new VBox(8);

    Mending(Workbench workbench, Assignment assignment) {
        this.workbench = workbench;
        this.assignment = assignment;
        checks = workbench.tasks().latest("Checking the run");
        Exercise exercise = assignment.exercise();
        sheet.kicker.setText(Course.position(assignment.lesson()) + " · mend it");
        sheet.title.setText(assignment.title());
        VBox hint = Widgets.styled(Prose.of(exercise.hint()), "callout", "verdict");
        Widgets.setShown(hint, false);
        sheet.body
                .getChildren()
                .addAll(
                        Prose.of(exercise.task()),
                        Widgets.paragraph("Edit the scenario. It runs again as you type.", "muted"),
                        goals,
                        outcome,
                        hint);
        if (!exercise.hint().isEmpty()) {
            sheet.buttons.getChildren().add(Widgets.button("Hint", () -> {
                Widgets.setShown(hint, true);
                sheet.scrollToBottom();
            }));
        }
        if (!exercise.solution().isEmpty()) {
            sheet.buttons.getChildren().add(Widgets.button("Show a solution", () -> {
                workbench.reveal("editor");
                Script.of(workbench).replace(exercise.solution(), () -> {});
            }));
        }
        workbench.tasks().later(0, () -> workbench.pointAt("editor"));
    }

    /** The exercise gets a tab of its own, so that saving it can never overwrite the lesson. */
    static void open(Workbench from, Assignment assignment) {
        Simulations.open(
                from,
                "mend-" + assignment.lesson() + ".yaml",
                assignment.exercise().scenario(),
                opened -> {
                    opened.shared(Slot.class, _ -> new Slot(assignment));
                    Script.of(opened).inviteTyping();
                    opened.setPerspective(Perspective.LEARN);
                });
    }

    Sheet sheet() {
        return sheet;
    }

    void check(Timeline run) {
        checks.replace(
                progress -> {
                    Simulations.await(run, Long.MAX_VALUE, progress);
                    return assignment.exercise().check(run, progress);
                },
                results -> {
                    workbench.session().moveTo(run.end() - 1);
                    show(results, run.status());
                });
    }

    private void show(List<Exercise.Result> results, Status status) {
        goals.getChildren().setAll(results.stream().map(this::row).toList());
        long met = results.stream().filter(Exercise.Result::met).count();
        sheet.progress.setProgress((double) met / results.size());
        outcome.getChildren().clear();
        if (status.phase() != Status.Phase.DONE) {
            outcome.getChildren().add(Widgets.paragraph("The run did not finish. " + status.message(), "warning"));
        } else if (met == results.size()) {
            Course.finish(workbench, assignment.lesson());
            workbench.pointAt(null);
            outcome.getChildren()
                    .add(Widgets.paragraph(
                            "Mended. The run meets every goal.", "callout", "verdict", "success", "strong"));
            Course.next(workbench, assignment.lesson(), this::leave).ifPresent(outcome.getChildren()::add);
        }
    }

    private void leave() {
        assignment.leaveLesson().run();
        workbench.closeSource();
    }

    private Node row(Exercise.Result result) {
        Label label = Widgets.paragraph(result.goal().wording().replace("`", ""));
        label.setGraphic(result.met() ? Icons.of(Codicons.PASS, "success") : Icons.of(Codicons.ERROR, "danger"));
        label.setAccessibleText((result.met() ? "Met: " : "Not met: ") + label.getText());
        var row = Widgets.styled(new HBox(label, Widgets.spacer()), "row");
        result.against()
                .ifPresent(event -> row.getChildren().add(Widgets.whole(Widgets.link("Why?", () -> {
                    workbench.session().showEvent(event.index());
                    Question.of(workbench).ask(event.index());
                }))));
        return row;
    }
}
