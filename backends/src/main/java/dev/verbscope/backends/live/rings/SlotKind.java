package dev.verbscope.backends.live.rings;

import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WrOpcode;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an rxe ring holds, by {@code <rdma/rdma_user_rxe.h>}: a slot's status, and which of its bytes are private. */
enum SlotKind {
    SEND("rxe.send_wqe"),
    /** A send on a UD QP, whose union holds an address and no key. */
    DATAGRAM("rxe.send_wqe"),
    RECEIVE("rxe.recv_wqe"),
    COMPLETION("rxe.cqe"),
    UNKNOWN(null);

    static final int SEND_OPCODE = 12;
    static final int SEND_FLAGS = 16;
    static final int SEND_IMMEDIATE = 20;
    static final int SEND_UNION = 24;
    static final int SEND_STATUS = 144;
    static final int SEND_STATE = 148;
    static final int SEND_DMA = 184;
    static final int RECEIVE_DMA = 16;
    static final int DMA_NUM_SGE = 12;
    static final int DMA_DATA = 24;
    static final int SGE = 16;
    static final int SGE_LKEY = 12;
    static final int CQE_STATUS = 8;
    static final int CQE_IMMEDIATE = 24;
    static final int CQE_FLAGS = 36;
    static final int CQE = 48;

    /** By the driver's enum wqe_state. A finished request stays in the ring until the completer reaches it. */
    private static final List<SlotStatus> SEND_STATES =
            List.of(SlotStatus.POSTED, SlotStatus.ACTIVE, SlotStatus.PENDING, SlotStatus.ACTIVE, SlotStatus.ERROR);

    private final @Nullable String layout;

    SlotKind(@Nullable String layout) {
        this.layout = layout;
    }

    @Nullable
    String layout() {
        return layout;
    }

    /** The size below which a slot cannot be of this kind. */
    int leastBytes() {
        return switch (this) {
            case SEND, DATAGRAM -> SEND_DMA + DMA_DATA;
            case RECEIVE -> RECEIVE_DMA + DMA_DATA;
            case COMPLETION -> CQE;
            case UNKNOWN -> 1;
        };
    }

    /** The status of a slot that lies between the consumer and the producer. */
    SlotStatus waiting(ByteBuffer ring, int at) {
        return switch (this) {
            case SEND, DATAGRAM -> {
                int state = ring.getInt(at + SEND_STATE);
                yield state >= 0 && state < SEND_STATES.size() ? SEND_STATES.get(state) : SlotStatus.UNKNOWN;
            }
            case COMPLETION -> ring.getInt(at + CQE_STATUS) == 0 ? SlotStatus.POSTED : SlotStatus.ERROR;
            case RECEIVE, UNKNOWN -> SlotStatus.POSTED;
        };
    }

    /**
     * Marks every byte of a slot that could be a memory key or payload. Slots are reused without being cleared, so
     * that is all but the bytes which this very entry is known to use for something else.
     */
    void markPrivate(ByteBuffer ring, int at, int size, BitSet marks) {
        marks.set(at, at + size);
        switch (this) {
            case SEND, DATAGRAM -> {
                WrOpcode opcode = Coded.find(WrOpcode.class, ring.getInt(at + SEND_OPCODE))
                        .orElse(null);
                marks.clear(at, at + (opcode != null && opcode.hasImmediate() ? SEND_UNION : SEND_IMMEDIATE));
                marks.clear(
                        at + SEND_UNION,
                        at
                                + (this == DATAGRAM
                                        ? SEND_STATUS
                                        : opcode != null && opcode.isRemote() ? SEND_UNION + Long.BYTES : SEND_UNION));
                boolean sges = opcode != null && !SendFlag.INLINE.in(ring.getInt(at + SEND_FLAGS));
                marks.clear(at + SEND_STATUS, at + SEND_DMA + DMA_DATA);
                clearSges(ring, at + SEND_DMA, sges ? at + size : 0, marks);
            }
            case RECEIVE -> {
                marks.clear(at, at + RECEIVE_DMA + DMA_DATA);
                clearSges(ring, at + RECEIVE_DMA, at + size, marks);
            }
            case COMPLETION -> {
                marks.clear(at, at + size);
                marks.set(
                        at + CQE_IMMEDIATE,
                        at + CQE_IMMEDIATE + 4,
                        !WcFlag.WITH_IMM.in(ring.getInt(at + CQE_FLAGS)) && ring.getInt(at + CQE_IMMEDIATE) != 0);
            }
            case UNKNOWN -> {}
        }
    }

    private static void clearSges(ByteBuffer ring, int dma, int end, BitSet marks) {
        int sge = dma + DMA_DATA;
        for (int left = ring.getInt(dma + DMA_NUM_SGE); left > 0 && sge + SGE <= end; left--, sge += SGE) {
            marks.clear(sge, sge + SGE_LKEY);
        }
    }
}
