package dev.verbscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.cli.Invocation;
import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private static boolean wantsWindow(String... args) throws IOException, InterruptedException {
        var shell = new ProcessBuilder("bash", "-c", ". packaging/launch.sh && wants_window \"$@\"", "bash");
        shell.command().addAll(List.of(args));
        return shell.directory(TestData.root().toFile()).start().waitFor() == 0;
    }

    @Test
    void everyCommandButScreenshotStartsWithoutJavaFx() throws Exception {
        String help = Invocation.run("--help").out();
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+) ")
                .matcher(help.substring(help.indexOf("Commands:")))
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(commands).contains("run", "screenshot");
        for (String command : commands) {
            assertThat(wantsWindow("--debug", command, "file")).as(command).isEqualTo(command.equals("screenshot"));
        }
    }

    @Test
    void filesStreamsAndHostsStartTheWindow() throws Exception {
        assertThat(wantsWindow()).isTrue();
        assertThat(wantsWindow("-")).isTrue();
        assertThat(wantsWindow("dmesg")).isTrue();
        assertThat(wantsWindow("--attach", "host")).isTrue();
    }

    /** A rehearsal that fails leaves users with slow starts and no message. */
    @Test
    void theRehearsalForTheStartUpCacheSucceeds(@TempDir Path folder) {
        new Rehearsal(folder).commands();
        assertThat(folder.resolve("run.vsr")).isNotEmptyFile();
    }
}
