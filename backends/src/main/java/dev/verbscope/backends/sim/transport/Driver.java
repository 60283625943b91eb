package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.ReceiveRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What one kind of device adds to the shared transport. A driver serves one side and all forks of its world, so it
 * holds no state that changes: that goes in {@link Part}s, or in subclasses of {@link Qp} and {@link QueueImage}.
 * A hook refuses a call by throwing {@link VerbsException}, which becomes an event.
 */
public abstract class Driver {
    private final String name;
    private final Limits limits;
    private final boolean[] quirks = new boolean[Quirk.values().length];

    protected Driver(String name, Limits limits, Set<Quirk> quirks) {
        this.name = name;
        this.limits = limits;
        quirks.forEach(quirk -> this.quirks[quirk.ordinal()] = true);
    }

    /** "rxe"; the device is then rxe0. */
    public final String name() {
        return name;
    }

    public final Limits limits() {
        return limits;
    }

    public final boolean has(Quirk quirk) {
        return quirks[quirk.ordinal()];
    }

    /** The entries that a CQ or an SRQ really gets. */
    public abstract int grantEntries(int asked);

    /** The sizes that a QP really gets, once those asked for are known to be within the limits. */
    public abstract QpCapacity grant(QpCapacity asked, boolean hasSrq);

    public abstract QueueImage<SendWork> sendImage(QpCapacity granted);

    public abstract QueueImage<ReceiveRequest> receiveImage(int entries, int sges);

    public abstract QueueImage<Cq.Entry> completionImage(int entries);

    /** When the ACK timer, or else the RNR timer, runs out if it is started now. */
    public long expiry(long now, long wait, boolean ack) {
        return now + wait;
    }

    /** A subclass of {@link Qp} can keep a context, or bring a transport of its own. */
    public Qp newQp(Qp.Blueprint blueprint) {
        return new Qp(blueprint);
    }

    /** The device has been made; add any parts of its own, and remember one in {@link Device#extension}. */
    public void opened(Device device) {}

    /** An object has been made, as the latest event says. Emit control commands here. */
    public void created(Resource resource) {}

    /** An object is about to be destroyed. */
    public void destroying(Resource resource) {}

    /** Refuses a registration's {@link Access} bits, beyond what every device refuses. */
    public void checkAccess(int access) {}

    /** A packet that arrived has no effect, as the next event says. */
    public void discarding(World world, Device device, Packet packet) {}

    /** A sound packet was for a QP that does not exist, and has been discarded. */
    public void unclaimed(World world, Device device, Packet packet) {}

    /** The counters that a run reports, by the driver's names. */
    public Map<String, Long> counters(World reader, Device device) {
        var counters = new LinkedHashMap<String, Long>();
        Port port = reader.read(device.port, Port.class);
        for (Counter counter : Counter.values()) {
            counters.put(counter.key(), port.get(counter));
        }
        return counters;
    }

    /** Adds to what timelines show of an object: contexts, hardware states, notes. */
    public ObjectState describe(World reader, Part part, ObjectState plain) {
        return plain;
    }
}
