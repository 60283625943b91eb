package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.Trace;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Severity;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Runs a fork of a checkpoint through a range of events, making those that are wanted, and stops dead after the last. */
final class Replay implements Trace.Watcher {
    /** Leaves the engine in the middle of a step, where its state is that after the event. */
    private static final class Halt extends RuntimeException {
        private static final long serialVersionUID = 1;

        Halt() {
            super(null, null, false, false);
        }
    }

    private final Run run;
    private final long to;
    private final EventMask wanted;
    private final Predicate<Event> visitor;
    private boolean declined;

    Replay(Run start, long from, long to, EventMask wanted, Predicate<Event> visitor) {
        this.run = start.fork();
        this.to = to;
        this.wanted = wanted;
        this.visitor = visitor;
        run.world.watch(from, this);
    }

    /** The world just after an event. */
    static World to(Run start, long index) {
        var replay = new Replay(start, index, index + 1, EventMask.of(), _ -> true);
        replay.play();
        return replay.world();
    }

    World world() {
        return run.world;
    }

    /** Plays the range; false if the visitor asked to stop. */
    boolean play() {
        return playBy(run.player::stride);
    }

    /** As {@link #play()}, in the smallest steps. */
    boolean play(Runnable betweenSteps) {
        return playBy(() -> {
            betweenSteps.run();
            return run.player.step();
        });
    }

    private boolean playBy(BooleanSupplier step) {
        try {
            while (step.getAsBoolean()) {}
        } catch (Halt e) {
            return !declined;
        }
        throw new IllegalStateException("a replay ended before event " + to);
    }

    @Override
    public boolean wants(long index, EventKind kind, Severity severity) {
        boolean wants = wanted.accepts(kind, severity);
        if (!wants && index + 1 == to) {
            throw new Halt();
        }
        return wants;
    }

    @Override
    public void see(Event event) {
        declined = !visitor.test(event);
        if (declined || event.index() + 1 == to) {
            throw new Halt();
        }
    }
}
