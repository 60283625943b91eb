package dev.verbscope.model.timeline.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.verbscope.model.base.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The outer layer of a recording: a signature, then frames that each have a type, a length and a checksum. */
final class Frames {
    static final int VERSION = 1;
    static final byte[] MAGIC = "\u0089VSR\r\n".getBytes(ISO_8859_1);
    static final int SIGNATURE_BYTES = MAGIC.length + Short.BYTES;
    static final int HEADER_BYTES = 1 + 2 * Integer.BYTES;
    /** The most that a frame may hold, packed or unpacked. */
    static final int LARGEST = 1 << 30;

    static final byte SOURCE = 'S';
    static final byte KEY = 'K';
    static final byte BLOCK = 'B';
    static final byte END = 'E';

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Frame(byte type, byte[] payload) {}

    /** The bytes end, or are damaged, where a whole frame should be. */
    static final class Broken extends IOException {
        private static final long serialVersionUID = 1;

        Broken(String how) {
            super(how);
        }
    }

    private Frames() {}

    static void writeSignature(OutputStream out) throws IOException {
        out.write(ByteBuffer.allocate(SIGNATURE_BYTES)
                .put(MAGIC)
                .putShort((short) VERSION)
                .array());
    }

    static boolean isSigned(byte[] head) {
        return head.length >= MAGIC.length && Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    static void readSignature(InputStream in) throws IOException {
        byte[] head = in.readNBytes(SIGNATURE_BYTES);
        if (!isSigned(head) || head.length < SIGNATURE_BYTES) {
            throw new InputException(head.length == 0 ? "empty, where a recording was expected" : "not a recording");
        }
        int version = Short.toUnsignedInt(ByteBuffer.wrap(head).getShort(MAGIC.length));
        if (version != VERSION) {
            throw new InputException("a recording of format version " + version + "; this Verbscope reads version "
                    + VERSION + ", so use a newer one");
        }
    }

    static void write(OutputStream out, byte type, byte[] payload) throws IOException {
        out.write(ByteBuffer.allocate(HEADER_BYTES)
                .put(type)
                .putInt(payload.length)
                .putInt(checksum(type, payload))
                .array());
        out.write(payload);
    }

    /** Memory grows with the bytes that really arrive, never with the length that the header claims. */
    static Frame read(InputStream in) throws IOException {
        var header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
        if (header.remaining() < HEADER_BYTES) {
            throw new Broken("cut short");
        }
        byte type = header.get();
        int length = header.getInt();
        if (length < 0 || length > LARGEST) {
            throw new Broken("damaged");
        }
        byte[] payload = in.readNBytes(length);
        if (payload.length < length) {
            throw new Broken("cut short");
        } else if (header.getInt() != checksum(type, payload)) {
            throw new Broken("damaged");
        }
        return new Frame(type, payload);
    }

    private static int checksum(byte type, byte[] payload) {
        var crc = new CRC32C();
        crc.update(type);
        crc.update(payload);
        return (int) crc.getValue();
    }
}
