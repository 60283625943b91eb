package dev.verbscope.backends.capture.pcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.fuzz.Fuzz;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ClaimsTest {
    @Test
    void theFindingsAboutACaptureClaimNothingThatTheSimulatorDidNotDo() throws IOException {
        long first = Long.getLong("fuzz.seed", 0);
        long timeouts = 0;
        long timeoutsFound = 0;
        for (long seed = first; seed < first + Fuzz.inputs(200); seed++) {
            var claims = new Claims(seed);
            assertThat(claims.falseOnes())
                    .as("seed %d: %s%n%s", seed, claims.view, claims.scenario)
                    .isEmpty();
            timeouts += claims.timeouts();
            timeoutsFound += claims.total("timeouts") + claims.total("possible_timeouts");
        }
        // Saying nothing would be true too.
        assertThat(timeoutsFound).isGreaterThanOrEqualTo(timeouts * 3 / 4);
    }
}
