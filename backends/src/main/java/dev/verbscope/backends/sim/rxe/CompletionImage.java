package dev.verbscope.backends.sim.rxe;

import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.SlotImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.WcFlag;

/** A completion queue. */
final class CompletionImage extends SlotImage<Cq.Entry> {
    /** A slot must also hold the kernel's own form of a completion, which is longer than a cache line. */
    private static final int SLOT_BYTES = 128;

    private static final Layout LAYOUT = Catalog.builtIn("rxe.cqe");
    private static final Bits ID = LAYOUT.bits("wr_id");
    private static final Bits STATUS = LAYOUT.bits("status");
    private static final Bits OPCODE = LAYOUT.bits("opcode");
    private static final Bits LENGTH = LAYOUT.bits("byte_len");
    private static final Bits IMMEDIATE = LAYOUT.bits("ex.imm_data");
    private static final Bits INVALIDATED = LAYOUT.bits("ex.invalidate_rkey");
    private static final Bits QPN = LAYOUT.bits("qp_num");
    private static final Bits SOURCE_QPN = LAYOUT.bits("src_qp");
    private static final Bits FLAGS = LAYOUT.bits("wc_flags");
    private static final Bits PORT = LAYOUT.bits("port_num");

    CompletionImage(int slots) {
        super(LAYOUT.id(), slots, SLOT_BYTES);
    }

    @Override
    protected void encode(long position, Cq.Entry entry, byte[] page, int base) {
        Completion wc = entry.completion();
        ID.set(page, base, wc.id());
        STATUS.set(page, base, wc.status().code());
        OPCODE.set(page, base, wc.opcode().code());
        LENGTH.set(page, base, wc.byteLength());
        (WcFlag.WITH_IMM.in(wc.flags()) ? IMMEDIATE : INVALIDATED).set(page, base, wc.immediate());
        QPN.set(page, base, wc.qpn());
        SOURCE_QPN.set(page, base, wc.sourceQpn());
        // The kernel's bit for an invalidated key is the one that the library calls IP_CSUM_OK.
        FLAGS.set(
                page,
                base,
                WcFlag.WITH_INV.in(wc.flags())
                        ? wc.flags() ^ Flag.mask(WcFlag.WITH_INV, WcFlag.IP_CSUM_OK)
                        : wc.flags());
        PORT.set(page, base, wc.opcode().isReceive() ? 1 : 0);
    }
}
