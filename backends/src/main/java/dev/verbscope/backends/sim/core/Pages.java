package dev.verbscope.backends.sim.core;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.verbs.Verbs;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Bytes whose copies share pages until they write to them. Untouched pages are zero, and take no memory. */
public final class Pages {
    private static final int PAGE = Bytes.PAGE;
    private static final int SHIFT = Integer.numberOfTrailingZeros(PAGE);
    private static final byte[] ZERO = new byte[PAGE];
    private static final byte[][] NO_PAGES = {};
    /** A page of the fill pattern is one of only 251, which every region shares. */
    private static final AtomicReferenceArray<byte @Nullable []> PATTERNS = new AtomicReferenceArray<>(Verbs.PATTERN);

    private static final byte[] PATTERN = new byte[PAGE + Verbs.PATTERN];

    static {
        for (int i = 0; i < PATTERN.length; i++) {
            PATTERN[i] = (byte) (i % Verbs.PATTERN);
        }
    }

    private final int length;
    /** A page may be short, and then ends in zeros. */
    private final byte[][] pages;

    private final boolean[] own;
    private byte[][] before = NO_PAGES;

    public Pages(int length) {
        this(length, new byte[Math.ceilDiv(length, PAGE)][]);
        Arrays.fill(pages, ZERO);
    }

    private Pages(int length, byte[][] pages) {
        this.length = length;
        this.pages = pages;
        own = new boolean[pages.length];
    }

    /** A copy to go on with; this one must not be written again. */
    public Pages copy() {
        var copy = new Pages(length, pages.clone());
        copy.before = pages;
        return copy;
    }

    public int length() {
        return length;
    }

    public void read(int offset, byte[] into, int at, int count) {
        for (int done = 0; done < count; ) {
            int inPage = (offset + done) & (PAGE - 1);
            int chunk = Math.min(count - done, PAGE - inPage);
            byte[] page = pages[(offset + done) >>> SHIFT];
            int stored = Math.clamp(page.length - inPage, 0, chunk);
            System.arraycopy(page, Math.min(inPage, page.length), into, at + done, stored);
            Arrays.fill(into, at + done + stored, at + done + chunk, (byte) 0);
            done += chunk;
        }
    }

    public void write(int offset, byte[] from, int at, int count) {
        int room = PAGE - inPage(offset);
        if (count > room) {
            writeByPage(offset, from, at, count);
        } else if (count > 0) {
            System.arraycopy(from, at, writable(offset, room), inPage(offset), count);
        }
    }

    private void writeByPage(int offset, byte[] from, int at, int count) {
        for (int done = 0; done < count; ) {
            int chunk = Math.min(count - done, PAGE - inPage(offset + done));
            write(offset + done, from, at + done, chunk);
            done += chunk;
        }
    }

    /** The page to write {@code count} bytes into, at {@link #inPage}; they must not cross into the next. */
    public byte[] writable(int offset, int count) {
        int index = offset >>> SHIFT;
        byte[] page = pages[index];
        int end = inPage(offset) + count;
        return own[index] && end <= page.length ? page : adopt(index, end);
    }

    /** The page that holds a whole range, at {@link #inPage}, if that array will never change; else null. */
    public byte @Nullable [] fixed(int offset, int count) {
        byte[] page = pages[offset >>> SHIFT];
        return own[offset >>> SHIFT] || inPage(offset) + count > page.length ? null : page;
    }

    public static int inPage(int offset) {
        return offset & (PAGE - 1);
    }

    /** Sets byte i of a range to {@code (first + i) % 251}. */
    public void fill(int offset, int count, int first) {
        for (int done = 0; done < count; ) {
            int chunk = Math.min(count - done, PAGE - inPage(offset + done));
            byte[] pattern = pattern((int) ((first + (long) done) % Verbs.PATTERN));
            if (chunk == PAGE) {
                pages[(offset + done) >>> SHIFT] = pattern;
                own[(offset + done) >>> SHIFT] = false;
            } else {
                write(offset + done, pattern, 0, chunk);
            }
            done += chunk;
        }
    }

    /** The contents now, sharing the pages. */
    public Bytes bytes() {
        Arrays.fill(own, false);
        return Bytes.sharing(pages, length);
    }

    /** Goes back to sharing each page that was rewritten with the same bytes, and returns the bytes not shared. */
    public long freeze() {
        long weight = 5L * pages.length;
        for (int index = 0; index < before.length; index++) {
            if (own[index] && Arrays.equals(pages[index], before[index])) {
                pages[index] = before[index];
            } else if (own[index]) {
                weight += pages[index].length;
            }
            own[index] = false;
        }
        before = NO_PAGES;
        return weight;
    }

    @SuppressWarnings("ReferenceEquality")
    private byte[] adopt(int index, int end) {
        byte[] page = pages[index];
        int wanted = Math.min(PAGE, Integer.highestOneBit(2 * end - 1));
        pages[index] = page == ZERO ? new byte[wanted] : Arrays.copyOf(page, Math.max(page.length, wanted));
        own[index] = true;
        return pages[index];
    }

    private static byte[] pattern(int first) {
        byte[] page = PATTERNS.get(first);
        if (page == null) {
            page = Arrays.copyOfRange(PATTERN, first, first + PAGE);
            PATTERNS.set(first, page);
        }
        return page;
    }
}
