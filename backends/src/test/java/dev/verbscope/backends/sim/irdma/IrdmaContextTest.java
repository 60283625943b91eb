package dev.verbscope.backends.sim.irdma;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.sim.Finished;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Vector;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class IrdmaContextTest {
    /** What depends on where a machine put things, how it is tuned, or on the QP being the kernel's own. */
    private static final String PLACED =
            ".*(addr|ipaddr\\d|cqnum|size|idx|idxhi)|macaddress|srcportnum|qpcompctx|qshandle|pd_id|fastregen|priven|dcqcnenable";

    private static Decoded context(Finished run, String side) {
        return Finished.decode(
                run.first(side, ObjectKind.QP).structure(IrdmaQp.CONTEXT).orElseThrow());
    }

    private static Decoded built(String device, String attributes) {
        return context(
                Finished.on(
                        "irdma",
                        "{setup: {a: {device: {%s}, attrs: {%s}}, b: {}}, ops: []}".formatted(device, attributes)),
                "a");
    }

    static Stream<Vector> fromTheDriver() {
        return Stream.of("irdma.qpc.roce.gen3", "irdma.qpc.roce.gen2")
                .flatMap(id -> Vector.of(id).stream())
                .filter(vector -> vector.realistic()
                        && number(vector, "ipv4") == 1
                        && number(vector, "insertvlantag") == 0
                        && number(vector, "qkey") == 0);
    }

    private static long number(Vector vector, String field) {
        return Long.decode(vector.fields().getOrDefault(field, "0"));
    }

    @ParameterizedTest
    @MethodSource("fromTheDriver")
    void theSameAttributesGiveTheFieldsThatTheDriversOwnCodeWrote(Vector vector) {
        boolean third = vector.layout().endsWith("gen3");
        var attributes = new StringBuilder("max_dest_rd_atomic: 16");
        Map.of(
                        "destqp",
                        "dest_qp_num",
                        "sndmss",
                        "path_mtu",
                        "psnnxt",
                        "sq_psn",
                        "epsn",
                        "rq_psn",
                        "tos",
                        "traffic_class",
                        "ttl",
                        "hop_limit",
                        "rexmit_thresh",
                        "retry_cnt",
                        "rnrnak_thresh",
                        "rnr_retry",
                        "localacktimeout",
                        "timeout",
                        "minrnr_timer",
                        "min_rnr_timer")
                .forEach((field, attribute) -> attributes.append(", " + attribute + ": " + number(vector, field)));
        attributes.append(", max_rd_atomic: " + number(vector, third ? "ordsize_gen3" : "ordsize"));
        var expected = new TreeMap<>(vector.fields());
        expected.keySet().removeIf(field -> field.matches(PLACED) || field.equals("irdsize_gen3"));

        Decoded context = built(
                third ? "atomics: " + (number(vector, "remote_atomic_en") == 1) : "generation: GEN2",
                attributes.toString());

        assertThat(context.fields()).containsAllEntriesOf(expected);
    }

    /** The driver doubles the number, rounds it up to a power of two, and codes 4 as 0, 8 as 1, and so on. */
    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 1", "4, 1", "5, 2", "16, 3", "17, 4", "64, 5"})
    void theRoomForIncomingReadsIsRoundedUp(int asked, long code) {
        assertThat(Finished.raw(built("", "max_dest_rd_atomic: " + asked), "irdsize_gen3"))
                .isEqualTo(code);
    }

    @Test
    void theTwoRnrTimersShareTheirBits() {
        assertThat(Finished.raw(built("rnr_nak_tmr: 3", "min_rnr_timer: 12"), "minrnr_timer"))
                .isEqualTo(15);
    }

    @Test
    void thePsnFieldsMoveWithTraffic() {
        Finished run = Finished.on("irdma", """
                setup: {a: {attrs: {sq_psn: 0xfffffe, path_mtu: 1024}}, b: {attrs: {rq_psn: 0xfffffe, path_mtu: 1024}}}
                ops: [{op: post_send, opcode: RDMA_WRITE, length: 5000}, {op: run}]
                """);

        assertThat(context(run, "a").fields()).containsEntry("psnnxt", "0x3").containsEntry("psnuna", "0x3");
        assertThat(context(run, "b").fields()).containsEntry("epsn", "0x3");
    }

    @ParameterizedTest
    @CsvSource({
        "a, ttl, 9, SUCCESS",
        "a, destqp, 0x77, RETRY_EXC_ERR",
        "a, dest_ip, 192.0.2.99, RETRY_EXC_ERR",
        "a, pkey, 0x8001, RETRY_EXC_ERR",
        "a, sndmss, 256, REM_INV_REQ_ERR",
        "a, psnnxt, 5000, RETRY_EXC_ERR",
        "b, epsn, 7, RETRY_EXC_ERR"
    })
    void editingAFieldChangesWhatHappens(String side, String field, String value, String status) {
        Finished run = Finished.on("irdma", """
                ops:
                  - {op: edit_context, side: %s, field: %s, value: '%s'}
                  - {op: post_send, side: a, opcode: RDMA_WRITE, length: 3000}
                  - {op: run}
                """.formatted(side, field, value));

        assertThat(run.statuses("a.send_cq")).containsExactly(status);
    }

    @Test
    void aFieldThatTheLayoutLacksIsAnErrorOnItsLine() {
        assertThatThrownBy(() ->
                        Finished.on("irdma", "ops:\n  - {op: note}\n  - {op: edit_context, field: epsm, value: 1}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("3")
                .hasMessageContaining("epsm");
    }

    @ParameterizedTest
    @CsvSource({"GEN3, 10, 4194304", "GEN3, 16, 268435456", "GEN2, 10, 67108864", "GEN2, 16, 67108864"})
    void onlyTheThirdGenerationHeedsTheTimeout(String generation, int timeout, long nanoseconds) {
        Finished run = Finished.on("irdma", """
                setup: {device: {generation: %s}, a: {attrs: {timeout: %d}}, b: {}}
                ops: [{op: post_send, opcode: RDMA_WRITE}, {op: drop}, {op: run}]
                """.formatted(generation, timeout));

        assertThat(run.events(EventKind.TIMER).getFirst().time()).isEqualTo(nanoseconds);
    }

    @ParameterizedTest
    @CsvSource({"0, SUCCESS", "9, RETRY_EXC_ERR"})
    void aPastedPairRunsAsItsFieldsSay(int psnsAhead, String status) {
        Vector near = Vector.of("irdma.qpc.roce.gen3").getFirst();
        var far = new FieldBytes(near.layout(), near.bytes().toArray())
                .set("destqp", 0x99)
                .set("destipaddr3", number(near, "local_ipaddr3"))
                .set("local_ipaddr3", number(near, "destipaddr3"))
                .set("epsn", number(near, "psnnxt") - psnsAhead);

        Finished run = Finished.on(
                "irdma", """
                setup: {a: {device: {context: '%s'}}, b: {device: {context: '%s'}}}
                ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 5000}, {op: run}]
                """.formatted(near.bytes().hex(), Bytes.of(far.bytes()).hex()));

        assertThat(run.statuses("a.send_cq")).containsExactly(status);
        assertThat(run.seen("packets", "psn").getFirst()).isEqualTo(String.valueOf(number(near, "psnnxt")));
        assertThat(run.seen("packets", "payload").getFirst()).isEqualTo(String.valueOf(number(near, "sndmss")));
    }
}
