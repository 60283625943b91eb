package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.AddressHandle;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpType;

/** The control commands that verbs calls become. */
final class Commands {
    private static final int MOST_READ_THRESHOLD = 0x3_ffff;

    private Commands() {}

    static void createQp(Qp qp) {
        FieldBytes command = aboutQp(qp, "create_qp", "CREATE_QP")
                .set("macvalid", true)
                .set("cqnumvalid", true)
                .set("nextiwstate", HardwareState.IDLE.code());
        ControlQueue.of(qp).run(qp, command, "CREATE_QP", "");
    }

    static void modifyQp(Qp qp, HardwareState next, boolean readLimitGiven) {
        boolean connects = next == HardwareState.RTR || next == HardwareState.RTS;
        FieldBytes command = aboutQp(qp, "modify_qp", "MODIFY_QP")
                .set("nextiwstate", next.code())
                .set("arptabidxvalid", connects)
                .set("cqnumvalid", connects)
                .set("ordvalid", readLimitGiven || next == HardwareState.RTS);
        ControlQueue.of(qp).run(qp, command, "MODIFY_QP", ", to the hardware state " + next);
    }

    static void destroyQp(Qp qp) {
        ControlQueue.of(qp)
                .run(qp, aboutQp(qp, "destroy_qp", "DESTROY_QP").set("removehashentry", true), "DESTROY_QP", "");
    }

    static void flush(Qp qp, Failure.Flush sends, Failure.Flush receives) {
        FieldBytes command = ControlQueue.command("flush_wqes", "FLUSH_WQES")
                .set("qpid", qp.number)
                .set("flushsq", true)
                .set("flushrq", true)
                .set("userflcode", true)
                .set("sqmjerr", Failure.Flush.MAJOR)
                .set("sqmnerr", sends.code())
                .set("rqmjerr", Failure.Flush.MAJOR)
                .set("rqmnerr", receives.code());
        ControlQueue.of(qp)
                .run(
                        qp,
                        command,
                        "FLUSH_WQES",
                        ", with the codes " + sends + " for the SQ and " + receives + " for the RQ");
    }

    static void createCq(Generation generation, Cq cq) {
        int slots = CompletionImage.slots(generation, cq.queue().capacity());
        FieldBytes command = ControlQueue.command("create_cq", "CREATE_CQ")
                .set("cqid", cq.number)
                .set("cqsize", slots)
                .set("cqctx", Addresses.ofCq(cq.number) >>> 1)
                .set("shadow_read_threshold", Math.min(slots / 2, MOST_READ_THRESHOLD))
                .set("cq_pa", Addresses.bus(Addresses.Memory.COMPLETION_RING, cq.number))
                .set("shadow_area_pa", Addresses.bus(Addresses.Memory.COMPLETION_SHADOW, cq.number))
                .set("chkoverflow", true)
                .set("enceqemask", true)
                .set("ceqidvalid", true)
                .set("avoidmemcnflct", generation == Generation.GEN3);
        ControlQueue.of(cq).run(cq, command, "CREATE_CQ", "");
    }

    static void manageAddress(int side, AddressHandle handle, String opcode) {
        QpAttributes path = handle.path;
        int pd = handle.world.read(handle.pd, Resource.class).number;
        FieldBytes command = ControlQueue.command("manage_av", opcode)
                .set("avidx", handle.number)
                .set("mac_addr", Addresses.mac(side))
                .set("pdindexlo", pd)
                .set("pdindexhi", pd >> 16)
                .set("tc", path.get(QpField.TRAFFIC_CLASS))
                .set("flowlabel", path.get(QpField.FLOW_LABEL))
                .set("hoplimit", path.get(QpField.HOP_LIMIT))
                .set("arpindex", Context.arpIndex(path))
                .set("ipv4valid", true)
                .set("dest.addr3", path.destination().ipv4())
                .set("src.addr3", Device.gidOf(side).ipv4());
        ControlQueue.of(handle).run(handle, command, opcode, "");
    }

    private static FieldBytes aboutQp(Qp qp, String layout, String opcode) {
        return ControlQueue.command(layout, opcode)
                .set("qpid", qp.number)
                .set("qptype", qp.type == QpType.RC ? "ROCE_RC" : "ROCE_UD")
                .set("qpctx", Addresses.bus(Addresses.Memory.CONTEXT, qp.number))
                .set("dbshadowaddr", Addresses.bus(Addresses.Memory.SHADOW, qp.number));
    }
}
