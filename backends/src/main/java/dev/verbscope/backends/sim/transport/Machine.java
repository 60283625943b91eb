package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.PacketQueue;
import dev.verbscope.model.timeline.Severity;

/** A part of a QP's state that is copied with it. Its {@link #qp} must be one that is being edited. */
abstract class Machine implements Cloneable {
    Qp qp;

    Machine(Qp qp) {
        this.qp = qp;
    }

    /** A shallow copy that belongs to another copy of the QP. */
    final Machine cloneFor(Qp owner) {
        try {
            var copy = (Machine) clone();
            copy.qp = owner;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    final boolean has(Quirk quirk) {
        return qp.driver.has(quirk);
    }

    /** Tells that a packet has no effect, and ends the pass. */
    final Step drop(Packet packet, String reason) {
        qp.device().discard(qp.world, packet, Severity.WARNING, reason);
        return Step.DONE;
    }

    /** Drops every packet that waits in a queue, because of the QP's state. */
    final void dropAll(PacketQueue packets) {
        while (!packets.isEmpty()) {
            qp.world.cause = packets.note(0);
            Packet packet = packets.remove(0);
            drop(packet, "the QP is in " + qp.state());
        }
    }
}
