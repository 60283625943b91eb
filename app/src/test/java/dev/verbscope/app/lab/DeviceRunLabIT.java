package dev.verbscope.app.lab;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.cli.Invocation;
import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Scenarios played through libibverbs on the real driver, against what another program recorded from it. */
class DeviceRunLabIT {
    private static Path scenario(String name) {
        return TestData.path("rxe/scenarios/" + name + ".json");
    }

    private static List<String> completions(JsonNode observed) {
        return observed.get("completions")
                .propertyStream()
                .flatMap(cq -> cq.getValue()
                        .valueStream()
                        .map(wc -> cq.getKey() + Lab.members(wc, "wr_id", "status", "flags", "imm", "src_qp")))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {Lab.NEWEST, Lab.OLDEST})
    void scenariosGiveTheirRecordedCompletionsStatesAndMemory(String kernel) throws IOException {
        List<String> results = Lab.on(kernel).output("scenarios").lines().toList();
        List<Path> files = Lab.scenarios(kernel);
        assertThat(results).hasSameSizeAs(files);
        for (int i = 0; i < files.size(); i++) {
            JsonNode recorded = JsonMapper.shared().readTree(files.get(i)).get("observed");
            JsonNode played = JsonMapper.shared().readTree(results.get(i));
            String name = files.get(i).getFileName().toString();
            assertThat(completions(played)).as(name).isEqualTo(completions(recorded));
            assertThat(played.get("final")).as(name).isEqualTo(recorded.get("final"));
            // A datagram's GRH holds the lab's addresses, which --check has allowed for.
            if (!name.startsWith("ud-")) {
                assertThat(played.get("memory")).as(name).isEqualTo(recorded.get("memory"));
            }
        }
    }

    @Test
    void aRunIsATimelineWithCausesAndRings() throws IOException {
        Lab lab = Lab.on(Lab.NEWEST);
        assertThat(lab.output("device-run")).contains("agrees");
        try (Timeline run = lab.recording("device.vsr")) {
            Event failure = Lab.events(run).stream()
                    .filter(event -> event.fields().text(Keys.WC_STATUS).equals(Optional.of("REM_ACCESS_ERR")))
                    .findFirst()
                    .orElseThrow();
            Event post = run.event(failure.cause()).orElseThrow();
            assertThat(post.summary()).startsWith("Posted RDMA_WRITE");
            assertThat(run.event(post.cause()).orElseThrow().kind()).isEqualTo(EventKind.OPERATION);
            assertThat(run.stateAt(run.end())
                            .object(failure.subject())
                            .orElseThrow()
                            .ring("SQ")
                            .orElseThrow()
                            .indices()
                            .number(Ring.PRODUCER))
                    .hasValue(2);
        }
    }

    @Test
    void diffShowsOnlyWhereDeviceAndEnginePart(@TempDir Path folder) throws IOException {
        Lab lab = Lab.on(Lab.NEWEST);
        Path recording = lab.folder().resolve("device.vsr");
        assertThat(Invocation.run("diff", recording, scenario("rc-write-bad-rkey"))
                        .out())
                .endsWith("No differences.\n");
        Path json = Files.writeString(
                folder.resolve("device.json"),
                lab.output("scenarios")
                        .lines()
                        .toList()
                        .get(Lab.scenarios(Lab.NEWEST).indexOf(scenario("rc-recv-too-small"))));
        assertThat(Invocation.withInput(
                                Invocation.run("run", "--json", scenario("rc-recv-too-small"))
                                        .out(),
                                "diff",
                                json,
                                "-")
                        .out())
                .endsWith("No differences.\n");
        Invocation spec = Invocation.withInput(
                Invocation.run("run", "--json", "--engine", "spec", scenario("rc-recv-too-small"))
                        .out(),
                "diff",
                json,
                "-");
        assertThat(spec.status()).isEqualTo(1);
        assertThat(spec.out()).containsPattern("LOC_QP_OP_ERR\" +\"LOC_LEN_ERR").doesNotContain("after_packet");
    }
}
