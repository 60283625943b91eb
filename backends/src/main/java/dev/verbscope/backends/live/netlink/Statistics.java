package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Consumer;

/** One device's counter sets that someone else has bound, and the page faults of on-demand regions, which only mlx5 counts. */
final class Statistics {
    private final Netlink netlink;
    private final ObjectId device;
    private final int index;

    Statistics(Netlink netlink, ObjectId device, int index) {
        this.netlink = netlink;
        this.device = device;
        this.index = index;
    }

    void addTo(Inventory inventory, String driver, EntryDecoder decoder) throws IOException {
        forEach(Nldev.RES_QP, Nldev.STAT_COUNTER, entry -> {
            Values attributes = decoder.decode(Resource.COUNTER_SET, entry.nested());
            ObjectId set = Resource.COUNTER_SET.id(device, attributes);
            if (set != null) {
                inventory.put(ObjectState.of(set, attributes).withCounters(EntryDecoder.counters(entry.nested())));
                linkMembers(inventory, Objects.requireNonNull(inventory.get(set)));
            }
        });
        if (driver.equals("mlx5")) {
            forEach(Nldev.RES_MR, Nldev.RES_MR, entry -> {
                Values counters = EntryDecoder.counters(entry.nested());
                ObjectId region =
                        counters.isEmpty() ? null : Resource.MR.id(device, decoder.decode(Resource.MR, entry.nested()));
                if (region != null && inventory.get(region) != null) {
                    inventory.count(region, counters);
                }
            });
        }
    }

    /** The counters of a set with one QP are that QP's own. */
    private void linkMembers(Inventory inventory, ObjectState set) {
        String[] members = set.attributes().text(Facts.QPS).orElse("").split(",", -1);
        for (String member : members) {
            ObjectId qp = device.child(ObjectKind.QP, Facts.parse(member).orElse(-1));
            if (inventory.get(qp) != null) {
                inventory.describe(qp, "counter_set", new Value.Link(set.id()));
                inventory.count(qp, members.length == 1 ? set.counters() : Values.NONE);
            }
        }
    }

    private void forEach(int of, int table, Consumer<Attributes> reader) throws IOException {
        try {
            netlink.dump(
                    Nldev.CMD_STAT_GET,
                    message -> {
                        if (message.find(table)) {
                            for (Attributes entries = message.nested(); entries.next(); ) {
                                reader.accept(entries);
                            }
                        }
                    },
                    Nldev.DEV_INDEX,
                    index,
                    Nldev.STAT_RES,
                    of);
        } catch (Failure unsupported) {
            // Kernels before 5.3 keep no such statistics.
        }
    }
}
