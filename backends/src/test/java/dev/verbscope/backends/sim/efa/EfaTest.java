package dev.verbscope.backends.sim.efa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.sim.Finished;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EfaTest {
    private static final String SRD = "qp_type: SRD";

    private static Finished play(String setup, String ops) {
        return Finished.on("efa", "{setup: {%s}, ops: [%s, {op: run}]}".formatted(setup, ops));
    }

    private static String times(int count, String op) {
        return "{op: repeat, times: %d, ops: [%s]}".formatted(count, op);
    }

    @Test
    void thereAreOnlyUdAndSrd() {
        assertThatThrownBy(() -> play("qp_type: RC", "{op: note}")).hasMessageContaining("only UD and SRD");
        assertThat(play("qp_type: UD", "{op: post_recv}, {op: post_send}").statuses("b.recv_cq"))
                .containsExactly("SUCCESS");
        assertThat(play("qp_type: UD", "{op: post_send, opcode: RDMA_READ}").seen("results", "rc"))
                .containsExactly("EINVAL");
    }

    @Test
    void verbsBecomeAdminCommandsWhosePhaseFlipsOnEachLap() {
        Finished run = play(SRD, times(100, "{op: query_qp}"));
        int slots = run.first("a", ObjectKind.DEVICE).rings().getFirst().slots();
        List<Decoded> commands = run.structures("a", "Command");

        assertThat(commands.stream().map(command -> command.layout().id()))
                .containsSubsequence(
                        "efa.admin.create_cq_cmd",
                        "efa.admin.create_qp_cmd",
                        "efa.admin.modify_qp_cmd",
                        "efa.admin.query_qp_cmd");
        for (int i = 0; i < commands.size(); i++) {
            // Bit 0 of the flags, which are the fourth byte of a command and of its response.
            assertThat(commands.get(i).bytes().get(3) & 1).isEqualTo(1 - i / slots % 2);
            assertThat(run.structures("a", "Response").get(i).bytes().get(3) & 1)
                    .isEqualTo(1 - i / slots % 2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SRD | [RNR_RETRY] | ok
            SRD | []          | EINVAL
            UD  | [RNR_RETRY] | EINVAL
            """)
    void rnrRetryIsForSrdOnlyAndBehindItsCapability(String type, String capabilities, String outcome) {
        Finished run = play(
                "qp_type: %s, device: {capabilities: %s}, a: {state: RTR}, b: {}".formatted(type, capabilities),
                "{op: modify_qp, state: RTS, mask: [STATE, SQ_PSN, RNR_RETRY], attrs: {rnr_retry: 5}}");

        assertThat(run.seen("results", "rc")).containsExactly(outcome);
        if (outcome.equals("ok")) {
            assertThat(run.structures("a", "Command").getLast().fields())
                    .containsEntry("modify_mask.rnr_retry", "0x1")
                    .containsEntry("modify_mask.qkey", "0x0")
                    .containsEntry("rnr_retry", "0x5");
        }
    }

    @ParameterizedTest
    @CsvSource({"1, true", "4, false"})
    void orderIsKeptOnlyOverOnePath(int paths, boolean ordered) {
        Finished run =
                play(SRD + ", device: {paths: %d}".formatted(paths), times(4, "{op: post_send, opcode: RDMA_WRITE}"));
        List<String> ids = run.seen("completions", "a.send_cq", "wr_id");

        assertThat(ids).containsExactlyInAnyOrder("1", "2", "3", "4");
        assertThat(ids.equals(List.of("1", "2", "3", "4"))).isEqualTo(ordered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            opcode: SEND                                 | RNR_RETRY_EXC_ERR
            opcode: SEND, length: 9000                   | LOC_LEN_ERR
            opcode: SEND, ud: {qp: nobody}               | REM_INV_RD_REQ_ERR
            opcode: RDMA_WRITE, key_xor: 1               | LOC_PROT_ERR
            opcode: RDMA_READ, remote: {key_xor: 1}      | REM_ACCESS_ERR
            """)
    void anErrorFailsOneRequestAndLeavesTheQpUsable(String request, String status) {
        Finished run =
                play(SRD, "{op: post_send, %s}, {op: run}, {op: post_send, opcode: RDMA_READ}".formatted(request));

        assertThat(run.statuses("a.send_cq")).containsExactly(status, "SUCCESS");
        assertThat(run.seen("final", "a", "state")).containsExactly("RTS");
    }

    @Test
    void aSendIsTriedAgainAsOftenAsRnrRetrySays() {
        String setup = SRD + ", a: {attrs: {rnr_retry: 3}}, b: {}";

        assertThat(play(setup, "{op: post_send}").counter("a", "tx_pkts")).isEqualTo(4);
        assertThat(play(setup, "{op: post_send}, {op: run, for_us: 150}, {op: post_recv}")
                        .statuses("a.send_cq"))
                .containsExactly("SUCCESS");
    }

    @Test
    void statisticsFetchedByCommandAgreeWithTheTraffic() {
        Finished run = play(
                SRD,
                times(3, "{op: post_recv}, {op: post_send, length: 100}")
                        + ", {op: post_send, opcode: RDMA_READ, length: 20000}, {op: run}, {op: get_stats, side: a}, {op: get_stats, side: b}");

        assertThat(statistic(run, "a", "basic_stats.tx_pkts"))
                .isEqualTo(Collections.frequency(run.seen("packets", "from"), "a"));
        assertThat(statistic(run, "b", "basic_stats.rx_bytes")).isEqualTo(statistic(run, "a", "basic_stats.tx_bytes"));
        assertThat(statistic(run, "a", "messages_stats.send_wrs")).isEqualTo(3);
        assertThat(statistic(run, "b", "messages_stats.recv_bytes")).isEqualTo(300);
        assertThat(statistic(run, "a", "rdma_read_stats.read_bytes")).isEqualTo(20_000);
        assertThat(statistic(run, "b", "rdma_read_stats.read_resp_bytes")).isEqualTo(20_000);
    }

    private static long statistic(Finished run, String side, String name) {
        return run.structures(side, "Response").stream()
                .flatMapToLong(response -> response.raw("u." + name).stream())
                .sum();
    }

    @Test
    void sendsAndReceivesOfOneCqLandInDifferentSubQueues() {
        Finished run = play(
                SRD + ", a: {recv_cq: shared}, b: {}",
                "{op: post_recv, side: a}, {op: post_send, side: b}, {op: post_send, side: a, opcode: RDMA_WRITE}");

        assertThat(run.first("a", ObjectKind.CQ).rings().stream()
                        .map(ring -> ring.entry(0).bytes().get(3) >> 1 & 3))
                .as("q_type, which is 1 for a send and 2 for a receive")
                .containsExactlyInAnyOrder(1, 2);
    }

    /** Whatever a link does, each request is carried out exactly once, and memory ends as if nothing had gone wrong. */
    @ParameterizedTest
    @MethodSource("seeds")
    void srdIsReliableAndDeliversAtMostOnce(int seed) {
        var random = new Random(seed);
        var ops = new ArrayList<String>(List.of(times(60, "{op: post_recv, offset: 1000000, length: 9000}")));
        var immediates = new ArrayList<String>();
        for (int i = 1; i <= 30; i++) {
            String opcode = List.of("SEND_WITH_IMM", "RDMA_WRITE_WITH_IMM", "RDMA_WRITE", "RDMA_READ")
                    .get(random.nextInt(4));
            boolean sends = opcode.startsWith("SEND");
            String remote = sends ? ", offset: 0" : ", offset: %d, remote: {offset: %<d}".formatted(i * 30_000);
            ops.add("{op: post_send, opcode: %s, imm: %d, length: %d%s}"
                    .formatted(opcode, i, sends ? 500 : random.nextInt(30_000), remote));
            if (opcode.endsWith("IMM")) {
                immediates.add(String.valueOf(i));
            }
        }
        String link = ", link: {seed: %d, loss: 0.08, duplicate: 0.2, corrupt: 0.03, reorder: 0.3, reorder_us: 3000}"
                .formatted(seed);

        Finished rough = play(SRD + link, String.join(", ", ops));

        assertThat(rough.statuses("a.send_cq")).hasSize(30).containsOnly("SUCCESS");
        assertThat(rough.seen("completions", "a.send_cq", "wr_id")).doesNotHaveDuplicates();
        assertThat(rough.seen("completions", "b.recv_cq", "imm")).containsExactlyInAnyOrderElementsOf(immediates);
        assertThat(rough.seen("memory"))
                .isEqualTo(Finished.on("spec", "{ops: [%s, {op: run}]}".formatted(String.join(", ", ops)))
                        .seen("memory"));
    }

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }
}
