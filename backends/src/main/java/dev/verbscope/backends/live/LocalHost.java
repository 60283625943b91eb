package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.ibverbs.DeviceLimits;
import dev.verbscope.backends.live.netlink.NetlinkReader;
import dev.verbscope.backends.live.netlink.NetlinkSocket;
import dev.verbscope.backends.live.rings.RingReader;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes one look after another at this machine: netlink for the objects, sysfs and libibverbs for the rest. */
final class LocalHost implements LocalWatcher.Machine {
    private final ObjectId host;
    private final Sysfs sysfs = new Sysfs(Sysfs.KERNELS);
    private final DeviceFacts facts = new DeviceFacts(sysfs, DeviceLimits::add, System::nanoTime);
    private final RingReader rings = new RingReader(Path.of("/proc"), Path.of("/sys/class/infiniband_verbs"));

    private Values system = Values.of("kernel_release", Value.text(System.getProperty("os.version")));
    private @Nullable NetlinkReader netlink;
    private boolean netlinkHasWorked;
    private Map<ObjectId, String> refusals = Map.of();

    LocalHost(ObjectId host) {
        this.host = host;
    }

    /** The name that this machine gives itself. */
    static ObjectId id() {
        String name = Sysfs.read(new File("/proc/sys/kernel/hostname"));
        return ObjectId.host(name.isEmpty() || name.equals("(none)") ? "localhost" : name);
    }

    /** Counters are read last, so that the moment this returns is the right time for their rates. */
    @Override
    public Inventory look(Wishes wishes) throws IOException {
        NetlinkReader reader = netlink;
        var inventory = new Inventory(host, 64 + (reader == null ? 0 : reader.objects()));
        List<String> names = sysfs.devices();
        if (names.isEmpty()) {
            inventory.describe(host, system);
            inventory.note(host, LocalDevices.find().whyNone());
            return inventory;
        }
        var unlisted = new ArrayList<String>();
        try {
            reader = open();
            Inventory links = reader.devices(host);
            var listed = new ArrayList<String>();
            for (String name : names) {
                if (links.get(host.child(ObjectKind.DEVICE, name)) != null) {
                    listed.add(name);
                } else {
                    unlisted.add(name);
                }
            }
            facts.addTo(inventory, listed, links);
            reader.addObjects(inventory, wishes.keys());
            RawContexts.addTo(inventory, reader, wishes);
            refusals = rings.addTo(inventory, wishes.rings(), wishes.keys());
            reader.addCounters(inventory, links);
            netlinkHasWorked = true;
        } catch (IOException e) {
            close();
            if (netlinkHasWorked) {
                // A look without QPs would say that they had all gone.
                throw e;
            }
            facts.addTo(inventory, names, new Inventory(host));
            inventory.note(
                    host, "QPs and other objects cannot be listed, since netlink failed (" + e.getMessage() + ").");
        }
        inventory.describe(host, system);
        unlisted.forEach(inventory::noteUnlisted);
        facts.devices().forEach(device -> sysfs.addCounters(inventory, device));
        return inventory;
    }

    @Override
    public Map<ObjectId, String> refusals() {
        return refusals;
    }

    private NetlinkReader open() throws IOException {
        NetlinkReader reader = netlink;
        if (reader == null) {
            reader = new NetlinkReader(
                    new NetlinkSocket(),
                    pid -> Optional.of(Sysfs.read(new File("/proc/" + pid + "/comm")))
                            .filter(name -> !name.isEmpty()));
            netlink = reader;
            system = system.toBuilder().putAll(reader.system()).build();
        }
        return reader;
    }

    @Override
    public void close() {
        if (netlink != null) {
            netlink.close();
            netlink = null;
        }
    }
}
