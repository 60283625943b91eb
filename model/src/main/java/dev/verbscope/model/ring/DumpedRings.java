package dev.verbscope.model.ring;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a queue's memory as a ring. Its bytes do not say what has been consumed, so written slots have the status
 * UNKNOWN, or ERROR; only rxe keeps both indices with its slots.
 */
public final class DumpedRings {
    private static final String RXE_HEADER = "rxe.queue_buf";
    private static final int RXE_HEADER_BYTES = 384;

    private final Layout layout;
    private final Bytes bytes;
    private final int slotBytes;
    private final int slots;
    private final @Nullable Bits owner;
    private final int firstLap;
    private final Failures failures;
    private final List<Ring.Span> spans = new ArrayList<>();

    private DumpedRings(Layout layout, Bytes bytes, int slotBytes) {
        this.layout = layout;
        this.bytes = bytes;
        this.slotBytes = slotBytes;
        slots = Math.ceilDiv(bytes.length(), slotBytes);
        Layout.RingFormat format = layout.ring();
        Field ownerField = format == null ? null : format.owner();
        owner = ownerField == null ? null : ownerField.bits();
        firstLap = format == null ? 0 : format.firstLap();
        failures = new Failures(layout);
    }

    /** The usual distance between a layout's entries. */
    public static int slotBytes(Layout layout) {
        Layout.RingFormat format = layout.ring();
        return format == null ? layout.size() : format.slotBytes();
    }

    /** Whether bytes are enough for several entries of a layout that lies in rings. */
    public static boolean isRing(Layout layout, Bytes bytes) {
        return layout.ring() != null
                && bytes.length() >= 2 * slotBytes(layout)
                && bytes.length() > layout.lengthOf(bytes);
    }

    /** The ring that bytes would be, if slot 0 is at their start. With rxe's header before it, that decides. */
    public static Ring infer(Layout layout, Bytes bytes) {
        return infer(layout, bytes, slotBytes(layout));
    }

    public static Ring infer(Layout layout, Bytes bytes, int slotBytes) {
        if (slotBytes < Math.min(layout.size(), slotBytes(layout)) || bytes.length() == 0) {
            throw new InputException(
                    "an entry of " + layout.id() + " does not fit in a slot of " + slotBytes + " bytes");
        }
        Optional<RxeHeader> header = layout.id().startsWith("rxe.") ? RxeHeader.of(bytes) : Optional.empty();
        return header.map(found -> new DumpedRings(layout, found.slots(bytes), found.slotBytes()).between(found))
                .orElseGet(() -> new DumpedRings(layout, bytes, slotBytes).byOwnerBits());
    }

    /** The indices that lie before the slots of an rxe ring. */
    public record RxeHeader(int slotBytes, int count, int producer, int consumer) {
        /** Empty unless the bytes start with a sound header, and go on to at least one slot. */
        public static Optional<RxeHeader> of(Bytes bytes) {
            if (bytes.length() <= RXE_HEADER_BYTES || bytes.get(0) < 5 || bytes.get(0) > 16) {
                return Optional.empty();
            }
            Layout header = Catalog.builtIn(RXE_HEADER);
            long log = header.bits("log2_elem_size").get(bytes, 0);
            long mask = header.bits("index_mask").get(bytes, 0);
            long producer = header.bits("producer_index").get(bytes, 0);
            long consumer = header.bits("consumer_index").get(bytes, 0);
            boolean sound = log <= 16 && mask > 0 && mask < 1 << 24 && (mask & (mask + 1)) == 0;
            boolean padded = bytes.slice(8, 120).equals(Bytes.of(new byte[120]));
            return sound
                            && padded
                            && producer <= mask
                            && consumer <= mask
                            && bytes.length() >= RXE_HEADER_BYTES + (1 << log)
                    ? Optional.of(new RxeHeader(1 << log, (int) mask + 1, (int) producer, (int) consumer))
                    : Optional.empty();
        }

        /** As many of the slots as the bytes hold. */
        public Bytes slots(Bytes bytes) {
            return bytes.slice(RXE_HEADER_BYTES, (int) Math.min((long) slotBytes * count, bytes.length()));
        }
    }

    private Ring between(RxeHeader header) {
        int mask = header.count() - 1;
        for (int slot = 0; slot < slots; slot++) {
            Bytes entry = bytes.slice(slot * slotBytes, slotBytes);
            boolean waiting = ((slot - header.consumer()) & mask) < ((header.producer() - header.consumer()) & mask);
            SlotStatus used = waiting ? SlotStatus.POSTED : blank(entry) ? SlotStatus.EMPTY : SlotStatus.DONE;
            add(slot, 1, !entry.complete() ? SlotStatus.UNKNOWN : failed(entry) ? SlotStatus.ERROR : used);
        }
        if (slots < header.count()) {
            spans.add(new Ring.Span(slots, header.count() - slots, SlotStatus.UNKNOWN));
        }
        Values indices = Values.builder()
                .put(Ring.PRODUCER, Value.number(header.producer()))
                .put(Ring.CONSUMER, Value.number(header.consumer()))
                .build();
        return new Ring(name(), layout.id(), header.count(), slotBytes, bytes, indices, spans);
    }

    /** A producer writes one value of the owner bit for a whole lap, so its head is where that value ends. */
    private Ring byOwnerBits() {
        var edges = new ArrayList<Integer>();
        int first = -1;
        int previous = -1;
        for (int slot = 0; slot < slots; ) {
            Bytes entry = bytes.slice(
                    slot * slotBytes, Math.max(slotBytes, layout.summary().maxSize()));
            Bytes own = entry.slice(0, slotBytes);
            boolean known = own.complete() && own.length() >= Math.min(layout.size(), slotBytes);
            boolean blank = known && blank(own);
            int count = blank || !known ? 1 : Math.min(Math.ceilDiv(layout.lengthOf(entry), slotBytes), slots - slot);
            add(slot, count, blank ? SlotStatus.EMPTY : known && failed(entry) ? SlotStatus.ERROR : SlotStatus.UNKNOWN);
            if (known) {
                int lap = blank ? 1 - firstLap : owner == null ? firstLap : (int) owner.get(entry, 0) & 1;
                if (previous >= 0 && lap != previous) {
                    edges.add(slot);
                }
                first = first < 0 ? lap : first;
                previous = lap;
            }
            slot += count;
        }
        Values.Builder indices = Values.builder();
        if (edges.size() > 1) {
            String what = owner == null ? "Written and blank slots alternate " : "The owner bit changes ";
            indices.put(Ring.PRODUCER, new Value.Unknown(what + edges.size() + " times, and in a ring it would once."));
        } else if (owner == null && (edges.isEmpty() ? first == firstLap : first != firstLap)) {
            indices.put(Ring.PRODUCER, new Value.Unknown("These entries have no owner bit to find the head by."));
        } else {
            indices.put(
                    Ring.PRODUCER,
                    Value.number(edges.isEmpty() ? 0 : edges.getFirst()).inferred());
            if (owner != null) {
                // With no edge, a lap has just ended, and the next entry will have the other value.
                indices.put(
                        Ring.POLARITY,
                        Value.number(edges.isEmpty() ? 1 - first : first).inferred());
            }
        }
        indices.put(Ring.CONSUMER, new Value.Unknown("The consumer's index is not kept in the ring."));
        return new Ring(name(), layout.id(), slots, slotBytes, bytes, indices.build(), spans);
    }

    /** Drivers start a ring as zeros, except for the byte of the owner bit, which they set to be no new entry. */
    private boolean blank(Bytes entry) {
        int ownerByte = owner == null ? -1 : owner.memoryBit(0) / 8;
        for (int at = 0; at < entry.length(); at++) {
            if (entry.get(at) != 0
                    && (at != ownerByte
                            || (owner != null && owner.get(entry, 0) == firstLap && entry.get(at) < 0xf0))) {
                return false;
            }
        }
        return true;
    }

    private boolean failed(Bytes entry) {
        return failures.at(entry, 0, entry.length());
    }

    private void add(int slot, int count, SlotStatus status) {
        Ring.Span last = spans.isEmpty() ? null : spans.getLast();
        if (last != null
                && last.status() == status
                && last.slotsPerEntry() == count
                && last.first() + last.count() == slot) {
            spans.set(spans.size() - 1, new Ring.Span(last.first(), last.count() + count, status, count, null));
        } else if (status != SlotStatus.EMPTY) {
            spans.add(new Ring.Span(slot, count, status, count, null));
        }
    }

    private String name() {
        return switch (layout.kind()) {
            case CQE -> "CQ";
            case WQE -> layout.id().contains("recv") || layout.id().contains("rx_") ? "RQ" : "SQ";
            case EVENT -> "Event queue";
            case COMMAND -> "Command queue";
            default -> "Ring";
        };
    }
}
