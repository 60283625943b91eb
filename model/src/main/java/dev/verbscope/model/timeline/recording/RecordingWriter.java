package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one timeline as frames, as far as it has got each time that it is asked. */
final class RecordingWriter {
    /** Key frames are at least this many bytes of changes apart, and never take more room than the changes. */
    private static final long KEY_DISTANCE = 1 << 20;

    private final Timeline timeline;
    private final OutputStream out;
    private final long start;
    private long next;
    private Snapshot state;
    private @Nullable Source written;
    private Block.@Nullable Writer block;
    private long bytesUntilKey;

    RecordingWriter(Timeline timeline, OutputStream out) throws IOException {
        this.timeline = timeline;
        this.out = out;
        start = timeline.first();
        next = start;
        State before = timeline.stateAt(start - 1);
        state = Snapshot.of(
                before.ids().stream().flatMap(id -> before.object(id).stream()).toList());
        Frames.writeSignature(out);
        writeSource();
        writeKey();
    }

    /** Writes and flushes every event that there is now. */
    void catchUp(Progress progress) throws IOException {
        writeSource();
        long end = timeline.end();
        try {
            timeline.changes(next, end, (event, changes) -> {
                if (event.index() != next) {
                    throw new InputException("history aged out faster than it could be written");
                }
                add(event, changes);
                if (block == null) {
                    progress.advance(next - start, end - start);
                }
                return true;
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        endBlock();
        out.flush();
    }

    /** Marks the recording as whole, with the reason if the timeline itself is not. */
    void finish(Status status) throws IOException {
        boolean whole = status.phase() == Status.Phase.DONE || status.phase() == Status.Phase.FOLLOWING;
        String why = status.growing() ? "Saved before it had all been loaded." : status.message();
        Frames.write(
                out, Frames.END, new Packer().flag(whole).text(whole ? "" : why).finish());
        out.flush();
    }

    private void add(Event event, List<Change> changes) {
        Block.Writer open = block == null ? new Block.Writer(next) : block;
        block = open;
        state = open.add(event, changes, state);
        next++;
        if (open.count() == Block.MOST_EVENTS || open.changeBytes() > KEY_DISTANCE) {
            try {
                endBlock();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void endBlock() throws IOException {
        Block.Writer open = block;
        if (open == null) {
            return;
        }
        block = null;
        Frames.write(out, Frames.BLOCK, open.finish());
        // Unpacking a block has a cost of its own, which bounds the replay after many small ones.
        bytesUntilKey -= open.changeBytes() + 1024;
        if (bytesUntilKey <= 0) {
            writeKey();
        }
    }

    private void writeKey() throws IOException {
        var key = new Packer().number(next);
        ObjectCodec.writeState(key, state);
        Frames.write(out, Frames.KEY, key.finish());
        bytesUntilKey = Math.max(KEY_DISTANCE, key.size());
    }

    private void writeSource() throws IOException {
        Source source = timeline.source();
        if (!source.equals(written)) {
            written = source;
            var packer = new Packer()
                    .text(source.title())
                    .constant(source.origin())
                    .text(source.detail())
                    .number(source.epochNanos())
                    .text(source.script());
            Frames.write(
                    out,
                    Frames.SOURCE,
                    packer.list(source.notes(), packer::text).finish());
        }
    }
}
