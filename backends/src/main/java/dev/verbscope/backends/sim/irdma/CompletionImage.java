package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.PackedImage;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcOpcode;
import dev.verbscope.model.verbs.WcStatus;
import org.jspecify.annotations.Nullable;

/**
 * A completion queue. On GEN2 an entry with immediate data or a datagram's source takes two slots, and a flush is one
 * entry that the driver reads again for each request. GEN3 has room for both halves in every slot.
 */
final class CompletionImage extends PackedImage<Cq.Entry> {
    private static final int HALF = 32;
    private static final String PLAIN = "irdma.cqe";
    private static final Layout LAYOUT = Catalog.builtIn("irdma.cqe.ext");
    private static final Bits LENGTH = LAYOUT.bits("payldlen");
    private static final Bits QP_POINTER = LAYOUT.bits("qpctx");
    private static final Bits INVALIDATED = LAYOUT.bits("invstag");
    private static final Bits SOURCE_QP = LAYOUT.bits("udsrcqpn");
    private static final Bits QP = LAYOUT.bits("qpid");
    private static final Bits MINOR = LAYOUT.bits("minerr");
    private static final Bits MAJOR = LAYOUT.bits("majerr");
    private static final Bits INDEX = LAYOUT.bits("wqeidx");
    private static final Bits EXTENDED = LAYOUT.bits("extcqe");
    private static final Bits FROM_SRQ = LAYOUT.bits("srq");
    private static final Bits HAS_INVALIDATED = LAYOUT.bits("stag");
    private static final Bits IPV4 = LAYOUT.bits("ipv4");
    private static final Bits SOLICITED = LAYOUT.bits("soevent");
    private static final Bits ERROR = LAYOUT.bits("error");
    private static final Bits OPERATION = LAYOUT.bits("op");
    private static final Bits IS_SEND = LAYOUT.bits("sq");
    private static final Bits VALID = LAYOUT.bits("valid");
    private static final Bits IMMEDIATE = LAYOUT.bits("immdatalow32");
    private static final Bits HAS_IMMEDIATE = LAYOUT.bits("immvalid");
    private static final Bits SOURCE_MAC = LAYOUT.bits("udsmac");
    private static final Bits HAS_SOURCE_MAC = LAYOUT.bits("udsmacvalid");
    private static final Bits SECOND_VALID = LAYOUT.bits("ext.valid");
    private static final long RECEIVED = LAYOUT.constant("op", "REC");
    private static final long RECEIVED_IMMEDIATE = LAYOUT.constant("op", "REC_IMM");
    private static final long WRITTEN = LAYOUT.constant("op", "RDMA_WRITE");

    // The parts of an entry's tag, above its 16 bits of index.
    private static final int OPCODE_SHIFT = 16;
    private static final long SOLICITED_TAG = 1 << 24;
    private static final long SRQ_TAG = 1 << 25;
    private static final int SENDER_SHIFT = 32;

    private final Generation generation;
    /** The newest entry, while it is a failure that has not been polled. */
    private Cq.@Nullable Entry failure;

    private long failureAt;

    CompletionImage(Generation generation, int entries) {
        super(
                generation == Generation.GEN2 ? PLAIN : LAYOUT.id(),
                slots(generation, entries),
                generation == Generation.GEN2 ? HALF : 2 * HALF,
                1);
        this.generation = generation;
    }

    /** One more than the entries; twice that where an entry may take two; even, and at least four. */
    static int slots(Generation generation, int entries) {
        int slots = generation == Generation.GEN2 ? 2 * (entries + 1) : entries + 1;
        return Math.max(4, slots + slots % 2);
    }

    static long sendTag(int quantum, long opcode) {
        return quantum | opcode << OPCODE_SHIFT;
    }

    static long receiveTag(int quantum, boolean solicited, boolean shared, int sendingSide) {
        return quantum | (solicited ? SOLICITED_TAG : 0) | (shared ? SRQ_TAG : 0) | (long) sendingSide << SENDER_SHIFT;
    }

    @Override
    protected int size(Cq.Entry entry) {
        if (generation == Generation.GEN3) {
            return 1;
        }
        boolean replayed = failure != null
                && failure.qp() == entry.qp()
                && failure.receive() == entry.receive()
                && entry.completion().status() == WcStatus.WR_FLUSH_ERR;
        return replayed ? 0 : isExtended(entry.completion()) ? 2 : 1;
    }

    @Override
    protected @Nullable String layout(int size) {
        return size == 2 ? LAYOUT.id() : null;
    }

    @Override
    public void consumed(long position) {
        super.consumed(position);
        failure = position >= failureAt ? null : failure;
    }

    private static boolean isExtended(Completion wc) {
        return WcFlag.WITH_IMM.in(wc.flags()) || WcFlag.GRH.in(wc.flags());
    }

    @Override
    protected void encode(long position, Cq.Entry entry, long slot, int size) {
        Completion wc = entry.completion();
        boolean failed = wc.status() != WcStatus.SUCCESS;
        failure = failed ? entry : null;
        failureAt = position;
        byte[] page = blank(slot, 1);
        int base = base(slot);
        QP_POINTER.set(page, base, Addresses.ofQp(wc.qpn()));
        QP.set(page, base, wc.qpn());
        INDEX.set(page, base, entry.tag());
        VALID.set(page, base, phase(slot));
        if (failed) {
            ERROR.set(page, base, 1);
            MINOR.set(page, base, wc.vendorError());
            MAJOR.set(page, base, wc.vendorError() >>> 16);
        }
        if (entry.receive()) {
            encodeReceive(entry, page, base);
        } else {
            IS_SEND.set(page, base, 1);
            OPERATION.set(page, base, entry.tag() >>> OPCODE_SHIFT);
        }
        if (isExtended(wc)) {
            EXTENDED.set(page, base, 1);
            // The second half may be in the ring's first slot, and so on the next lap.
            long second = slot + size - 1;
            encodeSecondHalf(
                    entry, phase(second), size == 1 ? page : blank(second, 1), size == 1 ? base : base(second) - HALF);
        }
    }

    private void encodeReceive(Cq.Entry entry, byte[] page, int base) {
        Completion wc = entry.completion();
        boolean written = wc.opcode() == WcOpcode.RECV_RDMA_WITH_IMM && generation == Generation.GEN3;
        OPERATION.set(page, base, written ? WRITTEN : WcFlag.WITH_IMM.in(wc.flags()) ? RECEIVED_IMMEDIATE : RECEIVED);
        LENGTH.set(page, base, wc.byteLength());
        SOLICITED.set(page, base, (entry.tag() & SOLICITED_TAG) != 0 ? 1 : 0);
        FROM_SRQ.set(page, base, (entry.tag() & SRQ_TAG) != 0 ? 1 : 0);
        if (WcFlag.GRH.in(wc.flags())) {
            IPV4.set(page, base, 1);
            SOURCE_QP.set(page, base, wc.sourceQpn());
        } else if (WcFlag.WITH_INV.in(wc.flags())) {
            HAS_INVALIDATED.set(page, base, 1);
            INVALIDATED.set(page, base, wc.immediate());
        }
    }

    private static void encodeSecondHalf(Cq.Entry entry, int polarity, byte[] page, int base) {
        Completion wc = entry.completion();
        SECOND_VALID.set(page, base, polarity);
        if (WcFlag.WITH_IMM.in(wc.flags())) {
            HAS_IMMEDIATE.set(page, base, 1);
            IMMEDIATE.set(page, base, wc.immediate());
        }
        if (WcFlag.GRH.in(wc.flags())) {
            HAS_SOURCE_MAC.set(page, base, 1);
            SOURCE_MAC.set(page, base, Addresses.mac((int) (entry.tag() >>> SENDER_SHIFT)));
        }
    }
}
