package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.VerbsException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A ring in which every entry takes one slot of a fixed size, which is a power of two up to a page. */
public abstract class SlotImage<E> extends QueueImage<E> {
    protected final int slots;
    protected final int slotBytes;

    private final String layout;

    protected SlotImage(String layout, int slots, int slotBytes) {
        super(length(slots, slotBytes));
        this.layout = layout;
        this.slots = slots;
        this.slotBytes = slotBytes;
    }

    /** Writes an entry into the slot that starts at {@code base}, over what it held. */
    protected abstract void encode(long position, E entry, byte[] page, int base);

    @Override
    public final void write(long position, E entry) {
        encode(position, entry, page(position), base(position));
    }

    @Override
    public final int slot(long position) {
        return (slots & (slots - 1)) == 0 ? (int) position & (slots - 1) : (int) (position % slots);
    }

    @Override
    public Ring describe(String name, WorkQueue<E> queue) {
        var spans = new ArrayList<Ring.Span>();
        long unsent = Math.clamp(queue.started, queue.head(), queue.tail());
        long untouched = Math.min(queue.tail(), unsent + (queue.midway ? 1 : 0));
        addSpans(spans, Math.max(queue.wipedAt(), queue.tail() - slots), queue.head(), SlotStatus.DONE);
        addSpans(spans, queue.head(), unsent, SlotStatus.PENDING);
        addSpans(spans, unsent, untouched, SlotStatus.ACTIVE);
        addSpans(spans, untouched, queue.tail(), SlotStatus.POSTED);
        spans.sort(Comparator.comparingInt(Ring.Span::first));
        Values indices = Values.builder()
                .put(Ring.PRODUCER, Value.number(slot(queue.tail())))
                .put(Ring.CONSUMER, Value.number(slot(queue.head())))
                .put(Ring.LAP, Value.number(queue.tail() / slots))
                .build();
        return new Ring(name, layout, slots, slotBytes, bytes(), indices, spans);
    }

    /** The page that holds a position's slot, to be written. */
    protected final byte[] page(long position) {
        return pages().writable(slot(position) * slotBytes, slotBytes);
    }

    /** Where in its {@link #page} the slot starts. */
    protected final int base(long position) {
        return Pages.inPage(slot(position) * slotBytes);
    }

    private void addSpans(List<Ring.Span> spans, long from, long to, SlotStatus status) {
        for (long position = from; position < to; ) {
            int count = (int) Math.min(to - position, slots - slot(position));
            spans.add(new Ring.Span(slot(position), count, status));
            position += count;
        }
    }

    private static int length(int slots, int slotBytes) {
        if ((long) slots * slotBytes > 1 << 30) {
            throw new VerbsException(Errno.ENOMEM, "the ring would take more than the 1 GiB that a simulated one may");
        }
        return slots * slotBytes;
    }
}
