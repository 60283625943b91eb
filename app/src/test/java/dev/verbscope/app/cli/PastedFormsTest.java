package dev.verbscope.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scenarios and listings as they come out of a mail, a ticket or an editor. */
class PastedFormsTest {
    private static final String SCENARIO =
            "ops:\n  - {op: post_send, opcode: RDMA_WRITE, length: 4096}\n  - {op: run}\n";
    private static final String LINK = "[ {\n  \"ifname\": \"rxe0\",\n  \"port\": 1,\n  \"state\": \"DOWN\"\n} ]\n";

    static Stream<String> scenarios() {
        return Stream.of(
                SCENARIO.replaceAll("(?m)^", "> "),
                SCENARIO.replaceAll("(?m)^", ">> "),
                "1. Run this:\n\n" + ("```yaml\n" + SCENARIO + "```\n").indent(3) + "2. See it fail.\n",
                SCENARIO.replace("4096", "\"4096 \""),
                "{\n// a write\n\"ops\": [{\"op\": \"post_send\", \"opcode\": \"RDMA_WRITE\", \"length\": 4096}, {\"op\": \"run\"}]}");
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void aScenarioPlaysAsItsCleanFormDoes(String text) {
        assertThat(Invocation.withInput(text, "export", "-", "--as", "objects"))
                .isEqualTo(Invocation.withInput(SCENARIO, "export", "-", "--as", "objects"));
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
    }

    private static byte[] gzipped(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(plain);
        }
        return packed.toByteArray();
    }
}
