package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Sources;
import dev.verbscope.model.TestData;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a capture of a simulation yields, against what the simulation knows that it did. */
class SimulatedCapturesTest {
    private static final List<String> OPCODES = List.of("RDMA_WRITE", "SEND", "RDMA_READ");

    @TempDir
    Path folder;

    private static String scenario(String setup, String opcode) {
        return """
                setup: {%s}
                ops:
                  - {op: repeat, times: 60, ops: [{op: post_recv, side: b, qp: all, length: 8192}]}
                  - op: repeat
                    times: 12
                    ops:
                      - {op: repeat, times: 4, ops: [{op: post_send, side: a, qp: all, opcode: %s, length: 5000}]}
                      - {op: run}
                """.formatted(setup, opcode);
    }

    /** The totals that are not zero. */
    private Map<String, Long> captured(String scenario) throws IOException {
        Path file = Files.writeString(folder.resolve("s.yaml"), scenario);
        Path capture = folder.resolve("s.pcap");
        assertThat(Invocation.run("run", file, "--pcap", capture).status()).isZero();
        JsonNode wire = Invocation.run("explain", "--json", capture)
                .documents()
                .getFirst()
                .get("wire");
        var totals = new TreeMap<String, Long>();
        wire.properties()
                .forEach(total -> totals.put(total.getKey(), total.getValue().asLong()));
        totals.remove("frames");
        totals.values().removeIf(count -> count == 0);
        return totals;
    }

    private static List<Event> events(String scenario) {
        try (Timeline run = Sources.simulate("s", scenario, null)) {
            run.awaitEnd();
            var kinds = EventMask.of(EventKind.PACKET, EventKind.DROP, EventKind.TIMER);
            return run.events(0, run.end(), kinds, Integer.MAX_VALUE);
        }
    }

    private static long count(List<Event> events, EventKind kind, Predicate<Event> test) {
        return events.stream()
                .filter(event -> event.kind() == kind)
                .filter(test)
                .count();
    }

    private static boolean says(Event event, String field, String text) {
        return event.fields().text(field).orElse("").contains(text);
    }

    @Test
    void seededFaultsYieldWhatCanBeSeenOfThemAndNothingElse() throws IOException {
        List<String> faults =
                List.of("loss: 0.02", "corrupt: 0.02", "reorder: 0.02", "duplicate: 0.02", "loss: 0.02, corrupt: 0.01");
        for (int seed = 0; seed < Fuzz.inputs(30); seed++) {
            String fault = faults.get(seed % faults.size());
            String scenario = scenario(
                    "link: {seed: %d, %s}, a: {qps: %d}, b: {}".formatted(seed, fault, 1 + seed % 2),
                    OPCODES.get(seed % OPCODES.size()));
            List<Event> events = events(scenario);
            Map<String, Long> seen = captured(scenario);
            var sent = new HashSet<String>();
            var expected = new TreeMap<String, Long>();
            expected.put("packets", count(events, EventKind.PACKET, _ -> true));
            expected.put(
                    "sequence_naks", count(events, EventKind.PACKET, packet -> says(packet, Keys.NAK, "SEQUENCE")));
            expected.put("bad_icrc", count(events, EventKind.DROP, drop -> says(drop, Keys.REASON, "ICRC")));
            long again =
                    count(events, EventKind.PACKET, packet -> packet.fields().get(Keys.RETRANSMISSION) != null);
            expected.put(
                    "retransmitted",
                    count(
                            events,
                            EventKind.PACKET,
                            packet -> !says(packet, Keys.OPCODE, "RESPONSE")
                                    && !says(packet, Keys.OPCODE, "ACK")
                                    && !sent.add(packet.subject() + " "
                                            + packet.fields().text(Keys.PSN))));
            expected.put("resumed_reads", again - expected.getOrDefault("retransmitted", 0L));
            expected.values().removeIf(count -> count == 0);

            long blamed = seen.getOrDefault("lost_after_capture", 0L) + seen.getOrDefault("lost_responses", 0L);
            long timeouts = seen.getOrDefault("timeouts", 0L);
            assertThat(count(events, EventKind.TIMER, _ -> true))
                    .as(scenario)
                    .isBetween(timeouts, timeouts + seen.getOrDefault("possible_timeouts", 0L));
            // A request that is copied beyond the capture point shows only in its responses.
            var answered = new HashSet<String>();
            long twice = count(
                    events,
                    EventKind.PACKET,
                    packet -> says(packet, Keys.OPCODE, "RESPONSE")
                            && !answered.add(
                                    packet.subject() + " " + packet.fields().text(Keys.PSN)));
            assertThat(seen.remove("duplicate_responses") != null)
                    .as(scenario)
                    .isEqualTo(fault.contains("duplicate") && twice > 0);
            seen.keySet().removeAll(List.of("lost_after_capture", "lost_responses", "timeouts", "possible_timeouts"));
            assertThat(seen).as(scenario).isEqualTo(expected);
            if (!fault.contains("reorder")) {
                long lost = count(events, EventKind.DROP, drop -> drop.fields().get(Keys.LOST) != null);
                assertThat(blamed).as(scenario).isLessThanOrEqualTo(lost);
                assertThat(blamed > 0 || lost < 4).as(scenario).isTrue();
            }
        }
    }

    @Test
    void theCnpsOfAnIncastAreOnTheWire() throws IOException {
        String scenario = """
                setup: {congestion: DCQCN, switch: {pfc: true}, s: {copies: 4}, r: {}}
                ops: [{op: post_send, side: s, opcode: RDMA_WRITE, length: 1048576}, {op: run}]
                """;
        List<Event> events = events(scenario);

        assertThat(captured(scenario))
                .isEqualTo(Map.of(
                        "packets", count(events, EventKind.PACKET, _ -> true),
                        "cnps", count(events, EventKind.PACKET, packet -> says(packet, Keys.OPCODE, "CNP"))));
    }

    @Test
    void anAtomicRepeatedForItsLostAnswerIsNoDuplicate() throws IOException {
        assertThat(captured("""
                ops:
                  - {op: post_send, wrs: [{opcode: ATOMIC_FETCH_AND_ADD}, {opcode: RDMA_WRITE}]}
                  - {op: deliver, count: 2}
                  - {op: drop}
                  - {op: run}
                """)).isEqualTo(Map.of("packets", 8L, "retransmitted", 2L, "lost_responses", 1L));
    }

    @Test
    void aSimulationNamesTheFaultThatItSuffered() {
        String scenario = "ops: [{op: post_send, opcode: RDMA_WRITE, length: 4096}, {op: %s}, {op: run}]";

        assertThat(Invocation.withInput(scenario.formatted("corrupt"), "run", "-")
                        .out())
                .contains("1 packet had a bad ICRC  [wire.bad-icrc]");
        assertThat(Invocation.withInput(scenario.formatted("reorder"), "run", "-")
                        .out())
                .contains("Packets were reordered")
                .doesNotContain("other findings");
    }

    @Test
    void aSenderThatStartsBehindItsPeerIsAMismatchAndNoSlowAnswer() throws IOException {
        assertThat(captured(Files.readString(TestData.path("rxe/scenarios/rc-psn-sender-behind.json"))))
                .containsEntry("psn_mismatches", 1L)
                .doesNotContainKey("unanswered");
    }

    @Test
    void aDatagramThatSucceedsUnsentIsPointedOut() {
        assertThat(Invocation.run("run", TestData.path("rxe/scenarios/ud-oversize.json"))
                        .out())
                .contains("[datagram.unsent]", "at most 4,096 bytes", "LOC_LEN_ERR");
    }

    @Test
    void aPacketThatWasThrownAwayForComingEarlyIsNotASecondLoss() throws IOException {
        assertThat(
                        captured(
                                "ops: [{op: post_send, opcode: RDMA_WRITE, length: 4096}, {op: deliver}, {op: reorder}, {op: run}]"))
                .containsEntry("sequence_naks", 2L)
                .containsEntry("lost_after_capture", 1L);
    }
}
