package dev.verbscope.backends.live.device;

import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.scenario.Action;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Aeth;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Real devices as a scenario's rig. Their packets cannot be seen, so "nothing has been sent for a while" is judged by
 * our own QPs' PSNs, states and completions, and by how long their retry timers may run unseen.
 */
final class DeviceRig implements Rig, AutoCloseable {
    private static final long POLL_NANOS = 200_000;
    /** Quiet is counted in looks as well as time, since on a loaded machine time passes while no driver runs. */
    private static final int LOOKS_TO_SETTLE = 3;

    private static final int LOOKS_TO_BE_SURE = 20;
    private static final long LEAST_PATIENCE = TimeUnit.SECONDS.toNanos(1);
    private static final long MOST_PATIENCE = TimeUnit.SECONDS.toNanos(60);
    /** The kernel caches hardware counters for 10 ms. */
    private static final long COUNTER_CACHE_NANOS = 15_000_000;

    private static final int FIRST_ADDRESS = 0x0a4e_0001;
    private static final int MOST_REMEMBERED = 1 << 16;

    private static final long PRESENCE_PERIOD = TimeUnit.MILLISECONDS.toNanos(100);

    private final Scenario scenario;
    private final @Nullable Story story;
    private final Progress progress;
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final List<WatchedDevice> devices = new ArrayList<>();
    private final List<PortCounters> counters = new ArrayList<>();
    /** Progress that was seen before is a retry going round, and no sign that waiting will lead anywhere. */
    private final Set<Long> seen = new HashSet<>();

    private final long start = System.nanoTime();
    private Action.Run run = new Action.Run(FOREVER, FOREVER);
    private boolean linked;
    private long presentAt;

    /** With no story, nothing is told. */
    DeviceRig(Scenario scenario, @Nullable Story story, Progress progress) {
        this.scenario = scenario;
        this.story = story;
        this.progress = progress;
    }

    /** Deals the sides out to the endpoints in turn. */
    void open(List<Endpoint> chosen) {
        for (Side side : scenario.sides()) {
            Endpoint endpoint = chosen.get(side.index() % chosen.size());
            endpoints.add(endpoint);
            devices.add(
                    story == null
                            ? new WatchedDevice(endpoint, chosen)
                            : new NarratedDevice(endpoint, chosen, story, side.name()));
            counters.add(new PortCounters(endpoint));
        }
    }

    @Override
    public Verbs device(int side) {
        return devices.get(side);
    }

    @Override
    public long now() {
        return System.nanoTime() - start;
    }

    @Override
    public void settingUp(int line) {
        if (story != null) {
            story.settingUp(line);
        }
    }

    @Override
    public void begin(Op op, boolean resumed) {
        progress.advance(0, 0);
        checkPresence();
        seen.clear();
        run = op.action() instanceof Action.Run next ? next : run;
        if (story != null && !resumed) {
            linkPeers(story);
            story.begin(op);
        }
    }

    @Override
    public boolean pause(long deadline) {
        for (int quiet = 0, looks = 0;
                now() < deadline || (quiet < LOOKS_TO_SETTLE && looks < LOOKS_TO_BE_SURE);
                looks++) {
            quiet = progressed() ? 0 : quiet + 1;
        }
        return false;
    }

    @Override
    public Turn await(long deadline, int skip) {
        long began = now();
        boolean timed = run.durationNanos() != FOREVER;
        for (int quiet = 1; !(timed && now() >= deadline); quiet++) {
            if (progressed()) {
                return Turn.ACTIVITY;
            }
            boolean over = deadline == FOREVER || now() >= deadline;
            if (over
                    && !timed
                    && now() - began >= patience()
                    && quiet >= LOOKS_TO_SETTLE
                    && (quiet >= LOOKS_TO_BE_SURE || (deadline == FOREVER && confirmed()))) {
                break;
            }
        }
        if (story != null) {
            if (deadline == FOREVER
                    && scenario.autoPoll()
                    && waiting().findAny().isPresent()) {
                story.tell(Event.of(
                                EventKind.NOTE,
                                "Stopped waiting for sends that are still not complete after "
                                        + Quantities.duration(now() - began))
                        .severity(Severity.WARNING));
            }
            showCounters(story);
        }
        devices.forEach(WatchedDevice::forgetUnconfirmed);
        return Turn.QUIET;
    }

    private boolean confirmed() {
        return scenario.autoPoll() && devices.stream().noneMatch(WatchedDevice::hasUnconfirmed);
    }

    private boolean progressed() {
        LockSupport.parkNanos(POLL_NANOS);
        if (progress.cancelled()) {
            throw new CancellationException();
        } else if (seen.size() == MOST_REMEMBERED) {
            seen.clear();
        }
        checkPresence();
        long all = 0;
        for (WatchedDevice device : devices) {
            all = all * 0x9e37_79b9_7f4a_7c15L + device.look(scenario.autoPoll());
        }
        return seen.add(all);
    }

    private void checkPresence() {
        if (now() - presentAt > PRESENCE_PERIOD) {
            presentAt = now();
            if (devices.stream().anyMatch(WatchedDevice::removed)) {
                throw new InputException("a device was removed");
            }
        }
    }

    /** Tells of each device that has been removed, and returns their names. */
    List<String> tellRemovals() {
        var names = new LinkedHashSet<String>();
        for (int side = 0; side < devices.size(); side++) {
            if (devices.get(side).removed()) {
                names.add(endpoints.get(side).device());
                if (story != null) {
                    ObjectId device = narrated(side).id();
                    story.remove(device);
                    story.tell(Event.of(EventKind.DESTROYED, device.label() + " is gone")
                            .subject(device)
                            .severity(Severity.ERROR));
                }
            }
        }
        return List.copyOf(names);
    }

    private Stream<WatchedDevice.Qp> waiting() {
        return devices.stream()
                .flatMap(device -> device.qps().stream())
                .filter(qp -> qp.outstanding > 0 && qp.seen.state() == QpState.RTS);
    }

    /** How long sends may go on being retried. A timer that is longer than the run's idle time is not waited for. */
    private long patience() {
        long rnr = devices.stream()
                .flatMap(device -> device.qps().stream())
                .mapToLong(qp -> Aeth.rnrNanos(qp.seen.get(QpField.MIN_RNR_TIMER)))
                .max()
                .orElse(0);
        return Math.min(
                MOST_PATIENCE,
                waiting()
                        .mapToLong(qp -> {
                            int timeout = qp.seen.get(QpField.TIMEOUT);
                            long ack = timeout == 0 ? 0 : Aeth.ackTimeoutNanos(timeout);
                            // The specification lets the real ACK timeout be up to four times the stated one.
                            long retries = (ack < run.idleNanos() ? 4 * ack * (qp.seen.get(QpField.RETRY_CNT) + 1) : 0)
                                    + (rnr < run.idleNanos() ? 2 * rnr * (qp.seen.get(QpField.RNR_RETRY) + 1) : 0);
                            return Math.max(
                                    qp.request.type() == QpType.RC ? retries : 0,
                                    run.idleNanos() == FOREVER ? LEAST_PATIENCE : 0);
                        })
                        .max()
                        .orElse(0));
    }

    @Override
    public void end(@Nullable String stopped) {
        LockSupport.parkNanos(COUNTER_CACHE_NANOS);
        if (story != null) {
            linkPeers(story);
            progressed();
            showCounters(story);
        }
    }

    /** Gives the stored GRHs the addresses that the sides have in a simulation: 10.78.0.1, 10.78.0.2 and so on. */
    void readdressStoredHeaders() {
        for (Side side : scenario.sides()) {
            devices.get(side.index())
                    .readdressStoredHeaders(
                            FIRST_ADDRESS + side.peers().getFirst().side(), FIRST_ADDRESS + side.index());
        }
    }

    @Override
    public Map<String, Long> counters(int side) {
        return counters.get(side).rises();
    }

    private void showCounters(Story told) {
        for (int side = 0; side < devices.size(); side++) {
            ObjectId device = narrated(side).id();
            told.count(
                    device.child(ObjectKind.PORT, endpoints.get(side).port()),
                    counters.get(side).values());
            told.tellIfChanged(device.root());
        }
    }

    private void linkPeers(Story told) {
        if (linked) {
            return;
        }
        linked = true;
        List<List<ObjectId>> qps = IntStream.range(0, devices.size())
                .mapToObj(this::narrated)
                .map(device -> device.qps().stream()
                        .map(qp -> device.idOf(qp.made.handle()))
                        .toList())
                .toList();
        for (Side side : scenario.sides()) {
            for (int qp = 0; qp < side.peers().size(); qp++) {
                Side.QpName peer = side.peers().get(qp);
                told.describe(
                        qps.get(side.index()).get(qp),
                        Values.of(Keys.PEER, new Value.Link(qps.get(peer.side()).get(peer.qp()))));
            }
        }
    }

    private NarratedDevice narrated(int side) {
        return (NarratedDevice) devices.get(side);
    }

    @Override
    public void close() {
        devices.forEach(WatchedDevice::close);
    }
}
