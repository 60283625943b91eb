package dev.verbscope.backends.sim.fabric;

/** A QP that packets arrive at. */
public interface Receiver {
    /** Takes a packet that has arrived, with a wrong ICRC if it is corrupt. */
    void receive(Packet packet, boolean corrupt);
}
