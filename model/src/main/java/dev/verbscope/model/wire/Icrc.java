package dev.verbscope.model.wire;

import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * The invariant CRC: CRC-32 over a packet, with ones in place of every field that a switch or router may change. One
 * instance serves one thread.
 */
public final class Icrc {
    public static final int BYTES = 4;
    private static final int LRH = 8;
    private static final int LONGEST_HEAD = 256;

    /** What comes before the BTH, and so which fields are masked. */
    public enum Network {
        /** RoCEv2: IPv4 and UDP. */
        IPV4,
        /** RoCEv2: IPv6 and UDP. */
        IPV6,
        /** RoCEv1, and InfiniBand between subnets. */
        GRH,
        /** InfiniBand within a subnet. */
        LRH
    }

    private final CRC32 crc = new CRC32();
    private final byte[] head = new byte[LRH + LONGEST_HEAD];

    /** Whether {@link #of} can cover a packet whose BTH lies this far into it. */
    public static boolean covers(int networkBytes) {
        return networkBytes + Header.BTH.bytes() <= LONGEST_HEAD;
    }

    /**
     * The ICRC as the big-endian number that a packet ends with.
     *
     * @param start where the network's header begins
     * @param bth where the BTH begins
     * @param end where the ICRC begins
     */
    public int of(Network network, byte[] packet, int start, int bth, int end) {
        int payload = bth + Header.BTH.bytes();
        int at = network == Network.LRH ? 0 : LRH;
        int headBth = at + bth - start;
        Arrays.fill(head, 0, LRH, (byte) -1);
        System.arraycopy(packet, start, head, at, payload - start);
        if (network == Network.IPV4) {
            head[at + 1] = head[at + 8] = head[at + 10] = head[at + 11] = -1; // type of service, TTL and checksum
        } else if (network == Network.LRH) {
            head[0] |= (byte) 0xf0; // virtual lane
        } else {
            head[at] |= 0x0f; // traffic class and flow label
            head[at + 1] = head[at + 2] = head[at + 3] = head[at + 7] = -1; // those, and the hop limit
        }
        if (network == Network.IPV4 || network == Network.IPV6) {
            head[headBth - 2] = head[headBth - 1] = -1; // UDP checksum
        }
        head[headBth + 4] = -1; // congestion bits
        crc.reset();
        crc.update(head, 0, headBth + Header.BTH.bytes());
        crc.update(packet, payload, end - payload);
        return Integer.reverseBytes((int) crc.getValue());
    }
}
