package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Flag;

/** An object that a verbs call made on a device. As it is, it serves for a protection domain. */
public class Resource extends Part {
    public final Driver driver;
    /** Handles. */
    public final int device;

    public final int host;
    public final ObjectKind kind;
    /** Unique among its kind on the device: a QP's number, or the index in a key. */
    public final int number;

    private final ObjectId deviceId;
    private final String name;
    /** How many other objects stand in the way of destroying it. */
    int users;

    Resource(Device device, ObjectKind kind, int number, String name) {
        this.driver = device.driver;
        this.device = device.handle();
        this.host = device.host;
        this.deviceId = device.id();
        this.kind = kind;
        this.number = number;
        this.name = name;
    }

    /** Whether the driver has a quirk; if so, the next event says that the quirk decided it. */
    public final boolean quirk(Quirk quirk) {
        boolean has = driver.has(quirk);
        if (has) {
            world.blame(quirk);
        }
        return has;
    }

    public void raise(AsyncEventType type) {
        world.edit(host, Host.class).raise(type, this);
    }

    @Override
    public final ObjectId id() {
        return deviceId.child(kind, number);
    }

    /** The scenario's name for it, or empty. */
    public final String name() {
        return name;
    }

    /** "region a0", or "PD 1". */
    final String title() {
        return name.isEmpty() ? id().label() : kind.label() + " " + name;
    }

    @Override
    public final ObjectState describe(World reader) {
        Values.Builder attributes = Values.builder();
        return completed(
                reader,
                driver.describe(
                        reader, this, describe(reader, name.isEmpty() ? attributes : attributes.put(Keys.NAME, name))));
    }

    /** Adds to what the driver has described. */
    ObjectState completed(World reader, ObjectState described) {
        return described;
    }

    /** Completes a description. */
    protected ObjectState describe(World reader, Values.Builder attributes) {
        return ObjectState.of(id(), attributes.build());
    }

    /** The handles of the objects that it keeps from being destroyed. */
    int[] uses() {
        return new int[0];
    }

    static Value link(World reader, int handle) {
        return new Value.Link(reader.read(handle, Resource.class).id());
    }

    static Value access(int bits) {
        return new Value.Named(bits == 0 ? "none" : Flag.spell(Access.class, bits), Integer.toUnsignedLong(bits));
    }

    static Value hex(int value) {
        return Value.hex(Integer.toUnsignedLong(value));
    }

    /** A key with a low byte that looks random, and differs between sides. */
    static int key(Device device, int index) {
        return index << 8 | ((index * 0x9d + device.side * 0x3b + 0x51) & 0xff);
    }
}
