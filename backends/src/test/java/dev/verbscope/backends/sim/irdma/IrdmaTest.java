package dev.verbscope.backends.sim.irdma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.sim.Finished;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrdmaTest {
    private static Finished play(String setup, String ops) {
        return Finished.on("irdma", "{setup: {%s}, ops: [%s, {op: run}]}".formatted(setup, ops));
    }

    private static List<String> meanings(List<Decoded> structures, String field) {
        return structures.stream()
                .map(each -> each.meanings().get(field))
                .filter(Objects::nonNull)
                .toList();
    }

    @Test
    void verbsBecomeControlCommands() {
        List<Decoded> commands = play("qp_type: UD", "{op: modify_qp, state: ERR}, {op: destroy_qp}")
                .structures("a", "Command");

        assertThat(commands.stream().map(command -> command.layout().id().replace("irdma.cqp.", "")))
                .containsSubsequence("create_cq", "create_cq", "create_qp", "modify_qp", "flush_wqes", "destroy_qp")
                .contains("manage_av");
        assertThat(meanings(commands, "nextiwstate")).containsSubsequence("IDLE", "RTR", "RTS", "ERROR");
    }

    @ParameterizedTest
    @CsvSource({"RESET, IDLE", "INIT, IDLE", "RTR, RTR", "RTS, RTS"})
    void aHardwareStateStandsBesideTheVerbsState(String state, String hardware) {
        Finished run = play("a: {state: %s}, b: {}".formatted(state), "{op: note}");

        assertThat(run.first("a", ObjectKind.QP).attributes().text(Keys.HARDWARE_STATE))
                .contains(hardware);
    }

    @Test
    void whatADeviceLacksIsRefusedWithTheReason() {
        assertThatThrownBy(() -> play("qp_type: UC", "{op: note}")).hasMessageContaining("irdma has no UC");
        assertThatThrownBy(() -> play("device: {generation: GEN2}, a: {}, b: {srq: {}}", "{op: note}"))
                .hasMessageContaining("EOPNOTSUPP");
        assertThat(play("device: {generation: GEN2}", "{op: post_send, opcode: ATOMIC_FETCH_AND_ADD}")
                        .seen("results", "rc"))
                .containsExactly("EINVAL");
    }

    @Test
    void theThirdGenerationHasAtomicsAndSharedReceiveQueues() {
        Finished run = play(
                "a: {}, b: {srq: {}}",
                "{op: post_srq_recv}, {op: post_send, opcode: ATOMIC_FETCH_AND_ADD}, {op: post_send}");

        assertThat(run.statuses("a.send_cq")).containsExactly("SUCCESS", "SUCCESS");
        assertThat(run.statuses("b.recv_cq")).containsExactly("SUCCESS");
    }

    @Test
    void anEntryThatWouldCrossABoundaryOfEightQuantaIsPrecededByNops() {
        Ring ring = play("", """
                {op: repeat, times: 6, ops: [{op: post_send, opcode: RDMA_WRITE}]},
                {op: post_send, opcode: RDMA_WRITE, flags: [INLINE], length: 60}""").first("a", ObjectKind.QP).rings().getFirst();

        assertThat(IntStream.of(5, 6, 7, 8)
                        .mapToObj(slot ->
                                Finished.decode(ring.entry(slot)).meanings().get("opcode")))
                .containsExactly("RDMA_WRITE", "NOP", "NOP", "RDMA_WRITE");
        assertThat(ring.entry(8).bytes().length()).isEqualTo(3 * 32);
    }

    @Test
    void thePolarityBitFlipsOnEachLap() {
        String setup = "a: {cap: {max_send_wr: 4, max_send_sge: 1, max_inline_data: 0}}, b: {}";
        int slots = play(setup, "{op: note}")
                .first("a", ObjectKind.QP)
                .rings()
                .getFirst()
                .slots();
        for (int laps = 0; laps < 3; laps++) {
            String ops = "{op: repeat, times: %d, ops: [{op: post_send, opcode: RDMA_WRITE}, {op: run}]}"
                    .formatted(laps * slots + 1);
            Ring ring = play(setup, ops).first("a", ObjectKind.QP).rings().getFirst();

            assertThat(Finished.raw(Finished.decode(ring.entry(0)), "valid")).isEqualTo(1 - laps % 2);
            assertThat(Finished.raw(Finished.decode(ring.entry(1)), "valid")).isEqualTo(laps % 2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                       | {key_xor: 1}      | AMP_INVALID_STAG
            {}                       | {offset: 1048570} | AMP_BOUNDS_VIOLATION
            {access: [REMOTE_READ]}  | {}                | AMP_RIGHTS_VIOLATION
            {name: protection domain, access: []} | {}   | AMP_RIGHTS_VIOLATION
            {other_pd: true}         | {}                | AMP_BAD_PD
            """)
    void aRefusedWriteIsAnEventAtBothEndsAndThenAFlush(String region, String remote, String code) {
        Finished run = play(
                "a: {}, b: {mrs: [%s]}".formatted(region),
                "{op: post_send, wrs: [{opcode: RDMA_WRITE, remote: %s}, {opcode: RDMA_WRITE}]}".formatted(remote));

        assertThat(meanings(run.structures("b", "AEQE"), "aecode_gen_3")).containsExactly(code);
        assertThat(meanings(run.structures("a", "AEQE"), "aecode_gen_3")).containsExactly("IB_REMOTE_ACCESS_ERROR");
        assertThat(run.seen("events", "event")).containsExactly("QP_ACCESS_ERR", "QP_ACCESS_ERR");
        assertThat(run.statuses("a.send_cq")).containsExactly("REM_ACCESS_ERR", "WR_FLUSH_ERR");
        // FLUSH_REM_ACCESS_ERR is 3 and FLUSH_GENERAL_ERR is 1, under the major code 1.
        Ring cq = run.first("a", ObjectKind.CQ).rings().getFirst();
        assertThat(Finished.decode(cq.entry(0)).fields())
                .containsEntry("error", "0x1")
                .containsEntry("majerr", "0x1")
                .containsEntry("minerr", "0x3");
        assertThat(Finished.decode(cq.entry(1)).fields()).containsEntry("minerr", "0x1");
    }

    @Test
    void anOverrunIsAnEventOnTheCqThatWasFull() {
        Finished run = play(
                "auto_poll: false, a: {send_cq: 1}, b: {}",
                "{op: repeat, times: 2, ops: [{op: post_send, opcode: RDMA_WRITE}]}");
        Decoded first = run.structures("a", "AEQE").getFirst();

        assertThat(first.meanings()).containsEntry("aecode_gen_3", "CQ_OPERATION_ERROR");
        assertThat(String.valueOf(Finished.raw(first, "qpcqid_gen_3")))
                .isEqualTo(run.first("a", ObjectKind.CQ).id().name());
    }

    @ParameterizedTest
    @CsvSource({"GEN3, RNR_RETRY_EXC_ERR", "GEN2, WR_FLUSH_ERR"})
    void onlyTheNewerDriverTellsThatRnrRetriesRanOut(String generation, String status) {
        Finished run = play(
                "device: {generation: %s}, a: {attrs: {rnr_retry: 1}}, b: {}".formatted(generation), "{op: post_send}");

        assertThat(run.statuses("a.send_cq")).containsExactly(status);
    }
}
