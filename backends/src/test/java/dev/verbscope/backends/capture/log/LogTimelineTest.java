package dev.verbscope.backends.capture.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.capture.dump.Texts;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class LogTimelineTest {
    private static String dump(String layoutId, Map<String, Long> fields) {
        Layout layout = Catalog.builtIn(layoutId);
        var bytes = new byte[layout.size()];
        fields.forEach((name, value) -> layout.bits(name).set(bytes, 0, value));
        return Texts.kernelRows("[ 5.0] " + layout.summary().logPrefixes().getFirst(), bytes, 8);
    }

    private static String context(long cookie, long destination) {
        return dump("irdma.qpc.roce.gen3", Map.of("qpcompctx", cookie, "destqp", destination));
    }

    private static String command(String kind, long qpn, long state) {
        return dump("irdma.cqp." + kind + "_qp", Map.of("qpid", qpn, "nextiwstate", state, "qptype", 3L));
    }

    private static List<Event> events(Timeline timeline) {
        return timeline.events(0, timeline.end(), EventMask.ALL, Integer.MAX_VALUE);
    }

    private static ObjectState subject(Timeline timeline, long index) {
        return timeline.stateAt(index)
                .object(timeline.event(index).orElseThrow().subject())
                .orElseThrow();
    }

    @Test
    void irdmaContextsBelongToTheQpOfTheCommandThatFollows() {
        String log = context(0xa000, 0)
                + command("create", 17, 1)
                + context(0xb000, 0)
                + command("create", 18, 1)
                + context(0xa000, 0)
                + context(0xa000, 0x99)
                + command("modify", 17, 4)
                + context(0xb000, 0x77);
        try (Timeline timeline = Logs.load(log)) {
            List<Event> events = events(timeline);
            assertThat(events)
                    .map(event -> event.subject().name())
                    .containsExactly("0x11", "0x11", "0x12", "0x12", "0x11", "0x11", "0x11", "0x12");
            assertThat(events.get(4).summary()).endsWith("unchanged");
            assertThat(events.get(5).summary()).endsWith("changed destqp");
            assertThat(subject(timeline, 4).attributes().number(Keys.DEST_QPN)).hasValue(0);
            assertThat(subject(timeline, 5).attributes().number(Keys.DEST_QPN)).hasValue(0x99);
            assertThat(events.get(6).kind()).isEqualTo(EventKind.STATE_CHANGE);
            assertThat(subject(timeline, 6).attributes().get(Keys.STATE))
                    .isEqualTo(Value.text("RTR").inferred());
        }
    }

    @Test
    void aQpSeenBeforeItsNumberKeepsItsPlaceAndAReusedCookieMakesANewOne() {
        String log = context(0xa000, 1)
                + context(0xa000, 2)
                + command("modify", 17, 2)
                + context(0xa000, 0)
                + command("create", 40, 1);
        try (Timeline timeline = Logs.load(log)) {
            assertThat(subject(timeline, 0).attributes().get(Keys.QPN)).isInstanceOf(Value.Unknown.class);
            assertThat(subject(timeline, 2).id()).isEqualTo(subject(timeline, 0).id());
            assertThat(subject(timeline, 2).attributes().get(Keys.QPN))
                    .isEqualTo(Value.hex(17).inferred());
            assertThat(subject(timeline, 3).id().name()).isEqualTo("0x28");
        }
    }

    @Test
    void twoDevicesQpsWithOneNumberStayApartAndAMessageFindsItsQp() {
        String log = context(0xa000, 0) + command("create", 4, 1) + context(0xb000, 0) + command("create", 4, 1)
                + context(0xa000, 4) + command("modify", 4, 4)
                + "infiniband irdma0: abnormal ae_id = 0x50a bool qp=1 qp_id = 4\n";
        try (Timeline timeline = Logs.load(log)) {
            assertThat(events(timeline))
                    .map(event -> event.subject().name())
                    .containsExactly("0x4", "0x4", "0x4 (2)", "0x4 (2)", "0x4", "0x4", "0x4");
            assertThat(timeline.stateAt(timeline.end()).all(ObjectKind.QP)).hasSize(2);
        }
    }

    @Test
    void aFindingSaysFirstThatItRestsOnAGuessUnlessTheLogSettlesIt() throws IOException {
        List<String> lines = Files.readAllLines(TestData.path("dumps/dmesg-sequence.txt"));
        Finding alone = Logs.findings(lines.get(46)).getFirst();
        assertThat(alone.summary()).startsWith("On a guess");
        assertThat(alone.facts().getFirst()).contains("rests on a guess");

        assertThat(Logs.findings(String.join("\n", lines)).getFirst().toString())
                .contains("AMP_BOUNDS_VIOLATION")
                .doesNotContain("guess");
    }

    @Test
    void anOrderlyTeardownGivesNoWarning() {
        String log =
                command("create", 4, 1) + command("modify", 4, 1) + command("modify", 4, 6) + command("create", 5, 1);
        assertThat(Logs.findings(log)).isEmpty();
    }

    @Test
    void messagesAndInterleavedDumpsComeInTheOrderOfTheirFirstLines() {
        List<String> rows = context(1, 2).lines().toList();
        String log = "[ 4.0] rdma_rxe: bad ICRC from 192.0.2.1\n" + String.join("\n", rows.subList(0, 8))
                + "\n[ 6.5] rdma_rxe: bad ICRC from 192.0.2.1\n" + String.join("\n", rows.subList(8, 16))
                + "\n[ 0.1] rdma_rxe: bad ICRC from 192.0.2.1\n";
        try (Timeline timeline = Logs.load(log)) {
            assertThat(events(timeline)).map(Event::line).containsExactly(1L, 2L, 10L, 19L);
            assertThat(events(timeline))
                    .map(Event::time)
                    .containsExactly(4_000_000_000L, 5_000_000_000L, 6_500_000_000L, Event.NO_TIME);
        }
    }

    @Test
    void anUnlabelledDumpIsAGuessWithRivals() throws IOException {
        try (Timeline timeline = Logs.load(Files.readString(TestData.path("dumps/xxd.txt")))) {
            Structure structure = subject(timeline, 0).structures().getFirst();
            assertThat(structure.layout()).startsWith("irdma.qpc.roce.gen3");
            assertThat(structure.guessed()).isTrue();
            assertThat(structure.rivals()).contains("irdma.qpc.roce.gen2");
        }
    }

    @Test
    void aSoundContextGivesNoWarningAndADamagedOneDoes() throws IOException {
        String log = Files.readString(TestData.path("dumps/dmesg.txt"));
        assertThat(Logs.findings(log)).singleElement().returns(Severity.INFO, Finding::severity);
        assertThat(Logs.findings(log.replace("000000f0: 0000", "000000f0: 8000")))
                .singleElement()
                .returns("log.dump-check", Finding::id);
    }

    @ParameterizedTest
    @CsvSource({"a-cq, rxe.cqe", "a-sq, rxe.send_wqe", "b-cq, rxe.cqe", "b-rq, rxe.recv_wqe"})
    void aRealRxeRingOpensWithTheIndicesThatItsProcessHad(String name, String layout) throws IOException {
        var expected = JsonMapper.shared()
                .readTree(TestData.path("rxe/tools/rings.json"))
                .get("rings")
                .get(name);
        try (Timeline timeline = Logs.load(Files.readAllBytes(TestData.path("rxe/tools/ring-" + name + ".bin")))) {
            Ring ring = subject(timeline, 0).rings().getFirst();
            int producer = expected.get("producer_index").asInt();
            int consumer = expected.get("consumer_index").asInt();
            assertThat(ring.layout()).isEqualTo(layout);
            assertThat(ring.slots()).isEqualTo(expected.get("index_mask").asInt() + 1);
            assertThat(ring.indices().number(Ring.PRODUCER)).hasValue(producer);
            assertThat(IntStream.range(0, ring.slots()).filter(slot -> ring.status(slot) == SlotStatus.POSTED))
                    .containsExactlyElementsOf(
                            IntStream.range(consumer, producer).boxed().toList());
        }
    }

    @Test
    @Timeout(30)
    void whatHasComeThroughAnOpenPipeIsShownAtOnce() throws IOException, InterruptedException {
        Pipe pipe = Pipe.open();
        String unknown = Texts.kernelRows("[ 5.0] WQE: MANAGE_APBVT WQE", new byte[64], 8);
        pipe.sink()
                .write(UTF_8.encode(unknown + context(1, 2)
                        + "[ 6.0] rdma_rxe: bad ICRC from 192.0.2.1 on a line that could go on\n"));
        var changes = new Semaphore(0);
        try (Timeline timeline = LogLoader.open("pipe", Channels.newInputStream(pipe.source()), 0)) {
            Runnable unsubscribe = timeline.onChange(changes::release);
            while (timeline.status().phase() != Status.Phase.FOLLOWING) {
                changes.acquire();
            }
            assertThat(timeline.end()).isEqualTo(3);

            pipe.sink().write(UTF_8.encode(context(1, 3) + "link rxe0/1 state DOWN physical_state DISABLED\n"));
            pipe.sink().close();
            assertThat(timeline.awaitEnd()).isEqualTo(Status.DONE);
            assertThat(events(timeline).get(3).summary()).endsWith("changed destqp");
            assertThat(timeline.stateAt(timeline.end()).all(ObjectKind.PORT)).hasSize(1);
            unsubscribe.run();
        }
    }

    @Test
    void aListingInAReportJoinsTheState() {
        try (Timeline timeline = Logs.load(
                "It fails:\nrdma_rxe: bad ICRC from 192.0.2.1\nlink rxe0/1 state DOWN physical_state DISABLED netdev eth0\n")) {
            assertThat(timeline.stateAt(timeline.end()).all(ObjectKind.PORT))
                    .singleElement()
                    .returns("DOWN", port -> port.attributes().text(Keys.STATE).orElse(""));
        }
    }

    @Test
    void aBinaryFileOfSomethingElseIsRefused() {
        var noise = new byte[10_001];
        new Random(1).nextBytes(noise);
        assertThatThrownBy(() -> Logs.load(noise))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not a scenario, dump, log");
    }
}
