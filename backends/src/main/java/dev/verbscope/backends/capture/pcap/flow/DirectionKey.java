package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import org.jspecify.annotations.Nullable;

/** What tells one direction from another. It is mutable so that a look-up allocates nothing; maps hold copies. */
final class DirectionKey {
    long sourceHigh;
    long sourceLow;
    long destinationHigh;
    long destinationLow;
    int qpn;
    boolean datagrams;

    /** Towards a QP, the way that the packet went or the opposite way. */
    DirectionKey connected(Packet packet, boolean reversed, int receiver) {
        sourceHigh = reversed ? packet.destinationHigh : packet.sourceHigh;
        sourceLow = reversed ? packet.destinationLow : packet.sourceLow;
        destinationHigh = reversed ? packet.sourceHigh : packet.destinationHigh;
        destinationLow = reversed ? packet.sourceLow : packet.destinationLow;
        qpn = receiver;
        datagrams = false;
        return this;
    }

    DirectionKey datagram(long high, long low, int sender) {
        sourceHigh = destinationHigh = high;
        sourceLow = destinationLow = low;
        qpn = sender;
        datagrams = true;
        return this;
    }

    DirectionKey copy() {
        var copy = new DirectionKey().datagram(sourceHigh, sourceLow, qpn);
        copy.destinationHigh = destinationHigh;
        copy.destinationLow = destinationLow;
        copy.datagrams = datagrams;
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof DirectionKey other
                && qpn == other.qpn
                && sourceLow == other.sourceLow
                && destinationLow == other.destinationLow
                && sourceHigh == other.sourceHigh
                && destinationHigh == other.destinationHigh
                && datagrams == other.datagrams;
    }

    @Override
    public int hashCode() {
        long odd = 0x9e37_79b9_7f4a_7c15L;
        long addresses = (sourceHigh + sourceLow) * odd + destinationHigh + destinationLow;
        return Long.hashCode((addresses * odd + qpn) * odd);
    }
}
