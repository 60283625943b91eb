package dev.verbscope.backends.capture.pcap.file;

import static dev.verbscope.model.wire.BigEndian.get16;
import static dev.verbscope.model.wire.BigEndian.get32;
import static dev.verbscope.model.wire.BigEndian.get64;

import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Icrc;
import dev.verbscope.model.wire.Icrc.Network;
import dev.verbscope.model.wire.RoceFrame;

/** Walks a frame's link and network headers to the BTH, and checks the ICRC. One instance serves one thread. */
public final class Dissector {
    /** What a frame turned out to be. */
    public enum Outcome {
        RDMA,
        /** RDMA by its port or type, but it ends before its BTH does. */
        CUT,
        /** An Ethernet pause or PFC frame. */
        PAUSE,
        OTHER,
        UNKNOWN_LINK
    }

    private static final int LRH_BYTES = 8;
    private static final int VXLAN_PORT = 4789;
    private static final int GRE = 47;
    private static final int ERSPAN_IP = 2;
    private static final int NEXT_IS_BTH = 0x1b;
    private static final int MOST_TUNNELS = 4;

    private final Packet packet;
    private final Icrc icrc = new Icrc();
    private byte[] bytes = new byte[0];
    private int end;
    private int tunnels;

    public Dissector(Packet packet) {
        this.packet = packet;
    }

    /** Fills the packet in from its frame. */
    public Outcome dissect() {
        Frame frame = packet.frame;
        bytes = frame.bytes;
        end = frame.end;
        tunnels = 0;
        packet.infiniband = false;
        packet.sourcePort = packet.vlan = packet.ipId = Packet.NONE;
        packet.ecn = 0;
        int at = frame.start;
        return switch (frame.linkType) {
            case 1 -> ethernet(at);
            case 113 -> at + 16 > end ? Outcome.OTHER : typed(get16(bytes, at + 14), at + 16); // Linux cooked
            case 276 -> at + 20 > end ? Outcome.OTHER : typed(get16(bytes, at), at + 20); // Linux cooked, version 2
            case 12, 14, 101, 228, 229 -> ip(at);
            case 0, 108 -> ip(at + 4); // BSD loopback
            case 197 -> erf(at);
            case 247 -> infiniband(at);
            default -> Outcome.UNKNOWN_LINK;
        };
    }

    /** Endace's records, in which ibdump wraps its frames. They have a finer time and a truer length of their own. */
    private Outcome erf(int start) {
        int at = start + 16;
        if (at > end) {
            return Outcome.OTHER;
        }
        Frame frame = packet.frame;
        long stamp = Long.reverseBytes(get64(bytes, start));
        frame.time = (stamp >>> 32) * 1_000_000_000 + (((stamp & 0xffff_ffffL) * 1_000_000_000 + (1L << 31)) >>> 32);
        for (boolean extended = bytes[start + 8] < 0; extended; at += 8) {
            if (at + 8 > end) {
                return Outcome.OTHER;
            }
            extended = bytes[at] < 0;
        }
        int type = bytes[start + 8] & 0x7f;
        boolean ethernet = type == 2 || type == 11 || type == 16 || type == 20;
        at += ethernet ? 2 : 0;
        frame.length = get16(bytes, start + 14);
        return switch (type) {
            case 21 -> infiniband(at);
            case 22, 23 -> ip(at);
            default -> ethernet ? ethernet(at) : Outcome.OTHER;
        };
    }

    private Outcome ethernet(int at) {
        return at + RoceFrame.ETHERNET_BYTES > end ? Outcome.OTHER : typed(get16(bytes, at + 12), at + 14);
    }

    private Outcome typed(int outerType, int start) {
        int type = outerType;
        int at = start;
        for (; (type == 0x8100 || type == 0x88a8 || type == 0x9100) && at + 4 <= end; at += 4) {
            packet.vlan = get16(bytes, at) & 0xfff;
            type = get16(bytes, at + 2);
        }
        return switch (type) {
            case RoceFrame.ETHERTYPE_IPV4, RoceFrame.ETHERTYPE_IPV6 -> ip(at);
            case 0x8915 -> grh(at); // RoCEv1
            case 0x8808 -> Outcome.PAUSE;
            default -> Outcome.OTHER;
        };
    }

    private Outcome ip(int at) {
        if (at + RoceFrame.IPV4_BYTES > end) {
            return Outcome.OTHER;
        }
        int version = bytes[at] >> 4 & 15;
        return version == 4 ? ipv4(at) : version == 6 ? ipv6(at) : Outcome.OTHER;
    }

    private Outcome ipv4(int at) {
        int length = (bytes[at] & 15) * 4;
        boolean fragment = (get16(bytes, at + 6) & 0x3fff) != 0;
        if (length < RoceFrame.IPV4_BYTES || fragment) {
            return Outcome.OTHER;
        }
        packet.ecn = bytes[at + 1] & 3;
        packet.ipId = get16(bytes, at + 4);
        packet.sourceHigh = packet.destinationHigh = 0;
        packet.sourceLow = Address.IPV4 | Integer.toUnsignedLong(get32(bytes, at + 12));
        packet.destinationLow = Address.IPV4 | Integer.toUnsignedLong(get32(bytes, at + 16));
        return carried(bytes[at + 9], Network.IPV4, at, at + length);
    }

    private Outcome ipv6(int start) {
        int at = start + RoceFrame.IPV6_BYTES;
        if (at > end) {
            return Outcome.OTHER;
        }
        gids(start);
        packet.ipId = Packet.NONE;
        packet.ecn = bytes[start + 1] >> 4 & 3;
        int next = bytes[start + 6];
        while ((next == 0 || next == 43 || next == 60) && at + 2 <= end) { // hop-by-hop, routing, destination
            next = bytes[at];
            at += 8 + 8 * (bytes[at + 1] & 0xff);
        }
        // A fragment header may say that this is the first fragment and the last.
        if (next == 44 && at + 8 <= end && (get16(bytes, at + 2) & 0xfff9) == 0) {
            next = bytes[at];
            at += 8;
        }
        return carried(next, Network.IPV6, start, at);
    }

    private Outcome carried(int protocol, Network network, int ip, int at) {
        if (at + RoceFrame.UDP_BYTES > end) {
            return Outcome.OTHER;
        } else if (protocol != RoceFrame.UDP) {
            return protocol == GRE ? gre(at) : Outcome.OTHER;
        }
        int port = get16(bytes, at + 2);
        if (port != RoceFrame.UDP_PORT) {
            return port == VXLAN_PORT ? tunnelled(at + 16) : Outcome.OTHER;
        }
        packet.sourcePort = get16(bytes, at);
        return transport(network, ip, at + RoceFrame.UDP_BYTES, at + get16(bytes, at + 4));
    }

    /** How switches send a mirrored port's frames to a host elsewhere. */
    private Outcome gre(int start) {
        int flags = get16(bytes, start);
        int at = start + 4 + 4 * Integer.bitCount(flags & 0xb000); // checksum, key, sequence number
        return switch (get16(bytes, start + 2)) {
            case 0x6558 -> tunnelled(at);
            case 0x88be -> tunnelled(at + ((flags & 0x1000) == 0 ? 0 : 8)); // ERSPAN I and II
            case 0x22eb -> erspan3(at);
            case RoceFrame.ETHERTYPE_IPV4, RoceFrame.ETHERTYPE_IPV6 -> entersTunnel() ? ip(at) : Outcome.OTHER;
            default -> Outcome.OTHER;
        };
    }

    /** Its header says whether a platform's own follows, and whether the frame has lost its Ethernet header. */
    private Outcome erspan3(int start) {
        if (start + 12 > end || !entersTunnel()) {
            return Outcome.OTHER;
        }
        int flags = get16(bytes, start + 10);
        int at = start + 12 + 8 * (flags & 1);
        return (flags >> 10 & 31) == ERSPAN_IP ? ip(at) : ethernet(at);
    }

    private Outcome tunnelled(int at) {
        return entersTunnel() ? ethernet(at) : Outcome.OTHER;
    }

    /** Forgets the outer headers, and tells whether tunnels may nest this deep. */
    private boolean entersTunnel() {
        packet.ecn = 0;
        packet.vlan = packet.ipId = Packet.NONE;
        return ++tunnels <= MOST_TUNNELS;
    }

    private Outcome infiniband(int at) {
        int next = at + LRH_BYTES > end ? 0 : bytes[at + 1] & 3;
        if (next < 2) {
            return Outcome.OTHER;
        }
        Outcome outcome = next == 3
                ? grh(at + LRH_BYTES)
                : transport(Network.LRH, at, at + LRH_BYTES, at + 4 * (get16(bytes, at + 4) & 0x7ff));
        packet.infiniband = true;
        packet.sourceHigh = packet.destinationHigh = 0;
        packet.sourceLow = Address.LID | get16(bytes, at + 6);
        packet.destinationLow = Address.LID | get16(bytes, at + 2);
        return outcome;
    }

    private Outcome grh(int at) {
        int bth = at + RoceFrame.IPV6_BYTES;
        if (bth > end) {
            return Outcome.CUT;
        } else if (bytes[at + 6] != NEXT_IS_BTH) {
            return Outcome.OTHER;
        }
        gids(at);
        return transport(Network.GRH, at, bth, bth + get16(bytes, at + 4));
    }

    private void gids(int at) {
        packet.sourceHigh = get64(bytes, at + 8);
        packet.sourceLow = get64(bytes, at + 16);
        packet.destinationHigh = get64(bytes, at + 24);
        packet.destinationLow = get64(bytes, at + 32);
    }

    /** {@code packetEnd} comes from the network's length field, since frames may end in padding or a checksum. */
    private Outcome transport(Network network, int start, int bth, int packetEnd) {
        if (bth + Header.BTH.bytes() > end) {
            return Outcome.CUT;
        }
        Frame frame = packet.frame;
        packet.network = network;
        packet.bth = bth;
        packet.headerBytes = packet.decode(bytes, bth, Math.min(end, packetEnd), packetEnd - bth);
        packet.malformed = packet.payload < 0 && packet.opcode.known();
        int trailer = packetEnd - Icrc.BYTES;
        boolean whole = packetEnd <= end && trailer >= bth + Header.BTH.bytes() && Icrc.covers(bth - start);
        if (whole && frame.keptCheck == Packet.Check.UNCHECKED) {
            packet.icrc = get32(bytes, trailer);
            boolean good = packet.icrc == icrc.of(network, bytes, start, bth, trailer);
            packet.check = good ? Packet.Check.GOOD : Packet.Check.BAD;
        } else {
            packet.icrc = frame.keptIcrc;
            packet.check = frame.keptCheck;
        }
        return Outcome.RDMA;
    }
}
