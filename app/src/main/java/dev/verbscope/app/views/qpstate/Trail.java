package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Ranges;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One QP's latest state changes and modify calls, oldest first.
 *
 * @param upTo the last index that was searched
 */
record Trail(Timeline timeline, ObjectId qp, long upTo, List<Event> events) {
    private static final int MOST = 32;

    /** Searches only what an earlier trail has not, since a step seldom passes a state change. */
    static Trail find(Timeline timeline, ObjectId qp, long index, @Nullable Trail known, Progress progress) {
        boolean usable = known != null
                && known.timeline.equals(timeline)
                && known.qp.equals(qp)
                && (known.events.isEmpty() || known.events.getLast().index() <= index);
        var events = new ArrayList<Event>(known != null && usable ? known.events : List.of());
        Search.Matcher own = Search.matching(
                EventMask.of(EventKind.STATE_CHANGE, EventKind.MODIFY, EventKind.REFUSED),
                event -> qp.equals(event.subject()) && event.fields().get(Keys.TO) != null);
        long from = known != null && usable ? known.upTo + 1 : 0;
        events.addAll(Search.before(timeline, index + 1, Ranges.within(own, from, index + 1), MOST, progress)
                .reversed());
        return new Trail(
                timeline, qp, index, List.copyOf(events.subList(Math.max(0, events.size() - MOST), events.size())));
    }

    List<Event> changes() {
        return events.stream()
                .filter(event -> event.kind() == EventKind.STATE_CHANGE)
                .toList();
    }

    /** The edges taken since the QP was last reset, that move included. */
    List<Edge> path() {
        var path = new ArrayList<Edge>();
        changes().stream().flatMap(event -> Edge.of(event).stream()).forEach(edge -> {
            if (edge.to() == QpState.RESET) {
                path.clear();
            }
            path.add(edge);
        });
        return path;
    }

    /** The last call, if it was refused and nothing has moved the QP since. */
    Optional<Event> refusal() {
        return latest().filter(event -> event.kind() == EventKind.REFUSED);
    }

    Optional<Event> latest() {
        return events.isEmpty() ? Optional.empty() : Optional.of(events.getLast());
    }
}
