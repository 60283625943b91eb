package dev.verbscope.backends.sim;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/** Times jumps to random points of a scenario: the state there, and a screen of events. */
public final class JumpBenchmark {
    private static final int JUMPS = 100;

    private JumpBenchmark() {}

    public static void main(String[] args) throws IOException {
        try (Simulation simulation = Simulation.start(args[0], Files.readString(Path.of(args[0])), null)) {
            simulation.awaitEnd();
            ObjectId qp = simulation.stateAt(Long.MAX_VALUE).ids().stream()
                    .filter(id -> id.kind() == ObjectKind.QP)
                    .findFirst()
                    .orElseThrow();
            var random = new Random(1);
            var states = new long[JUMPS];
            var rows = new long[JUMPS];
            for (int i = 0; i < JUMPS; i++) {
                long index = random.nextLong(simulation.end());
                long start = System.nanoTime();
                simulation.stateAt(index).object(qp);
                states[i] = System.nanoTime() - start;
                simulation.events(index, simulation.end(), EventMask.ALL, 50);
                rows[i] = System.nanoTime() - start - states[i];
            }
            System.out.println(Words.count(simulation.end(), "event") + "; state: " + spread(states) + "; 50 events: "
                    + spread(rows));
        }
    }

    private static String spread(long[] times) {
        long first = times[0];
        Arrays.sort(times);
        return "first %s, median %s, 95%% %s, most %s"
                .formatted(
                        Quantities.duration(first),
                        Quantities.duration(times[JUMPS / 2]),
                        Quantities.duration(times[JUMPS * 95 / 100]),
                        Quantities.duration(times[JUMPS - 1]));
    }
}
