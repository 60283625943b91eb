package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.sim.rxe.RxeLimits;
import dev.verbscope.model.TestData;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the textbook differs from the real driver, on the scenarios that were recorded from that driver. */
class SpecTest {
    private static Finished play(String engine, String name) throws IOException {
        return Finished.on(engine, Files.readString(TestData.path("rxe/scenarios/" + name + ".json")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rc-send-bad-lkey-alone | /completions/a.send_cq | status | LOC_PROT_ERR | local-error-flushes
            ud-bad-lkey | /state_changes | state | SQE | local-error-flushes
            uc-read-unsupported | /completions/a.send_cq | status | LOC_QP_OP_ERR | local-error-flushes
            rc-recv-too-small | /completions/b.recv_cq | status | LOC_LEN_ERR | receive-errors-generic
            rc-recv-too-small | /completions/a.send_cq | status | REM_INV_REQ_ERR | receive-errors-generic
            rc-recv-bad-lkey | /completions/b.recv_cq | status | LOC_PROT_ERR | receive-errors-generic
            rc-write-bad-rkey | /events | event | QP_ACCESS_ERR | responder-errors-silent
            rc-write-qp-denies | /events | event | QP_REQ_ERR | responder-errors-silent
            rc-receive-in-rtr | /events | event | COMM_EST | no-established-event
            rc-retry-seven | /completions/a.send_cq | status | RETRY_EXC_ERR | retry-seven-forever
            rc-send-cq-overrun | /events | event | QP_FATAL | send-cq-overrun-ignored
            rc-atomic-misaligned | /completions/a.send_cq | status | REM_INV_REQ_ERR | bad-atomic-refused-at-post
            ud-oversize | /completions/a.send_cq | status | LOC_LEN_ERR | oversize-datagram-succeeds
            ud-no-room-for-grh | /completions/b.recv_cq | status | LOC_LEN_ERR | short-datagram-buffer-drops
            ud-qkey-high-bit | /completions/b.recv_cq | status | SUCCESS | qkey-high-bit-kept
            rc-psn-sender-behind | /completions/a.send_cq | status | RETRY_EXC_ERR | duplicate-ack-stale
            """)
    void theTextbookHasItsOwnOutcomeAndRxeNamesItsQuirk(
            String name, String part, String key, String expected, String quirk) throws IOException {
        Finished spec = play("spec", name);
        assertThat(spec.column(part, key)).contains(expected);
        assertThat(play("rxe", name).events())
                .filteredOn(event -> event.fields().text(Keys.QUIRK).equals(Optional.of(quirk)))
                .isNotEmpty()
                .allMatch(event -> event.fields().text(Keys.QUIRK_SPECIFICATION).isPresent());
    }

    @Test
    void aCompletionThatIsLostDoesNotPassItsQuirkOnToTheOverrun() throws IOException {
        assertThat(play("rxe", "rc-recv-cq-overrun").events())
                .filteredOn(event -> event.summary().startsWith("CQ overrun"))
                .isNotEmpty()
                .allMatch(event -> event.fields().get(Keys.QUIRK) == null);
    }

    @Test
    void wheneverTheEnginesDifferRxeNamesAQuirkAndTheTextbookNever() throws IOException {
        for (Path file : TestData.files("rxe/scenarios", ".json")) {
            Finished spec = Finished.on("spec", Files.readString(file));
            Finished rxe = Finished.on("rxe", Files.readString(file));
            assertThat(spec.events())
                    .as(file.toString())
                    .noneMatch(event -> event.fields().get(Keys.QUIRK) != null);
            boolean differs = Observed.between(
                            rxe.simulation().observe(), spec.simulation().observe())
                    .stream()
                    .anyMatch(each -> !each.path().contains(".flags"));
            if (differs) {
                assertThat(rxe.events())
                        .as(file.toString())
                        .flatMap(event ->
                                event.fields().text(Keys.QUIRK).stream().toList())
                        .anyMatch(quirk -> !quirk.startsWith("grh"));
            }
        }
    }

    @Test
    void aQpInSqeStillReceivesAndCanBeBroughtBack() {
        Finished played = Finished.on("spec", """
                setup: {qp_type: UD}
                ops:
                  - {op: post_recv, side: a, wr_id: 7}
                  - {op: post_recv, side: b, wr_id: 8}
                  - {op: post_send, wrs: [{key_xor: 1}, {}]}
                  - {op: post_send, side: b}
                  - {op: run}
                  - {op: modify_qp, state: RTS}
                  - {op: post_send}
                  - {op: run}
                """);
        assertThat(played.column("/completions/a.send_cq", "status"))
                .containsExactly("LOC_PROT_ERR", "WR_FLUSH_ERR", "SUCCESS");
        assertThat(played.column("/completions/a.recv_cq", "status")).containsExactly("SUCCESS");
        assertThat(played.column("/completions/b.recv_cq", "status")).containsExactly("SUCCESS");
        assertThat(played.column("/state_changes", "state")).containsExactly("SQE", "RTS");
    }

    @ParameterizedTest
    @CsvSource({"1500, 1024", "1104, 1024", "1103, 512", "9000, 4096", "300, 256"})
    void thePortsMtuIsTheLargestThatLeavesEightyBytesForHeaders(int network, int port) {
        assertThat(RxeLimits.portMtu(network)).isEqualTo(port);
    }

    @Test
    void theProfileOf2016HasItsOwnLimits() {
        String scenario = "setup: {device: {profile: %s}, a: {cap: {max_send_wr: 16385}}}";
        assertThat(Finished.on("rxe", scenario.formatted("current")).status()).isEqualTo(Status.DONE);
        assertThatThrownBy(() -> Finished.on("rxe", scenario.formatted("2016")))
                .hasMessageContaining("max_send_wr must be from 0 to 16,384");
    }
}
