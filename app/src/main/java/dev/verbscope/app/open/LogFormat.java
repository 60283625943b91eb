package dev.verbscope.app.open;

import dev.verbscope.backends.capture.log.LogLoader;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.WholeText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** A log, a paste or the bytes of a structure: whatever nothing else has claimed. */
final class LogFormat implements Format {
    @Override
    public boolean recognises(Input input) {
        return true;
    }

    @Override
    public Timeline open(Input input) {
        Journal log = LogLoader.open(input.name(), input.stream(), input.size());
        input.file().ifPresent(file -> log.addAbility((WholeText) () -> reopen(file)));
        return log;
    }

    private static InputStream reopen(Path file) throws IOException {
        Input input = Input.of(file);
        return Arrays.equals(input.head(2), new byte[] {0x1f, (byte) 0x8b})
                ? new GZIPInputStream(input.stream())
                : input.stream();
    }
}
