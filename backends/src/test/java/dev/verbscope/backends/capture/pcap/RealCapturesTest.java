package dev.verbscope.backends.capture.pcap;

import static dev.verbscope.model.timeline.packet.Symptom.CLOCK_JUMP;
import static dev.verbscope.model.timeline.packet.Symptom.CNP;
import static dev.verbscope.model.timeline.packet.Symptom.LOST_AFTER;
import static dev.verbscope.model.timeline.packet.Symptom.RETRANSMITTED;
import static dev.verbscope.model.timeline.packet.Symptom.RNR_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.SEQUENCE_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Captures of real drivers and devices, against what tshark made of them. */
class RealCapturesTest {
    private static Timeline tools(String name) {
        return Wiretap.open(TestData.path("rxe/tools/" + name));
    }

    private static Timeline shared(String name) {
        return Wiretap.open(TestData.shared("truth/public/pcap/" + name + ".pcap"));
    }

    @Test
    void everyFieldAgreesWithTshark() throws IOException {
        for (Path listing : TestData.files("rxe/tools", ".tsv")) {
            List<String> rows = Files.readAllLines(listing);
            for (String suffix : List.of(".pcap", ".pcapng")) {
                try (Timeline timeline = tools(listing.getFileName().toString().replace(".tsv", suffix))) {
                    List<Event> packets = Wiretap.packets(timeline);
                    assertThat(packets).hasSize(rows.size() - 1);
                    assertThat(Wiretap.tally(timeline).unchecked).isZero();
                    for (int i = 0; i < packets.size(); i++) {
                        agrees(packets.get(i), rows.getFirst(), rows.get(i + 1), listing);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"forms.pcapng", "merged.pcapng", "modified.pcap"})
    void everyFormOfFileGivesTheFramesThatTsharkFindsWithTheirNumbersTimesAndLengths(String name) throws IOException {
        try (Timeline timeline = Wiretap.open(TestData.path("captures/" + name))) {
            List<Event> packets = Wiretap.packets(timeline);
            List<String> rows = Files.readAllLines(TestData.path("captures/" + name + ".tsv"));
            assertThat(packets).hasSameSizeAs(rows);
            for (int i = 0; i < rows.size(); i++) {
                String[] cells = rows.get(i).split("\t", -1);
                Values fields = packets.get(i).fields();
                assertThat(Stream.of("frame.number", "bth.psn", "bth.opcode")
                                .map(field -> fields.number(field).orElseThrow() + ""))
                        .containsExactly(cells[0], cells[1], cells[2]);
                // A simple packet block has no time.
                if (!cells[3].isEmpty()) {
                    assertThat(timeline.source().epochNanos() + packets.get(i).time())
                            .as(rows.get(i))
                            .isEqualTo(
                                    new BigDecimal(cells[3]).movePointRight(9).longValueExact());
                }
                assertThat(fields.number("frame.len")).as(rows.get(i)).hasValue(Long.parseLong(cells[4]));
            }
        }
    }

    private static void agrees(Event packet, String header, String row, Path listing) {
        String[] names = header.replace("infiniband.", "").split("\t", -1);
        String[] cells = row.split("\t", -1);
        if (!listing.endsWith("two-clocks.tsv")) {
            assertThat(packet.time())
                    .isEqualTo(new BigDecimal(cells[1]).movePointRight(9).longValueExact());
        }
        for (int i = 0; i < names.length - 1; i++) {
            String where = listing.getFileName() + " frame " + cells[0] + " " + names[i];
            if (cells[i].isEmpty() || i == 1) {
                assertThat(packet.fields().get(names[i])).as(where).isNull();
            } else if (names[i].startsWith("ip.")) {
                assertThat(packet.fields().text(names[i])).as(where).contains(cells[i]);
            } else {
                boolean hex = cells[i].startsWith("0x");
                long expected = Long.parseUnsignedLong(cells[i].substring(hex ? 2 : 0), hex ? 16 : 10);
                assertThat(packet.fields().number(names[i])).as(where).hasValue(expected);
            }
        }
    }

    @Test
    void healthyTrafficShowsNoSymptom() {
        for (String name : List.of("pingpong", "ud-pingpong", "write-bw", "read-bw", "atomic", "rping-cm")) {
            try (Timeline timeline = tools(name + ".pcap")) {
                assertThat(Wiretap.symptoms(timeline)).as(name).isEmpty();
                assertThat(timeline.stateAt(timeline.end()).all(ObjectKind.QP))
                        .allMatch(qp -> qp.attributes().number(Keys.QPN).isPresent(), "has its number");
            }
        }
    }

    @Test
    void lossesAfterTheCapturePointAreFoundByTheirNaksAndTimeouts() throws IOException {
        List<String[]> rows = Files.readAllLines(TestData.path("rxe/tools/loss.tsv")).stream()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .toList();
        var sent = new HashSet<String>();
        long repeats = rows.stream()
                .filter(row -> !row[6].equals("17") && !sent.add(row[3] + row[12]))
                .count();
        long naks = rows.stream().filter(row -> row[16].equals("96")).count();

        try (Timeline timeline = tools("loss.pcap")) {
            var symptoms = Wiretap.symptoms(timeline);
            assertThat(symptoms)
                    .containsAllEntriesOf(Map.of(RETRANSMITTED, repeats, SEQUENCE_NAK, naks, LOST_AFTER, naks));
            Event drop = timeline.events(0, timeline.end(), EventMask.of(EventKind.DROP), 1)
                    .getFirst();
            assertThat(timeline.event(drop.cause()).orElseThrow().fields().number("frame.number"))
                    .hasValue(43);
        }
    }

    @Test
    void theSequenceNakThatRxeSendsAfterAnRnrNakIsNoLoss() {
        try (Timeline timeline = tools("rnr.pcap")) {
            assertThat(Wiretap.symptoms(timeline))
                    .isEqualTo(Map.of(RETRANSMITTED, 12L, RNR_NAK, 6L, SEQUENCE_NAK, 6L))
                    .doesNotContainKey(TIMEOUT);
            assertThat(Wiretap.tally(timeline).rnrNanos).isBetween(6 * 40_960_000L, 290_000_000L);
        }
    }

    @Test
    void twoClocksBecomeOneThatNeverRunsBackwards() {
        try (Timeline timeline = tools("two-clocks.pcap")) {
            assertThat(Wiretap.symptoms(timeline)).isEqualTo(Map.of(CLOCK_JUMP, 1L));
            List<Event> packets = Wiretap.packets(timeline);
            assertThat(packets.stream().map(Event::time).toList()).isSorted();
            assertThat(packets.getLast().time()).isBetween(20_000_000L, 200_000_000L);
            assertThat(packets).noneMatch(packet -> packet.fields().get("ack_latency") != null);
        }
    }

    @Test
    void theConnectionManagerNamesBothQpsAndTellsTheirStates() {
        try (Timeline timeline = tools("rping-cm.pcap")) {
            assertThat(timeline.events(0, timeline.end(), EventMask.of(EventKind.STATE_CHANGE), 9))
                    .extracting(event ->
                            event.subject() + " " + event.fields().text(Keys.TO).orElseThrow())
                    .containsExactly(
                            "10.77.0.2/RoCE/QP 0x19 RTR",
                            "10.77.0.1/RoCE/QP 0x16 RTS",
                            "10.77.0.2/RoCE/QP 0x19 RTS",
                            "10.77.0.1/RoCE/QP 0x16 ERR",
                            "10.77.0.2/RoCE/QP 0x19 ERR");
            Event send = Wiretap.packets(timeline).get(3);
            ObjectState qp =
                    timeline.stateAt(send.index()).object(send.subject()).orElseThrow();
            assertThat(qp.attributes().get(Keys.SQ_PSN))
                    .isEqualTo(Value.number(5_024_336).inferred());
            assertThat(qp.attributes().number(Keys.UNACKED_PSN)).hasValue(5_024_335);
            assertThat(qp.attributes().text(Keys.PEER)).contains("10.77.0.2/RoCE/QP 0x19");
        }
    }

    @Test
    void packetsAreJoinedIntoMessages() {
        try (Timeline timeline = tools("pingpong.pcap")) {
            Event last = Wiretap.packets(timeline).get(2);
            assertThat(last.fields().number("message.length")).hasValue(2500);
            assertThat(last.fields().number("message.packets")).hasValue(3);
            assertThat(last.cause()).isZero();
            assertThat(Wiretap.packets(timeline).get(3).cause()).isEqualTo(2);
        }
    }

    @Test
    void faultsThatNetemMadeAreCountedAsItAndTheDriverCountedThem() {
        assertThat(impaired("lost-before"))
                .containsEntry(Symptom.LOST_BEFORE, 11L)
                .containsEntry(SEQUENCE_NAK, 10L)
                .doesNotContainKeys(LOST_AFTER, Symptom.MISSED, Symptom.REORDERED, Symptom.DUPLICATE);
        assertThat(impaired("lost-responses"))
                .containsEntry(Symptom.LOST_BEFORE, 8L)
                .doesNotContainKeys(Symptom.LOST_RESPONSE, Symptom.LOST_OR_LATE, Symptom.REORDERED, Symptom.TURNED_UP);
        assertThat(impaired("deep-reads")).doesNotContainKeys(Symptom.REORDERED, Symptom.TURNED_UP, Symptom.OVERTAKEN);
        assertThat(impaired("duplicated")).isEqualTo(Map.of(RETRANSMITTED, 6L, Symptom.DUPLICATE, 6L));
        Map<Symptom, Long> reordered = impaired("reordered");
        assertThat(reordered)
                .containsEntry(SEQUENCE_NAK, 18L)
                .containsEntry(Symptom.TURNED_UP, reordered.get(Symptom.LOST_BEFORE))
                .containsEntry(Symptom.SKIPPED, reordered.get(Symptom.REORDERED) + reordered.get(Symptom.TURNED_UP))
                .doesNotContainKeys(Symptom.DUPLICATE, Symptom.MISSED);
    }

    @Test
    void aConnectionThatIsResetAndRepeatsItsWorkRetransmitsNothing() {
        assertThat(impaired("reset")).isEqualTo(Map.of(Symptom.PSN_JUMP, 3L));
    }

    @Test
    void lostRetransmissionsAreCountedAsFarAsTheyLeftGaps() {
        assertThat(impaired("lost-again").get(Symptom.LOST_BEFORE)).isBetween(30L, 34L);
    }

    @Test
    void copiesOfReadResponsesAreCounted() {
        assertThat(impaired("duplicated-responses")).isEqualTo(Map.of(Symptom.DUPLICATE_RESPONSE, 6L));
    }

    @Test
    void cookedFramesIpv6AndARejectionOfTheRealDriverAreRead() {
        assertThat(impaired("cooked")).isEqualTo(Map.of(RETRANSMITTED, 4L, Symptom.DUPLICATE, 4L));
        try (Timeline ipv6 = Wiretap.open(TestData.path("captures/ipv6.pcap"));
                Timeline rejected = Wiretap.open(TestData.path("captures/cm-reject.pcap"))) {
            assertThat(Wiretap.tally(ipv6).unchecked + Wiretap.tally(ipv6).count(Symptom.BAD_ICRC))
                    .isZero();
            assertThat(Wiretap.packets(ipv6).getFirst().fields().text("ipv6.src"))
                    .contains("fe80::ff:fe00:1");
            assertThat(Wiretap.packets(rejected))
                    .extracting(Event::summary)
                    .last()
                    .isEqualTo("CM ConnectReject: INVALID_SERVICE_ID (8)");
        }
    }

    private static Map<Symptom, Long> impaired(String name) {
        try (Timeline timeline = Wiretap.open(TestData.path("captures/" + name + ".pcap"))) {
            return Wiretap.symptoms(timeline);
        }
    }

    @Test
    void nativeInfinibandInErfRecordsVerifiesAndPairs() {
        try (Timeline timeline = shared("infiniband-erf-cm-rc")) {
            assertThat(Wiretap.packets(timeline)).hasSize(43);
            assertThat(Wiretap.tally(timeline).unchecked).isZero();
            assertThat(Wiretap.symptoms(timeline)).isEmpty();
            Event ping = Wiretap.packets(timeline).get(9);
            assertThat(ping.subject()).hasToString("LID 4/InfiniBand/QP 0x870408");
            assertThat(ping.time()).isEqualTo(9_180_730_306L);
        }
    }

    @Test
    void framesCutToTheirHeadersAreNeitherCorruptNorTftp() {
        try (Timeline timeline = shared("rocev2-rc-send-imm-headers")) {
            assertThat(Wiretap.packets(timeline)).hasSize(105);
            assertThat(Wiretap.tally(timeline).unchecked).isEqualTo(105 - 37);
            assertThat(Wiretap.symptoms(timeline)).isEmpty();
        }
    }

    @Test
    void aCnpRoceV1AndALoneReadVerify() {
        try (Timeline three = shared("scapy-cnp-and-rocev1");
                Timeline one = shared("pcapplusplus-rocev2-one-frame")) {
            assertThat(Wiretap.symptoms(three)).isEqualTo(Map.of(CNP, 1L));
            assertThat(Wiretap.packets(three).get(1).fields().number(Keys.PSN)).hasValue(10_979_516);
            assertThat(Wiretap.symptoms(one)).isEmpty();
            assertThat(Wiretap.tally(three).unchecked + Wiretap.tally(one).unchecked)
                    .isZero();
        }
    }

    @Test
    void aReadIsRetransmittedOnlyIfARequestHadItsPsnBefore() {
        assertThat(impaired("lost-reads")).containsEntry(RETRANSMITTED, 51L).doesNotContainKey(Symptom.RESUMED_READ);
        assertThat(impaired("deep-reads")).containsEntry(RETRANSMITTED, 46L);
    }
}
