package dev.verbscope.backends.capture.pcap.file;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.wire.PcapWriter;
import java.io.IOException;

/** The classic pcap format, in either byte order, with times in microseconds or nanoseconds. */
final class PcapReader implements FrameReader {
    private static final int MICROSECONDS = 0xa1b2_c3d4;
    /** Some old Linux tools put eight more bytes in each record's header. */
    private static final int EXTENDED = 0xa1b2_cd34;

    private static final int FILE_HEADER = 24;

    private record Format(boolean bigEndian, int nanosPerTick, int recordHeader, int linkType) {}

    private record Place(Format format, long position, long frames) implements Bookmark {
        @Override
        public FrameReader resume(ByteStore store) {
            return new PcapReader(new ByteWindow(store, position), format, frames);
        }
    }

    private final ByteWindow window;
    private final Format format;
    private long frames;

    private PcapReader(ByteWindow window, Format format, long frames) {
        this.window = window;
        this.format = format;
        this.frames = frames;
    }

    static boolean recognises(int magic) {
        return known(magic) || known(Integer.reverseBytes(magic));
    }

    private static boolean known(int magic) {
        return magic == MICROSECONDS || magic == PcapWriter.MAGIC_NANOSECONDS || magic == EXTENDED;
    }

    static PcapReader open(ByteWindow window) throws IOException {
        window.require(FILE_HEADER);
        boolean big = known(window.int32(0, true));
        int magic = window.int32(0, big);
        if (!known(magic)) {
            throw new InputException("not a pcap or pcapng file");
        }
        int tick = magic == PcapWriter.MAGIC_NANOSECONDS ? 1 : 1000;
        var format = new Format(big, tick, magic == EXTENDED ? 24 : 16, window.int32(20, big) & 0xffff);
        window.at += FILE_HEADER;
        return new PcapReader(window, format, 0);
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        if (window.atEnd()) {
            return false;
        }
        boolean big = format.bigEndian();
        int header = format.recordHeader();
        window.require(header);
        int captured = window.int32(8, big);
        if (captured < 0 || captured > LONGEST_FRAME) {
            throw new IOException("a frame claims a length of " + Quantities.bytes(Integer.toUnsignedLong(captured)));
        }
        window.require(header + captured);
        frame.number = ++frames;
        frame.time = Integer.toUnsignedLong(window.int32(0, big)) * 1_000_000_000
                + Integer.toUnsignedLong(window.int32(4, big)) * format.nanosPerTick();
        frame.linkType = format.linkType();
        window.show(frame, header, captured, window.int32(12, big));
        window.at += header + captured;
        return true;
    }

    @Override
    public long position() {
        return window.position();
    }

    @Override
    public Bookmark bookmark() {
        return new Place(format, position(), frames);
    }
}
