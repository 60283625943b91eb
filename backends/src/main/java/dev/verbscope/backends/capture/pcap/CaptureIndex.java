package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.FrameReader;
import dev.verbscope.backends.capture.pcap.flow.CaptureClock;
import dev.verbscope.backends.capture.pcap.flow.Directions;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the first reading of a capture leaves behind: where to begin again, and four bytes for each event's cause. */
final class CaptureIndex {
    static final int SEVERITIES = Severity.values().length;
    private static final int PAGE_BITS = 14;
    private static final int PAGE = 1 << PAGE_BITS;

    /**
     * A run of events that can be made again without those before it.
     *
     * @param bookmark null for the last block, which holds what the end of the capture settles
     * @param kinds its events' kinds for each severity, as {@link EventMask#acceptsAny} reads them
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(
            int number,
            long first,
            long end,
            FrameReader.@Nullable Bookmark bookmark,
            CaptureClock clock,
            long[] kinds) {}

    final Directions directions = new Directions();

    private final List<Block> blocks = new ArrayList<>();
    private volatile long end;
    /** How far back each event's cause lies, or 0. Only the first reading writes, and only past {@link #end}. */
    private volatile int[][] distances = new int[16][];

    long end() {
        return end;
    }

    /** Adds a block, or replaces the last by a longer one. */
    synchronized void put(Block block) {
        if (block.number() < blocks.size()) {
            blocks.removeLast();
        }
        blocks.add(block);
    }

    /** Lets others see the events before an index. */
    void publish(long index) {
        end = Math.max(end, index);
    }

    /** The block of an event before the end. */
    synchronized Block blockOf(long index) {
        int low = 0;
        int high = blocks.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (blocks.get(middle).first() <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return blocks.get(low);
    }

    void setCause(long index, long cause) {
        int page = (int) (index >>> PAGE_BITS);
        int[][] pages = distances;
        if (page >= pages.length) {
            pages = Arrays.copyOf(pages, 2 * page);
            distances = pages;
        }
        if (pages[page] == null) {
            pages[page] = new int[PAGE];
        }
        pages[page][(int) index & (PAGE - 1)] = (int) Math.min(index - cause, Integer.MAX_VALUE);
    }

    long cause(long index) {
        int[][] pages = distances;
        int page = (int) (index >>> PAGE_BITS);
        int distance = page < pages.length && pages[page] != null ? pages[page][(int) index & (PAGE - 1)] : 0;
        return distance <= 0 || distance == Integer.MAX_VALUE ? Event.NO_CAUSE : index - distance;
    }
}
