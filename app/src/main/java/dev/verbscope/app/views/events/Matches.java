package dev.verbscope.app.views.events;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The events that a filter picks, as far as it has been run. It holds the first of them, so that a filter that picks
 * few is run only once; past those, a filter picks so many that asking the timeline again is quick.
 *
 * @param scanned where the part that {@code found} covers ends
 */
record Matches(Timeline timeline, Search.Matcher filter, List<Event> found, long scanned) implements Search.Matcher {
    static final int MOST_HELD = 2000;

    /** How long to look before showing what has been found. */
    private static final long SLICE_NANOS = 50_000_000;

    private static final long LONGEST_STRIDE = 1 << 16;

    static Matches none(Timeline timeline, Search.Matcher filter) {
        return new Matches(timeline, filter, List.of(), 0);
    }

    /** Whether there are too many to hold. */
    boolean overflows() {
        return found.size() >= MOST_HELD;
    }

    /** Whether the filter has yet to be run on events before {@code end}. */
    boolean pending(long end) {
        return !overflows() && scanned < end;
    }

    /** These matches, and those of a further stretch. */
    Matches extended(Progress progress) {
        long first = timeline.first();
        var all = new ArrayList<>(found.subList(rank(first), found.size()));
        long from = Math.max(scanned, first);
        long started = System.nanoTime();
        for (long stride = 1024; from < timeline.end() && all.size() < MOST_HELD; ) {
            progress.advance(from - first, timeline.end() - first);
            long to = Math.min(from + stride, timeline.end());
            filter.matches(timeline, from, to, event -> all.add(event) && all.size() < MOST_HELD);
            from = all.size() < MOST_HELD ? to : all.getLast().index() + 1;
            stride = Math.min(2 * stride, LONGEST_STRIDE);
            if (System.nanoTime() - started > SLICE_NANOS) {
                break;
            }
        }
        return new Matches(timeline, filter, all, from);
    }

    /** How many of those held come before an index. */
    int rank(long index) {
        int low = 0;
        for (int high = found.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (found.get(middle).index() < index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void matches(Timeline source, long from, long to, Predicate<Event> visitor) {
        for (int i = rank(Math.max(from, source.first()));
                i < found.size() && found.get(i).index() < to;
                i++) {
            if (!visitor.test(found.get(i))) {
                return;
            }
        }
        if (overflows() && to > scanned) {
            filter.matches(source, Math.max(from, scanned), to, visitor);
        }
    }
}
