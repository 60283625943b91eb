package dev.verbscope.model.base;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Immutable bytes in memory order, some of which may be missing.
 *
 * <p>They are held in pages so that two versions of a large ring or memory region share what did not change, and
 * so that comparing them costs only what did. A missing byte reads as zero; ask {@link #known} before showing it.
 */
@SuppressWarnings("ReferenceEquality") // a page that is shared needs no comparing
public final class Bytes {
    public static final int PAGE = 4096;
    public static final Bytes EMPTY = new Bytes(new byte[0][], 0, null);

    private final byte[][] pages;
    private final int length;
    private final @Nullable BitSet missing;

    private Bytes(byte[][] pages, int length, @Nullable BitSet missing) {
        this.pages = pages;
        this.length = length;
        this.missing = missing == null || missing.isEmpty() ? null : missing;
    }

    public static Bytes of(byte[] bytes) {
        return of(bytes, 0, bytes.length);
    }

    /** A copy of part of an array. */
    public static Bytes of(byte[] bytes, int from, int length) {
        Objects.checkFromIndexSize(from, length, bytes.length);
        var pages = new byte[Math.ceilDiv(length, PAGE)][];
        for (int page = 0; page < pages.length; page++) {
            int start = page * PAGE;
            pages[page] = Arrays.copyOfRange(bytes, from + start, from + start + Math.min(PAGE, length - start));
        }
        return new Bytes(pages, length, null);
    }

    public static Bytes ofHex(String hex) {
        return of(HexFormat.of().parseHex(hex));
    }

    /**
     * Adopts pages of {@link #PAGE} bytes without copying them; one that is shorter ends in zeros. The caller must never
     * write to those pages again, but may go on changing which pages its own array holds.
     */
    public static Bytes sharing(byte[][] pages, int length) {
        return new Bytes(Arrays.copyOf(pages, Math.ceilDiv(length, PAGE)), length, null);
    }

    /** The same bytes, with exactly those at the set offsets marked as missing. They should hold zero. */
    public Bytes withMissing(BitSet offsets) {
        return new Bytes(pages, length, offsets.get(0, length));
    }

    /** A copy with {@code data} written at {@code offset}. The written bytes are known; other pages are shared. */
    public Bytes with(int offset, byte[] data) {
        Objects.checkFromIndexSize(offset, data.length, length);
        byte[][] next = pages.clone();
        for (int done = 0; done < data.length; ) {
            int page = (offset + done) / PAGE;
            int within = (offset + done) % PAGE;
            int count = Math.min(PAGE - within, data.length - done);
            next[page] = whole(page).clone();
            System.arraycopy(data, done, next[page], within, count);
            done += count;
        }
        BitSet stillMissing = missing();
        stillMissing.clear(offset, offset + data.length);
        return new Bytes(next, length, stillMissing);
    }

    /** A copy of {@code next}, all known, that shares with these bytes every page that is the same in both. */
    public Bytes updated(byte[] next) {
        Bytes fresh = of(next);
        for (int page = 0; page < Math.min(pages.length, fresh.pages.length); page++) {
            if (Arrays.equals(pages[page], fresh.pages[page])) {
                fresh.pages[page] = pages[page];
            }
        }
        return fresh;
    }

    public int length() {
        return length;
    }

    /** The byte at an offset, from 0 to 255. */
    public int get(int offset) {
        Objects.checkIndex(offset, length);
        byte[] page = pages[offset / PAGE];
        return offset % PAGE < page.length ? page[offset % PAGE] & 0xff : 0;
    }

    /** False for a missing byte, and past the end. */
    public boolean known(int offset) {
        return offset < length && (missing == null || !missing.get(offset));
    }

    public boolean complete() {
        return missing == null;
    }

    /** A copy of the offsets that are missing. */
    public BitSet missing() {
        return missing == null ? new BitSet() : (BitSet) missing.clone();
    }

    /** The bytes of a range, cut short at the end of these. */
    public Bytes slice(int from, int count) {
        int start = Math.min(from, length);
        int size = Math.min(count, length - start);
        Bytes part = of(toArray(start, size));
        return missing == null ? part : part.withMissing(missing.get(start, start + size));
    }

    public byte[] toArray() {
        return toArray(0, length);
    }

    public byte[] toArray(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        var copy = new byte[count];
        for (int done = 0; done < count; ) {
            int within = (from + done) % PAGE;
            int size = Math.min(PAGE - within, count - done);
            System.arraycopy(whole((from + done) / PAGE), within, copy, done, size);
            done += size;
        }
        return copy;
    }

    /** The first offset at or after {@code from}, within both, where the two hold different bytes; or -1. */
    public int nextDifference(Bytes other, int from) {
        int common = Math.min(length, other.length);
        for (int page = from / PAGE; page < Math.ceilDiv(common, PAGE); page++) {
            if (pages[page] == other.pages[page]) {
                continue;
            }
            int start = Math.max(from - page * PAGE, 0);
            int end = Math.min(PAGE, common - page * PAGE);
            int found = start < end ? Arrays.mismatch(whole(page), start, end, other.whole(page), start, end) : -1;
            if (found >= 0) {
                return page * PAGE + start + found;
            }
        }
        return -1;
    }

    /** Roughly how many bytes of heap these take beyond the pages that they share with {@code earlier}. */
    public long weightBeyond(Bytes earlier) {
        if (pages == earlier.pages) {
            return 0;
        }
        long weight = 48 + 4L * pages.length;
        for (int page = 0; page < pages.length; page++) {
            if (page >= earlier.pages.length || pages[page] != earlier.pages[page]) {
                weight += 16 + pages[page].length;
            }
        }
        return weight;
    }

    public String hex() {
        return HexFormat.of().formatHex(toArray());
    }

    private byte[] whole(int page) {
        int size = Math.min(PAGE, length - page * PAGE);
        return pages[page].length >= size ? pages[page] : Arrays.copyOf(pages[page], size);
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Bytes other
                && length == other.length
                && Objects.equals(missing, other.missing)
                && (pages == other.pages || nextDifference(other, 0) < 0);
    }

    @Override
    public int hashCode() {
        return 31 * length + Arrays.hashCode(toArray(0, Math.min(length, 256)));
    }

    @Override
    public String toString() {
        return length <= 64 ? hex() : slice(0, 64).hex() + "... (" + length + " bytes)";
    }
}
