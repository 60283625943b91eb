package dev.verbscope.backends.live.rings;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one process's rings to the objects that netlink listed, and to none that they might not belong to. */
final class Placing {
    interface Rings {
        /** Null if it cannot be read. */
        @Nullable
        Ring read(Mapping mapping, String name, SlotKind kind);
    }

    private final Inventory inventory;
    private final ObjectId device;
    private final Rings rings;
    private final Map<List<Long>, List<ObjectId>> cqsByContextAndSize = new HashMap<>();
    private final List<ObjectState> srqs;

    Placing(Inventory inventory, ObjectId device, Rings rings) {
        this.inventory = inventory;
        this.device = device;
        this.rings = rings;
        srqs = inventory.all(ObjectKind.SRQ).stream()
                .filter(srq -> srq.id().within(device))
                .toList();
        for (ObjectState cq : inventory.all(ObjectKind.CQ)) {
            if (cq.id().within(device)) {
                List<Long> key = List.of(
                        cq.attributes().number("ctxn").orElse(-1),
                        cq.attributes().number(Keys.CQ_SIZE).orElse(-1));
                cqsByContextAndSize.computeIfAbsent(key, _ -> new ArrayList<>()).add(cq.id());
            }
        }
    }

    static long number(ObjectId qp) {
        return Facts.parse(qp.name()).orElse(-1);
    }

    void place(long pid, List<ObjectId> qps, List<Mapping> all, Map<Long, RingOwners.QpRings> owners) {
        boolean unattributed = false;
        for (ObjectId qp : qps) {
            RingOwners.QpRings own = owners.get(number(qp));
            if (own == null) {
                unattributed = true;
                inventory.note(
                        qp,
                        "Which of its process's rings are its own could not be told; those with no known owner are listed as queues of the device.");
            } else {
                place(qp, own);
            }
        }
        if (unattributed) {
            Set<Mapping> owned =
                    owners.values().stream().flatMap(RingOwners.QpRings::all).collect(Collectors.toSet());
            all.stream().filter(mapping -> !owned.contains(mapping)).forEach(mapping -> placeOrphan(pid, mapping));
        }
    }

    private void place(ObjectId qp, RingOwners.QpRings own) {
        boolean datagram = inventory.attributes(qp).text(Keys.TYPE).orElse("").equals("UD");
        Ring send = rings.read(own.send(), "SQ", datagram ? SlotKind.DATAGRAM : SlotKind.SEND);
        if (send == null) {
            inventory.note(qp, "Its SQ has just been unmapped, or is larger than 64 MiB.");
        }
        give(qp, send);
        give(qp, read(own.receive(), "RQ", SlotKind.RECEIVE));
        ObjectId srq = srqs.stream()
                .filter(each -> Facts.inRanges(each.attributes().text(Facts.QPS).orElse(""), number(qp)))
                .map(ObjectState::id)
                .findFirst()
                .orElse(null);
        if (srq != null) {
            inventory.describe(qp, Keys.SRQ, new Value.Link(srq));
        }
        give(srq == null ? qp : srq, read(own.shared(), "SRQ", SlotKind.RECEIVE));
        boolean oneCq = Objects.equals(own.sendCq(), own.receiveCq());
        placeCq(qp, own.sendCq(), Keys.SEND_CQ, oneCq ? "CQ" : "Send CQ");
        placeCq(qp, own.receiveCq(), Keys.RECV_CQ, oneCq ? "CQ" : "Receive CQ");
    }

    /** A process does not know its CQs' numbers. Unless only one listed CQ fits, the ring stays with the QP. */
    private void placeCq(ObjectId qp, @Nullable Mapping mapping, String link, String nameOnQp) {
        Ring ring = read(mapping, "CQ", SlotKind.COMPLETION);
        if (ring == null) {
            return;
        }
        ObjectId pd = device.child(
                ObjectKind.PD, inventory.attributes(qp).number("pdn").orElse(-1));
        long context = inventory.attributes(pd).number("ctxn").orElse(-2);
        List<ObjectId> fitting = cqsByContextAndSize.getOrDefault(List.of(context, ring.slots() - 1L), List.of());
        if (fitting.size() == 1) {
            inventory.describe(qp, link, new Value.Link(fitting.getFirst()));
            give(fitting.getFirst(), ring);
            inventory.change(
                    fitting.getFirst(),
                    cq -> cq.withGauges(Values.of(
                            Keys.DEPTH,
                            Value.count(ring.indices().number(Keys.DEPTH).orElse(0)))));
        } else {
            give(qp, read(mapping, nameOnQp, SlotKind.COMPLETION));
        }
    }

    private void placeOrphan(long pid, Mapping mapping) {
        Ring ring = rings.read(mapping, "Ring", SlotKind.UNKNOWN);
        if (ring != null) {
            ObjectId queue = device.child(ObjectKind.QUEUE, Quantities.hex(mapping.offset()));
            inventory.describe(queue, Keys.PID, Value.number(pid));
            inventory.note(queue, "A ring that this process has mapped; nothing shows whose it is.");
            give(queue, ring);
        }
    }

    private @Nullable Ring read(@Nullable Mapping mapping, String name, SlotKind kind) {
        return mapping == null ? null : rings.read(mapping, name, kind);
    }

    private void give(ObjectId owner, @Nullable Ring ring) {
        if (ring != null) {
            inventory.change(
                    owner,
                    object -> object.ring(ring.name()).isPresent()
                            ? object
                            : object.withRings(Stream.concat(object.rings().stream(), Stream.of(ring))
                                    .toList()));
        }
    }
}
