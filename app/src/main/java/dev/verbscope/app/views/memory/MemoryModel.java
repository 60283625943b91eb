package dev.verbscope.app.views.memory;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Values;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The region that a moment shows, the write that last touched it, and the bytes picked in it. Offsets are from its start. */
final class MemoryModel {
    /** The bytes from {@code from} up to {@code to}. */
    record Range(long from, long to) {
        static final Range NONE = new Range(0, 0);

        long length() {
            return to - from;
        }
    }

    /** A region at one moment. Its length may be more than the bytes that are known. */
    record Shown(ObjectId id, String name, long address, long length, Bytes bytes, Bytes before) {
        boolean known(long offset) {
            return offset < bytes.length() && bytes.known((int) offset);
        }

        boolean changed(long offset) {
            return known(offset) && before.known((int) offset) && before.get((int) offset) != bytes.get((int) offset);
        }

        /** The part of the region that some addresses cover. */
        Range range(long start, long count) {
            long from = Math.clamp(start - address, 0, length);
            return new Range(from, Math.clamp(start - address + count, from, length));
        }
    }

    private @Nullable Shown region;
    private @Nullable Event write;
    private Range picked = Range.NONE;

    /** {@code written} is the region that was written last, which is shown unless another is selected. */
    void show(Moment moment, Optional<ObjectId> written) {
        Optional<ObjectId> was = region().map(Shown::id);

        region = moment.object()
                .filter(object -> object.id().kind() == ObjectKind.MR)
                .or(() -> written.flatMap(moment.state()::object))
                .or(() -> was.flatMap(moment.state()::object))
                .or(() -> moment.nearest(ObjectKind.MR))
                .map(object -> shown(object, moment.before()))
                .orElse(null);
        if (!region().map(Shown::id).equals(was) || (write != null && write.index() > moment.index())) {
            write = null;
        }
        picked = region != null
                        && moment.selection() instanceof Selection.OfMemory chosen
                        && chosen.object().equals(region.id())
                ? region.range(chosen.address(), chosen.length())
                : Range.NONE;
    }

    private static Shown shown(ObjectState object, State before) {
        Values attributes = object.attributes();
        long stated = attributes.number(Keys.LENGTH).orElse(0);
        return new Shown(
                object.id(),
                nameOf(object),
                attributes.number(Keys.ADDRESS).orElse(0),
                // A region that covers the whole address space is cut to what a scroll bar can count exactly.
                Math.max(
                        stated < 0 ? 1L << 52 : Math.min(stated, 1L << 52),
                        object.memory().length()),
                object.memory(),
                before.object(object.id()).map(ObjectState::memory).orElse(Bytes.EMPTY));
    }

    static String nameOf(ObjectState region) {
        return region.attributes().text(Keys.NAME).map(name -> name + " · ").orElse("") + region.id();
    }

    /** The last write up to the cursor: to the selected region, or if none is selected to any. This may be slow. */
    static Optional<Event> lastWrite(Moment moment, Progress progress) {
        ObjectId selected = moment.selection().object();
        boolean any = selected == null || selected.kind() != ObjectKind.MR;
        var writes = Search.matching(
                EventMask.of(EventKind.MEMORY_WRITE), event -> any || Objects.equals(selected, event.subject()));
        return Search.previous(moment.timeline(), moment.index() + 1, writes, progress);
    }

    Optional<Shown> region() {
        return Optional.ofNullable(region);
    }

    Optional<Event> write() {
        return Optional.ofNullable(write);
    }

    void setWrite(@Nullable Event event) {
        write = event;
    }

    Range written() {
        if (region == null || write == null) {
            return Range.NONE;
        }
        Values fields = write.fields();
        return region.range(
                fields.number(Keys.ADDRESS).orElse(0),
                fields.number(Keys.LENGTH).orElse(0));
    }

    Range picked() {
        return picked;
    }

    /** Where the picked bytes are and, if there are few enough, the number that they spell. */
    String describePicked() {
        if (region == null || picked.length() == 0) {
            return "";
        }
        String place = Words.count(picked.length(), "byte") + " at " + Quantities.hex(region.address() + picked.from())
                + " (offset " + Quantities.grouped(picked.from()) + ")";
        if (picked.length() > Long.BYTES
                || !LongStream.range(picked.from(), picked.to()).allMatch(region::known)) {
            return place;
        }
        long little = 0;
        long big = 0;
        for (int i = 0; i < picked.length(); i++) {
            long value = region.bytes().get((int) picked.from() + i);
            little |= value << (8 * i);
            big = big << 8 | value;
        }
        return place + " = " + Long.toUnsignedString(little)
                + (little == big ? "" : " little-endian, " + Long.toUnsignedString(big) + " big-endian");
    }

    /**
     * The offset that the user means by an address within the region, or else by an offset.
     *
     * @throws InputException if it is neither
     */
    long offsetOf(String typed) {
        Shown shown = region().orElseThrow();
        String digits = typed.strip().replaceAll("[,_]", "").toLowerCase(Locale.ROOT);
        long number;
        try {
            number = digits.startsWith("0x")
                    ? Long.parseUnsignedLong(digits.substring(2), 16)
                    : Long.parseUnsignedLong(digits);
        } catch (NumberFormatException e) {
            throw new InputException("", 0, "Type an address or an offset: 4096, or in hex 0x1000.", e);
        }
        return LongStream.of(number - shown.address(), number)
                .filter(offset -> offset >= 0 && offset < shown.length())
                .findFirst()
                .orElseThrow(() -> new InputException("That is outside the region, which has "
                        + Words.count(shown.length(), "byte") + " from " + Quantities.hex(shown.address()) + "."));
    }
}
