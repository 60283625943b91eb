package dev.verbscope.model.timeline.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.ByteArrayOutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StalledStreamTest {
    @Test
    @Timeout(30)
    void aStreamThatStallsSaysSoUntilItGoesOn() throws Exception {
        var journal = new Journal(new Source("host", Origin.LIVE, ""));
        journal.append(Event.of(EventKind.REFRESH, "Found"));
        journal.setStatus(Status.DONE);
        var bytes = new ByteArrayOutputStream();
        Recordings.write(journal, bytes, Progress.NONE);
        var messages = new LinkedBlockingQueue<String>();
        try (var out = new PipedOutputStream();
                Timeline timeline =
                        Recordings.open("pipe", new PipedInputStream(out, bytes.size()), Duration.ofMillis(50))) {
            timeline.onChange(() -> messages.add(timeline.status().message()));
            assertThat(messages.take()).startsWith("The stream has stalled: nothing has come for ");
            bytes.writeTo(out);
            out.flush();
            assertThat(timeline.awaitEnd()).isEqualTo(Status.DONE);
            assertThat(messages).contains("");
            assertThat(timeline.end()).isEqualTo(1);
        }
    }
}
