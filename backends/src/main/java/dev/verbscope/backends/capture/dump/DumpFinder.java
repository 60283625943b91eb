package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.OpenDump.Fit;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Layout.Summary;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Is shown every line of a text, and hands on the dumps in it in the order of their first lines. */
final class DumpFinder {
    /** The most bytes in one dump: four times the largest CQ that we model. */
    static final int LARGEST = 16 << 20;
    /** How many other lines may lie between two rows of a logged dump. */
    static final int PATIENCE = 2000;

    private static final int MOST_OPEN = 32;
    private static final int SHORT_LINE = 32;
    private static final int ROW_RUN = 24;
    private static final int MOST_REPEATS = 256;
    /** A row this many lines from one that cannot be read is taken to be of the same dump. */
    private static final int BESIDE = 2;

    private static final boolean[] IN_A_ROW = new boolean[256];
    private static final Pattern REPEATED = Pattern.compile("message repeated (\\d{1,6}) times?(?:: \\[ ?(.*)])?$");
    private static final Pattern ENDS_IN_OFFSET = Pattern.compile("\\p{XDigit}{8}:\\s*$");

    static {
        "0123456789abcdefABCDEFx ,:\t\\".chars().forEach(c -> IN_A_ROW[c] = true);
    }

    private record Finished(Block block, long serial) {}

    private final List<Summary> prefixed;
    private final Consumer<Block> sink;
    private final Deque<OpenDump> open = new ArrayDeque<>();
    private final PriorityQueue<Finished> finished = new PriorityQueue<>(
            Comparator.comparingLong((Finished each) -> each.block().first().number())
                    .thenComparingLong(Finished::serial));
    private @Nullable NumberList list;
    private @Nullable OpenDump latest;
    private @Nullable LogLine latestRow;
    private long place;
    private long rowLines;
    private long opened;
    private long serial;
    private @Nullable InputException unreadable;
    private long leftOutAt = -PATIENCE;

    DumpFinder(List<Summary> layouts, Consumer<Block> sink) {
        prefixed = layouts.stream()
                .filter(layout -> !layout.logPrefixes().isEmpty())
                .toList();
        this.sink = sink;
    }

    void accept(Lines lines) {
        place++;
        boolean expected = list != null || (latest != null && place - latest.lastPlace() <= 2);
        if (expected
                || mayBeRow(lines.bytes(), lines.from(), lines.to())
                || (!open.isEmpty() && mayBeLastRow(lines.bytes(), lines.to()))) {
            LogLine line = lines.line();
            if (line.text().isEmpty()) {
                place--;
            } else if (!leaveOut(line, Unreadable.cause(line, lines)) && !readLists(line, lines)) {
                readRow(line, lines);
            }
        }
        // A dump that ends here waits for the next line, which may show that its last row was broken.
        if ((!open.isEmpty() || !finished.isEmpty())
                && (open.isEmpty() || open.getFirst().lastPlace() < place)) {
            settle(false);
        }
    }

    /** The first line of the oldest dump not yet handed on, or the largest long if there is none. */
    long heldFrom() {
        long line = open.isEmpty() ? Long.MAX_VALUE : open.getFirst().line();
        return list == null ? line : Math.min(line, list.line());
    }

    /**
     * Ends the logged dumps of unknown size: the kernel prints a dump at once, so a pause comes after its last row. Any
     * other dump may just be coming slowly.
     */
    void pause() {
        open.stream().filter(OpenDump::endsAtAPause).forEach(OpenDump::close);
        settle(false);
    }

    void finish() {
        endList();
        settle(true);
    }

    /** Why a dump was left out, for the first that was. */
    Optional<InputException> unreadable() {
        return Optional.ofNullable(unreadable);
    }

    /** Passes over a line if there is a cause to, and drops the dumps that it may belong to. */
    private boolean leaveOut(LogLine line, @Nullable String cause) {
        if (cause != null) {
            unreadable = unreadable == null ? new InputException("", line.number(), cause) : unreadable;
            leftOutAt = place;
            open.stream().filter(dump -> place - dump.lastPlace() <= BESIDE).forEach(OpenDump::spoil);
        }
        return cause != null;
    }

    /** A row has a long stretch of digits and separators, so most of a line need not be looked at. */
    private static boolean mayBeRow(byte[] bytes, int from, int to) {
        // A JSON list's numbers may begin on the next line.
        if (to - from <= SHORT_LINE || (bytes[to - 1] == '[' && bytes[to - 3] == ':')) {
            return true;
        }
        int probe = from + ROW_RUN - 1;
        while (probe < to) {
            int at = probe;
            while (at > probe - ROW_RUN && IN_A_ROW[bytes[at] & 0xff]) {
                at--;
            }
            if (at == probe - ROW_RUN) {
                return true;
            }
            probe = at + ROW_RUN;
        }
        // gdb's shortest: a list, or two words after a symbol.
        return (bytes[to - 1] == '}' && bytes[from] == '$') || (bytes[from] == '0' && bytes[from + 1] == 'x');
    }

    /** A dump's last row may be an offset and a single byte. */
    private static boolean mayBeLastRow(byte[] bytes, int to) {
        int at = to - 1;
        while (at > to - ROW_RUN && IN_A_ROW[bytes[at] & 0xff] && bytes[at] != ':') {
            at--;
        }
        return bytes[at] == ':' && bytes[at - 1] == '0' && IN_A_ROW[bytes[at - 8] & 0xff];
    }

    /** Returns whether the line belonged to a list. */
    private boolean readLists(LogLine line, Lines lines) {
        String text = line.text();
        int at = list == null ? 0 : list.read(text, 0);
        boolean taken = at > 0;
        while (list == null || list.ended()) {
            taken |= endList();
            int start = NumberList.start(text, at);
            if (start < 0) {
                return taken && at > 0;
            }
            list = NumberList.open(line, at, start, at == 0 ? lines.earlier(Lines.REMEMBERED) : List.of());
            at = Math.max(list.read(text, start), Math.min(start + 1, text.length()));
        }
        return true;
    }

    private boolean endList() {
        Block block = list == null ? null : list.block();
        list = null;
        if (block != null) {
            finished.add(new Finished(block, serial++));
        }
        return block != null;
    }

    private void readRow(LogLine line, Lines lines) {
        String text = line.text();
        OpenDump above = latest != null && place == latest.lastPlace() + 1 ? latest : null;
        // od puts a line of characters under each row if it is asked for both.
        OpenDump near =
                latest != null && place <= latest.lastPlace() + (latest.hasSpacedOffsets() ? 2 : 1) ? latest : null;
        String alone = near == null ? "" : near.unmarked(text);
        if (near != null && alone.equals("*")) {
            near.repeat(place);
            rowLines++;
            return;
        }
        if (near != null && alone.chars().allMatch(HexFormat::isHexDigit) && near.end(alone)) {
            rowLines++;
            return;
        }
        Matcher repeated = text.contains("message repeated") ? REPEATED.matcher(text) : null;
        if (repeated != null && repeated.find()) {
            repeat(line, repeated, above, lines);
            return;
        }
        Row row = RowParser.parse(text);
        if (above != null
                && latestRow != null
                && (row == null || !row.hasOffset())
                && above.unwrapColumn(latestRow, line, place)) {
            rowLines++;
            return;
        }
        if (row != null && above != null && above.unwrap(line, row, place)) {
            rowLines++;
            return;
        }
        if (!leaveOut(line, Unreadable.asRestOfRow(line, row, lines))
                && row != null
                && (row.hasOffset() || !row.label().isEmpty() || line.stamped() || !joinedToOffset(line, lines))) {
            take(line, row, lines);
        }
    }

    /** A mailer may wrap a row right after its offset. */
    private boolean joinedToOffset(LogLine line, Lines lines) {
        List<String> earlier = lines.earlier(1);
        if (earlier.isEmpty() || !earlier.getFirst().stripTrailing().endsWith(":")) {
            return false;
        }
        LogLine start = LogLine.parse(line.number() - 1, earlier.getFirst());
        Row row =
                ENDS_IN_OFFSET.matcher(start.text()).find() ? RowParser.parse(start.text() + " " + line.text()) : null;
        if (row != null && row.hasOffset()) {
            take(start, row, lines);
        }
        return row != null && row.hasOffset();
    }

    /** syslog folds equal lines, as the rows of zeros in an mlx5 CQE are. */
    private void repeat(LogLine line, Matcher repeated, @Nullable OpenDump above, Lines lines) {
        LogLine again = repeated.group(2) != null
                ? line.withText(LogLine.parse(0, repeated.group(2)).text())
                : above == null ? null : latestRow;
        Row row = again == null ? null : RowParser.parse(again.text());
        if (again != null && row != null && !row.hasOffset()) {
            for (int times = Math.min(Integer.parseInt(repeated.group(1)), MOST_REPEATS); times > 0; times--) {
                take(again, row, lines);
            }
        }
    }

    private void take(LogLine line, Row row, Lines lines) {
        OpenDump best = null;
        Fit bestFit = Fit.NONE;
        for (OpenDump dump : open) {
            Fit fit = dump.fit(line, row, place);
            if (fit != Fit.NONE && fit.compareTo(bestFit) >= 0) {
                best = dump;
                bestFit = fit;
            }
        }
        if (best != null) {
            warnOfRivals(best);
            best.add(line, row, place);
        } else if (mayStart(row)) {
            List<String> earlier = lines.earlier(Lines.REMEMBERED);
            best = new OpenDump(line, row, place, earlier, Heading.of(row, earlier, prefixed));
            open.addLast(best);
            opened++;
        } else {
            return;
        }
        if (place - leftOutAt <= BESIDE) {
            best.spoil();
        }
        latest = best;
        latestRow = line;
        rowLines++;
    }

    /** Many lines of a log end in a number or two, and opening a dump for each would cost more than the scan. */
    private static boolean mayStart(Row row) {
        int length = row.printed().length;
        if (row.ending() == Row.Ending.OTHER) {
            return row.hasOffset() && length >= 16;
        }
        return row.hasOffset()
                || row.label().isEmpty()
                || length >= 16
                || row.label().endsWith("CQE contents");
    }

    /** If a dump goes on after a later one with its prefix began, two CPUs were printing at once. */
    private void warnOfRivals(OpenDump continued) {
        for (OpenDump other : open) {
            if (other.line() > continued.line() && other.samePrefix(continued)) {
                String note = "Two dumps with this prefix are interleaved (from lines " + continued.line() + " and "
                        + other.line() + "), so a row may have been given to the wrong one.";
                continued.note(note);
                other.note(note);
            }
        }
    }

    private void settle(boolean atEnd) {
        // Only the oldest is asked, since this runs for every line while any dump is open.
        while (!open.isEmpty()
                && (atEnd || open.size() > MOST_OPEN || !open.getFirst().waiting(place + 1))) {
            OpenDump dump = open.removeFirst();
            dump.close();
            if (dump.believable(atEnd && rowLines == place && opened == 1)) {
                finished.add(new Finished(dump.block(), serial++));
            }
        }
        while (!finished.isEmpty() && finished.element().block().first().number() <= heldFrom()) {
            sink.accept(finished.remove().block());
        }
    }
}
