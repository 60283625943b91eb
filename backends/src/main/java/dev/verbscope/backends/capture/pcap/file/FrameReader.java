package dev.verbscope.backends.capture.pcap.file;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.wire.BigEndian;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads frames in order. */
public interface FrameReader {
    /** The bytes that tell a capture from anything else. */
    int SIGNATURE_BYTES = 4;
    /** A longer frame means that the file is damaged. */
    int LONGEST_FRAME = 1 << 20;

    /** A place between two frames, from which to read again. */
    interface Bookmark {
        FrameReader resume(ByteStore store);
    }

    /**
     * Fills in the next frame, or returns false at the end.
     *
     * @throws IOException if the file is cut short ({@link EOFException}) or damaged here
     */
    boolean next(Frame frame) throws IOException;

    /** The offset of the next record, or of the one that could not be read. */
    long position();

    Bookmark bookmark();

    static boolean recognises(byte[] head) {
        if (head.length < SIGNATURE_BYTES) {
            return false;
        }
        int magic = BigEndian.get32(head, 0);
        return magic == PcapngReader.SECTION || PcapReader.recognises(magic);
    }

    /**
     * Reads the file's header.
     *
     * @param beforeRead runs before each read from the stream, which on a pipe may wait
     */
    static FrameReader open(InputStream in, Runnable beforeRead) throws IOException {
        var window = new ByteWindow(in, 0, beforeRead);
        try {
            window.require(SIGNATURE_BYTES);
            return window.int32(0, true) == PcapngReader.SECTION ? PcapngReader.open(window) : PcapReader.open(window);
        } catch (EOFException e) {
            throw new InputException("", 0, "the capture is cut short inside its file header", e);
        }
    }
}
