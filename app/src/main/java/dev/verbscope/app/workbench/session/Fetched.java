package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** An event and two states, read off the FX thread: the state at {@code index}, and the one at {@code from}. */
record Fetched(
        Timeline timeline, long index, long from, @Nullable Event event, State state, State before) {
    /** Reads another place. A step from this one needs only one more state. */
    Fetched next(Timeline source, long to, long since) {
        boolean reusable = timeline.equals(source) && event != null && index == since;
        State earlier = reusable ? state : source.stateAt(since);
        State now = source.stateAt(to);
        return new Fetched(source, to, since, source.event(to).orElse(null), now, earlier);
    }

    Moment moment(Selection selection, boolean futureHidden) {
        // The status is read first, so that a moment that says "done" has the final end.
        Status status = timeline.status();
        long end = futureHidden ? index + 1 : timeline.end();
        return new Moment(timeline, status, timeline.first(), end, index, event, state, before, selection);
    }
}
