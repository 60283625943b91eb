package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Row.Ending;
import dev.verbscope.backends.capture.dump.Row.Style;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A dump whose rows are still coming. */
final class OpenDump {
    /** How well a row would continue a dump, worst first. */
    enum Fit {
        NONE,
        AFTER_A_HOLE,
        /** At the right offset, under a prefix that differs only in its numbers, as an unknown time stamp does. */
        ALIKE,
        EXACT
    }

    private static final int OTHER_LINES_BETWEEN_BARE_ROWS = 6;
    private static final int WIDEST_ROW = 32;
    /** A line with so many bytes may be a dump of its own. */
    private static final int WHOLE_IN_A_LINE = 128;

    private final LogLine first;
    private final Row head;
    private final List<String> earlier;
    private final @Nullable Heading heading;
    private final @Nullable Command command;
    private final @Nullable Offsets offsets;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final List<Block.Break> breaks = new ArrayList<>(0);
    private final List<String> notes = new ArrayList<>(0);
    private @Nullable Order proven;
    private Row last;
    private int rows = 1;
    private int rowLength;
    private int lastLength;
    private long lastLine;
    private long lastPlace;
    private boolean repeating;
    private boolean closed;
    private boolean spoiled;

    /** {@code place} counts the lines that are not blank. */
    OpenDump(LogLine line, Row row, long place, List<String> earlier, @Nullable Heading heading) {
        first = line;
        head = row;
        last = row;
        this.earlier = earlier;
        this.heading = heading;
        command = line.stamped() ? null : Command.before(row, earlier);
        // hexdump's hex words are 16 bits wide; with seven-digit offsets, any others are od's.
        boolean od = Integer.bitCount(row.width()) == 1
                ? row.width() != 4 && row.offset().length() == 7
                : row.width() != 5;
        List<Integer> radices = row.style() == Style.SPACE
                ? (od ? List.of(8, 16, 10) : List.of(16, 8, 10))
                : row.ending() == Ending.TEXT_COLUMN && row.label().isEmpty() ? List.of(16, 10) : List.of(16);
        offsets = row.hasOffset() ? new Offsets(row.offset(), radices) : null;
        rowLength = row.printed().length;
        take(line, row, place);
    }

    long line() {
        return first.number();
    }

    long lastPlace() {
        return lastPlace;
    }

    boolean samePrefix(OpenDump other) {
        return offsets != null
                && head.label().equals(other.head.label())
                && first.host().equals(other.first.host())
                && first.caller().equals(other.first.caller());
    }

    /** Whether, at this place in the text, it is still reasonable to wait for more rows. */
    boolean waiting(long place) {
        boolean logged = first.stamped() || !head.label().isEmpty();
        int patience = offsets != null
                ? (logged ? DumpFinder.PATIENCE : OTHER_LINES_BETWEEN_BARE_ROWS)
                : (logged && heading != null ? OTHER_LINES_BETWEEN_BARE_ROWS : 0);
        return !closed && place - lastPlace <= patience + 1;
    }

    boolean hasSpacedOffsets() {
        return head.style() == Style.SPACE;
    }

    boolean endsAtAPause() {
        return first.stamped()
                && (heading == null || heading.size() == 0 || heading.layouts().contains("hns.cqe"));
    }

    /** A line of one word without the mark that stands before this dump's rows. */
    String unmarked(String text) {
        if (head.label().isEmpty() || !(hasSpacedOffsets() || text.endsWith("*"))) {
            return text;
        }
        String line = RowParser.setApart(text);
        int last = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t')) + 1;
        String mark = line.substring(0, last).strip();
        boolean alike = mark.split("\\s+", -1).length == head.label().split("\\s+", -1).length
                && withoutNumbers(mark).equals(withoutNumbers(head.label()));
        return last > 0 && alike ? line.substring(last) : text;
    }

    void close() {
        closed = true;
    }

    /** Some row of it cannot be read, so it is never handed on. It still takes its rows, or they would start another. */
    void spoil() {
        spoiled = true;
    }

    void note(String text) {
        if (!notes.contains(text)) {
            notes.add(text);
        }
    }

    Fit fit(LogLine line, Row row, long place) {
        boolean sameSource = line.host().equals(first.host()) && line.caller().equals(first.caller());
        if (!waiting(place) || !sameSource || row.hasOffset() != head.hasOffset() || !sameGroups(row)) {
            return Fit.NONE;
        }
        boolean sameLabel = row.label().equals(head.label());
        if (!sameLabel && !withoutNumbers(row.label()).equals(withoutNumbers(head.label()))) {
            return Fit.NONE;
        }
        Fit next = sameLabel ? Fit.EXACT : Fit.ALIKE;
        if (offsets == null) {
            return lastLength < rowLength || row.printed().length > rowLength ? Fit.NONE : next;
        }
        if (offsets.follows(row.offset(), lastLength) || (repeating && offsets.skips(row.offset(), lastLength, true))) {
            return next;
        }
        // Two commands in a debugger may show neighbouring memory.
        boolean apart = isAddress() && place > lastPlace + 1 && !first.stamped();
        boolean hole = sameLabel && !apart && offsets.skips(row.offset(), Math.max(rowLength, lastLength), false);
        return hole ? Fit.AFTER_A_HOLE : Fit.NONE;
    }

    private boolean sameGroups(Row row) {
        if (head.style() == Style.PLAIN) {
            return row.style() == Style.PLAIN;
        }
        if (head.style() == Style.BARE && row.style() == Style.PLAIN) {
            return row.width() == head.width();
        }
        // The kernel prints a last row byte by byte if its length is no multiple of the group's.
        boolean tail = head.style() == Style.COLON && row.group() == 1 && row.printed().length % head.group() != 0;
        boolean xxdTail =
                head.style() == Style.COLON && row.ending() == Ending.TEXT_COLUMN && row.width() < head.width();
        boolean cut = row.width() < head.width() && row.printed().length == row.group();
        return row.style() == head.style() && (row.width() == head.width() || tail || xxdTail || cut);
    }

    /** grep puts a colon after the number of a line that it found, and a dash after that of its neighbours. */
    private static String withoutNumbers(String label) {
        var shape = new StringBuilder();
        label.chars()
                .filter(c -> " \t:-".indexOf(c) < 0 && !Character.isDigit(c))
                .forEach(c -> shape.append((char) c));
        return shape.toString();
    }

    void add(LogLine line, Row row, long place) {
        if (repeating && offsets == null) {
            // These rows are this dump's, at a place that nothing tells. Left alone they would start another.
            lastLength = row.printed().length;
            moved(line, place);
            return;
        }
        if (offsets != null) {
            if (offsets.follows(row.offset(), lastLength) || offsets.skips(row.offset(), lastLength, repeating)) {
                offsets.add(row.offset(), lastLength, printed.size(), repeating);
            } else {
                offsets.shortRow(row.offset(), printed.size());
            }
        } else if (line.number() - lastLine > place - lastPlace || rowLength >= WHOLE_IN_A_LINE) {
            breaks.add(new Block.Break(printed.size(), line.number()));
        }
        rows++;
        take(line, row, place);
    }

    /** Takes what a mailer wrapped onto the next line, if that is what this row is. */
    boolean unwrap(LogLine line, Row row, long place) {
        int length = lastLength + row.printed().length;
        boolean room = rows == 1 ? length <= WIDEST_ROW && lastLength % 16 != 0 : length <= rowLength;
        boolean loose = !row.hasOffset() && row.label().isEmpty() && !line.stamped() && row.width() == head.width();
        // By themselves, od's octal and decimal words pass for hex.
        boolean wrappable = (offsets != null || first.stamped() || !head.label().isEmpty())
                && (head.style() != Style.SPACE || head.width() == 2 * head.group());
        if (closed
                || repeating
                || !wrappable
                || !room
                || !loose
                || place != lastPlace + 1
                || last.ending() != Ending.NOTHING) {
            return false;
        }
        printed.writeBytes(row.printed());
        lastLength = length;
        moved(line, place);
        return true;
    }

    /** Takes a line that ends the last row, if the two together have a column of characters, which proves it. */
    boolean unwrapColumn(LogLine start, LogLine rest, long place) {
        Row whole = offsets == null
                        || rest.stamped()
                        || repeating
                        || last.ending() != Ending.NOTHING
                        || start.number() != lastLine
                ? null
                : RowParser.parse(start.text() + "  " + rest.text());
        if (whole == null
                || whole.ending() != Ending.TEXT_COLUMN
                || whole.width() != head.width()
                || whole.printed().length < lastLength
                || closed) {
            return false;
        }
        printed.write(whole.printed(), lastLength, whole.printed().length - lastLength);
        lastLength = whole.printed().length;
        last = whole;
        proven = proven != null ? proven : whole.proven();
        closed = whole.rest().length > 0;
        moved(rest, place);
        return true;
    }

    private void take(LogLine line, Row row, long place) {
        last = row;
        repeating = false;
        proven = proven != null || row.width() != head.width() ? proven : row.proven();
        boolean whole = row.width() == head.width() || head.style() == Style.PLAIN;
        lastLength = whole ? row.printed().length : 0;
        if (whole) {
            printed.writeBytes(row.printed());
        }
        closed = !whole || row.rest().length > 0;
        moved(line, place);
    }

    private void moved(LogLine line, long place) {
        lastLine = line.number();
        lastPlace = place;
        rowLength = Math.max(rowLength, lastLength);
        long reached = offsets == null ? printed.size() : offsets.span() + lastLength + skipped();
        closed |= heading != null && heading.size() > 0 && reached >= heading.size();
        if (printed.size() > DumpFinder.LARGEST) {
            throw new InputException(
                    "", line(), "this dump is larger than the limit of " + Quantities.bytes(DumpFinder.LARGEST));
        }
    }

    /** Takes a "*", which stands for the last row as often as it takes to reach the next offset. */
    void repeat(long place) {
        repeating = true;
        lastPlace = place;
    }

    /** Takes a lone offset if it is this dump's last line. */
    boolean end(String offset) {
        boolean ends = offsets != null
                && !closed
                && head.style() == Style.SPACE
                && offset.length() >= offsets.digits()
                && offset.length() <= 16
                && offsets.end(offset, lastLength, printed.size(), repeating, head.group());
        repeating &= !ends;
        closed |= ends;
        return ends;
    }

    private boolean isAddress() {
        return offsets != null && (head.style() == Style.DEBUGGER || offsets.digits() > 8);
    }

    private int skipped() {
        return offsets == null || isAddress() || offsets.start() >= 0x10000 ? 0 : (int) offsets.start();
    }

    /** Whether this is more than numbers that happen to stand side by side. {@code alone}: the text has no more. */
    boolean believable(boolean alone) {
        int size = printed.size();
        if (spoiled) {
            return false;
        }
        if (heading != null || command != null || head.ending() == Ending.TEXT_COLUMN) {
            return size >= 4;
        }
        if (offsets != null) {
            boolean orderly = rows > 1 || offsets.start() == 0 || head.style() == Style.DEBUGGER;
            return (alone && size >= 4) || (orderly && size >= 8) || (size >= 16 && head.ending() == Ending.NOTHING);
        }
        if (head.label().isEmpty()) {
            // A lone commit id or checksum is the commonest run of digits in a mail.
            boolean digest = head.style() == Style.PLAIN && rows == 1 && size <= 32 && !hasZeroWord();
            return alone ? size >= 4 : size >= 16 && !digest;
        }
        boolean oops = head.label().contains("Code:")
                || head.label().endsWith("raw:")
                || head.label().endsWith("head:");
        boolean digests = head.style() == Style.PLAIN && (rowLength < 32 || (rowLength <= 64 && !hasZeroWord()));
        return !oops && !digests && rowLength >= 16 && (size >= 32 || alone);
    }

    private boolean hasZeroWord() {
        return Bytes.of(printed.toByteArray()).hex().contains("000000");
    }

    Block block() {
        Spelling spelling =
                Spelling.of(head, rows, new Spelling.Clues(first.stamped(), isAddress(), proven, command, heading));
        var packed = new ByteArrayOutputStream();
        packed.writeBytes(spelling.order().arrange(printed.toByteArray(), spelling.group()));
        packed.writeBytes(tail(spelling));
        if (repeating) {
            note("A * stands for repeated rows, and no offset after it says how many: the rest is missing.");
        }
        Bytes bytes =
                offsets == null ? Bytes.of(packed.toByteArray()) : offsets.spread(packed.toByteArray(), line(), notes);
        var address = offsets != null && (isAddress() || offsets.start() >= 0x10000)
                ? OptionalLong.of(offsets.start())
                : OptionalLong.empty();
        return new Block(first, head.label(), heading, bytes, spelling, address, skipped(), breaks, earlier, notes);
    }

    /** What a last row holds beyond whole groups. The first digits of a little-endian word do not say where they go. */
    private byte[] tail(Spelling spelling) {
        boolean narrow = last.width() != head.width() && head.style() != Style.PLAIN;
        byte[] tail = narrow ? last.printed() : last.rest();
        if (narrow && last.group() == 1 && tail.length > 1) {
            return tail;
        }
        if (tail.length == 0
                || last.ending() == Ending.TEXT_COLUMN
                || (spelling.order() == Order.BIG && spelling.certain())) {
            return spelling.order().arrange(tail, spelling.group());
        }
        note("The last word is cut short, and was left out.");
        return new byte[0];
    }
}
