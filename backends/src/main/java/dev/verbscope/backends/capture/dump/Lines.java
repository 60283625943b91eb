package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Pasted;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a stream's lines. Nearly all lines of a log are of no interest, so a line stays bytes until someone
 * asks for its text, and the last few stay in reach for whoever finds that they were a heading.
 */
public final class Lines {
    static final int LONGEST = 64 << 20;
    static final int REMEMBERED = 8;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final int LONGEST_HEADING = 1024;
    private static final int LONGEST_PASTED = 1 << 20;
    private static final byte ESCAPE = 0x1b;

    private final InputStream stream;
    private final long size;
    private final Progress progress;
    private final int[] earlierFrom = new int[REMEMBERED];
    private final int[] earlierTo = new int[REMEMBERED];
    private byte[] buffer;
    private int filled;
    private int from;
    private int to;
    private int next;
    private long seen;
    private long number;
    private long read;
    private boolean ended;
    private boolean afterReturn;
    private boolean feedSeen;
    private boolean unusual;
    private @Nullable LogLine parsed;

    /** {@code size} is the stream's length, for progress, or 0 if it is not known. */
    public Lines(InputStream stream, long size, Progress progress) {
        this.stream = stream;
        this.size = size;
        this.progress = progress;
        buffer = new byte[size > 1 << 18 ? 1 << 18 : 1 << 16];
    }

    /** Moves to the next line that is not empty. */
    public boolean next() throws IOException {
        if (to > from) {
            int slot = (int) (seen++ % REMEMBERED);
            earlierFrom[slot] = from;
            earlierTo[slot] = to;
        }
        parsed = null;
        do {
            if (!advance()) {
                return false;
            }
        } while (to == from);
        return true;
    }

    private boolean advance() throws IOException {
        int end = lineEnd(next);
        while (end == filled && !ended) {
            int searched = end - next;
            fill();
            end = lineEnd(next + searched);
        }
        if (next >= filled) {
            from = to;
            return false;
        }
        from = next;
        to = end;
        next = Math.min(end + 1, filled);
        boolean feed = end < filled && buffer[end] == '\n';
        // A return ends a line's text, but as in grep it starts no new line, unless the text has no line feeds.
        if (!afterReturn || (!feedSeen && to > from)) {
            number++;
        }
        if (unusual) {
            makePlain();
        }
        feedSeen |= feed;
        afterReturn = !feed;
        return true;
    }

    /** Done in place, so that those who search the bytes see what those who ask for the text do. */
    private void makePlain() {
        unusual = false;
        if (to - from <= LONGEST_PASTED) {
            byte[] plain =
                    Pasted.plain(new String(buffer, from, to - from, UTF_8)).getBytes(UTF_8);
            if (plain.length < to - from) {
                System.arraycopy(plain, 0, buffer, from, plain.length);
                to = from + plain.length;
            }
        }
    }

    /** Looks at eight bytes at a time for a line end, an escape or a byte that is not ASCII. */
    private int lineEnd(int start) {
        byte[] bytes = buffer;
        int at = start;
        while (at + Long.BYTES <= filled) {
            long word = (long) WORDS.get(bytes, at);
            long low = ((word - (ESCAPE + 1) * ONES) | word) & (ONES << 7);
            if (low == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(low) >>> 3;
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                return at;
            }
            unusual |= bytes[at] < 0 || bytes[at] == ESCAPE;
            at++;
        }
        while (at < filled && bytes[at] != '\n' && bytes[at] != '\r') {
            unusual |= bytes[at] < 0 || bytes[at] == ESCAPE;
            at++;
        }
        return at;
    }

    private void fill() throws IOException {
        if (filled == buffer.length) {
            makeRoom();
        }
        progress.advance(read, size);
        int count = stream.read(buffer, filled, buffer.length - filled);
        ended = count < 0;
        filled += Math.max(count, 0);
        read += Math.max(count, 0);
    }

    private void makeRoom() {
        int oldest = seen < REMEMBERED ? earlierFrom[0] : earlierFrom[(int) (seen % REMEMBERED)];
        int drop = Math.max(oldest, next - REMEMBERED * LONGEST_HEADING);
        System.arraycopy(buffer, drop, buffer, 0, filled - drop);
        filled -= drop;
        next -= drop;
        for (int slot = 0; slot < REMEMBERED; slot++) {
            earlierFrom[slot] = Math.max(earlierFrom[slot] - drop, 0);
            earlierTo[slot] = Math.max(earlierTo[slot] - drop, 0);
        }
        if (filled > buffer.length / 2) {
            if (filled - next >= LONGEST) {
                throw new InputException(
                        "", number + 1, "this line is longer than the limit of " + Quantities.bytes(LONGEST));
            }
            buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, LONGEST + (1 << 16)));
        }
    }

    /** Whether nothing but line ends has been read beyond this line. */
    boolean drained() {
        int at = next;
        while (at < filled && (buffer[at] == '\n' || buffer[at] == '\r')) {
            at++;
        }
        return at == filled;
    }

    /** Holds the line from {@link #from} up to {@link #to}, until {@link #next} is called. */
    public byte[] bytes() {
        return buffer;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /** Counted from 1. */
    public long number() {
        return number;
    }

    public LogLine line() {
        if (parsed == null) {
            parsed = LogLine.parse(number, new String(buffer, from, to - from, UTF_8));
        }
        return parsed;
    }

    /** The end of each of the last few lines that were not empty, with their prefixes, nearest first. */
    public List<String> earlier(int most) {
        var lines = new ArrayList<String>();
        for (long back = 1; back <= Math.min(seen, Math.min(most, REMEMBERED)); back++) {
            int slot = (int) ((seen - back) % REMEMBERED);
            int start = Math.max(earlierFrom[slot], earlierTo[slot] - LONGEST_HEADING);
            lines.add(new String(buffer, start, earlierTo[slot] - start, UTF_8));
        }
        return lines;
    }
}
