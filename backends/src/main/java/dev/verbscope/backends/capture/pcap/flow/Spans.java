package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/** The PSNs that a request takes. A read takes one for each response, which depends on an MTU that may not be known. */
final class Spans {
    static final int SMALLEST_MTU = 256;
    static final int LARGEST_MTU = 4096;

    private Spans() {}

    /** The length in a packet's RETH: -1 if the capture cut it off. */
    static long readLength(Packet packet) {
        return packet.headersWhole() ? Integer.toUnsignedLong(packet.dmaLength) : -1;
    }

    static int fewest(Ledger ledger, Flow flow, Packet request) {
        return request.opcode.family() == Family.READ ? Psn.packets(readLength(request), largestMtu(ledger, flow)) : 1;
    }

    /** For a read of a {@link #readLength}. */
    static int most(Ledger ledger, Flow flow, long length) {
        return length < 0 ? Flow.NEAR : Psn.packets(length, leastMtu(ledger, flow));
    }

    /** Whether some possible MTU makes the read at the top of the window end just before a request's PSN. */
    static boolean followsRead(Ledger ledger, Flow flow, Packet request, long psn) {
        if (psn < flow.highest && (request.opcode.family() == Family.READ || psn <= flow.topReadPsn)) {
            return false;
        }
        int least = leastMtu(ledger, flow);
        // The two ends may disagree about the MTU.
        int largest = psn < flow.highest ? LARGEST_MTU : largestMtu(ledger, flow);
        for (int mtu = SMALLEST_MTU; mtu <= largest && flow.topReadLength >= 0; mtu *= 2) {
            if (mtu >= least && psn == flow.topReadPsn + Psn.packets(flow.topReadLength, mtu)) {
                // A gap can only make a read look longer, so no later one may suggest a smaller MTU.
                flow.leastMtu = mtu;
                return true;
            }
        }
        return flow.topReadLength < 0;
    }

    static int largestMtu(Ledger ledger, Flow flow) {
        int known = knownMtu(ledger, flow);
        return known != 0 ? known : LARGEST_MTU;
    }

    private static int leastMtu(Ledger ledger, Flow flow) {
        Flow peer = ledger.peer(flow);
        int known = knownMtu(ledger, flow);
        int least = Math.max(flow.leastMtu, peer == null ? 0 : peer.leastMtu);
        return known != 0 ? known : Math.max(SMALLEST_MTU, least);
    }

    /** That by which a flow's reads are cut into responses, or 0. */
    private static int knownMtu(Ledger ledger, Flow flow) {
        Flow peer = ledger.peer(flow);
        return peer != null && peer.mtu != 0 ? peer.mtu : flow.mtu;
    }
}
