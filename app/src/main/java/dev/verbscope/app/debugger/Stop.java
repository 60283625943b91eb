package dev.verbscope.app.debugger;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a move ends.
 *
 * @param breakpoint the one that ended it, if one did
 * @param atEdge whether it ended because the timeline does
 */
public record Stop(long index, @Nullable Breakpoint breakpoint, boolean atEdge) {
    /** The end of {@code count} strides, or the first breakpoint on the way. The count is negative to go back. */
    static Stop stepping(
            Timeline timeline, long from, Stride stride, int count, List<Breakpoint> breakpoints, Progress progress) {
        long edge = count > 0 ? timeline.end() - 1 : timeline.first();
        Search.Matcher matcher = stride.matcher(timeline.source());
        List<Event> found = count > 0
                ? Search.after(timeline, from, matcher, count, progress)
                : Search.before(timeline, from, matcher, -count, progress);
        boolean atEdge = found.size() < Math.abs(count);
        return running(timeline, from, atEdge ? edge : found.getLast().index(), atEdge, breakpoints, progress);
    }

    /** The first breakpoint on the way from one index to another, not counting the first; or else the other. */
    static Stop running(
            Timeline timeline, long from, long to, boolean atEdge, List<Breakpoint> breakpoints, Progress progress) {
        Optional<Condition> any =
                breakpoints.stream().map(Breakpoint::condition).reduce(Condition::or);
        if (any.isEmpty() || from == to) {
            return new Stop(to, null, atEdge);
        }
        Optional<Event> hit = to > from
                ? Search.next(timeline, from, Search.within(any.get(), from + 1, to + 1), progress)
                : Search.previous(timeline, from, Search.within(any.get(), to, from), progress);
        return hit.map(event -> new Stop(event.index(), culprit(timeline, event.index(), breakpoints), false))
                .orElse(new Stop(to, null, atEdge));
    }

    private static Breakpoint culprit(Timeline timeline, long index, List<Breakpoint> breakpoints) {
        for (Breakpoint each : breakpoints) {
            var matched = new ArrayList<Event>();
            each.condition().matches(timeline, index, index + 1, matched::add);
            if (!matched.isEmpty()) {
                return each;
            }
        }
        return breakpoints.getFirst();
    }
}
