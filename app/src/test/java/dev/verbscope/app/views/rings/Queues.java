package dev.verbscope.app.views.rings;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;

/** Timelines of two connected QPs whose rings are laid out by hand. */
final class Queues {
    static final ObjectId DEVICE = ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0");
    static final ObjectId QP = DEVICE.child(ObjectKind.QP, 0x11);
    static final ObjectId CQ = DEVICE.child(ObjectKind.CQ, 1);
    static final ObjectId PEER =
            ObjectId.host("b").child(ObjectKind.DEVICE, "rxe1").child(ObjectKind.QP, 0x12);

    private Queues() {}

    static Ring ring(
            String name,
            String layout,
            Bytes contents,
            int slotBytes,
            int producer,
            int consumer,
            List<Ring.Span> spans) {
        Values indices = Values.builder()
                .put(Ring.PRODUCER, Value.number(producer))
                .put(Ring.CONSUMER, Value.number(consumer))
                .put(Ring.LAP, Value.number(1))
                .build();
        return new Ring(name, layout, contents.length() / slotBytes, slotBytes, contents, indices, spans);
    }

    /** The CQ has 32,768 slots and is full; slot 20,000 holds RETRY_EXC_ERR, which is status 12. */
    static Journal connected() {
        var journal = new Journal(new Source("queues", Origin.SIMULATED, "rxe"));
        Ring sq = ring(
                "SQ",
                "rxe.send_wqe",
                Bytes.of(new byte[16 * 256]),
                256,
                2,
                13,
                List.of(
                        new Ring.Span(0, 1, SlotStatus.ACTIVE),
                        new Ring.Span(1, 1, SlotStatus.POSTED),
                        new Ring.Span(2, 11, SlotStatus.DONE),
                        new Ring.Span(13, 3, SlotStatus.PENDING)));
        Ring rq = ring("RQ", "rxe.recv_wqe", Bytes.of(new byte[16 * 64]), 64, 0, 0, List.of());
        Bytes completions = Bytes.of(new byte[32_768 * 64]).with(20_000 * 64 + 8, new byte[] {12});
        Ring cq = ring(
                "CQ",
                "rxe.cqe",
                completions,
                64,
                32_767,
                0,
                List.of(
                        new Ring.Span(0, 20_000, SlotStatus.POSTED),
                        new Ring.Span(20_000, 1, SlotStatus.ERROR),
                        new Ring.Span(20_001, 12_766, SlotStatus.POSTED)));
        Values links = Values.builder()
                .put(Keys.SEND_CQ, CQ)
                .put(Keys.RECV_CQ, CQ)
                .put(Keys.PEER, PEER)
                .build();
        journal.put(ObjectState.of(QP, links).withRings(List.of(sq, rq)));
        journal.put(ObjectState.of(CQ).withRings(List.of(cq)));
        journal.put(
                ObjectState.of(PEER, Values.of(Keys.PEER, new Value.Link(QP))).withRings(List.of(rq)));
        journal.append(Event.of(EventKind.CREATED, "created").subject(QP));
        journal.append(Event.of(EventKind.COMPLETION, "failed")
                .subject(QP)
                .fields(Values.builder()
                        .put(Keys.RING, "CQ")
                        .put(Keys.SLOT, Value.number(20_000))
                        .put(Keys.RING_OWNER, CQ)
                        .build()));
        journal.setStatus(Status.DONE);
        return journal;
    }
}
