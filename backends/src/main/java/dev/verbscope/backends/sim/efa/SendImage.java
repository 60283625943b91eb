package dev.verbscope.backends.sim.efa;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.transport.PackedImage;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Sge;
import dev.verbscope.model.verbs.WrOpcode;

/** A send queue, which lies in the device's own memory. */
final class SendImage extends PackedImage<SendWork> {
    private static final Layout LAYOUT = Catalog.builtIn("efa.io.tx_wqe");
    static final int SLOT_BYTES = LAYOUT.size();
    private static final Bits ID = LAYOUT.bits("meta.req_id");
    private static final Bits OPERATION = LAYOUT.bits("meta.ctrl1.op_type");
    private static final Bits HAS_IMMEDIATE = LAYOUT.bits("meta.ctrl1.has_imm");
    private static final Bits IS_INLINE = LAYOUT.bits("meta.ctrl1.inline_msg");
    private static final Bits IS_META = LAYOUT.bits("meta.ctrl1.meta_desc");
    private static final Bits PHASE = LAYOUT.bits("meta.ctrl2.phase");
    private static final Bits FIRST = LAYOUT.bits("meta.ctrl2.first");
    private static final Bits LAST = LAYOUT.bits("meta.ctrl2.last");
    private static final Bits SIGNALED = LAYOUT.bits("meta.ctrl2.comp_req");
    private static final Bits DESTINATION = LAYOUT.bits("meta.dest_qp_num");
    private static final Bits COUNT = LAYOUT.bits("meta.length");
    private static final Bits IMMEDIATE = LAYOUT.bits("meta.immediate_data");
    private static final Bits ADDRESS_HANDLE = LAYOUT.bits("meta.ah");
    private static final Bits QKEY = LAYOUT.bits("meta.qkey");
    // A read's or write's two buffers lie where a send's two do: the remote one first.
    private static final Bits LENGTH = LAYOUT.bits("data.sgl[0].length");
    private static final Bits KEY = LAYOUT.bits("data.sgl[0].lkey");
    private static final Bits ADDRESS_LOW = LAYOUT.bits("data.sgl[0].buf_addr_lo");
    private static final Bits ADDRESS_HIGH = LAYOUT.bits("data.sgl[0].buf_addr_hi");
    private static final int STRIDE = LAYOUT.bits("data.sgl[1].length").offset() - LENGTH.offset();
    private static final long SEND = LAYOUT.constant("meta.ctrl1.op_type", "SEND");
    private static final long READ = LAYOUT.constant("meta.ctrl1.op_type", "RDMA_READ");
    private static final long WRITE = LAYOUT.constant("meta.ctrl1.op_type", "RDMA_WRITE");

    SendImage(int depth) {
        super(LAYOUT.id(), depth, SLOT_BYTES, 0);
    }

    static long operation(WrOpcode opcode) {
        return opcode.isWrite() ? WRITE : opcode == WrOpcode.RDMA_READ ? READ : SEND;
    }

    @Override
    protected boolean unordered() {
        return true;
    }

    @Override
    protected boolean finished(SendWork work) {
        return work.stage == SendWork.Stage.DONE;
    }

    @Override
    protected void encode(long position, SendWork work, long slot, int size) {
        byte[] page = blank(slot, 1);
        int base = base(slot);
        SendRequest request = work.request;
        SendRequest.Datagram datagram = requireNonNull(request.datagram());
        ID.set(page, base, slot % slots);
        OPERATION.set(page, base, operation(request.opcode()));
        IS_META.set(page, base, 1);
        PHASE.set(page, base, phase(slot));
        FIRST.set(page, base, 1);
        LAST.set(page, base, 1);
        SIGNALED.set(page, base, 1);
        DESTINATION.set(page, base, datagram.qpn());
        ADDRESS_HANDLE.set(page, base, work.addressNumber);
        QKEY.set(page, base, datagram.qkey());
        if (request.opcode().hasImmediate()) {
            HAS_IMMEDIATE.set(page, base, 1);
            IMMEDIATE.set(page, base, request.immediate());
        }
        if (work.has(SendFlag.INLINE)) {
            IS_INLINE.set(page, base, 1);
            COUNT.set(page, base, work.length);
            System.arraycopy(work.inline, 0, page, base + LENGTH.offset(), work.length);
            return;
        }
        COUNT.set(page, base, work.sges.size());
        int at = base;
        if (request.opcode().isRemote()) {
            buffer(page, at, request.remoteAddress(), work.length, request.remoteKey());
            at += STRIDE;
        }
        for (int i = 0; i < work.sges.size(); i++) {
            Sge sge = work.sges.get(i);
            buffer(page, at + i * STRIDE, sge.address(), sge.length(), sge.key());
        }
    }

    private static void buffer(byte[] page, int at, long address, int length, int key) {
        LENGTH.set(page, at, length);
        KEY.set(page, at, key);
        ADDRESS_LOW.set(page, at, address);
        ADDRESS_HIGH.set(page, at, address >>> 32);
    }
}
