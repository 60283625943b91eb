package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.ObjectId;

/** A device, as the fabric sees it. */
public abstract class Endpoint extends Part {
    /** Takes a packet that has arrived, and in time gives it to {@link Fabric#recycle}. This part is only read. */
    public abstract void receive(World world, Packet packet, boolean corrupt);

    /** The QP with a number or, if there is none, the device. */
    public abstract ObjectId addressee(World reader, int qpn);
}
