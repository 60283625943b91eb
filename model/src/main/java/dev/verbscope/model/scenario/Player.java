package dev.verbscope.model.scenario;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.verbs.Verbs;
import java.util.List;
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

    /** A place in a list of operations, inside the repeat that holds it. */
    private record Position(
            List<Op> ops, int next, long lapsLeft, @Nullable Position outer) {}

    /** An operation under way. */
    private static final class Doing {
        final Op op;
        final long start;
        long turns;
        long packets;
        long quietAt = UNSET;

        Doing(Op op, long start) {
            this.op = op;
            this.start = start;
        }

        static @Nullable Doing copy(@Nullable Doing from) {
            if (from == null) {
                return null;
            }
            var copy = new Doing(from.op, from.start);
            copy.turns = from.turns;
            copy.packets = from.packets;
            copy.quietAt = from.quietAt;
            return copy;
        }
    }

    private static final long UNSET = -1;
    private static final int TURNS_IN_A_STRIDE = 64;
    /** How long the recorder of the real driver waits for a packet that is to be moved. */
    private static final long RECORDERS_PATIENCE = 3_000_000_000L;

    private final Scenario scenario;
    private final Rig rig;
    private final Bindings bindings;
    private final Caller caller;
    private final @Nullable Observer observer;

    private Phase phase = Phase.SETUP;
    private int setupSteps;
    private Position position;
    private @Nullable Doing doing;
    private @Nullable Doing interrupt;
    private long opsDone;
    private int interruptsBegun;
    private long settledAt;
    private boolean echo;
    private @Nullable String stopped;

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
        position = new Position(scenario.ops(), 0, 1, null);
    }

    private Player(Player from, Rig rig) {
        this.rig = rig;
        scenario = from.scenario;
        bindings = from.bindings;
        observer = null;
        caller = from.caller.fork(rig);
        phase = from.phase;
        setupSteps = from.setupSteps;
        position = from.position;
        doing = Doing.copy(from.doing);
        interrupt = Doing.copy(from.interrupt);
        opsDone = from.opsDone;
        interruptsBegun = from.interruptsBegun;
        settledAt = from.settledAt;
        echo = from.echo;
        stopped = from.stopped;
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
                    collect();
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
        return Optional.ofNullable(stopped);
    }

    /** Empty unless an interrupt could cut in right now. */
    public Optional<Moment> moment() {
        if (phase != Phase.READY || echo || interrupt != null || interruptDue()) {
            return Optional.empty();
        }
        return Optional.of(new Moment(opsDone, doing == null ? 0 : doing.turns, interruptsBegun));
    }

    /** Whether nothing is left but the last poll. */
    public boolean aboutToEnd() {
        return doing == null && interruptsBegun == scenario.interrupts().size() && !hasNext();
    }

    public long operationsDone() {
        return opsDone;
    }

    /** Where a rig that holds packets reports them; null unless observing. */
    public @Nullable PacketTap tap() {
        return observer;
    }

    /** What an observing player saw, once it has ended: maps, lists, strings and numbers, as the format has them. */
    public Map<String, Object> observed() {
        return requireNonNull(observer, "not observing").document(caller, stopped);
    }

    private void act(int turns) {
        if (echo) {
            echo = rig.carry(Fate.DELIVERED, 0);
            settle();
            return;
        }
        if (interrupt == null
                && (interruptDue()
                        || (doing == null
                                && !hasNext()
                                && interruptsBegun < scenario.interrupts().size()))) {
            interrupt = begin(scenario.interrupts().get(interruptsBegun++).op());
        } else if (interrupt == null && doing == null) {
            if (!hasNext()) {
                end(null);
                return;
            }
            if (observer != null && position.outer() == null) {
                observer.during(position.next());
            }
            Op op = position.ops().get(position.next());
            position = new Position(position.ops(), position.next() + 1, position.lapsLeft(), position.outer());
            doing = begin(op);
        }
        Doing current = interrupt != null ? interrupt : requireNonNull(doing);
        boolean finished = turn(current, turns);
        current.turns++;
        if (phase == Phase.ENDED) {
            return;
        } else if (finished && interrupt != null) {
            interrupt = null;
            if (doing != null) {
                rig.begin(doing.op, true);
            }
        } else if (finished) {
            doing = null;
            opsDone++;
        }
        settle();
    }

    private boolean interruptDue() {
        if (interruptsBegun == scenario.interrupts().size()) {
            return false;
        }
        Scenario.Interrupt next = scenario.interrupts().get(interruptsBegun);
        return opsDone > next.afterOps()
                || (opsDone == next.afterOps() && (doing == null ? 0 : doing.turns) >= next.afterTurns());
    }

    /** Steps out of repeats that are over. */
    private boolean hasNext() {
        while (position.next() == position.ops().size()) {
            Position outer = position.outer();
            if (outer == null) {
                return false;
            }
            position =
                    position.lapsLeft() > 1 ? new Position(position.ops(), 0, position.lapsLeft() - 1, outer) : outer;
        }
        return true;
    }

    private Doing begin(Op op) {
        rig.begin(op, false);
        return new Doing(op, rig.now());
    }

    /** Takes an operation at least one turn further; true if that finished it. */
    private boolean turn(Doing current, int most) {
        Op op = current.op;
        return switch (op.action()) {
            case Action.Run run -> run(current, run, mayStride() ? most : 1);
            case Action.Call call -> {
                rig.calling();
                caller.call(op, call, call.targets().get((int) current.turns));
                yield current.turns + 1 == call.targets().size();
            }
            case Action.Carry carry -> {
                requirePackets(op);
                long patience = scenario.spelledOut() ? RECORDERS_PATIENCE : Rig.FOREVER;
                yield current.packets == carry.count()
                        ? finish(current)
                        : !move(current, carry.fate(), carry.skip(), patience, Rig.FOREVER);
            }
            case Action.Single single -> {
                requirePackets(op);
                int place = rig.placeOf(single.packet());
                if (place >= 0 && (single.fate() == Fate.DELIVERED || single.fate() == Fate.DROPPED)) {
                    echo = rig.carry(single.fate(), place);
                } else if (place >= 0) {
                    rig.doom(single.fate(), place);
                }
                current.packets = place >= 0 ? 1 : 0;
                yield finish(current);
            }
            case Action.Reorder reorder -> {
                requirePackets(op);
                int place = reorder.packet() >= 0 ? rig.placeOf(reorder.packet()) : reorder.skip();
                current.packets = place >= 0 && rig.holdBack(place, reorder.behind()) ? 1 : 0;
                yield finish(current);
            }
            case Action.Repeat repeat -> {
                if (repeat.times() > 0) {
                    position = new Position(repeat.ops(), 0, repeat.times(), position);
                }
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
        return scenario.pauseNanos() == 0
                && (interruptsBegun == scenario.interrupts().size()
                        || scenario.interrupts().get(interruptsBegun).afterOps() > opsDone);
    }

    /** Takes turns for as long as the devices settle with nothing to tell; true if the operation is over. */
    private boolean run(Doing current, Action.Run run, int most) {
        long end = later(current.start, run.durationNanos());
        for (int left = most - 1; move(current, Fate.DELIVERED, 0, run.idleNanos(), end); left--) {
            if (left == 0 || echo) {
                return false;
            }
            int delivered = run.idleNanos() == Rig.FOREVER ? rig.deliver(left, end) : 0;
            current.turns += delivered;
            current.packets += delivered;
            left -= delivered;
            if (left == 0 || !rig.settleQuietly()) {
                return false;
            }
            current.turns++;
        }
        return true;
    }

    /** Waits for the next packet or timer; false, with the result reported, if the operation is over. */
    private boolean move(Doing current, Fate fate, int skip, long patience, long end) {
        if (current.quietAt == UNSET) {
            current.quietAt = later(rig.now(), patience);
        }
        String stuck = end == Rig.FOREVER ? rig.stuck() : null;
        if (stuck != null) {
            finish(current);
            end("Stopped in line " + current.op.line() + ", which would never end: " + stuck);
            return false;
        }
        switch (rig.await(Math.min(current.quietAt, end), skip)) {
            case PACKET -> {
                echo = rig.carry(fate, skip);
                current.packets++;
                current.quietAt = UNSET;
            }
            case ACTIVITY -> current.quietAt = rig.holdsPackets() ? current.quietAt : UNSET;
            case QUIET -> {
                return !finish(current);
            }
        }
        return true;
    }

    private boolean finish(Doing current) {
        if (observer != null) {
            observer.result(rig.holdsPackets() ? Map.of("packets", current.packets) : Map.of());
        }
        return true;
    }

    private static long later(long time, long wait) {
        return wait > Rig.FOREVER - time ? Rig.FOREVER : time + wait;
    }

    private static void refuseCongestionControl(Node owner) {
        Node choice = owner.get("congestion");
        if (choice.present() && !choice.is("none")) {
            throw choice.error(
                    "congestion needs a simulated engine: verbs has no call that chooses it on a real device");
        }
    }

    private void requirePackets(Op op) {
        if (!rig.holdsPackets()) {
            throw op.node().error(op.name() + " needs a simulated engine: the packets of real devices cannot be held");
        }
    }

    private void settle() {
        phase = Phase.SETTLING;
        settledAt = rig.now() + scenario.pauseNanos();
    }

    private void collect() {
        if (!rig.hasNews()) {
            return;
        }
        for (int side = 0; side < bindings.sides.length; side++) {
            int news = rig.takeNews(side);
            if ((news & Rig.EVENTS) != 0) {
                Verbs verbs = rig.device(side);
                for (var event = verbs.nextEvent(); event.isPresent(); event = verbs.nextEvent()) {
                    if (observer != null) {
                        observer.event(side, event.get());
                    }
                }
            }
            if ((news & Rig.COMPLETIONS) != 0 && scenario.autoPoll()) {
                empty(side);
            }
            if ((news & Rig.STATES) != 0 && observer != null) {
                observer.lookAtStates(side, caller);
            }
        }
    }

    private void empty(int side) {
        caller.poll(side, false, Integer.MAX_VALUE);
        if (scenario.sides().get(side).receiveCq() != Side.SHARED) {
            caller.poll(side, true, Integer.MAX_VALUE);
        }
    }

    private void end(@Nullable String reason) {
        stopped = reason;
        if (observer != null) {
            observer.during("end");
        }
        for (int side = 0; side < bindings.sides.length; side++) {
            empty(side);
        }
        rig.end(reason);
        phase = Phase.ENDED;
    }
}
