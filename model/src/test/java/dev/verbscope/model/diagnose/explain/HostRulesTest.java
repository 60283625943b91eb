package dev.verbscope.model.diagnose.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class HostRulesTest {
    private static final ObjectId DEVICE = ObjectId.host("h").child(ObjectKind.DEVICE, "rxe0");
    private static final ObjectId PORT = DEVICE.child(ObjectKind.PORT, 1);

    private final Journal host = new Journal(new Source("h", Origin.LIVE, ""));

    private void look(ObjectState... objects) {
        List.of(objects).forEach(host::put);
        host.append(Event.of(EventKind.REFRESH, "read").time(host.end() * 1000));
    }

    private List<Finding> warnings() {
        return Diagnosis.of(host, Progress.NONE).findings().stream()
                .filter(finding -> finding.severity().atLeast(Severity.WARNING))
                .toList();
    }

    private static ObjectState qp(int qpn, String state, int peer, int sqPsn, int rqPsn, int mtu) {
        return ObjectState.of(
                DEVICE.child(ObjectKind.QP, qpn),
                Values.builder()
                        .put(Keys.QPN, qpn, Unit.HEX)
                        .put(Keys.TYPE, "RC")
                        .put(Keys.STATE, state)
                        .put(Keys.DEST_QPN, peer, Unit.HEX)
                        .put(Keys.PEER, DEVICE.child(ObjectKind.QP, peer))
                        .put(Keys.SQ_PSN, sqPsn, Unit.NUMBER)
                        .put(Keys.RQ_PSN, rqPsn, Unit.NUMBER)
                        .put(Keys.PATH_MTU, mtu, Unit.BYTES)
                        .build());
    }

    private static ObjectState port(String state, long naks) {
        return ObjectState.of(PORT, Values.of(Keys.STATE, Value.text(state)))
                .withCounters(Values.of("rcvd_seq_err", Value.count(naks)));
    }

    private static ObjectState cq(int depth) {
        return ObjectState.of(DEVICE.child(ObjectKind.CQ, 1), Values.of(Keys.CQ_SIZE, Value.count(31)))
                .withGauges(Values.of(Keys.DEPTH, Value.count(depth)));
    }

    @Test
    void aGapThatHasEndedIsStillMentioned() {
        look(port("ACTIVE", 0));
        host.append(Event.of(EventKind.GAP, "No connection").subject(DEVICE.root()));
        look(port("ACTIVE", 0));

        assertThat(Diagnosis.of(host, Progress.NONE).findings())
                .extracting(Finding::id)
                .contains("host.gap");
    }

    @Test
    void aBusyHealthyHostWithOldErrorsGivesNoWarning() {
        look(port("ACTIVE", 40), qp(17, "RTS", 18, 0xff_fff0, 7, 1024), qp(18, "RTR", 17, 0, 30, 1024), cq(20));
        look(port("ACTIVE", 40));

        assertThat(warnings()).isEmpty();
    }

    @Test
    void eachTroubleOfAHostIsFlagged() {
        look(port("DOWN", 0), qp(1, "ERR", 99, 0, 0, 256), qp(2, "INIT", 99, 0, 0, 256), cq(29));

        assertThat(warnings())
                .extracting(Finding::id)
                .containsExactly("qp.error", "port.down", "qp.not-ready", "cq.nearly-full");
    }

    @Test
    void peersThatDisagreeAreFlagged() {
        look(qp(17, "RTS", 18, 5, 7, 1024), qp(18, "RTS", 19, 7, 9_000_000, 4096));

        assertThat(warnings()).extracting(Finding::id).containsExactly("peer.destination", "peer.mtu", "peer.psn");
    }

    @Test
    void aCountersRiseIsMeasuredAcrossAReset() {
        for (long naks : new long[] {40, 43, 0, 2}) {
            look(port("ACTIVE", naks));
        }

        assertThat(warnings())
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.evidence().getFirst().text()).isEqualTo("rcvd_seq_err rose by 5"));
    }

    @Test
    void aFloodOfFlushesIsFoldedIntoTheErrorThatBeganIt() {
        ObjectState qp = qp(17, "ERR", 99, 0, 0, 1024);
        look(qp);
        for (int i = 0; i <= 1000; i++) {
            host.append(Event.of(EventKind.COMPLETION, "completed")
                    .severity(Severity.ERROR)
                    .subject(qp.id())
                    .field(Keys.WC_STATUS, Value.text(i == 0 ? "RETRY_EXC_ERR" : "WR_FLUSH_ERR")));
        }

        assertThat(warnings()).singleElement().satisfies(finding -> {
            assertThat(finding.summary()).contains("IBV_WC_RETRY_EXC_ERR");
            assertThat(finding.explanation()).contains("1,000 requests", "Likely causes");
        });
    }

    @Test
    void aDiagnosisCanBeCancelled() {
        look(port("ACTIVE", 0));
        var cancelled = new Progress() {
            @Override
            public void report(long done, long total) {}

            @Override
            public boolean cancelled() {
                return true;
            }
        };

        assertThatThrownBy(() -> Diagnosis.of(host, cancelled)).isInstanceOf(CancellationException.class);
    }
}
