package dev.verbscope.app.workbench;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.GrowingTimeline;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.function.Predicate;

/** Timelines for tests and benchmarks of the window. */
public final class Timelines {
    public static final ObjectId DEVICE = ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0");
    public static final ObjectId QP = DEVICE.child(ObjectKind.QP, 0x11);
    public static final ObjectId PEER =
            ObjectId.host("b").child(ObjectKind.DEVICE, "rxe1").child(ObjectKind.QP, 0x12);

    private Timelines() {}

    public static ObjectState qp(ObjectId id, String state, long psn) {
        return ObjectState.of(
                id,
                Values.builder()
                        .put(Keys.TYPE, "RC")
                        .put(Keys.STATE, state)
                        .put(Keys.SQ_PSN, Value.number(psn))
                        .put(Keys.PEER, new Value.Link(PEER).inferred())
                        .put("timeout", new Value.Unknown("netlink does not report it"))
                        .build());
    }

    /**
     * Two QPs are created (0), a packet is sent (1), an engine step is taken (2), the packet is lost (3, a warning),
     * and the QP enters ERR (4, an error).
     */
    public static Journal loss() {
        var journal = new Journal(new Source("loss", Origin.SIMULATED, "test"));
        journal.put(qp(QP, "RTS", 100));
        journal.put(qp(PEER, "RTR", 0));
        journal.append(
                Event.of(EventKind.CREATED, "Created two QPs").subject(QP).time(0));
        journal.put(qp(QP, "RTS", 101));
        journal.append(Event.of(EventKind.PACKET, "Sent PSN 100")
                .subject(QP)
                .time(1000)
                .field(Keys.PSN, Value.number(100)));
        journal.append(Event.of(EventKind.STEP, "Requester waits").subject(QP).time(1000));
        journal.append(Event.of(EventKind.DROP, "Lost PSN 100")
                .subject(PEER)
                .time(2000)
                .cause(1)
                .severity(Severity.WARNING));
        journal.put(qp(QP, "ERR", 101));
        journal.append(Event.of(EventKind.STATE_CHANGE, "Entered ERR")
                .subject(QP)
                .time(9000)
                .cause(3)
                .severity(Severity.ERROR)
                .field(Keys.TO, Value.text("ERR")));
        journal.setStatus(Status.DONE);
        return journal;
    }

    /** A host that is being watched, with QPs numbered from 0x100, of which every thousandth is in ERR. */
    public static Journal host(int qps, long budget) {
        var journal = new Journal(new Source("host", Origin.LIVE, "test"), budget);
        for (int i = 0; i < qps; i++) {
            journal.put(qp(DEVICE.child(ObjectKind.QP, 0x100 + i), i % 1000 == 999 ? "ERR" : "RTS", i));
        }
        journal.append(Event.of(EventKind.REFRESH, "Read the host"));
        journal.setStatus(Status.FOLLOWING);
        return journal;
    }

    /** Packets whose PSN is their index, made only when asked for; each millionth is a warning. */
    public static Timeline packets(long count) {
        return new Packets(count);
    }

    private static final class Packets extends GrowingTimeline {
        private static final long WARNING_EVERY = 1_000_000;

        private final long count;
        private final State state = Snapshot.of(List.of(qp(QP, "RTS", 0), qp(PEER, "RTS", 0)));

        Packets(long count) {
            super(new Source("packets", Origin.CAPTURE, "test"));
            this.count = count;
            setStatus(Status.DONE);
        }

        @Override
        public long end() {
            return count;
        }

        @Override
        public State stateAt(long index) {
            return state;
        }

        @Override
        public void scan(long from, long to, EventMask wanted, Predicate<Event> visitor) {
            if (!wanted.accepts(EventKind.PACKET, Severity.WARNING)) {
                return;
            }
            long stride = wanted.least() == Severity.INFO ? 1 : WARNING_EVERY;
            for (long index = Math.ceilDiv(Math.max(0, from) + 1, stride) * stride - 1;
                    index < Math.min(to, count);
                    index += stride) {
                Event event = Event.of(EventKind.PACKET, "Packet " + index)
                        .subject(QP)
                        .time(1000 * index)
                        .severity((index + 1) % WARNING_EVERY == 0 ? Severity.WARNING : Severity.INFO)
                        .field(Keys.PSN, Value.number(index))
                        .at(index);
                if (!visitor.test(event)) {
                    return;
                }
            }
        }
    }
}
