package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.netlink.NetlinkReader;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import java.io.IOException;

/** Says what each driver exports of its hardware contexts. */
final class RawContexts {
    private static final String IRDMA = """
            irdma exports no contexts, but prints them to the kernel log on request. As root, run \
            echo 'module irdma +p' > /sys/kernel/debug/dynamic_debug/control and follow the log with \
            dmesg -w | verbscope -""";

    void addTo(Inventory inventory, NetlinkReader netlink, Wishes wishes) throws IOException {
        for (ObjectState device : inventory.all(ObjectKind.DEVICE)) {
            String driver = Drivers.of(inventory, device.id());
            inventory.note(device.id(), driver.equals("irdma") ? IRDMA : "This driver exports no raw contexts.");
        }
    }
}
