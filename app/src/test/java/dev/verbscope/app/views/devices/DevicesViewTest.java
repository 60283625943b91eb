package dev.verbscope.app.views.devices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.Timelines;
import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DevicesViewTest extends ViewTest {
    @Test
    void clickingAnObjectShowsWhatIsKnownInferredAndChanged() {
        show(Timelines.loss(), DevicesView::new);
        clickOn("QP 0x11");
        assertThat(texts()).contains("a/rxe0/QP 0x11", "100", "≈ b/rxe1/QP 0x12", "unknown");
        moveTo(4);
        assertThat(texts()).contains("ERR", "ERR •", "101");
        doubleClickOn("≈ b/rxe1/QP 0x12");
        assertThat(moment().selection().object()).isEqualTo(Timelines.PEER);
    }

    @Test
    void theKeyboardFoldsWalksAndCopies() {
        show(Timelines.loss(), DevicesView::new);
        clickOn("QP 0x11").push(KeyCode.SHORTCUT, KeyCode.C);
        assertThat(clipboard()).isEqualTo("QP 0x11\tRC\tRTS");
        type(KeyCode.LEFT, KeyCode.LEFT);
        assertThat(texts()).doesNotContain("QP 0x11");
        assertThat(moment().selection().object()).isEqualTo(Timelines.DEVICE);
        type(KeyCode.RIGHT, KeyCode.DOWN);
        assertThat(moment().selection().object()).isEqualTo(Timelines.QP);
    }

    @Test
    void manyQpsFoldUnderAHeadingAndAreFoundByFilterOrSelection() {
        show(Timelines.host(65_536, Journal.DEFAULT_BUDGET), DevicesView::new);
        assertThat(texts()).contains("QPs", "65,536").doesNotContain("QP 0x100");
        select(Timelines.DEVICE.child(ObjectKind.QP, 0xf000));
        assertThat(texts()).contains("QP 0xf000", "QP 0xf001");

        TextField filter = lookup(".filter-field").query();
        act(() -> filter.setText("err"));
        assertThat(texts()).contains("65", "QP 0x4e7").doesNotContain("QP 0x4e8");
        act(() -> filter.setText("sq_psn = 0x10"));
        assertThat(texts()).contains("QP 0x110").doesNotContain("QP 0x111");
        act(() -> filter.setText("4096"));
        clickOn(filter).type(KeyCode.ENTER);
        assertThat(moment().selection().object()).isEqualTo(Timelines.DEVICE.child(ObjectKind.QP, 0x1000));
    }

    @Test
    void aSelectedObjectThatVanishesSaysSo() {
        Journal host = Timelines.host(3, Journal.DEFAULT_BUDGET);
        ObjectId last = Timelines.DEVICE.child(ObjectKind.QP, 0x102);
        host.remove(last);
        host.append(Event.of(EventKind.DESTROYED, "gone"));
        show(host, DevicesView::new);
        select(last);
        moveTo(1);
        assertThat(texts()).contains("It does not exist at this step").doesNotContain("QP 0x102");
        assertThat(moment().selection().object()).isEqualTo(last);
    }

    @Test
    void whatALostHostLastShowedIsNotPassedOffAsThePresent() {
        Journal host = Timelines.host(1, Journal.DEFAULT_BUDGET);
        host.put(ObjectState.of(Timelines.DEVICE.root(), Values.of(Keys.STALE, Value.text("the connection was lost"))));
        host.append(Event.of(EventKind.GAP, "lost"));
        show(host, DevicesView::new);
        select(Timelines.DEVICE.child(ObjectKind.QP, 0x100));
        assertThat(texts()).doesNotContain("was RTS");
        moveTo(1);
        assertThat(texts()).contains("was RTS", "As last seen: the connection was lost.");
    }
}
