package dev.verbscope.app.views.qpstate;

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
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One QP's latest state changes and modify calls, oldest first.
 *
 * @param upTo the last index that was searched
 * @param firstPsn the PSN that the QP began to send at, where the source shows that
 */
record Trail(Timeline timeline, ObjectId qp, long upTo, List<Event> events, OptionalLong firstPsn) {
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
        events.addAll(Search.before(timeline, index + 1, Search.within(own, from, index + 1), MOST, progress)
                .reversed());
        List<Event> kept = List.copyOf(events.subList(Math.max(0, events.size() - MOST), events.size()));
        boolean same = known != null && usable && known.events.equals(kept);
        return new Trail(
                timeline, qp, index, kept, known != null && same ? known.firstPsn : firstPsn(timeline, qp, kept));
    }

    private static OptionalLong firstPsn(Timeline timeline, ObjectId qp, List<Event> events) {
        var start = Optional.of(new Edge(QpState.RTR, QpState.RTS));
        return events.reversed().stream()
                .filter(event ->
                        event.kind() == EventKind.STATE_CHANGE && Edge.of(event).equals(start))
                .findFirst()
                .flatMap(event -> timeline.stateAt(event.index()).object(qp))
                .map(then -> then.attributes().number(Keys.SQ_PSN))
                .orElse(OptionalLong.empty());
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
