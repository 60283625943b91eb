package dev.verbscope.backends.live.device;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.LinkedHashMap;
import java.util.Map;

/** How far a port's counters have risen since a run began. They are the whole port's, other traffic included. */
final class PortCounters {
    private final Endpoint endpoint;
    private final Values first;

    PortCounters(Endpoint endpoint) {
        this.endpoint = endpoint;
        first = read(endpoint);
    }

    Map<String, Long> rises() {
        var rises = new LinkedHashMap<String, Long>();
        Values now = read(endpoint);
        now.names().forEach(name -> Counters.increase(name, first, now).ifPresent(rise -> rises.put(name, rise)));
        return rises;
    }

    Values values() {
        Values.Builder values = Values.builder();
        rises().forEach((name, rise) -> values.put(name, Facts.counter(name, rise)));
        return values.build();
    }

    private static Values read(Endpoint endpoint) {
        var look = new Inventory(ObjectId.host(""));
        ObjectId device = look.host().child(ObjectKind.DEVICE, endpoint.device());
        new Sysfs(Sysfs.KERNELS).addCounters(look, device);
        ObjectState port = look.get(device.child(ObjectKind.PORT, endpoint.port()));
        return port == null ? Values.NONE : port.counters();
    }
}
