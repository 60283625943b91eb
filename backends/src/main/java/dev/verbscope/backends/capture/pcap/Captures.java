package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.ByteStore;
import dev.verbscope.backends.capture.pcap.file.FrameReader;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens pcap and pcapng captures, which then load in the background. */
public final class Captures {
    public static final int SIGNATURE_BYTES = FrameReader.SIGNATURE_BYTES;
    /** Enough of a gzip file to hold its header, its first Huffman tables and the signature. */
    public static final int COMPRESSED_SIGNATURE_BYTES = 2048;

    private Captures() {}

    public static boolean recognises(byte[] head) {
        return FrameReader.recognises(head);
    }

    public static boolean gzipped(byte[] head) {
        return head.length >= 2 && head[0] == 0x1f && head[1] == (byte) 0x8b;
    }

    public static boolean recognisesGzipped(byte[] head) {
        try (var in = new GZIPInputStream(new ByteArrayInputStream(head))) {
            return recognises(in.readNBytes(SIGNATURE_BYTES));
        } catch (IOException e) {
            return false;
        }
    }

    /** A plain file, which is indexed and read again where it is looked at. */
    public static Timeline open(Path file) {
        try {
            ByteStore store = ByteStore.reading(file);
            var timeline = new CaptureTimeline(file.toString(), store);
            timeline.start(progress -> new Indexer(timeline, store.from(0), null).run(progress, store.length()));
            return timeline;
        } catch (IOException e) {
            throw InputException.of(file.toString(), e);
        }
    }

    /**
     * A pipe or a gzipped file, whose headers are kept in a temporary file. Takes the stream over.
     *
     * @param length the stream's length in bytes, or 0 for a pipe, which is followed for as long as it is open
     */
    public static Timeline open(String name, InputStream stream, boolean gzipped, long length) {
        try {
            var timeline = new CaptureTimeline(name, ByteStore.temporary());
            var feed = new Feed(stream, length);
            timeline.onStop(() -> {
                feed.abandon();
                // A read from standard input cannot be interrupted, so the loader may never get to say this.
                if (timeline.status().phase() == Status.Phase.FOLLOWING) {
                    timeline.setStatus(Status.DONE);
                }
            });
            timeline.start(progress -> {
                try (InputStream in = gzipped ? new GZIPInputStream(feed, 1 << 16) : feed) {
                    return new Indexer(timeline, in, feed).run(progress, length);
                }
            });
            return timeline;
        } catch (IOException e) {
            String reason = InputException.of("", e).reason();
            throw new InputException(name, 0, "no temporary file could be made for its headers: " + reason, e);
        }
    }
}
