package dev.verbscope.app.debugger;

import static javafx.scene.input.KeyCode.F10;
import static javafx.scene.input.KeyCode.F11;
import static javafx.scene.input.KeyCode.F5;
import static javafx.scene.input.KeyCode.F7;
import static javafx.scene.input.KeyCode.F8;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Pane;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunMenuTest extends DebuggerTest {
    private void open(Timeline timeline) {
        debug(timeline, _ -> new View() {
            private final Node pane = new Pane();

            @Override
            public Node node() {
                return pane;
            }

            @Override
            public void show(Moment moment) {}
        });
    }

    private void breakAt(String condition) {
        act(() -> Breakpoints.of(workbench).add(Breakpoint.when(condition)));
    }

    @Test
    void keysStepByOperationPacketAndEngineStepInBothDirections() {
        open(example("lost-packet"));
        key(F10);
        key(F10);
        assertThat(current().fields().text(Keys.OPERATION)).contains("post_send");
        key(F8);
        key(F8);
        assertThat(current().fields().number(Keys.PSN)).hasValue(101);
        long second = current().index();
        key(F11);
        assertThat(current().index()).isEqualTo(second + 1);
        key(SHIFT, F11);
        key(SHIFT, F8);
        assertThat(current().fields().number(Keys.PSN)).hasValue(100);
        key(SHIFT, F10);
        assertThat(current().fields().text(Keys.OPERATION)).contains("post_send");
    }

    @Test
    void runningStopsAtBreakpointsForwardsAndBackwardsAndElseAtTheEdge() {
        open(example("lost-packet"));
        breakAt("drop && bth.psn == 101");
        breakAt("packet && nak");
        key(F5);
        assertThat(current().kind()).isEqualTo(EventKind.DROP);
        key(F5);
        assertThat(texts()).contains("packet && nak");
        key(F5);
        assertThat(current().index()).isEqualTo(moment().end() - 1);
        assertThat(texts()).doesNotContain("packet && nak");
        key(SHIFT, F5);
        assertThat(current().fields().text(Keys.NAK)).contains("SEQUENCE");
    }

    @Test
    void playingPassesEveryPacketAndStopsAtABreakpoint() throws TimeoutException {
        open(example("first-send"));
        breakAt("completion");
        var seen = new CopyOnWriteArrayList<Long>();
        act(() -> Stepper.of(workbench)
                .stopProperty()
                .subscribe(() -> seen.add(workbench.session().cursor())));
        goTo("post");
        run("run.speed.25");
        key(F7);
        await(() -> !Stepper.of(workbench).playingProperty().get());
        assertThat(current().kind()).isEqualTo(EventKind.COMPLETION);
        assertThat(seen)
                .containsAll(matches("packet && host == a").stream()
                        .map(Event::index)
                        .toList());
    }

    @Test
    void aBreakpointPausesFollowingALiveHost() {
        var live = new Journal(new Source("host", Origin.LIVE, ""));
        live.setStatus(Status.FOLLOWING);
        live.append(Event.of(EventKind.REFRESH, "read"));
        open(live);
        breakAt("error");
        key(F5);
        live.append(Event.of(EventKind.REFRESH, "read"));
        assertThat(current().index()).isEqualTo(1);
        assertThat(fx(() -> workbench.session().followingProperty().get())).isTrue();
        live.append(Event.of(EventKind.STATE_CHANGE, "to ERR").severity(Severity.ERROR));
        live.append(Event.of(EventKind.REFRESH, "read"));
        assertThat(current().summary()).isEqualTo("to ERR");
        assertThat(fx(() -> workbench.session().followingProperty().get())).isFalse();
        key(F5);
        assertThat(current().index()).isEqualTo(3);
    }

    @Test
    void inACaptureAnOperationIsAMessage() {
        Timeline capture = Sources.open(Input.of(TestData.path("rxe/tools/loss.pcap")));
        capture.awaitEnd();
        open(capture);
        goTo("bth.opcode ~ SEND_FIRST");
        long first = current().index();
        key(F10);
        assertThat(current().index()).isGreaterThan(first + 3);
        assertThat(current().fields().text(Keys.OPCODE).orElseThrow()).endsWith("SEND_FIRST");
    }

    @Test
    void anActInThePastStartsANewFutureThatSavesAndCanBeUndone() throws IOException {
        open(example("first-send"));
        String original = script();
        goTo("packet && bth.psn == 102");
        run("act.drop");
        assertThat(current().kind()).isEqualTo(EventKind.DROP);
        assertThat(matches("packet && retransmission")).hasSize(3);

        Path file = folder.resolve("mine.yaml");
        dialogs.answer(file);
        run("file.save");
        try (Timeline reopened = simulate(Files.readString(file))) {
            assertThat(matches(reopened, ""))
                    .map(Event::summary)
                    .isEqualTo(matches("").stream().map(Event::summary).toList());
        }
        run("act.undo");
        assertThat(script()).isEqualTo(original);
        assertThat(matches("warning")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "act.duplicate, delivery && host == b && bth.psn == 100, 2",
        "act.corrupt, packet && nak, 1",
        "act.reorder, packet && nak && bth.psn == 100, 1"
    })
    void eachActHasItsEffect(String command, String effect, int times) {
        open(example("first-send"));
        goTo("packet");
        run(command);
        assertThat(matches(effect)).hasSize(times);
    }

    @Test
    void withNothingInFlightAnActSaysSoAndChangesNothing() {
        open(example("first-send"));
        String original = script();
        moveTo(moment().end() - 1);
        run("act.drop");
        assertThat(noticeTexts()).singleElement().asString().startsWith("No packet is in flight");
        assertThat(script()).isEqualTo(original);
    }

    @Test
    @SuppressWarnings("unchecked")
    void aRequestCanBePostedWhilePaused() {
        open(example("first-send"));
        goTo("completion && host == a");
        act(() -> workbench
                .session()
                .select(matches(workbench.session().timeline(), "packet")
                        .getFirst()
                        .subject()));
        goTo("delivery && host == a");
        dialogs.fillIn(form -> {
            ((ComboBox<String>) form.lookup("#opcode")).setValue("RDMA_READ");
            ((TextField) form.lookup("#length")).setText("2 KiB");
        });
        run("act.post");
        assertThat(matches("packet && reth.dmalen == 2048")).hasSize(1);
        assertThat(matches("wc.opcode == RDMA_READ && wc.status == SUCCESS")).hasSize(1);
    }

    @Test
    void theEngineChooserRerunsAndTheChoiceOutlivesAnEdit() {
        open(simulate(Examples.named("receive-too-small").orElseThrow().text().replace("engine: spec\n", "")));
        assertThat(matches("wc.status == LOC_QP_OP_ERR")).hasSize(1);
        clickOn("#engine").clickOn("spec");
        assertThat(matches("wc.status == LOC_LEN_ERR")).hasSize(1);
        String longer = script().replace("length: 100", "length: 101");
        act(() -> Script.of(workbench).edit(longer));
        assertThat(matches("packet && payload == 101")).hasSize(1);
        assertThat(texts()).contains("spec");
    }

    @Test
    void anotherEngineIsShownAtTheSamePlaceThoughItsStepsAreNumberedOtherwise() {
        open(example("lost-packet"));
        long onRxe = goTo("packet && nak").index();
        clickOn("#engine").clickOn("irdma");
        assertThat(current()).isEqualTo(matches("packet && nak").getFirst());
        assertThat(current().index()).isNotEqualTo(onRxe);

        moveTo(moment().end() - 1);
        act(() -> Script.of(workbench).runOn("spec"));
        assertThat(current().index()).isEqualTo(moment().end() - 1);
    }
}
