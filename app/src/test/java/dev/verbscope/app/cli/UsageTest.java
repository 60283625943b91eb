package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Command lines as people first try them. */
class UsageTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "explian x | no such command or file; did you mean explain?",
                "help | try --help",
                "diff a b c | compares two files, not 3",
                "screenshot -o x.svg | a screenshot is a PNG",
                "decode x --slot 0 | must be a positive number",
                "run x --pcap /dev/stdout | standard output has the report"
            })
    void aMistakeIsNamed(String line, String message) {
        Invocation refused = Invocation.run((Object[]) line.split(" "));

        assertThat(refused.status()).isEqualTo(Subcommand.BAD_INPUT);
        assertThat(refused.err()).contains(message);
    }

    @Test
    void helpBeforeACommandGivesItsHelp() {
        assertThat(Invocation.run("help", "run").out()).startsWith("Usage: verbscope run");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void explainSaysThatItIgnoresALayoutWithAMistake(@TempDir Path folder) throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("verbscope/layouts")).resolve("acme.yaml"), "size: x");

        assertThat(Child.run(folder, "XDG_CONFIG_HOME=$PWD verbscope explain /dev/null")
                        .err())
                .contains("acme.yaml:1");
    }

    @Test
    void anOptionThatNothingAnswersToDoesNotPassInSilence() {
        Object log = TestData.path("dumps/dmesg-sequence.txt");
        Object qps = TestData.path("rxe/tools/rdma-res-qp.txt");

        assertThat(Invocation.run("diff", log, log, "--engine", "spec").err()).contains("is for scenarios");
        assertThat(Invocation.run("diff", qps, qps, "--line", "1,2").err()).contains("are for dumps");
        assertThat(Invocation.run("decode", log, "--line", "2", "--requested", "timeout=14")
                        .err())
                .contains("not checked");
    }

    @Test
    void numbersMayBeHex() {
        Object dump = TestData.path("dumps/dmesg.txt");

        assertThat(Invocation.run("decode", dump, "--requested", "max_dest_rd_atomic=0x100")
                        .out())
                .contains("requested as 256")
                .isEqualTo(Invocation.run("decode", dump, "--requested", "max_dest_rd_atomic=256")
                        .out());
    }
}
