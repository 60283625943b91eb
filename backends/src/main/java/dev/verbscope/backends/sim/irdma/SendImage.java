package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.PackedImage;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.stream.IntStream;

/** A send queue: entries of 1 to 8 quanta, with NOPs before one that would cross a boundary of 8. */
final class SendImage extends PackedImage<SendWork> {
    private static final int CHUNK = 8;
    private static final int FIRST_INLINE_BYTES = 8;
    private static final int MORE_INLINE_BYTES = Quanta.BYTES - 1;

    private static final Layout LAYOUT = Catalog.builtIn("irdma.wqe");
    private static final Bits OPCODE = LAYOUT.bits("opcode");
    private static final Bits VALID = LAYOUT.bits("valid");
    private static final Bits SIGNALED = LAYOUT.bits("sigcompl");
    private static final Bits READ_FENCE = LAYOUT.bits("readfence");
    private static final Bits HAS_IMMEDIATE = LAYOUT.bits("immdataflag");
    private static final Bits IMMEDIATE = LAYOUT.bits("immdata");
    private static final Bits IS_INLINE = LAYOUT.bits("inlinedataflag");
    private static final Bits INLINE_LENGTH = LAYOUT.bits("inlinedatalen");
    private static final Bits INLINE_VALID = LAYOUT.bits("inline_valid[1]");
    private static final Bits REMOTE_ADDRESS = LAYOUT.bits("remto");
    private static final Bits REMOTE_KEY = LAYOUT.bits("remstag");
    private static final Bits QKEY = LAYOUT.bits("destqkey");
    private static final Bits DESTINATION = LAYOUT.bits("destqpn");
    private static final Bits ADDRESS_HANDLE = LAYOUT.bits("ahid");
    private static final Bits MORE = LAYOUT.bits("addfragcnt");
    private static final Bits RESULT_ADDRESS = LAYOUT.bits("tagged_offset");
    private static final Bits RESULT_KEY = LAYOUT.bits("locstag");
    private static final Bits OPERAND = LAYOUT.bits("operand");
    private static final Bits COMPARE = LAYOUT.bits("compare");
    private static final Bits SECOND_VALID = LAYOUT.bits("second_valid");
    private static final Bits TARGET_KEY = LAYOUT.bits("target_stag");
    private static final Bits WINDOW_ADDRESS = LAYOUT.bits("baseva_to_fbo");
    private static final Bits WINDOW_KEY = LAYOUT.bits("mwstag");
    private static final Bits REGION_KEY = LAYOUT.bits("parentmrstag");
    private static final Bits WINDOW_LENGTH = LAYOUT.bits("mwlen");
    private static final Bits WINDOW_RIGHTS = LAYOUT.bits("stagrights");
    private static final Bits WINDOW_BY_ADDRESS = LAYOUT.bits("vabasedto");
    private static final Bits WINDOW_ATOMICS = LAYOUT.bits("remote_atomics_en");
    private static final long NOP = LAYOUT.constant("opcode", "NOP");
    /** By the verbs opcode, doubled, plus 1 if the request is solicited. */
    private static final long[] OPCODES = IntStream.range(0, 2 * WrOpcode.values().length)
            .mapToLong(index -> LAYOUT.constant("opcode", name(WrOpcode.values()[index / 2], index % 2 == 1)))
            .toArray();

    private final Generation generation;
    private boolean signalAll;

    SendImage(Generation generation, Quanta size) {
        super(LAYOUT.id(), size.depth(), Quanta.BYTES, 1);
        this.generation = generation;
    }

    void signalAll(boolean all) {
        signalAll = all;
    }

    static long opcode(SendWork work) {
        return OPCODES[2 * work.opcode().ordinal() + (work.has(SendFlag.SOLICITED) ? 1 : 0)];
    }

    private static String name(WrOpcode opcode, boolean solicited) {
        return switch (opcode) {
            case RDMA_WRITE, RDMA_WRITE_WITH_IMM -> solicited ? "RDMA_WRITE_SOL" : "RDMA_WRITE";
            case SEND, SEND_WITH_IMM -> solicited ? "RDMA_SEND_SOL_EVENT" : "RDMA_SEND";
            case SEND_WITH_INV -> solicited ? "RDMA_SEND_SOL_EVENT_INV" : "RDMA_SEND_INV";
            case RDMA_READ -> "RDMA_READ";
            case ATOMIC_CMP_AND_SWP -> "ATOMIC_COMPARE_SWAP_ADD";
            case ATOMIC_FETCH_AND_ADD -> "ATOMIC_FETCH_ADD";
            case LOCAL_INV -> "LOCAL_INVALIDATE";
            case BIND_MW -> "BIND_MW";
        };
    }

    private static boolean isInline(SendWork work) {
        return work.has(SendFlag.INLINE)
                && (work.opcode().isSend() || work.opcode().isWrite());
    }

    @Override
    protected int size(SendWork work) {
        WrOpcode opcode = work.opcode();
        if (isInline(work)) {
            return 1 + Math.ceilDiv(Math.max(0, work.length - FIRST_INLINE_BYTES), MORE_INLINE_BYTES);
        } else if (opcode == WrOpcode.LOCAL_INV || opcode == WrOpcode.BIND_MW) {
            return 1;
        }
        return opcode.isAtomic() ? 2 : Fragments.quanta(work.sges.size() + (opcode.hasImmediate() ? 1 : 0));
    }

    @Override
    protected int padding(long slot, int size) {
        int left = CHUNK - (int) (slot % CHUNK);
        return size <= left ? 0 : left;
    }

    @Override
    protected void pad(long slot) {
        byte[] page = blank(slot, 1);
        OPCODE.set(page, base(slot), NOP);
        VALID.set(page, base(slot), phase(slot));
    }

    @Override
    protected void encode(long position, SendWork work, long slot, int size) {
        byte[] page = blank(slot, size);
        int base = base(slot);
        int polarity = phase(slot);
        SendRequest request = work.request;
        WrOpcode opcode = request.opcode();
        OPCODE.set(page, base, opcode(work));
        VALID.set(page, base, polarity);
        SIGNALED.set(page, base, signalAll || work.has(SendFlag.SIGNALED) ? 1 : 0);
        READ_FENCE.set(page, base, work.has(SendFlag.FENCE) ? 1 : 0);
        encodeTarget(work, page, base);
        if (opcode.hasImmediate()) {
            HAS_IMMEDIATE.set(page, base, 1);
            IMMEDIATE.set(page, base, Integer.toUnsignedLong(request.immediate()));
        }
        if (isInline(work)) {
            encodeInline(work.inline, size, polarity, page, base);
        } else if (opcode.isAtomic()) {
            encodeAtomic(request, polarity, page, base);
        } else if (opcode.isSend() || opcode.isRemote()) {
            Fragments.write(generation, work.sges, opcode.hasImmediate() ? 1 : 0, polarity, page, base);
        }
    }

    private static void encodeTarget(SendWork work, byte[] page, int base) {
        SendRequest request = work.request;
        SendRequest.Datagram datagram = request.datagram();
        SendRequest.Bind bind = request.bind();
        if (request.opcode().isRemote()) {
            REMOTE_ADDRESS.set(page, base, request.remoteAddress());
            REMOTE_KEY.set(page, base, request.remoteKey());
        } else if (request.opcode().invalidates()) {
            (request.opcode().isSend() ? REMOTE_KEY : TARGET_KEY).set(page, base, request.immediate());
        } else if (bind != null) {
            WINDOW_ADDRESS.set(page, base, bind.address());
            WINDOW_LENGTH.set(page, base, bind.length());
            WINDOW_KEY.set(page, base, bind.key());
            REGION_KEY.set(page, base, work.regionKey);
            WINDOW_RIGHTS.set(
                    page,
                    base,
                    (Access.REMOTE_READ.in(bind.access()) ? 4 : 0) | (Access.REMOTE_WRITE.in(bind.access()) ? 8 : 0));
            WINDOW_ATOMICS.set(page, base, Access.REMOTE_ATOMIC.in(bind.access()) ? 1 : 0);
            WINDOW_BY_ADDRESS.set(page, base, Access.ZERO_BASED.in(bind.access()) ? 0 : 1);
        } else if (datagram != null) {
            QKEY.set(page, base, datagram.qkey());
            DESTINATION.set(page, base, datagram.qpn());
            ADDRESS_HANDLE.set(page, base, work.addressNumber);
        }
    }

    private static void encodeInline(byte[] data, int size, int polarity, byte[] page, int base) {
        IS_INLINE.set(page, base, 1);
        INLINE_LENGTH.set(page, base, data.length);
        System.arraycopy(data, 0, page, base + FIRST_INLINE_BYTES, Math.min(data.length, FIRST_INLINE_BYTES));
        for (int quantum = 1; quantum < size; quantum++) {
            int from = FIRST_INLINE_BYTES + (quantum - 1) * MORE_INLINE_BYTES;
            System.arraycopy(
                    data, from, page, base + quantum * Quanta.BYTES, Math.min(MORE_INLINE_BYTES, data.length - from));
            INLINE_VALID.set(page, base + (quantum - 1) * Quanta.BYTES, polarity);
        }
    }

    private static void encodeAtomic(SendRequest request, int polarity, byte[] page, int base) {
        boolean swaps = request.opcode() == WrOpcode.ATOMIC_CMP_AND_SWP;
        if (!request.sges().isEmpty()) {
            RESULT_ADDRESS.set(page, base, request.sges().getFirst().address());
            RESULT_KEY.set(page, base, request.sges().getFirst().key());
        }
        MORE.set(page, base, 1);
        OPERAND.set(page, base, swaps ? request.swap() : request.compareAdd());
        COMPARE.set(page, base, swaps ? request.compareAdd() : 0);
        SECOND_VALID.set(page, base, polarity);
    }
}
