package dev.verbscope.model.timeline.packet;

import static dev.verbscope.model.timeline.Severity.ERROR;
import static dev.verbscope.model.timeline.Severity.NOTICE;
import static dev.verbscope.model.timeline.Severity.WARNING;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.wire.Aeth;
import java.util.Locale;

/** Something amiss that packets can show. Each is a field of the events that show it, and a counter of a capture. */
public enum Symptom {
    /** A request whose PSN its flow had carried before. */
    RETRANSMITTED("retransmitted", WARNING),
    /** A read asked for again from the middle, and so under a PSN that no request had. */
    RESUMED_READ("resumed_reads", WARNING),
    /** A repeat that no NAK or timeout explains. */
    DUPLICATE("duplicates", WARNING),
    /** Such a repeat, where nothing proves that it is a copy. */
    DUPLICATE_OR_RESENT("duplicate_or_resent", WARNING),
    /** A response to a read or an atomic that came again, with no retransmission to ask for it. */
    DUPLICATE_RESPONSE("duplicate_responses", WARNING),
    /** PSNs passed over. What became of them is concluded later, if ever. */
    SKIPPED("skipped", NOTICE),
    /** Skipped PSNs that were no packets of their own, but the rest of a read that filled the gap. */
    SPANNED("spanned", NOTICE),
    /** Skipped, and then seen without the packets after it being sent again. */
    REORDERED("reordered", WARNING),
    /** Skipped, and then sent again: lost before the capture point. */
    LOST_BEFORE("lost_before_capture", WARNING),
    /** Taken for lost before the capture point, with no IP ids to show whether it came behind its retransmission. */
    LOST_OR_LATE("lost_or_late", WARNING),
    /** Left no gap, and yet came behind a packet that was sent after it: one of the two is a repeat. */
    OVERTAKEN("overtaken", WARNING),
    /** Taken for lost before the capture point, and then seen after all, behind its own retransmission. */
    TURNED_UP("turned_up", WARNING),
    /** Seen, and yet asked for by a NAK. */
    LOST_AFTER("lost_after_capture", WARNING),
    /** Seen, and yet the requester asked again. */
    LOST_RESPONSE("lost_responses", WARNING),
    /** Lost on the way, as only a simulation can say outright. */
    DROPPED("dropped", WARNING),
    /** Arrived and had no effect; again, only in a simulation. */
    DISCARDED("discarded", WARNING),
    /** Never seen, and yet acknowledged: the capture missed it, and the network did not. */
    MISSED("missed_by_capture", NOTICE),
    /** The sender went back, and nothing but its ACK timer can have made it. */
    TIMEOUT("timeouts", WARNING),
    /** A repeat after a wait that the ACK timer would explain, and so would a late or unseen packet. */
    POSSIBLE_TIMEOUT("possible_timeouts", WARNING),
    /** Still sent again and again, with no answer, when the capture ends. */
    UNANSWERED("unanswered", ERROR),
    SEQUENCE_NAK("sequence_naks", WARNING),
    RNR_NAK("rnr_naks", WARNING),
    /** Still refused with an RNR NAK when the capture ends. */
    RNR_UNRESOLVED("rnr_unresolved", WARNING),
    INVALID_REQUEST_NAK("invalid_request_naks", ERROR),
    REMOTE_ACCESS_NAK("remote_access_naks", ERROR),
    REMOTE_OPERATION_NAK("remote_operation_naks", ERROR),
    /** The responder's answers name PSNs that the requester never sent. */
    PSN_MISMATCH("psn_mismatches", ERROR),
    /** The two ends cut their messages to different sizes. */
    MTU_MISMATCH("mtu_mismatches", ERROR),
    /** The PSNs began afresh: they moved too far for a gap or a retransmission, or the QP was reset. */
    PSN_JUMP("psn_jumps", NOTICE),
    BAD_ICRC("bad_icrc", WARNING),
    BAD_OPCODE_SEQUENCE("bad_opcode_sequences", ERROR),
    /** A length that the packet's opcode or its message does not allow. */
    BAD_LENGTH("bad_lengths", ERROR),
    UNKNOWN_OPCODE("unknown_opcodes", NOTICE),
    CONGESTION_MARK("congestion_marks", NOTICE),
    CNP("cnps", NOTICE),
    CM_REJECT("cm_rejects", ERROR),
    /** A connection manager's message sent again. */
    CM_REPEAT("cm_repeats", WARNING),
    CLOCK_JUMP("clock_jumps", NOTICE);

    private final String counter;
    private final Severity severity;
    private final String field;

    Symptom(String counter, Severity severity) {
        this.counter = counter;
        this.severity = severity;
        field = counter.equals("retransmitted") ? Keys.RETRANSMISSION : name().toLowerCase(Locale.ROOT);
    }

    public static Symptom of(Aeth.Nak nak) {
        return switch (nak) {
            case RNR -> RNR_NAK;
            case SEQUENCE -> SEQUENCE_NAK;
            case INVALID_REQUEST, INVALID_RD_REQUEST -> INVALID_REQUEST_NAK;
            case REMOTE_ACCESS -> REMOTE_ACCESS_NAK;
            case REMOTE_OPERATION, RESERVED -> REMOTE_OPERATION_NAK;
        };
    }

    /** Its name among a QP's counters and a capture's totals. */
    public String counter() {
        return counter;
    }

    /** Its name among an event's fields, where the value is how many packets it concerns. */
    public String field() {
        return field;
    }

    public Severity severity() {
        return severity;
    }

    /** Whether one packet can show it for several PSNs. */
    public boolean countsPsns() {
        return this == SKIPPED || this == SPANNED;
    }

    /** How many packets an event shows it for. */
    public long in(Event event) {
        return event.fields().number(field).orElse(0);
    }

    /** Its place in arrays and masks that live no longer than the process. */
    @SuppressWarnings("EnumOrdinal")
    public int slot() {
        return ordinal();
    }

    public long bit() {
        return 1L << slot();
    }
}
