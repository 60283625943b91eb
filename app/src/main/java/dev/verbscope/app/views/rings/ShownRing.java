package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Field;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A ring with its owner, and what its bytes say.
 *
 * @param layouts those that have been read so far
 */
record ShownRing(ObjectId owner, Ring ring, String title, Map<String, Layout> layouts) {
    private static final Set<String> OPCODES = Set.of("opcode", "op", "op_type");
    private static final Set<String> STATUSES = Set.of("status", "syndrome", "minerr");
    private static final Set<String> IDS = Set.of("wr_id", "req_id");

    /** Stays the same from step to step. */
    record Key(ObjectId owner, String name) {}

    Key key() {
        return new Key(owner, ring.name());
    }

    Stream<String> layoutIds() {
        return Stream.concat(Stream.of(ring.layout()), ring.spans().stream().map(Ring.Span::layout))
                .filter(Objects::nonNull)
                .distinct();
    }

    /** Empty where the source cannot tell. */
    OptionalInt index(String name) {
        return ring.indices().number(name).stream()
                .mapToInt(slot -> Math.floorMod(slot, ring.slots()))
                .findFirst();
    }

    boolean blank() {
        return ring.spans().stream().allMatch(span -> span.status() == SlotStatus.EMPTY);
    }

    String ownerLabel() {
        return owner.parent() == null ? owner.label() : owner.root().label() + " " + owner.label();
    }

    /** "3 of 16": the slots that are in use. */
    String fill() {
        int consumer = index(Ring.CONSUMER).orElse(0);
        int waiting = index(Ring.CONSUMER).isEmpty()
                ? ring.slots()
                : Math.floorMod(index(Ring.PRODUCER).orElse(consumer - 1) - consumer, ring.slots());
        long used = 0;
        boolean unknown = false;
        for (Ring.Span span : ring.spans()) {
            switch (span.status()) {
                case POSTED, ACTIVE, PENDING -> used += span.count();
                case ERROR, PADDING ->
                    used += Math.floorMod(span.first() - consumer, ring.slots()) < waiting ? span.count() : 0;
                case UNKNOWN -> unknown = true;
                case EMPTY, DONE -> {}
            }
        }
        return (unknown ? "?" : Quantities.grouped(used)) + " of " + Quantities.grouped(ring.slots());
    }

    /** "P 3 · C 1 · lap 0". */
    String pointers() {
        return "P " + spell(Ring.PRODUCER) + " · C " + spell(Ring.CONSUMER)
                + (ring.indices().number(Ring.LAP).isEmpty() ? "" : " · lap " + spell(Ring.LAP));
    }

    private String spell(String name) {
        Value value = ring.indices().get(name);
        return value == null || value instanceof Value.Unknown
                ? "?"
                : Reading.of(value).toString();
    }

    /** All that the source says of the ring. */
    String facts() {
        var facts = new StringJoiner(" · ", ring.name() + ": ", "");
        facts.add(Words.count(ring.slots(), "slot") + " of " + Quantities.bytes(ring.slotBytes()));
        ring.indices().forEach((name, value) -> facts.add(name.replace('_', ' ') + " " + Reading.of(value)));
        return facts.toString();
    }

    private Optional<Field> ownerField() {
        return Optional.ofNullable(ring.layout())
                .map(layouts::get)
                .map(Layout::ring)
                .map(Layout.RingFormat::owner);
    }

    boolean hasOwnerBit() {
        return ownerField().isPresent();
    }

    String ownerName() {
        return ownerField().map(Field::label).orElse("");
    }

    /** The owner, phase or polarity bit of the entry in a slot, or -1 if that is not known. */
    int ownerBit(int slot) {
        Bits bits = ownerField().map(Field::bits).orElse(null);
        Ring.Span span = ring.spanOf(slot);
        int base = (slot - (slot - span.first()) % span.slotsPerEntry()) * ring.slotBytes();
        return bits != null && bits.known(ring.contents(), base) ? (int) (bits.get(ring.contents(), base) & 1) : -1;
    }

    /** A word for the entry in a slot: why it failed, what it does, or else its id. */
    String gist(int slot) {
        SlotStatus status = ring.status(slot);
        if (status == SlotStatus.EMPTY || status == SlotStatus.PADDING) {
            return "";
        }
        Structure entry = ring.entry(slot);
        List<FieldValue> rows = Optional.ofNullable(entry.layout())
                .map(layouts::get)
                .map(layout -> layout.decode(entry.bytes()).rows())
                .orElse(List.of());
        return Stream.concat(named(rows, status == SlotStatus.ERROR ? STATUSES : Set.of()), named(rows, OPCODES))
                .filter(value -> value.meaning() != null)
                .map(FieldValue::text)
                .findFirst()
                .or(() -> named(rows, IDS).map(value -> "id " + value.rawText()).findFirst())
                .orElse("");
    }

    private static Stream<FieldValue> named(List<FieldValue> rows, Set<String> labels) {
        return rows.stream().filter(value -> labels.contains(value.field().label()));
    }

    String describe(int slot) {
        var words = new StringJoiner(", ", ring.name() + " slot " + slot + ": ", "")
                .add(ring.status(slot).label());
        Stream.of(gist(slot), ownerBit(slot) < 0 ? "" : ownerName() + " = " + ownerBit(slot))
                .filter(text -> !text.isEmpty())
                .forEach(words::add);
        return words.toString();
    }

    /** By key and not by contents, which may be megabytes. */
    boolean is(@Nullable ShownRing other) {
        return other != null && key().equals(other.key());
    }
}
