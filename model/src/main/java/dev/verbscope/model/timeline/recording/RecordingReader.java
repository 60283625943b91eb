package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import java.io.IOException;
import java.io.InputStream;

/** Goes through a recording's frames once, in order, up to the last whole one. */
final class RecordingReader {
    /** Offsets are those of the frames in the file. */
    interface Visitor {
        void source(Source source);

        /** The state before the next block. The first key frame comes before any block. */
        void key(long offset, long index, byte[] payload);

        void block(long offset, Block block);
    }

    private RecordingReader() {}

    /** {@code size} is only for progress. Sources come marked as recorded. */
    static Status read(InputStream in, long size, Visitor visitor, Progress progress) throws IOException {
        Frames.readSignature(in);
        long offset = Frames.SIGNATURE_BYTES;
        long next = -1;
        while (true) {
            progress.advance(offset, size);
            Frames.Frame frame;
            try {
                frame = Frames.read(in);
            } catch (Frames.Broken e) {
                return Status.partial("The recording is " + e.getMessage() + " at byte " + Quantities.grouped(offset)
                        + "; everything before that is here.");
            }
            switch (frame.type()) {
                case Frames.SOURCE -> visitor.source(Unpacker.read(frame.payload(), RecordingReader::source));
                case Frames.KEY -> {
                    long index = next >= 0 ? next : Unpacker.read(frame.payload(), Unpacker::number);
                    Unpacker.require(index >= 0 && index < Long.MAX_VALUE / 4, "its first event has no valid number");
                    visitor.key(offset, index, frame.payload());
                    next = index;
                }
                case Frames.BLOCK -> {
                    var block = new Block(frame.payload());
                    Unpacker.require(next >= 0 && block.summary().first() == next, "events are out of order");
                    visitor.block(offset, block);
                    next = block.summary().end();
                }
                case Frames.END -> {
                    return Unpacker.read(frame.payload(), end -> end.flag() ? Status.DONE : Status.partial(end.text()));
                }
                default -> {
                    // A later release may add frames that this one can do without.
                }
            }
            offset += Frames.HEADER_BYTES + frame.payload().length;
        }
    }

    static Snapshot state(byte[] keyPayload) {
        return Unpacker.read(keyPayload, in -> {
            in.number();
            return ObjectCodec.readState(in);
        });
    }

    private static Source source(Unpacker in) {
        return new Source(
                in.text(), in.constant(Origin.class), in.text(), true, in.number(), in.text(), in.list(in::text));
    }
}
