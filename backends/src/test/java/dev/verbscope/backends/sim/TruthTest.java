package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.scenario.Observed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rxe engine against what the real driver did. */
class TruthTest {
    static List<Path> recorded() {
        return Stream.of("rxe/scenarios", "rxe/found")
                .flatMap(folder -> TestData.files(folder, ".json").stream())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("recorded")
    void agreesWithTheRealDriver(Path file) throws IOException {
        try (Simulation simulation = Simulation.start(file.toString(), Files.readString(file), "rxe")) {
            assertThat(Observed.check(simulation.scenario(), simulation.observe(), Set.of()))
                    .as(file.toString())
                    .isEmpty();
        }
    }
}
