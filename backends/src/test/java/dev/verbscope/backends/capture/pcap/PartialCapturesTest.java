package dev.verbscope.backends.capture.pcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.packet.Symptom;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A capture begins and ends anywhere, and misses frames. None of that is a fault of the network. */
class PartialCapturesTest {
    private static List<byte[]> records(byte[] pcap) {
        ByteBuffer in = ByteBuffer.wrap(pcap).order(ByteOrder.LITTLE_ENDIAN);
        var records = new ArrayList<byte[]>();
        for (int at = 24; at < pcap.length; at += records.getLast().length) {
            records.add(Arrays.copyOfRange(pcap, at, at + 16 + in.getInt(at + 8)));
        }
        return records;
    }

    private static byte[] snapped(String name, int length) throws IOException {
        byte[] pcap = Files.readAllBytes(TestData.path("rxe/tools/" + name + ".pcap"));
        var cut = new ByteArrayOutputStream();
        cut.write(pcap, 0, 24);
        for (byte[] record : records(pcap)) {
            int kept = Math.min(length, record.length - 16);
            ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN).putInt(8, kept);
            cut.write(record, 0, 16 + kept);
        }
        return cut.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {54, 64, 96})
    void readsWhoseLengthIsCutOffAreNotTakenForMissedPackets(int length) throws IOException {
        try (Timeline timeline = Wiretap.open(snapped("read-bw", length))) {
            assertThat(Wiretap.symptoms(timeline)).isEmpty();
        }
    }

    @Test
    void answersThatAreCutOffAreStillAnswers() throws IOException {
        try (Timeline timeline = Wiretap.open(snapped("rnr", 54))) {
            assertThat(Wiretap.symptoms(timeline))
                    .containsKey(Symptom.RETRANSMITTED)
                    .doesNotContainKey(Symptom.UNANSWERED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pingpong", "write-bw", "read-bw", "atomic", "rping-cm"})
    void anyStretchOfHealthyTrafficWithFramesMissingShowsNothingGrave(String name) throws IOException {
        byte[] pcap = Files.readAllBytes(TestData.path("rxe/tools/" + name + ".pcap"));
        List<byte[]> records = records(pcap);
        var random = new Random(1);
        for (int round = 0; round < 45; round++) {
            int from = random.nextInt(records.size());
            int to = random.nextInt(from, records.size()) + 1;
            int percentMissed = List.of(0, 2, 30).get(round % 3);
            var part = new ByteArrayOutputStream();
            part.write(pcap, 0, 24);
            records.subList(from, to).stream()
                    .filter(_ -> random.nextInt(100) >= percentMissed)
                    .forEach(part::writeBytes);
            try (Timeline timeline = Wiretap.open(part.toByteArray())) {
                assertThat(Wiretap.symptoms(timeline).keySet())
                        .as("frames %d to %d less %d%%, in round %d", from + 1, to, percentMissed, round)
                        .isSubsetOf(Symptom.SKIPPED, Symptom.SPANNED, Symptom.MISSED);
            }
        }
    }
}
