package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Route;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds which two directions are one connection, where the capture has no connection manager's messages to say. */
final class Pairing {
    /** These bound the work for one answer, however many QPs there are. */
    private static final int MOST_TRIED = 2048;

    private static final int MOST_TRIED_AFTER_A_MATCH = 64;
    private static final int ALWAYS_TRIED_PACKETS = 16;
    private static final int WINDOW = 1 << 16;
    private static final int ANY_PORT = -2;

    private record Path(Address source, Address destination, int port) {}

    private final Ledger ledger;
    /** The directions that wait for a peer, oldest first; each is under its own port and under any. */
    private final Map<Path, Set<Direction>> waiting = new HashMap<>();

    /** Directions that an answer has fitted together with another. The last of them left is no surer than the first. */
    private final Set<Direction> tied = new HashSet<>();

    Pairing(Ledger ledger) {
        this.ledger = ledger;
    }

    void add(Direction direction) {
        for (int port : new int[] {direction.sourcePort, ANY_PORT}) {
            waiting.computeIfAbsent(new Path(direction.source, direction.destination, port), _ -> new LinkedHashSet<>())
                    .add(direction);
        }
    }

    /** Linux makes both ends' UDP port from the two QP numbers, which pairs even QPs that never answer. */
    void byPort(Direction direction) {
        int tried = 0;
        for (Direction other : opposite(direction, direction.sourcePort)) {
            if (portFits(direction, other)) {
                pair(direction, other, Direction.Proof.PSN);
                return;
            } else if (++tried == MOST_TRIED) {
                return;
            }
        }
    }

    /** An answer belongs to a direction that has just sent its PSN. */
    void byAnswer(Flow responder, int psn) {
        if (responder.packets > ALWAYS_TRIED_PACKETS && Long.bitCount(responder.packets) > 2) {
            return;
        }
        Direction direction = responder.direction;
        byPort(direction);
        if (direction.pair() == null && !byPsn(direction, psn, direction.sourcePort)) {
            byPsn(direction, psn, ANY_PORT);
        }
    }

    private boolean byPsn(Direction direction, int psn, int port) {
        Set<Direction> candidates = opposite(direction, port);
        Direction found = null;

        int left = MOST_TRIED;
        for (Direction other : candidates) {
            // The only QP there is, sending again and again, is answered with wrong PSNs if the two ends disagree.
            Flow flow = ledger.peek(other);
            boolean only = port == ANY_PORT && candidates.size() == 1 && flow.retries > 0;
            if (other.number != direction.number && (only || sent(flow, psn))) {
                if (found == null) {
                    found = other;
                    left = MOST_TRIED_AFTER_A_MATCH;
                } else {
                    tied.add(found);
                    tied.add(other);
                }
            }
            if (--left == 0) {
                break;
            }
        }
        return pair(direction, found, tied.contains(found) ? Direction.Proof.ORDER : Direction.Proof.PSN);
    }

    private static boolean sent(Flow flow, int psn) {
        long unwrapped = flow.unwrap(psn);
        return flow.hasRequested()
                && unwrapped < flow.highest
                && unwrapped >= Math.max(flow.first, Math.min(flow.lastPsn, flow.highest - WINDOW));
    }

    private static boolean portFits(Direction one, Direction other) {
        return one.number != other.number
                && one.sourcePort != Packet.NONE
                && one.sourcePort == Route.connectedPort(one.qpn, other.qpn);
    }

    private Set<Direction> opposite(Direction direction, int port) {
        return waiting.getOrDefault(new Path(direction.destination, direction.source, port), Set.of());
    }

    private boolean pair(Direction one, @Nullable Direction other, Direction.Proof proof) {
        if (other != null) {
            ledger.directions.pair(one, other, proof, ledger.index());
            remove(one);
            remove(other);
        }
        return other != null;
    }

    private void remove(Direction direction) {
        for (int port : new int[] {direction.sourcePort, ANY_PORT}) {
            waiting.computeIfPresent(new Path(direction.source, direction.destination, port), (_, directions) -> {
                directions.remove(direction);
                return directions.isEmpty() ? null : directions;
            });
        }
    }
}
