package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run of events in one frame. Its three sections unpack separately, because indexing needs only the summary, and
 * listing events needs no state.
 */
final class Block {
    static final int MOST_EVENTS = 1024;

    /** {@code kindsBySeverity} is as {@link EventMask#acceptsAny} takes it. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or changed
    record Summary(long first, int count, long[] kindsBySeverity) {
        long end() {
            return first + count;
        }
    }

    private final byte[] events;
    private final byte[] changes;
    private final Summary summary;

    Block(byte[] payload) {
        var sections = ByteBuffer.wrap(payload);
        summary = Unpacker.read(section(sections), Block::readSummary);
        events = section(sections);
        changes = section(sections);
    }

    private static byte[] section(ByteBuffer sections) {
        int length = sections.remaining() < Integer.BYTES ? -1 : sections.getInt();
        Unpacker.require(length >= 0 && length <= sections.remaining(), "a section is longer than its frame");
        var section = new byte[length];
        sections.get(section);
        return section;
    }

    private static Summary readSummary(Unpacker in) {
        var summary = new Summary(in.number(), in.upTo(MOST_EVENTS), new long[Severity.values().length]);
        for (int left = in.upTo(Integer.MAX_VALUE); left > 0; left--) {
            int severity = in.constant(Severity.class).ordinal();
            summary.kindsBySeverity()[severity] |= EventMask.bit(in.constant(EventKind.class));
        }
        Unpacker.require(summary.count() > 0, "a block is empty");
        return summary;
    }

    Summary summary() {
        return summary;
    }

    List<Event> events() {
        return Unpacker.read(events, in -> {
            var read = new ArrayList<Event>(summary.count());
            long time = 0;
            for (long index = summary.first(); index < summary.end(); index++) {
                time += in.number();
                read.add(new Event(
                        index,
                        time,
                        in.constant(EventKind.class),
                        in.constant(Severity.class),
                        in.optionalId(),
                        in.name(),
                        causeOf(index, in.number()),
                        in.number(),
                        ValueCodec.read(in, Values.NONE),
                        ObjectCodec.readStructures(in, List.of())));
            }
            return read;
        });
    }

    private static long causeOf(long index, long distance) {
        return distance == 0 ? Event.NO_CAUSE : index - distance;
    }

    /** Appends the events, with their changes, to a journal that ends where this block begins. */
    Journal appendTo(Journal journal) {
        return Unpacker.read(changes, in -> {
            for (Event event : events()) {
                ObjectCodec.readChanges(in, journal);
                journal.append(event);
            }
            return journal;
        });
    }

    /** Collects events into one block's payload. */
    static final class Writer {
        private final Packer events = new Packer();
        private final Packer changes = new Packer();
        private final long[] kindsBySeverity = new long[Severity.values().length];
        private final long first;
        private int count;
        private long time;

        Writer(long first) {
            this.first = first;
        }

        /** Returns the state after the event. */
        Snapshot add(Event event, List<Change> made, Snapshot before) {
            count++;
            kindsBySeverity[event.severity().ordinal()] |= EventMask.bit(event.kind());
            events.number(event.time() - time)
                    .constant(event.kind())
                    .constant(event.severity())
                    .id(event.subject())
                    .name(event.summary())
                    .number(event.cause() == Event.NO_CAUSE ? 0 : event.index() - event.cause())
                    .number(event.line());
            time = event.time();
            ValueCodec.write(events, event.fields(), Values.NONE);
            ObjectCodec.writeStructures(events, event.structures(), List.of());
            return ObjectCodec.writeChanges(changes, made, before);
        }

        int count() {
            return count;
        }

        /** About how many bytes the changes take, unpacked. */
        long changeBytes() {
            return changes.size();
        }

        byte[] finish() {
            var summary = new Packer().number(first).number(count);
            summary.number(Arrays.stream(kindsBySeverity).map(Long::bitCount).sum());
            for (Severity severity : Severity.values()) {
                for (EventKind kind : EventKind.values()) {
                    if ((kindsBySeverity[severity.ordinal()] & EventMask.bit(kind)) != 0) {
                        summary.constant(severity).constant(kind);
                    }
                }
            }
            List<byte[]> sections =
                    Stream.of(summary, events, changes).map(Packer::finish).toList();
            var payload = ByteBuffer.allocate(sections.stream()
                    .mapToInt(section -> Integer.BYTES + section.length)
                    .sum());
            sections.forEach(section -> payload.putInt(section.length).put(section));
            return payload.array();
        }
    }
}
