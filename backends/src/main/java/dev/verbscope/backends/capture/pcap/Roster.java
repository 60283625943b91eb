package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.Direction;
import dev.verbscope.backends.capture.pcap.flow.Happening;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.wire.Address;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a capture, named with hindsight: a QP has its number from its first packet on, even if only a later
 * answer told it.
 */
final class Roster {
    /** An object, the event at which it appears, and the directions that it sends and receives, oldest first. */
    record Entry(ObjectId id, long born, List<Direction> sends, List<Direction> receives, List<Entry> children) {
        Entry(ObjectId id, long born) {
            this(id, born, new ArrayList<>(1), new ArrayList<>(1), new ArrayList<>(0));
        }
    }

    final int version;

    private final Map<ObjectId, Entry> entries = new HashMap<>();
    private final List<Entry> hosts = new ArrayList<>();

    Roster(int version, List<Direction> directions) {
        this.version = version;
        for (Direction direction : directions) {
            enter(sender(direction), direction.born).sends().add(direction);
            if (!direction.datagrams) {
                enter(receiver(direction), direction.born).receives().add(direction);
            }
        }
        Comparator<Entry> order = Comparator.comparing(Entry::id);
        hosts.sort(order);
        entries.values().forEach(entry -> entry.children().sort(order));
    }

    /** A QP whose number no packet has told is named after the QP that it sends to. */
    static ObjectId sender(Direction direction) {
        int qpn = direction.senderQpn();
        ObjectId device = device(direction.source);
        return qpn != Packet.NONE
                ? device.child(ObjectKind.QP, qpn)
                : device.child(ObjectKind.QP, "to " + direction.destination + " " + Quantities.hex(direction.qpn));
    }

    static ObjectId receiver(Direction direction) {
        return device(direction.destination).child(ObjectKind.QP, direction.qpn);
    }

    /** The objects that an event may change, each after its parents. */
    static List<ObjectId> concerned(Happening seen) {
        var ids = new ArrayList<ObjectId>(6);
        addWithParents(sender(seen.flow.direction), ids);
        addWithParents(receiver(seen.target != null ? seen.target : seen.flow.direction), ids);
        return ids;
    }

    private static void addWithParents(@Nullable ObjectId id, List<ObjectId> ids) {
        if (id != null) {
            addWithParents(id.parent(), ids);
            ids.add(id);
        }
    }

    private static ObjectId device(Address address) {
        return ObjectId.host(address.toString()).child(ObjectKind.DEVICE, address.isLid() ? "InfiniBand" : "RoCE");
    }

    @Nullable
    Entry entry(ObjectId id) {
        return entries.get(id);
    }

    List<Entry> children(@Nullable ObjectId parent) {
        Entry entry = parent == null ? null : entries.get(parent);
        return parent == null ? hosts : entry == null ? List.of() : entry.children();
    }

    private Entry enter(ObjectId id, long born) {
        Entry entry = entries.get(id);
        if (entry == null) {
            ObjectId parent = id.parent();
            Entry above = parent == null ? null : enter(parent, born);
            entry = new Entry(above == null ? id : new ObjectId(above.id(), id.kind(), id.name()), born);
            entries.put(entry.id(), entry);
            (above == null ? hosts : above.children()).add(entry);
        }
        return entry;
    }
}
