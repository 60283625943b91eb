package dev.verbscope.model.wire;

import static dev.verbscope.model.wire.BigEndian.put32;

import java.io.IOException;
import java.io.OutputStream;

/** Writes Ethernet frames as a pcap file with times in nanoseconds. The caller buffers and closes the stream. */
public final class PcapWriter {
    public static final int MAGIC_NANOSECONDS = 0xa1b2_3c4d;
    private static final int SNAP_LENGTH = 262_144;
    private static final int ETHERNET = 1;

    private final OutputStream out;
    private final RoceFrame frame = new RoceFrame();
    private final byte[] record = new byte[16];

    public PcapWriter(OutputStream out) throws IOException {
        this.out = out;
        // Little-endian, as nearly every capture is: version 2.4, then a time zone and an accuracy that are unused.
        words(MAGIC_NANOSECONDS, 4 << 16 | 2, 0, 0);
        out.write(record);
        words(SNAP_LENGTH, ETHERNET, 0, 0);
        out.write(record, 0, 8);
    }

    /** Writes a RoCEv2 packet; the arguments are those of {@link RoceFrame#encode}. */
    public void write(
            long nanoseconds, Route route, Headers headers, byte[] payload, int payloadOffset, boolean corrupt)
            throws IOException {
        int length = frame.encode(route, headers, payload, payloadOffset, corrupt);
        write(nanoseconds, frame.bytes(), length);
    }

    /** Writes any Ethernet frame. */
    public void write(long nanoseconds, byte[] bytes, int length) throws IOException {
        words((int) (nanoseconds / 1_000_000_000), (int) (nanoseconds % 1_000_000_000), length, length);
        out.write(record);
        out.write(bytes, 0, length);
    }

    private void words(int first, int second, int third, int fourth) {
        put32(record, 0, Integer.reverseBytes(first));
        put32(record, 4, Integer.reverseBytes(second));
        put32(record, 8, Integer.reverseBytes(third));
        put32(record, 12, Integer.reverseBytes(fourth));
    }
}
