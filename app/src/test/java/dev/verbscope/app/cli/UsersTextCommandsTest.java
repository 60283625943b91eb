package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.dump.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** No command lets what stands in a file, a name or an argument steer the terminal, or spoil its JSON. */
class UsersTextCommandsTest {
    /** Sets the title, clears the screen by a C1 code, and turns the text round. */
    private static final String CODES = "\033]0;x\007\u009b2J" + (char) 0x202e;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "explain LOG",
                "explain --json LOG",
                "explain QPS",
                "explain --json QPS",
                "explain CODES",
                "export LOG --as markdown",
                "export LOG --as findings",
                "export LOG --as events",
                "export LOG --as perfetto",
                "export QPS --as objects",
                "export SCENARIO --as perfetto",
                "export LOG --as CODES",
                "export LOG --as events -o /CODES/x",
                "decode LOG",
                "decode --json LOG",
                "decode LOG --layout CODES",
                "decode LOG --btf LOG --type CODES",
                "diff LOG LOG",
                "diff --json LOG LOG",
                "diff QPS SCENARIO",
                "run SCENARIO",
                "run LOG",
                "run SCENARIO --engine CODES",
                "snapshot --sysfs SYSFS -v",
                "snapshot --sysfs SYSFS --json",
                "record - --duration CODES",
                "layouts CODES",
                "encode --layout mlx4.cqe CODES=CODES",
                "rss tcp CODES CODES --key 00",
                "screenshot CODES -o x",
                "--CODES"
            })
    void controlCodesAreSpelledOut(String command) throws IOException {
        Path device = Files.createDirectories(folder.resolve("sys/dev" + CODES + "/ports/1"));
        Files.writeString(device.resolve("../../node_desc"), CODES);
        Map<String, String> names = Map.of(
                "LOG",
                        file(
                                "log",
                                "n:1:2 [0] NCCL WARN NET/IB : Got completion with error 12, opcode 1, len 0, vendor err 129 "
                                        + CODES + "\n" + Texts.kernelRows(CODES + " ", new byte[64], 8)),
                "QPS",
                        file(
                                "qps",
                                "link dev" + CODES + "/1 lqpn 17 rqpn 17 type RC state ERR pid 1 comm " + CODES + "\n"),
                "SCENARIO",
                        file(
                                "run",
                                JsonMapper.shared()
                                        .writeValueAsString(
                                                Map.of("ops", List.of(Map.of("op", "note", "say", CODES))))),
                "SYSFS", folder.resolve("sys").toString());

        Invocation ran = Invocation.run(Stream.of(command.split(" ", -1))
                .map(word -> names.getOrDefault(word, word.replace("CODES", CODES)))
                .toArray());

        assertThat(ran.status()).isNotEqualTo(Subcommand.BUG);
        assertThat(ran.out() + ran.err())
                .containsAnyOf("\\x1b]0", "\\x1b\\]0", "\\u001B]0")
                .doesNotContainPattern("[\\x1b\\x07\\x9b\\x{202e}]");
        if (command.contains("json") || command.contains("perfetto")) {
            assertThat(ran.documents()).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"explain", "decode", "run", "export --as markdown"})
    void aLineFeedInANameStartsNoLineAndNoMarkTurnsTheText(String command) throws IOException {
        Path file = Files.writeString(folder.resolve("a\nforged"), """
                [{"ifname":"r\\nforged","port":1,"lqpn":17,"type":"RC","state":"ERR","pid":4,"comm":"\\u200f\\u2028"}]
                """);

        Invocation ran = Invocation.run(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(file))
                .toArray());

        assertThat(ran.out() + ran.err()).contains("forged").doesNotContainPattern("\\nforged|[\\x{200f}\\x{2028}]");
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name + CODES), text).toString();
    }
}
