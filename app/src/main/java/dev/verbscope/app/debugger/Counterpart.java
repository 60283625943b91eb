package dev.verbscope.app.debugger;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;

/** Finds the same place in another engine's run, whose steps are numbered otherwise. */
final class Counterpart {
    /** Beyond this step, counting would keep the user waiting. */
    private static final int FURTHEST = 50_000;

    /** How much longer the other run may be up to the same place. */
    private static final int MOST_STRETCH = 8;

    private static final EventMask LANDMARKS = EventMask.of(
            EventKind.OPERATION,
            EventKind.STATE_CHANGE,
            EventKind.POST,
            EventKind.PACKET,
            EventKind.DELIVERY,
            EventKind.DROP,
            EventKind.TIMER,
            EventKind.COMPLETION);

    private Counterpart() {}

    /**
     * From the fifth packet, the other run's fifth packet, or its last if it has fewer; likewise from an operation, a
     * loss and so on. From the end, its end. Where there is nothing to count, the same step.
     */
    static long of(Timeline run, long index, Timeline other) {
        if (index > FURTHEST) {
            return index;
        }
        Simulations.await(other, MOST_STRETCH * (index + 100), Progress.NONE);
        if (index == run.end() - 1 && !run.status().growing()) {
            return other.end() - 1;
        }
        Optional<Event> landmark = Search.previous(run, index + 1, Search.matching(LANDMARKS), Progress.NONE);
        if (landmark.isEmpty()) {
            return index;
        }
        Search.Matcher alike = Search.matching(EventMask.of(landmark.get().kind()));
        int count = Search.before(run, index + 1, alike, FURTHEST + 1, Progress.NONE)
                .size();
        List<Event> found = Search.after(other, -1, alike, count, Progress.NONE);
        return found.isEmpty() ? index : found.getLast().index();
    }
}
