package dev.verbscope.backends.sim.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.State;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CongestionTest {
    private static final long MILLISECOND = 1_000_000;
    /** The share of the wire that is payload, in packets of 1 KiB. */
    private static final double PAYLOAD = 1024.0 / 1106;

    /** Each of the QPs of side s writes so many MiB to side r; the run lasts so long, or for 0 until it is done. */
    private static Simulation incast(String setup, int mebibytes, int microseconds) {
        return run("""
                setup: {%s}
                ops:
                  - {op: repeat, times: %d, ops: [{op: post_send, side: s, qp: all, opcode: RDMA_WRITE, length: 1048576}]}
                  - {op: run%s}
                """.formatted(setup, mebibytes, microseconds == 0 ? "" : ", for_us: " + microseconds));
    }

    private static Simulation run(String scenario) {
        Simulation simulation = Simulation.start("test", scenario, "spec");
        simulation.awaitEnd();
        return simulation;
    }

    private static State at(Simulation run, long nanoseconds) {
        return run.stateAt(Search.indexAt(run, nanoseconds));
    }

    private static State last(Simulation run) {
        return run.stateAt(run.end());
    }

    private static List<ObjectState> senders(State state) {
        return state.all(ObjectKind.QP).stream()
                .filter(qp -> qp.id().root().name().startsWith("s"))
                .toList();
    }

    /** Each sender's payload between two times, in Gb/s. */
    private static double[] throughputs(Simulation run, long from, long to) {
        List<ObjectState> before = senders(at(run, from));
        List<ObjectState> after = senders(at(run, to));
        return IntStream.range(0, after.size())
                .mapToDouble(i -> 8.0 * (double) (sent(after.get(i)) - sent(before.get(i))) / (double) (to - from))
                .toArray();
    }

    private static long sent(ObjectState qp) {
        return qp.counters().number("sent_payload_bytes").orElseThrow();
    }

    /** Jain's index: 1 if all are equal. */
    private static double fairness(double[] shares) {
        double sum = Arrays.stream(shares).sum();
        return sum
                * sum
                / (shares.length
                        * Arrays.stream(shares).map(share -> share * share).sum());
    }

    private static long switchCounter(State state, String name) {
        return state.all(ObjectKind.SWITCH).getFirst().counters().number(name).orElseThrow();
    }

    private static ObjectState receiversPort(State state) {
        return state.object(
                        state.children(state.all(ObjectKind.SWITCH).getFirst().id())
                                .getLast())
                .orElseThrow();
    }

    private static long deepestQueue(Simulation run, long from) {
        ObjectId port = receiversPort(last(run)).id();
        return run.history(port, Search.indexAt(run, from), run.end(), 100).stream()
                .mapToLong(sample -> sample.gauges().number("queue_depth").orElseThrow())
                .max()
                .orElseThrow();
    }

    @Test
    void dcqcnConvergesToFairSharesWithABoundedQueueAndNoMorePauses() {
        // The paper's setting: 40 Gb/s, marking from 5 to 200 KB with 1% at the top, and PFC behind it.
        String setup = "congestion: DCQCN, link: {speed_gbps: 40}, switch: {pfc: true}, s: {copies: 8}, r: {}";
        try (Simulation run = incast(setup, 32, 30_000)) {
            double[] shares = throughputs(run, 15 * MILLISECOND, 30 * MILLISECOND);

            assertThat(fairness(shares)).isGreaterThan(0.98);
            assertThat(Arrays.stream(shares).sum()).isGreaterThan(0.95 * 40 * PAYLOAD);
            assertThat(deepestQueue(run, 15 * MILLISECOND)).isLessThan(300 << 10);
            assertThat(switchCounter(last(run), "pause_frames"))
                    .isEqualTo(switchCounter(at(run, 2 * MILLISECOND), "pause_frames"));
            assertThat(switchCounter(last(run), "queue_drops")).isZero();
        }
    }

    @Test
    void aFlowThatComesLateGetsItsShare() {
        try (Simulation run = run("""
                setup: {congestion: DCQCN, link: {speed_gbps: 10}, switch: {pfc: true}, s1: {}, s2: {}, r: {}}
                ops:
                  - {op: repeat, times: 64, ops: [{op: post_send, side: s1, opcode: RDMA_WRITE, length: 1048576}]}
                  - {op: run, for_us: 2000}
                  - {op: repeat, times: 64, ops: [{op: post_send, side: s2, opcode: RDMA_WRITE, length: 1048576}]}
                  - {op: run, for_us: 58000}
                """)) {
            assertThat(throughputs(run, MILLISECOND, 19 * MILLISECOND / 10)[0]).isCloseTo(10 * PAYLOAD, within(0.1));
            assertThat(fairness(throughputs(run, 40 * MILLISECOND, 60 * MILLISECOND)))
                    .isGreaterThan(0.98);
        }
    }

    @Test
    void aCnpAnswersAMarkAtMostEveryFiftyMicrosecondsAndTheFirstHalvesTheRate() {
        try (Simulation run = incast("congestion: DCQCN, switch: {pfc: true}, s: {copies: 4}, r: {}", 2, 400)) {
            ObjectId sender = senders(last(run)).getFirst().id();
            List<Event> cnps = run.events(0, run.end(), EventMask.of(EventKind.PACKET), Integer.MAX_VALUE).stream()
                    .filter(packet -> packet.fields().number(Keys.OPCODE).orElse(0) == 0x81)
                    .filter(packet ->
                            packet.fields().link(Keys.PEER).orElseThrow().equals(sender))
                    .toList();
            List<Long> rates = run.events(0, run.end(), EventMask.of(EventKind.STEP), Integer.MAX_VALUE).stream()
                    .filter(step -> sender.equals(step.subject()))
                    .flatMap(step -> step.fields().number("rate").stream().boxed())
                    .toList();

            assertThat(cnps)
                    .hasSizeGreaterThan(1)
                    .allSatisfy(cnp -> assertThat(run.event(cnp.cause())
                                    .orElseThrow()
                                    .fields()
                                    .text("ip.dsfield.ecn"))
                            .contains("CE"));
            assertThat(cnps.get(1).time() - cnps.getFirst().time()).isGreaterThanOrEqualTo(50_000);
            assertThat(rates.getFirst()).isEqualTo(50_000_000_000L);
        }
    }

    @Test
    void theWindowAlgorithmsShareFairlyAndHc3KeepsTheQueueShort() {
        for (String algorithm : List.of("LDCP", "HC3")) {
            String setup = "congestion: " + algorithm + ", link: {speed_gbps: 25}, switch: {}, s: {copies: 8}, r: {}";
            try (Simulation run = incast(setup, 4, 4000)) {
                double[] shares = throughputs(run, MILLISECOND, 4 * MILLISECOND);

                assertThat(fairness(shares)).as(algorithm).isGreaterThan(0.98);
                assertThat(Arrays.stream(shares).sum()).as(algorithm).isGreaterThan(0.9 * 25 * PAYLOAD);
                assertThat(deepestQueue(run, MILLISECOND)).isLessThan(algorithm.equals("HC3") ? 20 << 10 : 250 << 10);
                assertThat(senders(last(run))
                                .getFirst()
                                .attributes()
                                .text(Keys.NOTE)
                                .orElseThrow())
                        .contains("approximation");
            }
        }
    }

    @Test
    void dipGivesAllQpsToOneDestinationOneRate() {
        String sides = ", switch: {pfc: true}, s: {qps: 4}, r: {speed_gbps: 25}";
        try (Simulation dip = incast("congestion: DIP" + sides, 2, 300);
                Simulation dcqcn = incast("congestion: DCQCN" + sides, 2, 300)) {
            List<ObjectState> sharing = senders(last(dip));

            assertThat(sharing.stream()
                            .map(qp -> qp.gauges().number("rate").orElseThrow())
                            .distinct())
                    .singleElement()
                    .matches(rate -> rate < 100e9);
            assertThat(sharing.getFirst().attributes().number("qps_sharing_context"))
                    .hasValue(4);
            assertThat(fairness(throughputs(dip, 0, 300_000))).isGreaterThan(0.95);
            assertThat(senders(last(dcqcn)).getFirst().attributes().get("qps_sharing_context"))
                    .isNull();
        }
    }

    @Test
    void aFullQueueDropsAndPfcDoesNotAndEitherWayEveryWriteCompletes() {
        for (String algorithm : List.of("none", "DCQCN", "LDCP", "HC3", "DIP")) {
            String sides = ", congestion: " + algorithm + ", s: {copies: 8}, r: {}";
            try (Simulation lossy = incast("switch: {queue_kib: 64}" + sides, 1, 0);
                    Simulation lossless = incast("switch: {pfc: true, pfc_pause_kib: 16}" + sides, 1, 0)) {
                assertThat(switchCounter(last(lossy), "queue_drops"))
                        .as(algorithm)
                        .isPositive();
                assertThat(receiversPort(last(lossy))
                                .attributes()
                                .number("deepest_queue")
                                .orElseThrow())
                        .isLessThanOrEqualTo(64 << 10);
                assertThat(switchCounter(last(lossless), "pause_frames"))
                        .as(algorithm)
                        .isPositive();
                assertThat(lossless.events(0, lossless.end(), EventMask.of(EventKind.DROP), 1))
                        .isEmpty();
                // Each sender's threshold, and what it sends in the round trip that a pause takes.
                assertThat(receiversPort(last(lossless))
                                .attributes()
                                .number("deepest_queue")
                                .orElseThrow())
                        .isLessThan(8 * ((16 << 10) + 25_000 + 3000));
                for (Simulation run : List.of(lossy, lossless)) {
                    assertThat(run.events(0, run.end(), EventMask.of(EventKind.COMPLETION), 99))
                            .extracting(
                                    done -> done.fields().text(Keys.WC_STATUS).orElseThrow())
                            .as(algorithm)
                            .hasSize(8)
                            .containsOnly("SUCCESS");
                }
            }
        }
    }

    @Test
    void readResponsesAreControlledToo() {
        for (String algorithm : List.of("DCQCN", "LDCP", "HC3")) {
            try (Simulation run = run("""
                    setup: {congestion: %s, switch: {pfc: true}, link: {loss: 0.001}, s: {copies: 4}, r: {}}
                    ops:
                      - {op: repeat, times: 16, ops: [{op: post_send, side: r, qp: all, opcode: RDMA_READ, length: 65536}]}
                      - {op: run}
                    """.formatted(algorithm))) {
                assertThat(run.events(0, run.end(), EventMask.of(EventKind.COMPLETION), 99))
                        .extracting(done -> done.fields().text(Keys.WC_STATUS).orElseThrow())
                        .as(algorithm)
                        .hasSize(64)
                        .containsOnly("SUCCESS");
                assertThat(switchCounter(last(run), "congestion_marks"))
                        .as(algorithm)
                        .isPositive();
            }
        }
    }

    @Test
    void theChoiceIsAnIndexUpstreamAndABitInOpenEuler() {
        for (String abi : List.of("upstream", "openeuler")) {
            String device = "device: {congestion: [DCQCN, HC3], hns_abi: " + abi + "}";
            try (Simulation run = incast(device + ", s: {qps: 2, congestion: [DCQCN, HC3]}, r: {}", 0, 1)) {
                boolean upstream = abi.equals("upstream");
                assertThat(last(run).all(ObjectKind.QP))
                        .extracting(qp ->
                                qp.structure("hns create request").orElseThrow().bytes())
                        .extracting(bytes -> bytes.get(32) + " " + bytes.get(48))
                        .isEqualTo(
                                upstream ? List.of("1 0", "1 2", "1 0", "1 2") : List.of("2 1", "2 4", "2 1", "2 4"));
                assertThat(last(run)
                                .all(ObjectKind.DEVICE)
                                .getFirst()
                                .structure("hns context response")
                                .orElseThrow()
                                .bytes()
                                .get(upstream ? 24 : 25))
                        .isEqualTo(0b0101);
            }
        }
    }

    @Test
    void whatTheDeviceDoesNotOfferIsRefusedAsHnsWould() {
        assertThatThrownBy(() -> incast("congestion: LDCP, device: {congestion: [DCQCN]}, s: {}, r: {}", 0, 1))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("EOPNOTSUPP", "does not offer LDCP");
        assertThatThrownBy(() -> run("setup: {qp_type: UD, congestion: DIP}"))
                .hasMessageContainingAll("EOPNOTSUPP", "only have DCQCN");
    }

    @Test
    void historyShowsExactlyWhatEachEventChanged() {
        String setup =
                "switch: {pfc: true, pfc_pause_kib: 4, ecn_max_kib: 6}, s: {copies: 2, qps: 3, congestion: [DIP, DIP, LDCP]}, r: {}";
        try (Simulation run = incast(setup, 1, 100)) {
            long from = Search.indexAt(run, 6000);
            run.changes(from, from + 120, (event, changes) -> {
                assertThat(changes)
                        .containsExactlyInAnyOrderElementsOf(
                                Change.between(run.stateAt(event.index() - 1), run.stateAt(event.index())));
                return true;
            });
            assertThat(run.events(0, run.end(), EventMask.ALL, Integer.MAX_VALUE))
                    .hasSize((int) run.end());
        }
    }
}
