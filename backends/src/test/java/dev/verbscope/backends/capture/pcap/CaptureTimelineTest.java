package dev.verbscope.backends.capture.pcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireTally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTimelineTest {
    private static LossyLink lossy(Wiretap tap, long seed, int connections, int packets) {
        var link = new LossyLink(tap, seed, connections);
        link.round();
        link.lossBefore = link.lossAfter = link.missed = 0.1;
        while (link.packets < packets) {
            link.round();
        }
        return link;
    }

    @Test
    void seededFaultsAreFoundExactly() {
        for (int seed = 0; seed < 20; seed++) {
            var tap = new Wiretap();
            LossyLink link = lossy(tap, seed, 1 + seed % 5, 1500);
            try (Timeline timeline = Wiretap.open(tap.bytes())) {
                WireTally tally = Wiretap.tally(timeline);
                var expected = new EnumMap<Symptom, Long>(Symptom.class);
                expected.put(Symptom.RETRANSMITTED, link.repeats);
                expected.put(Symptom.LOST_BEFORE, link.lostBefore);
                expected.put(Symptom.LOST_OR_LATE, link.lostBefore); // its packets have no IP ids
                expected.put(Symptom.LOST_AFTER, link.lostAfter);
                expected.put(Symptom.MISSED, link.missedByCapture);
                expected.put(Symptom.SEQUENCE_NAK, link.naks);
                expected.put(Symptom.TIMEOUT, link.timeouts);
                expected.put(Symptom.SKIPPED, tally.count(Symptom.SKIPPED));
                expected.values().removeIf(count -> count == 0);

                assertThat(Wiretap.symptoms(timeline)).as("seed " + seed).isEqualTo(expected);
                assertThat(tally.packets).isEqualTo(link.packets);
            }
        }
    }

    @Test
    void anyPartReadsAsItDidInTheFirstReading(@TempDir Path folder) throws IOException {
        var tap = new Wiretap();
        lossy(tap, 7, 3, 9000);
        try (Timeline piped = Wiretap.open(tap.bytes());
                Timeline file = Wiretap.open(Files.write(folder.resolve("lossy.pcap"), tap.bytes()))) {
            List<Event> all = file.events(0, file.end(), EventMask.ALL, Integer.MAX_VALUE);
            assertThat(piped.events(0, piped.end(), EventMask.ALL, Integer.MAX_VALUE))
                    .isEqualTo(all)
                    .hasSize((int) file.end());
            for (Symptom symptom : Symptom.values()) {
                long counted = file.stateAt(file.end()).all(ObjectKind.QP).stream()
                        .mapToLong(qp -> qp.counters().number(symptom.counter()).orElse(0))
                        .sum();
                assertThat(all.stream().mapToLong(symptom::in).sum())
                        .isEqualTo(Wiretap.tally(file).count(symptom))
                        .isEqualTo(counted);
            }
            new Random(1)
                    .ints(20, 0, all.size())
                    .forEach(i -> assertThat(file.event(i)).contains(all.get(i)));
            assertThat(all).allMatch(event -> event.cause() < event.index());
            assertThat(file.worst(0, 20)).isEqualTo(Severity.INFO);
            assertThat(file.worst(0, file.end())).isEqualTo(Severity.WARNING);

            ObjectId qp = all.getFirst().subject();
            List<Sample> history = file.history(qp, 0, file.end(), 12);
            assertThat(history)
                    .hasSize(12)
                    .allSatisfy(sample -> assertThat(sample.counters())
                            .isEqualTo(file.stateAt(sample.index())
                                    .object(qp)
                                    .orElseThrow()
                                    .counters()));
            assertThat(history.getLast().gauges().names()).contains("goodput", "ack_latency");
        }
    }

    @Test
    void changesAreExactlyTheDifferencesBetweenStates() {
        for (String name : List.of("loss", "rping-cm", "ud-pingpong", "read-bw", "rnr")) {
            try (Timeline timeline = Wiretap.open(TestData.path("rxe/tools/" + name + ".pcap"))) {
                timeline.changes(0, timeline.end(), (event, changes) -> {
                    assertThat(changes)
                            .as(name + " " + event.index())
                            .containsExactlyInAnyOrderElementsOf(Change.between(
                                    timeline.stateAt(event.index() - 1), timeline.stateAt(event.index())));
                    return true;
                });
            }
        }
    }
}
