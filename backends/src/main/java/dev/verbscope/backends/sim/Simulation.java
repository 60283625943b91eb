package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.Checkpoints.Block;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.scenario.Action;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.PacketTap;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.GrowingTimeline;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A scenario played on an engine. The first pass only counts events and keeps checkpoints; any event or state is made
 * on demand, by replaying from the checkpoint before it.
 */
public final class Simulation extends GrowingTimeline {
    /** The worlds at some positions of a range, which the charts of many objects share. */
    private record Sampled(long from, long to, int most, List<World> worlds) {}

    private static final long OPERATIONS_FOR_A_GUESS = 64;

    private final Scenario scenario;
    private final Engine engine;
    private final Run beginning;
    private final Checkpoints checkpoints;
    private final Directory directory = new Directory();
    private volatile @Nullable Sampled sampled;
    /** The world after the last event, once the scenario has ended. */
    private volatile @Nullable World ended;

    private Simulation(Source source, Scenario scenario, Engine engine, Run run) {
        super(source);
        this.scenario = scenario;
        this.engine = engine;
        beginning = run.fork();
        checkpoints = new Checkpoints(run);
        addAbility(new Steerer(this));
    }

    /**
     * Starts a simulation, which runs in the background.
     *
     * @param engineName null for the one that the scenario names
     * @throws InputException if the scenario is wrong, or there is no such engine
     */
    public static Simulation start(String title, String text, @Nullable String engineName) {
        try {
            return start(title, Scenario.parse(text), engineName);
        } catch (InputException e) {
            throw e.in(title);
        }
    }

    public static Simulation start(String title, Scenario scenario, @Nullable String engineName) {
        Engine engine = engineName != null
                ? Engine.named(engineName, 0)
                : Engine.named(scenario.engine(), scenario.root().get("engine").line());
        var run = new Run(scenario, engine, false);
        Source source = new Source(title, Origin.SIMULATED, engine.name())
                .withScript(scenario.text())
                .withNotes(engine.notes());
        var simulation = new Simulation(source, scenario, engine, run);
        simulation.start(progress -> simulation.play(run, progress));
        return simulation;
    }

    public Scenario scenario() {
        return scenario;
    }

    public Engine engine() {
        return engine;
    }

    /** The run so far. */
    public Totals totals() {
        return Totals.of(worldAt(Long.MAX_VALUE), scenario);
    }

    /** Plays it once more on this thread, and returns what the scenario format calls {@code observed}. */
    public Map<String, Object> observe() {
        var run = new Run(scenario, engine, true);
        while (run.player.stride()) {}
        return run.player.observed();
    }

    /** Plays it once more on this thread, and shows a tap every packet. */
    public void tap(PacketTap tap, Progress progress) {
        Run run = beginning.fork();
        Fabric.of(run.world).tap(tap);
        for (long steps = 0; run.player.stride(); steps++) {
            if (steps % 4096 == 0) {
                progress.advance(run.world.events(), end());
            }
        }
    }

    @Override
    public long end() {
        return checkpoints.end();
    }

    @Override
    public State stateAt(long index) {
        return new WorldState(worldAt(index), directory);
    }

    @Override
    public void scan(long from, long to, EventMask wanted, Predicate<Event> visitor) {
        List<Block> blocks = checkpoints.blocks();
        for (Block block : overlapping(blocks, from, to)) {
            if (wanted.acceptsAny(block.kinds(), 0)
                    && !new Replay(block.start(), from, Math.min(to, block.end()), wanted, visitor).play()) {
                return;
            }
        }
    }

    @Override
    public void changes(long from, long to, ChangeVisitor visitor) {
        List<Block> blocks = overlapping(checkpoints.blocks(), from, to);
        if (!blocks.isEmpty()) {
            var tracker = new ChangeTracker(worldAt(from - 1));
            var world = new World[1];
            // From before the previous event, so that every edit since that one is seen.
            var replay = new Replay(
                    checkpointBefore(from - 1),
                    from,
                    Math.min(to, blocks.getLast().end()),
                    EventMask.ALL,
                    event -> visitor.visit(event, tracker.eventHappened(world[0])));
            world[0] = replay.world();

            replay.play(() -> tracker.stepEnded(world[0]));
        }
    }

    @Override
    public List<Sample> history(ObjectId id, long from, long to, int most) {
        long start = Math.max(from, 0);
        long end = Math.min(to, end());
        Sampled known = sampled;
        if (known == null || known.from() != start || known.to() != end || known.most() != most) {
            known = new Sampled(start, end, most, sample(start, end, most));
            sampled = known;
        }
        var samples = new ArrayList<Sample>();
        for (World world : known.worlds()) {
            new WorldState(world, directory)
                    .object(id)
                    .ifPresent(object ->
                            samples.add(new Sample(world.latest(), world.now(), object.counters(), object.gauges())));
        }
        return samples;
    }

    @Override
    public Severity worst(long from, long to) {
        Severity worst = Severity.INFO;
        for (Block block : overlapping(checkpoints.blocks(), from, to)) {
            boolean large = to - from >= 1024 && 8 * (to - from) >= block.end() - block.first();
            for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTICE)) {
                EventMask wanted = EventMask.ALL.atLeast(severity);
                if (!worst.atLeast(severity)
                        && wanted.acceptsAny(block.kinds(), 0)
                        && (large
                                || !events(Math.max(from, block.first()), Math.min(to, block.end()), wanted, 1)
                                        .isEmpty())) {
                    worst = severity;
                }
            }
        }
        return worst;
    }

    /** The checkpoint from which an event can be reached; the last event's, for one past the end. */
    Run checkpointBefore(long index) {
        List<Block> blocks = checkpoints.blocks();
        return blocks.isEmpty()
                ? beginning
                : blocks.get(Math.min(Checkpoints.find(blocks, index), blocks.size() - 1))
                        .start();
    }

    World worldAt(long index) {
        long last = Math.min(index, end() - 1);
        World atEnd = ended;
        if (atEnd != null && last == atEnd.latest()) {
            return atEnd;
        }
        return last < 0 ? beginning.world : Replay.to(checkpointBefore(last), last);
    }

    /** A checkpoint stands in for a position wherever one lies since the position before. */
    private List<World> sample(long start, long end, int most) {
        var worlds = new ArrayList<World>();
        long count = Math.min(end - start, most);
        long previous = start - 1;
        for (long i = 0; i < count; i++) {
            long index = Sample.position(start, end - start, count, i);
            World checkpoint = checkpointBefore(index).world;
            World world = i > 0 && i < count - 1 && checkpoint.latest() > previous ? checkpoint : worldAt(index);
            worlds.add(world);
            previous = index;
        }
        return worlds;
    }

    private static List<Block> overlapping(List<Block> blocks, long from, long to) {
        if (to <= Math.max(from, 0)) {
            return List.of();
        }
        return blocks.subList(
                Checkpoints.find(blocks, from), Math.min(Checkpoints.find(blocks, to - 1) + 1, blocks.size()));
    }

    private Status play(Run run, Progress progress) {
        long total = count(scenario.ops());
        try {
            for (long due = checkpoints.due(); run.player.stride(); ) {
                if (run.world.events() >= due && Checkpoints.worthClosing(run, due)) {
                    checkpoints.close(run);
                    long done = run.player.operationsDone();
                    if (done >= OPERATIONS_FOR_A_GUESS) {
                        checkpoints.expect((long) ((double) run.world.events() * (double) total / (double) done));
                    }
                    due = checkpoints.due();
                    progress.advance(done, total);
                }
            }
        } finally {
            if (run.world.events() > end()) {
                checkpoints.close(run);
            }
        }
        ended = run.world;
        return run.player.stopped().map(Status::partial).orElse(Status.DONE);
    }

    private static long count(List<Op> ops) {
        return ops.stream()
                .mapToLong(op ->
                        op.action() instanceof Action.Repeat repeat ? 1 + repeat.times() * count(repeat.ops()) : 1)
                .sum();
    }
}
