package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A ring in which an entry takes as many slots as it needs, perhaps after padding. Slots are counted from the ring's
 * creation without wrapping, so that a slot's number also gives its lap.
 */
public abstract class PackedImage<E> extends QueueImage<E> {
    /** For {@code firstPhase}: entries have no bit that tells their lap. */
    protected static final int NO_PHASE = -1;

    /** Neighbouring entries of one size, which share this record; so a long ring is described in few steps. */
    private record Run(long firstPosition, long firstSlot, int size, int padding) {
        long slotOf(long position) {
            return firstSlot + (position - firstPosition) * size;
        }
    }

    protected final int slots;
    protected final int slotBytes;
    private final String layout;
    private final int firstPhase;
    private final int mask;
    private Table<Run> runs = new Table<>();
    private @Nullable Run latest;
    private long head;
    private long tail;
    private long nextSlot;

    /** {@code firstPhase} is the value, 0 or 1, that marks a new entry on the first lap; or {@link #NO_PHASE}. */
    protected PackedImage(String layout, int slots, int slotBytes, int firstPhase) {
        super(slots * slotBytes);
        this.layout = layout;
        this.slots = slots;
        this.slotBytes = slotBytes;
        this.firstPhase = firstPhase;
        mask = 2 * Integer.highestOneBit(slots) - 1;
    }

    /** How many slots an entry takes; 0 if it is read from the slot of the entry before it. */
    protected int size(E entry) {
        return 1;
    }

    /** How many slots to pass over, so that an entry of a size does not start at this one. */
    protected int padding(long slot, int size) {
        return 0;
    }

    /** Fills a slot that is passed over. */
    protected void pad(long slot) {}

    protected abstract void encode(long position, E entry, long slot, int size);

    /** Whether entries may finish before older ones, so that each has to be asked with {@link #finished}. */
    protected boolean unordered() {
        return false;
    }

    protected boolean finished(E entry) {
        return false;
    }

    /** Whether each slot of an entry is a structure of its own. */
    protected boolean describesEachSlot() {
        return false;
    }

    /** The layout of entries of a size, if it is not the ring's. */
    protected @Nullable String layout(int size) {
        return null;
    }

    @Override
    public final void write(long position, E entry) {
        int size = size(entry);
        int padding = padding(nextSlot, size);
        for (int i = 0; i < padding; i++) {
            pad(nextSlot++);
        }
        Run run = latest;
        if (run == null || run.size() != size || padding > 0) {
            run = new Run(position, size == 0 && run != null ? run.slotOf(position - 1) : nextSlot, size, padding);
            latest = run;
        }
        runs.set((int) position & mask, run);
        if (size > 0) {
            encode(position, entry, nextSlot, size);
        }
        nextSlot += size;
        tail = position + 1;
    }

    @Override
    public void consumed(long position) {
        head = position + 1;
    }

    @Override
    public boolean hasRoom(E entry) {
        int size = size(entry);
        return nextSlot + padding(nextSlot, size) + size - start(head) <= slots;
    }

    @Override
    public final int slot(long position) {
        return (int) (start(position) % slots);
    }

    @Override
    public void wipe() {
        super.wipe();
        runs = new Table<>();
        latest = null;
        head = tail;
        nextSlot = 0;
    }

    @Override
    public Ring describe(String name, WorkQueue<E> queue) {
        var spans = new ArrayList<Ring.Span>();
        long oldest = Math.max(queue.wipedAt(), tail - mask);
        long unsent = Math.clamp(queue.started, head, tail);
        long untouched = Math.min(tail, unsent + (queue.midway ? 1 : 0));
        addEntries(spans, oldest, head, SlotStatus.DONE);
        if (unordered()) {
            for (long position = head; position < unsent; position++) {
                boolean done = finished(requireNonNull(queue.get(position)));
                addEntries(spans, position, position + 1, done ? SlotStatus.DONE : SlotStatus.PENDING);
            }
        } else {
            addEntries(spans, head, unsent, SlotStatus.PENDING);
        }
        addEntries(spans, unsent, untouched, SlotStatus.ACTIVE);
        addEntries(spans, untouched, tail, SlotStatus.POSTED);
        spans.sort(Comparator.comparingInt(Ring.Span::first));
        int phase = firstPhase == NO_PHASE ? NO_PHASE : phase(nextSlot);
        return new Ring(
                name, layout, slots, slotBytes, bytes(), PhaseRing.indices(nextSlot, start(head), slots, phase), spans);
    }

    /** The bit that marks a slot as written on its lap. */
    protected final int phase(long slot) {
        return (int) (slot / slots & 1) ^ firstPhase;
    }

    /** The page that holds some slots, which must not wrap or cross a page, with those slots zeroed. */
    protected final byte[] blank(long slot, int count) {
        byte[] page = page(slot, count);
        Arrays.fill(page, base(slot), base(slot) + count * slotBytes, (byte) 0);
        return page;
    }

    protected final byte[] page(long slot, int count) {
        return pages().writable((int) (slot % slots) * slotBytes, count * slotBytes);
    }

    /** Where in its {@link #page} a slot starts. */
    protected final int base(long slot) {
        return Pages.inPage((int) (slot % slots) * slotBytes);
    }

    @Override
    protected void unshare() {
        runs = runs.copy();
    }

    private long start(long position) {
        Run run = position < tail ? runs.get((int) position & mask) : null;
        return run == null ? nextSlot : run.slotOf(position);
    }

    private void addEntries(List<Ring.Span> spans, long from, long to, SlotStatus status) {
        for (long end = to; end > from; ) {
            Run run = requireNonNull(runs.get((int) (end - 1) & mask));
            long first = Math.max(from, run.firstPosition());
            if (run.slotOf(end) <= nextSlot - slots) {
                return;
            }
            addSlots(spans, run.slotOf(first), run.slotOf(end), describesEachSlot() ? 1 : run.size(), status);
            if (first == run.firstPosition()) {
                addSlots(spans, run.firstSlot() - run.padding(), run.firstSlot(), 1, SlotStatus.PADDING);
            }
            end = first;
        }
    }

    /** An entry that was partly written over, or that wraps, is shown slot by slot. */
    private void addSlots(List<Ring.Span> spans, long from, long to, int size, SlotStatus status) {
        for (long slot = Math.max(from, nextSlot - slots); slot < to; ) {
            int first = (int) (slot % slots);
            int room = (int) Math.min(to - slot, slots - first);
            boolean whole = (slot - from) % size == 0 && room >= size;
            int count = whole ? room / size * size : 1;
            spans.add(
                    whole ? new Ring.Span(first, count, status, size, layout(size)) : new Ring.Span(first, 1, status));
            slot += count;
        }
    }
}
