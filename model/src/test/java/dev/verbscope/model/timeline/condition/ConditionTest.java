package dev.verbscope.model.timeline.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ConditionTest {
    private static final ObjectId DEVICE = ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0");
    private static final ObjectId QP = DEVICE.child(ObjectKind.QP, 17);
    private static final ObjectId MR = DEVICE.child(ObjectKind.MR, 1);

    private final Journal timeline = new Journal(new Source("run", Origin.SIMULATED, ""));

    ConditionTest() {
        qp("RTS", 100);
        timeline.put(ObjectState.of(MR, Values.of(Keys.NAME, Value.text("a0")).with(Keys.ADDRESS, Value.hex(0x1000))));
        add(Event.of(EventKind.CREATED, "QP created"));
        qp("RTS", 101);
        add(Event.of(EventKind.PACKET, "SEND First").field(Keys.PSN, Value.number(100)));
        qp("RTS", 102);
        add(Event.of(EventKind.PACKET, "SEND Last").field(Keys.PSN, Value.number(101)));
        timeline.put(ObjectState.of(DEVICE).withCounters(Values.of("rcvd_seq_err", Value.count(0))));
        add(Event.of(EventKind.DELIVERY, "NAK arrives")
                .severity(Severity.WARNING)
                .field(Keys.PSN, Value.number(101))
                .field(Keys.NAK, Value.text("SEQUENCE")));
        timeline.put(ObjectState.of(DEVICE).withCounters(Values.of("rcvd_seq_err", Value.count(1))));
        timeline.append(Event.of(EventKind.MEMORY_WRITE, "64 bytes written")
                .subject(MR)
                .field(Keys.ADDRESS, Value.hex(0x1040))
                .field(Keys.LENGTH, Value.bytes(64)));
        add(Event.of(EventKind.COMPLETION, "Retries ran out")
                .severity(Severity.ERROR)
                .field(Keys.WC_STATUS, new Value.Named("RETRY_EXC_ERR", 12)));
        qp("ERR", 102);
        add(Event.of(EventKind.STATE_CHANGE, "RTS to ERR")
                .severity(Severity.ERROR)
                .field(Keys.TO, Value.text("ERR")));
    }

    private void qp(String state, long psn) {
        timeline.put(ObjectState.of(
                QP,
                Values.of(Keys.STATE, Value.text(state))
                        .with(Keys.SQ_PSN, Value.number(psn))
                        .with(Keys.UNACKED_PSN, Value.number(101))
                        .with("timeout", new Value.Unknown("not exported"))));
    }

    private void add(Event.Builder event) {
        timeline.append(event.subject(QP).time(1000 * timeline.end()));
    }

    private String picked(Condition condition) {
        List<Event> forwards = Search.after(timeline, -1, condition, 99, Progress.NONE);
        assertThat(Search.before(timeline, 99, condition, 99, Progress.NONE)).isEqualTo(forwards.reversed());
        return forwards.stream().map(event -> Long.toString(event.index())).collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            '';                                      0123456
            packet;                                  12
            KIND == Packet;                          12
            nak;                                     3
            nak == sequence;                         3
            bth.psn == 101;                          23
            infiniband.bth.psn = 0x64;               1
            bth.psn != 100;                          23
            bth.psn in 99..100;                      1
            packet and not bth.psn > 100;            1
            error || nak;                            356
            severity >= warning;                     356
            wc.status != SUCCESS;                    5
            wc.status == 12;                         5
            wc.status == IBV_WC_RETRY_EXC_ERR;       5
            enters(err);                             6
            qp.state == ERR;                         6
            qp.sq_psn > 100;                         1
            qp.sq_psn > qp.unacked_psn;              2
            packet && qp.sq_psn > 100;               12
            qp.state == ERR or nak;                  36
            qp.timeout != 5;                         ''
            changed(qp.sq_psn);                      12
            changed(counter.rcvd_seq_err);           4
            completion && counter.rcvd_seq_err > 0;  5
            written(0x107f, 1);                      4
            written(0x1080, 4KiB);                   ''
            written(a0);                             4
            written(a0, 0, 64);                      ''
            written(a0, 0, 65);                      4
            send last;                               2
            "ran out" && qp == 0x11 && host == a;    5
            time >= 2.5us && step < 5;               3
            summary ~ first;                         1
            """)
    void picksTheEventsThatItNames(String expression, String expected) {
        assertThat(picked(Condition.parse(expression))).isEqualTo(expected);
    }

    @Test
    void joiningConditionsKeepsTheMeaningOfEach() {
        Condition rising = Condition.parse("qp.sq_psn > 100");
        assertThat(picked(rising.within(EventMask.of(EventKind.PACKET)))).isEqualTo("1");
        assertThat(picked(rising.or(Condition.parse("qp.sq_psn > 101")))).isEqualTo("12");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            bth.psn ==;       10; expected a value after == at the end
            (nak;              4; expected ) at the end
            enters(RST);       7; did you mean
            writen(1, 2);      0; did you mean written?
            changed(sq_psn);   8; qp.sq_psn
            bth.psn > many;    8; needs a number
            nak & error;       4; unexpected &
            "open;             0; never closed
            """)
    void saysWhereAndWhyItCannotBeRead(String expression, int position, String message) {
        assertThatThrownBy(() -> Condition.parse(expression))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        ConditionException.class, e -> assertThat(e.position()).isEqualTo(position));
    }

    @Test
    void readsAContextsFieldsThroughItsLayout() throws IOException {
        String id = "irdma.qpc.roce.gen3";
        List<String> vectors = Files.readAllLines(TestData.path("layouts/" + id + ".jsonl"));
        JsonNode last = JsonMapper.shared().readTree(vectors.getFirst());
        for (Bytes bytes :
                List.of(Bytes.of(new byte[256]), Bytes.ofHex(last.get("hex").asString()))) {
            timeline.put(ObjectState.of(QP).withStructures(List.of(new Structure("QP context", id, bytes))));
            add(Event.of(EventKind.DUMP, "context"));
        }
        assertThat(picked(Condition.parse("changed(ctx.psnnxt)"))).isEqualTo("8");
        for (String field : List.of("/fields/psnnxt", "/fields/sqsize", "/meaning/sq_quanta", "/meaning/dest_ip")) {
            String name = field.substring(field.lastIndexOf('/') + 1);
            assertThat(picked(Condition.parse(
                            "ctx." + name + " == " + last.at(field).asString())))
                    .as(field)
                    .isEqualTo("8");
        }
    }

    @Test
    void doubtsANameThatNothingHas() {
        assertThat(Condition.parse("qp.sqpsn > 1").doubt(timeline.current()))
                .hasValueSatisfying(doubt -> assertThat(doubt).contains("did you mean qp.sq_psn?"));
        assertThat(Condition.parse("qp.sq_psn > 1 && nak").doubt(timeline.current()))
                .isEmpty();
    }

    @Test
    void aWatchShowsTheValueAtTheCursor() {
        assertThat(Watch.parse("qp.sq_psn").read(timeline, 1, null))
                .containsExactly(new Watch.Reading(QP, Value.number(101)));
        assertThat(Watch.parse("qp.sq_psn > 100").read(timeline, 4, null))
                .containsExactly(new Watch.Reading(null, Value.flag(true)));
        assertThat(Watch.parse("bth.psn").read(timeline, 5, null)).isEmpty();
    }

    @Test
    void nestingHasALimit() {
        assertThatThrownBy(() -> Condition.parse("(".repeat(999))).hasMessageContaining("nest at most");
    }
}
