package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A circular queue and the bytes in it.
 *
 * @param name "SQ", "RQ", "CQ" and so on; unique within the owner
 * @param layout the layout of a slot, unless its span names another
 * @param contents slot after slot, with no header
 * @param indices {@link #PRODUCER} and {@link #CONSUMER} as slot numbers and {@link #LAP}, each of which may be
 *     inferred or unknown, then any other positions and facts worth showing
 * @param spans runs of slots in rising order that do not overlap or wrap; a slot in none is empty
 */
public record Ring(
        String name,
        @Nullable String layout,
        int slots,
        int slotBytes,
        Bytes contents,
        Values indices,
        List<Span> spans) {
    /** The slot that will be written next. */
    public static final String PRODUCER = "producer";
    /** The slot that will be read next. */
    public static final String CONSUMER = "consumer";
    /** How many times the producer has wrapped. */
    public static final String LAP = "lap";
    /** The owner, phase or polarity bit that marks a new entry on the producer's lap, where the ring has one. */
    public static final String POLARITY = "polarity";

    /** The layout's id as an inferred value, only where nothing but the bytes suggested it. */
    private static final String GUESS = "guessed_layout";

    /**
     * Neighbouring slots with one status.
     *
     * @param slotsPerEntry more than 1 where an entry takes several slots
     * @param layout the entries' layout, if it is not the ring's
     */
    public record Span(
            int first,
            int count,
            SlotStatus status,
            int slotsPerEntry,
            @Nullable String layout) {
        public Span(int first, int count, SlotStatus status) {
            this(first, count, status, 1, null);
        }
    }

    public Ring {
        spans = List.copyOf(spans);
    }

    /** This ring, saying that its layout is a guess. */
    public Ring asGuess() {
        Values marked = indices.with(GUESS, Value.text(String.valueOf(layout)).inferred());
        return new Ring(name, layout, slots, slotBytes, contents, marked, spans);
    }

    public boolean guessed() {
        return indices.get(GUESS) != null;
    }

    public SlotStatus status(int slot) {
        return spanOf(slot).status();
    }

    /** The whole entry that a slot is part of, ready to decode. */
    public Structure entry(int slot) {
        Span span = spanOf(slot);
        int first = slot - (slot - span.first()) % span.slotsPerEntry();
        Bytes bytes = contents.slice(first * slotBytes, span.slotsPerEntry() * slotBytes);
        String entryLayout = span.layout() != null ? span.layout() : layout;
        return new Structure(name + " slot " + first, entryLayout, bytes, guessed(), List.of(), "");
    }

    public Span spanOf(int slot) {
        int low = 0;
        int high = spans.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Span span = spans.get(middle);
            if (slot < span.first()) {
                high = middle - 1;
            } else if (slot >= span.first() + span.count()) {
                low = middle + 1;
            } else {
                return span;
            }
        }
        return new Span(slot, 1, SlotStatus.EMPTY);
    }
}
