package dev.verbscope.backends.capture.log;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogFuzzTest {
    @Test
    void logs() throws IOException {
        List<String> stamps =
                List.of("", "[ 12.500000] ", "Jan  2 10:00:01 node kernel: ", "2026-01-02T10:00:01.5+00:00 ", "> ");
        List<String> lines =
                MessagesTest.lines().stream().map(MessagesTest::log).toList();
        List<byte[]> messages = Fuzz.texts(
                IntStream.range(0, lines.size()).mapToObj(i -> stamps.get(i % stamps.size()) + lines.get(i) + "\n"));
        List<byte[]> contexts = Fuzz.files(List.of(TestData.path("dumps/dmesg-sequence.txt")));
        Fuzz.run("logs", 500, 512, mutator -> {
            try (Timeline log = Logs.load(mutator.text(mutator.below(500) == 0 ? contexts : messages))) {
                return !Diagnosis.of(log, Progress.NONE).findings().isEmpty();
            }
        });
    }
}
