package dev.verbscope.app.views.editor;

import static javafx.scene.input.KeyCode.BACK_SPACE;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.F9;
import static javafx.scene.input.KeyCode.S;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.TAB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.debugger.Drafts;
import dev.verbscope.app.debugger.ScenarioFile;
import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.Desk;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class EditorViewTest extends DebuggerTest {
    private static final String TEXT = """
            setup: {a: {}, b: {}}
            ops:
              - {op: post_recv, side: b}
              - op: post_send
                length: 64
              - {op: run}
            """;

    private CodeArea area() {
        return lookup("#text").query();
    }

    private void open(String text) {
        debug(simulate(text), EditorView::of);
    }

    private void caretAfter(String text) {
        CodeArea area = area();
        act(() -> {
            area.requestFocus();
            area.moveTo(area.getText().indexOf(text) + text.length());
        });
    }

    /** The numbers of the lines in sight whose rows are marked as "current" or "wrong". */
    private List<Integer> linesMarked(String mark) {
        settle();
        return lookup(".paragraph-box:" + mark + " .number").<Text>queryAll().stream()
                .map(number -> Integer.valueOf(number.getText().strip()))
                .toList();
    }

    private List<Integer> linesFolded() {
        settle();
        CodeArea area = area();
        return fx(() -> IntStream.range(0, area.getParagraphs().size())
                .filter(area::isFolded)
                .mapToObj(i -> i + 1)
                .toList());
    }

    private Path openFile(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), text);
        open(text);
        act(() -> workbench.session().fileProperty().set(file));
        return file;
    }

    private List<String> drafts() throws IOException {
        settle();
        try (var files = Files.list(folder.resolve("drafts"))) {
            var texts = new ArrayList<String>();
            for (Path file : files.toList()) {
                texts.add(Files.readString(file));
            }
            return texts;
        }
    }

    @Test
    void typingRunsTheScenarioAgainAndTheCurrentLineFollowsTheCursor() {
        open(TEXT);
        CodeArea area = area();
        assertThat(fx(() -> area.getStyleOfChar(TEXT.indexOf("post_send")))).containsExactly("yaml-operation");
        caretAfter("length: 64");
        write("0", 0);
        goTo("packet && payload == 640");
        assertThat(linesMarked("current")).containsExactly(4);
    }

    @Test
    void anErrorShowsOnItsLineWhileTheLastRunStays() {
        open(TEXT);
        caretAfter("length");
        write("h", 0);
        assertThat(texts())
                .anyMatch(text ->
                        text.startsWith("Line 5: unknown key 'lengthh'") && text.contains("did you mean length"));
        assertThat(linesMarked("wrong")).containsExactly(5);
        assertThat(matches("packet")).hasSize(2);
        key(BACK_SPACE);
        assertThat(linesMarked("wrong")).isEmpty();
    }

    @Test
    void aSentenceWithinBracesHasOneColour() {
        String text = "ops: [{op: run, say: PSN 101 is lost.}]";
        open(text);
        CodeArea area = area();
        assertThat(fx(() -> area.getStyleSpans(text.indexOf("PSN"), text.indexOf('}'))))
                .singleElement()
                .satisfies(span -> assertThat(span.getStyle()).containsExactly("yaml-string"));
    }

    @Test
    void aBreakpointKeepsItsMarkAfterAnEditThatLeavesTheRunAsLong() {
        open(TEXT);
        act(() -> Breakpoints.of(workbench).toggleLine(4));
        caretAfter("length: 64");
        write("0", 0);
        settle();
        assertThat(fx(() -> workbench.session().marks().get("breakpoints"))).hasSize(1);
    }

    @Test
    void findSelectsEachMatchInTurn() {
        open(TEXT);
        caretAfter("setup");
        push(SHORTCUT, KeyCode.F).write("POST_", 0).push(ENTER);
        CodeArea area = area();
        assertThat(fx(() -> area.getSelection().getStart())).isEqualTo(TEXT.indexOf("post_send"));
        assertThat(script()).isEqualTo(TEXT);
    }

    @Test
    void aWrongFileOpensInTheEditorAndRunsOnceMended() throws IOException {
        Path file = Files.writeString(folder.resolve("wrong.yaml"), TEXT.replace("run", "runn"));
        debug(Opening.of(file).opener().get(), EditorView::of);
        assertThat(linesMarked("wrong")).containsExactly(6);
        caretAfter("runn");
        key(BACK_SPACE);
        assertThat(matches("wc.status == SUCCESS")).hasSize(2);
    }

    @Test
    void completionOffersAKeyAndThenItsValues() {
        open(TEXT);
        caretAfter("length: 64");
        push(ENTER).write("opc", 0).push(ENTER).write("rdma_r", 0).push(TAB);
        assertThat(script()).contains("    length: 64\n    opcode: RDMA_READ\n");
        assertThat(matches("wc.opcode == RDMA_READ")).hasSize(1);
    }

    @Test
    void aGutterBreakpointSnapsToItsOperationMovesWithEditsAndStopsARun() {
        open(TEXT);
        clickOn("#gutter-5");
        caretAfter("setup: {a: {}, b: {}}");
        key(ENTER);
        assertThat(fx(() -> Breakpoints.of(workbench).all().getFirst().line())).isEqualTo(5);
        key(F5);
        assertThat(current().fields().text(Keys.OPERATION)).contains("post_send");
        caretAfter("post_send");
        key(F9);
        assertThat(fx(() -> List.copyOf(Breakpoints.of(workbench).all()))).isEmpty();
    }

    @Test
    void editsAreOnDiskAtOnceAndSavingKeepsTheFilesLineEnds() throws IOException {
        Path file = openFile(TEXT.replace("\n", "\r\n"));
        caretAfter("length: 64");
        write("0", 0);
        assertThat(drafts()).singleElement().asString().contains("length: 640");
        assertThat(Files.readString(file)).doesNotContain("640");
        key(SHORTCUT, S);
        assertThat(Files.readString(file)).isEqualTo(TEXT.replace("64", "640").replace("\n", "\r\n"));
        assertThat(drafts()).isEmpty();
    }

    @Test
    void aFileThatAnotherProgramChangedIsNotOverwrittenUnasked() throws IOException {
        Path file = openFile(TEXT);
        caretAfter("length: 64");
        write("0", 0);
        Files.writeString(file, TEXT + "# theirs\n");
        key(SHORTCUT, S);
        assertThat(dialogs.asked()).singleElement().asString().contains("changed by another program");
        assertThat(Files.readString(file)).endsWith("# theirs\n");
        assertThat(drafts()).hasSize(1);
    }

    @Test
    void whatACrashLeftIsOfferedAndRestored() throws IOException {
        Files.createDirectories(folder.resolve("drafts"));
        Files.writeString(
                folder.resolve("drafts/left.yaml"), "# Unsaved edits to test.yaml\n" + TEXT.replace("64", "99"));
        open(TEXT);
        clickOn("Restore");
        assertThat(matches("packet && payload == 99")).hasSize(1);
        assertThat(folder.resolve("drafts/left.yaml")).doesNotExist();
        assertThat(drafts()).singleElement().asString().contains("length: 99");
    }

    @Test
    void editsThatWereNeverSavedOutliveTheirTabEvenIfTheyAreWrong() {
        open(TEXT);
        Workbench other = openBeside(simulate(TEXT));
        act(() -> {
            other.shared(Drafts.class, _ -> new Drafts(folder.resolve("drafts")));
            Script.of(other).edit(TEXT + "  - {op: half");
            ((Desk) other).close();
        });
        dialogs.fillIn(_ -> {});
        run("file.recover");
        assertThat(fx(() -> Script.of(opened.getFirst()).text())).isEqualTo(TEXT + "  - {op: half");
        act(() -> ScenarioFile.of(opened.getFirst()).revert());
    }

    @Test
    void aPastedLogIsShownToo() throws IOException {
        String dump = Files.readString(TestData.path("dumps/dmesg.txt"));
        debug(simulate("Hello, what is this?\n" + dump), EditorView::of);
        CodeArea area = area();
        assertThat(fx(() -> area.getText()))
                .startsWith("Hello, what is this?\n" + dump.lines().findFirst().orElseThrow());
        assertThat(linesMarked("current")).containsExactly((int) current().line());
    }

    @Test
    void aLongLogShowsTheLinesAroundItsEvent() throws IOException {
        String dump = Files.readString(TestData.path("dumps/dmesg.txt"));
        Path file = Files.writeString(
                folder.resolve("long.log"), "[    1.000000] nothing to do with RDMA\r\n".repeat(40_000) + dump);
        Timeline log = Sources.open(Input.of(file));
        log.awaitEnd();
        show(log, EditorView::of);
        assertThat(linesMarked("current")).containsExactly((int) current().line());
        CodeArea area = area();
        Node row = lookup(".paragraph-box:current").query();
        assertThat(fx(() -> ((Text) row.lookup(".paragraph-text .text")).getText()))
                .isEqualTo(dump.lines().toList().get((int) current().line() - 40_001));
        assertThat(fx(() -> area.getParagraphs().size())).isLessThan(2_100);
    }

    @Test
    void aLessonUnderWayShowsItsOperationsAndNotItsAnswersUntilAskedTo() {
        open("""
                ops:
                  - op: post_send
                    ask:
                      question: Well?
                      choices: [one, two]

                      answer: 2
                    length: 64
                  - {op: run, say: It was two.}
                lesson:
                  title: Guess
                """);
        act(() -> workbench.session().futureHiddenProperty().set(true));
        assertThat(linesFolded()).containsExactly(3, 4, 5, 6, 7, 9, 10, 11);
        assertThat(texts()).contains("post_send", "length").doesNotContain("answer", "Guess");
        assertThat(area().isEditable()).isFalse();

        clickOn("Show all and edit");
        assertThat(texts()).contains("answer", "Guess");
        assertThat(area().isEditable()).isTrue();
    }

    @Test
    void whatAnotherEditorSavedIsTakenUpUnlessThereAreEditsHere() throws IOException {
        Path file = Files.writeString(folder.resolve("shared.yaml"), TEXT);
        open(TEXT);
        act(() -> workbench.session().fileProperty().set(file));
        Files.writeString(file, TEXT + "# theirs\n");
        run("file.reload");
        assertThat(script()).endsWith("# theirs\n");

        act(() -> Script.of(workbench).edit(TEXT + "# mine\n"));
        Files.writeString(file, TEXT);
        run("file.reload");
        assertThat(script()).endsWith("# mine\n");
    }

    @Test
    void theTextIsInTheWindowsOwnTypeface() {
        open(TEXT);
        assertThat(lookup(".code-area .number").<Text>query().getFont().getFamily())
                .isEqualTo(Fonts.MONO);
    }

    @Test
    void aLogThatIsReadAgainShowsItsNewText() throws IOException {
        String dump = Files.readString(TestData.path("dumps/dmesg.txt"));
        debug(simulate("Before\n" + dump), EditorView::of);
        Timeline again = simulate("After\n" + dump);
        act(() -> workbench.session().replace(again));
        CodeArea area = area();
        assertThat(fx(() -> area.getText())).startsWith("After");
    }

    @Test
    void aWrappedLineGoesOnBeneathItsIndentAndTheCaretCanStillEnterThat() {
        String say = "    say: " + "many words ".repeat(40) + "\n";
        open(TEXT.replace("  - {op: run}", say + "  - {op: run}"));
        CodeArea area = area();
        int start = fx(() -> area.getText()).indexOf(say);
        IntFunction<Bounds> place =
                at -> fx(() -> area.getCharacterBoundsOnScreen(at, at + 1).orElseThrow());
        double indent = place.apply(TEXT.indexOf("length")).getMinX();
        assertThat(IntStream.range(start + 4, start + say.length() - 2)
                        .mapToObj(place)
                        .collect(Collectors.toMap(Bounds::getMinY, Bounds::getMinX, Math::min))
                        .values())
                .hasSizeGreaterThan(2)
                .allSatisfy(left -> assertThat(left).isCloseTo(indent, within(2.0)));
        caretAfter("length: 64\n");
        Node caret = area.getCaretSelectionBind().getUnderlyingCaret();
        assertThat(fx(() -> caret.localToScreen(caret.getLayoutBounds()).getCenterX()))
                .isCloseTo(place.apply(0).getMinX(), within(2.0));
    }
}
