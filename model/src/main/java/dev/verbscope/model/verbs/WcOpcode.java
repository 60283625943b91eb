package dev.verbscope.model.verbs;

/** {@code ibv_wc_opcode}. */
public enum WcOpcode implements Coded {
    SEND(0),
    RDMA_WRITE(1),
    RDMA_READ(2),
    COMP_SWAP(3),
    FETCH_ADD(4),
    BIND_MW(5),
    LOCAL_INV(6),
    TSO(7),
    FLUSH(8),
    ATOMIC_WRITE(9),
    RECV(128),
    RECV_RDMA_WITH_IMM(129);

    private final int code;

    WcOpcode(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }

    public boolean isReceive() {
        return code >= RECV.code;
    }
}
