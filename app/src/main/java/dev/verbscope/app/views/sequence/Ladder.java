package dev.verbscope.app.views.sequence;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows around one place of a timeline. However long that is, only a few hundred are held at once.
 *
 * @param from the first index that it covers
 * @param to one past the last
 */
record Ladder(List<ObjectId> lanes, List<Rung> rungs, List<Flight> flights, long from, long to, Source source) {
    static final Ladder EMPTY = new Ladder(List.of(), List.of(), List.of(), 0, 0, new Source("", Origin.TEXT, ""));

    /** With a filter that matches little, no more events than this are read on each side. */
    private static final long REACH = 1 << 18;

    private static final double LONGEST_SLANT = 24;
    private static final int MOST_STANDING_LANES = 10;
    private static final double ARRIVAL_HEIGHT = 0.6;
    private static final EventMask PACKETS =
            EventMask.of(EventKind.PACKET, EventKind.DELIVERY, EventKind.DROP, EventKind.TIMER, EventKind.GAP);
    private static final EventMask EVERYTHING = PACKETS.or(EventMask.of(
            EventKind.POST,
            EventKind.COMPLETION,
            EventKind.STATE_CHANGE,
            EventKind.REFUSED,
            EventKind.ASYNC_EVENT,
            EventKind.NOTE));

    /**
     * A packet's way from one row to another.
     *
     * @param end its delivery or its loss; null if that is not among the rows
     */
    record Flight(Rung start, @Nullable Rung end) {}

    /**
     * Which events get a row.
     *
     * @param only a QP whose connection alone is shown
     */
    record Filter(boolean packetsOnly, @Nullable ObjectId only) {
        Search.Matcher matcher(State state) {
            ObjectId peer = only == null
                    ? null
                    : state.object(only)
                            .flatMap(qp -> qp.attributes().link(Keys.PEER))
                            .orElse(null);
            return Search.matching(
                    packetsOnly ? PACKETS : EVERYTHING,
                    event -> only == null
                            || event.subject() == null
                            || only.equals(event.subject())
                            || only.equals(event.fields().link(Keys.PEER).orElse(null))
                            || (event.subject().equals(peer) && event.fields().get(Keys.PEER) == null));
        }
    }

    /** Up to {@code count} rows on each side of an index, none of them at or after {@code end}. */
    static Ladder around(
            Timeline timeline, State state, long index, long end, int count, Filter filter, Progress progress) {
        long low = Math.max(timeline.first(), index - REACH);
        long high = Math.min(end, index + REACH);
        Search.Matcher matcher = Search.within(filter.matcher(state), low, high);
        List<Event> before = Search.before(timeline, index, matcher, count, progress);
        List<Event> after = Search.after(timeline, index - 1, matcher, count, progress);
        var events = new ArrayList<>(before.reversed());
        events.addAll(after);

        UnaryOperator<ObjectId> laneOf =
                loopsBack(events) ? id -> id.enclosing(ObjectKind.QP).orElse(id.root()) : ObjectId::root;
        List<ObjectId> lanes = lanes(events, filter.only() == null ? state : Snapshot.EMPTY, laneOf);
        var rungs = new ArrayList<Rung>();
        double top = 0;
        for (Event event : events) {
            double height = event.kind() == EventKind.DELIVERY ? ARRIVAL_HEIGHT : 1;
            int lane = Optional.ofNullable(event.subject())
                    .map(laneOf)
                    .map(lanes::indexOf)
                    .orElse(-1);
            int far = event.fields()
                    .link(Keys.PEER)
                    .map(laneOf)
                    .map(lanes::indexOf)
                    .orElse(-1);
            rungs.add(new Rung(event, top, height, lane, far));
            top += height;
        }
        return new Ladder(
                lanes,
                rungs,
                flights(rungs),
                before.size() == count ? before.getLast().index() : low,
                after.size() == count ? after.getLast().index() + 1 : high,
                timeline.source());
    }

    /** Whether all packets stay within one host, whose QPs then need a lifeline each. */
    private static boolean loopsBack(List<Event> events) {
        List<Boolean> local = events.stream()
                .filter(event -> event.kind() == EventKind.PACKET)
                .flatMap(event -> event.fields().link(Keys.PEER).stream()
                        .map(peer -> event.subject() != null
                                && peer.root().equals(event.subject().root())))
                .toList();
        return !local.isEmpty() && !local.contains(false);
    }

    /** A few hosts all keep their lifelines while the user scrolls; of many, only those that appear have one. */
    private static List<ObjectId> lanes(List<Event> events, State state, UnaryOperator<ObjectId> laneOf) {
        var lanes = new TreeSet<ObjectId>();
        for (Event event : events) {
            Optional.ofNullable(event.subject()).map(laneOf).ifPresent(lanes::add);
            event.fields().link(Keys.PEER).map(laneOf).ifPresent(lanes::add);
        }
        lanes.removeIf(lane -> lane.kind() == ObjectKind.SWITCH);
        List<ObjectId> hosts = state.children(null, ObjectKind.HOST);
        if (lanes.stream().anyMatch(lane -> lane.kind() == ObjectKind.QP)) {
            lanes.removeIf(lane -> lane.kind() != ObjectKind.QP);
        } else if (hosts.size() <= MOST_STANDING_LANES) {
            lanes.addAll(hosts);
        }
        return List.copyOf(lanes);
    }

    private static List<Flight> flights(List<Rung> rungs) {
        var sent = new HashMap<Long, Rung>();
        var open = new LinkedHashMap<Long, Rung>();
        var flights = new ArrayList<Flight>();
        for (Rung rung : rungs) {
            Event event = rung.event();
            Rung start = sent.get(event.cause());
            if (event.kind() == EventKind.PACKET) {
                sent.put(event.index(), rung);
                open.put(event.index(), rung);
            } else if (start != null && (event.kind() == EventKind.DELIVERY || event.kind() == EventKind.DROP)) {
                flights.add(new Flight(start, rung));
                open.remove(event.cause());
            }
        }
        open.values().forEach(start -> flights.add(new Flight(start, null)));
        return flights;
    }

    /**
     * Whether a packet is drawn level, in its own row. A slant over many rows says little, and with hundreds in
     * flight the slants would hide all else.
     */
    boolean level(Flight flight) {
        Rung end = flight.end();
        return !arrivalsKnown()
                || (end == null ? height() : end.top()) - flight.start().top() > LONGEST_SLANT;
    }

    /** Whether the source sees packets arrive, or only sees them pass. */
    boolean arrivalsKnown() {
        return source.seesInside();
    }

    /** What says that the packets here are a model of something unpublished, if they are. */
    Optional<String> modelNote() {
        return flights.stream()
                .flatMap(flight -> flight.start().event().fields().text(Keys.MODEL).stream())
                .findFirst();
    }

    double height() {
        return rungs.isEmpty() ? 0 : rungs.getLast().top() + rungs.getLast().height();
    }

    /** The position in {@link #rungs} of the last row whose event is at or before an index; -1 if none is. */
    int rowAtOrBefore(long index) {
        int low = -1;
        int high = rungs.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >> 1;
            if (rungs.get(middle).event().index() <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    Optional<Rung> rungOf(long index) {
        int row = rowAtOrBefore(index);
        return row >= 0 && rungs.get(row).event().index() == index ? Optional.of(rungs.get(row)) : Optional.empty();
    }

    /** Where the cursor stands: in the middle of its event's row, or between two rows if the event has none. */
    double positionOf(long index) {
        int row = rowAtOrBefore(index);
        return row < 0
                ? 0
                : rungOf(index)
                        .map(Rung::middle)
                        .orElse(rungs.get(row).top() + rungs.get(row).height());
    }

    Optional<Rung> rungAt(double position) {
        return rungs.stream()
                .filter(rung -> position >= rung.top() && position < rung.top() + rung.height())
                .findFirst();
    }
}
