package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Aeth;
import org.jspecify.annotations.Nullable;

/** What a responder can find wrong, with the NAK, the receive's status and the event that follow in the textbook. */
public enum Fault {
    INVALID_REQUEST(Aeth.Nak.INVALID_REQUEST, WcStatus.REM_INV_REQ_ERR, AsyncEventType.QP_REQ_ERR),
    WRONG_LENGTH(Aeth.Nak.INVALID_REQUEST, WcStatus.REM_INV_REQ_ERR, AsyncEventType.QP_REQ_ERR),
    NO_ACCESS(Aeth.Nak.REMOTE_ACCESS, WcStatus.LOC_ACCESS_ERR, AsyncEventType.QP_ACCESS_ERR),
    CANNOT_INVALIDATE(Aeth.Nak.REMOTE_ACCESS, WcStatus.REM_INV_REQ_ERR, AsyncEventType.QP_ACCESS_ERR),
    RECEIVE_TOO_SMALL(Aeth.Nak.INVALID_REQUEST, WcStatus.LOC_LEN_ERR, AsyncEventType.QP_REQ_ERR),
    BAD_RECEIVE(Aeth.Nak.REMOTE_OPERATION, WcStatus.LOC_PROT_ERR, AsyncEventType.QP_FATAL);

    private final Aeth.Nak nak;
    private final WcStatus status;
    private final AsyncEventType event;

    Fault(Aeth.Nak nak, WcStatus status, AsyncEventType event) {
        this.nak = nak;
        this.status = status;
        this.event = event;
    }

    /** Refuses a packet. On RC that fails the QP; on the others only a fault of the receive itself can. */
    Step raise(Qp qp, Packet packet, String reason) {
        Receiving receiving = qp.responder.receiving;
        boolean ofReceive = this == RECEIVE_TOO_SMALL || this == BAD_RECEIVE;
        boolean generic = qp.driver.has(Quirk.RECEIVE_ERRORS_GENERIC);
        WcStatus given = !generic
                ? status
                : ofReceive ? WcStatus.LOC_QP_OP_ERR : this == NO_ACCESS ? WcStatus.REM_ACCESS_ERR : status;
        if (qp.type != QpType.RC && this != BAD_RECEIVE && !(ofReceive && generic)) {
            return loseMessage(qp, packet, given, reason);
        }
        qp.trouble(Step.REFUSE, Severity.ERROR, reason);
        qp.refusing(this);
        boolean reported = receiving.holdsOne();
        if (reported && given != status) {
            qp.world.blame(Quirk.RECEIVE_ERRORS_GENERIC);
        }
        if (!receiving.complete(packet, given)) {
            return overrun(qp);
        } else if (qp.type == QpType.RC) {
            boolean acked = this == CANNOT_INVALIDATE && qp.quirk(Quirk.FAILED_INVALIDATE_ACKED);
            qp.responder.acknowledge(
                    acked ? Aeth.ACK : (ofReceive && generic ? Aeth.Nak.REMOTE_OPERATION : nak).syndrome(), packet.psn);
        }
        return fail(qp, reported ? null : event, "it refused a request, as " + reason);
    }

    /** The receive CQ had no room. */
    static Step overrun(Qp qp) {
        return fail(qp, AsyncEventType.QP_FATAL, "its receive CQ has overrun");
    }

    /** A UC message began before the last had ended, on a driver that loses both. */
    static Step brokenMessage(Qp qp, Packet packet, String reason) {
        Responder responder = qp.responder;
        qp.world.blame(Quirk.UC_LOSES_NEXT_MESSAGE);
        responder.drop(packet, reason);
        if (qp.srq != Verbs.NONE) {
            responder.discarding = true;
            return responder.receiving.complete(packet, WcStatus.REM_INV_REQ_ERR) ? Step.DONE : overrun(qp);
        } else if (responder.receiving.holdsOne()) {
            responder.receiving.rewind();
            responder.open = null;
        }
        return Step.DONE;
    }

    /** A receive of the QP's own serves the next message; one from an SRQ cannot go back, and so completes. */
    private Step loseMessage(Qp qp, Packet packet, WcStatus given, String reason) {
        Responder responder = qp.responder;
        responder.drop(packet, reason);
        qp.world.follow();
        responder.discarding |= qp.srq == Verbs.NONE || this != WRONG_LENGTH;
        boolean completes = qp.srq != Verbs.NONE || this == RECEIVE_TOO_SMALL;
        return !completes || responder.receiving.complete(packet, given) ? Step.DONE : overrun(qp);
    }

    private static Step fail(Qp qp, @Nullable AsyncEventType event, String reason) {
        boolean raises = event != null && !qp.quirk(Quirk.RESPONDER_ERRORS_SILENT);
        qp.fail(QpState.ERR, reason);
        if (event != null && raises) {
            qp.raise(event);
        }
        return Step.DONE;
    }
}
