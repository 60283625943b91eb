package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds events in any timeline, forwards and back: the one search under stepping, breakpoints and "why?". */
public final class Search {
    private static final long FIRST_STRIDE = 256;
    private static final long LONGEST_STRIDE = 1 << 16;

    /** Shows the visitor the matching events of a range in order, until it returns false. */
    public interface Matcher {
        void matches(Timeline timeline, long from, long to, Predicate<Event> visitor);
    }

    private Search() {}

    /** Bounds a search: matches only from {@code low} up to, but not including, {@code high}. */
    public static Matcher within(Matcher matcher, long low, long high) {
        return (timeline, from, to, visitor) -> {
            if (Math.max(from, low) < Math.min(to, high)) {
                matcher.matches(timeline, Math.max(from, low), Math.min(to, high), visitor);
            }
        };
    }

    public static Matcher matching(EventMask wanted) {
        return (timeline, from, to, visitor) -> timeline.scan(from, to, wanted, visitor);
    }

    public static Matcher matching(EventMask wanted, Predicate<Event> test) {
        return (timeline, from, to, visitor) ->
                timeline.scan(from, to, wanted, event -> !test.test(event) || visitor.test(event));
    }

    /** Up to {@code most} matches after an index, nearest first. Throws if the progress is cancelled. */
    public static List<Event> after(Timeline timeline, long index, Matcher matcher, int most, Progress progress) {
        var found = new ArrayList<Event>();
        long start = Math.max(index + 1, timeline.first());
        for (long from = start; from < timeline.end() && found.size() < most; ) {
            progress.advance(from - start, timeline.end() - start);
            long to = Math.min(from + LONGEST_STRIDE, timeline.end());
            matcher.matches(timeline, from, to, event -> found.add(event) && found.size() < most);
            from = to;
        }
        return found;
    }

    /** Up to {@code most} matches before an index, nearest first. Timelines scan forwards, so this goes in strides. */
    public static List<Event> before(Timeline timeline, long index, Matcher matcher, int most, Progress progress) {
        var found = new ArrayList<Event>();
        long start = Math.min(index, timeline.end());
        long stride = FIRST_STRIDE;
        for (long to = start; to > timeline.first() && found.size() < most; ) {
            progress.advance(start - to, start - timeline.first());
            var inStride = new ArrayList<Event>();
            matcher.matches(timeline, to - stride, to, inStride::add);
            inStride.reversed().stream().limit(most - found.size()).forEach(found::add);
            to -= stride;
            stride = Math.min(2 * stride, LONGEST_STRIDE);
        }
        return found;
    }

    public static Optional<Event> next(Timeline timeline, long index, Matcher matcher, Progress progress) {
        return after(timeline, index, matcher, 1, progress).stream().findFirst();
    }

    public static Optional<Event> previous(Timeline timeline, long index, Matcher matcher, Progress progress) {
        return before(timeline, index, matcher, 1, progress).stream().findFirst();
    }

    /** An event, its cause, that one's cause and so on, for at most {@code most} links or until history ends. */
    public static List<Event> causes(Timeline timeline, long index, int most) {
        var chain = new ArrayList<Event>();
        Optional<Event> link = timeline.event(index);
        while (link.isPresent() && chain.size() < most) {
            Event event = link.get();
            chain.add(event);
            boolean caused = event.cause() != Event.NO_CAUSE && event.cause() < event.index();
            link = caused ? timeline.event(event.cause()) : Optional.empty();
        }
        return chain;
    }

    /** The index of the last event at or before a time, or of the first event if all are later. */
    public static long indexAt(Timeline timeline, long time) {
        long low = timeline.first();
        long high = timeline.end() - 1;
        while (low < high) {
            long middle = (low + high + 1) >>> 1;
            if (timeline.event(middle).map(Event::time).orElse(Event.NO_TIME) <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
