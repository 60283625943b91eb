package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.BitSet;
import java.util.List;
import java.util.Random;

/** Seeded timelines that use every kind of value and every part of an object. */
public final class RandomTimelines {
    private final Random random;

    private RandomTimelines(long seed) {
        random = new Random(seed);
    }

    /** The events and states depend on the seed alone, so a stored recording can be compared with them. */
    public static Journal of(long seed, int events) {
        var source = new Source("seed " + seed, Origin.SIMULATED, "rxe", false, 17, "ops: []\n", List.of("A model."));
        var journal = new Journal(source, Long.MAX_VALUE);
        var maker = new RandomTimelines(seed);
        for (int i = 0; i < events; i++) {
            maker.step(journal);
        }
        journal.setStatus(Status.DONE);
        return journal;
    }

    private void step(Journal journal) {
        ObjectId id = id();
        if (random.nextInt(12) == 0) {
            journal.remove(random.nextInt(9) == 0 ? id.root() : id);
        } else if (random.nextInt(4) > 0) {
            journal.put(change(journal.current().object(id).orElse(ObjectState.of(id))));
        }
        long index = journal.end();
        var event = Event.of(pick(EventKind.PACKET, EventKind.STEP, EventKind.POST, EventKind.DUMP), "é " + index % 7)
                .time(index < 3 ? Event.NO_TIME : 1000 * index)
                .severity(random.nextInt(50) == 0 ? pick(Severity.NOTICE, Severity.ERROR) : Severity.INFO)
                .subject(random.nextBoolean() ? id : null)
                .cause(index - 1 - random.nextLong(index + 1))
                .line(random.nextInt(9))
                .fields(values());
        journal.append(random.nextInt(9) == 0 ? event.structure(structure(Bytes.EMPTY)) : event);
    }

    private ObjectState change(ObjectState object) {
        return switch (random.nextInt(6)) {
            case 0 -> object.withAttributes(values());
            case 1 -> object.withCounters(object.counters().with("c" + random.nextInt(3), value()));
            case 2 -> object.withGauges(values());
            case 3 ->
                object.withStructures(List.of(
                        structure(object.structure("ctx").map(Structure::bytes).orElse(Bytes.EMPTY))));
            case 4 ->
                object.withRings(
                        List.of(ring(object.ring("SQ").map(Ring::contents).orElse(Bytes.EMPTY))));
            default -> object.withMemory(bytes(object.memory(), 9000));
        };
    }

    private Ring ring(Bytes before) {
        var spans = List.of(
                new Ring.Span(0, 2, SlotStatus.DONE),
                new Ring.Span(4, 4, pick(SlotStatus.POSTED, SlotStatus.ERROR), 2, "other"));
        return new Ring("SQ", random.nextBoolean() ? null : "slot", 8, 32, bytes(before, 256), values(), spans);
    }

    private Structure structure(Bytes before) {
        var missing = new BitSet();
        missing.set(0, random.nextInt(2) * 9);
        Bytes bytes = bytes(before, 64).with(0, new byte[9]).withMissing(missing);
        return new Structure("ctx", "layout", bytes, random.nextBoolean(), List.of("rival"), "note");
    }

    private Bytes bytes(Bytes before, int length) {
        Bytes bytes = before.length() == length ? before : Bytes.of(new byte[length]);
        for (int runs = random.nextInt(3); runs > 0; runs--) {
            var run = new byte[random.nextInt(length / 4)];
            random.nextBytes(run);
            bytes = bytes.with(random.nextInt(length - run.length + 1), run);
        }
        return bytes;
    }

    private Values values() {
        var values = Values.builder();
        for (int i = random.nextInt(4); i > 0; i--) {
            values.put("v" + i, value());
        }
        return values.build();
    }

    private Value value() {
        Value value = switch (random.nextInt(5)) {
            case 0 -> new Value.Quantity(random.nextLong(), pick(Unit.HEX, Unit.BYTES, Unit.COUNT));
            case 1 -> new Value.Named("RTS", 3);
            case 2 -> Value.text("t" + random.nextInt(99));
            case 3 -> new Value.Link(id());
            default -> new Value.Unknown("not exported");
        };
        return random.nextInt(5) == 0 ? value.inferred() : value;
    }

    private ObjectId id() {
        return ObjectId.host(pick("a", "b"))
                .child(ObjectKind.DEVICE, "rxe0")
                .child(pick(ObjectKind.QP, ObjectKind.CQ), random.nextInt(20));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
