package dev.verbscope.backends.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.live.remote.Route;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Requests;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each host is a shell script that prints what a real one would, and its connection lasts as long as the test says. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class LiveHostsTest {
    @TempDir
    Path folder;

    private Route host(String name, String script) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "cd " + folder + "\necho 'Welcome!'\n" + script);
        return new Route(name, List.of("sh", file.toString()), "verbscope");
    }

    private static String tools(String listing) {
        return "echo @verbscope-tools; echo @verbscope-facts; echo '0: rxe0: node_type ca'; echo '" + listing
                + "'; echo @verbscope-look\n";
    }

    private static String qp(String state) {
        return "link rxe0/1 lqpn 17 rqpn 17 type RC state " + state + " pdn 1 pid 5 comm app";
    }

    private static void await(Timeline timeline, BooleanSupplier condition) throws InterruptedException {
        var changes = new Semaphore(0);
        timeline.onChange(changes::release);
        while (!condition.getAsBoolean()) {
            changes.acquire();
        }
    }

    private static List<String> summaries(Timeline timeline) {
        return timeline.events(0, timeline.end(), EventMask.ALL, 100).stream()
                .map(Event::summary)
                .toList();
    }

    @Test
    void aLostConnectionIsAGapAndWhatChangedMeanwhileFollowsIt() throws Exception {
        Route route = host(
                "a",
                "if [ -e once ]; then " + tools(qp("ERR")) + "exec sleep 60; fi; touch once\n" + tools(qp("RTS"))
                        + "echo 'Broken pipe' >&2");
        try (Timeline timeline = LiveHosts.remote(List.of(route), Wishes.NONE)) {
            await(timeline, () -> timeline.end() == 4);
            assertThat(summaries(timeline))
                    .containsExactly(
                            "Found 1 device and 1 QP",
                            "No connection to a: Broken pipe",
                            "Read a again",
                            "QP 0x11 of rxe0 went from RTS to ERR");
            ObjectId qp = timeline.stateAt(0).all(ObjectKind.QP).getFirst().id();
            assertThat(timeline.stateAt(1).staleness(qp)).hasValue("No connection to a: Broken pipe");
            assertThat(timeline.stateAt(3).staleness(qp)).isEmpty();
        }
    }

    @Test
    void aConnectionThatFallsSilentIsAGapAndIsCutThoughItIgnoresSignals() throws Exception {
        Route route = host(
                "a",
                "if [ -e pid ]; then " + tools(qp("ERR")) + "exec sleep 60; fi; echo $$ >pid\n" + tools(qp("RTS"))
                        + "kill -STOP $$");
        try (Timeline timeline = LiveHosts.remote(List.of(route), Wishes.NONE, Duration.ofMillis(200))) {
            await(timeline, () -> timeline.end() >= 4);
            assertThat(summaries(timeline).get(1)).startsWith("No connection to a: nothing has come for ");
            assertThat(summaries(timeline).get(3)).isEqualTo("QP 0x11 of rxe0 went from RTS to ERR");
            assertThat(ProcessHandle.of(Long.parseLong(
                            Files.readString(folder.resolve("pid")).strip())))
                    .isEmpty();
        }
    }

    @Test
    void aDeviceThatOnlySysfsStillHasIsGone() throws Exception {
        Route route = host(
                "a",
                tools("").replace("0: rxe0: node_type ca", "[{\"ifindex\":0,\"ifname\":\"rxe0\",\"node_type\":\"ca\"}]")
                        + "echo '/sys/class/infiniband/rxe0/ports/1/state:4: ACTIVE'; echo @verbscope-look; exec sleep 60");
        try (Timeline timeline = LiveHosts.remote(List.of(route), Wishes.NONE)) {
            await(timeline, () -> timeline.end() == 3);
            assertThat(summaries(timeline)).endsWith("rxe0 is gone");
        }
    }

    @Test
    void aLoginBannerIsNoReasonForALaterLossAndATerminalIsNamed() throws Exception {
        Route route = host("a", "echo 'Authorised use only' >&2; exec \"$@\"");
        Path program = Files.writeString(folder.resolve("program"), "#!/bin/sh\nexit 3");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        try (Timeline timeline = LiveHosts.remote(
                List.of(new Route("a", route.via(), program.toString())), Wishes.NONE.withTrace(true))) {
            assertThatThrownBy(timeline::awaitEnd).hasMessageEndingWith("sh ended with status 3");
        }
        try (Timeline timeline =
                LiveHosts.remote(List.of(host("b", "printf '@verbscope-tools\\r\\n'; exec sleep 60")), Wishes.NONE)) {
            assertThatThrownBy(timeline::awaitEnd).hasMessageContaining("runs the command in a terminal");
        }
    }

    @Test
    void aRecordingAndAToolsListingShareATimelineWithTheirQpsLinkedAndNoKeys() throws Exception {
        var theirs = new Journal(new Source("", Origin.LIVE, ""));
        var history = new HostHistory(theirs);
        history.update(
                Listings.parse(ObjectId.host("its own name"), qp("RTR")).looks().getFirst(), 5);
        history.update(
                Listings.parse(ObjectId.host("its own name"), qp("RTS")).looks().getFirst(), 6);
        Recordings.save(theirs, folder.resolve("b.vsr"), Progress.NONE);
        List<Route> routes = List.of(
                host("a", tools(qp("RTS") + "\ndev rxe0 mrn 1 rkey 0x12f4 mrlen 16") + "exec sleep 60"),
                host("b", "echo @verbscope-recording; cat b.vsr; exec sleep 60"));
        try (Timeline timeline = LiveHosts.remote(routes, Wishes.NONE)) {
            await(timeline, () -> timeline.end() >= 4);
            State state = timeline.stateAt(3);
            assertThat(state.all(ObjectKind.QP))
                    .extracting(qp ->
                            qp.id() + " " + qp.attributes().text(Keys.STATE).orElse("") + " "
                                    + qp.attributes().text(Keys.PEER).orElse(""))
                    .containsExactly("a/rxe0/QP 0x11 RTS b/rxe0/QP 0x11", "b/rxe0/QP 0x11 RTS a/rxe0/QP 0x11");
            assertThat(state.all(ObjectKind.MR).getFirst().attributes().get("rkey"))
                    .isEqualTo(Facts.HIDDEN_KEY);
        }
    }

    @Test
    void aRequestThatTheHostCannotMeetIsRefusedAndChangesNothing() throws Exception {
        try (Timeline timeline =
                LiveHosts.remote(List.of(host("a", tools(qp("RTS")) + "exec sleep 60")), Wishes.NONE)) {
            await(timeline, () -> timeline.end() == 1);
            Requests requests = timeline.ability(Requests.class).orElseThrow();
            Requests.Request rings = requests.offered(
                            timeline.stateAt(0).all(ObjectKind.QP).getFirst().id())
                    .getFirst();
            assertThat(rings.title()).isEqualTo("Show this QP's rings");
            assertThatThrownBy(rings.action()::run).hasMessageContaining("need Verbscope on that host");
            await(timeline, () -> timeline.end() == 2);
            assertThat(summaries(timeline)).endsWith("Read a again");
            assertThat(requests.offered(null)).isNotEmpty().noneMatch(Requests.Request::active);
        }
    }

    @Test
    void hostsThatAreAllOutOfReachFailWithWhatWasSaid() throws IOException {
        try (Timeline timeline =
                LiveHosts.remote(List.of(host("a", "echo 'No route to host' >&2"), host("b", "exit 3")), Wishes.NONE)) {
            assertThatThrownBy(timeline::awaitEnd)
                    .hasMessageContaining("a: No route to host")
                    .hasMessageContaining("b: sh ended with status 3");
        }
    }

    @Test
    void aMachineWithNoDevicesSaysWhy() throws IOException {
        assertThat(LocalDevices.find("Mac OS X", folder).whyNone()).contains("this is Mac OS X");
        assertThat(LocalDevices.find("Linux", folder.resolve("absent")).whyNone())
                .contains("RDMA core is not loaded");
        assertThat(LocalDevices.find("Linux", folder).whyNone()).contains("rdma link add");
        Files.createDirectory(folder.resolve("mlx5_0"));
        assertThat(LocalDevices.find("Linux", folder)).isEqualTo(new LocalDevices(List.of("mlx5_0"), ""));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 15, 40, 900})
    void pollingStaysUnderATwentiethOfACoreAndIsNoSlowerThanItMustBe(long milliseconds) {
        var pacer = new Pacer();
        long cost = TimeUnit.MILLISECONDS.toNanos(milliseconds);
        long elapsed =
                IntStream.range(0, 100).mapToLong(_ -> pacer.period(cost)).sum();
        assertThat(100 * cost * 20).isLessThan(elapsed);
        assertThat(elapsed / 100).isLessThanOrEqualTo(Math.max(Wishes.USUAL_INTERVAL.toNanos(), 32 * cost));
    }
}
