package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.SafeFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a save goes wrong, the earlier file stays as it was. */
@EnabledOnOs(OS.LINUX)
class SavingTest {
    private static final String EARLIER = "the earlier file\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeAScenarioAndAnEarlierFile() throws IOException {
        scenario(3);
        Files.writeString(folder.resolve("out"), EARLIER);
    }

    private void scenario(int times) throws IOException {
        Files.writeString(folder.resolve("in"), """
                ops: [{op: repeat, times: %d, ops: [{op: post_send, opcode: RDMA_WRITE, length: 65536}, {op: run}]}]
                """.formatted(times));
    }

    /** A limit on the size of files fails a write as a full disk does, and needs no root. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run in --pcap out",
                "run in --record out",
                "export in --as perfetto -o out",
                "export in --as events -o out"
            })
    void aWriteThatFailsNamesTheFileAndLosesNothing(String command) throws Exception {
        Invocation failed = Child.run(folder, "ulimit -f 1; verbscope " + command);

        assertThat(failed.err()).isEqualTo("verbscope: out: File too large\n");
        assertThat(failed.status()).isEqualTo(Subcommand.BAD_INPUT);
        assertThat(folder.resolve("out")).hasContent(EARLIER);
        assertThat(folder.toFile().list()).containsOnly("in", "out");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProcessThatIsKilledWhileItSavesLosesNothing(boolean forcibly) throws Exception {
        scenario(10_000);
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_MODIFY);
            Process child = Child.start(folder, "exec \"${program[@]}\" export in --as events -o out");
            boolean writing = watcher.poll(1, TimeUnit.MINUTES) != null;
            if (forcibly) {
                child.destroyForcibly();
            } else {
                child.destroy();
            }

            assertThat(child.waitFor()).isGreaterThan(128);
            assertThat(writing).isTrue();
        }
        assertThat(folder.resolve("out")).hasContent(EARLIER);
        assertThat(folder.toFile().list()).hasSize(forcibly ? 3 : 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"screenshot IN -o IN", "export IN --as events -o IN", "run IN --pcap IN", "record IN --via false"
            })
    void noCommandWritesOverAScenario(String command) throws IOException {
        Path in = folder.resolve("in");
        String scenario = Files.readString(in);

        Invocation refused =
                Invocation.run((Object[]) command.replace("IN", in.toString()).split(" "));

        assertThat(refused.err()).contains("would be overwritten");
        assertThat(in).hasContent(scenario);
    }

    @Test
    void aGrowingFileReplacesTheEarlierOneOnlyOnceItsStartIsWritten() throws IOException {
        Path out = folder.resolve("out");
        try (OutputStream abandoned = SafeFiles.startPrivate(out)) {
            abandoned.write('a');
        }
        assertThat(out).hasContent(EARLIER);
        try (OutputStream growing = SafeFiles.startPrivate(out)) {
            growing.write('a');
            growing.flush();
            assertThat(out).hasContent("a");
            growing.write('b');
        }
        assertThat(out).hasContent("ab");
        assertThat(folder.toFile().list()).containsOnly("in", "out");
    }

    @Test
    void standardOutputMayBeFullClosedOrAppendedTo() throws Exception {
        Invocation ran = Child.run(folder, """
                verbscope encode --layout mlx4.cqe >/dev/full; echo $?
                verbscope export in --as perfetto | true; echo ${PIPESTATUS[0]}
                verbscope export in --as objects -o /dev/stdout >>out
                """);

        assertThat(ran.out()).isEqualTo("2\n0\n");
        assertThat(ran.err()).isEqualTo("verbscope: standard output: No space left on device\n");
        assertThat(folder.resolve("out")).content().startsWith(EARLIER + "object,kind");
    }

    @Test
    void aPipedCaptureThatFillsTheTemporaryFolderSaysSo() throws Exception {
        Invocation failed = Child.run(
                folder, "ulimit -f 1; verbscope explain - <'" + TestData.path("captures/reordered.pcap") + "'");

        assertThat(failed.err()).contains("its headers cannot be kept in", "File too large");
    }
}
