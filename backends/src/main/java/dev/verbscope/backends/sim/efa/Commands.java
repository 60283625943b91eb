package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.transport.AddressHandle;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.Port;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import java.nio.ByteBuffer;
import java.util.List;

/** The admin commands that verbs calls become, with the device's responses. */
final class Commands {
    /** Made-up addresses in the process, for rings that the simulation keeps elsewhere. */
    private static final long RINGS = 0x7f00_0000_0000L;

    private static final int RING_SHIFT = 22;
    private static final int DOORBELL_BYTES = 4;

    private Commands() {}

    static void createQp(Qp qp) {
        QpCapacity capacity = qp.capacity;
        FieldBytes command = AdminQueue.entry("create_qp_cmd")
                .set("pd", number(qp, qp.pd))
                .set("qp_type", qp.type.name())
                .set("rq_base_addr", RINGS + ((long) qp.number << RING_SHIFT))
                .set("send_cq_idx", number(qp, qp.sendCq))
                .set("recv_cq_idx", number(qp, qp.receiveCq))
                .set("qp_alloc_size.send_queue_ring_size", (long) capacity.sendRequests() * SendImage.SLOT_BYTES)
                .set("qp_alloc_size.send_queue_depth", capacity.sendRequests())
                .set(
                        "qp_alloc_size.recv_queue_ring_size",
                        (long) ReceiveImage.descriptors(capacity.receiveRequests(), capacity.receiveSges())
                                * ReceiveImage.SLOT_BYTES)
                .set("qp_alloc_size.recv_queue_depth", capacity.receiveRequests());
        FieldBytes response = AdminQueue.entry("create_qp_resp")
                .set("qp_handle", qp.number)
                .set("qp_num", qp.number)
                .set("send_sub_cq_idx", SubQueues.of(qp.number, false))
                .set("recv_sub_cq_idx", SubQueues.of(qp.number, true))
                .set("sq_db_offset", 2L * qp.number * DOORBELL_BYTES)
                .set("rq_db_offset", (2L * qp.number + 1) * DOORBELL_BYTES);
        AdminQueue.of(qp).run(qp.id(), "CREATE_QP", "", command, response);
    }

    /** The driver passes on only some attributes, under mask bits of its own. */
    static void modifyQp(Qp qp, QpState from, QpAttributes given, int mask, String status) {
        FieldBytes command = AdminQueue.entry("modify_qp_cmd").set("qp_handle", qp.number);
        if (QpAttribute.STATE.in(mask)) {
            long believed = QpAttribute.CUR_STATE.in(mask) ? given.get(QpField.CUR_QP_STATE) : from.code();
            pass(command, "qp_state", given.state().code());
            pass(command, "cur_qp_state", believed);
        }
        for (QpField field : List.of(QpField.QKEY, QpField.SQ_PSN, QpField.RNR_RETRY, QpField.EN_SQD_ASYNC_NOTIFY)) {
            if (field.setBy(mask)) {
                pass(
                        command,
                        field == QpField.EN_SQD_ASYNC_NOTIFY ? "sq_drained_async_notify" : field.key(),
                        given.get(field));
            }
        }
        String detail = QpAttribute.STATE.in(mask) ? ", to " + given.state() : "";
        AdminQueue.of(qp)
                .run(
                        qp.id(),
                        "MODIFY_QP",
                        detail,
                        command,
                        AdminQueue.plainResponse().set("acq_common_desc.status", status));
    }

    private static void pass(FieldBytes command, String field, long value) {
        command.set(field, value).set("modify_mask." + field, true);
    }

    static void queryQp(Qp qp) {
        QpAttributes now = qp.query();
        FieldBytes response = AdminQueue.entry("query_qp_resp")
                .set("qp_state", now.state().code())
                .set("qkey", now.get(QpField.QKEY))
                .set("sq_psn", now.get(QpField.SQ_PSN))
                .set("sq_draining", now.get(QpField.SQ_DRAINING))
                .set("rnr_retry", now.get(QpField.RNR_RETRY));
        AdminQueue.of(qp)
                .run(qp.id(), "QUERY_QP", "", AdminQueue.entry("query_qp_cmd").set("qp_handle", qp.number), response);
    }

    static void destroyQp(Qp qp) {
        FieldBytes command = AdminQueue.entry("destroy_qp_cmd").set("qp_handle", qp.number);
        AdminQueue.of(qp).run(qp.id(), "DESTROY_QP", "", command, AdminQueue.plainResponse());
    }

    static void createCq(Cq cq) {
        long address = RINGS - ((long) cq.number << RING_SHIFT);
        FieldBytes command = AdminQueue.entry("create_cq_cmd")
                .set("cq_caps_1.interrupt_mode_enabled", true)
                .set("cq_caps_2.cq_entry_size_words", SubQueues.SLOT_BYTES / Integer.BYTES)
                .set("sub_cq_depth", cq.queue().capacity())
                .set("cq_ba.mem_addr_low", address)
                .set("cq_ba.mem_addr_high", address >>> 32)
                .set("num_sub_cqs", SubQueues.COUNT);
        FieldBytes response = AdminQueue.entry("create_cq_resp")
                .set("cq_idx", cq.number)
                .set("sub_cq_actual_depth", cq.queue().capacity());
        AdminQueue.of(cq).run(cq.id(), "CREATE_CQ", "", command, response);
    }

    static void createAddress(AddressHandle handle) {
        Gid destination = handle.path.destination();
        FieldBytes command =
                AdminQueue.entry("create_ah_cmd").set("pd", handle.world.read(handle.pd, Resource.class).number);
        ByteBuffer.wrap(command.bytes())
                .position(command.layout().bits("dest_addr[0]").offset())
                .putLong(destination.high())
                .putLong(destination.low());
        AdminQueue queue = AdminQueue.of(handle);
        queue.addAddress(Device.sideOf(destination), handle.number);
        queue.run(
                handle.id(),
                "CREATE_AH",
                "",
                command,
                AdminQueue.entry("create_ah_resp").set("ah", handle.number));
    }

    static void getStatistics(Qp on, Statistic.Kind kind) {
        Port port = on.world.read(on.device().port, Port.class);
        FieldBytes response = AdminQueue.entry("get_stats_resp." + kind.word());
        Values.Builder shown = Values.builder();
        for (Statistic statistic : Statistic.values()) {
            if (statistic.kind == kind) {
                response.set(statistic.field(), port.total(statistic));
                shown.put(statistic.key(), Value.count(port.total(statistic)));
            }
        }
        FieldBytes command = AdminQueue.entry("get_stats_cmd").set("type", kind.name());
        AdminQueue.of(on).run(on.device().id(), "GET_STATS", ", " + kind, command, response, shown.build());
    }

    private static int number(Qp qp, int handle) {
        return qp.world.read(handle, Resource.class).number;
    }
}
