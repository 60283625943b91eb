package dev.verbscope.backends.capture.pcap.file;

import static dev.verbscope.model.wire.BigEndian.put32;
import static dev.verbscope.model.wire.BigEndian.put64;

import java.io.IOException;

/**
 * Keeps the headers of the RDMA packets of a pipe or a compressed file, which cannot be read a second time. Payloads
 * and other traffic never reach the disk.
 */
public final class Spool {
    private static final int RECORD_HEADER = 36;
    private static final int BATCH = 1 << 16;
    private static final Packet.Check[] CHECKS = Packet.Check.values();

    private final ByteStore store;
    private final byte[] buffer = new byte[BATCH + RECORD_HEADER + FrameReader.LONGEST_FRAME];
    private int buffered;
    private long written;

    public Spool(ByteStore store) {
        this.store = store;
    }

    @SuppressWarnings("EnumOrdinal") // read back by this very process
    public void add(Packet packet) throws IOException {
        Frame frame = packet.frame;
        int kept = packet.headersEnd() - frame.start;
        put64(buffer, buffered, frame.number);
        put64(buffer, buffered + 8, frame.time);
        put32(buffer, buffered + 16, frame.linkType);
        put32(buffer, buffered + 20, frame.length);
        put32(buffer, buffered + 24, packet.check.ordinal());
        put32(buffer, buffered + 28, packet.icrc);
        put32(buffer, buffered + 32, kept);
        System.arraycopy(frame.bytes, frame.start, buffer, buffered + RECORD_HEADER, kept);
        buffered += RECORD_HEADER + kept;
        if (buffered >= BATCH) {
            flush();
        }
    }

    /** Lets readers see all that was added. */
    public void flush() throws IOException {
        store.write(written, buffer, buffered);
        written += buffered;
        buffered = 0;
    }

    /** The place of the next packet to be added. */
    public FrameReader.Bookmark bookmark() {
        return new Place(written + buffered);
    }

    private record Place(long position) implements FrameReader.Bookmark {
        @Override
        public FrameReader resume(ByteStore store) {
            return new Reader(new ByteWindow(store, position));
        }
    }

    private record Reader(ByteWindow window) implements FrameReader {
        @Override
        public boolean next(Frame frame) throws IOException {
            if (window.atEnd()) {
                return false;
            }
            window.require(RECORD_HEADER);
            int kept = window.int32(32, true);
            window.require(RECORD_HEADER + kept);
            frame.number = window.int64(0, true);
            frame.time = window.int64(8, true);
            frame.linkType = window.int32(16, true);
            window.show(frame, RECORD_HEADER, kept, window.int32(20, true));
            frame.keptCheck = CHECKS[window.int32(24, true)];
            frame.keptIcrc = window.int32(28, true);
            window.at += RECORD_HEADER + kept;
            return true;
        }

        @Override
        public long position() {
            return window.position();
        }

        @Override
        public Bookmark bookmark() {
            return new Place(position());
        }
    }
}
