package dev.verbscope.model.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plays a scenario on a {@link Rig}, in small steps. Between any two it can be forked, which is how a simulation
 * keeps checkpoints. After each operation and each delivery the devices go idle, and then CQs and events are read.
 */
public final class Player {
    /** A point where an interrupt can cut in, and how many have cut in by then. */
    public record Moment(long afterOps, long afterTurns, int interrupts) {}

    private enum Phase {
        SETUP,
        SETTLING,
        READY,
        ENDED
    }

    private static final int TURNS_IN_A_STRIDE = 64;

    private final Scenario scenario;
    private final Rig rig;
    private final Bindings bindings;
    private final Agenda agenda;
    private final Caller caller;
    private final Courier courier;
    private final Collector collector;
    private final @Nullable Observer observer;

    private Phase phase = Phase.SETUP;
    private int setupSteps;
    private @Nullable Doing doing;
    private @Nullable Doing interrupt;
    private long settledAt;

    /** With {@code observing}, it notes all that happens for {@link #observed}, which takes memory. */
    public Player(Scenario scenario, Rig rig, boolean observing) {
        this.scenario = scenario;
        this.rig = rig;
        if (!rig.holdsPackets()) {
            refuseCongestionControl(scenario.setup());
            scenario.sides().forEach(side -> refuseCongestionControl(side.node()));
        }
        bindings = new Bindings(scenario);
        observer = observing ? new Observer(bindings, rig) : null;
        caller = new Caller(bindings, rig, observer);
        agenda = new Agenda(scenario);
        courier = new Courier(scenario, rig, observer);
        collector = new Collector(scenario, rig, caller, observer);
    }

    private Player(Player from, Rig rig) {
        this.rig = rig;
        scenario = from.scenario;
        bindings = from.bindings;
        observer = null;
        caller = from.caller.fork(rig);
        agenda = new Agenda(from.agenda);
        courier = new Courier(from.courier, rig);
        collector = new Collector(scenario, rig, caller, null);
        phase = from.phase;
        setupSteps = from.setupSteps;
        doing = Doing.copy(from.doing);
        interrupt = Doing.copy(from.interrupt);
        settledAt = from.settledAt;
    }

    /** A player at the same point that goes on by itself, on a fork of the rig. It does not observe. */
    public Player fork(Rig forked) {
        return new Player(this, forked);
    }

    /**
     * Does a little; false once the scenario is over.
     *
     * @throws InputException with the line, if the setup is refused or an operation cannot be done
     */
    public boolean step() {
        return step(1);
    }

    /** As {@link #step}, but faster, since it may pass over some of the points where an interrupt could cut in. */
    public boolean stride() {
        return step(TURNS_IN_A_STRIDE);
    }

    private boolean step(int turns) {
        if (rig.work()) {
            return true;
        }
        switch (phase) {
            case READY -> act(turns);
            case SETTLING -> {
                if (scenario.pauseNanos() == 0 || !rig.pause(settledAt)) {
                    collector.collect();
                    phase = Phase.READY;
                }
            }
            case SETUP -> {
                bindings.setUp(rig, setupSteps++);
                if (setupSteps == bindings.setupSteps()) {
                    settle();
                }
            }
            case ENDED -> {
                return false;
            }
        }
        return true;
    }

    /** Why the scenario was stopped before its end, if it was. */
    public Optional<String> stopped() {
        return Optional.ofNullable(courier.stopped);
    }

    /** Empty unless an interrupt could cut in right now. */
    public Optional<Moment> moment() {
        if (phase != Phase.READY || courier.echo || interrupt != null || agenda.interruptDue(turnsTaken())) {
            return Optional.empty();
        }
        return Optional.of(new Moment(agenda.opsDone, turnsTaken(), agenda.interruptsBegun));
    }

    /** Whether nothing is left but the last poll. */
    public boolean aboutToEnd() {
        return doing == null && !agenda.hasInterrupt() && !agenda.hasOp();
    }

    public long operationsDone() {
        return agenda.opsDone;
    }

    /** Where a rig that holds packets reports them; null unless observing. */
    public @Nullable PacketTap tap() {
        return observer;
    }

    /** What an observing player saw, once it has ended: maps, lists, strings and numbers, as the format has them. */
    public Map<String, Object> observed() {
        return requireNonNull(observer, "not observing").document(caller, courier.stopped);
    }

    private void act(int turns) {
        if (courier.echo) {
            courier.deliverEcho();
            settle();
            return;
        }
        if (interrupt == null
                && (agenda.interruptDue(turnsTaken()) || (doing == null && !agenda.hasOp() && agenda.hasInterrupt()))) {
            interrupt = begin(agenda.takeInterrupt());
        } else if (interrupt == null && doing == null) {
            if (!agenda.hasOp()) {
                end();
                return;
            }
            doing = begin(agenda.takeOp(observer));
        }
        Doing current = interrupt != null ? interrupt : requireNonNull(doing);
        boolean finished = turn(current, turns);
        if (courier.stopped != null) {
            end();
            return;
        }
        current.turns++;
        if (finished && interrupt != null) {
            interrupt = null;
            if (doing != null) {
                rig.begin(doing.op, true);
            }
        } else if (finished) {
            doing = null;
            agenda.opsDone++;
        }
        settle();
    }

    private long turnsTaken() {
        return doing == null ? 0 : doing.turns;
    }

    private Doing begin(Op op) {
        rig.begin(op, false);
        return new Doing(op, rig.now());
    }

    /** Takes an operation at least one turn further; true if that finished it. */
    private boolean turn(Doing current, int most) {
        Op op = current.op;
        return switch (op.action()) {
            case Action.Run run -> courier.run(current, run, mayStride() ? most : 1);
            case Action.Call call -> {
                rig.calling();
                caller.call(op, call, call.targets().get((int) current.turns));
                yield current.turns + 1 == call.targets().size();
            }
            case Action.Carry carry -> courier.carry(current, carry);
            case Action.Single single -> courier.single(current, single);
            case Action.Reorder reorder -> courier.reorder(current, reorder);
            case Action.Repeat repeat -> {
                agenda.enter(repeat);
                yield true;
            }
            case Action.Note _ -> {
                if (observer != null) {
                    observer.result(Map.of());
                }
                yield true;
            }
        };
    }

    private boolean mayStride() {
        return scenario.pauseNanos() == 0 && !agenda.interruptDue(Long.MAX_VALUE);
    }

    private static void refuseCongestionControl(Node owner) {
        Node choice = owner.get("congestion");
        if (choice.present() && !choice.is("none")) {
            throw choice.error(
                    "congestion needs a simulated engine: verbs has no call that chooses it on a real device");
        }
    }

    private void settle() {
        phase = Phase.SETTLING;
        settledAt = rig.now() + scenario.pauseNanos();
    }

    private void end() {
        if (observer != null) {
            observer.during("end");
        }
        collector.emptyAll();
        rig.end(courier.stopped);
        phase = Phase.ENDED;
    }
}
