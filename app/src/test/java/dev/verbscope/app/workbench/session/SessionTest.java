package dev.verbscope.app.workbench.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class SessionTest extends ViewTest {
    private final List<Moment> shown = new CopyOnWriteArrayList<>();

    private Session open(Timeline timeline) {
        show(timeline, _ -> new View() {
            @Override
            public Node node() {
                return new Region();
            }

            @Override
            public void show(Moment moment) {
                shown.add(moment);
            }
        });
        return workbench.session();
    }

    private static String stateOf(State state) {
        Values attributes = state.object(Timelines.QP).orElseThrow().attributes();
        return attributes.text(Keys.STATE).orElseThrow() + " "
                + attributes.text(Keys.SQ_PSN).orElseThrow();
    }

    @Test
    void aStepComparesWithWhereItBeganAndAJumpWithTheEventBefore() {
        Session session = open(Timelines.loss());
        act(() -> session.stepTo(4));
        assertThat(stateOf(moment().state())).isEqualTo("ERR 101");
        assertThat(stateOf(moment().before())).isEqualTo("RTS 100");
        moveTo(4);
        assertThat(stateOf(moment().before())).isEqualTo("RTS 101");
    }

    @Test
    void aBurstOfMovesIsShownAtMostTwiceAndEndsRight() {
        Session session = open(Timelines.packets(10_000));
        shown.clear();
        act(() -> LongStream.range(1, 5000).forEach(session::moveTo));
        assertThat(shown).hasSizeLessThanOrEqualTo(2);
        assertThat(shown.getLast().index()).isEqualTo(4999);
    }

    @Test
    void aSelectedEventFollowsTheCursorAndBackReturns() {
        Session session = open(Timelines.loss());
        select(Timelines.DEVICE);
        act(() -> session.showEvent(1));
        assertThat(moment().selection().object()).isEqualTo(Timelines.QP);
        moveTo(3);
        assertThat(moment().selection().object()).isEqualTo(Timelines.PEER);
        act(session::back);
        assertThat(moment().index()).isZero();
        assertThat(moment().nearest(ObjectKind.QP).orElseThrow().id()).isEqualTo(Timelines.QP);
        act(session::forward);
        assertThat(moment().index()).isEqualTo(3);
    }

    @Test
    void followingKeepsToTheEndUntilTheUserMoves() {
        Journal host = Timelines.host(1, Journal.DEFAULT_BUDGET);
        Session session = open(host);
        act(() -> session.followingProperty().set(true));
        host.append(Event.of(EventKind.REFRESH, "again"));
        assertThat(moment().index()).isEqualTo(1);
        moveTo(0);
        host.append(Event.of(EventKind.REFRESH, "and again"));
        assertThat(moment().index()).isZero();
        assertThat(moment().end()).isEqualTo(3);
    }

    @Test
    void aCursorThatAgesOutMovesToTheOldestEventLeft() {
        Journal host = Timelines.host(1, 20_000);
        open(host);
        IntStream.range(0, 1000).forEach(i -> host.append(Event.of(EventKind.REFRESH, "reading " + i)));
        assertThat(moment().index()).isPositive().isEqualTo(host.first());
    }

    @Test
    void aRerunKeepsTheCursorEvenIfItGetsThereLaterAndClosesTheOldTimeline() {
        Journal old = Timelines.host(1, Journal.DEFAULT_BUDGET);
        old.append(Event.of(EventKind.REFRESH, "second"));
        Session session = open(old);
        moveTo(1);
        Journal next = Timelines.host(1, Journal.DEFAULT_BUDGET);
        act(() -> session.replace(next));
        assertThat(moment().index()).isZero();
        next.append(Event.of(EventKind.REFRESH, "new second"));
        next.append(Event.of(EventKind.REFRESH, "new third"));
        assertThat(moment().event().summary()).isEqualTo("new second");
        assertThat(old.status().growing()).isFalse();
    }
}
