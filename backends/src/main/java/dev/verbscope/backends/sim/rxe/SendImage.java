package dev.verbscope.backends.sim.rxe;

import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.backends.sim.transport.SlotImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.Arrays;

/** A send queue: the process writes each request, and the kernel keeps its progress in the same slot. */
final class SendImage extends SlotImage<SendWork> {
    private static final Layout LAYOUT = Catalog.builtIn("rxe.send_wqe");
    private static final RxeRings.BufferBits BUFFERS = RxeRings.BufferBits.of(LAYOUT);
    private static final Bits ID = LAYOUT.bits("wr.wr_id");
    private static final Bits OPCODE = LAYOUT.bits("wr.opcode");
    private static final Bits FLAGS = LAYOUT.bits("wr.send_flags");
    private static final Bits IMMEDIATE = LAYOUT.bits("wr.ex.imm_data");
    private static final Bits INVALIDATE = LAYOUT.bits("wr.ex.invalidate_rkey");
    private static final Bits REMOTE_ADDRESS = LAYOUT.bits("wr.wr.rdma.remote_addr");
    private static final Bits REMOTE_KEY = LAYOUT.bits("wr.wr.rdma.rkey");
    private static final Bits COMPARE_ADD = LAYOUT.bits("wr.wr.atomic.compare_add");
    private static final Bits SWAP = LAYOUT.bits("wr.wr.atomic.swap");
    private static final Bits ATOMIC_KEY = LAYOUT.bits("wr.wr.atomic.rkey");
    private static final Bits REMOTE_QPN = LAYOUT.bits("wr.wr.ud.remote_qpn");
    private static final Bits REMOTE_QKEY = LAYOUT.bits("wr.wr.ud.remote_qkey");
    private static final Bits ADDRESS_HANDLE = LAYOUT.bits("wr.wr.ud.ah_num");
    private static final Bits WINDOW_ADDRESS = LAYOUT.bits("wr.wr.mw.addr");
    private static final Bits WINDOW_LENGTH = LAYOUT.bits("wr.wr.mw.length");
    private static final Bits REGION_KEY = LAYOUT.bits("wr.wr.mw.mr_lkey");
    private static final Bits WINDOW_KEY = LAYOUT.bits("wr.wr.mw.mw_rkey");
    private static final Bits NEXT_KEY = LAYOUT.bits("wr.wr.mw.rkey");
    private static final Bits WINDOW_ACCESS = LAYOUT.bits("wr.wr.mw.access");
    private static final Bits STATUS = LAYOUT.bits("status");
    private static final Bits STAGE = LAYOUT.bits("state");
    private static final Bits NEXT_ADDRESS = LAYOUT.bits("iova");
    private static final Bits KIND = LAYOUT.bits("mask");
    private static final Bits FIRST_PSN = LAYOUT.bits("first_psn");
    private static final Bits LAST_PSN = LAYOUT.bits("last_psn");
    private static final Bits SEQUENCE = LAYOUT.bits("ssn");
    private static final Bits HAS_CREDIT = LAYOUT.bits("has_rd_atomic");

    // The bits of the driver's classification; sends and writes may be inline.
    private static final int ATOMIC = 2;
    private static final int SEND = 5;
    private static final int READ = 8;
    private static final int WRITE = 17;
    private static final int LOCAL = 32;

    SendImage(int slots, int room) {
        super(LAYOUT.id(), slots, RxeRings.slotBytes(LAYOUT.size() + room));
    }

    @Override
    protected void encode(long position, SendWork work, byte[] page, int base) {
        SendRequest request = work.request;
        Arrays.fill(page, base, base + STATUS.offset(), (byte) 0);
        ID.set(page, base, request.id());
        OPCODE.set(page, base, request.opcode().code());
        FLAGS.set(page, base, request.flags());
        (request.opcode().invalidates() ? INVALIDATE : IMMEDIATE).set(page, base, request.immediate());
        encodeTarget(work, page, base);
        SEQUENCE.set(page, base, position);
        BUFFERS.writeTotals(request.sges(), page, base);
        if (work.has(SendFlag.INLINE)) {
            System.arraycopy(work.inline, 0, page, base + BUFFERS.address().offset(), work.inline.length);
        } else {
            BUFFERS.writeList(request.sges(), page, base);
        }
        encodeProgress(work, page, base);
    }

    @Override
    public void update(long position, SendWork work) {
        byte[] page = page(position);
        int base = base(position);
        WrOpcode opcode = work.opcode();
        encodeProgress(work, page, base);
        STATUS.set(page, base, work.status.code());
        KIND.set(
                page,
                base,
                opcode.isWrite()
                        ? WRITE
                        : opcode.isSend() ? SEND : opcode.isAtomic() ? ATOMIC : opcode.fetches() ? READ : LOCAL);
        FIRST_PSN.set(page, base, work.firstPsn);
        LAST_PSN.set(page, base, work.lastPsn);
        HAS_CREDIT.set(page, base, work.hasCredit ? 1 : 0);
    }

    @Override
    public void transferred(long position, SendWork work) {
        encodePlace(work, page(position), base(position));
    }

    private static void encodeProgress(SendWork work, byte[] page, int base) {
        STAGE.set(page, base, work.stage.ordinal());
        NEXT_ADDRESS.set(page, base, work.address);
        encodePlace(work, page, base);
    }

    private static void encodePlace(SendWork work, byte[] page, int base) {
        BUFFERS.left().set(page, base, work.left);
        BUFFERS.sge().set(page, base, work.sge);
        BUFFERS.sgeOffset().set(page, base, work.sgeOffset);
    }

    private static void encodeTarget(SendWork work, byte[] page, int base) {
        SendRequest request = work.request;
        SendRequest.Datagram datagram = request.datagram();
        SendRequest.Bind bind = request.bind();
        if (request.opcode().isRemote()) {
            REMOTE_ADDRESS.set(page, base, request.remoteAddress());
            (request.opcode().isAtomic() ? ATOMIC_KEY : REMOTE_KEY).set(page, base, request.remoteKey());
            if (request.opcode().isAtomic()) {
                COMPARE_ADD.set(page, base, request.compareAdd());
                SWAP.set(page, base, request.swap());
            }
        } else if (bind != null) {
            WINDOW_ADDRESS.set(page, base, bind.address());
            WINDOW_LENGTH.set(page, base, bind.length());
            REGION_KEY.set(page, base, work.regionKey);
            WINDOW_KEY.set(page, base, work.windowKey);
            NEXT_KEY.set(page, base, bind.key());
            WINDOW_ACCESS.set(page, base, bind.access());
        } else if (datagram != null) {
            REMOTE_QPN.set(page, base, datagram.qpn());
            REMOTE_QKEY.set(page, base, datagram.qkey());
            ADDRESS_HANDLE.set(page, base, work.addressNumber);
        }
    }
}
