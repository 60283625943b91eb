package dev.verbscope.backends.capture.pcap.file;

import dev.verbscope.model.base.Quantities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The pcapng format: any number of sections, each with its byte order and its interfaces. */
final class PcapngReader implements FrameReader {
    static final int SECTION = 0x0a0d_0d0a;

    private static final int BYTE_ORDER = 0x1a2b_3c4d;
    private static final int INTERFACE = 1;
    private static final int OLD_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int PACKET = 6;
    /** Journal entries and custom blocks, which Wireshark numbers among the frames. */
    private static final Set<Integer> NUMBERED = Set.of(9, 0xbad, 0x4000_0bad);

    private static final int OPTION_RESOLUTION = 9;
    private static final int OPTION_OFFSET = 14;
    /** A block's type and length, and the length again at its end. */
    private static final int FRAMING = 12;

    private static final int MOST_INTERFACES = 4096;

    /** {@code resolution} is the option's byte: a negative power of ten, or of two if its top bit is set. */
    private record Link(int type, int snapLength, int resolution, long offsetSeconds) {
        long nanoseconds(long ticks) {
            int power = resolution & 0x7f;
            long nanos = ticks;
            if (resolution == power) {
                for (int digits = power; digits < 9; digits++) {
                    nanos *= 10;
                }
                for (int digits = power; digits > 9; digits--) {
                    nanos = Long.divideUnsigned(nanos, 10);
                }
            } else {
                long seconds = ticks >>> power;
                nanos = seconds * 1_000_000_000
                        + (long) Math.scalb((double) (ticks - (seconds << power)) * 1e9, -power);
            }
            return nanos + offsetSeconds * 1_000_000_000;
        }
    }

    private record Place(long position, long frames, long time, boolean big, List<Link> links) implements Bookmark {
        @Override
        public FrameReader resume(ByteStore store) {
            var reader = new PcapngReader(new ByteWindow(store, position));
            reader.frames = frames;
            reader.time = time;
            reader.big = big;
            reader.links = links;
            return reader;
        }
    }

    private final ByteWindow window;
    private long frames;
    private long time;
    private long position;
    private boolean big;
    /** Replaced and never changed, since bookmarks share it. */
    private List<Link> links = List.of();

    private PcapngReader(ByteWindow window) {
        this.window = window;
        position = window.position();
    }

    static PcapngReader open(ByteWindow window) throws IOException {
        var reader = new PcapngReader(window);
        reader.block(new Frame());
        return reader;
    }

    @Override
    public boolean next(Frame frame) throws IOException {
        while (!window.atEnd()) {
            if (block(frame)) {
                return true;
            }
        }
        return false;
    }

    /** Reads one block, and tells whether it was a frame. */
    private boolean block(Frame frame) throws IOException {
        window.require(FRAMING);
        int type = window.int32(0, big);
        if (type == SECTION) {
            big = window.int32(8, true) == BYTE_ORDER;
            if (window.int32(8, big) != BYTE_ORDER) {
                throw new IOException("a pcapng section has no byte-order mark");
            }
            window.require(FRAMING + 4);
            int version = window.int16(12, big);
            if (version != 1) {
                throw new IOException("a pcapng section has version " + version + ", and only 1 is known");
            }
            links = List.of();
        }
        int length = window.int32(4, big);
        boolean packet = type == PACKET || type == OLD_PACKET || type == SIMPLE_PACKET;
        boolean wanted = packet || type == INTERFACE;
        if (length < FRAMING || length % 4 != 0 || (wanted && length > LONGEST_FRAME)) {
            throw new IOException("a block claims a length of " + Quantities.bytes(Integer.toUnsignedLong(length)));
        }
        if (wanted) {
            window.require(length);
            if (window.int32(length - 4, big) != length) {
                throw new IOException("a block's two lengths differ");
            } else if (packet) {
                packet(type, length, frame);
            } else {
                link(length);
            }
            window.at += length;
        } else {
            window.skip(length);
            frames += NUMBERED.contains(type) ? 1 : 0;
        }
        position = window.position();
        return packet;
    }

    private void packet(int type, int length, Frame frame) throws IOException {
        int header = type == SIMPLE_PACKET ? 12 : 28;
        int room = length - header - 4;
        if (room < 0) {
            throw new IOException("a packet block is too short for its header");
        }
        int id = type == PACKET ? window.int32(8, big) : type == OLD_PACKET ? window.int16(8, big) : 0;
        if (id < 0 || id >= links.size()) {
            throw new IOException("a frame names an interface that the file has not described");
        }
        Link link = links.get(id);
        int onWire = window.int32(header - 4, big);
        int captured;
        if (type == SIMPLE_PACKET) {
            captured = Math.min(onWire, link.snapLength() > 0 ? link.snapLength() : room);
        } else {
            captured = window.int32(20, big);
            time = link.nanoseconds((long) window.int32(12, big) << 32 | Integer.toUnsignedLong(window.int32(16, big)));
        }
        if (captured < 0 || captured > room) {
            throw new IOException("a frame is longer than its block");
        }
        frame.number = ++frames;
        frame.time = time;
        frame.timed = type != SIMPLE_PACKET;
        frame.linkType = link.type();
        window.show(frame, header, captured, onWire);
    }

    private void link(int length) throws IOException {
        if (length < FRAMING + 8) {
            throw new IOException("an interface block is too short for its header");
        } else if (links.size() == MOST_INTERFACES) {
            throw new IOException("a section has more than the limit of " + MOST_INTERFACES + " interfaces");
        }
        int resolution = 6;
        long offset = 0;
        for (int at = 16; at + 4 <= length - 4; ) {
            int code = window.int16(at, big);
            int size = window.int16(at + 2, big);
            if (code == 0 || at + 4 + size > length - 4) {
                break;
            } else if (code == OPTION_RESOLUTION && size == 1) {
                resolution = window.bytes[window.at + at + 4] & 0xff;
            } else if (code == OPTION_OFFSET && size == 8) {
                offset = window.int64(at + 4, big);
            }
            at += 4 + ((size + 3) & ~3);
        }
        var more = new ArrayList<>(links);
        more.add(new Link(window.int16(8, big), window.int32(12, big), resolution, offset));
        links = more;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public Bookmark bookmark() {
        return new Place(position, frames, time, big, links);
    }
}
