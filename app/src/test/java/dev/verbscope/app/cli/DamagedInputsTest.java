package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.examples.Examples;
import dev.verbscope.backends.sim.Simulation;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a parser accepts must not crash what comes after it: the engines, the rules, the exports and the reports. */
class DamagedInputsTest {
    private static final List<String> COMMANDS = List.of(
            "explain -",
            "explain --json -",
            "export - --as events",
            "export - --as objects",
            "export - --as perfetto",
            "export - --as markdown",
            "decode --all -",
            "decode --json --ends -",
            "diff -",
            "diff - SAMPLE");

    @Test
    void everyCommandOnEveryKindOfFile() {
        List<Path> files = Stream.of(
                        TestData.files("dumps", ".txt"),
                        TestData.files("rxe/tools", ".json"),
                        TestData.files("rxe/tools", ".txt"),
                        TestData.files("rxe/tools", ".bin"),
                        TestData.files("rxe/tools", ".pcapng"),
                        TestData.files("captures", ".pcap"))
                .flatMap(List::stream)
                .filter(file -> file.toFile().length() < 14_000)
                .toList();
        // A "*" may stand for 16 MiB, all of which is then printed.
        Fuzz.run("commands", 100, 4096, mutator -> {
            Path file = mutator.oneOf(files);
            List<byte[]> sample = List.of(Files.readAllBytes(file));
            byte[] input = file.toString().matches(".*\\.(txt|json)") ? mutator.text(sample) : mutator.binary(sample);
            Object[] words = Stream.of((mutator.oneOf(COMMANDS) + " --debug").split(" ", -1))
                    .map(word -> word.equals("SAMPLE") ? file : word)
                    .toArray();
            Invocation ran = Invocation.withInput(input, words);
            assertThat(ran.status()).as("%s: %s", List.of(words), ran.err()).isNotEqualTo(Subcommand.BUG);
            return ran.status() != Subcommand.BAD_INPUT;
        });
    }

    @Test
    void everyEngineOnScenarios() {
        List<byte[]> samples = Fuzz.texts(Examples.all().stream()
                .filter(example -> !example.text().contains("copies"))
                .map(example -> example.text().replaceAll("(?m)^(about:|#).*\n", "")));
        Fuzz.run("engines", 100, 1024, mutator -> {
            Scenario scenario = Scenario.parse(mutator.string(samples));
            String engine = mutator.below(2) == 0 ? null : mutator.oneOf(List.of("spec", "rxe", "irdma", "efa"));
            if (!isSmall(scenario.root())) {
                return false;
            }
            try (Simulation run = Simulation.start("damaged", scenario, engine)) {
                run.awaitEnd();
                Diagnosis.of(run, Progress.NONE);
                run.changes(0, 100, (_, _) -> true);
                return !run.stateAt(mutator.below(100)).ids().isEmpty();
            }
        });
    }

    /** A long run would only make the test slow. */
    private static boolean isSmall(Node node) {
        if (node.isMap() || node.isList()) {
            return (node.isMap() ? node.entries().values() : node.items())
                    .stream().allMatch(DamagedInputsTest::isSmall);
        }
        return !node.present()
                || switch (node.key()) {
                    case "times", "qps", "copies" -> node.number() <= 64;
                    case "length" -> node.number() <= 1 << 21;
                    case "for_us", "idle_ms" -> node.decimal().doubleValue() <= 10_000;
                    case "max_send_wr", "max_recv_wr", "max_wr", "send_cq" -> node.number() <= 4096;
                    default -> true;
                };
    }
}
