package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Silence;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;

/** Writes any timeline as a recording, and opens one. A recording holds exactly what its timeline held. */
public final class Recordings {
    public static final String EXTENSION = ".vsr";
    /** How many of an input's first bytes {@link #recognises} needs. */
    public static final int SIGNATURE_BYTES = Frames.MAGIC.length;

    /** How long events that come together are given to arrive, so that they share a frame. */
    private static final Duration GATHER = Duration.ofMillis(20);

    private Recordings() {}

    public static boolean recognises(byte[] head) {
        return Frames.isSigned(head);
    }

    /** Saves what a timeline holds now, for the owner's eyes only. An earlier file survives any failure. */
    public static void save(Timeline timeline, Path file, Progress progress) {
        SafeFiles.savePrivate(file, out -> {
            Status status = timeline.status();
            var writer = new RecordingWriter(timeline, out);
            writer.catchUp(progress);
            writer.finish(status);
        });
    }

    /** Writes a timeline and follows it, flushing as it grows, until it ends or is stopped. */
    public static void write(Timeline timeline, OutputStream out, Progress progress) throws IOException {
        var grown = new Semaphore(0);
        Runnable unsubscribe = timeline.onChange(() -> {
            if (grown.availablePermits() == 0) {
                grown.release();
            }
        });
        try {
            var writer = new RecordingWriter(timeline, out);
            while (timeline.status().growing()) {
                writer.catchUp(progress);
                grown.acquire();
                Thread.sleep(GATHER);
            }
            writer.catchUp(progress);
            writer.finish(timeline.status());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            unsubscribe.run();
        }
    }

    /** Opens a file of any length, which is indexed in the background. */
    public static Timeline open(Path file) {
        try {
            return RecordedFile.open(file);
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    /** Follows a stream in the background, and closes it. Memory is bounded, so old history may age out. */
    public static Timeline open(String name, InputStream in) {
        return open(name, in, Silence.PATIENCE);
    }

    static Timeline open(String name, InputStream in, Duration patience) {
        var journal = new Journal(new Source(name, Origin.LIVE, ""));
        journal.setStatus(Status.FOLLOWING);
        var silence = new Silence(
                name,
                patience,
                (_, words) -> journal.setStatus(
                        new Status(Status.Phase.FOLLOWING, -1, "The stream has stalled: " + words + ".")));
        journal.onChange(new Runnable() {
            private long end;

            @Override
            public void run() {
                if (end != journal.end()) {
                    end = journal.end();
                    if (silence.heard() && journal.status().growing()) {
                        journal.setStatus(Status.FOLLOWING);
                    }
                }
            }
        });
        // Closing a pipe does not wake its reader, so stopping cannot wait for the loader.
        journal.onStop(() -> {
            silence.close();
            if (journal.status().growing()) {
                journal.setStatus(Status.DONE);
            }
        });
        journal.start(progress -> {
            try (in;
                    silence) {
                return read(in, journal, progress);
            } finally {
                journal.setSource(journal.source().withRecorded(true));
            }
        });
        return journal;
    }

    /** Reads a stream into an empty journal on this thread, until it ends; sets its source, but not its status. */
    public static Status read(InputStream in, Journal journal, Progress progress) throws IOException {
        var visitor = new RecordingReader.Visitor() {
            private boolean begun;

            @Override
            public void source(Source source) {
                journal.setSource(source.withRecorded(source.origin() != Origin.LIVE));
            }

            @Override
            public void key(long offset, long index, byte[] payload) {
                if (!begun) {
                    begun = true;
                    journal.beginAt(index, RecordingReader.state(payload));
                }
            }

            @Override
            public void block(long offset, Block block) {
                block.appendTo(journal);
            }
        };
        return RecordingReader.read(in, 0, visitor, progress);
    }
}
