package dev.verbscope.app.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.app.debugger.Drafts;
import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The window's own saves, while a limit on the size of this process's files fails each write as a full disk does. */
@EnabledOnOs(OS.LINUX)
@Isolated
class FullDiskTest extends FxTest {
    private static final String TEXT = "ops: [{op: post_send, opcode: RDMA_WRITE, length: 64}, {op: run}]\n";
    private static final String EDITED = TEXT.replace("64", "99");

    @TempDir
    Path folder;

    private Path scenario;
    private Path stored;
    private Settings kept;
    private MainWindow window;
    private String usualLimit;

    @BeforeEach
    void openAScenarioAndFillTheDisk() throws Exception {
        usualLimit = limit("--fsize", "--output=SOFT", "--noheadings");
        scenario = Files.writeString(folder.resolve("in.yaml"), TEXT);
        stored = Files.writeString(folder.resolve("window.properties"), "zoom=1.0\n");
        Files.writeString(folder.resolve("out.png"), "earlier");
        kept = Settings.load(stored);
        act(() -> {
            var contents = new Contents(Catalogue.views(), Catalogue.features());
            window = new MainWindow(stage, contents, kept, dialogs, tasks, List.of(Opening.of(scenario)));
            window.workbench().shared(Drafts.class, _ -> new Drafts(folder.resolve("drafts")));
            stage.setWidth(1200);
            stage.setHeight(760);
            stage.show();
        });
        limit("--fsize=0:");
    }

    @AfterEach
    void makeRoom() throws Exception {
        limit("--fsize=" + usualLimit + ":");
    }

    private static String limit(String... options) throws IOException, InterruptedException {
        var command =
                new ProcessBuilder("prlimit", "--pid=" + ProcessHandle.current().pid());
        command.command().addAll(List.of(options));
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output.strip();
    }

    private void run(String command) {
        act(() -> window.workbench().commands().run(command));
    }

    private Script edit() {
        Script script = fx(() -> Script.of(window.workbench()));
        act(() -> script.edit(EDITED));
        return script;
    }

    @Test
    void eachSaveAndExportSaysSoAndLeavesTheEarlierFile() {
        Path out = folder.resolve("out.png");
        for (String command : List.of(
                "file.save.as",
                "file.record",
                "file.picture",
                "export.markdown",
                "export.perfetto",
                "export.events",
                "export.objects",
                "export.findings")) {
            fx(() -> notices.shown().clear());
            if (command.equals("file.picture")) {
                dialogs.answer("Sequence");
            }
            dialogs.answer(out);
            run(command);
            assertThat(noticeTexts())
                    .as(command)
                    .contains("Could not save " + out + "\nFile too large. The earlier file is unchanged.")
                    .noneMatch(text -> text.startsWith("Saved"));
            assertThat(out).hasContent("earlier");
        }
        assertThat(folder.toFile().list()).containsOnly("in.yaml", "out.png", "window.properties");
        assertThat(fx(() -> window.workbench().session().fileProperty().get())).isEqualTo(scenario);
    }

    @Test
    void editsThatCouldNotBeSavedStayUnsavedAndKeepTheWindowOpen() throws Exception {
        Script script = edit();
        run("file.save");
        assertThat(noticeTexts())
                .anyMatch(text -> text.startsWith("Could not keep a draft of your unsaved edits"))
                .anyMatch(text -> text.startsWith("Could not save " + scenario));
        assertThat(scenario).hasContent(TEXT);
        assertThat(texts()).contains("edited");

        run("file.close");
        run("file.quit");
        assertThat(dialogs.asked()).hasSize(2).allMatch(question -> question.startsWith("Close in.yaml: Could not"));
        assertThat(fx(stage::isShowing)).isTrue();
        assertThat(fx(script::text)).isEqualTo(EDITED);

        makeRoom();
        run("file.save");
        assertThat(scenario).hasContent(EDITED);
        assertThat(texts()).doesNotContain("edited");
    }

    @Test
    void editsAreLostOnlyIfTheUserSaysSoAndAreThenNotCalledKept() {
        edit();
        dialogs.answer("Close and lose them");
        run("file.close");
        assertThat(fx(() -> window.workbench().sources())).isEmpty();
        assertThat(noticeTexts()).noneMatch(text -> text.contains("are kept"));
    }

    @Test
    void aDraftThatCannotBeTakenOverStaysWhereItIs() throws Exception {
        makeRoom();
        Path drafts = Files.createDirectory(folder.resolve("drafts"));
        Path left = Files.writeString(drafts.resolve("left.yaml"), "# Unsaved edits to other.yaml\n" + EDITED);
        Drafts.Draft draft = new Drafts(drafts).left().getFirst();
        limit("--fsize=0:");
        act(() -> Script.of(window.workbench()).restore(draft));
        assertThat(left).content().endsWith(EDITED);
    }

    @Test
    void settingsThatCouldNotBeSavedAreSavedOnceThereIsRoom() throws Exception {
        run("view.dark");
        assertThatThrownBy(kept::save).hasMessage("Could not save the settings in " + stored + "\nFile too large.");
        assertThat(stored).hasContent("zoom=1.0");
        makeRoom();
        kept.save();
        assertThat(stored).content().contains("zoom=1.0", "theme=DARK");
    }

    @Override
    protected void closeAll() {
        window.close();
    }
}
