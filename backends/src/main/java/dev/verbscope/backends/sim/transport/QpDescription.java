package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Verbs;
import java.util.List;

/** A QP's attributes, as timelines show them. */
final class QpDescription {
    private static final List<QpField> RELIABLE = List.of(
            QpField.TIMEOUT,
            QpField.RETRY_CNT,
            QpField.RNR_RETRY,
            QpField.MIN_RNR_TIMER,
            QpField.MAX_RD_ATOMIC,
            QpField.MAX_DEST_RD_ATOMIC);

    private QpDescription() {}

    static Values.Builder attributes(World reader, Qp qp, Values.Builder shown) {
        shown.put(Keys.QPN, Value.hex(qp.number))
                .put(Keys.TYPE, qp.type.name())
                .put(Keys.STATE, qp.state().name())
                .put(Keys.PORT, Value.number(qp.attribute(QpField.PORT_NUM)));
        if (qp.type.datagram()) {
            shown.put(QpField.QKEY.key(), Resource.hex(qp.attribute(QpField.QKEY)));
        } else {
            connection(reader, qp, shown);
        }
        shown.put(Keys.SQ_PSN, Value.number(qp.requester.psn)).put(Keys.RQ_PSN, Value.number(qp.responder.psn));
        if (qp.type == QpType.RC) {
            shown.put(Keys.UNACKED_PSN, Value.number(qp.completer.psn))
                    .put(Keys.HIGHEST_PSN, Value.number(qp.requester.highestPsn))
                    .put("msn", Value.number(qp.responder.msn));
            RELIABLE.forEach(field -> shown.put(field.key(), Value.number(qp.attribute(field))));
            shown.put("retries_left", Value.number(qp.completer.retries))
                    .put("rnr_retries_left", Value.number(qp.completer.rnrRetries));
        }
        shown.put(QpField.SQ_DRAINING.key(), Value.flag(qp.draining))
                .put("sq_sig_all", Value.flag(qp.signalAll))
                .put("max_send_wr", Value.count(qp.capacity.sendRequests()))
                .put("max_recv_wr", Value.count(qp.receiveQueue.capacity()))
                .put("max_send_sge", Value.count(qp.capacity.sendSges()))
                .put("max_recv_sge", Value.count(qp.capacity.receiveSges()))
                .put("max_inline_data", Value.bytes(qp.capacity.inlineBytes()))
                .put(Keys.SEND_CQ, Resource.link(reader, qp.sendCq))
                .put(Keys.RECV_CQ, Resource.link(reader, qp.receiveCq))
                .put("pd", Resource.link(reader, qp.pd));
        return qp.srq == Verbs.NONE ? shown : shown.put(Keys.SRQ, Resource.link(reader, qp.srq));
    }

    private static void connection(World reader, Qp qp, Values.Builder shown) {
        Gid destination = qp.attributes().destination();
        int qpn = qp.attribute(QpField.DEST_QP_NUM);
        if (destination.isIpv4()) {
            ObjectId peer = reader.read(Fabric.HANDLE, Fabric.class)
                    .endpoint(reader, Device.sideOf(destination))
                    .addressee(reader, qpn);
            if (peer.kind() == ObjectKind.QP) {
                shown.put(Keys.PEER, peer);
            }
            shown.put("dgid", destination.toString())
                    .put(Keys.DEST_QPN, Resource.hex(qpn))
                    .put(Keys.PATH_MTU, Value.bytes(qp.mtu()));
        }
        shown.put(QpField.QP_ACCESS_FLAGS.key(), Resource.access(qp.attribute(QpField.QP_ACCESS_FLAGS)));
    }
}
