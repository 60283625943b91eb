package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Objects in a recording: whole in a key frame, and otherwise as the difference that an event made. */
final class ObjectCodec {
    private static final int MOST_SLOTS = 1 << 24;

    /** The time of a reading is stored as one more counter, under a name that no counter has. */
    private static final String READ_AT = "@read_at";

    private ObjectCodec() {}

    static void writeState(Packer out, Snapshot state) {
        out.list(state.ids(), id -> write(out.id(id), state.object(id).orElseThrow(), ObjectState.of(id)));
    }

    static Snapshot readState(Unpacker in) {
        return Snapshot.of(in.list(() -> read(in, ObjectState.of(in.id()))));
    }

    /** Writes the changes against the state that a reader will have, and returns the state that it has afterwards. */
    static Snapshot writeChanges(Packer out, List<Change> changes, Snapshot before) {
        Snapshot state = before;
        out.number(changes.size());
        for (Change change : changes) {
            ObjectState after = change.after();
            out.id(change.id()).flag(after != null);
            if (after == null) {
                state = state.without(change.id());
            } else {
                write(out, after, known(state, change.id()));
                state = state.with(after);
            }
        }
        return state;
    }

    static void readChanges(Unpacker in, Journal journal) {
        for (int left = in.upTo(Integer.MAX_VALUE); left > 0; left--) {
            ObjectId id = in.id();
            if (in.flag()) {
                journal.put(read(in, known(journal.current(), id)));
            } else {
                journal.remove(id);
            }
        }
    }

    private static ObjectState known(Snapshot state, ObjectId id) {
        return state.object(id).orElseGet(() -> ObjectState.of(id));
    }

    private static void write(Packer out, ObjectState object, ObjectState before) {
        ValueCodec.write(out, object.attributes(), before.attributes());
        ValueCodec.write(out, storedCounters(object), storedCounters(before));
        ValueCodec.write(out, object.gauges(), before.gauges());
        writeStructures(out, object.structures(), before.structures());
        out.list(object.rings(), ring -> writeRing(out, ring, before));
        ValueCodec.write(out, object.memory(), before.memory());
    }

    private static Values storedCounters(ObjectState object) {
        return object.readAt() == Event.NO_TIME
                ? object.counters()
                : object.counters().with(READ_AT, Value.number(object.readAt()));
    }

    private static ObjectState read(Unpacker in, ObjectState before) {
        Values attributes = ValueCodec.read(in, before.attributes());
        Values counters = ValueCodec.read(in, storedCounters(before));
        long readAt = counters.number(READ_AT).orElse(Event.NO_TIME);
        return new ObjectState(
                before.id(),
                attributes,
                readAt == Event.NO_TIME ? counters : counters.without(Set.of(READ_AT)),
                ValueCodec.read(in, before.gauges()),
                readStructures(in, before.structures()),
                in.list(() -> readRing(in, before)),
                ValueCodec.read(in, before.memory()),
                readAt);
    }

    static void writeStructures(Packer out, List<Structure> structures, List<Structure> before) {
        out.list(structures, structure -> {
            out.name(structure.name()).name(structure.layout());
            ValueCodec.write(out, structure.bytes(), bytesOf(structure.name(), before));
            out.flag(structure.guessed()).list(structure.rivals(), out::name).name(structure.note());
        });
    }

    static List<Structure> readStructures(Unpacker in, List<Structure> before) {
        return in.list(() -> {
            String name = in.name();
            return new Structure(
                    name,
                    in.optionalName(),
                    ValueCodec.read(in, bytesOf(name, before)),
                    in.flag(),
                    in.list(in::name),
                    in.name());
        });
    }

    private static Bytes bytesOf(String name, List<Structure> structures) {
        return structures.stream()
                .filter(structure -> structure.name().equals(name))
                .map(Structure::bytes)
                .findFirst()
                .orElse(Bytes.EMPTY);
    }

    private static void writeRing(Packer out, Ring ring, ObjectState owner) {
        Optional<Ring> before = owner.ring(ring.name());
        out.name(ring.name()).name(ring.layout()).number(ring.slots()).number(ring.slotBytes());
        ValueCodec.write(out, ring.contents(), before.map(Ring::contents).orElse(Bytes.EMPTY));
        ValueCodec.write(out, ring.indices(), before.map(Ring::indices).orElse(Values.NONE));
        out.list(
                ring.spans(),
                span -> out.number(span.first())
                        .number(span.count())
                        .constant(span.status())
                        .number(span.slotsPerEntry())
                        .name(span.layout()));
    }

    private static Ring readRing(Unpacker in, ObjectState owner) {
        String name = in.name();
        Optional<Ring> before = owner.ring(name);
        String layout = in.optionalName();
        int slots = in.upTo(MOST_SLOTS);
        return new Ring(
                name,
                layout,
                slots,
                in.upTo(Integer.MAX_VALUE / Math.max(slots, 1)),
                ValueCodec.read(in, before.map(Ring::contents).orElse(Bytes.EMPTY)),
                ValueCodec.read(in, before.map(Ring::indices).orElse(Values.NONE)),
                in.list(() -> new Ring.Span(
                        in.upTo(slots),
                        in.upTo(slots),
                        in.constant(SlotStatus.class),
                        Math.max(1, in.upTo(slots)),
                        in.optionalName())));
    }
}
