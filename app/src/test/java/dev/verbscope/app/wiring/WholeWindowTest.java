package dev.verbscope.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.model.TestData;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCombination;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every view and command together, on a scenario and on a log. An unexpected error fails the test when it ends. */
class WholeWindowTest extends FxTest {
    /** Those that would end the test, leave its source, look at the machine that runs it, or only restyle. */
    private static final Pattern NOT_RUN = Pattern.compile(
            "file\\.(quit|close|attach.*|new|paste)|help\\.welcome|go\\.source.*|view\\.(dark|present|larger|smaller)");

    private MainWindow window;

    @ParameterizedTest
    @ValueSource(strings = {"rxe/scenarios/rc-lose-middle-packet.json", "dumps/dmesg-sequence.txt"})
    void everyCommandRunsNoTwoShareAKeyAndEveryControlHasAName(String file) {
        act(() -> {
            var contents = new Contents(Catalogue.views(), Catalogue.features());
            window =
                    new MainWindow(stage, contents, settings, dialogs, tasks, List.of(Opening.of(TestData.path(file))));
            stage.setWidth(1000);
            stage.setHeight(700);
            stage.show();
        });
        Workbench workbench = fx(window::workbench);
        assertThat(fx(() -> workbench.session().moment().object()))
                .as("something is selected")
                .isPresent();
        for (Command command : fx(() -> List.copyOf(workbench.commands().all()))) {
            if (!NOT_RUN.matcher(command.id()).matches()) {
                act(command::run);
            }
        }
        assertThat(fx(() -> workbench.commands().all().stream()
                        .flatMap(command -> command.keys().stream().map(KeyCombination::getName))
                        .toList()))
                .doesNotHaveDuplicates();
        var unnamed = new TreeSet<String>();
        for (ViewType type : Catalogue.views()) {
            act(() -> workbench.reveal(type.id()));
            fx(() -> unnamed(stage.getScene().getRoot()).forEach(unnamed::add));
        }
        assertThat(unnamed).isEmpty();
    }

    private static Stream<String> unnamed(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        boolean named = node.getAccessibleText() != null
                || (node instanceof Labeled labeled
                        && labeled.getText() != null
                        && !labeled.getText().isEmpty());
        if (node.isFocusTraversable() || node instanceof ButtonBase) {
            return named ? Stream.empty() : Stream.of(node.getStyleClass() + " in " + node.getParent());
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(WholeWindowTest::unnamed)
                : Stream.empty();
    }

    @Override
    protected void closeAll() {
        window.close();
    }
}
