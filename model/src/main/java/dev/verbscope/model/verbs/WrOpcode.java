package dev.verbscope.model.verbs;

/** {@code ibv_wr_opcode}. */
public enum WrOpcode implements Coded {
    RDMA_WRITE(WcOpcode.RDMA_WRITE),
    RDMA_WRITE_WITH_IMM(WcOpcode.RDMA_WRITE),
    SEND(WcOpcode.SEND),
    SEND_WITH_IMM(WcOpcode.SEND),
    RDMA_READ(WcOpcode.RDMA_READ),
    ATOMIC_CMP_AND_SWP(WcOpcode.COMP_SWAP),
    ATOMIC_FETCH_AND_ADD(WcOpcode.FETCH_ADD),
    LOCAL_INV(WcOpcode.LOCAL_INV),
    BIND_MW(WcOpcode.BIND_MW),
    SEND_WITH_INV(WcOpcode.SEND);

    private final WcOpcode completion;

    WrOpcode(WcOpcode completion) {
        this.completion = completion;
    }

    @Override
    public int code() {
        return ordinal();
    }

    /** The opcode of the sender's completion. */
    public WcOpcode completion() {
        return completion;
    }

    public boolean isSend() {
        return completion == WcOpcode.SEND;
    }

    public boolean isWrite() {
        return completion == WcOpcode.RDMA_WRITE;
    }

    public boolean isAtomic() {
        return this == ATOMIC_CMP_AND_SWP || this == ATOMIC_FETCH_AND_ADD;
    }

    /** Whether data comes back: a read or an atomic. */
    public boolean fetches() {
        return this == RDMA_READ || isAtomic();
    }

    /** Whether it names the peer's memory. */
    public boolean isRemote() {
        return isWrite() || fetches();
    }

    public boolean hasImmediate() {
        return this == SEND_WITH_IMM || this == RDMA_WRITE_WITH_IMM;
    }

    public boolean invalidates() {
        return this == LOCAL_INV || this == SEND_WITH_INV;
    }
}
