package dev.verbscope.model.wire;

/** The transport headers, in the order in which a packet carries those that its opcode calls for. */
public enum Header {
    BTH("BTH", 12),
    RDETH("RDETH", 4),
    DETH("DETH", 8),
    XRCETH("XRCETH", 4),
    FETH("FETH", 4),
    RETH("RETH", 16),
    ATOMICETH("AtomicETH", 28),
    AETH("AETH", 4),
    ATOMICACKETH("AtomicAckETH", 8),
    IMMDT("ImmDt", 4),
    IETH("IETH", 4),
    /** The reserved bytes of a RoCEv2 congestion notification. */
    CNP("CNP", 16);

    private final String label;
    private final int bytes;

    Header(String label, int bytes) {
        this.label = label;
        this.bytes = bytes;
    }

    /** As the specification spells it. */
    public String label() {
        return label;
    }

    public int bytes() {
        return bytes;
    }

    int bit() {
        return 1 << ordinal();
    }
}
