package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Sorts listings into looks at hosts. The same listing of the same object a second time begins a later look, and a
 * device of the same name with another GUID begins another host.
 */
final class Rounds {
    /** Each look is a copy of the one before, so the objects in all of them are capped; later looks then merge. */
    private static final long MOST_COPIED = 2_000_000;

    private record Sighting(String listing, ObjectId id) {}

    private final List<Inventory> earlier = new ArrayList<>();
    private final Set<Sighting> seen = new HashSet<>();
    private final String name;
    private Inventory inventory;
    private int hosts = 1;
    private long copied;

    Rounds(ObjectId host) {
        name = host.name();
        inventory = new Inventory(host);
    }

    Inventory inventory() {
        return inventory;
    }

    ObjectId device(String deviceName) {
        return inventory.host().child(ObjectKind.DEVICE, deviceName);
    }

    /** Call before adding what a listing says of an object. */
    void begin(String listing, ObjectId id) {
        var sighting = new Sighting(listing, id);
        if (!seen.add(sighting) && copied < MOST_COPIED) {
            copied += inventory.size();
            next(inventory.copy());
            seen.add(sighting);
        }
    }

    ObjectId beginDevice(String listing, String deviceName, String guid) {
        Optional<String> known = inventory.attributes(device(deviceName)).text("node_guid");
        if (!guid.isEmpty() && known.isPresent() && !known.get().equalsIgnoreCase(guid)) {
            next(new Inventory(ObjectId.host(name + " (" + ++hosts + ")")));
        }
        begin(listing, device(deviceName));
        return device(deviceName);
    }

    private void next(Inventory following) {
        earlier.add(inventory);
        inventory = following;
        seen.clear();
    }

    List<Inventory> finish() {
        earlier.add(inventory);
        for (Inventory look : earlier) {
            Drivers.identify(look);
            for (ObjectState qp : look.all(ObjectKind.QP)) {
                String driver = Drivers.of(look, Objects.requireNonNull(qp.id().parent()));
                look.put(qp.withAttributes(Drivers.withOwnQpType(driver, qp.attributes())));
            }
        }
        return earlier;
    }
}
