package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.sim.hunt.Hunt;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final String LOSSY = """
            setup: {link: {loss: 0.02, duplicate: 0.02, seed: 5}, a: {qps: 3}}
            ops:
              - op: repeat
                times: 12
                ops:
                  - {op: post_recv, qp: all, length: 9000}
                  - {op: post_send, qp: all, length: 9000}
                  - {op: post_send, opcode: RDMA_READ, length: 5000, offset: 20000}
                  - {op: run}
            """;
    private static final String SEND = """
            # Four packets.
            ops:
              - {op: post_recv, length: 4096}
              - {op: post_send, length: 4096, say: Off it goes.}
              - {op: run}
            """;

    private static Finished lossy(String engine) {
        String srd = LOSSY.replace("setup: {", "setup: {qp_type: SRD, ")
                .replace("9000", "8000")
                .replace("times: 12", "times: 100");
        return Finished.on(engine, engine.equals("efa") ? srd : LOSSY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rxe", "irdma", "efa"})
    void anyRangeReplaysToTheSameEventsAsTheWhole(String engine) {
        Finished played = lossy(engine);
        List<Event> all = played.events();
        assertThat(all).hasSizeGreaterThan(4000).hasSize((int)
                played.simulation().end());
        assertThat(all)
                .isSortedAccordingTo(Comparator.comparingLong(Event::time))
                .allMatch(event -> event.cause() < event.index() && event.line() > 0);
        var random = new Random(1);
        for (int i = 0; i < 40; i++) {
            int from = random.nextInt(all.size() - 50);
            assertThat(played.simulation().events(from, from + 50, EventMask.ALL, 99))
                    .isEqualTo(all.subList(from, from + 50));
        }
        EventMask trouble = EventMask.ALL.atLeast(Severity.WARNING);
        assertThat(played.simulation().events(0, all.size(), trouble, all.size()))
                .isNotEmpty()
                .isEqualTo(all.stream().filter(trouble::accepts).toList());
    }

    @ParameterizedTest
    @CsvSource({"rxe, 0", "rxe, 1000", "irdma, 0", "irdma, 1000", "efa, 0", "efa, 1000"})
    void changesAreWhatComparingWholeStatesFinds(String engine, int from) {
        Simulation simulation = lossy(engine).simulation();
        var seen = new ArrayList<Long>();
        simulation.changes(from, from + 120, (event, changes) -> {
            assertThat(new HashSet<>(changes))
                    .as(event.toString())
                    .isEqualTo(new HashSet<>(
                            Change.between(simulation.stateAt(event.index() - 1), simulation.stateAt(event.index()))));
            return seen.add(event.index());
        });
        assertThat(seen).hasSize(120);
    }

    @Test
    void randomScenariosRunOnEveryEngineWithCausesThatLieBehind() {
        for (int seed = 0; seed < 30; seed++) {
            for (String engine : List.of("rxe", "spec")) {
                try {
                    assertThat(Finished.on(engine, Hunt.any(seed)).events())
                            .isNotEmpty()
                            .allMatch(event -> event.cause() < event.index());
                } catch (InputException e) {
                    assertThat(e.reason()).endsWith("by now");
                }
            }
        }
    }

    @Test
    void aCompletionsCausesLeadBackThroughTheAckToThePost() {
        Finished played = Finished.on("rxe", SEND);
        Event completion = played.events(EventKind.COMPLETION).getLast();
        assertThat(Search.causes(played.simulation(), completion.index(), 99))
                .extracting(event -> event.kind().label())
                .containsExactly(
                        "completion", "delivery", "packet", "delivery", "packet", "doorbell", "post", "operation");
        assertThat(played.events(EventKind.OPERATION)).extracting(Event::line).containsExactly(3L, 4L, 5L);
        assertThat(played.events(EventKind.OPERATION).get(1).fields().text(Keys.SAY))
                .contains("Off it goes.");
    }

    @Test
    void memoryChangesAtItsEventAndNotBefore() {
        Finished played = Finished.on("rxe", SEND);
        long second = played.events(EventKind.MEMORY_WRITE).get(1).index();
        // a0 is filled from 1, and b0 from 101.
        assertThat(played.named(second, "b0").memory().get(1024)).isEqualTo((1 + 1024) % 251);
        assertThat(played.named(second - 1, "b0").memory().get(1024)).isEqualTo((101 + 1024) % 251);
    }

    @Test
    void aQpThatLiedItsWayToRtsHasNowhereToSend() {
        Finished played = Finished.on("spec", """
setup: {a: {state: RESET}}
ops: [{op: modify_qp, state: RTS, mask: [STATE, CUR_STATE], attrs: {cur_qp_state: RTS}}, {op: post_send}, {op: run}]
""");
        assertThat(played.column("/completions/a.send_cq", "status")).containsExactly("LOC_QP_OP_ERR");
    }

    @Test
    void aRunThatWouldNeverEndStopsAndSaysWhy() {
        Status status =
                Finished.on("rxe", "ops:\n- {op: post_send}\n- {op: run}").status();
        assertThat(status.phase()).isEqualTo(Status.Phase.PARTIAL);
        assertThat(status.message()).contains("line 3", "1,000 retries", "rnr_retry 7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SEND,
                "{\"ops\": [{\"op\": \"post_recv\"}, {\"op\": \"post_send\", \"length\": 4096}, {\"op\": \"run\"}],\r\n\"observed\": {}}",
                "{ops: [{op: post_recv}, {op: post_send, length: 4096}, {op: run}]}"
            })
    void anActKeepsThePastAndStartsANewFuture(String text) {
        Finished before = Finished.on("rxe", text);
        Steering steering = before.simulation().ability(Steering.class).orElseThrow();
        long paused = before.events(EventKind.DELIVERY).getFirst().index();
        assertThat(steering.inFlight(paused))
                .extracting(Steering.InFlight::number)
                .containsExactly(1L, 2L, 3L);

        Finished dropped =
                Finished.on("rxe", steering.branch(paused, "{op: drop, packet: 2, say: 'Gone: \"2\", for good'}"));
        assertThat(dropped.events().subList(0, (int) paused + 1))
                .isEqualTo(before.events().subList(0, (int) paused + 1));
        assertThat(dropped.column("/packets", "psn"))
                .containsExactly("100", "101", "102", "103", "102", "102", "103", "103");

        Steering again = dropped.simulation().ability(Steering.class).orElseThrow();
        Finished both = Finished.on(
                "rxe", again.branch(dropped.events(EventKind.DROP).getFirst().index(), "{op: corrupt, packet: 3}"));
        assertThat(both.column("/packets", "fate")).startsWith("delivered", "delivered", "dropped", "corrupted");
        Finished earlier = Finished.on(
                "rxe", again.branch(dropped.events(EventKind.PACKET).getFirst().index(), "{op: duplicate, packet: 1}"));
        assertThat(earlier.column("/packets", "fate")).startsWith("delivered", "duplicated", "delivered");
    }

    @Test
    void aQpCanBeModifiedOrGivenWorkAtTheLastEvent() {
        Finished before = Finished.on("rxe", SEND);
        Steering steering = before.simulation().ability(Steering.class).orElseThrow();
        String target = steering.target(before.named(Long.MAX_VALUE, "b").id()).orElseThrow();
        long last = before.simulation().end() - 1;
        assertThat(Finished.on("rxe", steering.branch(last, "{op: modify_qp, " + target + ", state: ERR}"))
                        .column("/state_changes", "side"))
                .containsExactly("b");
        assertThat(Finished.on("rxe", steering.branch(last, "{op: post_send, " + target + ", opcode: RDMA_WRITE}"))
                        .column("/packets", "from"))
                .endsWith("b");
        assertThatThrownBy(() -> steering.branch(last, "{op: drop, pakcet: 1}"))
                .hasMessageContaining("did you mean packet?");
    }

    @Test
    void reorderingLetsALaterPacketPass() {
        Finished played = Finished.on(
                "rxe", SEND.replace("  - {op: run}", "  - {op: reorder, packet: 1}\n  - {op: deliver, count: 4}"));
        assertThat(played.events(EventKind.DELIVERY))
                .extracting(event -> event.fields().number(Keys.PACKET).orElseThrow())
                .containsExactly(0L, 2L, 1L, 3L);
    }

    @Test
    void aLinkTakesTheTimeThatItsSpeedAndDelaySay() {
        Finished played = Finished.on(
                "rxe",
                "setup: {link: {speed_gbps: 1, delay_us: 50}}\nops: [{op: post_send, opcode: RDMA_WRITE, length: 2048}, {op: run}]");
        // Each frame has 82 bytes around its payload, and the first a RETH of 16.
        long first = 8 * (1024 + 82 + 16);
        assertThat(played.events(EventKind.DELIVERY).subList(0, 2))
                .extracting(Event::time)
                .containsExactly(50_000 + first, 50_000 + first + 8 * (1024 + 82));
    }

    @Test
    void thousandsOfQpsFillOneCq() {
        Finished played = Finished.on("rxe", """
                setup: {auto_poll: false, a: {qps: 8191, send_cq: 32767}}
                ops: [{op: repeat, times: 4, ops: [{op: post_send, qp: all, opcode: RDMA_WRITE}]}, {op: run}]
                """);
        Totals totals = played.simulation().totals();
        assertThat(totals.completions()).isEqualTo(4 * 8191);
        assertThat(totals.sentAgain() + totals.failed()).isZero();
        assertThat(played.simulation().stateAt(Long.MAX_VALUE).ids())
                .filteredOn(id -> id.kind() == ObjectKind.QP)
                .hasSize(2 * 8191);
    }
}
