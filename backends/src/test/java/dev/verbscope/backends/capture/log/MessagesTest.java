package dev.verbscope.backends.capture.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MessagesTest {
    private static final String TIMEOUT =
            "n:1:2 [0] NCCL WARN NET/IB : Got completion with error 12, opcode 1, len 0, vendor err 129\n";
    private static final String FLUSH =
            "n:1:2 [0] NCCL WARN NET/IB : Got completion with error 5, opcode 1, len 0, vendor err 249\n";

    static List<String> lines() throws IOException {
        try (var stream = MessagesTest.class.getResourceAsStream("lines.txt")) {
            return new String(stream.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }

    static String log(String line) {
        return line.substring(0, line.indexOf(" => ")).replace("\\n", "\n");
    }

    @ParameterizedTest
    @MethodSource("lines")
    void eachMessageGivesOneFindingThatSaysWhatAppliesAndNoMore(String line) {
        List<Finding> findings = Logs.findings("starting\n" + log(line) + "\nexiting\n");

        assertThat(findings).hasSize(1);
        Finding finding = findings.getFirst();
        String said = finding.summary() + " " + finding.explanation() + " " + String.join(" ", finding.nextSteps());
        for (String token : line.substring(line.indexOf(" => ") + 4).split("; ", -1)) {
            if (token.startsWith("!")) {
                assertThat(said).doesNotContain(token.substring(1));
            } else {
                assertThat(said).contains(token);
            }
        }
        assertThat(finding.nextSteps()).isNotEmpty();
        assertThat(finding.evidence().getFirst().line()).isBetween(2L, 3L);
    }

    @Test
    void aHealthyLogHasNoFindings() {
        assertThat(Logs.findings("""
                        [    3.1] mlx5_core 0000:3b:00.0: firmware version: 22.39.1002
                        [    3.2] mlx5_core 0000:3b:00.0 ens1: Link up
                        [    4.0] infiniband rxe0: set active
                        [    4.1] amdgpu 0000:03:00.0: AMD-Vi: Event logged [IO_PAGE_FAULT domain=0x1 address=0x1000 flags=0x0]
                        [    5.0] infiniband irdma0: AEQ: ae_id = 0x900 bool qp=1 qp_id = 4 tcp_state=0 iwarp_state=2 ae_src=0
                        n:1:2 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/RoCE [RO]; OOB eth0:192.0.2.1<0>
                        n:1:2 [0] NCCL WARN NET/IB : mlx5_0:1 Got async event : client reregistration
                        n:1:2 [0] NCCL TRACE Got completion from peer 192.0.2.2<1> with status=0 opcode=1 len=0
                        ib_md.c:700  UCX  DEBUG ibv_alloc_dm(dev=mlx5_2 length=2048) failed: Invalid argument
                        mlx4_core 0000:05:00.0: QP event 13(00) on EQ 4 at index 9: could not get slave id (-2)
                        ib_mlx5_dv.c:90 UCX DIAG mlx5dv_devx_qp_query(mlx5_0:1, DUMMY_QP, QPN=0x44) failed, syndrome 0x1: Remote I/O error
                        wc.status is IBV_WC_SUCCESS after ibv_post_send, 0 failed
                        cma event RDMA_CM_EVENT_ESTABLISHED, error 0
                        polled 1 work completion, status 0, wc.status = 0
                        """)).isEmpty();
    }

    @Test
    void aCallThatNcclTriesAgainIsAnErrorOnlyIfItsLastTryFails() {
        String call =
                "Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_1:1, curr state INIT, next state RTR";
        String retried = "n:1:2 [0] NCCL INFO " + call + ", retrying 1/34 after 100 msec of sleep\n";
        assertThat(Logs.findings(retried)).extracting(Finding::severity).containsExactly(Severity.NOTICE);
        assertThat(Logs.findings(retried + "n:1:2 [0] NCCL WARN " + call + "\n"))
                .extracting(Finding::severity)
                .containsExactly(Severity.ERROR);
    }

    @Test
    void whatNcclSaidOfItsPortsLongBeforeRulesOutTheGidIndex() {
        String failure = "working\n".repeat(500)
                + "n:1:2 [0] NCCL WARN NET/IB : Got completion from peer 192.0.2.7<4> with error 12, opcode 0, len 0, vendor err 129 (Send)\n";
        String ports = "n:1:2 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/%s [RO]; OOB ib0:192.0.2.1<0>\n";
        assertThat(Logs.findings(ports.formatted("IB") + failure).getFirst().explanation())
                .doesNotContain("GID");
        assertThat(Logs.findings(ports.formatted("RoCE") + failure).getFirst().explanation())
                .contains("GID");
    }

    @Test
    void aLinkThatWentDownIsTheFirstCauseOfATimeoutAndAloneIsNoFinding() {
        String down = "[ 100.0] mlx5_core 0000:5e:00.1 ens2f1np1: Link down\n";
        assertThat(Logs.findings(down)).isEmpty();
        assertThat(Logs.findings(
                                down
                                        + "[ 109.0] nvme nvme1: SEND for CQE 0x3c1f failed with status transport retry counter exceeded (12)\n")
                        .getFirst()
                        .explanation())
                .contains("(1) This host's own link went down");
    }

    @Test
    void aLinePastedFromAWebPageMayHaveNoBreakSpaces() {
        assertThat(Logs.findings(TIMEOUT.replace(' ', '\u00a0')))
                .singleElement()
                .satisfies(finding -> assertThat(finding.summary()).contains("IBV_WC_RETRY_EXC_ERR"));
    }

    @Test
    void aFloodOfFlushesIsFoldedIntoTheErrorThatBeganIt() {
        String log = FLUSH + TIMEOUT + FLUSH.repeat(20_000);

        assertThat(Logs.findings(log)).singleElement().satisfies(finding -> {
            assertThat(finding.summary()).contains("IBV_WC_RETRY_EXC_ERR").doesNotContain("times");
            assertThat(finding.explanation()).contains("20,001 lines report IBV_WC_WR_FLUSH_ERR");
            assertThat(finding.evidence()).map(Evidence::line).containsExactly(2L, 1L);
            assertThat(finding.example()).contains("retry-exceeded");
        });
        try (Timeline timeline = Logs.load(log)) {
            assertThat(timeline.end()).isEqualTo(Entries.MOST_ALIKE + 2);
        }
    }

    @Test
    void flushesAloneSayThatTheirCauseLiesElsewhere() {
        assertThat(Logs.findings(FLUSH.repeat(3))).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Severity.WARNING);
            assertThat(finding.summary()).contains("IBV_WC_WR_FLUSH_ERR", "3 times");
            assertThat(finding.nextSteps().getFirst()).contains("first error");
        });
    }

    @Test
    void differentFailuresAreDifferentFindingsInTheirOrder() {
        assertThat(Logs.findings(TIMEOUT + TIMEOUT.replace("error 12", "error 4") + TIMEOUT))
                .map(Finding::summary)
                .containsExactly(
                        "A work request failed with IBV_WC_RETRY_EXC_ERR (2 times)",
                        "A work request failed with IBV_WC_LOC_PROT_ERR");
    }

    @Test
    void aRequestThatFailsBesideADeadPortPointsToItFirst() {
        List<Finding> findings = Logs.findings("NCCL WARN NET/IB : mlx5_0:1 Got async event : port error\n" + TIMEOUT);
        assertThat(findings).hasSize(2);
        assertThat(findings.getLast().causes().getFirst()).contains("line 1");
    }
}
