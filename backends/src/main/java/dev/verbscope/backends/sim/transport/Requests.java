package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WrOpcode;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.RoceFrame;

/** Which packet a request becomes, and what goes in its headers. */
final class Requests {
    private Requests() {}

    /** {@link Operation#UNKNOWN} for a request that needs no packet. */
    static Operation operation(WrOpcode opcode, boolean first, boolean last) {
        if (!last && opcode.isSend()) {
            return first ? Operation.SEND_FIRST : Operation.SEND_MIDDLE;
        } else if (!last && opcode.isWrite()) {
            return first ? Operation.WRITE_FIRST : Operation.WRITE_MIDDLE;
        }
        return switch (opcode) {
            case SEND -> first ? Operation.SEND_ONLY : Operation.SEND_LAST;
            case SEND_WITH_IMM -> first ? Operation.SEND_ONLY_WITH_IMM : Operation.SEND_LAST_WITH_IMM;
            case SEND_WITH_INV -> first ? Operation.SEND_ONLY_WITH_INV : Operation.SEND_LAST_WITH_INV;
            case RDMA_WRITE -> first ? Operation.WRITE_ONLY : Operation.WRITE_LAST;
            case RDMA_WRITE_WITH_IMM -> first ? Operation.WRITE_ONLY_WITH_IMM : Operation.WRITE_LAST_WITH_IMM;
            case RDMA_READ -> Operation.READ_REQUEST;
            case ATOMIC_CMP_AND_SWP -> Operation.COMPARE_SWAP;
            case ATOMIC_FETCH_AND_ADD -> Operation.FETCH_ADD;
            case LOCAL_INV, BIND_MW -> Operation.UNKNOWN;
        };
    }

    /** Fills in what only a message's first or last packet has, before the payload is taken. */
    static void fill(SendWork work, Packet packet) {
        SendRequest request = work.request;
        Opcode opcode = packet.opcode;
        packet.solicited =
                opcode.last() && work.has(SendFlag.SOLICITED) && (work.opcode().isSend() || opcode.has(Header.IMMDT));
        packet.address = work.address;
        packet.rkey = request.remoteKey();
        packet.dmaLength = work.left;
        packet.immediate = request.immediate();
        packet.invalidateKey = request.immediate();
        boolean swaps = work.opcode() == WrOpcode.ATOMIC_CMP_AND_SWP;
        packet.swapOrAdd = swaps ? request.swap() : request.compareAdd();
        packet.compare = swaps ? request.compareAdd() : 0;
    }

    /** Fills in where the packet goes, and returns the path to use. */
    static QpAttributes address(Qp qp, SendWork work, Packet packet) {
        SendRequest.Datagram datagram = qp.type.datagram() ? work.request.datagram() : null;
        if (datagram == null) {
            packet.destQp = qp.attribute(QpField.DEST_QP_NUM) & Psn.MASK;
            return qp.attributes();
        }
        packet.destQp = datagram.qpn() & Psn.MASK;
        packet.sourceQp = qp.number;
        packet.qkey = datagram.qkey() < 0 && !qp.driver.has(Quirk.QKEY_HIGH_BIT_KEPT)
                ? qp.attribute(QpField.QKEY)
                : datagram.qkey();
        return qp.world.read(datagram.addressHandle(), AddressHandle.class).path;
    }

    /** A path MTU may be set above the port's; then long packets cannot leave, which is counted. */
    static boolean fitsNetwork(Qp qp, Packet packet) {
        boolean fits = RoceFrame.ipv4Length(packet) - RoceFrame.ETHERNET_BYTES
                <= qp.driver.limits().networkMtu();
        if (!fits) {
            qp.count(Counter.SEND_ERR);
        }
        return fits;
    }
}
