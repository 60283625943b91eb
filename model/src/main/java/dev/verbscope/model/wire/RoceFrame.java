package dev.verbscope.model.wire;

import static dev.verbscope.model.wire.BigEndian.get16;
import static dev.verbscope.model.wire.BigEndian.put16;
import static dev.verbscope.model.wire.BigEndian.put32;
import static dev.verbscope.model.wire.BigEndian.put64;

import java.util.Arrays;

/** Builds RoCEv2 frames, one at a time, in a buffer of its own. One instance serves one thread. */
public final class RoceFrame {
    /** What a datagram's receive buffer keeps for the routing header. */
    public static final int GRH_BYTES = 40;

    public static final int UDP_PORT = 4791;
    public static final int ETHERNET_BYTES = 14;
    public static final int IPV4_BYTES = 20;
    public static final int IPV6_BYTES = 40;
    public static final int UDP_BYTES = 8;
    public static final int UDP = 17;
    public static final int ETHERTYPE_IPV4 = 0x0800;
    public static final int ETHERTYPE_IPV6 = 0x86dd;

    private final Icrc icrc = new Icrc();
    private byte[] frame = new byte[256];

    /** The length of a packet's frame over IPv4, without preamble and frame check sequence. */
    public static int ipv4Length(Headers headers) {
        return ETHERNET_BYTES + IPV4_BYTES + UDP_BYTES + headers.transportBytes();
    }

    /**
     * The 40 bytes that a UD receive stores before the data. An IPv4 header lies in the last 20, after zeros, and has
     * zero for its id and checksum.
     */
    public static byte[] grh(Route route, Headers headers) {
        var grh = new byte[IPV6_BYTES];
        ip(route, headers, grh, route.source().isIpv4() ? IPV6_BYTES - IPV4_BYTES : 0);
        return grh;
    }

    /** The last frame built, from offset 0. */
    public byte[] bytes() {
        return frame;
    }

    /**
     * Builds a frame whose payload is {@code headers.payload} bytes from {@code payloadOffset}.
     *
     * @param corrupt whether to give it a wrong ICRC
     * @return its length
     */
    public int encode(Route route, Headers headers, byte[] payload, int payloadOffset, boolean corrupt) {
        boolean ipv4 = route.source().isIpv4();
        int udp = ETHERNET_BYTES + (ipv4 ? IPV4_BYTES : IPV6_BYTES);
        int bth = udp + UDP_BYTES;
        int length = bth + headers.transportBytes();
        if (frame.length < length) {
            frame = new byte[2 * length];
        }
        mac(route.destination(), 0);
        mac(route.source(), 6);
        put16(frame, 12, ipv4 ? ETHERTYPE_IPV4 : ETHERTYPE_IPV6);
        ip(route, headers, frame, ETHERNET_BYTES);
        if (ipv4) {
            put16(frame, ETHERNET_BYTES + 10, ipv4Checksum());
        }
        put16(frame, udp, route.sourcePort());
        put16(frame, udp + 2, UDP_PORT);
        put16(frame, udp + 4, length - udp);
        put16(frame, udp + 6, 0);
        int data = headers.encode(frame, bth);
        int end = length - Icrc.BYTES;
        System.arraycopy(payload, payloadOffset, frame, data, headers.payload);
        Arrays.fill(frame, data + headers.payload, end, (byte) 0);
        int crc = icrc.of(ipv4 ? Icrc.Network.IPV4 : Icrc.Network.IPV6, frame, ETHERNET_BYTES, bth, end);
        put32(frame, end, corrupt ? ~crc : crc);
        return length;
    }

    /** A locally administered address that ends as the IP address does. */
    private void mac(Address address, int at) {
        put16(frame, at, 0x0200);
        put32(frame, at + 2, (int) address.low());
    }

    private static void ip(Route route, Headers headers, byte[] out, int at) {
        int trafficClass = (route.trafficClass() & 0xfc) | headers.ecn;
        int udpBytes = UDP_BYTES + headers.transportBytes();
        if (route.source().isIpv4()) {
            put32(out, at, 0x45 << 24 | trafficClass << 16 | (IPV4_BYTES + udpBytes));
            put32(out, at + 4, 0x4000); // id 0, don't fragment
            put32(out, at + 8, route.hopLimit() << 24 | UDP << 16);
            put32(out, at + 12, (int) route.source().low());
            put32(out, at + 16, (int) route.destination().low());
        } else {
            put32(out, at, 6 << 28 | trafficClass << 20);
            put32(out, at + 4, udpBytes << 16 | UDP << 8 | (route.hopLimit() & 0xff));
            put64(out, at + 8, route.source().high());
            put64(out, at + 16, route.source().low());
            put64(out, at + 24, route.destination().high());
            put64(out, at + 32, route.destination().low());
        }
    }

    private int ipv4Checksum() {
        int sum = 0;
        for (int at = ETHERNET_BYTES; at < ETHERNET_BYTES + IPV4_BYTES; at += 2) {
            sum += get16(frame, at);
        }
        sum = (sum & 0xffff) + (sum >> 16);
        return ~(sum + (sum >> 16));
    }
}
