package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Sge;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Writes the model's attributes and requests as libibverbs' structs, and reads its answers. */
final class Marshal {
    private static final Map<QpField, String> IN_ADDRESS = Map.of(
            QpField.IS_GLOBAL, "is_global",
            QpField.SGID_INDEX, "grh.sgid_index",
            QpField.HOP_LIMIT, "grh.hop_limit",
            QpField.TRAFFIC_CLASS, "grh.traffic_class",
            QpField.FLOW_LABEL, "grh.flow_label");

    private Marshal() {}

    static void address(Struct.Instance address, QpAttributes path, int port, int lid) {
        IN_ADDRESS.forEach((field, member) -> address.set(member, path.unsigned(field)));
        address.set("port_num", port).set("dlid", lid);
        address.bytes("grh.dgid")
                .asByteBuffer()
                .putLong(path.destination().high())
                .putLong(path.destination().low());
    }

    static Struct.Instance addressIn(Struct.Instance attributes) {
        return new Struct.Instance(Structs.AH_ATTR, attributes.bytes("ah_attr"));
    }

    /** All but the address vector. */
    static Struct.Instance attributes(Arena arena, QpAttributes given) {
        Struct.Instance attributes = Structs.QP_ATTR.allocate(arena);
        for (QpField field : QpField.values()) {
            if (!IN_ADDRESS.containsKey(field)) {
                attributes.set(field.key(), given.unsigned(field));
            }
        }
        return attributes;
    }

    static QpAttributes attributes(Struct.Instance answer) {
        Struct.Instance address = addressIn(answer);
        ByteBuffer gid = address.bytes("grh.dgid").asByteBuffer();
        QpAttributes attributes = QpAttributes.ZERO.with(new Gid(gid.getLong(), gid.getLong()));
        for (QpField field : QpField.values()) {
            String member = IN_ADDRESS.get(field);
            attributes = attributes.with(field, member == null ? answer.get(field.key()) : address.get(member));
        }
        return attributes;
    }

    static Struct.Instance receive(Arena arena, ReceiveRequest request) {
        return withSges(arena, Structs.RECV_WR.allocate(arena).set("wr_id", request.id()), request.sges());
    }

    /** {@code pointers} turns a handle into the object's address. */
    static Struct.Instance send(Arena arena, SendRequest request, IntToLongFunction pointers) {
        WrOpcode opcode = request.opcode();
        Struct.Instance wr = Structs.SEND_WR
                .allocate(arena)
                .set("wr_id", request.id())
                .set("opcode", opcode.code())
                .set("send_flags", request.flags());
        wr.set("imm_data", opcode.invalidates() ? request.immediate() : Integer.reverseBytes(request.immediate()));
        wr.set("wr.rdma.remote_addr", request.remoteAddress());
        if (opcode.isAtomic()) {
            wr.set("wr.atomic.compare_add", request.compareAdd()).set("wr.atomic.swap", request.swap());
        }
        wr.set(opcode.isAtomic() ? "wr.atomic.rkey" : "wr.rdma.rkey", request.remoteKey());
        SendRequest.Datagram datagram = request.datagram();
        if (datagram != null) {
            wr.set("wr.ud.ah", pointers.applyAsLong(datagram.addressHandle()))
                    .set("wr.ud.remote_qpn", datagram.qpn())
                    .set("wr.ud.remote_qkey", datagram.qkey());
        }
        SendRequest.Bind bind = request.bind();
        if (bind != null) {
            wr.set("bind_mw.mw", pointers.applyAsLong(bind.window())).set("bind_mw.rkey", bind.key());
            wr.set("bind_mw.bind_info.mr", pointers.applyAsLong(bind.region()))
                    .set("bind_mw.bind_info.addr", bind.address());
            wr.set("bind_mw.bind_info.length", bind.length()).set("bind_mw.bind_info.mw_access_flags", bind.access());
        }
        return withSges(arena, wr, request.sges());
    }

    private static Struct.Instance withSges(Arena arena, Struct.Instance wr, List<Sge> sges) {
        long list = arena.allocate((long) Structs.SGE.size() * Math.max(1, sges.size()), 8)
                .address();
        for (int i = 0; i < sges.size(); i++) {
            Sge sge = sges.get(i);
            Structs.SGE
                    .at(list + (long) i * Structs.SGE.size())
                    .set("addr", sge.address())
                    .set("length", sge.length())
                    .set("lkey", sge.key());
        }
        return wr.set("sg_list", list).set("num_sge", sges.size());
    }

    static Completion completion(Struct.Instance wc) {
        int flags = (int) wc.get("wc_flags");
        int immediate = (int) wc.get("imm_data");
        return new Completion(
                wc.get("wr_id"),
                Coded.find(WcStatus.class, wc.get("status")).orElse(WcStatus.GENERAL_ERR),
                Coded.find(WcOpcode.class, wc.get("opcode")).orElse(WcOpcode.SEND),
                (int) wc.get("byte_len"),
                flags,
                WcFlag.WITH_IMM.in(flags) ? Integer.reverseBytes(immediate) : immediate,
                (int) wc.get("qp_num"),
                (int) wc.get("src_qp"),
                (int) wc.get("vendor_err"));
    }
}
