package dev.verbscope.app.cli;

import dev.verbscope.app.open.Attach;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a live timeline as it grows. */
@Command(description = "Record live hosts until the time is up or Ctrl+C. Needs no display.")
final class RecordCommand extends Subcommand {
    private static final long SECONDS_TO_FINISH = 10;

    @Parameters(paramLabel = "OUT", description = "The file to write, readable by you alone; - writes standard output.")
    private String output = "";

    @Option(
            names = "--ssh",
            paramLabel = "HOST",
            description = "Record this host over ssh; may be given several times.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "Stop this long after the first look, such as 10s.")
    private @Nullable String duration;

    @Mixin
    private LiveOptions live = new LiveOptions();

    @Override
    public Integer call() throws IOException {
        Duration length = duration == null ? null : LiveOptions.duration("--duration", duration);
        if (output.equals("-") && terminal().interactive()) {
            throw new InputException("a recording is not text; name a file, or pipe it into 'verbscope -'");
        } else if (wouldReplaceSomethingElse()) {
            throw new InputException(
                    output, "is no recording, and would be overwritten; 'verbscope run --record' records a scenario");
        }
        var finished = new CountDownLatch(1);
        try (Timeline timeline = live.opening(hosts).opener().get()) {
            State first = Attach.firstLook(timeline);
            // A stream's reader learns all this from the stream, and takes standard error for why it ended.
            if (!output.equals("-")) {
                tellOfEmptyHosts(first);
                LossReport.follow(timeline, terminal());
            }
            if (length != null) {
                CompletableFuture.delayedExecutor(length.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                        .execute(timeline::stop);
            }
            Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(timeline, finished)));
            write(timeline);
            timeline.awaitEnd();
            if (terminal().interactive()) {
                terminal().line("Recorded " + Words.count(timeline.end(), "event") + " in " + output);
                terminal().flush();
            }
        } finally {
            finished.countDown();
        }
        return DONE;
    }

    /** Every other command reads the file that stands in this place. */
    private boolean wouldReplaceSomethingElse() {
        var file = new File(output);
        return !output.equals("-")
                && !output.endsWith(".vsr")
                && file.isFile()
                && file.length() > 0
                && !Sources.isRecording(output);
    }

    private void tellOfEmptyHosts(State first) {
        for (ObjectId host : first.children(null)) {
            if (first.children(host).isEmpty()) {
                first.object(host)
                        .flatMap(object -> object.attributes().text(Keys.NOTE))
                        .ifPresent(terminal()::warn);
            }
        }
    }

    private void write(Timeline timeline) throws IOException {
        if (output.equals("-")) {
            Recordings.write(timeline, terminal().binary(), Progress.NONE);
            return;
        }
        try (var file = SafeFiles.startPrivate(Path.of(output))) {
            if (terminal().interactive()) {
                terminal().line("Recording " + timeline.source().title() + "; Ctrl+C stops.");
                terminal().flush();
            }
            Recordings.write(timeline, file, Progress.NONE);
        } catch (IOException e) {
            throw InputException.of(output, e);
        }
    }

    /** On a signal, lets the recording end as a whole one. */
    private static void finish(Timeline timeline, CountDownLatch finished) {
        timeline.stop();
        try {
            if (!finished.await(SECONDS_TO_FINISH, TimeUnit.SECONDS)) {
                System.err.println(
                        "verbscope: the recording could not be finished; it opens up to its last whole record");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
