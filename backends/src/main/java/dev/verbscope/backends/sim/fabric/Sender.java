package dev.verbscope.backends.sim.fabric;

import dev.verbscope.model.timeline.ObjectId;

/** A QP, as the fabric sees it. */
public interface Sender {
    int handle();

    ObjectId id();

    /** The side that it is on. */
    int side();

    /** A task that {@link Fabric#admits} turned away may try again. */
    void resume(int task);
}
