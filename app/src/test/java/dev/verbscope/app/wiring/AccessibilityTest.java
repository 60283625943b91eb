package dev.verbscope.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Editable;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.model.TestData;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.ProgressIndicator;
import org.junit.jupiter.api.Test;

/** Whatever takes the keyboard, can be pressed or is only drawn must have a name for a screen reader to say. */
class AccessibilityTest extends FxTest {
    private final Set<String> unnamed = new TreeSet<>();
    private MainWindow window;

    private Workbench open(Opening... openings) {
        act(() -> {
            var contents = new Contents(Catalogue.views(), Catalogue.features());
            window = new MainWindow(stage, contents, settings, dialogs, tasks, List.of(openings));
            stage.setWidth(1366);
            stage.setHeight(768);
            stage.show();
        });
        return fx(window::workbench);
    }

    private void lookAfter(Runnable action) {
        act(action);
        fx(() -> unnamed(stage.getScene().getRoot()).forEach(unnamed::add));
    }

    @Test
    void everyPerspectiveViewAndFormOfALessonHasNames() {
        String lesson = Examples.named("context").orElseThrow().text();
        Workbench workbench = open(new Opening("context.yaml", null, () -> Editable.scenario("context.yaml", lesson)));
        for (Perspective perspective : Perspective.values()) {
            lookAfter(() -> workbench.setPerspective(perspective));
        }
        act(() -> workbench.commands().run("run.forwards"));
        for (ViewType type : Catalogue.views()) {
            lookAfter(() -> workbench.reveal(type.id()));
        }
        dialogs.fillIn(form -> unnamed(form).forEach(unnamed::add));
        act(() -> workbench.commands().run("act.post"));
        assertThat(dialogs.asked()).isNotEmpty();
        assertThat(unnamed).isEmpty();
    }

    @Test
    void theWelcomePageThePaletteAndTheToolsForADumpHaveNames() {
        Workbench welcome = open();
        lookAfter(() -> welcome.commands().run("view.palette"));
        lookAfter(() -> welcome.open(TestData.path("dumps/dmesg-sequence.txt")));
        Workbench dump = fx(window::workbench);
        for (String tool : List.of("context.diff", "context.ends", "context.rss")) {
            lookAfter(() -> dump.commands().find(tool).orElseThrow().run());
        }
        assertThat(unnamed).isEmpty();
    }

    private static Stream<String> unnamed(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        boolean needsName = node.isFocusTraversable()
                || node instanceof ButtonBase
                || node instanceof DrawingPane
                || node instanceof ProgressIndicator;
        boolean named = Stream.of(node.getAccessibleText(), node instanceof Labeled labeled ? labeled.getText() : null)
                .anyMatch(text -> text != null && !text.isBlank());
        return Stream.concat(
                Stream.of(node.getTypeSelector() + node.getStyleClass() + " in " + node.getParent())
                        .filter(_ -> needsName && !named),
                node instanceof Parent parent
                        ? parent.getChildrenUnmodifiable().stream().flatMap(AccessibilityTest::unnamed)
                        : Stream.empty());
    }

    @Override
    protected void closeAll() {
        window.close();
    }
}
