package dev.verbscope.app.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Devices, processes and connections that are taken away while they are watched; see faults in guest.sh. */
class FaultsLabIT {
    private final Lab lab = Lab.on(Lab.NEWEST);

    private static List<String> summaries(Timeline timeline, String about) {
        return Lab.events(timeline).stream()
                .map(Event::summary)
                .filter(summary -> summary.matches(about))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"local.vsr", "tools.vsr"})
    void aDeviceIsGoneFromWhenItsRemovalBeginsUntilItIsAddedAgain(String file) throws IOException {
        assertThat(lab.text(file.replace(".vsr", ".err"))).contains("verbscope: rxe1 is gone\n");
        try (Timeline timeline = lab.recording(file)) {
            assertThat(timeline.status()).isEqualTo(Status.DONE);
            assertThat(summaries(timeline, "rxe1 .*")).containsExactly("rxe1 is gone", "rxe1 appeared");
            assertThat(LongStream.range(0, timeline.end()).mapToObj(timeline::stateAt))
                    .anyMatch(state -> state.all(ObjectKind.DEVICE).isEmpty()
                            && state.all(ObjectKind.HOST)
                                    .getFirst()
                                    .attributes()
                                    .text(Keys.NOTE)
                                    .orElse("")
                                    .contains("A removal may wait"));
            assertThat(Diagnosis.of(timeline, Progress.NONE).findings())
                    .extracting(Finding::id)
                    .filteredOn(id -> !id.equals("host.lost") && !id.equals("host.gap"))
                    .containsExactly("device.removed", "host.contents");
        }
    }

    @Test
    void aSnapshotSaysThatARemovalIsWaiting() throws IOException {
        JsonNode snapshot = JsonMapper.shared().readTree(lab.output("removing"));
        assertThat(snapshot.get("devices")).isEmpty();
        assertThat(snapshot.get("note").asString()).contains("rxe0 is in sysfs", "rxe1 is in sysfs");
    }

    @Test
    void aDeviceThatIsReplacedBetweenTwoLooksIsANewOneAndItsTracedCallsAreNotTheOldOnes() {
        try (Timeline timeline = lab.recording("local.vsr")) {
            assertThat(summaries(timeline, "rxe0 .*"))
                    .endsWith("rxe0 is gone; another has taken its place", "rxe0 appeared");
            assertThat(summaries(timeline, "QP 0x1 of .* another has taken its place"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local.vsr", "tools.vsr"})
    void aKilledProcessTakesItsQpsAndRingsWithItAndTheyStayInHistory(String file) {
        try (Timeline timeline = lab.recording(file)) {
            // The first workload's QPs went with their devices, which a look at that very moment may see in either
            // order.
            List<String> told = summaries(timeline, "rxe1 appeared|QP .*workload.* is gone");
            assertThat(told.subList(told.indexOf("rxe1 appeared") + 1, told.size()))
                    .hasSize(4);
            assertThat(timeline.stateAt(0).all(ObjectKind.QP))
                    .filteredOn(qp -> !qp.rings().isEmpty())
                    .hasSize(file.equals("local.vsr") ? 4 : 0);
            State last = timeline.stateAt(timeline.end());
            assertThat(last.all(ObjectKind.QP))
                    .extracting(qp -> qp.attributes().text(Keys.TYPE).orElseThrow())
                    .containsExactly("GSI", "GSI");
            assertThat(last.all(ObjectKind.QUEUE)).isEmpty();
        }
    }

    @Test
    void aStalledConnectionIsOneGapInWhichAllIsStaleAndIsMadeAgain() {
        try (Timeline timeline = lab.recording("tools.vsr")) {
            List<Event> gaps = timeline.events(0, timeline.end(), EventMask.of(EventKind.GAP), 100);
            Event gap = gaps.get(gaps.size() - 2);
            ObjectId qp =
                    timeline.stateAt(gap.index()).all(ObjectKind.QP).getFirst().id();
            assertThat(gap.summary()).containsPattern("nothing has come for|not responding");
            assertThat(timeline.stateAt(gap.index()).staleness(qp)).isPresent();
            assertThat(timeline.stateAt(gaps.getLast().index() - 1).staleness(qp))
                    .isEmpty();
        }
    }

    @Test
    void aHostWhoseSshdIsKilledIsCalledLostAndItsHistoryIsKept() throws IOException {
        try (Timeline timeline = lab.recording("tools.vsr")) {
            Event last = Lab.events(timeline).getLast();
            assertThat(timeline.status()).isEqualTo(Status.DONE);
            assertThat(last.summary()).startsWith("No connection to lab: ").contains("127.0.0.1");
            assertThat(lab.text("tools.err")).endsWith(last.summary() + "\n");
            assertThat(timeline.stateAt(0).all(ObjectKind.QP)).hasSize(6);
            assertThat(Diagnosis.of(timeline, Progress.NONE).findings())
                    .extracting(Finding::id)
                    .contains("host.lost");
        }
    }

    @Test
    void noThreadDescriptorProcessOrProbeIsLeft() throws IOException {
        assertThat(lab.text("local.after")).isEqualTo(lab.text("local.before"));
        assertThat(lab.text("tools.after")).isEqualTo(lab.text("tools.before"));
        assertThat(lab.text("faults.left")).isEmpty();
    }

    @Test
    void aRunWhoseDeviceIsRemovedLetsGoOfItAndKeepsItsRecording() throws IOException {
        assertThat(lab.text("removed.status").strip()).isEqualTo("2");
        assertThat(lab.text("removed.err")).contains("The run ended early, since rxe1 was removed.");
        assertThat(lab.text("removed.qps")).contains("type GSI").doesNotContain("type RC");
        try (Timeline run = lab.recording("removed.vsr")) {
            assertThat(run.status().phase()).isEqualTo(Status.Phase.PARTIAL);
            assertThat(Lab.events(run)).extracting(Event::kind).contains(EventKind.COMPLETION);
            assertThat(Lab.events(run).getLast().summary()).isEqualTo("rxe1 is gone");
        }
    }
}
