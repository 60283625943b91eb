package dev.verbscope.app.open;

import dev.verbscope.backends.capture.log.LogLoader;
import dev.verbscope.model.timeline.Timeline;

/** A log, a paste or the bytes of a structure: whatever nothing else has claimed. */
final class LogFormat implements Format {
    @Override
    public boolean recognises(Input input) {
        return true;
    }

    @Override
    public Timeline open(Input input) {
        return LogLoader.open(input.name(), input.stream(), input.size());
    }
}
