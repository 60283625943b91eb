package dev.verbscope.backends.capture.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.fuzz.Fuzz;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DumpFuzzTest {
    private static final String LISTS = """
            # rdma -j -r res show cq cqn 4
            [{"ifname":"mlx5_0","data":[0,4,255,254,0,0,0,0,0,0,0,0,0,0,0,1,0,6,0,9,0,0,0,0,0,0,0,4,0,0,0,0,1,2,3,4,5,6,7,8]}]
            $1 = {0x1, 0x0 <repeats 14 times>, 0xff}
            """;
    private static final String MLX5 = """
            [ 5.1] mlx5_core: dump command data RTR2RTS_QP(0x504) INPUT
            [ 5.1] cmd[0]: 000: 05040000 00000000 00000011 00000000
            [ 5.1] cmd[0]: 010: 00000000 00000000 30001800 00000007
            mlx5: host: got completion with error:
            00000000 00000000 00000000 00000000
            message repeated 2 times
            00000000 00008813 08000102 0000d3d2
            """;

    @Test
    void dumps() {
        var samples = new ArrayList<>(Fuzz.texts(Stream.of(LISTS, MLX5)));
        for (byte[] file : Fuzz.files(TestData.files("dumps", ".txt"))) {
            List<String> lines = new String(file, UTF_8).lines().toList();
            // Rows are much alike, so the first and the last few stand for all.
            samples.addAll(Fuzz.texts(Stream.of(
                            lines.stream().limit(5), lines.stream().skip(Math.max(0, lines.size() - 4)))
                    .map(part -> part.collect(Collectors.joining("\n", "", "\n")))));
        }
        Wishes named = Texts.asAnyLayout();
        // A "*" may stand for 16 MiB of rows.
        Fuzz.run("dumps", 1000, 512, mutator -> {
            // Guessing the layout costs a hundred times as much as reading the text.
            List<Dump> dumps = Texts.dumps(mutator.text(samples), mutator.below(200) == 0 ? Wishes.NONE : named);
            assertThat(dumps.stream().map(Dump::line).toList()).isSorted();
            return !dumps.isEmpty();
        });
    }
}
