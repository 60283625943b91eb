package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Branches;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Acts on a simulation by writing the act into its scenario, so that the result can be run, saved and shared. */
final class Steerer implements Steering {
    private final Simulation simulation;

    Steerer(Simulation simulation) {
        this.simulation = simulation;
    }

    @Override
    public Scenario scenario() {
        return simulation.scenario();
    }

    @Override
    public String engine() {
        return simulation.engine().name();
    }

    @Override
    public String counterpart() {
        return engine().equals("spec") ? "rxe" : "spec";
    }

    @Override
    public List<Steering.Engine> engines() {
        return dev.verbscope.backends.sim.Engine.all().stream()
                .map(each -> new Steering.Engine(each.name(), each.description()))
                .toList();
    }

    @Override
    public List<InFlight> inFlight(long index) {
        Run run = restingAt(index);
        Fabric fabric = run.fabric();
        var packets = new ArrayList<InFlight>();
        for (int place = 0; place < fabric.inFlight(); place++) {
            Packet packet = fabric.packet(place);
            packets.add(new InFlight(packet.number, packet.event));
        }
        return packets;
    }

    @Override
    public Optional<String> target(ObjectId qp) {
        if (qp.kind() != ObjectKind.QP) {
            return Optional.empty();
        }
        // Among the parts, since a state no longer shows a QP that has been destroyed by then.
        World world = simulation.worldAt(Long.MAX_VALUE);
        return IntStream.range(0, world.size())
                .mapToObj(handle -> world.read(handle, Part.class))
                .filter(part -> part instanceof Qp && qp.equals(part.id()))
                .findFirst()
                .map(part -> ((Qp) part).name())
                .map(name -> "side: " + name.replace(":", ", qp: "));
    }

    @Override
    public String branch(long index, String op) {
        return Branches.add(
                scenario(),
                restingAt(index)
                        .player
                        .moment()
                        .orElseThrow(() -> new InputException("the run was stopped here; act at an earlier event")),
                op);
    }

    @Override
    public Timeline rerun(String text, String engine) {
        return Simulation.start(simulation.source().title(), text, engine);
    }

    /** The run at the first point after an event where an interrupt can cut in; before the end, the last such point. */
    private Run restingAt(long index) {
        Run run = simulation
                .checkpointBefore(Math.min(index, simulation.end() - 1) - 1)
                .fork();
        while (run.player.moment().isEmpty() || (run.world.events() <= index && !run.player.aboutToEnd())) {
            if (!run.player.step()) {
                break;
            }
        }
        return run;
    }
}
