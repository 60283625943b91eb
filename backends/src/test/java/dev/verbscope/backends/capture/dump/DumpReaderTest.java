package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Structure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpReaderTest {
    private static final String GEN3 = "WQE: QP_HOST ROCE CTX WQE";
    private static final String ABC = "4142434445464748494a4b4c4d4e4f50";
    private static final String CQE = "0".repeat(104) + "9d0053040800011b0008d0d2";

    private static byte[] random(long seed, int length) {
        var bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    private static Structure only(String text) {
        List<Dump> dumps = Texts.dumps(text);
        assertThat(dumps).hasSize(1);
        return dumps.getFirst().structure();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00000000: 41424344 45464748 494a4b4c 4d4e4f50  ABCDEFGHIJKLMNOP",
                "00000000: 44434241 48474645 4c4b4a49 504f4e4d  ABCDEFGHIJKLMNOP",
                "00000000: 4142434445464748 494a4b4c4d4e4f50  ABCDEFGHIJKLMNOP",
                "00000000: 4241 4443 4645 4847 4A49 4C4B 4E4D 504F  ABCDEFGHIJKLMNOP",
                "0000000 101 102 103 104 105 106 107 110 111 112 113 114 115 116 117 120\n0000020",
                "0000000 4241 4443 4645 4847\n0000010 4a49 4c4b 4e4d 504f\n0000020",
                "0000000 16961 17475 17989 18503 19017 19531 20045 20559\n0000010",
                "0x7ffe10:\t0x41\t0x42\t0x43\t0x44\t0x45\t0x46\t0x47\t0x48\n0x7ffe18:\t0x49\t0x4a\t0x4b\t0x4c\t0x4d\t0x4e\t0x4f\t0x50",
                "0x404040 <ns::ctx<int>+16>:\t0x4241\t0x4443\t0x4645\t0x4847\t0x4a49\t0x4c4b\t0x4e4d\t0x504f",
                "7ffd1234abc0:  4847464544434241 504f4e4d4c4b4a49   ABCDEFGHIJKLMNOP",
                "[    1.000001] ctx 00000000a1b2c3d4: 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50",
                "\t0x0000:  4142 4344 4546 4748 494a 4b4c 4d4e 4f50  ABCDEFGHIJKLMNOP",
                "\t0x0000:  4142 4344 4546 4748 494a 4b4c 4d4e 4f50",
                "0000   41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50   ABCDEFGHIJKLMNOP",
                "00000000: 4142434445464748494a4b4c4d4e4f50  ABCDEFGHIJKLMNOP",
                "00000000: 4142 4344 4546  ABCDEF\n00000006: 4748 494a 4b4c  GHIJKL\n00000012: 4d4e 4f50       MNOP",
                """
00000000: 01000001 01000010 01000011 01000100 01000101 01000110  ABCDEF
00000006: 01000111 01001000 01001001 01001010 01001011 01001100  GHIJKL
0000000c: 01001101 01001110 01001111 01010000                    MNOP
""",
                "41 42 43 44 45 46 47 48 49 4A 4B 4C 4D 4E 4F 50",
                "41:42:43:44:45:46:47:48:49:4a:4b:4c:4d:4e:4f:50",
                "b'\\x41\\x42\\x43\\x44\\x45\\x46\\x47\\x48\\x49\\x4a\\x4b\\x4c\\x4d\\x4e\\x4f\\x50'",
                "0x4142434445464748494a4b4c4d4e4f50",
                "static const __le32 ctx[] = {\n\t0x44434241, 0x48474645, /* first */\n\t0x4c4b4a49, 0x504f4e4dU\n};",
                "$1 = {0x4847464544434241, 0x504f4e4d4c4b4a49}",
            })
    void readsTheRelativesOfTheUsualSpellings(String text) {
        assertThat(Texts.dumps(text.getBytes(UTF_8), Texts.asAnyLayout()))
                .map(dump -> dump.structure().bytes().hex())
                .containsExactly(ABC);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7,1234,2521721924,-;",
                "[ 2521.721924][ T1234] ",
                "[  +0.000004] ",
                "[ 2521.721924 <    0.000004>] ",
                "2027-01-02T08:15:22,123456+00:00 ",
                "Sat 2027-01-02 08:15:22 UTC node07 kernel: ",
                "[ 2521.721924] node07 kernel: ",
                "/var/log/kern.log:Mar  4 10:25:15 node07 kernel: [ 8715.899484] ",
                "node07: [ 2521.721924] ",
                "# ",
            })
    void findsKernelRowsInAnyDress(String dress) {
        byte[] bytes = random(1, 256);
        Structure structure = only(Texts.kernelRows(dress + GEN3, bytes, 8));
        assertThat(structure.bytes().hex()).isEqualTo(hex(bytes));
        assertThat(structure.layout()).isEqualTo("irdma.qpc.roce.gen3");
        assertThat(structure.guessed()).isFalse();
    }

    @Test
    void gdbsRepeatsAreExpanded() {
        assertThat(Texts.hex("$2 = {0x8, 0x1, 0x0 <repeats 13 times>, 0xff}"))
                .containsExactly("0801" + "00".repeat(13) + "ff");
    }

    @Test
    void rowsThatAMailerWrappedAreJoined() {
        byte[] bytes = random(2, 256);
        String rows = Texts.kernelRows("[ 2521.721924] " + GEN3, bytes, 8);
        assertThat(Texts.hex(rows.replaceAll(" (\\w{16})\n", "\n$1\n"))).containsExactly(hex(bytes));
        assertThat(Texts.hex(rows.replaceAll("(0): ", "$1:\n"))).containsExactly(hex(bytes));
    }

    @Test
    void lostRowsAreMissingAndTheRestKeepsItsPlace() {
        byte[] bytes = random(3, 256);
        var rows = new ArrayList<>(Texts.kernelRows(GEN3, bytes, 8).lines().toList());
        rows.subList(14, 16).clear();
        rows.remove(5);
        rows.removeFirst();

        Structure structure = only(String.join("\n", rows));

        assertThat(structure.bytes().missing().stream()).hasSize(32).contains(0, 15, 80, 95);
        assertThat(structure.bytes().toArray(96, 128)).isEqualTo(Arrays.copyOfRange(bytes, 96, 224));
        assertThat(structure.note()).contains("64 of 256 bytes are missing");
    }

    @Test
    void unlabelledRowsKeepTheirPlaceIfThatMakesSenseOfThem() throws IOException {
        String rows = Files.readAllLines(TestData.path("dumps/xxd.txt")).stream()
                .skip(3)
                .collect(Collectors.joining("\r"));
        Structure structure = only(rows);
        assertThat(structure.layout()).startsWith("irdma.qpc.roce.gen3");
        assertThat(structure.bytes().missing().cardinality()).isEqualTo(48);

        String moved = Files.readString(TestData.path("dumps/xxd.txt")).replaceAll("(?m)^000000", "000001");
        assertThat(only(moved).bytes().length()).isEqualTo(256);
    }

    @Test
    void twoHostsMayPrintTheSamePrefixAtOnce() {
        List<String> a = Texts.kernelRows("Mar  4 10:25:15 a kernel: " + GEN3, random(4, 256), 8)
                .lines()
                .toList();
        List<String> b = Texts.kernelRows("Mar  4 10:25:15 b kernel: " + GEN3, random(5, 256), 8)
                .lines()
                .toList();
        var text = new StringBuilder();
        for (int row = 0; row < a.size(); row++) {
            text.append(a.get(row)).append('\n').append(b.get(row)).append('\n');
        }
        assertThat(Texts.hex(text.toString())).containsExactly(hex(random(4, 256)), hex(random(5, 256)));
        assertThat(Texts.dumps(text.toString().replace(" b kernel", " a kernel")))
                .hasSize(2)
                .allMatch(dump -> dump.structure().note().contains("may have been given to the wrong one"));
    }

    @Test
    void wordsOfUnknownOrderAreNeverReadSilently() {
        String words = "44434241 48474645 4c4b4a49 504f4e4d\n";
        assertThat(only(words).note()).contains("does not say the byte order");

        Structure told = Texts.dumps(words.getBytes(UTF_8), new Wishes(null, Order.LITTLE, 0, false))
                .getFirst()
                .structure();
        assertThat(told.bytes().hex()).isEqualTo(ABC);
        assertThat(told.note()).doesNotContain("byte order");
    }

    @Test
    void aStarWithNoOffsetAfterItEndsTheDumpAndSaysSo() {
        Structure structure = only(" 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50\n*\n");
        assertThat(structure.bytes().hex()).isEqualTo(ABC);
        assertThat(structure.note()).contains("no offset after it");
    }

    @Test
    void rowsAfterAStarWithNoOffsetsAreNotTakenForTheStartOfAnotherDump() {
        String row = " 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50\n";
        String other = row.replace('4', '6');
        Structure structure = only(row + "*\n" + other + row + "*\n" + other);
        assertThat(structure.bytes().hex()).isEqualTo(ABC);
        assertThat(structure.note()).contains("no offset after it");
    }

    @Test
    void mlx5WordsAreBigEndianUnderTheirHeadingEvenWhenSyslogFoldsThem() {
        String zeros = "00000000 00000000 00000000 00000000";
        String dress = "Jun 19 11:17:20 h kernel: ";
        String start = dress + "mlx5_0:dump_cqe:275:(pid 0): dump error cqe\n" + dress + zeros + "\n";
        String end = dress + "00000000 9d005304 0800011b 0008d0d2\n";
        for (String folded : List.of(
                dress + "message repeated 2 times: [ " + zeros + "]\n",
                "Jun 19 11:17:20 h last message repeated 2 times\n")) {
            Structure structure = only(start + folded + end);
            assertThat(structure.bytes().hex()).isEqualTo(CQE);
            assertThat(structure.layout()).isEqualTo("mlx5.err_cqe");
            assertThat(structure.guessed()).isFalse();
        }
    }

    @Test
    void hnsWordsAreLittleEndianUnderTheirHeading() {
        Structure structure = only("""
                [ 9.1] hns3 0000:7d:00.0 hns_0: error cqe status 0x4:
                [ 9.2] 00000483 00000000 00000000 00000008
                [ 9.3] 00000000 00000000 00000000 00000000
                """);
        assertThat(structure.layout()).isEqualTo("hns.cqe");
        assertThat(structure.bytes().hex()).startsWith("83040000");
    }

    @Test
    void numbersThatAreNoDumpAreLeftAlone() {
        assertThat(Texts.dumps("""
                        commit 9f2c1e7ab34d5f60718293a4b5c6d7e8f9012345
                        9f2c1e7ab34d5f60718293a4b5c6d7e8f9012345
                        [ 1.0] Code: 48 89 e5 41 57 41 56 41 55 41 54 53 48 83 ec 18 65 48 8b 04 25 28 00 00 00 48 89 45 d0 31 c0 <0f> 0b
                        [ 1.0] RAX: 0000000000000000 RBX: ffff88810ae52700 RCX: 0000000000000001
                        [ 1.0] raw: 0017ffffc0000000 0000000000000000 dead000000000122 0000000000000000
                        mlx4_core 0000:13:00.0:   buf[00]: 00328f6f
                        mlx4_core 0000:13:00.0:   buf[01]: 00000000
                        GID[  0]: fe80:0000:0000:0000:0200:00ff:fe00:0002, RoCE v2
                        link/infiniband 80:00:02:08:fe:80:00:00:00:00:00:00:00:02:c9:03:00:00:00:01 brd 00:ff
                         65536      1000             11.52              11.49              0.000184
                        NCCL INFO Channel 00/02 :    0   1   2   3
                        ranks [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
                        """)).isEmpty();
    }

    @Test
    void aBinaryFileIsOneDumpAndACompressedLogIsReadThrough() throws IOException {
        byte[] bytes = random(6, 256);
        assertThat(Texts.dumps(bytes, Wishes.NONE))
                .map(dump -> dump.structure().bytes().hex())
                .containsExactly(hex(bytes));

        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(Texts.kernelRows(GEN3, bytes, 8).getBytes(UTF_8));
        }
        assertThat(Texts.dumps(packed.toByteArray(), Wishes.NONE))
                .map(dump -> dump.structure().bytes().hex())
                .containsExactly(hex(bytes));
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() {
        assertThatThrownBy(() -> Texts.dumps("\ndev mlx5_0 " + "04255254000016280216".repeat(5) + ">"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line 2")
                .hasMessageContaining("-j");
        assertThatThrownBy(() -> Texts.dumps("0000000 0000 0000 0000 0000 0000 0000 0000 0001\n*\nffffff0\n"))
                .hasMessageContaining("limit of 16 MiB");
        assertThatThrownBy(() ->
                        Texts.dumps(Texts.kernelRows(GEN3, new byte[256], 8).getBytes(UTF_16), Wishes.NONE))
                .hasMessageContaining("UTF-16");
    }

    @Test
    void aUsersLayoutIsFoundByItsPrefix() {
        var summary = new Layout.Summary("test.prefixed", 16, 16, List.of("NEXT: YEAR CQE"));
        Catalog.standard()
                .add(new Layout(
                        summary, "Next year's", "", "", Layout.Kind.PACKET, false, null, null, List.of(), List.of()));
        Structure structure = only(Texts.kernelRows("[ 1.5] NEXT: YEAR CQE", random(7, 16), 8));
        assertThat(structure.layout()).isEqualTo("test.prefixed");
        assertThat(structure.guessed()).isFalse();
    }

    @Test
    void anyBytesSurviveAnyGroupSizeInterleavingAndNoise() {
        var random = new Random(8);
        for (int round = 0; round < Fuzz.inputs(200); round++) {
            var expected = new ArrayList<String>();
            var pending = new ArrayList<List<String>>();
            var text = new StringBuilder();
            for (int dump = 0; dump < 1 + random.nextInt(4); dump++) {
                byte[] bytes = random(random.nextLong(), 2 * (8 + random.nextInt(150)));
                String prefix = "[ " + random.nextInt(9999) + ".5] WQE: " + "ABCD".charAt(dump) + "X WQE";
                var rows = new ArrayList<>(Texts.kernelRows(prefix, bytes, 1 << random.nextInt(4))
                        .lines()
                        .toList());
                expected.add(hex(bytes));
                text.append(rows.removeFirst()).append('\n');
                pending.add(rows);
            }
            while (pending.stream().anyMatch(rows -> !rows.isEmpty())) {
                List<String> rows = pending.get(random.nextInt(pending.size()));
                text.append(
                        rows.isEmpty() || random.nextInt(4) == 0
                                ? "[ 1.0] demo: status " + hex(random(random.nextLong(), 4)) + ": later"
                                : rows.removeFirst());
                text.append('\n');
            }
            assertThat(Texts.hex(text.toString())).as(text.toString()).isEqualTo(expected);
        }
    }

    @Test
    void dumpsAreFoundAcrossTheEdgesOfTheBuffer() {
        var text = new StringBuilder();
        for (int dump = 0; dump < 900; dump++) {
            text.append("x".repeat(dump == 450 ? 200_000 : dump)).append("\nmlx5: h: got completion with error:\r\n");
            text.append(CQE.replaceAll("(.{8})(.{8})(.{8})(.{8})", "$1 $2 $3 $4\n"));
        }
        List<Dump> dumps = Texts.dumps(text.toString());
        assertThat(dumps)
                .hasSize(900)
                .allMatch(dump -> !dump.structure().guessed()
                        && dump.structure().bytes().hex().equals(CQE));
        assertThat(dumps.getLast().line()).isEqualTo(899 * 6 + 3);
    }
}
