package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Bytes;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one dump as the text gives them, before anyone has asked what they are.
 *
 * @param label the rows' prefix
 * @param bytes in memory order, as {@code spelling} reads them
 * @param skipped how far the first row's offset is from 0, if it may be that rows were lost before it
 * @param breaks the offsets at which rows without offsets may begin another dump, as after a blank line
 * @param earlier the lines before it, nearest first
 * @param notes what was odd about the text
 */
record Block(
        LogLine first,
        String label,
        @Nullable Heading heading,
        Bytes bytes,
        Spelling spelling,
        OptionalLong address,
        int skipped,
        List<Break> breaks,
        List<String> earlier,
        List<String> notes) {
    record Break(int offset, long line) {}

    /** Bytes that are no rows: a list of numbers, or a binary file. */
    static Block of(
            LogLine first, String label, Bytes bytes, Spelling spelling, List<String> earlier, List<String> notes) {
        return new Block(first, label, null, bytes, spelling, OptionalLong.empty(), 0, List.of(), earlier, notes);
    }

    /** The same text with its words read the other way round. */
    Block reversed() {
        Bytes other = Bytes.of(Order.LITTLE.arrange(bytes.toArray(), spelling.group()))
                .withMissing(bytes.missing());
        var reading =
                new Spelling(spelling.form(), spelling.group(), spelling.order().other(), spelling.certain());
        return new Block(first, label, heading, other, reading, address, skipped, breaks, earlier, notes);
    }

    /** The same bytes, whose order is no longer in doubt. */
    Block settled() {
        var reading = new Spelling(spelling.form(), spelling.group(), spelling.order(), true);
        return new Block(first, label, heading, bytes, reading, address, skipped, breaks, earlier, notes);
    }

    /** The same rows, with those before the first one as missing. */
    Block fromOffsetZero() {
        return skipped == 0 ? this : after(skipped, notes);
    }

    /** The same rows as the end of a structure of this size, whose earlier rows were lost. */
    Block endingAt(int size, String note) {
        return after(
                size - bytes.length(),
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    private Block after(int lost, List<String> remarks) {
        var all = new byte[lost + bytes.length()];
        System.arraycopy(bytes.toArray(), 0, all, lost, bytes.length());
        var missing = new BitSet();
        missing.set(0, lost);
        bytes.missing().stream().forEach(offset -> missing.set(lost + offset));
        Bytes whole = Bytes.of(all).withMissing(missing);
        return new Block(first, label, heading, whole, spelling, address, 0, List.of(), earlier, remarks);
    }

    /** {@code count} bytes from an offset, as a dump of their own that starts on a line. */
    Block part(int from, int count, long line) {
        var start = new LogLine(line, "", first.stamp(), first.host(), first.caller());
        return of(start, label, bytes.slice(from, count), spelling, earlier, notes);
    }
}
