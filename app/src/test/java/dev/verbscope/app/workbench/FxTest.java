package dev.verbscope.app.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Settling;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Theme;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** A TestFX robot with a stage, that can wait for background work and fails a test on any unexpected error. */
public abstract class FxTest extends FxRobot {
    protected final ScriptedDialogs dialogs = new ScriptedDialogs();
    protected final Notices notices = new Notices();
    protected final Tasks tasks = new Tasks(notices);
    protected final Settings settings = Settings.inMemory();
    protected Stage stage;

    @BeforeEach
    void startToolkit() throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        stage = fx(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> notices.failure(failure));
            Appearance.theme().set(Theme.LIGHT);
            Appearance.zoom().set(1);
            return new Stage();
        });
    }

    /** Closes what the test opened. Called on the FX thread. */
    protected abstract void closeAll();

    @AfterEach
    void closeAndCheck() {
        release(new KeyCode[0]).release(new MouseButton[0]);
        fx(() -> {
            closeAll();
            List.copyOf(Window.getWindows()).forEach(Window::hide);
        });
        settle();
        assertThat(fx(() ->
                        notices.shown().stream().map(Notices.Notice::details).collect(Collectors.joining())))
                .as("unexpected errors")
                .isEmpty();
    }

    /** Computes something on the FX thread. */
    protected static <T> T fx(Callable<T> work) {
        var result = new FutureTask<>(work);
        Platform.runLater(result);
        return WaitForAsyncUtils.waitFor(result);
    }

    protected static void fx(Runnable action) {
        fx(Executors.callable(action));
    }

    /** Does something on the FX thread, then waits until every view has drawn what follows from it. */
    protected final void act(Runnable action) {
        fx(action);
        settle();
    }

    /** Waits until no background work is left and everything is laid out. Call it after a click or a key. */
    protected final void settle() {
        assertThat(Settling.await(tasks, stage.isShowing() ? stage : null, java.time.Duration.ofSeconds(60)))
                .as("background work ends")
                .isTrue();
    }

    /** Every piece of text that can be seen in the stage's controls. */
    protected final List<String> texts() {
        settle();
        return fx(() -> texts(stage.getScene().getRoot()).toList());
    }

    private static Stream<String> texts(Node node) {
        Stream<String> shown = switch (node) {
            // A label's own text node holds only what fits.
            case Labeled labeled ->
                Stream.concat(
                        labeled.getChildrenUnmodifiable().stream()
                                .filter(child -> !(child instanceof Text))
                                .flatMap(FxTest::texts),
                        Stream.ofNullable(labeled.getText()));
            case Text text when !text.getStyleClass().contains("icon") -> Stream.of(text.getText());
            case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(FxTest::texts);
            default -> Stream.empty();
        };
        return node.isVisible() ? shown.filter(text -> !text.isEmpty()) : Stream.empty();
    }

    protected final List<String> noticeTexts() {
        settle();
        return fx(() -> notices.shown().stream().map(Notices.Notice::message).toList());
    }

    /** Where a node is on the screen. TestFX's own {@code bounds} does not work with this JavaFX. */
    protected final Bounds areaOf(String query) {
        Node node = lookup(query).query();
        return fx(() -> node.localToScreen(node.getLayoutBounds()));
    }

    protected static String clipboard() {
        return fx(() -> Clipboard.getSystemClipboard().getString());
    }
}
