package dev.verbscope.app.views.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.widget.RowWindow;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class EventsViewTest extends ViewTest {
    private void filter(String text) {
        TextField field = lookup(".filter-field").query();
        act(() -> field.setText(text));
    }

    private void toggle(String name) {
        clickOn((Node node) -> name.equals(node.getAccessibleText()));
    }

    private List<String> packetRows() {
        settle();
        TableView<EventTable.Row> table = lookup(".event-table").query();
        return fx(() ->
                table.getItems().stream().map(row -> row.event().summary()).toList());
    }

    @Test
    void engineStepsAreHiddenUntilAskedFor() {
        show(Timelines.loss(), EventsView::new);
        assertThat(texts()).contains("Sent PSN 100", "Entered ERR").doesNotContain("Requester waits");
        toggle("Show engine steps");
        assertThat(texts()).contains("Requester waits");
    }

    @Test
    void clicksAndKeysMoveTheCursorOverTheRowsShown() {
        show(Timelines.loss(), EventsView::new);
        clickOn("Sent PSN 100");
        assertThat(moment().index()).isEqualTo(1);
        type(KeyCode.DOWN);
        assertThat(moment().index()).isEqualTo(3);
        push(KeyCode.SHORTCUT, KeyCode.C);
        assertThat(clipboard()).isEqualTo("4\t2.000 µs\tb QP 0x12\tLost PSN 100");
        clickOn("Caused by step 2");
        assertThat(moment().index()).isEqualTo(1);
    }

    @Test
    void aBadConditionKeepsTheLastGoodOneAndAnUnknownNameIsExplained() {
        show(Timelines.loss(), EventsView::new);
        filter("warning");
        assertThat(packetRows()).containsExactly("Lost PSN 100", "Entered ERR");
        filter("warning && (");
        clickOn(".filter-field").type(KeyCode.ENTER);
        assertThat(packetRows()).hasSize(2);
        assertThat(texts()).anyMatch(text -> text.contains("at character"));
        filter("bth.pns == 1");
        assertThat(texts()).anyMatch(text -> text.contains("did you mean bth.psn?"));
    }

    @Test
    void findingGoesFromMatchToMatchAmongAllRows() {
        show(Timelines.loss(), EventsView::new);
        toggle("Show only matches");
        filter("warning");
        assertThat(packetRows()).hasSize(4);
        type(KeyCode.F3);
        assertThat(moment().index()).isEqualTo(3);
        type(KeyCode.F3);
        assertThat(moment().index()).isEqualTo(4);
        type(KeyCode.F3);
        assertThat(noticeTexts()).containsExactly("No later event matches.");
    }

    @Test
    void tenMillionEventsScrollJumpAndFilterWithOnlyAPageInMemory() {
        show(Timelines.packets(10_000_000), EventsView::new);
        moveTo(5_000_000);
        List<String> around = packetRows();
        assertThat(around)
                .contains("Packet 4999999", "Packet 5000000", "Packet 5000001")
                .hasSizeBetween(15, 30);
        moveTo("Packet 5000001").scroll(VerticalDirection.DOWN);
        assertThat(packetRows().getFirst()).isIn(around.subList(1, 10));
        ScrollBar bar = lookup((Node node) -> node instanceof ScrollBar && node.getParent() instanceof RowWindow)
                .query();
        act(() -> bar.setValue(1));
        assertThat(packetRows()).hasSameSizeAs(around).endsWith("Packet 9999999");
        filter("warning");
        assertThat(packetRows()).hasSize(10).startsWith("Packet 999999");
        assertThat(texts()).contains("10 found");
    }

    @Test
    void aLessonCanHideWhatComesNext() {
        show(Timelines.loss(), EventsView::new);
        act(() -> workbench.session().futureHiddenProperty().set(true));
        moveTo(1);
        assertThat(packetRows()).containsExactly("Created two QPs", "Sent PSN 100");
    }

    @Test
    void aGrowingTimelineIsFollowed() {
        Journal host = Timelines.host(1, Journal.DEFAULT_BUDGET);
        show(host, EventsView::new);
        act(() -> workbench.session().followingProperty().set(true));
        IntStream.range(0, 3000).forEach(i -> host.append(Event.of(EventKind.REFRESH, "reading " + i)));
        assertThat(packetRows()).endsWith("reading 2998", "reading 2999");
    }
}
