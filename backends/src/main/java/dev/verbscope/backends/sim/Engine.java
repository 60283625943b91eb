package dev.verbscope.backends.sim;

import dev.verbscope.backends.sim.efa.EfaDriver;
import dev.verbscope.backends.sim.irdma.IrdmaDriver;
import dev.verbscope.backends.sim.rxe.RxeDriver;
import dev.verbscope.backends.sim.transport.Driver;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.verbs.QpType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A kind of simulated device.
 *
 * @param description one sentence on what it is
 * @param notes what users must know to trust a run
 * @param wireless why its packets cannot be written as a capture, for the QP types where they cannot
 */
public record Engine(
        String name,
        String description,
        List<String> notes,
        Map<QpType, String> wireless,
        BiFunction<Scenario, Side, Driver> drivers) {
    private static final String TIME = "Time is a model: devices work in no time, and only links and timers take any.";

    public static List<Engine> all() {
        var engines = new ArrayList<Engine>();
        engines.add(new Engine(
                "rxe",
                "Linux 6.12's software RoCE, checked against the running driver, with its quirks named.",
                List.of(TIME),
                Map.of(),
                RxeDriver::rxe));
        engines.add(new Engine(
                "spec",
                "The textbook behaviour, with no driver's quirks.",
                List.of(
                        TIME,
                        "The textbook is what man pages, the clauses that drivers cite and conformance tests establish; the specification itself was not at hand.",
                        "Queue sizes and ring formats are rxe's."),
                Map.of(),
                RxeDriver::spec));
        engines.add(new Engine(
                "irdma",
                "Intel's RoCEv2 devices, GEN3 or GEN2, run from the context that the driver builds. Read in source, not checked on hardware.",
                Stream.concat(IrdmaDriver.NOTES.stream(), Stream.of(TIME)).toList(),
                Map.of(),
                IrdmaDriver::of));
        engines.add(new Engine(
                "efa",
                "Amazon's EFA, with UD and a model of SRD. Read in source, not checked on hardware.",
                Stream.concat(EfaDriver.NOTES.stream(), Stream.of(TIME)).toList(),
                EfaDriver.WIRELESS,
                EfaDriver::of));
        return engines;
    }

    /** The engine of a name in any letter case. The line is for the error if there is none. */
    public static Engine named(String name, int line) {
        List<String> names = all().stream().map(Engine::name).toList();
        return all().stream()
                .filter(engine -> engine.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "", line, "there is no engine '" + name + "'; there are " + Words.list(names, "and")));
    }
}
