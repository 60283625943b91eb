package dev.verbscope.model.wire;

/**
 * What a RoCEv2 packet's Ethernet, IP and UDP headers say. It is the same for all packets from one QP to another.
 *
 * @param trafficClass the IP header's byte; its two ECN bits are replaced by each packet's own
 */
public record Route(Address source, Address destination, int sourcePort, int trafficClass, int hopLimit) {
    /** A datagram's route, with the UDP source port that rxe derives from the sending QP's number. */
    public static Route of(Address source, Address destination, int sourceQp, int trafficClass, int hopLimit) {
        return new Route(source, destination, 0xc000 + ((sourceQp * 0x61c8_8647) >>> 18), trafficClass, hopLimit);
    }

    /** A connected QP's route. */
    public static Route between(
            Address source, Address destination, int sourceQp, int destQp, int trafficClass, int hopLimit) {
        return new Route(source, destination, connectedPort(sourceQp, destQp), trafficClass, hopLimit);
    }

    /** The UDP source port that Linux gives both ends of a connection that has no flow label. */
    public static int connectedPort(int qpn, int otherQpn) {
        long product = (long) qpn * otherQpn;
        product ^= product >> 20;
        product ^= product >> 40;
        return labelledPort((int) product & 0xf_ffff);
    }

    /** The UDP source port that Linux derives from a flow label. */
    public static int labelledPort(int label) {
        return 0xc000 | ((label & 0x3fff) ^ (label >> 14));
    }
}
