package dev.verbscope.backends.sim.efa;

import java.util.Locale;

/** The device's counters: each one's kind and field in a response, and the name that the driver shows it by. */
enum Statistic {
    TX_BYTES(Kind.BASIC),
    TX_PKTS(Kind.BASIC),
    RX_BYTES(Kind.BASIC),
    RX_PKTS(Kind.BASIC),
    RX_DROPS(Kind.BASIC),
    QKEY_VIOL(Kind.BASIC),
    SEND_BYTES(Kind.MESSAGES),
    SEND_WRS(Kind.MESSAGES),
    RECV_BYTES(Kind.MESSAGES),
    RECV_WRS(Kind.MESSAGES),
    READ_WRS(Kind.RDMA_READ),
    READ_BYTES(Kind.RDMA_READ),
    READ_WR_ERR(Kind.RDMA_READ),
    READ_RESP_BYTES(Kind.RDMA_READ),
    WRITE_WRS(Kind.RDMA_WRITE),
    WRITE_BYTES(Kind.RDMA_WRITE),
    WRITE_WR_ERR(Kind.RDMA_WRITE),
    WRITE_RECV_BYTES(Kind.RDMA_WRITE),
    RETRANS_BYTES(Kind.NETWORK),
    RETRANS_PKTS(Kind.NETWORK),
    RETRANS_TIMEOUT_EVENTS(Kind.NETWORK),
    UNRESPONSIVE_REMOTE_EVENTS(Kind.NETWORK);

    /** What one command asks for. */
    enum Kind {
        BASIC,
        MESSAGES,
        RDMA_READ,
        RDMA_WRITE,
        NETWORK;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final Kind kind;

    Statistic(Kind kind) {
        this.kind = kind;
    }

    String field() {
        return "u." + kind.word() + "_stats." + name().toLowerCase(Locale.ROOT);
    }

    String key() {
        return (kind == Kind.RDMA_READ || kind == Kind.RDMA_WRITE ? "rdma_" : "") + name().toLowerCase(Locale.ROOT);
    }
}
