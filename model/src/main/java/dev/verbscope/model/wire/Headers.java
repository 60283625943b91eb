package dev.verbscope.model.wire;

import static dev.verbscope.model.wire.BigEndian.get32;
import static dev.verbscope.model.wire.BigEndian.get64;
import static dev.verbscope.model.wire.BigEndian.put32;
import static dev.verbscope.model.wire.BigEndian.put64;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A packet's transport headers, made to be filled again and again so that nothing is allocated for a packet. Only
 * the fields of the headers that the opcode {@link Opcode#has has} mean anything. The {@code wire.*} layouts describe
 * the same bits for people, and a test holds the two together.
 */
public class Headers {
    /** The values of {@link #ecn}. */
    public static final int NOT_ECT = 0;

    public static final int ECT = 2;
    public static final int CONGESTED = 3;

    public static final int DEFAULT_PKEY = 0xffff;

    // BTH.
    public Opcode opcode = Opcode.of(0);
    public boolean solicited;
    public boolean migrated;
    public int version;
    public int pkey = DEFAULT_PKEY;
    public boolean forwardCongestion;
    public boolean backwardCongestion;
    public int destQp;
    public boolean ackRequest;
    public int psn;

    // RDETH, DETH, XRCETH and FETH.
    public int eeContext;
    public int qkey;
    public int sourceQp;
    public int xrcSrq;
    public int flushType;

    // RETH and AtomicETH.
    public long address;
    public int rkey;
    public int dmaLength;
    public long swapOrAdd;
    public long compare;

    // AETH and AtomicAckETH.
    public int syndrome;
    public int msn;
    public long original;

    /** ImmDt, as the big-endian number on the wire. */
    public int immediate;
    /** IETH. */
    public int invalidateKey;

    /** The payload's length, without padding. */
    public int payload;
    /** The two ECN bits of the IP header, kept here because they belong to the packet and not to its route. */
    public int ecn;

    /** The bytes that pad the payload to a multiple of four. */
    public final int pad() {
        return -payload & 3;
    }

    /** From the first byte of the BTH to the last of the ICRC. */
    public final int transportBytes() {
        return opcode.headerBytes() + payload + pad() + Icrc.BYTES;
    }

    /** Null unless this is a NAK. */
    public final Aeth.@Nullable Nak nak() {
        return opcode.has(Header.AETH) ? Aeth.nak(syndrome) : null;
    }

    /** Gives every field but the opcode the value that a new instance has. */
    protected void clear() {
        solicited = false;
        migrated = false;
        version = 0;
        pkey = DEFAULT_PKEY;
        forwardCongestion = false;
        backwardCongestion = false;
        destQp = 0;
        ackRequest = false;
        psn = 0;
        eeContext = 0;
        qkey = 0;
        sourceQp = 0;
        xrcSrq = 0;
        flushType = 0;
        address = 0;
        rkey = 0;
        dmaLength = 0;
        swapOrAdd = 0;
        compare = 0;
        syndrome = 0;
        msn = 0;
        original = 0;
        immediate = 0;
        invalidateKey = 0;
        payload = 0;
        ecn = 0;
    }

    /** Writes the headers, and returns the offset after them. */
    public final int encode(byte[] out, int offset) {
        int flags = (solicited ? 0x80 : 0) | (migrated ? 0x40 : 0) | pad() << 4 | (version & 15);
        put32(out, offset, opcode.code() << 24 | flags << 16 | (pkey & 0xffff));
        put32(
                out,
                offset + 4,
                (forwardCongestion ? 1 << 31 : 0) | (backwardCongestion ? 1 << 30 : 0) | (destQp & Psn.MASK));
        put32(out, offset + 8, (ackRequest ? 1 << 31 : 0) | (psn & Psn.MASK));
        int at = offset + Header.BTH.bytes();
        for (Header header : opcode.extensions) {
            encode(header, out, at);
            at += header.bytes();
        }
        return at;
    }

    private void encode(Header header, byte[] out, int at) {
        switch (header) {
            case RDETH -> put32(out, at, eeContext & Psn.MASK);
            case DETH -> put64(out, at, (long) qkey << 32 | (sourceQp & Psn.MASK));
            case XRCETH -> put32(out, at, xrcSrq & Psn.MASK);
            case FETH -> put32(out, at, flushType);
            case RETH -> {
                put64(out, at, address);
                put32(out, at + 8, rkey);
                put32(out, at + 12, dmaLength);
            }
            case ATOMICETH -> {
                put64(out, at, address);
                put32(out, at + 8, rkey);
                put64(out, at + 12, swapOrAdd);
                put64(out, at + 20, compare);
            }
            case AETH -> put32(out, at, syndrome << 24 | (msn & Psn.MASK));
            case ATOMICACKETH -> put64(out, at, original);
            case IMMDT -> put32(out, at, immediate);
            case IETH -> put32(out, at, invalidateKey);
            case BTH, CNP -> Arrays.fill(out, at, at + header.bytes(), (byte) 0);
        }
    }

    /**
     * Reads the BTH, and as many of the other headers as lie whole before {@code end}.
     *
     * @param transportBytes the packet's length from the BTH to the end of the ICRC, however much of it is here
     * @return the bytes of whole headers read. {@link #payload} is negative if the packet is too short for its opcode
     */
    public final int decode(byte[] in, int offset, int end, int transportBytes) {
        int first = get32(in, offset);
        int second = get32(in, offset + 4);
        int third = get32(in, offset + 8);
        opcode = Opcode.of(first >>> 24);
        solicited = (first & 1 << 23) != 0;
        migrated = (first & 1 << 22) != 0;
        version = first >> 16 & 15;
        pkey = first & 0xffff;
        forwardCongestion = second < 0;
        backwardCongestion = (second & 1 << 30) != 0;
        destQp = second & Psn.MASK;
        ackRequest = third < 0;
        psn = third & Psn.MASK;
        payload = transportBytes - opcode.headerBytes() - (first >> 20 & 3) - Icrc.BYTES;
        int at = offset + Header.BTH.bytes();
        for (Header header : opcode.extensions) {
            if (at + header.bytes() > end) {
                break;
            }
            decode(header, in, at);
            at += header.bytes();
        }
        return at - offset;
    }

    private void decode(Header header, byte[] in, int at) {
        switch (header) {
            case RDETH -> eeContext = get32(in, at) & Psn.MASK;
            case DETH -> {
                qkey = get32(in, at);
                sourceQp = get32(in, at + 4) & Psn.MASK;
            }
            case XRCETH -> xrcSrq = get32(in, at) & Psn.MASK;
            case FETH -> flushType = get32(in, at);
            case RETH -> {
                address = get64(in, at);
                rkey = get32(in, at + 8);
                dmaLength = get32(in, at + 12);
            }
            case ATOMICETH -> {
                address = get64(in, at);
                rkey = get32(in, at + 8);
                swapOrAdd = get64(in, at + 12);
                compare = get64(in, at + 20);
            }
            case AETH -> {
                syndrome = in[at] & 0xff;
                msn = get32(in, at) & Psn.MASK;
            }
            case ATOMICACKETH -> original = get64(in, at);
            case IMMDT -> immediate = get32(in, at);
            case IETH -> invalidateKey = get32(in, at);
            case BTH, CNP -> {}
        }
    }
}
