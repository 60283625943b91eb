package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class RunCommandTest {
    private static final Path LOST = TestData.path("rxe/scenarios/rc-lose-middle-packet.json");

    @TempDir
    Path folder;

    @Test
    void itPrintsASummaryAndTheFindings() {
        Invocation run = Invocation.run("run", LOST);
        assertThat(run.status()).isZero();
        assertThat(run.out())
                .contains(
                        "on rxe: 9 packets (1 lost, 3 sent again) and 2 completions",
                        "a in RTS, b in RTS",
                        "wire.loss");
    }

    @Test
    void theSummaryCountsRequestsThatNeverFinished() throws IOException {
        Path file = Files.writeString(folder.resolve("no-run.yaml"), "ops: [{op: post_recv}, {op: post_send}]");
        assertThat(Invocation.run("run", file).out()).contains("1 send request left unfinished");
        assertThat(Invocation.run("run", LOST).out()).doesNotContain("unfinished");
    }

    @Test
    void jsonIsWhatTheRealDriverWasObservedToDo() throws IOException {
        assertThat(Invocation.run("run", "--json", LOST).documents())
                .containsExactly(
                        JsonMapper.shared().readTree(Files.readString(LOST)).get("observed"));
    }

    @Test
    void aCheckNamesEachDifferenceAndEndsWithOne() {
        assertThat(Invocation.run("run", "--check", LOST).status()).isZero();
        Invocation run = Invocation.run(
                "run", "--check", "--engine", "spec", TestData.path("rxe/scenarios/rc-recv-too-small.json"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains("completions.b.recv_cq[0].status: expected \"LOC_QP_OP_ERR\", got \"LOC_LEN_ERR\"");
    }

    @Test
    void badInputGetsItsPlaceAndEndsWithTwo() {
        Invocation run = Invocation.withInput("setup:\n  a: {send_cq: 32768}\n", "run", "-");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("standard input:2:", "EINVAL", "32,767");
        assertThat(Invocation.withInput("ops: []", "run", "--check", "-").err()).contains("no 'observed'");
        assertThat(Invocation.run("run", "--engine", "rxd", LOST).err()).contains("there is no engine 'rxd'");
    }

    @Test
    void theCaptureAndTheRecordingTellTheSameStory() {
        Path capture = folder.resolve("out.pcap");
        Path recording = folder.resolve("out.vsr");
        assertThat(Invocation.run("run", "--pcap", capture, "--record", recording, LOST)
                        .status())
                .isZero();
        assertThat(Invocation.run("explain", "--json", capture)
                        .documents()
                        .getFirst()
                        .get("wire")
                        .toString())
                .contains("\"packets\":9", "\"retransmitted\":3", "\"sequence_naks\":1", "\"bad_icrc\":0");
        assertThat(Invocation.run("explain", "--json", recording).out())
                .isEqualTo(Invocation.run("explain", "--json", LOST).out());
    }

    @Test
    void theScenarioIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), "ops: []");
        assertThat(Invocation.run("run", "--pcap", file, file).status()).isEqualTo(2);
        assertThat(file).hasContent("ops: []");
    }
}
