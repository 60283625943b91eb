package dev.verbscope.backends.live.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.backends.live.watch.Wishes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouteTest {
    @ParameterizedTest
    @ValueSource(strings = {"-oProxyCommand=x", "a b", "a;b", "$(a)", "`a`", "a'b", "a\nb", "", "u@-x", "a|b"})
    void aNameThatCouldBeAnOptionOrShellTextIsRefused(String host) {
        assertThatThrownBy(() -> new Route(host, List.of(), "verbscope")).hasMessageContaining("is not a host name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node-1.example", "user@10.0.0.1", "ssh://user@node:2222", "fe80::1%eth0"})
    void aHostIsOneArgumentAfterTheOptionsAndNotInTheScript(String host) {
        List<String> command = new Route(host, List.of(), "verbscope").command("true", true);
        assertThat(command).endsWith("--", host, "exec sh -c 'true'");
    }

    @Test
    void aUsersCommandIsSplitWithNoShell() {
        var route = new Route("pod", Route.words(" kubectl  exec --context='a b' \"\" {} --"), "verbscope");
        assertThat(route.command("true", true))
                .containsExactly("kubectl", "exec", "--context=a b", "", "pod", "--", "sh", "-c", "true");
        assertThatThrownBy(() -> Route.words("a 'b")).hasMessageContaining("quote is not closed");
    }

    @Test
    void theScriptSurvivesAnyLoginShellsQuotes() {
        Wishes all = new Wishes(Duration.ofSeconds(2), true, true, Picks.parse(List.of("rxe0/17", "all")), Picks.NONE);
        assertThat(RemoteScript.of("/opt/my tools/verbscope", all))
                .doesNotContain("'", "\\", "\n")
                .doesNotContainPattern("![^ ]")
                .contains("--interval=2000ms --keys --trace --rings=all --rings=rxe0/0x11;");
        assertThatThrownBy(() -> Picks.parse(List.of("$(x)/1"))).hasMessageContaining("names no QP");
        assertThatThrownBy(() -> new Route("h", List.of(), "a\"b")).hasMessageContaining("not a plain path");
    }

    /** With -G, ssh prints the settings that it would use, and connects to nothing. */
    @Test
    void opensshLendsTheHostNothingWhateverTheUsersSettingsSay(@TempDir Path folder) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/ssh")));
        Path settings = Files.writeString(folder.resolve("config"), """
                ForwardAgent yes
                ForwardX11 yes
                ControlMaster auto
                LocalForward 2000 localhost:2001
                RemoteCommand tmux
                RequestTTY force
                """);
        var command = new ArrayList<>(new Route("localhost", List.of(), "verbscope").command("true", false));
        command.addAll(1, List.of("-G", "-F", settings.toString()));

        try (var printed = new ProcessBuilder(command).start().inputReader()) {
            assertThat(printed.readAllLines())
                    .contains(
                            "forwardagent no",
                            "forwardx11 no",
                            "controlmaster false",
                            "requesttty false",
                            "batchmode yes")
                    .noneMatch(line -> line.startsWith("localforward") || line.equals("remotecommand tmux"));
        }
    }
}
