package dev.verbscope.app.views.learn;

import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.examples.Example;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** The bundled lessons, and which of them the user has finished. */
final class Course {
    private Course() {}

    static void finish(Workbench workbench, String lesson) {
        workbench.settings().put("lesson." + lesson, "done");
    }

    /** "Lesson 3 of 12", or just "Lesson" for one of a teacher's own. */
    static String position(String lesson) {
        List<String> names = names();
        return names.contains(lesson) ? "Lesson " + (names.indexOf(lesson) + 1) + " of " + names.size() : "Lesson";
    }

    /** The button that opens the next lesson, and then runs {@code leave} to close the tabs of this one. */
    static Optional<Button> next(Workbench workbench, String lesson, Runnable leave) {
        int next = names().indexOf(lesson) + 1;
        if (next == 0 || next == names().size()) {
            return Optional.empty();
        }
        Button button = Widgets.button("Next lesson", () -> {
            Simulations.open(workbench, Examples.lessons().get(next));
            leave.run();
        });
        return Optional.of(Widgets.styled(button, "accent"));
    }

    private static List<String> names() {
        return Examples.lessons().stream().map(Example::name).toList();
    }

    static Sheet contents(Workbench workbench) {
        var sheet = new Sheet();
        List<Example> lessons = Examples.lessons();
        int done = 0;
        for (Example lesson : lessons) {
            boolean finished =
                    workbench.settings().get("lesson." + lesson.name()).isPresent();
            done += finished ? 1 : 0;
            Hyperlink link = Widgets.link(
                    (lessons.indexOf(lesson) + 1) + ". " + lesson.title(), () -> Simulations.open(workbench, lesson));
            if (finished) {
                link.setGraphic(Icons.of(Codicons.CHECK, "success"));
                link.setContentDisplay(ContentDisplay.RIGHT);
                link.setAccessibleHelp("Finished");
            }
            sheet.body
                    .getChildren()
                    .add(new VBox(
                            Widgets.styled(link, "strong"), Widgets.paragraph(lesson.summary(), "muted", "small")));
        }
        sheet.kicker.setText(done + " of " + lessons.size() + " finished");
        sheet.title.setText("A course in RDMA");
        sheet.progress.setProgress((double) done / lessons.size());
        sheet.setBottom(null);
        return sheet;
    }
}
