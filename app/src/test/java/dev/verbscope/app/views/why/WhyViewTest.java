package dev.verbscope.app.views.why;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class WhyViewTest extends DebuggerTest {
    private List<Event> chain() {
        settle();
        ListView<Event> list = lookup(".why-list").query();
        return fx(() -> List.copyOf(list.getItems()));
    }

    @Test
    void anErrorCompletionLeadsBackThroughTheNakToItsPost() {
        debug(example("wrong-rkey"), WhyView::new);
        goTo("wc.status == REM_ACCESS_ERR");
        assertThat(chain())
                .map(Event::kind)
                .containsSubsequence(
                        EventKind.POST,
                        EventKind.PACKET,
                        EventKind.DELIVERY,
                        EventKind.PACKET,
                        EventKind.DELIVERY,
                        EventKind.COMPLETION);
        assertThat(chain()).anyMatch(event -> event.fields().get(Keys.NAK) != null);
    }

    @Test
    void walkingAlongTheChainMovesTheCursorAndKeepsTheChain() {
        debug(example("wrong-rkey"), WhyView::new);
        goTo("wc.status == REM_ACCESS_ERR");
        List<Event> chain = chain();
        Event post = chain.stream()
                .filter(event -> event.kind() == EventKind.POST)
                .findFirst()
                .orElseThrow();
        clickOn(post.summary());
        assertThat(current().index()).isEqualTo(post.index());
        assertThat(chain()).isEqualTo(chain);
    }

    @Test
    void atTheEndOfARunItsLastOutcomeIsExplained() {
        debug(example("wrong-rkey"), WhyView::new);
        moveTo(moment().end() - 1);
        assertThat(chain().getLast().fields().text(Keys.WC_STATUS)).contains("WR_FLUSH_ERR");
    }

    @Test
    void whyOnAQpExplainsItsState() {
        debug(example("retry-exceeded"), WhyView::new);
        moveTo(moment().end() - 1);
        select(matches("packet").getFirst().subject());
        key(KeyCode.F12);
        assertThat(chain().getLast().fields().text(Keys.TO)).contains("ERR");
        assertThat(chain()).map(Event::kind).containsSubsequence(EventKind.POST, EventKind.TIMER);
        assertThat(revealed).contains("why");
    }

    @Test
    void inANarrowPaneEveryLinksPlaceStaysInSight() {
        WhyView view = debug(example("wrong-rkey"), WhyView::new);
        act(() -> ((Region) view.node()).setMaxWidth(460));
        goTo("wc.status == WR_FLUSH_ERR && host == a");
        double edge = areaOf(".why-list").getMaxX();
        assertThat(lookup(".cause .place").<Node>queryAll())
                .isNotEmpty()
                .allMatch(place ->
                        fx(() -> place.localToScreen(place.getLayoutBounds()).getMaxX()) <= edge);
    }
}
