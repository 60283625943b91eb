package dev.verbscope.model.verbs;

import java.util.List;

/** {@code ibv_qp_type}. SRD is EFA's, which the library calls a driver QP. */
public enum QpType implements Coded {
    RC(2),
    UC(3),
    UD(4),
    RAW_PACKET(8),
    XRC_SEND(9),
    XRC_RECV(10),
    SRD(0xff);

    /** The types that scenarios can use and that {@link Transitions} knows. */
    public static final List<QpType> PLAYABLE = List.of(RC, UC, UD, SRD);

    private final int code;

    QpType(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }

    /** Whether each request names its destination, where a connected QP has one peer. */
    public boolean datagram() {
        return this == UD || this == SRD;
    }
}
