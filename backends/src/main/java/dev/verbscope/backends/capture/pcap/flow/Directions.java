package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.CmMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the first reading of a capture learns once and for all: its directions, their pairs and its connection
 * manager's messages. Each entry knows the event at which it appeared, so a later reading of any part sees the same.
 */
public final class Directions {
    public static final int LIMIT = 1 << 19;

    /** A connection manager's message, and the index of its first event. */
    record Sighting(CmMessage message, long event) {}

    record CmKey(Address sender, int localId, CmMessage.Kind kind) {}

    final Map<CmKey, Sighting> messages = new ConcurrentHashMap<>();
    /** The sending direction of each end of a connection, under the key of that end's REQ. */
    final Map<CmKey, Direction> ends = new ConcurrentHashMap<>();

    /** The frames with which connections began again, where only a later answer shows that. */
    final Set<Long> resets = ConcurrentHashMap.newKeySet();

    private final Map<DirectionKey, Direction> newest = new ConcurrentHashMap<>();
    private final List<Direction> all = new ArrayList<>();
    private int version;

    /** The direction that a key stood for at an event. */
    @Nullable
    Direction find(DirectionKey key, long event) {
        Direction direction = newest.get(key);
        while (direction != null && direction.born > event) {
            direction = direction.older;
        }
        return direction;
    }

    boolean wasReset(long frame) {
        return !resets.isEmpty() && resets.contains(frame);
    }

    synchronized Direction add(DirectionKey key, int sourcePort, long event) {
        if (all.size() == LIMIT) {
            throw new InputException("it has more than the limit of " + Quantities.grouped(LIMIT) + " QPs");
        }
        var direction = new Direction(all.size(), key, sourcePort, event, newest.get(key));
        newest.put(key.copy(), direction);
        all.add(direction);
        version++;
        return direction;
    }

    synchronized void pair(Direction one, Direction other, Direction.Proof proof, long event) {
        one.pairWith(other, proof, event);
        version++;
    }

    /** Changes whenever a direction or a pair is added. */
    public synchronized int version() {
        return version;
    }

    public synchronized List<Direction> all() {
        return List.copyOf(all);
    }
}
