package dev.verbscope.app.views.learn;

import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.lesson.Lesson;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows the exercise that this source was opened for, or else its lesson, or else the course to pick one from. */
public final class LearnView implements View {
    private final Workbench workbench;
    private final Latest readings;
    private final StackPane root = DebuggerSheet.dressed(new StackPane());
    private final @Nullable Mending mending;
    private @Nullable Timeline timeline;
    private @Nullable Teacher teacher;

    public LearnView(Workbench workbench) {
        this.workbench = workbench;
        readings = workbench.tasks().latest("Preparing the lesson");
        root.setMinSize(0, 0);
        Mending.Assignment assignment = workbench
                .shared(Mending.Slot.class, _ -> new Mending.Slot(null))
                .assignment();
        mending = assignment == null ? null : new Mending(workbench, assignment);
        if (mending != null) {
            root.getChildren().add(mending.sheet());
        }
        // Nothing else would show the future again once the lesson is out of sight.
        root.sceneProperty().subscribe((_, scene) -> {
            if (teacher != null) {
                teacher.setInSight(scene != null);
            }
        });
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (moment.timeline().equals(timeline)) {
            if (teacher != null) {
                teacher.keepUp();
            }
            return;
        }
        Timeline shown = moment.timeline();
        timeline = shown;
        if (mending != null) {
            mending.check(shown);
            return;
        }
        readings.replace(
                progress -> {
                    try {
                        shown.ability(InputException.class).ifPresent(wrong -> {
                            throw wrong;
                        });
                        Optional<Scenario> scenario =
                                shown.ability(Steering.class).map(Steering::scenario);
                        Optional<Lesson> lesson = scenario.flatMap(Lesson::of);
                        if (lesson.isEmpty()) {
                            return (Runnable) () -> showInstead(Course.contents(workbench));
                        }
                        Simulations.await(shown, Long.MAX_VALUE, progress);
                        List<Teacher.Span> spans = Teacher.spans(lesson.get(), shown, progress);
                        return () -> teach(scenario.orElseThrow().name(), lesson.get(), spans);
                    } catch (InputException wrong) {
                        return () -> explain(wrong);
                    }
                },
                Runnable::run);
    }

    private void teach(String name, Lesson lesson, List<Teacher.Span> spans) {
        if (teacher == null) {
            teacher = new Teacher(workbench);
            root.getChildren().setAll(teacher.sheet());
        }
        teacher.teach(name, lesson, spans);
    }

    private void explain(InputException wrong) {
        String place = wrong.line() > 0 ? "line " + wrong.line() + ": " : "";
        showInstead(new VBox(
                Widgets.paragraph("This lesson cannot be played: " + place + wrong.reason(), "callout", "danger")));
        workbench.reveal("editor");
    }

    private void showInstead(Node content) {
        if (teacher != null) {
            teacher.setInSight(false);
            teacher = null;
        }
        root.getChildren().setAll(content);
    }
}
