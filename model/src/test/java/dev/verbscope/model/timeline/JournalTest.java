package dev.verbscope.model.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JournalTest {
    private static final ObjectId DEVICE = ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0");

    @Property(tries = 30, seed = "1")
    void aSnapshotListsWhatASortedSetDoes(@ForAll long seed) {
        var random = new Random(seed);
        var expected = new TreeSet<Long>();
        Snapshot snapshot = Snapshot.EMPTY.with(ObjectState.of(DEVICE.child(ObjectKind.CQ, 1)));
        for (int i = 0; i < 600; i++) {
            long qpn = random.nextInt(300);
            ObjectId id = DEVICE.child(ObjectKind.QP, qpn);
            if (random.nextInt(3) == 0) {
                expected.remove(qpn);
                snapshot = snapshot.without(id);
            } else {
                expected.add(qpn);
                snapshot = snapshot.with(ObjectState.of(id));
            }
        }
        assertThat(snapshot.children(DEVICE, ObjectKind.QP))
                .isEqualTo(expected.stream()
                        .map(qpn -> DEVICE.child(ObjectKind.QP, qpn))
                        .toList());
        assertThat(snapshot.children(DEVICE)).hasSize(expected.size() + 1);
        assertThat(snapshot.without(DEVICE).ids()).containsExactly(DEVICE.root());
    }

    @Property(tries = 60, seed = "2")
    void appendingManyObjectsIsPuttingEachInTurn(@ForAll long seed) {
        var random = new Random(seed);
        var atOnce = new Journal(new Source("", Origin.LIVE, ""));
        var inTurn = new Journal(new Source("", Origin.LIVE, ""));
        for (int round = 0; round < 8; round++) {
            int lowest = random.nextInt(400);
            List<ObjectState> objects = Stream.generate(() -> randomObject(random, lowest))
                    .limit(random.nextInt(1 << random.nextInt(9)))
                    .toList();
            atOnce.append(Event.of(EventKind.REFRESH, "read"), objects);
            objects.forEach(inTurn::put);
            inTurn.append(Event.of(EventKind.REFRESH, "read"));

            assertThat(atOnce.current().ids()).isEqualTo(inTurn.current().ids());
            assertThat(Change.between(atOnce.current(), inTurn.current())).isEmpty();
            List<Change> expected = Change.between(inTurn.stateAt(round - 1), inTurn.stateAt(round));
            atOnce.changes(round, round + 1, (_, changes) -> {
                assertThat(changes).containsExactlyInAnyOrderElementsOf(expected);
                return true;
            });
        }
    }

    private static ObjectState randomObject(Random random, int lowestQpn) {
        ObjectId device = ObjectId.host("h" + random.nextInt(2)).child(ObjectKind.DEVICE, "rxe" + random.nextInt(2));
        ObjectId id = random.nextInt(30) == 0 ? device : device.child(ObjectKind.QP, lowestQpn + random.nextInt(60));
        return ObjectState.of(id, Values.of(Keys.SQ_PSN, Value.number(random.nextInt(2))));
    }

    @Test
    void aTreeThatGrowsAtOneEndStaysShallowEnoughToSearch() {
        var journal = new Journal(new Source("", Origin.LIVE, ""), 0);
        for (int qpn = 0; qpn < 100_000; qpn += 2) {
            journal.append(
                    Event.of(EventKind.REFRESH, "read"),
                    List.of(
                            ObjectState.of(DEVICE.child(ObjectKind.QP, qpn)),
                            ObjectState.of(DEVICE.child(ObjectKind.QP, qpn + 1))));
        }
        assertThat(journal.current().children(DEVICE).getLast()).hasToString("a/rxe0/QP 0x1869f");
    }

    @Test
    void aDeviceHolds65536QpsAddedInOrder() {
        Snapshot snapshot = Snapshot.of(LongStream.range(0, 65_536)
                .mapToObj(qpn -> ObjectState.of(DEVICE.child(ObjectKind.QP, qpn)))
                .toList());
        assertThat(snapshot.children(DEVICE).get(0x1234)).hasToString("a/rxe0/QP 0x1234");
    }

    @Test
    void anEventsChangesAreTheDifferenceBetweenTheStatesAroundIt() {
        Journal journal = RandomTimelines.of(5, 700);
        journal.changes(0, journal.end(), (event, changes) -> {
            assertThat(changes)
                    .containsExactlyInAnyOrderElementsOf(
                            Change.between(journal.stateAt(event.index() - 1), journal.stateAt(event.index())));
            return true;
        });
    }

    @Test
    void oldEventsAgeOutAndWhatTheyMadeStays() {
        var journal = new Journal(new Source("host", Origin.LIVE, ""), 100_000);
        journal.put(ObjectState.of(DEVICE.child(ObjectKind.CQ, 1)));
        for (int i = 0; i < 10_000; i++) {
            journal.put(ObjectState.of(DEVICE).withCounters(Values.of("sent", Value.count(i))));
            journal.append(Event.of(EventKind.REFRESH, "read"));
        }
        assertThat(journal.end() - journal.first()).isBetween(10L, 1000L);
        assertThat(journal.event(0)).isEmpty();
        assertThat(journal.stateAt(0).children(DEVICE)).hasSize(1);
        assertThat(journal.history(DEVICE, 0, journal.end(), 5))
                .hasSize(5)
                .allMatch(sample -> sample.counters().number("sent").orElseThrow() == sample.index());
    }

    @Test
    void searchingBackFindsWhatSearchingForwardsDoes() {
        Journal journal = RandomTimelines.of(6, 3000);
        Search.Matcher errors = Search.matching(EventMask.ALL.atLeast(Severity.ERROR));
        List<Event> forwards = Search.after(journal, -1, errors, 1000, Progress.NONE);
        assertThat(forwards).hasSizeGreaterThan(5);
        assertThat(Search.before(journal, journal.end(), errors, 1000, Progress.NONE))
                .isEqualTo(new ArrayList<>(forwards.reversed()));
        assertThat(Search.previous(journal, forwards.get(3).index(), errors, Progress.NONE))
                .contains(forwards.get(2));
        assertThat(Search.indexAt(journal, 1_234_567)).isEqualTo(1234);
    }

    @Test
    void causesLeadBackToTheFirstOne() {
        var journal = new Journal(new Source("run", Origin.SIMULATED, ""));
        long post = journal.append(Event.of(EventKind.POST, "post"));
        journal.append(Event.of(EventKind.NOTE, "unrelated"));
        long packet = journal.append(Event.of(EventKind.PACKET, "packet").cause(post));
        long done = journal.append(Event.of(EventKind.COMPLETION, "done").cause(packet));
        assertThat(Search.causes(journal, done, 9)).map(Event::summary).containsExactly("done", "packet", "post");
    }
}
