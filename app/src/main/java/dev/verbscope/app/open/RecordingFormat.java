package dev.verbscope.app.open;

import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;

/** A recording: a file is indexed, and a pipe is followed. */
final class RecordingFormat implements Format {
    @Override
    public boolean recognises(Input input) {
        return Recordings.recognises(input.head(Recordings.SIGNATURE_BYTES));
    }

    @Override
    public Timeline open(Input input) {
        if (input.file().isEmpty()) {
            return Recordings.open(input.name(), input.stream());
        }
        input.close();
        return Recordings.open(input.file().get());
    }
}
