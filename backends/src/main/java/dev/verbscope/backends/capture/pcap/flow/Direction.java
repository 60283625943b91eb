package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.wire.Address;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All that one QP sends: to its peer if it is connected, or to anyone if it sends datagrams. A connected QP's packets
 * do not carry its number, which is learnt only from the direction that answers it.
 */
public final class Direction {
    /** Directions are numbered from 0 in the order in which they appear. */
    public final int number;

    public final Address source;
    /** For datagrams, the source again. */
    public final Address destination;

    public final boolean datagrams;
    /** The receiver's number, or for datagrams the sender's. */
    public final int qpn;
    /** The index of the first event that concerns it. */
    public final long born;

    final int sourcePort;
    /** The earlier connection that had the same addresses and QP number. */
    final @Nullable Direction older;

    private volatile @Nullable Pair pair;

    private int[] blocks = new int[1];
    private Flow[] flows = new Flow[1];
    private int saved;

    /** What showed that two directions are one connection. */
    public enum Proof {
        CM("the connection manager's messages"),
        PSN("PSNs and UDP ports"),
        ORDER("the order of the first answers, which is a guess: several QPs used the same PSNs");

        private final String label;

        Proof(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** {@code since} is the index of the event at which it became known. */
    public record Pair(Direction peer, Proof proof, long since) {}

    Direction(int number, DirectionKey key, int sourcePort, long born, @Nullable Direction older) {
        this.number = number;
        this.source = new Address(key.sourceHigh, key.sourceLow);
        this.destination = new Address(key.destinationHigh, key.destinationLow);
        this.datagrams = key.datagrams;
        this.qpn = key.qpn;
        this.sourcePort = sourcePort;
        this.born = born;
        this.older = older;
    }

    /** As far as the capture has been read; it never changes once it is known. */
    public @Nullable Pair pair() {
        return pair;
    }

    /** The sending QP's number, or {@link Packet#NONE}. */
    public int senderQpn() {
        Pair known = pair;
        return datagrams ? qpn : known == null ? Packet.NONE : known.peer().qpn;
    }

    void pairWith(Direction peer, Proof proof, long event) {
        pair = new Pair(peer, proof, event);
        peer.pair = new Pair(this, proof, event);
    }

    /** Keeps its flow as it stood at the end of a block. */
    synchronized void save(int block, Flow flow) {
        if (saved == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * saved);
            flows = Arrays.copyOf(flows, 2 * saved);
        }
        blocks[saved] = block;
        flows[saved++] = flow;
    }

    /** Its flow as it stood before a block. The caller must not change it. */
    public synchronized Flow before(int block) {
        int found = Arrays.binarySearch(blocks, 0, saved, block);
        int latest = (found < 0 ? -found - 1 : found) - 1;
        return latest < 0 ? new Flow(this) : flows[latest];
    }
}
