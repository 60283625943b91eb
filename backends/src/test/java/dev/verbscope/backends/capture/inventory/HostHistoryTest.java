package dev.verbscope.backends.capture.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.net.Inet6Address;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostHistoryTest {
    private final Journal journal = new Journal(new Source("", Origin.LIVE, ""));
    private final HostHistory history = new HostHistory(journal);

    /** Feeds one look, written as rdma prints it, and returns the summaries of the events that it caused. */
    private List<String> look(String host, String... lines) {
        long from = journal.end();
        history.update(
                Listings.parse(ObjectId.host(host), String.join("\n", lines))
                        .looks()
                        .getFirst(),
                from);
        return journal.events(from, journal.end(), EventMask.ALL, 100).stream()
                .map(Event::summary)
                .toList();
    }

    private static String qp(String device, int qpn, int far, String state, int sqPsn, int rqPsn, int pid) {
        return "link %s/1 lqpn %d rqpn %d type RC state %s rq-psn %d sq-psn %d pdn %d pid %d comm app"
                .formatted(device, qpn, far, state, rqPsn, sqPsn, pid, pid);
    }

    private Map<String, String> peers() {
        var peers = new TreeMap<String, String>();
        journal.current()
                .all(ObjectKind.QP)
                .forEach(qp -> qp.attributes()
                        .link(Keys.PEER)
                        .ifPresent(peer -> peers.put(qp.id().toString(), peer.toString())));
        return peers;
    }

    @Test
    void whatComesGoesOrChangesStateHasItsOwnEvent() {
        assertThat(look("h", qp("d", 17, 0, "INIT", 0, 0, 5), qp("d", 18, 0, "INIT", 0, 0, 5)))
                .containsExactly("Found 1 device and 2 QPs");
        assertThat(look("h", qp("d", 17, 9, "ERR", 0, 0, 5), qp("d", 19, 0, "RESET", 0, 0, 6)))
                .containsExactly(
                        "Read h again",
                        "QP 0x12 of d (app, pid 5) is gone",
                        "QP 0x11 of d went from INIT to ERR",
                        "QP 0x13 of d appeared in RESET (app, pid 6)");
        assertThat(journal.worst(1, journal.end())).isEqualTo(Severity.ERROR);
        assertThat(journal.stateAt(1).all(ObjectKind.QP))
                .isEqualTo(journal.stateAt(0).all(ObjectKind.QP));
    }

    @Test
    void aReusedNumberIsANewQpAndNoStateChange() {
        look("h", qp("d", 17, 9, "RTS", 0, 0, 5));
        assertThat(look("h", qp("d", 17, 0, "INIT", 0, 0, 6)))
                .containsExactly(
                        "Read h again",
                        "QP 0x11 of d (app, pid 5) is gone; another has taken its place",
                        "QP 0x11 of d appeared in INIT (app, pid 6)");
    }

    @Test
    void aDeviceComesAndGoesWithAllItsObjects() {
        look("h", "0: d: node_type ca", qp("d", 17, 9, "RTS", 0, 0, 5));
        assertThat(look("h", "1: d: node_type ca", qp("d", 18, 9, "RTS", 0, 0, 5)))
                .containsExactly("Read h again", "d is gone; another has taken its place", "d appeared");
        assertThat(journal.current().all(ObjectKind.QP))
                .extracting(qp -> qp.id().name())
                .containsExactly("0x12");
        assertThat(look("h", "")).containsExactly("Read h again", "d is gone");
        assertThat(journal.current().size()).isEqualTo(1);
    }

    @Test
    void risingErrorCountersAndResetsAreNamed() {
        look("h", "link d/1 sent_pkts 10 rcvd_seq_err 0 retry_exceeded_err 0");
        assertThat(look("h", "link d/1 sent_pkts 20 rcvd_seq_err 2 retry_exceeded_err 1"))
                .containsExactly("retry_exceeded_err +1 on Port 1 of d, rcvd_seq_err +2 on Port 1 of d");
        assertThat(look("h", "link d/1 sent_pkts 0 rcvd_seq_err 2 retry_exceeded_err 1"))
                .containsExactly("sent_pkts was reset on Port 1 of d");
    }

    @Test
    void qpsThatNameEachOtherAreLinkedAcrossHostsUntilOneGoes() {
        look("a", qp("d", 17, 17, "RTS", 0, 0, 5));
        assertThat(peers()).isEmpty();
        look("b", qp("d", 17, 17, "RTS", 0, 0, 5));
        assertThat(peers()).isEqualTo(Map.of("a/d/QP 0x11", "b/d/QP 0x11", "b/d/QP 0x11", "a/d/QP 0x11"));
        look("b", "link d/1 state ACTIVE");
        assertThat(peers()).isEmpty();
    }

    @Test
    void railsWithTheSameNumbersAreLinkedOnlyIfTheirPsnsTellThemApart() {
        look("a", qp("d0", 17, 17, "RTS", 0, 0, 5), qp("d1", 17, 17, "RTS", 0, 0, 5));
        assertThat(peers()).isEmpty();
        look("a", qp("d0", 17, 17, "RTS", 1_000_000, 5_000_000, 6), qp("d1", 17, 17, "RTS", 5_000_004, 1_000_000, 6));
        assertThat(peers()).containsEntry("a/d0/QP 0x11", "a/d1/QP 0x11").hasSize(2);
    }

    @Test
    void countersAreChartedAtTheTimesWhenTheirOwnHostWasRead() {
        look("a", "link d/1 sent_pkts 10");
        look("b", "link d/1 sent_pkts 0");
        look("a", "link d/1 sent_pkts 20");
        look("b", "link d/1 sent_pkts 0");
        ObjectId port = journal.stateAt(0).all(ObjectKind.PORT).getFirst().id();
        assertThat(journal.history(port, 0, 4, 4))
                .extracting(sample -> sample.time() + " " + sample.counters())
                .containsExactly("0 {sent_pkts=10}", "2 {sent_pkts=20}");
    }

    @Test
    void theTimeOfAReadingOutlastsAnyNumberOfOtherEventsAndARecording(@TempDir Path folder) {
        look("a", "link d/1 sent_pkts 10");
        IntStream.range(0, 300).forEach(_ -> look("b", "link d/1 sent_pkts 0"));
        ObjectId port = journal.stateAt(0).all(ObjectKind.PORT).getFirst().id();
        Recordings.save(journal, folder.resolve("saved.vsr"), Progress.NONE);
        try (Timeline saved = Recordings.open(folder.resolve("saved.vsr"))) {
            saved.awaitEnd();
            assertThat(List.of(journal, saved))
                    .allSatisfy(timeline -> assertThat(timeline.history(port, 0, 301, 10))
                            .extracting(sample -> sample.time() + " " + sample.counters())
                            .containsExactly("0 {sent_pkts=10}"));
        }
    }

    @Test
    void aHostThatSpeaksAgainAfterAGapIsNoLongerStale() {
        look("a", "link d/1 state ACTIVE");
        ObjectId host = ObjectId.host("a");
        history.gap(host, "No connection", "silence", 1);
        assertThat(Diagnosis.of(journal, Progress.NONE).findings())
                .extracting(Finding::id)
                .contains("host.lost");
        history.tell(host, Event.of(EventKind.NOTE, "Back"), List.of(), 2);
        assertThat(journal.current().staleness(host)).isEmpty();
    }

    @Test
    void aGidIsSpelledAsInetNtopSpellsIt() {
        for (String gid :
                List.of("::", "::1", "fe80::", "fe80::ff:fe00:1", "1:0:2::3:0", "1:2:3:4:5:6:7:8", "1:0:0:2::3")) {
            assertThat(Literals.ip(Inet6Address.ofLiteral(gid).getAddress())).isEqualTo(gid);
        }
    }

    @Test
    void inAClusterWithTheSameNumbersOnEveryHostOnlyPsnsPairQps() {
        var text = new StringBuilder();
        for (int host = 0; host < 22; host++) {
            // Hosts are in step two by two, on either side of a multiple of 65,536; but the last four are all alike.
            int psn = ((Math.min(host / 2, 9) << 19) - host % 2) & 0xff_ffff;
            text.append("0: mlx5_0: node_type ca node_guid 0000:0000:0000:%04x\n".formatted(host));
            text.append("link mlx5_0/1 lqpn 17 rqpn 17 type RC state RTS rq-psn %d sq-psn %d\n".formatted(psn, psn));
        }

        List<ObjectState> qps = Listings.parse(ObjectId.host("h"), text.toString()).latest().stream()
                .filter(object -> object.id().kind() == ObjectKind.QP)
                .toList();

        assertThat(qps)
                .hasSize(22)
                .filteredOn(qp -> qp.attributes().get(Keys.PEER) != null)
                .hasSize(18);
    }
}
