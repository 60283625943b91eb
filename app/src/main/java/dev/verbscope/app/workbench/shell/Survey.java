package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A first look at a timeline: what it holds, and so which views suit it and where to start.
 *
 * @param idle the ids of the views that would have nothing to show
 * @param oneQuietDump whether it is a single dump that tells of no failure, and so is all about its fields
 */
record Survey(Kind kind, Set<String> idle, boolean oneQuietDump, long index, Selection selection) {
    static final Survey NOTHING = new Survey(Kind.LOG, Set.of(), false, 0, Selection.NONE);

    /** How long a timeline that has begun to load is given to finish, before we go by the part that is there. */
    private static final long PATIENCE_NANOS = 200_000_000;

    private static final int HEADING_LINES = 4;
    private static final int OBJECTS_SAMPLED = 200;
    private static final long EVENTS_SAMPLED = 100_000;
    private static final EventMask TELLING = EventMask.of(
            EventKind.PACKET,
            EventKind.DELIVERY,
            EventKind.DROP,
            EventKind.DUMP,
            EventKind.LOG_LINE,
            EventKind.REFUSED);

    /** Layouts are remembered for each kind apart, under its name. */
    enum Kind {
        SCENARIO(Perspective.DEBUG),
        /** A scenario with a switch, whose point is in its charts. */
        FABRIC(Perspective.MONITOR),
        CAPTURE(Perspective.DEBUG),
        HOST(Perspective.MONITOR),
        DUMP(Perspective.INSPECT),
        LOG(Perspective.INSPECT);

        final Perspective perspective;

        Kind(Perspective perspective) {
            this.perspective = perspective;
        }
    }

    /**
     * Waits for the first events, so keep it off the FX thread.
     *
     * @throws InputException if there is nothing to show
     */
    static Survey of(Timeline timeline, Progress progress) {
        awaitEvents(timeline, progress);
        barren(timeline).ifPresent(why -> {
            throw new InputException(why);
        });
        long index = startOf(timeline);
        long last = Math.min(timeline.end(), timeline.first() + EVENTS_SAMPLED) - 1;
        List<ObjectState> objects = sample(timeline.stateAt(last));
        Set<String> idle = idleViews(timeline, objects);
        Kind kind = kindOf(timeline, objects);
        boolean quiet = kind == Kind.DUMP
                && idle.contains("events")
                && first(timeline, EventMask.ALL.atLeast(Severity.WARNING)).isEmpty();
        return new Survey(kind, idle, quiet, index, selectionAt(timeline, index));
    }

    private static void awaitEvents(Timeline timeline, Progress progress) {
        long waited = 0;
        while (timeline.status().growing() && waited < PATIENCE_NANOS) {
            progress.advance(0, 0);
            boolean begun = timeline.end() > timeline.first();
            long pause = begun || timeline.status().phase() == Status.Phase.LOADING ? 2_000_000 : 20_000_000;
            LockSupport.parkNanos(pause);
            waited += begun ? pause : 0;
        }
    }

    private static Kind kindOf(Timeline timeline, List<ObjectState> objects) {
        return switch (timeline.source().origin()) {
            case SIMULATED ->
                timeline.stateAt(timeline.first())
                                .children(null, ObjectKind.SWITCH)
                                .isEmpty()
                        ? Kind.SCENARIO
                        : Kind.FABRIC;
            case CAPTURE -> Kind.CAPTURE;
            case LIVE -> timeline.source().script().isEmpty() ? Kind.HOST : Kind.SCENARIO;
            case TEXT -> {
                if (first(timeline, EventMask.of(EventKind.LOG_LINE).atLeast(Severity.WARNING))
                        .isPresent()) {
                    yield Kind.LOG;
                } else if (first(timeline, EventMask.of(EventKind.DUMP)).isPresent()) {
                    yield Kind.DUMP;
                }
                yield objects.stream().anyMatch(object -> object.id().parent() != null) ? Kind.HOST : Kind.LOG;
            }
        };
    }

    private static Set<String> idleViews(Timeline timeline, List<ObjectState> objects) {
        // A scenario's next run may hold anything, and so may a host's next reading.
        boolean scripted = !timeline.source().script().isEmpty();
        boolean watched = timeline.status().phase() == Status.Phase.FOLLOWING;
        boolean simulated = timeline.source().origin() == Origin.SIMULATED;
        Predicate<Predicate<ObjectState>> any =
                test -> scripted || objects.stream().anyMatch(test);
        boolean packets = first(timeline, EventMask.of(EventKind.PACKET)).isPresent();
        boolean steps = scripted || timeline.status().growing() || timeline.end() != 1;
        boolean dumps = first(timeline, EventMask.of(EventKind.DUMP)).isPresent();
        boolean lines = timeline.source().origin() == Origin.TEXT
                && first(timeline, EventMask.of(EventKind.LOG_LINE)).isPresent();
        var useful = new HashMap<String, Boolean>();
        List.of("events", "breakpoints", "why").forEach(view -> useful.put(view, steps));
        useful.put("editor", scripted || lines);
        useful.put("devices", watched || any.test(_ -> true));
        useful.put("sequence", packets || simulated);
        useful.put(
                "qpstate",
                watched
                        || any.test(o ->
                                o.id().kind() == ObjectKind.QP && o.attributes().get(Keys.STATE) != null));
        useful.put("rings", any.test(object -> !object.rings().isEmpty()));
        useful.put(
                "context",
                packets
                        || dumps
                        || any.test(o -> !o.structures().isEmpty() || !o.rings().isEmpty()));
        useful.put("memory", any.test(object -> !object.memory().equals(Bytes.EMPTY)));
        useful.put(
                "stats",
                watched || any.test(o -> !o.counters().isEmpty() || !o.gauges().isEmpty()));
        useful.values().removeIf(Boolean::booleanValue);
        return Set.copyOf(useful.keySet());
    }

    /** Why there is nothing at all to show, if there is not: the source failed at once, or nothing in it was known. */
    private static Optional<String> barren(Timeline timeline) {
        if (timeline.status().growing() || !timeline.source().script().isEmpty() || timeline.end() > 1) {
            return Optional.empty();
        } else if (timeline.end() == 0 && timeline.status().phase() == Status.Phase.FAILED) {
            return Optional.of(timeline.status().message());
        }
        return first(timeline, EventMask.of(EventKind.NOTE))
                .filter(_ -> timeline.stateAt(0).children(null).isEmpty())
                .map(note -> timeline.source().title() + ": " + note.summary());
    }

    private static long startOf(Timeline timeline) {
        List<EventMask> wanted = switch (timeline.source().origin()) {
            case SIMULATED, CAPTURE -> List.of(EventMask.of(EventKind.PACKET), EventMask.ALL.atLeast(Severity.WARNING));
            case TEXT -> List.of(TELLING.atLeast(Severity.ERROR), EventMask.of(EventKind.DUMP));
            case LIVE -> List.of();
        };
        long start = wanted.stream()
                .flatMap(mask -> first(timeline, mask).stream())
                .findFirst()
                .map(Event::index)
                .orElse(timeline.end() - 1);
        // A driver heads its dump with a few lines of error, at which there are no bytes to show yet.
        return timeline.events(start, start + HEADING_LINES + 1, EventMask.of(EventKind.DUMP), 1).stream()
                .filter(_ -> timeline.source().origin() == Origin.TEXT)
                .findFirst()
                .map(Event::index)
                .orElse(start);
    }

    /** The event at an index if it has something to show, or else the object most worth a look. */
    static Selection selectionAt(Timeline timeline, long index) {
        ObjectId best = sample(timeline.stateAt(index)).stream()
                .max(Comparator.comparingInt(Survey::interest))
                .map(ObjectState::id)
                .orElse(null);
        boolean telling = timeline.event(index).filter(TELLING::accepts).isPresent();
        return telling || best == null ? new Selection.OfEvent(best, "") : new Selection.OfObject(best);
    }

    private static int interest(ObjectState object) {
        Values attributes = object.attributes();
        boolean management =
                Set.of("GSI", "SMI").contains(attributes.text(Keys.TYPE).orElse(""));
        int kind = switch (object.id().kind()) {
            case QP -> management ? 1 : attributes.text(Keys.STATE).orElse("").equals("ERR") ? 6 : 5;
            case DUMP, QUEUE -> 4;
            case PORT -> 3;
            case DEVICE -> 2;
            default -> 0;
        };
        return kind + (object.structures().isEmpty() && object.rings().isEmpty() ? 0 : 3);
    }

    private static Optional<Event> first(Timeline timeline, EventMask wanted) {
        return timeline.events(timeline.first(), timeline.first() + EVENTS_SAMPLED, wanted, 1).stream()
                .findFirst();
    }

    /** Some objects of each kind under each parent. */
    private static List<ObjectState> sample(State state) {
        var objects = new ArrayList<ObjectState>();
        sample(state, null, objects);
        return objects;
    }

    private static void sample(State state, @Nullable ObjectId parent, List<ObjectState> objects) {
        for (ObjectKind kind : ObjectKind.values()) {
            List<ObjectId> children = state.children(parent, kind);
            for (int i = 0; i < Math.min(children.size(), 16) && objects.size() < OBJECTS_SAMPLED; i++) {
                state.object(children.get(i)).ifPresent(objects::add);
                if (!kind.numbered()) {
                    sample(state, children.get(i), objects);
                }
            }
        }
    }
}
