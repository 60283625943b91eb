package dev.verbscope.backends.capture.pcap.file;

import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.CmMessage;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Icrc;
import dev.verbscope.model.wire.Service;
import java.util.Arrays;

/** An RDMA packet as a capture saw it: its frame, its addresses and its headers. One instance is filled for each. */
public final class Packet extends Headers {
    public static final int NONE = -1;

    /** What became of the ICRC. */
    public enum Check {
        /** The frame was cut before it. */
        UNCHECKED,
        GOOD,
        BAD
    }

    public final Frame frame = new Frame();
    public Icrc.Network network = Icrc.Network.IPV4;
    /** Whether the link is InfiniBand, in which case the addresses are LIDs. */
    public boolean infiniband;

    // The halves of two Addresses.
    public long sourceHigh;
    public long sourceLow;
    public long destinationHigh;
    public long destinationLow;

    /** These three are {@link #NONE} where the packet has no such field. */
    public int sourcePort;

    public int vlan;
    public int ipId;

    /** The offset of the BTH in the frame's bytes, and how many bytes of whole headers lie there. */
    public int bth;

    public int headerBytes;
    public Check check = Check.UNCHECKED;
    /** As carried, unless it is unchecked. */
    public int icrc;
    /** Whether its lengths contradict each other, so that no receiver would take it. */
    public boolean malformed;

    public Address source() {
        return new Address(sourceHigh, sourceLow);
    }

    public Address destination() {
        return new Address(destinationHigh, destinationLow);
    }

    /** Whether the capture holds all of the headers that the opcode calls for. */
    public boolean headersWhole() {
        return headerBytes == opcode.headerBytes();
    }

    /** Whether it has an AETH that the capture holds. Except on RD, that comes right after the BTH. */
    public boolean aethWhole() {
        return opcode.has(Header.AETH) && headerBytes >= Header.BTH.bytes() + Header.AETH.bytes();
    }

    /** Whether it is a management datagram for QP 1, which carries connection management. */
    public boolean general() {
        return opcode.service() == Service.UD && destQp == 1 && opcode.has(Header.DETH) && headersWhole();
    }

    /** A copy that outlasts the reader's buffer, without the payload but with what its ICRC showed. */
    public Packet headersOnly() {
        var copy = new Packet();
        copy.frame.copyFrom(frame);
        copy.frame.bytes = Arrays.copyOfRange(frame.bytes, frame.start, headersEnd());
        copy.frame.start = 0;
        copy.frame.end = copy.frame.bytes.length;
        copy.frame.keptCheck = check;
        copy.frame.keptIcrc = icrc;
        new Dissector(copy).dissect();
        return copy;
    }

    /** Where in the frame's bytes the part that is worth keeping ends. */
    public int headersEnd() {
        int management = general() ? Math.clamp(payload, 0, CmMessage.BYTES) : 0;
        return Math.min(frame.end, bth + headerBytes + management);
    }
}
