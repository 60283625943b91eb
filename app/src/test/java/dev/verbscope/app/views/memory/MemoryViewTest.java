package dev.verbscope.app.views.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.workbench.ViewTest;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class MemoryViewTest extends ViewTest {
    private static final ObjectId REGION =
            ObjectId.host("b").child(ObjectKind.DEVICE, "rxe1").child(ObjectKind.MR, 1);
    private static final long ADDRESS = 0x7f00_0000_0000L;
    private static final int FAR = 1 << 30;

    /** A region of 1.5 GiB, written at offset 16 and then at 1 GiB. */
    private static Journal written() {
        int length = 3 << 29;
        var pages = new byte[length / Bytes.PAGE][];
        Arrays.fill(pages, new byte[Bytes.PAGE]);
        Values place = Values.builder()
                .put(Keys.ADDRESS, Value.hex(ADDRESS))
                .put(Keys.LENGTH, Value.bytes(length))
                .build();
        ObjectState region = ObjectState.of(REGION, place).withMemory(Bytes.sharing(pages, length));
        var journal = new Journal(new Source("writes", Origin.SIMULATED, ""), Long.MAX_VALUE);
        journal.put(region);
        journal.append(Event.of(EventKind.CREATED, "registered").subject(REGION));
        for (int offset : new int[] {16, FAR}) {
            region = region.withMemory(region.memory().with(offset, new byte[] {1, 2, 'h', 'i'}));
            journal.put(region);
            journal.append(Event.of(EventKind.MEMORY_WRITE, "written")
                    .subject(REGION)
                    .field(Keys.ADDRESS, Value.hex(ADDRESS + offset))
                    .field(Keys.LENGTH, Value.bytes(4)));
            journal.append(Event.of(EventKind.NOTE, "later"));
        }
        journal.setStatus(Status.DONE);
        return journal;
    }

    @Test
    void theLastWriteIsFoundScrolledToAndLinkedToItsStep() {
        MemoryView view = show(written(), MemoryView::new);
        assertThat(texts()).contains("No write so far");

        moveTo(4);
        clickOn(fx(() -> view.locate(FAR)));
        assertThat(moment().selection()).isEqualTo(new Selection.OfMemory(REGION, ADDRESS + FAR, 1));

        moveTo(2);
        clickOn("Last write: 4 bytes at offset 16, step 2");
        assertThat(moment().index()).isEqualTo(1);
    }

    @Test
    void bytesArePickedByAddressAndKeyboardAndCopied() {
        show(written(), MemoryView::new);
        moveTo(2);

        clickOn(".filter-field").write("0x7f0000000010", 0).type(KeyCode.ENTER);
        settle();
        push(KeyCode.SHIFT, KeyCode.RIGHT);
        assertThat(texts()).contains("2 bytes at 0x7f0000000010 (offset 16) = 513 little-endian, 258 big-endian");
        push(KeyCode.CONTROL, KeyCode.C);
        assertThat(clipboard()).isEqualTo("0102");
    }

    @Test
    void anAddressOutsideTheRegionIsRefusedWithItsBounds() {
        show(written(), MemoryView::new);

        clickOn(".filter-field").write("0x60000000", 0).type(KeyCode.ENTER);

        assertThat(texts()).contains("That is outside the region, which has 1,610,612,736 bytes from 0x7f0000000000.");
    }
}
