package dev.verbscope.app.open;

import dev.verbscope.backends.capture.pcap.Captures;
import dev.verbscope.model.timeline.Timeline;

/** A pcap or pcapng capture, plain or gzipped: a plain file is indexed, and anything else is read as it comes. */
final class CaptureFormat implements Format {
    @Override
    public boolean recognises(Input input) {
        byte[] head = input.head(Captures.SIGNATURE_BYTES);
        return Captures.gzipped(head)
                ? Captures.recognisesGzipped(input.head(Captures.COMPRESSED_SIGNATURE_BYTES))
                : Captures.recognises(head);
    }

    @Override
    public Timeline open(Input input) {
        boolean gzipped = Captures.gzipped(input.head(Captures.SIGNATURE_BYTES));
        if (gzipped || input.file().isEmpty()) {
            long length = input.file().map(file -> file.toFile().length()).orElse(0L);
            return Captures.open(input.name(), input.stream(), gzipped, length);
        }
        input.close();
        return Captures.open(input.file().get());
    }
}
