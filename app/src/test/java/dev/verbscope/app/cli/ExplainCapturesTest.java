package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ExplainCapturesTest {
    private static Path tools(String name) {
        return TestData.path("rxe/tools/" + name);
    }

    private static JsonNode explain(Path file) {
        Invocation run = Invocation.run("explain", "--json", file);
        assertThat(run.status()).as(run.err()).isZero();
        return run.documents().getFirst();
    }

    static List<String> warnings(JsonNode document) {
        return document.get("findings")
                .valueStream()
                .filter(finding -> List.of("warning", "error")
                        .contains(finding.get("severity").asString()))
                .map(finding -> finding.get("id").asString())
                .toList();
    }

    @Test
    void healthyCapturesGiveNoWarning() {
        for (String name :
                List.of("pingpong", "ud-pingpong", "write-bw", "read-bw", "atomic", "rping-cm", "two-clocks")) {
            assertThat(warnings(explain(tools(name + ".pcapng")))).as(name).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "peer-killed, The peer's process died",
        "switch-mtu, A switch or an interface on the path does not carry",
        "short-timeout, The QP's timeout is shorter"
    })
    void theFirstCauseOfAnUnansweredRequestFitsWhatWasAnsweredBefore(String name, String cause) {
        JsonNode finding = explain(TestData.path("captures/" + name + ".pcap")).at("/findings/0");

        assertThat(finding.get("id").asString()).isEqualTo("wire.unanswered");
        assertThat(finding.at("/likely_causes/0").asString()).startsWith(cause);
        assertThat(finding.get("likely_causes").toString()).doesNotContain("GID index");
    }

    @Test
    void anRnrStallIsExplainedAndIsNoLoss() {
        JsonNode document = explain(tools("rnr.pcap"));

        assertThat(warnings(document)).containsExactly("wire.rnr", "wire.retransmission");
        assertThat(List.of("packets", "retransmitted", "sequence_naks", "rnr_naks", "bad_icrc"))
                .map(name -> document.get("wire").get(name).asInt())
                .containsExactly(27, 12, 6, 6, 0);
        JsonNode rnr = document.get("findings").get(0);
        assertThat(rnr.get("explanation").asString()).contains("40.96 ms", "no receive was posted");
        assertThat(rnr.get("evidence").get(0).get("frame").asInt()).isEqualTo(3);
        assertThat(rnr.get("next_steps")).isNotEmpty();
    }

    @Test
    void aLossIsPlacedAfterTheCapturePoint() {
        Invocation run = Invocation.run("explain", tools("loss.pcap"));

        assertThat(run.out())
                .contains(
                        "lost in the network, or only late",
                        "cannot tell loss from reordering",
                        "between the capture point and the responder")
                .contains("QP 0x17: lost_after_capture is 2, in what it sent to 10.77.0.2 QP 0x1a", "frame 45")
                .doesNotContain("capture missed");
    }

    @Test
    void aPipeGzipAndARecordingGiveTheSameAnswerAsTheFile(@TempDir Path folder) throws IOException {
        Path file = TestData.path("captures/lost-before.pcap");
        byte[] plain = Files.readAllBytes(file);
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        Path recording = folder.resolve("loss.vsr");
        try (Timeline timeline = Sources.open(Input.of(file))) {
            timeline.awaitEnd();
            Recordings.save(timeline, recording, Progress.NONE);
        }
        JsonNode expected = explain(file);

        assertThat(Invocation.withInput(plain, "explain", "--json", "-").documents())
                .containsExactly(expected);
        assertThat(explain(Files.write(folder.resolve("loss.pcap.gz"), packed.toByteArray())))
                .isEqualTo(expected);
        assertThat(explain(recording)).isEqualTo(expected);
    }

    @Test
    void aCaptureCutShortGivesWhatCameBeforeAndSaysSo() throws IOException {
        byte[] whole = Files.readAllBytes(tools("pingpong.pcap"));
        Invocation run = Invocation.withInput(Arrays.copyOf(whole, 2500), "explain", "--json", "-");

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("cut short at byte 2,220, after frame 2");
        assertThat(run.documents().getFirst().get("wire").get("packets").asInt())
                .isEqualTo(2);
        assertThat(warnings(run.documents().getFirst())).containsExactly("input.partial");
        assertThat(Invocation.withInput(Arrays.copyOf(whole, 9), "explain", "-").status())
                .isEqualTo(2);
    }

    @Test
    void aFlippedPayloadBitIsABadIcrc() throws IOException {
        byte[] capture = Files.readAllBytes(tools("pingpong.pcap"));
        capture[500] ^= 4;

        assertThat(warnings(Invocation.withInput(capture, "explain", "--json", "-")
                        .documents()
                        .getFirst()))
                .containsExactly("wire.bad-icrc");
    }

    @Test
    void exportsWriteEveryEventAndNeverOverwriteTheInput(@TempDir Path folder) throws IOException {
        Path capture = Files.copy(tools("rping-cm.pcap"), folder.resolve("a.pcap"));
        JsonNode trace = Invocation.run("export", capture, "--as", "perfetto")
                .documents()
                .getFirst()
                .get("traceEvents");

        assertThat(trace.valueStream()
                        .filter(event -> event.path("cat").asString("").equals("packet")))
                .hasSize(41);
        assertThat(trace.valueStream()
                        .filter(event -> event.get("ph").asString().equals("X"))
                        .map(event -> event.get("name").asString()))
                .contains("RTR", "RTS", "ERR", "message");
        assertThat(trace.valueStream().map(event -> event.get("ph").asString())).contains("C", "M", "I");
        assertThat(Invocation.run("export", capture, "--as", "events")
                        .out()
                        .lines()
                        .filter(row -> row.contains(",packet,")))
                .hasSize(41);
        assertThat(Invocation.run("export", capture, "--as", "objects").out())
                .contains("10.77.0.1/RoCE/QP 0x16,QP,attribute,state,ERR,inferred\r\n");
        assertThat(Invocation.run("export", tools("rnr.pcap"), "--as", "markdown")
                        .out())
                .startsWith("# Findings for rnr.pcap")
                .contains(
                        "## The receiver was not ready", "### Likely causes, in order", "- frame 3: `RNR NAK PSN 500");
        assertThat(Invocation.run("export", capture, "--as", "events", "-o", capture)
                        .status())
                .isEqualTo(2);
        assertThat(capture).hasSameBinaryContentAs(tools("rping-cm.pcap"));
    }

    /** netem dropped and copied none. The counts are of the packets whose IP id falls behind in tshark's listing. */
    @ParameterizedTest
    @CsvSource({"late-responses, 81", "late-repeats, 72", "very-late-responses, 25", "very-late-writes, 14"})
    void reorderingIsNeitherLossNorDuplication(String name, int late) {
        assertThat(Invocation.run("explain", TestData.path("captures/" + name + ".pcap"))
                        .out())
                .contains(late + " packets were reordered")
                .doesNotContain("The ACK timeout expired", "wire.loss", "wire.duplicate", "wire.gap", "capture.missed");
    }

    @ParameterizedTest
    @CsvSource({"late-responses", "late-repeats", "very-late-responses", "very-late-writes"})
    void withoutIpIdsTheFindingSaysThatItCannotTell(String name) throws IOException {
        byte[] capture = Files.readAllBytes(TestData.path("captures/" + name + ".pcap"));
        var records = ByteBuffer.wrap(capture).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 24; at < capture.length; at += 16 + records.getInt(at + 8)) {
            records.putShort(at + 16 + 14 + 4, (short) 0);
        }

        assertThat(Invocation.withInput(capture, "explain", "-").out())
                .contains("lost in the network, or only late", "cannot tell loss from reordering")
                .doesNotContain("lost in the network  [", "duplicated  [", "The ACK timeout expired");
    }

    @Test
    void aLostReadRequestExplainsTheWholeOfItsGap() {
        assertThat(Invocation.run("explain", TestData.path("captures/lost-reads.pcap"))
                        .out())
                .contains("wire.loss")
                .doesNotContain("wire.gap");
    }

    @Test
    void aLossThatIpIdsConfirmIsStatedPlainly() {
        assertThat(Invocation.run("explain", TestData.path("captures/lost-before.pcap"))
                        .out())
                .contains("At least 11 packets were lost in the network  [")
                .doesNotContain("cannot tell loss");
    }

    /** Real rxe, where netem held two packets back for 3 ms and dropped none; tshark shows them in the last frames. */
    @Test
    void aPacketThatComesAfterItsRetransmissionWasReorderedAndNotLost() {
        assertThat(Invocation.run("explain", TestData.path("captures/overtaken.pcap"))
                        .out())
                .contains("2 packets were reordered", "frame 65: Send First PSN 8654456", "the original")
                .doesNotContain("wire.loss");
    }
}
