package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DecodeCommandTest {
    private static final Path DMESG = TestData.path("dumps/dmesg.txt");

    @TempDir
    Path folder;

    static JsonNode vector(String layout, int index) throws IOException {
        return JsonMapper.shared()
                .readTree(Files.readAllLines(TestData.path("layouts/" + layout + ".jsonl"))
                        .get(index));
    }

    static String hex(String layout, int index) throws IOException {
        return vector(layout, index).get("hex").asString();
    }

    private static JsonNode dumps(String text, Object... options) {
        Object[] args = Stream.concat(Stream.of("decode", "--json", "-"), Stream.of(options))
                .toArray();
        Invocation run = Invocation.withInput(text, args);
        assertThat(run.status()).as(run.err()).isZero();
        return run.documents().getFirst().get("dumps");
    }

    private static String rdma(String device, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        return IntStream.range(0, bytes.length)
                .mapToObj(at -> String.valueOf(bytes[at] & 0xff))
                .collect(Collectors.joining(",", "{\"ifindex\":4,\"ifname\":\"" + device + "\",\"data\":[", "]}"));
    }

    /** An information segment, a command segment, the resource and the end, as mlx5_ifc.h lays them out. */
    private static String segments(String payload) {
        return "0004fffe" + "00".repeat(12) + "0005fffa" + "00".repeat(16)
                + "%04x1234".formatted(4 + payload.length() / 8) + "00000000" + "000001a7" + "00000000" + payload
                + "0001fffb";
    }

    @Test
    void everyVectorOfEveryLayoutDecodesFromPlainHexAndFromRawBytes() throws IOException {
        for (Path file : TestData.files("layouts", ".jsonl")) {
            for (String line : Files.readAllLines(file)) {
                JsonNode vector = JsonMapper.shared().readTree(line);
                String layout = vector.get("layout").asString();
                String hex = vector.get("hex").asString();
                Invocation raw =
                        Invocation.withInput(HexFormat.of().parseHex(hex), "decode", "--json", "--layout", layout, "-");
                for (JsonNode dumps : List.of(
                        dumps(hex + "\n", "--layout", layout),
                        raw.documents().getFirst().get("dumps"))) {
                    assertThat(dumps).as(line).hasSize(1);
                    assertThat(dumps.get(0).get("hex").asString()).isEqualTo(hex);
                    assertThat(dumps.get(0).get("fields").properties())
                            .as(line)
                            .containsAll(vector.get("fields").properties());
                }
            }
        }
    }

    @Test
    void eachFileGivesOneDocumentAndABadOneDoesNotStopTheRest() {
        Invocation run = Invocation.run(
                "decode", "--json", DMESG, folder.resolve("none"), TestData.path("dumps/dmesg-sequence.txt"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("none: no such file");
        assertThat(run.documents())
                .map(document -> document.get("dumps").size())
                .containsExactly(1, 7);
        JsonNode dump = run.documents().getFirst().get("dumps").get(0);
        assertThat(dump.get("layout").asString()).isEqualTo("irdma.qpc.roce.gen3");
        assertThat(dump.get("line").asInt()).isEqualTo(2);
        assertThat(dump.get("guess").asBoolean()).isFalse();
    }

    @Test
    void theTableShowsMeaningsAndSaysWhatIsAGuessAndWhatIsMissing() throws IOException {
        String cut = String.join("\n", Files.readAllLines(DMESG).subList(0, 6));
        assertThat(Invocation.withInput(cut, "decode", "-").out())
                .containsPattern("dest_ip .* 192.0.2.114")
                .contains("176 of 256 bytes are missing")
                .doesNotContain("guess", "psnnxt");
        assertThat(Invocation.withInput(cut, "decode", "--all", "-").out()).containsPattern("psnnxt .* missing");
        assertThat(Invocation.run("decode", TestData.path("dumps/xxd.txt")).out())
                .contains("is a guess", "irdma.qpc.roce.gen2");
    }

    @Test
    void aTextWithNoDumpSaysSo() {
        Invocation run = Invocation.withInput("nothing here\n", "decode", "--json", "-");
        assertThat(run.out()).isEqualTo("{\"dumps\":[]}\n");
        assertThat(run.err()).contains("no hex dump was found");
    }

    @Test
    void wordsWithNoHeadingAreReadInTheOrderThatMakesSense() throws IOException {
        String context = hex("hns.qpc", 0);
        String little = context.replaceAll("(..)(..)(..)(..)", "$4$3$2$1 ").replaceAll("(.{36})", "$1\n");
        String big = hex("mlx5.qpc", 0).replaceAll("(.{8})", "$1 ").replaceAll("(.{36})", "$1\n");

        assertThat(dumps(little).get(0).get("hex").asString()).isEqualTo(context);
        assertThat(dumps(big).get(0).get("hex").asString()).isEqualTo(hex("mlx5.qpc", 0));
        assertThat(dumps(little).get(0).get("byte_order_certain").asBoolean()).isFalse();
    }

    @Test
    void plainDumpsWithABlankLineBetweenAreTwo() throws IOException {
        String two = hex("irdma.qpc.roce.gen3", 0) + "\n\n" + hex("irdma.qpc.roce.gen2", 0) + "\n";
        for (String text : List.of(two, two.replace("\n\n", "\n"), two.replaceAll("(\\w{64})(?=\\w)", "$1\n"))) {
            assertThat(dumps(text))
                    .map(dump -> dump.get("layout").asString())
                    .containsExactly("irdma.qpc.roce.gen3", "irdma.qpc.roce.gen2");
        }
    }

    @Test
    void hnsRawOutputSplitsIntoContextAndCongestionContext() throws IOException {
        String entry = rdma("hns_0", hex("hns.qpc.hip09", 0) + "00".repeat(64));
        String json = "[" + entry + "," + entry + "]\n";
        for (String text : List.of(
                json, json.replace(",", ",\n      ").replace("[", "[\n    ").replace("]", "\n  ]"))) {
            JsonNode dumps = dumps(text);
            assertThat(dumps)
                    .map(dump -> dump.get("layout").asString())
                    .containsExactly("hns.qpc.hip09", "hns.sccc", "hns.qpc.hip09", "hns.sccc");
            assertThat(dumps.get(2).get("hex").asString()).isEqualTo(hex("hns.qpc.hip09", 0));
            assertThat(dumps.get(2).get("device").asString()).isEqualTo("hns_0");
        }
        String sixtyFour = "[" + rdma("hns_0", "01" + "00".repeat(63)) + "]";
        assertThat(dumps(sixtyFour).get(0).get("guess").asBoolean()).isTrue();
        assertThat(dumps("$ rdma res show srq -jr\n" + sixtyFour)
                        .get(0)
                        .get("layout")
                        .asString())
                .isEqualTo("hns.srqc");
    }

    @Test
    void mlx5ContextsAreFoundInTheirSegmentsWithOrWithoutTheQuerysHeader() throws IOException {
        String context = hex("mlx5.qpc", 0);
        for (String payload : List.of(context, "00".repeat(8) + context, "00".repeat(24) + context + "00".repeat(16))) {
            JsonNode dumps = dumps("[" + rdma("mlx5_1", segments(payload)) + "]");
            assertThat(dumps).singleElement().satisfies(dump -> {
                assertThat(dump.get("layout").asString()).isEqualTo("mlx5.qpc");
                assertThat(dump.get("hex").asString()).isEqualTo(context);
            });
        }
    }

    @Test
    void mlx5OutputThatEndsBeforeItsContextIsNotTakenForSomethingElse() {
        JsonNode dump = dumps("[{\"ifname\":\"mlx5_2\",\n\"data\":[0,4,255,254,0,0,0,0,0,0,0,0,16,28,...]}]")
                .get(0);
        assertThat(dump.get("layout").asString()).isEqualTo("mlx5.rsc_dump.segment");
        assertThat(dump.get("note").asString()).contains("ends before any context");
    }

    @Test
    void aRingIsDecodedSlotBySlot() throws IOException {
        Layout layout = Catalog.builtIn("irdma.cqe");
        byte[] ring = HexFormat.of().parseHex(hex("irdma.cqe", 0).repeat(8));
        IntStream.range(0, 8).forEach(slot -> layout.bits("valid").set(ring, 32 * slot, slot < 3 ? 0 : 1));
        Path file = Files.write(folder.resolve("cq.bin"), ring);

        JsonNode found = Invocation.run("decode", "--json", "--layout", "irdma.cqe", file)
                .documents()
                .getFirst()
                .at("/dumps/0/ring");

        assertThat(found.get("producer").asInt()).isEqualTo(3);
        assertThat(found.get("consumer").isNull()).isTrue();
        assertThat(found.get("entries")).hasSize(8);
        assertThat(Invocation.run("decode", "--layout", "irdma.cqe", file).out())
                .contains("producer: 3 (inferred)");
    }

    @Test
    void twoEndsAreCheckedAgainstEachOtherAndAgainstWhatWasRequested() {
        Invocation ends = Invocation.run("decode", "--ends", "--json", TestData.path("dumps/dmesg-two-with-noise.txt"));
        assertThat(ends.documents().getFirst().get("connection").toString()).contains("PSN");
        assertThat(Invocation.run("decode", "--ends", DMESG).err()).contains("needs two QP contexts, and found 1");
        assertThat(Invocation.run("decode", "--requested", "max_dest_rd_atomic=4096", DMESG)
                        .out())
                .contains("was requested as 4096");
    }
}
