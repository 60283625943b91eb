package dev.verbscope.app.views.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.debugger.Script;
import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Editable;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.lesson.Exercise;
import dev.verbscope.model.lesson.Lesson;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LearnViewTest extends DebuggerTest {
    static Stream<String> lessons() {
        return Examples.lessons().stream().map(each -> each.name());
    }

    private static Lesson lesson(Timeline run) {
        return Lesson.of(run.ability(Steering.class).orElseThrow().scenario()).orElseThrow();
    }

    private void press(String id) throws TimeoutException {
        Button button = lookup(id).query();
        act(button::fire);
        await(() -> !Stepper.of(workbench).playingProperty().get());
    }

    private void open(Timeline run) {
        settings.put("play.speed", "10000");
        debug(run, LearnView::new);
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void everyLessonPlaysToItsEndAndItsRunBearsOutEveryAnswer(String name) throws TimeoutException {
        Timeline run = example(name);
        Lesson lesson = lesson(run);
        assertThat(run.status()).isEqualTo(Status.DONE);
        assertThat(lesson.pages()).anyMatch(page -> page.question() != null).allMatch(page -> page.pointer() != null);
        open(run);
        for (Lesson.Page page : lesson.pages().subList(1, lesson.pages().size())) {
            press("#next");
            if (page.question() != null) {
                assertThat(page.question().proof()).isNotNull();
                assertThat(moment().end())
                        .as("the answer is hidden")
                        .isEqualTo(lesson.before(page, run, Progress.NONE) + 1);
                press("#choice-" + (page.question().answer() + 1));
                assertThat(texts()).as("line %d", page.line()).anyMatch(text -> text.startsWith("Right. "));
            }
            assertThat(revealed.getLast()).isEqualTo(page.pointer().view());
            if (!page.pointer().side().isEmpty()) {
                assertThat(moment().selection().object().root().name())
                        .isEqualTo(page.pointer().side());
            }
        }
        assertThat(moment().index()).isEqualTo(run.end() - 1);
        press("#next");
        assertThat(fx(() -> Script.of(opened.getFirst()).text()))
                .isEqualTo(lesson.exercise().scenario());
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void everyExerciseIsBrokenAndItsSolutionMendsIt(String name) {
        Exercise exercise = Lesson.of(
                        Scenario.parse(Examples.named(name).orElseThrow().text()))
                .orElseThrow()
                .exercise();
        try (Timeline broken = simulate(exercise.scenario());
                Timeline mended = simulate(exercise.solution());
                Timeline empty = simulate("ops: []")) {
            assertThat(exercise.check(broken, Progress.NONE)).anyMatch(result -> !result.met());
            assertThat(exercise.check(empty, Progress.NONE)).anyMatch(result -> !result.met());
            assertThat(exercise.check(mended, Progress.NONE))
                    .filteredOn(result -> !result.met())
                    .map(result -> result.goal().wording())
                    .isEmpty();
            assertThat(mended.status()).isEqualTo(Status.DONE);
        }
    }

    @Test
    void aWrongPredictionIsCorrectedAndBackReturns() throws TimeoutException {
        open(example("objects"));
        clickOn("Begin");
        press("#next");
        assertThat(lookup("#next").queryButton().isDisabled()).isTrue();
        clickOn("That b has the message");
        assertThat(texts()).anyMatch(text -> text.startsWith("Not quite. "));
        press("#back");
        assertThat(texts()).anyMatch(text -> text.endsWith("page 2 of 6"));
        assertThat(matches("packet").getFirst().index()).isGreaterThan(moment().index());
    }

    @Test
    void anExerciseIsCheckedAgainOnEveryEditAndAnyMendCounts() {
        Exercise exercise = Lesson.of(Scenario.parse(
                        Examples.named("completions").orElseThrow().text()))
                .orElseThrow()
                .exercise();
        debug(simulate(exercise.scenario()), desk -> {
            desk.shared(
                    Mending.Slot.class,
                    _ -> new Mending.Slot(new Mending.Assignment("completions", "Title", exercise, () -> {})));
            return new LearnView(desk);
        });
        assertThat(texts()).contains("Why?").noneMatch(text -> text.startsWith("Mended"));
        act(() -> Script.of(workbench).edit(exercise.scenario().replace("recv_cq: 3", "recv_cq: 8")));
        assertThat(texts()).anyMatch(text -> text.startsWith("Mended"));
        assertThat(settings.get("lesson.completions")).isPresent();
        clickOn("Next lesson");
        settle();
        assertThat(fx(() -> opened.getFirst().session().timeline().source().title()))
                .isEqualTo("ordering.yaml");
    }

    @Test
    void theManualsLessonPlaysAndItsSolutionMendsItsExercise() throws IOException {
        Timeline run = simulate(Files.readString(TestData.root().resolve("docs/teaching.md"))
                .split("```", -1)[1]
                .replaceFirst("^yaml", ""));
        Lesson lesson = lesson(run);
        assertThat(lesson.bornOut(lesson.pages().getLast(), run, Progress.NONE)).isTrue();
        try (Timeline mended = simulate(lesson.exercise().solution())) {
            assertThat(lesson.exercise().check(mended, Progress.NONE)).allMatch(Exercise.Result::met);
        }
        open(run);
        assertThat(texts()).contains("Nobody home");
    }

    @Test
    void aWrongLessonSaysWhereAndAPlainScenarioOffersTheCourse() {
        open(simulate("lesson: {title: T}\nops:\n  - op: run\n    ask: {question: Q, choices: [x, y], answer: 3}\n"));
        assertThat(texts()).anyMatch(text -> text.contains("line 4") && text.contains("'answer' is the number"));
        act(() -> Script.of(workbench).edit("ops: [{op: run}]"));
        assertThat(texts()).contains("A course in RDMA", "1. The objects and the first SEND");
    }

    @Test
    void aPresentersRemoteTurnsThePagesAndDigitsAnswer() {
        open(example("objects"));
        key(KeyCode.PAGE_DOWN);
        key(KeyCode.PAGE_DOWN);
        key(KeyCode.DIGIT3);
        assertThat(texts()).anyMatch(text -> text.startsWith("Right. Posting only"));
        key(KeyCode.PAGE_DOWN);
        key(KeyCode.PAGE_DOWN);
        assertThat(texts()).anyMatch(text -> text.startsWith("b has the bytes as soon"));
        key(KeyCode.PAGE_UP);
        assertThat(texts()).anyMatch(text -> text.endsWith("page 3 of 6"));
    }

    @Test
    void aLessonThatCannotRunSaysWhyAndBringsUpItsText() {
        open(Editable.scenario("mine.yaml", "lesson: {title: T}\nops: [{op: runn}]\n"));
        assertThat(texts()).anyMatch(text -> text.startsWith("This lesson cannot be played: line 2"));
        assertThat(revealed).contains("editor");
    }
}
