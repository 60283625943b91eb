package dev.verbscope.model.timeline.packet;

/** The names of what a capture knows beyond a packet's headers. Conditions and recordings use them. */
public final class WireKeys {
    /** The reason that a simulated receiver gives for dropping a corrupt packet. */
    public static final String WRONG_ICRC = "its ICRC is wrong";

    private WireKeys() {}

    // Fields of events.
    /** The frame's number in the file, counting other traffic too, as Wireshark does. */
    public static final String FRAME = "frame.number";

    /** On a conclusion: the frame that led to it. */
    public static final String CONCLUDED_AT = "concluded_at_frame";

    public static final String ICRC = "invariant.crc";
    /** How long the sender had waited, on a timeout or on the first retransmission after an RNR NAK. */
    public static final String WAITED = "waited";

    /**
     * On an unanswered request, if its QP has had answers: they have "stopped", they come "late", or they are
     * "small_only", none having been to a packet of over 1 KiB.
     */
    public static final String ANSWERS = "answers";

    public static final String CM_REASON = "cm.rej.reason";

    /** On the last packet of a message that was seen whole: the time since its first. */
    public static final String MESSAGE_DURATION = "message.duration";

    /** A counter of a switch, and a total of a capture. */
    public static final String PAUSES = "pause_frames";

    // Counters of a QP: what it sent.
    public static final String PACKETS = "packets";
    public static final String UNCHECKED = "icrc_unchecked";
    public static final String MESSAGES = "messages";
    /** Payload, less what was sent again. */
    public static final String GOODPUT_BYTES = "goodput_bytes";
}
