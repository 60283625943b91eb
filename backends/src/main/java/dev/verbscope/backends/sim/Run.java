package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.congestion.Offer;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.SimVerbs;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Player;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scenario under way in a world: the rig that its player plays on. One that is kept as a checkpoint never steps. */
final class Run implements Rig {
    /** So many turns of one operation with no request getting further mean that it will never end. */
    private static final long MOST_TURNS_IN_VAIN = 1_000_000;

    final World world;
    final Player player;

    private final int[] devices;
    private final @Nullable SimVerbs[] verbs;
    /** As last edited; every packet needs it twice. */
    private Fabric fabric;

    private long progress;
    private long turnsInVain;

    Run(Scenario scenario, Engine engine, boolean observing) {
        world = new World();
        fabric = world.add(Fabric.create(scenario));
        fabric.opened();
        devices = new int[scenario.sides().size()];
        verbs = new SimVerbs[devices.length];
        for (Side side : scenario.sides()) {
            devices[side.index()] = Device.open(
                            world, engine.drivers().apply(scenario, side), side, new Offer(scenario, side))
                    .handle();
        }
        player = new Player(scenario, this, observing);
        edited().tap(player.tap());
    }

    private Run(Run from) {
        world = from.world.fork();
        fabric = fabric();
        devices = from.devices;
        verbs = new SimVerbs[devices.length];
        progress = from.progress;
        turnsInVain = from.turnsInVain;
        player = from.player.fork(this);
    }

    /** See {@link World#fork}. */
    Run fork() {
        return new Run(this);
    }

    Fabric fabric() {
        return world.read(Fabric.HANDLE, Fabric.class);
    }

    @SuppressWarnings("ReferenceEquality")
    private Fabric edited() {
        Fabric now = world.edit(fabric);
        if (now != fabric) {
            fabric = now;
        }
        return now;
    }

    @Override
    public SimVerbs device(int side) {
        SimVerbs known = verbs[side];
        if (known == null) {
            known = new SimVerbs(world, devices[side]);
            verbs[side] = known;
        }
        return known;
    }

    @Override
    public long now() {
        return world.now();
    }

    @Override
    public Turn await(long deadline, int skip) {
        Fabric fabric = edited();
        long arrival = fabric.inFlight() > skip ? fabric.arrival(skip) : FOREVER;
        countTurn();
        if (world.fireTimer(Math.min(arrival, deadline))) {
            return Turn.ACTIVITY;
        } else if (arrival != FOREVER && arrival <= deadline) {
            return Turn.PACKET;
        } else if (deadline != FOREVER) {
            world.advance(deadline);
        }
        return Turn.QUIET;
    }

    @Override
    public boolean pause(long deadline) {
        if (world.fireTimer(deadline)) {
            return true;
        }
        world.advance(deadline);
        return false;
    }

    @Override
    public boolean work() {
        return world.work();
    }

    @Override
    public boolean settleQuietly() {
        return (world.idle() || (world.work() && world.idle())) && !world.news;
    }

    @Override
    public int deliver(int most, long deadline) {
        Fabric fabric = edited();
        int delivered = 0;
        while (delivered < most
                && settleQuietly()
                && fabric.deliversBy(Math.min(deadline, world.firstTimer() - 1))
                && stuck() == null) {
            countTurn();
            fabric.carry(Fate.DELIVERED, 0);
            delivered++;
        }
        return delivered;
    }

    private void countTurn() {
        turnsInVain = progress == world.progress ? turnsInVain + 1 : 0;
        progress = world.progress;
    }

    @Override
    public void settingUp(int line) {
        world.line = line;
        world.cause = Event.NO_CAUSE;
    }

    @Override
    public void begin(Op op, boolean resumed) {
        world.line = op.line();
        world.cause = Event.NO_CAUSE;
        if (!resumed && world.count(EventKind.OPERATION, Severity.INFO)) {
            Event.Builder event = world.event(null, op.summary()).field(Keys.OPERATION, Value.text(op.name()));
            world.emit(op.say().isEmpty() ? event : event.field(Keys.SAY, Value.text(op.say())));
        }
        world.operation = resumed ? world.operation : world.latest();
        world.stuck = null;
        turnsInVain = 0;
    }

    @Override
    public void calling() {
        world.cause = world.operation;
    }

    @Override
    public void end(@Nullable String stopped) {
        world.cause = Event.NO_CAUSE;
        int left = fabric().inFlight();
        if (world.count(EventKind.NOTE, stopped == null ? Severity.INFO : Severity.ERROR)) {
            String finished = "The scenario has ended"
                    + (left == 0 ? "" : ", with " + Words.count(left, "packet") + " still in flight");
            world.emit(
                    stopped == null
                            ? world.event(null, finished)
                            : world.event(null, stopped).field(Keys.REASON, Value.text(stopped)));
        }
    }

    @Override
    public boolean hasNews() {
        boolean news = world.news;
        world.news = false;
        return news;
    }

    @Override
    public int takeNews(int side) {
        return device(side).device().takeNews(world);
    }

    @Override
    public @Nullable String stuck() {
        return turnsInVain > MOST_TURNS_IN_VAIN
                ? "it has reached the limit of " + Quantities.grouped(MOST_TURNS_IN_VAIN)
                        + " packets and timeouts with no request getting further."
                : world.stuck;
    }

    @Override
    public boolean holdsPackets() {
        return true;
    }

    @Override
    public boolean carry(Fate fate, int place) {
        return edited().carry(fate, place);
    }

    @Override
    public void doom(Fate fate, int place) {
        edited().doom(fate, place);
    }

    @Override
    public boolean holdBack(int place, int behind) {
        return edited().holdBack(place, behind);
    }

    @Override
    public int placeOf(long packet) {
        return fabric().placeOf(packet);
    }

    @Override
    public Map<String, Long> counters(int side) {
        Device device = world.read(devices[side], Device.class);
        return device.driver.counters(world, device);
    }

    @Override
    public void querying(int side, int qp) {
        world.edit(qp, Qp.class).queried();
    }

    @Override
    public void perform(Op op, int side, int qp) {
        world.edit(qp, Qp.class).perform(op);
    }
}
