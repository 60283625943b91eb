package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.verbs.Verbs;

/** A device, as the fabric sees it. */
public abstract class Endpoint extends Part {
    /** The handle of the {@link Receiver} with a number, or {@link Verbs#NONE}. Once there, it never changes. */
    public abstract int qp(int qpn);

    /** Takes a packet for a QP that is not there. This part is only read. */
    public abstract void unclaimed(World world, Packet packet, boolean corrupt);

    /** The QP with a number or, if there is none, the device. */
    public abstract ObjectId addressee(World reader, int qpn);
}
