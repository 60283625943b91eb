package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;

/**
 * A ring of equal slots whose reader tells a new entry from an old one by a bit that is 1 on the first lap and flips
 * on each after it. Control queues are of this kind.
 */
public final class PhaseRing {
    private final String name;
    private final String layout;
    private final int slots;
    private final int slotBytes;
    private final Pages pages;
    /** By slot, for a ring whose entries do not say what they are; else empty. */
    private final Table<String> layouts;

    private boolean mixed;
    private long produced;
    private long consumed;

    public PhaseRing(String name, String layout, int slots, int slotBytes) {
        this(name, layout, slots, slotBytes, new Pages(slots * slotBytes), new Table<>());
    }

    private PhaseRing(String name, String layout, int slots, int slotBytes, Pages pages, Table<String> layouts) {
        this.name = name;
        this.layout = layout;
        this.slots = slots;
        this.slotBytes = slotBytes;
        this.pages = pages;
        this.layouts = layouts;
    }

    /** A copy to go on with; this one must not be written again. */
    public PhaseRing copy() {
        var copy = new PhaseRing(name, layout, slots, slotBytes, pages.copy(), layouts.copy());
        copy.mixed = mixed;
        copy.produced = produced;
        copy.consumed = consumed;
        return copy;
    }

    public String name() {
        return name;
    }

    public long produced() {
        return produced;
    }

    /** How many entries have not been taken. */
    public int size() {
        return (int) (produced - consumed);
    }

    /** The bit that marks the next entry as new. */
    public int phase() {
        return (int) (produced / slots & 1) ^ 1;
    }

    /** The slot of the newest entry. */
    public int latest() {
        return (int) ((produced - 1) % slots);
    }

    /** Fills the next slot. The entry is as long as a slot, and already has its {@link #phase}. */
    public void add(byte[] entry) {
        produced++;
        System.arraycopy(
                entry,
                0,
                pages.writable(latest() * slotBytes, slotBytes),
                Pages.inPage(latest() * slotBytes),
                slotBytes);
    }

    /** As {@link #add(byte[])}, in a short ring where each entry has a layout of its own. */
    public void add(byte[] entry, String entryLayout) {
        add(entry);
        layouts.set(latest(), entryLayout);
        mixed = true;
    }

    public void take() {
        consumed++;
    }

    /** Says on an event about the ring's owner, or about another object, where the newest entry is. */
    public Event.Builder locate(Event.Builder event, ObjectId owner) {
        return event.field(Keys.RING, Value.text(name))
                .field(Keys.SLOT, Value.number(latest()))
                .field(Keys.RING_OWNER, new Value.Link(owner));
    }

    public Ring describe() {
        var spans = new ArrayList<Ring.Span>();
        for (long position = Math.max(0, produced - slots); position < produced; ) {
            int slot = (int) (position % slots);
            long end = position < consumed ? consumed : produced;
            int count = mixed ? 1 : (int) Math.min(end - position, slots - slot);
            spans.add(new Ring.Span(
                    slot, count, position < consumed ? SlotStatus.DONE : SlotStatus.POSTED, 1, layouts.get(slot)));
            position += count;
        }
        spans.sort(Comparator.comparingInt(Ring.Span::first));
        return new Ring(
                name, layout, slots, slotBytes, pages.bytes(), indices(produced, consumed, slots, phase()), spans);
    }

    /** See {@link Pages#freeze}. */
    public long freeze() {
        return pages.freeze();
    }

    /** A ring's indices from counts of slots that never wrap; {@code phase} is negative if it has none. */
    static Values indices(long produced, long consumed, int slots, int phase) {
        Values.Builder indices = Values.builder()
                .put(Ring.PRODUCER, Value.number(produced % slots))
                .put(Ring.CONSUMER, Value.number(consumed % slots))
                .put(Ring.LAP, Value.number(produced / slots));
        return (phase < 0 ? indices : indices.put(Ring.POLARITY, Value.number(phase))).build();
    }
}
