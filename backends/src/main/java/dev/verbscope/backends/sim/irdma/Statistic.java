package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.model.wire.RoceFrame;

/** The device's counters that the engine keeps, by the driver's names. */
enum Statistic {
    OCTETS_IN("ip4InOctets"),
    PACKETS_IN("ip4InPkts"),
    OCTETS_OUT("ip4OutOctets"),
    PACKETS_OUT("ip4OutPkts"),
    NO_ROUTE("ip4OutNoRoutes"),
    SENDS_IN("iwInRdmaSends"),
    WRITES_IN("iwInRdmaWrites"),
    READS_IN("iwInRdmaReads"),
    SENDS_OUT("iwOutRdmaSends"),
    WRITES_OUT("iwOutRdmaWrites"),
    READS_OUT("iwOutRdmaReads");

    final String key;

    Statistic(String key) {
        this.key = key;
    }

    /** Counts a packet and, if it ends a message, that too. */
    static void count(Qp qp, Packet packet, boolean out) {
        qp.count(out ? PACKETS_OUT : PACKETS_IN, 1);
        qp.count(out ? OCTETS_OUT : OCTETS_IN, RoceFrame.ipv4Length(packet) - RoceFrame.ETHERNET_BYTES);
        if (packet.opcode.last()) {
            switch (packet.opcode.family()) {
                case SEND -> qp.count(out ? SENDS_OUT : SENDS_IN, 1);
                case WRITE -> qp.count(out ? WRITES_OUT : WRITES_IN, 1);
                case READ -> qp.count(out ? READS_OUT : READS_IN, 1);
                default -> {}
            }
        }
    }
}
