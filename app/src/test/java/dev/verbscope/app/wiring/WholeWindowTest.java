package dev.verbscope.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.Drafts;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Editable;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.model.TestData;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
    void everyCommandRunsAndNoTwoShareAKey(String file) {
        open(Opening.of(TestData.path(file)));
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
    }

    @Test
    void helpOnAFieldIsItsOwnExplanation() {
        open(Opening.of(TestData.path("dumps/dmesg.txt")));
        moveTo("isqp1").type(KeyCode.F1);
        settle();
        assertThat(lookup(".term-help .strong").queryLabeled().getText()).isEqualTo("isqp1");
    }

    @Test
    void goingToARegionBringsUpItsAttributes() {
        open(Opening.of(TestData.path("rxe/scenarios/rc-lose-middle-packet.json")));
        push(KeyCode.SHORTCUT, KeyCode.P).write("b mr", 0);
        settle();
        type(KeyCode.ENTER);
        assertThat(texts()).contains("lkey", "rkey");
    }

    @Test
    void aLessonKeepsPointingAtItsViewInPresentationMode() {
        String lesson = Examples.named("rings").orElseThrow().text();
        open(new Opening("rings.yaml", null, () -> Editable.scenario("rings.yaml", lesson)));
        act(() -> window.workbench().commands().run("view.present"));
        assertThat(lookup(".dock-tab:front").<Label>queryAll())
                .map(Label::getText)
                .containsExactlyInAnyOrder("Learn", "Rings");
    }

    @Test
    void goingOnToTheNextLessonClosesTheLastAndItsExercise(@TempDir Path drafts) {
        String lesson = Examples.named("objects").orElseThrow().text();
        open(new Opening("objects.yaml", null, () -> Editable.scenario("objects.yaml", lesson)));
        Workbench first = fx(window::workbench);
        for (int press = 0; press < 30 && fx(window::workbench).equals(first); press++) {
            type(KeyCode.PAGE_DOWN);
            settle();
        }
        assertThat(fx(() -> window.workbench().sources())).hasSize(2);
        fx(() -> window.workbench().shared(Drafts.class, _ -> new Drafts(drafts)));
        act(lookup("Show a solution").queryButton()::fire);
        act(lookup("Next lesson").queryButton()::fire);
        assertThat(fx(() -> window.workbench().sources().stream()
                        .map(Session::title)
                        .toList()))
                .containsExactly("states.yaml");
    }

    @Test
    void theLayoutsCanBeSearchedWithNoSourceOpen() {
        open();
        clickOn("Browse the layouts");
        settle();
        push(KeyCode.SHORTCUT, KeyCode.F).write("mlx5.qpc", 0);
        assertThat(texts()).contains("mlx5.qpc").doesNotContain("efa.admin.cmd");
    }

    private void open(Opening... openings) {
        act(() -> {
            window = new MainWindow(
                    stage,
                    new Contents(Catalogue.views(), Catalogue.features()),
                    settings,
                    dialogs,
                    tasks,
                    List.of(openings));
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(1000);
            stage.setHeight(700);
            stage.show();
        });
    }

    @Test
    void aNewScenarioTakesTheKeyboard() {
        open();
        act(() -> window.workbench().commands().run("file.new"));
        assertThat(fx(() -> stage.getScene().getFocusOwner().getAccessibleText()))
                .isEqualTo("Scenario");
    }

    @Override
    protected void closeAll() {
        window.close();
    }
}
