package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.RoceFrame;
import org.jspecify.annotations.Nullable;

/** The receive that a responder is filling. One from the QP's own queue stays there until it completes. */
final class Receiving extends Machine {

    private @Nullable ReceiveRequest request;
    private long position;
    private Buffers buffers = new Buffers();
    private boolean lastReached;

    Receiving(Qp qp) {
        super(qp);
    }

    Receiving copy(Qp owner) {
        var copy = (Receiving) cloneFor(owner);
        copy.buffers = new Buffers();
        copy.buffers.copyFrom(buffers);
        return copy;
    }

    boolean holdsOne() {
        return request != null;
    }

    void reset() {
        lastReached = false;
        if (qp.srq == Verbs.NONE || !has(Quirk.LAST_WQE_REPEATED)) {
            request = null;
        }
    }

    void rewind() {
        buffers.rewind();
    }

    /** Starts on the oldest receive; false if there is none. */
    boolean take() {
        ReceiveRequest next = request;
        if (qp.srq == Verbs.NONE) {
            if (qp.receiveQueue.isEmpty()) {
                return false;
            }
            position = qp.receiveQueue.head();
            next = qp.receiveQueue.first();
            qp.receiveQueue.midway = true;
        } else if (next == null || has(Quirk.UC_LOSES_NEXT_MESSAGE)) {
            Srq srq = qp.world.edit(qp.srq, Srq.class);
            if (srq.queue().isEmpty()) {
                return false;
            }
            position = srq.queue().head();
            next = srq.take();
        }
        request = next;
        buffers.start(next.sges());
        return true;
    }

    Step checkDatagramFits(Packet packet) {
        if (packet.payload + RoceFrame.GRH_BYTES <= buffers.length) {
            return Step.EXECUTE;
        }
        String reason = "the receive has " + Words.count(buffers.length, "byte") + ", and needs " + RoceFrame.GRH_BYTES
                + " more than the payload";
        return (qp.quirk(Quirk.SHORT_DATAGRAM_BUFFER_DROPS) ? Fault.WRONG_LENGTH : Fault.RECEIVE_TOO_SMALL)
                .raise(qp, packet, reason);
    }

    /** Stores a send's payload; false if that was refused. */
    boolean fill(Packet packet) {
        if (request == null) {
            drop(packet, "its receive is gone");
            return false;
        } else if (packet.payload > buffers.left) {
            Fault.RECEIVE_TOO_SMALL.raise(
                    qp, packet, "the message is longer than the receive's " + Words.count(buffers.length, "byte"));
            return false;
        }
        String fault = qp.type.datagram()
                ? buffers.scatter(qp, RoceFrame.grh(packet.route, packet), 0, RoceFrame.GRH_BYTES)
                : null;
        fault = fault != null ? fault : buffers.scatter(qp, packet.data, packet.offset, packet.payload);
        if (fault != null) {
            Fault.BAD_RECEIVE.raise(qp, packet, fault);
        }
        return fault == null;
    }

    /** Completes the receive, if one is being filled; false if the CQ overran. */
    boolean complete(Packet packet, WcStatus status) {
        ReceiveRequest done = request;
        if (done == null) {
            return true;
        }
        request = null;
        if (qp.srq == Verbs.NONE) {
            qp.receiveQueue.remove();
            qp.receiveQueue.midway = false;
        }
        if (status != WcStatus.SUCCESS) {
            return Completions.ofReceive(
                    qp, Completion.failed(done.id(), status, qp.number), position, packet.solicited);
        }
        qp.count(Counter.RDMA_RECVS);
        Opcode opcode = packet.opcode;
        boolean write = opcode.family() == Operation.Family.WRITE;
        int flags = qp.type.datagram() || qp.quirk(Quirk.GRH_FLAG_ALWAYS) ? WcFlag.GRH.bit() : 0;
        int immediate = 0;
        if (opcode.has(Header.IMMDT)) {
            flags |= WcFlag.WITH_IMM.bit();
            immediate = packet.immediate;
        } else if (opcode.has(Header.IETH)) {
            flags |= (qp.quirk(Quirk.INVALIDATE_FLAG_MISNUMBERED) ? WcFlag.IP_CSUM_OK : WcFlag.WITH_INV).bit();
            immediate = packet.invalidateKey;
        }
        WcOpcode what = write ? WcOpcode.RECV_RDMA_WITH_IMM : WcOpcode.RECV;
        int length = write ? qp.responder.length : buffers.length - buffers.left;
        return Completions.ofReceive(
                qp,
                new Completion(done.id(), status, what, length, flags, immediate, qp.number, packet.sourceQp, 0),
                position,
                packet.solicited);
    }

    /** Hands every receive back. Once the CQ overruns, the rest vanish. Those in an SRQ stay for other QPs. */
    void flush() {
        qp.world.cause = qp.stateEvent;
        boolean reporting = qp.state() != QpState.RESET;
        if (qp.srq == Verbs.NONE) {
            request = null;
            qp.receiveQueue.midway = false;
            while (!qp.receiveQueue.isEmpty()) {
                position = qp.receiveQueue.head();
                ReceiveRequest next = qp.receiveQueue.remove();
                reporting = reporting && flush(next);
            }
        } else if (reporting && (!lastReached || qp.quirk(Quirk.LAST_WQE_REPEATED))) {
            ReceiveRequest partial = request;
            if (partial != null && !qp.quirk(Quirk.LAST_WQE_REPEATED)) {
                request = null;
                flush(partial);
            }
            lastReached = true;
            qp.raise(AsyncEventType.QP_LAST_WQE_REACHED);
        }
    }

    private boolean flush(ReceiveRequest receive) {
        return Completions.ofReceive(
                qp, Completion.failed(receive.id(), WcStatus.WR_FLUSH_ERR, qp.number), position, false);
    }
}
