package dev.verbscope.model.wire;

import static dev.verbscope.model.wire.Header.AETH;
import static dev.verbscope.model.wire.Header.ATOMICACKETH;
import static dev.verbscope.model.wire.Header.ATOMICETH;
import static dev.verbscope.model.wire.Header.FETH;
import static dev.verbscope.model.wire.Header.IETH;
import static dev.verbscope.model.wire.Header.IMMDT;
import static dev.verbscope.model.wire.Header.RETH;

/** What a packet does, which is the low five bits of its opcode. */
public enum Operation {
    SEND_FIRST(0x00, "Send First", Family.SEND, Position.FIRST),
    SEND_MIDDLE(0x01, "Send Middle", Family.SEND, Position.MIDDLE),
    SEND_LAST(0x02, "Send Last", Family.SEND, Position.LAST),
    SEND_LAST_WITH_IMM(0x03, "Send Last Imm", Family.SEND, Position.LAST, IMMDT),
    SEND_ONLY(0x04, "Send Only", Family.SEND, Position.ONLY),
    SEND_ONLY_WITH_IMM(0x05, "Send Only Imm", Family.SEND, Position.ONLY, IMMDT),
    WRITE_FIRST(0x06, "Write First", Family.WRITE, Position.FIRST, RETH),
    WRITE_MIDDLE(0x07, "Write Middle", Family.WRITE, Position.MIDDLE),
    WRITE_LAST(0x08, "Write Last", Family.WRITE, Position.LAST),
    WRITE_LAST_WITH_IMM(0x09, "Write Last Imm", Family.WRITE, Position.LAST, IMMDT),
    WRITE_ONLY(0x0a, "Write Only", Family.WRITE, Position.ONLY, RETH),
    WRITE_ONLY_WITH_IMM(0x0b, "Write Only Imm", Family.WRITE, Position.ONLY, RETH, IMMDT),
    READ_REQUEST(0x0c, "Read Request", Family.READ, Position.ONLY, RETH),
    READ_RESPONSE_FIRST(0x0d, "Read Response First", Family.READ_RESPONSE, Position.FIRST, AETH),
    READ_RESPONSE_MIDDLE(0x0e, "Read Response Middle", Family.READ_RESPONSE, Position.MIDDLE),
    READ_RESPONSE_LAST(0x0f, "Read Response Last", Family.READ_RESPONSE, Position.LAST, AETH),
    READ_RESPONSE_ONLY(0x10, "Read Response Only", Family.READ_RESPONSE, Position.ONLY, AETH),
    ACK(0x11, "ACK", Family.ACK, Position.ONLY, AETH),
    ATOMIC_ACK(0x12, "Atomic ACK", Family.ATOMIC_ACK, Position.ONLY, AETH, ATOMICACKETH),
    COMPARE_SWAP(0x13, "Compare Swap", Family.ATOMIC, Position.ONLY, ATOMICETH),
    FETCH_ADD(0x14, "Fetch Add", Family.ATOMIC, Position.ONLY, ATOMICETH),
    RESYNC(0x15, "Resync", Family.OTHER_REQUEST, Position.ONLY),
    SEND_LAST_WITH_INV(0x16, "Send Last Inv", Family.SEND, Position.LAST, IETH),
    SEND_ONLY_WITH_INV(0x17, "Send Only Inv", Family.SEND, Position.ONLY, IETH),
    FLUSH(0x1c, "Flush", Family.OTHER_REQUEST, Position.ONLY, FETH, RETH),
    ATOMIC_WRITE(0x1d, "Atomic Write", Family.OTHER_REQUEST, Position.ONLY, RETH),
    CNP(-1, "CNP", Family.NONE, Position.ONLY),
    /** Reserved, or a vendor's own. */
    UNKNOWN(-1, "Unknown opcode", Family.NONE, Position.ONLY);

    /** The kind of message that a packet is part of. */
    public enum Family {
        SEND,
        WRITE,
        READ,
        ATOMIC,
        OTHER_REQUEST,
        READ_RESPONSE,
        ACK,
        ATOMIC_ACK,
        NONE
    }

    /** Where a packet lies in its message. */
    public enum Position {
        FIRST,
        MIDDLE,
        LAST,
        ONLY;
    }

    final int code;
    final int headers;
    private final String label;
    private final Family family;
    private final Position position;

    Operation(int code, String label, Family family, Position position, Header... extensions) {
        this.code = code;
        this.label = label;
        this.family = family;
        this.position = position;
        int bits = 0;
        for (Header extension : extensions) {
            bits |= extension.bit();
        }
        this.headers = bits;
    }

    /** "Send First". */
    public String label() {
        return label;
    }

    public Family family() {
        return family;
    }

    public Position position() {
        return position;
    }
}
