package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios, dumps, logs and listings as they come out of a mail, a ticket or an editor. */
class PastedFormsTest {
    private static final String SCENARIO =
            "ops:\n  - {op: post_send, opcode: RDMA_WRITE, length: 4096}\n  - {op: run}\n";
    private static final String LINK = "[ {\n  \"ifname\": \"rxe0\",\n  \"port\": 1,\n  \"state\": \"DOWN\"\n} ]\n";
    private static final String LOG = """
            host-a:946:988 [0] transport/net_ib.cc:839 NCCL WARN NET/IB : Got completion with error 12, opcode 1, len 0, vendor err 129
            mlx5_core 0000:3b:00.0: mlx5_cmd_out_err:808:(pid 7): CREATE_MKEY(0x200) op_mod(0x0) failed, status limits exceeded(0x8), syndrome (0x59c8a4), err(-12)
            Failed to create a completion queue (CQ):

            Hostname: h
            Requested CQE: 4096
            Error: Cannot allocate memory
            mlx5: h: got completion with error:
            00000000 00000000 00000000 00000000
            00000000 00000000 00000000 00000000
            00000000 00000000 00000000 00000000
            00000000 00008813 100002a7 001f44d2
            """;

    static Stream<String> scenarios() {
        return Stream.of(
                SCENARIO.replaceAll("(?m)^", "> "),
                SCENARIO.replaceAll("(?m)^", ">> "),
                "1. Run this:\n\n" + ("```yaml\n" + SCENARIO + "```\n").indent(3) + "2. See it fail.\n",
                "On Monday, someone wrote:\n" + SCENARIO.replaceAll("(?m)^", "> ") + "\nIt fails here too.\n",
                "See:\n~~~yaml\n" + SCENARIO + "~~~\n",
                "{code:yaml}" + SCENARIO.strip() + "{code}\n",
                SCENARIO.replace(' ', '\u2002'),
                SCENARIO.replace("4096", "\"4096 \""),
                "{\n// a write\n\"ops\": [{\"op\": \"post_send\", \"opcode\": \"RDMA_WRITE\", \"length\": 4096}, {\"op\": \"run\"}]}");
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void aScenarioPlaysAsItsCleanFormDoes(String text) {
        assertThat(Invocation.withInput(text, "export", "-", "--as", "objects"))
                .isEqualTo(Invocation.withInput(SCENARIO, "export", "-", "--as", "objects"));
    }

    private static Named<UnaryOperator<String>> form(String name, UnaryOperator<String> change) {
        return Named.of(name, change);
    }

    private static UnaryOperator<String> before(String prefix) {
        return text -> text.replaceAll("(?m)^", prefix);
    }

    private static UnaryOperator<String> wrapped(int width) {
        return text -> text.replaceAll("(?m)(?=.{" + (width + 1) + "})(.{1," + width + "}) ", "$1\n");
    }

    static Stream<Named<UnaryOperator<String>>> anyText() {
        return Stream.of(
                form("fences on its own lines", text -> "```" + text.strip() + "```\n"),
                form("Jira", text -> "{noformat}" + text.strip() + "{noformat}\n"),
                form("HTML", text -> "<pre><code>" + text.strip() + "</code></pre>\n"),
                form("narrow spaces", text -> text.replace(' ', '\u202f')),
                form("no-break spaces", text -> text.replace(' ', '\u00a0')),
                form("grep's colours", text -> text.replaceAll("error|00", "\033[01;31m\033[K$0\033[m\033[K")),
                form("the journal", before("Jan 02 10:00:01 node1 run.sh[4312]: ")),
                form("a container's log", before("2027-01-02T10:00:01.000000001Z stdout F ")),
                form("torchrun", before("[rank3]: ")));
    }

    static Stream<Named<UnaryOperator<String>>> dumps() {
        var line = new AtomicInteger(120);
        return Stream.concat(
                anyText(),
                Stream.of(
                        form("compose", before("trainer-1  | ")),
                        form("a patch", before("+")),
                        form("grep -r", before("/var/log/out.txt:")),
                        form(
                                "grep -n",
                                text -> text.lines()
                                        .map(row -> line.getAndIncrement() + ":" + row + "\n")
                                        .collect(joining()))));
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void aDumpHasTheBytesOfItsCleanForm(UnaryOperator<String> paste) throws IOException {
        for (String file : List.of("hexdump-C-zero-runs", "od-x4", "gdb-x32gx-symbol", "xxd")) {
            String clean = Files.readString(TestData.path("dumps/" + file + ".txt"));
            assertThat(members(paste.apply(clean), "decode", "hex"))
                    .as(file)
                    .isEqualTo(members(clean, "decode", "hex"));
        }
    }

    static Stream<Named<UnaryOperator<String>>> logs() {
        return Stream.concat(
                anyText(),
                Stream.of(
                        form("a mailer", wrapped(72)),
                        form("a bug tracker", wrapped(80)),
                        form("a word processor", text -> text.replace("(-", "(\u2013"))));
    }

    @ParameterizedTest
    @MethodSource("logs")
    void aLogHasTheFindingsOfItsCleanForm(UnaryOperator<String> paste) {
        assertThat(members(paste.apply(LOG), "explain", "summary"))
                .contains("A work request failed with IBV_WC_RETRY_EXC_ERR", "ibv_create_cq failed with ENOMEM")
                .isEqualTo(members(LOG, "explain", "summary"));
    }

    @Test
    void aMessageThatATerminalBrokeWithinAWordIsFound() {
        assertThat(members(LOG.replaceAll("(?m)^.{80}(?=.)", "$0\n"), "explain", "summary"))
                .isEqualTo(members(LOG, "explain", "summary"));
    }

    @Test
    void proseBeforeAMessageIsNoPartOfIt() {
        String mail = """
                I have no idea why this happens, but ibv_reg_mr() works elsewhere and
                The OpenFabrics (openib) BTL failed to initialize while trying to
                allocate some locked memory.
                """;

        assertThat(members(mail, "explain", "id")).containsExactly("log.memlock");
    }

    @Test
    void aMessageIsNotSwallowedByAWrappedOneAfterIt() {
        String log = """
                n:1:2 [0] NCCL WARN Call to ibv_create_cq failed with error Invalid argument errno 22
                n:1:2 [0] transport/net_ib.cc:1296 NCCL WARN NET/IB : Got completion from
                peer 192.0.2.5<40001> with error 12, opcode 0, len 0, vendor err 129 (Recv)
                """;

        assertThat(members(log, "explain", "summary"))
                .containsExactly("ibv_create_cq failed with EINVAL", "A work request failed with IBV_WC_RETRY_EXC_ERR");
    }

    @ParameterizedTest
    @MethodSource("logs")
    void aListingHasTheObjectsOfItsCleanForm(UnaryOperator<String> paste) throws IOException {
        for (String file : List.of("res-qp.txt", "res-cq.txt", "res-cm_id.txt", "statistic.txt", "link.json")) {
            String clean = Files.readString(TestData.path("rxe/tools/rdma-" + file));
            assertThat(Invocation.withInput(paste.apply(clean), "export", "-", "--as", "objects"))
                    .as(file)
                    .isEqualTo(Invocation.withInput(clean, "export", "-", "--as", "objects"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ pdsh -a rdma res show qp\nnode1: QP\n",
                "$ pdsh -a rdma statistic\nnode1: link rxe0/1 sent_pkts 1229 rcvd_pkts 1093\n",
                "\nout.txt:out_of_sequence 5\nout.txt:packet_seq_err 7\nout.txt:local_ack_timeout_err 9\n",
                "\nn1: out_of_sequence: 5\nn1: packet_seq_err: 7\nn1: local_ack_timeout_err: 9\n",
                "Jan 02 10:00:01 a sh[1]: QP\nJan 02 10:00:01 b sh[1]: QP\n",
                "dev rxe0 cqn 11 cqe 511 users 4 poll-ctx DIRECT adaptive-moderation off ctxn 10 pid 3\n97 comm app\n"
            })
    void aLineOfAListingThatCannotBeReadIsNamed(String text) {
        String listing = text.replace("QP", "link rxe0/1 lqpn 17 type RC state ERR");

        assertThat(Invocation.withInput(listing, "explain", "-").err()).contains("Line 2 is part of a listing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node1: ", "/var/log/a/long/way/down/qp.json:"})
    void rawBytesOverLinesWithAPrefixAreRefused(String prefix) {
        String json = "[ {\n  \"ifname\": \"hns_0\",\n  \"data\": [\n" + "    0,\n".repeat(63) + "    1\n  ]\n} ]\n";

        assertThat(Invocation.withInput(before(prefix).apply(json), "decode", "-")
                        .err())
                .contains(":3: rdma's bytes go on over lines that have a prefix");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dmesg-T", "dmesg-two-with-noise", "journalctl", "journalctl-iso"})
    void rowsThatMailOrATerminalBrokeWithinAWordAreRefused(String file) throws IOException {
        String clean = Files.readString(TestData.path("dumps/" + file + ".txt"));

        assertThat(Invocation.withInput(clean.replaceAll(".{75}(?=..)", "$0=\n"), "decode", "-")
                        .err())
                .contains("quoted-printable");
        assertThat(Invocation.withInput(clean.replaceAll(".{80}(?=.)", "$0\n"), "decode", "-")
                        .err())
                .contains("row was wrapped");
    }

    @Test
    void aBrokenDumpTakesNothingElseWithIt() throws IOException {
        String clean = Files.readString(TestData.path("dumps/dmesg.txt"));
        String failure = "[ 11.1] infiniband mlx5_0: create_qp:3206:(pid 7): Create QP type 2 failed\n";
        String text = clean.replaceAll(".{80}(?=.)", "$0\n") + failure + clean;

        Invocation explained = Invocation.withInput(text, "explain", "-");
        Invocation decoded = Invocation.withInput(text, "decode", "--json", "-");

        assertThat(explained.out()).contains("could not create a QP");
        assertThat(explained.err()).contains("Left out the dump at line 3", "row was wrapped");
        assertThat(decoded.documents().getFirst().findValuesAsString("hex")).isEqualTo(members(clean, "decode", "hex"));
        assertThat(decoded.err()).contains(":3: a dump's row was wrapped");
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 50, 60})
    void wrappedOctalWordsAreNotTakenForHex(int width) throws IOException {
        String clean = Files.readString(TestData.path("dumps/od.txt"));

        assertThat(Invocation.withInput(wrapped(width).apply(clean), "decode", "-")
                        .err())
                .contains("row was wrapped");
    }

    private static List<String> members(String text, String command, String name) {
        return Invocation.withInput(text, command, "--json", "-")
                .documents()
                .getFirst()
                .findValuesAsString(name);
    }

    @Test
    void jsonThatIsQuotedOrHasAWebPagesSpacesIsRead() {
        for (String text : List.of(LINK.replaceAll("(?m)^", "> "), LINK.replace(' ', '\u00a0'))) {
            assertThat(Invocation.withInput(text, "export", "-", "--as", "objects")
                            .out())
                    .contains("state,DOWN");
        }
    }

    @Test
    void whatIsLeftOutOfAListingIsTold() {
        assertThat(Invocation.withInput(LINK.replace("1,", "1.5,"), "explain", "-")
                        .err())
                .contains("Left out 1 JSON object");
        assertThat(Invocation.withInput(LINK.replace("1,", "NaN,"), "explain", "-")
                        .err())
                .contains("breaks off at line 3");
    }

    @Test
    void aTextInWhichNothingIsRecognisedIsNotCalledHealthy() {
        assertThat(Invocation.withInput("hello\n", "explain", "-").out()).contains("no known RDMA message in 1 line");
    }

    @Test
    void aListingIsFoundFarDownALongReportAndInACompressedOne() throws IOException {
        String report = "some other line of a long report\n".repeat(40_000) + LINK;

        assertThat(Invocation.withInput(report, "export", "-", "--as", "objects")
                        .out())
                .contains("state,DOWN");
        assertThat(Invocation.withInput(report.replace("1,", "NaN,"), "explain", "-")
                        .err())
                .contains("line 40003");
        assertThat(Invocation.withInput(gzipped(LINK.getBytes(UTF_8)), "export", "-", "--as", "objects")
                        .out())
                .contains("state,DOWN");
    }

    @Test
    void compressedBytesAreNotTakenForALogWithNothingInIt() throws IOException {
        assertThat(Invocation.withInput(gzipped(new byte[256]), "explain", "-").err())
                .contains("unpack it first");
        var packed = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(packed)) {
            zip.putNextEntry(new ZipEntry("kern.log"));
            zip.write(LOG.getBytes(UTF_8));
        }
        assertThat(Invocation.withInput(packed.toByteArray(), "explain", "-").err())
                .contains("unpack it first");
    }

    private static byte[] gzipped(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(plain);
        }
        return packed.toByteArray();
    }
}
