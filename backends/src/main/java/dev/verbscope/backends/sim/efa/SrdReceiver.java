package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Buffers;
import dev.verbscope.backends.sim.transport.Completions;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Operation;
import java.util.HashMap;
import java.util.Map;

/** Carries out each arriving request at most once, in whatever order they come, and answers every one. */
final class SrdReceiver {
    /** What became of a packet, so that a second copy gets the same answer. */
    private record Verdict(long sequence, int attempt, Status status) {}

    /** The latest verdicts for one sender. A slot is used again only once that sender has finished with its packet. */
    private record History(Table<Verdict> verdicts, long epoch, QpAttributes way) {}

    private final SrdQp qp;
    private final Buffers buffers = new Buffers();
    /** By the sender's side and QP number. */
    private Map<Long, History> senders = Map.of();

    SrdReceiver(SrdQp qp) {
        this.qp = qp;
    }

    SrdReceiver copy(SrdQp owner) {
        var copy = new SrdReceiver(owner);
        copy.senders = senders.isEmpty() ? Map.of() : new HashMap<>(senders);
        return copy;
    }

    long weight() {
        return 2048L * senders.size();
    }

    void take(Packet packet) {
        History history = history(packet);
        long sequence = SrdPackets.sequence(packet);
        int slot = (int) sequence & (SrdQp.WINDOW - 1);
        Verdict earlier = history.verdicts().get(slot);
        if (earlier != null && earlier.sequence() > sequence) {
            qp.device().discard(qp.world, packet, Severity.NOTICE, "its sender has long finished with it");
            return;
        }
        // A packet that found no receive is tried again only when its sender means that, and never by a stray copy.
        if (earlier != null
                && earlier.sequence() == sequence
                && (earlier.status() != Status.REMOTE_ERROR_RNR || SrdPackets.attempt(packet) <= earlier.attempt())) {
            qp.device().discard(qp.world, packet, Severity.NOTICE, "it came before, and is only answered again");
            answer(packet, earlier, history);
            return;
        }
        Status status = check(packet);
        if (status == Status.OK && packet.opcode.family() == Operation.Family.READ) {
            // Reading twice does no harm, so a read leaves no verdict.
            status = read(packet, history);
            if (status == Status.OK) {
                return;
            }
        } else if (status == Status.OK) {
            status = packet.opcode.family() == Operation.Family.SEND ? deliver(packet) : write(packet);
        }
        var verdict = new Verdict(sequence, SrdPackets.attempt(packet), status);
        history.verdicts().set(slot, verdict);
        answer(packet, verdict, history);
    }

    private History history(Packet packet) {
        Long sender = (long) packet.from << 32 | packet.sourceQp;
        History known = senders.get(sender);
        if (known != null && known.epoch() == qp.world.epoch()) {
            return known;
        }
        History own = known == null
                ? new History(new Table<>(), qp.world.epoch(), wayTo(packet.from))
                : new History(known.verdicts().copy(), qp.world.epoch(), known.way());
        senders = senders.isEmpty() ? new HashMap<>() : senders;
        senders.put(sender, own);
        return own;
    }

    static QpAttributes wayTo(int side) {
        return QpAttributes.ZERO.with(Device.gidOf(side)).with(QpField.HOP_LIMIT, 64);
    }

    private void answer(Packet packet, Verdict verdict, History history) {
        qp.send(
                SrdPackets.answer(qp.wire.fabric(), packet, Operation.ACK, 0, verdict.status(), verdict.attempt()),
                history.way());
    }

    private Status check(Packet packet) {
        boolean isSend = packet.opcode.family() == Operation.Family.SEND;
        if (qp.state().before(QpState.RTR) || qp.state() == QpState.ERR) {
            return refuse(packet, Status.REMOTE_ERROR_BAD_DEST_QPN, "the QP is in " + qp.state());
        } else if (packet.qkey != qp.attribute(QpField.QKEY)) {
            qp.count(Statistic.QKEY_VIOL, 1);
            return refuse(packet, Status.REMOTE_ERROR_BAD_DEST_QPN, "its Q_Key is not the QP's");
        } else if (!isSend && qp.addressOf(packet.from) == AdminQueue.NO_ADDRESS) {
            return refuse(packet, Status.REMOTE_ERROR_UNKNOWN_PEER, "this side has no address handle for its sender");
        } else if ((isSend || packet.opcode.has(Header.IMMDT)) && qp.receiveQueue.isEmpty()) {
            return refuse(packet, Status.REMOTE_ERROR_RNR, "no receive is posted");
        }
        return Status.OK;
    }

    private Status deliver(Packet packet) {
        buffers.start(qp.receiveQueue.first().sges());
        if (packet.payload > buffers.length) {
            Status status = refuse(
                    packet,
                    Status.REMOTE_ERROR_BAD_LENGTH,
                    "the receive has only " + Words.count(buffers.length, "byte"));
            complete(packet, WcStatus.LOC_LEN_ERR, WcOpcode.RECV, 0);
            return status;
        }
        String fault = buffers.scatter(qp, packet.data, packet.offset, packet.payload);
        if (fault != null) {
            Status status = refuse(packet, Status.REMOTE_ERROR_BAD_STATUS, fault);
            complete(packet, WcStatus.LOC_PROT_ERR, WcOpcode.RECV, 0);
            return status;
        }
        complete(packet, WcStatus.SUCCESS, WcOpcode.RECV, packet.payload);
        return Status.OK;
    }

    private Status write(Packet packet) {
        String fault = qp.access(packet, packet, true);
        if (fault != null) {
            return refuse(packet, Status.REMOTE_ERROR_BAD_ADDRESS, fault);
        }
        qp.count(Statistic.WRITE_RECV_BYTES, packet.payload);
        if (packet.opcode.has(Header.IMMDT)) {
            complete(packet, WcStatus.SUCCESS, WcOpcode.RECV_RDMA_WITH_IMM, packet.dmaLength);
        }
        return Status.OK;
    }

    private Status read(Packet packet, History history) {
        Packet response = SrdPackets.answer(
                qp.wire.fabric(), packet, Operation.READ_RESPONSE_ONLY, packet.dmaLength, Status.OK, 0);
        String fault = qp.access(packet, response, false);
        if (fault != null) {
            return refuse(packet, Status.REMOTE_ERROR_BAD_ADDRESS, fault);
        }
        qp.count(Statistic.READ_RESP_BYTES, packet.dmaLength);
        qp.send(response, history.way());
        return Status.OK;
    }

    private void complete(Packet packet, WcStatus status, WcOpcode opcode, int length) {
        long position = qp.receiveQueue.head();
        long id = qp.receiveQueue.remove().id();
        boolean immediate = packet.opcode.has(Header.IMMDT);
        Completion wc = status != WcStatus.SUCCESS
                ? Completion.failed(id, status, qp.number)
                : new Completion(
                        id,
                        status,
                        opcode,
                        length,
                        immediate ? WcFlag.WITH_IMM.bit() : 0,
                        immediate ? packet.immediate : 0,
                        qp.number,
                        packet.sourceQp,
                        0);
        if (!Completions.ofReceive(qp, wc, position, false)) {
            qp.fail(QpState.ERR, "its receive CQ has overrun");
        }
    }

    private Status refuse(Packet packet, Status status, String reason) {
        qp.device().discard(qp.world, packet, Severity.WARNING, reason);
        qp.world.follow();
        return status;
    }
}
