package dev.verbscope.model.timeline;

/**
 * The names of attributes and event fields that more than one part of the program relies on. Users type them in
 * conditions and recordings store them, so they never change. Any other QP attribute has its name in {@code
 * ibv_qp_attr}, and a packet's headers have Wireshark's names without the "infiniband." in front.
 */
public final class Keys {
    private Keys() {}

    // Any object.
    /** A name that the user gave it, such as a scenario's "a0". */
    public static final String NAME = "name";
    /** A sentence to show with the object: what its driver does not export, or what about it is a model. */
    public static final String NOTE = "note";

    /** Why this object, and all that lies under it, is only as it was last seen. See {@link State#staleness}. */
    public static final String STALE = "stale";

    public static final String PID = "pid";
    public static final String COMMAND = "comm";

    // Devices.
    public static final String DRIVER = "driver";

    // QPs and ports. STATE is named as verbs does without the prefix: RTS, ERR, ACTIVE, DOWN.
    public static final String STATE = "state";
    /** The driver's own name for the state, where it has one. */
    public static final String HARDWARE_STATE = "hw_state";

    public static final String QPN = "qpn";
    /** RC, UC, UD, SRD, GSI and so on. */
    public static final String TYPE = "type";

    public static final String PORT = "port";
    public static final String DEST_QPN = "dest_qp_num";
    /** In bytes. */
    public static final String PATH_MTU = "path_mtu";
    /** The PSN of the next request packet to send. */
    public static final String SQ_PSN = "sq_psn";
    /** The PSN of the next request packet expected. */
    public static final String RQ_PSN = "rq_psn";
    /** The oldest PSN not yet acknowledged. */
    public static final String UNACKED_PSN = "unacked_psn";
    /** One past the highest PSN ever sent; ahead of {@link #SQ_PSN} while going back. */
    public static final String HIGHEST_PSN = "highest_psn";

    // Links from a QP. PEER is also the far end of a packet event.
    public static final String PEER = "peer";
    public static final String SEND_CQ = "send_cq";
    public static final String RECV_CQ = "recv_cq";
    public static final String SRQ = "srq";

    // CQs: the entries that fit, and the gauge of those not yet polled.
    public static final String CQ_SIZE = "cqe";
    public static final String DEPTH = "depth";

    // MRs, and MEMORY_WRITE events, whose subject is the MR.
    public static final String ADDRESS = "address";
    public static final String LENGTH = "length";

    // Any event.
    /** The name of the driver's quirk that decided this. */
    public static final String QUIRK = "quirk";
    /** What the driver does, in a sentence. */
    public static final String QUIRK_EXPLANATION = "quirk.explanation";
    /** What the specification would have done, in a sentence. */
    public static final String QUIRK_SPECIFICATION = "quirk.specification";
    /** Says, in a sentence, that this is our model of something the vendor does not publish. */
    public static final String MODEL = "model";
    /** Why, in words: for DROP, REFUSED, GAP and a STATE_CHANGE that no call asked for. */
    public static final String REASON = "reason";

    // OPERATION.
    public static final String OPERATION = "op";
    /** The scenario's narration. */
    public static final String SAY = "say";

    // Any event from a log: its time, as the line has it.
    public static final String STAMP = "stamp";

    // STATE_CHANGE, MODIFY and REFUSED. The last three are names of mask bits, with spaces between.
    public static final String FROM = "from";
    public static final String TO = "to";
    public static final String ERRNO = "errno";
    public static final String MASK = "mask";
    public static final String MISSING = "missing";
    public static final String NOT_ALLOWED = "not_allowed";

    // POST and COMPLETION: the ring and slot written, and the object that owns the ring if it is not the subject.
    public static final String RING = "ring";
    public static final String SLOT = "slot";
    public static final String RING_OWNER = "ring_owner";
    public static final String WR_ID = "wr_id";
    public static final String WR_OPCODE = "wr.opcode";
    /** Named as verbs does without the prefix: SUCCESS, RETRY_EXC_ERR. */
    public static final String WC_STATUS = "wc.status";

    public static final String WC_OPCODE = "wc.opcode";
    public static final String WC_BYTE_LEN = "wc.byte_len";
    public static final String WC_VENDOR_ERR = "wc.vendor_err";

    // PACKET, DELIVERY and DROP.
    /** The packet's number, the same on all its events. */
    public static final String PACKET = "packet.number";

    public static final String OPCODE = "bth.opcode";
    public static final String PSN = "bth.psn";
    public static final String DEST_QP = "bth.destqp";
    public static final String SYNDROME = "aeth.syndrome";
    /** Only on a NAK: RNR, SEQUENCE and so on. */
    public static final String NAK = "nak";
    /** A flag on a packet that has no {@link #OPCODE} to say whether it answers another. */
    public static final String RESPONSE = "response";

    /** A flag, only on a request whose PSN its QP had sent before. */
    public static final String RETRANSMISSION = "retransmission";
    /** A flag on the DROP of a simulated packet that never reached its receiver. */
    public static final String LOST = "lost";
    /** Bytes, without padding. */
    public static final String PAYLOAD = "payload";

    // STEP, TIMER and ASYNC_EVENT.
    /** Requester, responder or completer. */
    public static final String MACHINE = "machine";

    public static final String STEP = "step.name";
    public static final String TIMER = "timer.name";
    public static final String ASYNC_EVENT = "event";
}
