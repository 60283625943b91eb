package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.LongSupplier;

/** Remembers what sysfs and libibverbs say of each device, so that a look need not ask them again. */
final class DeviceFacts {
    /** How long what seldom changes, such as a GID table, is trusted unless its port changes. */
    private static final long FACTS_LIFE = TimeUnit.SECONDS.toNanos(5);

    /** What is known of one device apart from netlink, and the attributes that it had when each part was read. */
    private record Known(long readAt, List<Values> links, List<Object> identity, Inventory facts) {}

    private final Sysfs sysfs;
    private final BiPredicate<Inventory, ObjectId> limits;
    private final LongSupplier clock;

    private Map<ObjectId, Known> known = Map.of();

    /** {@code limits} adds a device's limits, and tells whether it could. */
    DeviceFacts(Sysfs sysfs, BiPredicate<Inventory, ObjectId> limits, LongSupplier clock) {
        this.sysfs = sysfs;
        this.limits = limits;
        this.clock = clock;
    }

    Set<ObjectId> devices() {
        return known.keySet();
    }

    /** Adds these devices, with what netlink said of them, and forgets all others. */
    void addTo(Inventory inventory, List<String> names, Inventory links) {
        var kept = new HashMap<ObjectId, Known>();
        for (String name : names) {
            ObjectId device = inventory.host().child(ObjectKind.DEVICE, name);
            Known facts = facts(device, attributesUnder(links, device));
            kept.put(device, facts);
            inventory.include(facts.facts());
        }
        known = kept;
        inventory.include(links);
    }

    private Known facts(ObjectId device, List<Values> links) {
        Known earlier = known.get(device);
        long now = clock.getAsLong();
        if (earlier != null
                && !links.isEmpty()
                && earlier.links().equals(links)
                && now - earlier.readAt() < FACTS_LIFE) {
            return earlier;
        }
        var read = new Inventory(device.root());
        sysfs.addFacts(read, device);
        // Asking libibverbs opens the device, so it is asked again only when something that it reports has moved.
        List<Object> identity = List.of(
                links,
                attributesUnder(read, device),
                links.stream()
                        .flatMap(link -> link.text("netdev").stream())
                        .map(netdev -> Sysfs.read(new File("/sys/class/net/" + netdev + "/mtu")))
                        .toList());
        if (earlier != null && earlier.identity().equals(identity)) {
            return new Known(now, links, identity, earlier.facts());
        }
        // A device that has just been added may have no node to open yet, so a failure is not remembered.
        boolean answered = limits.test(read, device);
        Drivers.identify(read, device);
        return new Known(now, links, answered ? identity : List.of(), read);
    }

    private static List<Values> attributesUnder(Inventory inventory, ObjectId device) {
        var found = new ArrayList<Values>();
        for (ObjectState object : inventory.objects()) {
            if (object.id().within(device)) {
                found.add(object.attributes());
            }
        }
        return found;
    }
}
