package dev.verbscope.app.views.breakpoints;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.Breakpoint;
import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.timeline.Keys;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class BreakpointsViewTest extends DebuggerTest {
    private void enter(String field, String text) {
        TextField box = lookup(field).query();
        act(() -> {
            box.requestFocus();
            box.setText(text);
            box.end();
        });
        key(KeyCode.ENTER);
    }

    @Test
    void aBreakpointCountsItsHitsAndCanBeSwitchedOff() {
        debug(example("lost-packet"), BreakpointsView::new);
        enter("#new-breakpoint", "packet && retransmission");
        clickOn("3 hits");
        assertThat(current().fields().number(Keys.PSN)).hasValue(101);
        key(KeyCode.F5);
        assertThat(current().fields().number(Keys.PSN)).hasValue(102);
        assertThat(texts()).contains("stopped here");
        assertThat(fx(() -> workbench.session().marks().get("breakpoints"))).hasSize(3);
        clickOn(".check-box");
        key(KeyCode.F5);
        assertThat(current().index()).isEqualTo(moment().end() - 1);
    }

    @Test
    void aWrongConditionIsKeptWithItsCauseAndAnUnknownNameIsDoubted() {
        debug(example("lost-packet"), BreakpointsView::new);
        enter("#new-breakpoint", "enters(ERR");
        assertThat(fx(() -> Breakpoints.of(workbench).all().size())).isZero();
        assertThat(texts()).contains("enters(ERR").anyMatch(text -> text.contains(")"));
        enter("#new-breakpoint", "bth.pns == 101");
        assertThat(texts()).anyMatch(text -> text.contains("did you mean bth.psn"));
    }

    @Test
    void aWatchIsCompletedFollowsTheCursorAndMarksAChange() {
        debug(example("lost-packet"), BreakpointsView::new);
        goTo("packet");
        clickOn("#new-watch");
        settle();
        write("qp.sq_p", 0).push(KeyCode.TAB).push(KeyCode.ENTER);
        assertThat(texts()).contains("qp.sq_psn", "101", "200");
        key(KeyCode.F8);
        assertThat(texts()).contains("102 •", "200");
    }

    @Test
    void aFilesBreakpointsComeBackWhenItIsOpenedAgain() {
        debug(example("lost-packet"), BreakpointsView::new);
        Path file = folder.resolve("a.yaml");
        act(() -> workbench.session().fileProperty().set(file));
        enter("#new-breakpoint", "nak");
        enter("#new-watch", "cq.depth");
        Workbench again = openBeside(example("lost-packet"));
        act(() -> again.session().fileProperty().set(file));
        assertThat(fx(() -> List.copyOf(Breakpoints.of(again).all()))).containsExactly(Breakpoint.when("nak"));
        assertThat(fx(() -> List.copyOf(Breakpoints.of(again).watches()))).containsExactly("cq.depth");
    }

    @Test
    void shiftF9GoesToTheFieldWhereAMisspeltStatusIsKeptToBeMended() {
        debug(example("lost-packet"), BreakpointsView::new);
        clickOn("#new-watch");
        key(KeyCode.SHIFT, KeyCode.F9);
        write("wc.status!=SUCESS", 0);
        key(KeyCode.ENTER);
        assertThat(texts()).contains("wc.status!=SUCESS", "no status is called SUCESS; did you mean SUCCESS?");
    }

    @Test
    void aBreakpointThatWasNotTypedHereIsDoubtedToo() {
        debug(example("lost-packet"), BreakpointsView::new);
        act(() -> Breakpoints.of(workbench).add(Breakpoint.when("qp.sqpsn > 3")));
        assertThat(texts()).anyMatch(text -> text.contains("did you mean qp.sq_psn"));
    }
}
