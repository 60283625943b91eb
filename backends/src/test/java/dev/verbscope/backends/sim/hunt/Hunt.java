package dev.verbscope.backends.sim.hunt;

import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.verbs.QpType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * Writes random scenarios to be recorded on the real driver: {@code Hunt FOLDER FIRST_SEED COUNT}. The engine only
 * picks those that a recorder can play and whose outcome does not hang on its speed; it decides no expected value.
 */
public final class Hunt {
    private static final int MOST_PACKETS = 400;
    /** A slow recorder's pause after each step. */
    private static final int SLOW_MICROSECONDS = 30_000;

    private Hunt() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        long seed = Long.parseLong(args[1]);
        for (int left = Integer.parseInt(args[2]); left > 0; seed++) {
            Optional<String> text = recordable(seed);
            if (text.isPresent()) {
                Files.writeString(folder.resolve("random-" + seed + ".json"), text.get());
                left--;
            }
        }
        System.out.println("seeds " + args[1] + " to " + (seed - 1));
    }

    /** Any seed's scenario, whether or not a recorder could play it. */
    public static String any(long seed) {
        return new RandomScenario(seed).text(0);
    }

    private static Optional<String> recordable(long seed) {
        var scenario = new RandomScenario(seed);
        try {
            while (removeAnOperationWithNoPacket(scenario)) {}
            try (Simulation quick = Simulation.start("", scenario.text(0), "rxe");
                    Simulation slow = Simulation.start("", scenario.text(SLOW_MICROSECONDS), "rxe")) {
                quick.awaitEnd();
                boolean fit = quick.totals().packets() <= MOST_PACKETS
                        && Observed.between(quick.observe(), slow.observe()).isEmpty()
                        && isSafe(quick);
                return fit ? Optional.of(scenario.text(0)) : Optional.empty();
            }
        } catch (InputException usedAfterItsEnd) {
            return Optional.empty();
        }
    }

    /** The recorder cannot skip past packets that are not there, and waits seconds for one that never comes. */
    private static boolean removeAnOperationWithNoPacket(RandomScenario scenario) {
        try (Simulation simulation = Simulation.start("", scenario.text(0), "rxe")) {
            simulation.awaitEnd();
            List<Event> starts =
                    simulation.events(0, simulation.end(), EventMask.of(EventKind.OPERATION), Integer.MAX_VALUE);
            for (int i = 0; i + 1 < starts.size(); i++) {
                if (scenario.ops.get(i).containsKey("count")
                        && starts.get(i + 1).time() - starts.get(i).time() > 20_000_000) {
                    scenario.ops.remove(i);
                    return true;
                }
            }
            return false;
        }
    }

    /** Leaves out what the driver does not survive, and what the recorder reports wrongly or at random. */
    private static boolean isSafe(Simulation simulation) {
        var bound = new HashSet<ObjectId>();
        for (Event event : simulation.events(0, simulation.end(), EventMask.ALL, Integer.MAX_VALUE)) {
            String summary = event.summary();
            if (summary.contains(" bound to ")) {
                bound.add(event.subject());
            } else if ((summary.endsWith(" invalidated") && !bound.remove(event.subject()))
                    || summary.contains("its receive is gone")
                    || summary.contains("fails with EBUSY")
                    || (summary.startsWith("CQ overrun")
                            && simulation.scenario().qpType() == QpType.UD)) {
                return false;
            }
        }
        return true;
    }
}
