package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Lines from public bug reports, which are not ours to ship. */
class ReportsTest {
    /** What each report's trap would make a careless reader say. */
    private static final Map<String, List<String>> WRONG = Map.of(
            "efa-ofi-prov-err-20", List.of("ENOTDIR"),
            "irdma-cqp-during-reset", List.of("CQ_MODIFY", "EFBIG"),
            "mlx5-kernel-cqe-bytes-iommu", List.of("OPCODE_NOP"),
            "mthca-cqe-dump-ucx", List.of("MLX4_CQE", "MLX5_CQE"),
            "mlx4-cq-overrun", List.of("MLX4_CQE", "MLX5_CQE"),
            "nccl-error-4-from-peer", List.of("0x81", "RETRY_EXC"),
            "efa-admin-reg-mr", List.of("ulimit"),
            "mlx5-kernel-cqe-prefixed-umr", List.of("IBV_ACCESS_MW_BIND"));

    @Test
    void everyReportIsExplainedWithItsFactsHoweverItIsPasted() throws IOException {
        var softly = new SoftAssertions();
        List<Path> reports;
        try (var files = Files.list(TestData.shared("truth/reports"))) {
            reports = files.filter(file -> file.toString().endsWith(".txt"))
                    .sorted()
                    .toList();
        }
        assertThat(reports).isNotEmpty();
        for (Path report : reports) {
            String name = report.getFileName().toString().replace(".txt", "");
            var expected = JsonMapper.shared().readTree(report.resolveSibling(name + ".expected.json"));
            String text = Files.readString(report);
            for (String pasted : List.of(
                    text,
                    "Hello, we see this:\r\n\r\n"
                            + text.replaceAll("(?m)^", "> ").replace("\n", "\r\n"))) {
                String findings =
                        Invocation.withInput(pasted, "explain", "--json", "-").out();
                expected.get("must_mention")
                        .forEach(token -> softly.assertThat(findings).as(name).containsIgnoringCase(token.asString()));
                WRONG.getOrDefault(name, List.of())
                        .forEach(token -> softly.assertThat(findings).as(name).doesNotContain(token));
            }
        }
        softly.assertAll();
    }
}
