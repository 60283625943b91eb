package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Live hosts stand in as a copied sysfs tree, and as a command that prints what a host's tools would. */
@EnabledOnOs(OS.LINUX)
class LiveCommandsTest {
    @TempDir
    Path folder;

    private String via() throws IOException {
        Path tools = TestData.path("rxe/tools");
        return "sh "
                + Files.writeString(
                        folder.resolve("host"),
                        "cd '" + tools + "'; echo @verbscope-tools; cat ibv_devinfo-v.txt; echo @verbscope-facts\n"
                                + "cat rdma-dev.json rdma-res-qp.json rdma-res-mr.json rdma-statistic.json; echo; echo @verbscope-look; exec sleep 60");
    }

    @Test
    void aSavedSnapshotIsExplained() throws IOException {
        String healthy = Invocation.run("snapshot", "--json", "--via", via()).out();
        String broken = healthy.replaceFirst("\"ACTIVE\"", "\"DOWN\"")
                .replaceFirst("(\"qpn\":27,[^}]*?\"state\":)\"RTS\"", "$1\"ERR\"");

        assertThat(Invocation.withInput(healthy, "explain", "-").out())
                .contains("2 RDMA devices")
                .doesNotContain("error:", "warning:");
        assertThat(Invocation.withInput(broken, "explain", "-").out())
                .contains("Port 1 of rxe0 is down", "QP 0x1b of rxe0 is in ERR");
        assertThat(Invocation.withInput(healthy.substring(0, 900), "explain", "-")
                        .err())
                .contains("breaks off");
    }

    @Test
    void aSnapshotIsOneJsonDocumentWithTheFixedKeys() throws IOException {
        JsonNode device = Invocation.run("snapshot", "--json", "--via", via())
                .documents()
                .getFirst()
                .at("/devices/0");
        assertThat(device.get("name").asString()).isEqualTo("rxe0");
        assertThat(Stream.of("qpn", "type", "state", "pid", "peer")
                        .map(device.at("/qps/1")::get)
                        .toList())
                .hasToString("[27, \"RC\", \"RTS\", 397, \"remote/rxe1/QP 0x1e\"]");
        assertThat(device.at("/ports/0/counters/sent_pkts").asLong()).isEqualTo(1229);
        assertThat(device.get("max_mr_size")).hasToString("18446744073709551615");
        assertThat(device.at("/mrs/0/rkey").isNull()).isTrue();
        assertThat(Invocation.run("snapshot", "--json", "--keys", "--via", via())
                        .documents()
                        .getFirst()
                        .at("/devices/0/mrs/0/rkey")
                        .asLong())
                .isEqualTo(0x12f4);
    }

    @Test
    void aCopiedTreeShowsItsCountersWithUnitsAndMeanings() throws IOException {
        Path counters = Files.createDirectories(folder.resolve("class/infiniband/mlx5_0/ports/1/counters"));
        Files.writeString(counters.resolve("port_xmit_data"), "1024\n");
        assertThat(Invocation.run("snapshot", "--sysfs", folder).out())
                .contains("driver mlx5 (inferred)", "port_xmit_data  1,024 (4 KiB)  Data sent");
        assertThat(Invocation.run("snapshot", "--sysfs", folder, "--json").out())
                .contains("\"counters\":{\"port_xmit_data\":1024},\"counters_in_bytes\":{\"port_xmit_data\":4096}");
    }

    @Test
    void aRecordingIsPrivateEndsOnTimeAndOpens() throws IOException {
        Path file = folder.resolve("out.vsr");
        assertThat(Invocation.run("record", file, "--via", via(), "--duration", "0s")
                        .status())
                .isZero();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (Timeline timeline = Sources.open(Input.of(file))) {
            assertThat(timeline.awaitEnd()).isEqualTo(Status.DONE);
            assertThat(timeline.stateAt(0).all(ObjectKind.QP)).hasSize(8);
        }
    }

    @Test
    void aRecorderSaysWhenItLosesTheHostAndWhenItHasItBack() throws Exception {
        Files.writeString(folder.resolve("flaky"), """
                echo @verbscope-tools; echo @verbscope-facts
                [ -e once ] || echo '1: rxe1: node_type ca'
                echo '0: rxe0: node_type ca'; echo @verbscope-look
                [ ! -e once ] || exec sleep 60
                touch once; echo 'Broken pipe' >&2
                """);
        Process recorder = Child.start(folder, "exec \"${program[@]}\" record out.vsr --via 'sh flaky' --duration 30s");
        try (var errors = recorder.errorReader(UTF_8)) {
            assertThat(errors.lines().limit(3).toList())
                    .containsExactly(
                            "verbscope: No connection to remote: Broken pipe",
                            "verbscope: Read remote again",
                            "verbscope: rxe1 is gone");
        } finally {
            recorder.destroy();
            recorder.waitFor();
        }
    }

    @Test
    void aStreamedRecordingKeepsNotesOffStandardErrorWhereTheyWouldPassForWhyItEnded() throws IOException {
        Path empty = Files.writeString(
                folder.resolve("empty"), "echo @verbscope-tools; echo @verbscope-look; exec sleep 60");

        assertThat(Invocation.run("record", folder.resolve("out.vsr"), "--via", "sh " + empty, "--duration", "0s")
                        .err())
                .contains("no RDMA device");
        assertThat(Invocation.run("record", "-", "--via", "sh " + empty, "--duration", "0s")
                        .err())
                .isEmpty();
    }

    @Test
    void aHostThatCannotBeReachedLeavesAnEarlierRecordingAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("out.vsr"), "earlier");
        Invocation run = Invocation.run("record", file, "--via", "false");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).isEqualTo("verbscope: remote: false ended with status 1\n");
        assertThat(file).hasContent("earlier");
    }

    @Test
    void aFullDiskIsNamed() throws IOException {
        assertThat(Invocation.run("record", "/dev/full", "--via", via()).err())
                .contains("/dev/full: No space left on device");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "snapshot --ssh=-oProxyCommand=x | is not a host name",
                "record x --duration 10 | needs a number and a unit",
                "record x --interval 0s | at least 10ms",
                "snapshot --rings a/b | names no QP",
                "snapshot --sysfs . --trace | goes with no option",
                "--attach a b --via env | needs {}",
                "--trace | need --attach",
                "run x --device d --engine rxe | goes with neither"
            })
    void badUsageIsRefusedBeforeAnythingStarts(String line, String message) {
        Invocation run = Invocation.run((Object[]) line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void aRecordedRunComparesWithItsScenario() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("write.yaml"),
                "ops:\n  - {op: post_send, opcode: RDMA_WRITE, length: 64}\n  - {op: run}\n");
        Path recording = folder.resolve("write.vsr");
        assertThat(Invocation.run("run", "--record", recording, scenario).status())
                .isZero();
        assertThat(Invocation.run("diff", recording, scenario).out()).endsWith("No differences.\n");
    }

    @Test
    void savedListingsOpenAndCompare() throws IOException {
        Path before = TestData.path("rxe/tools/rdma-res-qp.json");
        Path after = Files.writeString(
                folder.resolve("after.txt"),
                "This is what I get now:\r\n$ rdma res show qp\r\n"
                        + Files.readString(TestData.path("rxe/tools/rdma-res-qp.txt"))
                                .replaceFirst("RTS", "ERR"));
        assertThat(Invocation.run("diff", before, after).out())
                .containsPattern("QP 0x1b.state +\"RTS\" +\"ERR\"")
                .endsWith("1 difference.\n");
    }
}
