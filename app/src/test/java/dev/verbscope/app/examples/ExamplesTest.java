package dev.verbscope.app.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    /** What each example's title promises. The statuses are those of the real driver in the recorded scenarios. */
    private static final Map<String, String> PROMISES = Map.ofEntries(
            Map.entry("first-send", "wc.opcode == RECV && wc.byte_len == 2500"),
            Map.entry("lost-packet", "retransmission && bth.psn == 103"),
            Map.entry("lost-ack", "timer"),
            Map.entry("write-and-read", "wc.opcode == RDMA_READ && wc.status == SUCCESS"),
            Map.entry("atomics", "atomicacketh.origremdt == 6 && bth.psn == 101"),
            Map.entry("ud-send", "wc.byte_len == 296"),
            Map.entry("wrong-rkey", "wc.status == REM_ACCESS_ERR"),
            Map.entry("access-denied", "wc.status == REM_ACCESS_ERR && wr_id == 2"),
            Map.entry("local-protection-error", "wc.status == LOC_PROT_ERR"),
            Map.entry("receive-too-small", "wc.status == LOC_LEN_ERR"),
            Map.entry("rnr", "wc.status == SUCCESS && time > 100us"),
            Map.entry("rnr-retry-exceeded", "wc.status == RNR_RETRY_EXC_ERR"),
            Map.entry("retry-exceeded", "wc.status == RETRY_EXC_ERR"),
            Map.entry("psn-mismatch", "nak == SEQUENCE"),
            Map.entry("mtu-mismatch", "wc.status != SUCCESS && wr_id == 2"),
            Map.entry("flush", "wc.status == WR_FLUSH_ERR && wr_id == 8"),
            Map.entry("cq-overrun", "event == CQ_ERR"),
            Map.entry("sq-full", "refused && errno == ENOMEM"),
            Map.entry("refused-transition", "refused && not_allowed == SQ_PSN"),
            Map.entry("bad-icrc", "drop && reason ~ ICRC"),
            Map.entry("reordering", "nak == SEQUENCE"),
            Map.entry("irdma-context", "wc.status == RETRY_EXC_ERR && wr_id == 2"),
            Map.entry("srd-out-of-order", "wc.status == SUCCESS && wc.opcode == RDMA_READ"),
            Map.entry("incast", "bth.opcode ~ CNP"),
            Map.entry("incast-compared", "bth.opcode ~ CNP"),
            Map.entry("wrong-qkey", "drop && host == b"));

    static Stream<String> names() {
        return Examples.all().stream().map(Example::name);
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachExampleRunsToItsEndAndShowsWhatItsTitleSays(String name) {
        try (Timeline run = DebuggerTest.example(name)) {
            assertThat(run.status()).isEqualTo(Status.DONE);
            assertThat(DebuggerTest.matches(run, Objects.requireNonNull(PROMISES.get(name))))
                    .isNotEmpty();
        }
    }
}
