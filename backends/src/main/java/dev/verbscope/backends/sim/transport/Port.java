package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;

/** A device's one port, and its counters. */
public final class Port extends Part {
    private final ObjectId id;
    private final int device;
    private long[] counters = new long[Counter.values().length];
    private long[] driversOwn = {};
    private long bytesSent;
    private long bytesReceived;

    Port(Device device) {
        this.device = device.handle();
        id = device.id().child(ObjectKind.PORT, 1);
    }

    public void count(Counter counter) {
        counters[counter.ordinal()]++;
    }

    public long get(Counter counter) {
        return counters[counter.ordinal()];
    }

    /** Adds to a counter that only this driver has. All of a driver's are of one enum. */
    public void add(Enum<?> counter, long amount) {
        if (counter.ordinal() >= driversOwn.length) {
            driversOwn = Arrays.copyOf(driversOwn, counter.ordinal() + 1);
        }
        driversOwn[counter.ordinal()] += amount;
    }

    public long total(Enum<?> counter) {
        return counter.ordinal() < driversOwn.length ? driversOwn[counter.ordinal()] : 0;
    }

    void sent(Packet packet) {
        count(Counter.SENT_PKTS);
        bytesSent += packet.transportBytes();
    }

    void received(Packet packet) {
        count(Counter.RCVD_PKTS);
        bytesReceived += packet.transportBytes();
    }

    @Override
    public ObjectId id() {
        return id;
    }

    @Override
    public ObjectState describe(World reader) {
        Device owner = reader.read(device, Device.class);
        Values attributes = Values.builder()
                .put(Keys.STATE, "ACTIVE")
                .put("link_layer", "Ethernet")
                .put("active_mtu", Value.bytes(owner.driver.limits().portMtu()))
                .put("gid", owner.gid().toString())
                .build();
        // The standard counters of data count words of four bytes.
        Values.Builder shown = Values.builder()
                .put("port_xmit_data", Value.count(bytesSent / 4))
                .put("port_rcv_data", Value.count(bytesReceived / 4));
        owner.driver.counters(reader, owner).forEach((name, value) -> shown.put(name, Value.count(value)));
        return owner.driver.describe(
                reader, this, ObjectState.of(id, attributes).withCounters(shown.build()));
    }

    @Override
    protected void unshare() {
        counters = counters.clone();
        driversOwn = driversOwn.clone();
    }
}
