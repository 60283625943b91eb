package dev.verbscope.backends.capture.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.timeline.Timeline;
import java.io.ByteArrayInputStream;
import java.util.List;

final class Logs {
    private Logs() {}

    static Timeline load(String text) {
        return load(text.getBytes(UTF_8));
    }

    static Timeline load(byte[] bytes) {
        Timeline timeline = LogLoader.open("log", new ByteArrayInputStream(bytes), bytes.length);
        var _ = timeline.awaitEnd();
        return timeline;
    }

    static List<Finding> findings(String text) {
        try (Timeline timeline = load(text)) {
            return Diagnosis.of(timeline, Progress.NONE).findings();
        }
    }
}
