package dev.verbscope.app.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The built program, watching other programs on the real rxe driver. */
@ParameterizedClass
@ValueSource(strings = {Lab.NEWEST, Lab.OLDEST})
class AttachLabIT {
    private static final ObjectId HOST = ObjectId.host("localhost");
    private static final ObjectId RXE0 = HOST.child(ObjectKind.DEVICE, "rxe0");
    private static final ObjectId RXE1 = HOST.child(ObjectKind.DEVICE, "rxe1");

    private final Lab lab;

    AttachLabIT(String kernel) {
        lab = Lab.on(kernel);
    }

    private JsonNode snapshot() throws IOException {
        return JsonMapper.shared().readTree(lab.output("snapshot"));
    }

    private JsonNode workload(int line) throws IOException {
        return JsonMapper.shared()
                .readTree(lab.text("workload.jsonl").lines().toList().get(line));
    }

    private ObjectId qp(String name) throws IOException {
        return (name.equals("receiver") ? RXE1 : RXE0)
                .child(ObjectKind.QP, workload(0).get(name).asLong());
    }

    private static String rings(State state, ObjectId owner) {
        return state.object(owner).orElseThrow().rings().stream()
                .map(ring ->
                        ring.name() + " " + ring.indices().text(Ring.CONSUMER).orElseThrow() + ".."
                                + ring.indices().text(Ring.PRODUCER).orElseThrow())
                .collect(Collectors.joining(", "));
    }

    @Test
    void aSnapshotAgreesWithRdma() throws IOException {
        lab.assertQpsAreRdmas(snapshot());
        JsonNode device = snapshot().get("devices").get(0);
        assertThat(Lab.members(device.get("cqs").get(1), "cqn", "cqe", "users", "pid"))
                .isEqualTo(Lab.members(lab.json("rdma-cq.json").get(1), "cqn", "cqe", "users", "pid"));
        assertThat(Lab.members(device.get("pds").get(1), "pdn", "users", "ctxn"))
                .isEqualTo(Lab.members(lab.json("rdma-pd.json").get(1), "pdn", "users", "ctxn"));
        assertThat(Long.toHexString(device.at("/mrs/0/rkey").asLong()))
                .isEqualTo(lab.json("rdma-mr.json").at("/0/rkey").asString());
        assertThat(device.at("/ports/0/counters/rdma_sends"))
                .isEqualTo(lab.json("rdma-statistic.json").at("/0/rdma_sends"));
    }

    @Test
    void aSnapshotHasEveryNumberThatDevinfoPrints() throws IOException {
        JsonNode device = snapshot().get("devices").get(0);
        var compared = new ArrayList<String>();
        for (ObjectState printed : Listings.parse(HOST, lab.text("devinfo.txt")).latest()) {
            JsonNode ours = printed.id().equals(RXE0) ? device : device.at("/ports/0");
            printed.attributes().forEach((name, value) -> {
                if (printed.id().within(RXE0) && value instanceof Value.Quantity(long number, var _)) {
                    assertThat(String.valueOf(ours.get(name))).as(name).isEqualTo(Long.toUnsignedString(number));
                    compared.add(name);
                }
            });
        }
        assertThat(compared).contains("max_qp", "max_srq_sge", "device_cap_flags_ex", "active_mtu", "gid_tbl_len");
        assertThat(device.at("/ports/0/gids/1"))
                .hasToString("{\"index\":1,\"gid\":\"::ffff:10.77.0.1\",\"type\":\"RoCE v2\",\"netdev\":\"veth0\"}");
    }

    @Test
    void aRecordingOnStandardOutputShowsPsnsAndCountersMovingAndEndsWholeOnASignal() {
        try (Timeline timeline = lab.recording("pingpong.vsr")) {
            State first = timeline.stateAt(0);
            State last = timeline.stateAt(timeline.end());
            ObjectId port = RXE0.child(ObjectKind.PORT, 1);
            ObjectId qp = RXE0.child(ObjectKind.QP, 17);
            assertThat(timeline.status()).isEqualTo(Status.DONE);
            assertThat(Counters.increase(
                                    "sent_pkts",
                                    first.object(port).orElseThrow().counters(),
                                    last.object(port).orElseThrow().counters())
                            .orElseThrow())
                    .isPositive();
            assertThat(last.object(qp).orElseThrow().attributes().get(Keys.SQ_PSN))
                    .isNotEqualTo(first.object(qp).orElseThrow().attributes().get(Keys.SQ_PSN));
            assertThat(last.object(qp).orElseThrow().attributes().link(Keys.PEER))
                    .hasValue(RXE1.child(ObjectKind.QP, 17));
        }
    }

    @Test
    void ringsGoToTheirOwnersAndNoCompletionIsConsumed() throws IOException {
        try (Timeline timeline = lab.recording("workload.vsr")) {
            State state = timeline.stateAt(timeline.end());
            Values receiver = state.object(qp("receiver")).orElseThrow().attributes();
            assertThat(rings(state, qp("sender"))).isEqualTo("SQ 3..3, RQ 0..1, Send CQ 0..3, Receive CQ 0..0");
            assertThat(rings(state, qp("idle"))).isEqualTo("SQ 0..0, RQ 0..0, Send CQ 0..3, Receive CQ 0..0");
            assertThat(rings(state, receiver.link(Keys.SRQ).orElseThrow())).isEqualTo("SRQ 3..5");
            assertThat(rings(state, receiver.link(Keys.RECV_CQ).orElseThrow())).isEqualTo("CQ 0..3");
            assertThat(workload(2)).hasToString("[3,3]");
        }
    }

    @Test
    void missingRightsAreNamed() throws IOException {
        assertThat(lab.text("no-rights.status").strip()).isEqualTo("2");
        assertThat(lab.text("no-rights.err")).contains("CAP_SYS_PTRACE", "ptrace_scope");
    }

    @Test
    void aTraceShowsShortLivedStatesAttributesAndWhyACallFailed() throws IOException {
        try (Timeline timeline = lab.recording("workload.vsr")) {
            ObjectId brief = qp("brief");
            List<Event> life = Lab.events(timeline).stream()
                    .filter(event -> brief.equals(event.subject()))
                    .toList();
            assertThat(life)
                    .extracting(event ->
                            event.kind() + " " + event.fields().text(Keys.TO).orElse(""))
                    .containsExactly(
                            "STATE_CHANGE INIT", "STATE_CHANGE RTR", "REFUSED RTS", "STATE_CHANGE ERR", "DESTROYED ");
            assertThat(life.get(2).summary()).endsWith("failed with EINVAL: RTR to RTS on RC also needs TIMEOUT");
            assertThat(timeline.stateAt(timeline.end())
                            .object(qp("sender"))
                            .orElseThrow()
                            .attributes()
                            .toString())
                    .contains(
                            "state=RTS",
                            "timeout=19",
                            "retry_cnt=5",
                            "rnr_retry=6",
                            "path_mtu=512 B",
                            "hop_limit=9",
                            "dgid=::ffff:10.77.0.2");
        }
    }

    @Test
    void afterKillNineOnlyOtherPeoplesProbesAreLeftAndTheRecordingOpens() throws IOException {
        assertThat(lab.text("tracefs.txt").lines()).containsExactly("p:theirs/probe ib_modify_qp_is_ok");
        try (Timeline timeline = lab.recording("workload.vsr")) {
            assertThat(timeline.status().phase()).isEqualTo(Status.Phase.PARTIAL);
            assertThat(Lab.events(timeline))
                    .extracting(Event::summary)
                    .containsSubsequence("rxe2 appeared", "rxe2 is gone");
        }
    }

    @Test
    void aRecordingIsPrivateAndHoldsNoKeyOrPayload() throws IOException {
        assertThat(lab.text("workload.mode").strip()).isEqualTo("600");
        try (Timeline timeline = lab.recording("workload.vsr")) {
            State state = timeline.stateAt(timeline.end());
            String key = HexFormat.of()
                    .toHexDigits(Integer.reverseBytes(workload(0).get("key").asInt()));
            assertThat(state.all(ObjectKind.MR))
                    .hasSize(2)
                    .allMatch(region -> region.attributes().get("lkey") instanceof Value.Unknown);
            ObjectState sender = state.object(qp("sender")).orElseThrow();
            assertThat(sender.ring("SQ").orElseThrow().contents().hex())
                    .doesNotContain(HexFormat.of().formatHex("payload".getBytes(UTF_8)));
            assertThat(sender.ring("RQ").orElseThrow().contents().hex())
                    .contains("20000000")
                    .doesNotContain("20000000" + key);
        }
    }
}
