package dev.verbscope.backends.capture.pcap.file;

/** One record of a capture. A reader fills the same instance again and again; the bytes are its buffer's. */
public final class Frame {
    /** Counted from 1, as Wireshark does. */
    public long number;
    /** Nanoseconds on the capture's clock. */
    public long time;
    /** False if the file gives it no time of its own. Only the first reading asks. */
    public boolean timed = true;
    /** A LINKTYPE number of tcpdump.org. */
    public int linkType;

    public byte[] bytes = new byte[0];
    public int start;
    /** Where the captured bytes end, which may be before the frame did. */
    public int end;
    /** The frame's length on the wire. */
    public int length;

    /** What was found when the frame was whole, if only its headers have been kept. */
    Packet.Check keptCheck = Packet.Check.UNCHECKED;

    int keptIcrc;

    /** Stands for another frame, and shares its bytes. */
    public void copyFrom(Frame other) {
        number = other.number;
        time = other.time;
        linkType = other.linkType;
        bytes = other.bytes;
        start = other.start;
        end = other.end;
        length = other.length;
        keptCheck = other.keptCheck;
        keptIcrc = other.keptIcrc;
    }
}
