package dev.verbscope.backends.capture.pcap;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Opcode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same real traffic in every wrapping, whole and broken. */
class CaptureFilesTest {
    private static final Map<Symptom, Long> RNR =
            Map.of(Symptom.RETRANSMITTED, 12L, Symptom.RNR_NAK, 6L, Symptom.SEQUENCE_NAK, 6L);
    private static final int FRAMES = 27;
    private static final String MACS = "020000000001020000000002";

    private static byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(TestData.path("rxe/tools/" + name));
    }

    /** The IP packets of rnr.pcap, each behind another prefix, in a big-endian file. */
    private static byte[] rewrapped(int linkType, String prefix, int trailer, int snap) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(bytes("rnr.pcap")).order(LITTLE_ENDIAN).position(24);
        ByteBuffer out = ByteBuffer.allocate(1 << 16).order(BIG_ENDIAN);
        out.putInt(0xa1b2_c3d4).putInt(0x2_0004).putLong(0).putInt(snap).putInt(linkType);
        byte[] head = HexFormat.of().parseHex(prefix);
        while (in.hasRemaining()) {
            out.putInt(in.getInt()).putInt(in.getInt());
            int length = in.getInt() - 14;
            var frame = Arrays.copyOf(head, head.length + length + trailer);
            in.position(in.position() + 4 + 14).get(frame, head.length, length);
            int kept = Math.min(snap, frame.length);
            out.putInt(kept).putInt(frame.length).put(frame, 0, kept);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    @Test
    void everyLinkLayerGivesTheSameTraffic() throws IOException {
        String outer = MACS + "0800" + "4500000000004000402f0000" + "0b0000010b000002";
        var prefixes = new ArrayList<>(List.of(
                Map.entry(1, MACS + "0800"),
                Map.entry(1, MACS + "88a80005" + "81006007" + "0800"),
                Map.entry(113, "000000010006" + "0200000000010000" + "0800"),
                Map.entry(276, "0800" + "0000" + "00000002" + "00010006" + "0200000000010000"),
                Map.entry(101, ""),
                Map.entry(1, outer + "100088be" + "00000001" + "1000000100000000" + MACS + "0800")));
        prefixes.add(
                Map.entry(1, outer.replace("402f", "4011") + "c00012b500000000" + "0800000000000100" + MACS + "0800"));
        // GRE around IP; ERSPAN III around a frame, with a platform's header, and around IP.
        for (String inner : List.of(
                "00000800",
                "100022eb00000001" + "200000010000000000000001" + "0c00000000000000" + MACS + "0800",
                "100022eb00000001" + "200000010000000000000800")) {
            prefixes.add(Map.entry(1, outer + inner));
        }
        for (var prefix : prefixes) {
            try (Timeline timeline = Wiretap.open(rewrapped(prefix.getKey(), prefix.getValue(), 4, 65_535))) {
                assertThat(Wiretap.symptoms(timeline)).as(prefix.toString()).isEqualTo(RNR);
                assertThat(Wiretap.tally(timeline).unchecked).isZero();
            }
        }
    }

    @Test
    void ipv6HasItsOwnIcrc() {
        var tap = new Wiretap();
        tap.a = new Address(0xfd00L << 48, 1);
        tap.b = new Address(0xfd00L << 48, 2);
        byte[] capture = tap.sends(1).ack(1).bytes();
        capture[40 + 14 + 7]--; // the hop limit, which a router changes
        capture[40 + 14 + 2]++; // the flow label
        try (Timeline timeline = Wiretap.open(capture)) {
            assertThat(Wiretap.symptoms(timeline)).isEmpty();
            assertThat(Wiretap.packets(timeline).getFirst().subject()).hasToString("fd00::1/RoCE/QP 0x11");
        }
    }

    @Test
    void aSnapLengthHidesWhatItCutsAndNothingIsMadeUp() throws IOException {
        try (Timeline headers = Wiretap.open(rewrapped(1, MACS + "0800", 0, 58));
                Timeline bthOnly = Wiretap.open(rewrapped(1, MACS + "0800", 0, 54));
                Timeline udpOnly = Wiretap.open(rewrapped(1, MACS + "0800", 0, 50))) {
            assertThat(Wiretap.symptoms(headers)).isEqualTo(RNR);
            assertThat(Wiretap.packets(headers).getFirst().fields().number(Keys.PAYLOAD))
                    .hasValue(1024);
            assertThat(Wiretap.packets(bthOnly).get(2).fields().get(Keys.SYNDROME))
                    .isNull();
            assertThat(Wiretap.symptoms(bthOnly)).containsEntry(Symptom.RETRANSMITTED, 12L);
            assertThat(Wiretap.tally(udpOnly).unreadable).isEqualTo(FRAMES);
            assertThat(udpOnly.end()).isZero();
        }
    }

    @Test
    void anUnknownLinkTypeIsNamed() {
        assertThatThrownBy(() -> Wiretap.open(rewrapped(105, "", 0, 99)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("link type 105");
    }

    @Test
    void aSectionOfAnotherVersionIsNotReadAsIfItWereKnown() throws IOException {
        byte[] section = bytes("rnr.pcapng");
        byte[] two = ByteBuffer.allocate(2 * section.length)
                .put(section)
                .put(section)
                .array();
        two[section.length + 12] = 2;
        try (Timeline timeline = Wiretap.open(two)) {
            assertThat(timeline.status().message()).contains("version 2");
            assertThat(Wiretap.packets(timeline)).hasSize(FRAMES);
        }
    }

    @Test
    void packetsWithNoTimeAreSaidToHaveNone() {
        try (Timeline timeline = Wiretap.open(TestData.path("captures/forms.pcapng"))) {
            assertThat(Diagnosis.of(timeline, Progress.NONE).findings())
                    .anyMatch(finding -> finding.summary().startsWith("The file gives no time for "));
        }
    }

    @Test
    void aSilentPipeShowsARequestWhoseAnswerWouldTellOfAReset() throws IOException, InterruptedException {
        byte[] capture =
                new Wiretap().sends(0, 1).counted(1, 2).pause(70).sends(0).bytes();
        var tcpdump = new PipedOutputStream();
        try (Timeline timeline = Captures.open("pipe", new PipedInputStream(tcpdump, 1 << 16), false, 0)) {
            var shown = new CountDownLatch(1);
            timeline.onChange(() -> {
                if (Wiretap.tally(timeline).packets == 4) {
                    shown.countDown();
                }
            });
            tcpdump.write(capture);
            tcpdump.flush();

            assertThat(shown.await(30, TimeUnit.SECONDS)).isTrue();
            tcpdump.close();
        }
    }

    @Test
    void resetsAreTheSameWhenAnyBlockOfAFileIsReadAgain(@TempDir Path folder) throws IOException {
        var tap = new Wiretap();
        for (int round = 0; round < 1000; round++) {
            tap.sends(0, 1, 2).counted(0, 1).counted(2, 3).pause(1);
        }
        try (Timeline timeline = Wiretap.open(Files.write(folder.resolve("resets.pcap"), tap.bytes()))) {
            assertThat(Wiretap.symptoms(timeline)).isEqualTo(Map.of(Symptom.PSN_JUMP, 999L));
            consistent(timeline, "resets");
        }
    }

    @Test
    void gzipIsRecognisedAndReadEvenIfItIsCutShort() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(bytes("rnr.pcapng"));
        }
        byte[] gzip = packed.toByteArray();
        assertThat(Captures.recognisesGzipped(gzip)).isTrue();
        try (Timeline whole = Captures.open("a", new ByteArrayInputStream(gzip), true, gzip.length);
                Timeline cut = Captures.open("b", new ByteArrayInputStream(gzip, 0, gzip.length - 99), true, 0)) {
            assertThat(whole.awaitEnd()).isEqualTo(Status.DONE);
            assertThat(Wiretap.symptoms(whole)).isEqualTo(RNR);
            assertThat(cut.awaitEnd().message()).contains("cut short");
            assertThat(Wiretap.packets(cut).size()).isBetween(10, FRAMES - 1);
        }
    }

    @Test
    void aFileCutShortGivesAllBeforeAndSaysWhere() throws IOException {
        try (Timeline timeline = Wiretap.open(Arrays.copyOf(bytes("rnr.pcap"), 24 + 16 + 1082 + 16 + 534 + 20))) {
            assertThat(timeline.status().phase()).isEqualTo(Status.Phase.PARTIAL);
            assertThat(timeline.status().message()).contains("cut short at byte 1,672, after frame 2");
            assertThat(Wiretap.packets(timeline)).hasSize(2);
        }
    }

    @Test
    void aPipeShowsItsPacketsWhileItIsStillOpen() throws IOException, InterruptedException {
        var tcpdump = new PipedOutputStream();
        try (Timeline timeline = Captures.open("pipe", new PipedInputStream(tcpdump, 1 << 16), false, 0)) {
            var shown = new CountDownLatch(1);
            timeline.onChange(() -> {
                if (timeline.end() >= FRAMES) {
                    shown.countDown();
                }
            });
            tcpdump.write(bytes("rnr.pcap"));
            tcpdump.flush();

            assertThat(shown.await(30, TimeUnit.SECONDS)).isTrue();
            assertThat(timeline.status().phase()).isEqualTo(Status.Phase.FOLLOWING);
            assertThat(Wiretap.packets(timeline)).hasSize(FRAMES);
            timeline.stop();
            assertThat(timeline.awaitEnd()).isEqualTo(Status.DONE);
            tcpdump.close();
        }
    }

    @Test
    void sectionsFollowEachOtherBeyondFourGigabytes(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("sparse.pcapng");
        int hole = 0x7fff_fff0;
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            file.write(bytes("atomic.pcapng"));
            for (int blocks = 0; blocks < 2; blocks++) {
                long start = file.getFilePointer();
                file.writeInt(Integer.reverseBytes(0x7777));
                file.writeInt(Integer.reverseBytes(hole));
                file.seek(start + hole);
            }
            file.write(bytes("rnr.pcapng"));
        }
        try (Timeline timeline = Wiretap.open(path)) {
            assertThat(Wiretap.tally(timeline).packets).isEqualTo(10 + FRAMES);
            assertThat(timeline.event(timeline.end() - 1).orElseThrow().summary())
                    .startsWith("ACK PSN 501");
        }
    }

    @Test
    void anyHeadersInAnyOrderAreAnalysedTheSameEveryTime() {
        var random = new Random(4);
        for (int i = 0; i < Fuzz.inputs(60); i++) {
            var tap = new Wiretap();
            for (int packet = 0; packet < (i % 20 == 0 ? 5000 : 200); packet++) {
                tap.headers.opcode = Opcode.of(random.nextInt(random.nextInt(9) == 0 ? 256 : 21));
                tap.headers.psn = random.nextInt(30) == 0 ? random.nextInt(1 << 24) : packet / 2 + random.nextInt(6);
                tap.headers.payload = 256 << random.nextInt(2);
                tap.headers.dmaLength = random.nextInt(20) == 0 ? random.nextInt() : random.nextInt(2000);
                tap.headers.syndrome = random.nextInt(4) == 0 ? 0x20 + 0x40 * random.nextInt(2) : 31;
                tap.headers.msn = random.nextInt(4);
                tap.ipId = i % 3 == 0 ? 0 : 9 + packet + random.nextInt(4);
                tap.corruptNext = random.nextInt(20) == 0;
                tap.qpOfA = 0x11 + random.nextInt(2);
                tap.pause(random.nextInt(10) == 0 ? 70 : 0).write(random.nextBoolean());
            }
            try (Timeline timeline = Wiretap.open(tap.bytes())) {
                consistent(timeline, "input " + i);
            }
        }
    }

    static void consistent(Timeline timeline, String which) {
        var events = timeline.events(0, timeline.end(), EventMask.ALL, Integer.MAX_VALUE);
        assertThat(events).as(which).hasSize((int) timeline.end());
        var qps = timeline.stateAt(timeline.end()).all(ObjectKind.QP);
        for (Symptom symptom : Symptom.values()) {
            assertThat(events.stream().mapToLong(symptom::in).sum())
                    .as(which + " " + symptom)
                    .isEqualTo(Wiretap.tally(timeline).count(symptom));
        }
        assertThat(qps.isEmpty()).isEqualTo(events.isEmpty());
    }
}
