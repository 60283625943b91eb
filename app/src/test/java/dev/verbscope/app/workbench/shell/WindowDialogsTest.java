package dev.verbscope.app.workbench.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.FxTest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.scene.Scene;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowDialogsTest extends FxTest {
    @ParameterizedTest
    @CsvSource({"ENTER, true", "ESCAPE, false"})
    void aListInAFormLetsTheKeysThatEndItThrough(KeyCode key, boolean accepted) throws Exception {
        act(() -> {
            stage.setScene(new Scene(new Pane(), 700, 500));
            stage.show();
        });
        var answer = CompletableFuture.supplyAsync(
                () -> new WindowDialogs(stage, settings)
                        .form("Pick one", new ListView<>(FXCollections.observableArrayList("this")), "Open"),
                Platform::runLater);
        settle();
        clickOn("this").type(key);
        assertThat(answer.get(60, TimeUnit.SECONDS)).isEqualTo(accepted);
    }

    @Override
    protected void closeAll() {
        // The dialog has closed itself.
    }
}
