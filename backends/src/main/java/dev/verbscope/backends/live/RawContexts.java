package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.dump.RawResources;
import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.netlink.NetlinkReader;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.verbs.Errno;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds the hardware contexts that mlx5 and hns export, and says of every other driver why none are shown. */
final class RawContexts {
    /** Each context is a command to the firmware, so of a kind with more objects only the picked QPs' are read. */
    static final int MOST_UNASKED = 128;

    private static final String IRDMA = """
            irdma exports no contexts, but prints them to the kernel log on request. As root, run \
            "echo 'module irdma +p' > /sys/kernel/debug/dynamic_debug/control", then follow the log with \
            "dmesg -w | verbscope -".""";
    private static final Set<String> EXPORT_NONE = Set.of("rxe", "efa", "mlx4");

    private static final Pattern MEMORY_KEY = Pattern.compile("(?i).*(?:[rlm]_?key|access_key|stag).*");

    private static final Map<Layout, BitSet> KEY_BYTES = Collections.synchronizedMap(new IdentityHashMap<>());

    private RawContexts() {}

    static boolean exports(String driver) {
        return driver.equals("mlx5") || driver.equals("hns");
    }

    static void addTo(Inventory inventory, NetlinkReader netlink, Wishes wishes) throws IOException {
        Map<ObjectId, List<ObjectState>> families = null;
        for (ObjectState device : inventory.all(ObjectKind.DEVICE)) {
            String driver = Drivers.of(inventory, device.id());
            if (!exports(driver)) {
                inventory.note(
                        device.id(),
                        driver.equals("irdma")
                                ? IRDMA
                                : EXPORT_NONE.contains(driver)
                                        ? "The " + driver + " driver exports no raw contexts."
                                        : "Raw contexts are read from mlx5 and hns only.");
                continue;
            }
            if (families == null) {
                families = inventory.objects().stream()
                        .collect(Collectors.groupingBy(
                                object -> Objects.requireNonNullElse(object.id().parent(), object.id())));
            }
            List<ObjectState> family = families.getOrDefault(device.id(), List.of());
            var kinds = new ArrayList<>(List.of(ObjectKind.QP, ObjectKind.CQ));
            kinds.addAll(driver.equals("hns") ? List.of(ObjectKind.SRQ) : List.of());
            // A region's context is little but its keys.
            kinds.addAll(wishes.keys() ? List.of(ObjectKind.MR) : List.of());
            for (ObjectKind kind : kinds) {
                addKind(inventory, netlink, wishes, device, kind, family);
            }
        }
    }

    private static void addKind(
            Inventory inventory,
            NetlinkReader netlink,
            Wishes wishes,
            ObjectState device,
            ObjectKind kind,
            List<ObjectState> family)
            throws IOException {
        List<ObjectState> objects =
                family.stream().filter(object -> object.id().kind() == kind).toList();
        if (objects.size() > MOST_UNASKED) {
            inventory.note(
                    device.id(),
                    "With over " + MOST_UNASKED + " " + kind.label() + "s, their raw contexts are not read"
                            + (kind == ObjectKind.QP ? " unless asked for." : "."));
            objects = kind != ObjectKind.QP || wishes.contexts().isEmpty()
                    ? List.of()
                    : objects.stream()
                            .filter(object -> wishes.contexts().has(object.id()))
                            .toList();
        }
        for (ObjectState object : objects) {
            try {
                netlink.raw(device.attributes(), object).ifPresent(raw -> {
                    List<Structure> found = RawResources.split(Drivers.of(inventory, device.id()), kind, raw);
                    inventory.put(object.withStructures(
                            wishes.keys()
                                    ? found
                                    : found.stream()
                                            .map(RawContexts::withoutKeys)
                                            .toList()));
                });
            } catch (Failure e) {
                if (e.errno() == Libc.EPERM) {
                    inventory.note(device.id(), "Raw contexts need root or CAP_NET_ADMIN.");
                    return;
                }
                inventory.note(object.id(), "The driver gave no raw context for it (" + Errno.spell(e.errno()) + ").");
            }
        }
    }

    private static BitSet keyBytes(Layout layout) {
        var bytes = new BitSet();
        layout.allFields().stream()
                .filter(field -> MEMORY_KEY.matcher(field.name()).matches())
                .forEach(field -> field.memoryBits().stream().forEach(bit -> bytes.set(bit / Byte.SIZE)));
        return bytes;
    }

    /** Leaves out the bytes of every field that holds a memory key. */
    private static Structure withoutKeys(Structure structure) {
        String id = structure.layout();
        Layout layout = id == null ? null : Catalog.standard().find(id).orElse(null);
        byte[] bytes = structure.bytes().toArray();
        BitSet hidden = structure.bytes().missing();
        if (layout != null) {
            hidden.or(KEY_BYTES.computeIfAbsent(layout, RawContexts::keyBytes));
        }
        hidden.stream().filter(at -> at < bytes.length).forEach(at -> bytes[at] = 0);
        return structure.withBytes(Bytes.of(bytes).withMissing(hidden));
    }
}
