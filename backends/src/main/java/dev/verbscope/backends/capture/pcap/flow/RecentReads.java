package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.model.wire.Psn;
import java.util.Arrays;

/** A flow's latest read and atomic requests, each of which needs responses of its own and not just an ACK. */
final class RecentReads {
    /** More than any device lets a QP have outstanding, since max_rd_atomic is one byte. */
    static final int MOST = 256;
    /** rxe goes on this many PSNs past a response that it missed, however many reads that is. */
    private static final int WINDOW = 128;
    /** The length of a read that resumes an earlier one or fills a gap, and so adds no PSNs. */
    static final long RESUMED = -1;

    /** PSNs and lengths in turn, oldest first. */
    private long[] entries = new long[8];

    private int size;

    /**
     * Adds a request, forgetting if need be those that lie well below {@code responded}. Every block of a capture keeps
     * a copy, so more stay only among reads of several packets, which alone can be resumed.
     */
    void add(long psn, long length, long responded, boolean resumable) {
        if (size == entries.length) {
            // Some answered ones stay, since a response may be lost after it was seen.
            int old = size / 2;
            if (size >= 4 * MOST
                    || (size >= 64 && entries[old] < Math.min(responded, resumable ? psn - WINDOW : psn))) {
                System.arraycopy(entries, old, entries, 0, size - old);
                size -= old;
            } else {
                entries = Arrays.copyOf(entries, 2 * size);
            }
        }
        entries[size++] = psn;
        entries[size++] = length;
    }

    /** Whether a PSN lies among these reads, and yet none of them began at it. */
    boolean inside(long psn) {
        for (int i = 0; i < size; i += 2) {
            if (entries[i] == psn) {
                return false;
            }
        }
        return size > 0 && entries[0] < psn;
    }

    /** One past the last PSN of the request that a PSN belongs to; one past the PSN itself if there is none. */
    long end(long psn, int mtu) {
        for (int i = size - 2; i >= 0; i -= 2) {
            if (entries[i + 1] != RESUMED && entries[i] <= psn) {
                return Math.max(psn + 1, entries[i] + Psn.packets(entries[i + 1], mtu));
            }
        }
        return psn + 1;
    }

    /** The PSNs of a range that belong to these requests. */
    PsnRanges within(long from, long to, int mtu) {
        PsnRanges found = PsnRanges.EMPTY;
        for (int i = size - 2; i >= 0; i -= 2) {
            if (entries[i + 1] != RESUMED) {
                long end = entries[i] + Psn.packets(entries[i + 1], mtu);
                if (end <= from) {
                    break;
                }
                found = found.with(Math.max(from, entries[i]), Math.min(to, end));
            }
        }
        return found;
    }

    RecentReads copy() {
        var copy = new RecentReads();
        copy.entries = entries.clone();
        copy.size = size;
        return copy;
    }
}
