package dev.verbscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's care of its caches, with a script in place of Java. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StartUpCacheTest {
    /** A rehearsal writes half a cache, and ends with the status that it is sent. Anything else prints its options. */
    private static final String JAVA = """
            #!/bin/bash
            for option; do
              if [[ $option == -XX:AOTCacheOutput=* ]]; then
                echo half >"${option#*=}"
                echo rehearsal >>rehearsals
                read -r status <outcome
                exit "$status"
              fi
            done
            echo "$@"
            """;

    @TempDir
    Path home;

    @BeforeEach
    void install() throws Exception {
        Path java = Files.writeString(Files.createDirectory(home.resolve("bin")).resolve("java"), JAVA);
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(home.resolve("release"), "25");
        Files.writeString(home.resolve("verbscope-app.jar"), "classes");
        shell("mkfifo outcome");
    }

    @Test
    void theWindowOpensWhileOneCacheIsMadeAndLaterLaunchesUseIt() throws Exception {
        assertThat(launch()).contains("Verbscope").doesNotContain("-XX:AOTCache=");
        // Opening the pipe waits for the rehearsal.
        try (var outcome = Files.newBufferedWriter(home.resolve("outcome"))) {
            assertThat(launch()).contains("Verbscope").doesNotContain("-XX:AOTCache=");
            assertThat(caches()).isEmpty();
            outcome.write("0\n");
        }
        shell("flock cache/window.lock true");

        assertThat(launch()).contains("-XX:AOTCache=" + caches().getFirst());
        assertThat(Files.readAllLines(home.resolve("rehearsals"))).hasSize(1);
    }

    @Test
    void aRehearsalThatFailsIsNotRepeatedButOneThatWasKilledIs() throws Exception {
        for (int status : new int[] {137, 1}) {
            launch();
            Files.writeString(home.resolve("outcome"), status + "\n");
            shell("flock cache/window.lock true");
        }

        assertThat(launch()).doesNotContain("-XX:AOTCache=");
        assertThat(caches())
                .singleElement()
                .satisfies(cache -> assertThat(cache).isEmptyFile());
        assertThat(home.resolve("cache")).isDirectoryNotContaining("glob:**draft*");
    }

    @Test
    void aRehearsalThatFailedIsTriedAgainADayLater() throws Exception {
        for (int status : new int[] {1, 0}) {
            launch();
            Files.writeString(home.resolve("outcome"), status + "\n");
            shell("flock cache/window.lock true");
            Files.setLastModifiedTime(
                    caches().getFirst(), FileTime.from(Instant.now().minus(Duration.ofHours(25))));
        }
        assertThat(launch()).contains("-XX:AOTCache=");
    }

    private String launch() throws Exception {
        return shell("set -euo pipefail; . \"$0\"; jdk=$PWD lib=$PWD cache=$PWD/cache javafx=linked; launch");
    }

    private String shell(String commands) throws IOException, InterruptedException {
        String launcher =
                TestData.root().resolve("packaging/launch.sh").toAbsolutePath().toString();
        Process process = new ProcessBuilder("bash", "-c", commands, launcher)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        var output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private List<Path> caches() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("cache"))) {
            return files.filter(file -> file.toString().endsWith(".aot")).toList();
        }
    }
}
