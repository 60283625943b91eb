package dev.verbscope.backends.capture.pcap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureFuzzTest {
    @TempDir
    Path folder;

    @Test
    void captures() throws IOException {
        var samples = new ArrayList<>(Fuzz.files(Stream.of(
                        "captures/cm-reject.pcap",
                        "captures/cooked.pcap",
                        "captures/ipv6.pcap",
                        "rxe/tools/atomic.pcapng",
                        "rxe/tools/atomic.pcap",
                        "rxe/tools/rping-cm.pcapng",
                        "rxe/tools/ud-pingpong.pcapng")
                .map(TestData::path)
                .toList()));
        samples.replaceAll(capture -> Arrays.copyOf(capture, Math.min(capture.length, 1500)));
        samples.add(new Wiretap()
                .sends(1, 3)
                .nak(2)
                .sends(2, 3)
                .ack(3)
                .read(4, 8)
                .pause(70)
                .read(4, 8)
                .bytes());
        Path file = folder.resolve("damaged.pcap");
        Fuzz.run("captures", 300, 16, mutator -> {
            byte[] capture = mutator.binary(samples);
            try (Timeline timeline =
                    mutator.below(16) == 0 ? Wiretap.open(capture) : Wiretap.open(rewritten(file, capture))) {
                if (mutator.below(8) == 0) {
                    CaptureFilesTest.consistent(timeline, "a damaged capture");
                    Diagnosis.of(timeline, Progress.NONE);
                }
                return timeline.end() > 0;
            } catch (InputException e) {
                assertThat(e.reason()).doesNotContain("has changed");
                throw e;
            }
        });
    }

    /** In place, since ext4 sends a file to the disk each time that it is emptied and written again. */
    private static Path rewritten(Path file, byte[] bytes) throws IOException {
        try (var out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(bytes);
            out.setLength(bytes.length);
        }
        return file;
    }
}
