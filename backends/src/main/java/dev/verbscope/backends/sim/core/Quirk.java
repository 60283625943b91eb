package dev.verbscope.backends.sim.core;

import java.util.Locale;

/** A named way in which a driver leaves the textbook. The shared transport asks for each where it matters. */
public enum Quirk {
    // Posting.
    EARLY_SEND_STAYS_QUEUED(
            "A send posted before RTS returns EINVAL, yet stays in the queue and goes out at a later doorbell.",
            "The request is refused and is not queued."),
    SLOTS_FREED_ON_ACK(
            "A send queue slot is free as soon as its request is acknowledged.",
            "A slot is free only once its completion, or a later one, has been polled, so this post would fail with ENOMEM."),
    BAD_ATOMIC_REFUSED_AT_POST(
            "A misaligned or short atomic is refused when it is posted.",
            "It is accepted and completes with REM_INV_REQ_ERR if misaligned, or LOC_LEN_ERR if not 8 bytes long."),
    RECEIVE_IN_ERR_WAITS(
            "A receive posted in ERR is not flushed until something else wakes the QP.",
            "It completes at once with WR_FLUSH_ERR."),
    RESUME_NEEDS_DOORBELL(
            "Entering RTS does not wake the send queue, so requests wait for the next post.",
            "Waiting requests start at once."),

    // Modifying.
    MASK_UNCHECKED_WITHOUT_STATE(
            "A mask without STATE is not checked, so any attribute can be set in any state.",
            "It is checked as a transition to the same state, and this one would fail with EINVAL."),
    VALUES_UNCHECKED(
            "Values too large for their field on the wire, or for the device, are accepted.",
            "The call fails with EINVAL."),
    READ_LIMITS_ROUNDED(
            "The limits on outstanding reads and atomics are rounded up to a power of two, in eight bits.",
            "They are what was asked for."),
    RESET_LEAVES_STALE_WORK(
            "RESET wipes the send queue but leaves the requester's place and timers, so wiped slots go out as empty writes.",
            "Nothing from before RESET has any effect."),
    DRAIN_EVENT_UNASKED(
            "SQ_DRAINED is raised whether or not it was asked for.", "It is raised only with en_sqd_async_notify."),
    DRAIN_JUDGED_BY_SLOT(
            "In SQD nothing is sent again, and the drain is over when the oldest slot looks unstarted, which a used slot never does.",
            "Requests that have begun are retried until they finish, and then the drain is over."),

    // The requester.
    LOCAL_ERROR_FLUSHES(
            "A request that fails locally takes the QP to ERR at once and completes as WR_FLUSH_ERR, like the unacknowledged ones before it.",
            "Earlier requests finish, this one completes with its own error, and only RC goes to ERR; UC and UD go to SQE."),
    OVERSIZE_DATAGRAM_SUCCEEDS(
            "A datagram longer than the port's MTU is not sent, yet completes with SUCCESS.",
            "Other devices complete it with LOC_LEN_ERR."),
    QKEY_HIGH_BIT_KEPT("A Q_Key with its top bit set is sent as it is.", "The QP's own Q_Key is sent in its place."),
    RETRY_SEVEN_FOREVER(
            "A retry_cnt of 7 is never counted down.",
            "Only rnr_retry 7 means for ever; after 7 retries the request fails with RETRY_EXC_ERR."),
    RETRY_REPEATS_LOCAL_WORK(
            "Going back does a finished bind again, and makes a fenced request wait for reads that can no longer be sent.",
            "Only what goes on the wire is repeated, and a fence that was passed stays passed."),
    SECOND_BIND_FAILS(
            "The library names a type 2 window by its first key, which the first bind has changed.",
            "A window that has been invalidated can be bound again."),

    // The completer.
    READ_GAP_WAITS_FOR_TIMEOUT(
            "A response beyond a missing read response is dropped, and only the timeout asks again.",
            "It counts as a sequence NAK, and the rest is asked for at once."),
    RESPONSES_TRUSTED(
            "A response is believed even if its PSN was never sent, or its kind or length does not fit the request.",
            "One for an unsent PSN is dropped, an ACK in place of data means a retry, and any other misfit is BAD_RESP_ERR."),
    SECOND_NAK_IGNORED(
            "After going back, further sequence NAKs start no retry until an ACK has come, so a second loss waits for the timeout.",
            "A NAK for a later PSN is progress, and starts a retry of its own."),
    RNR_WAIT_COSTS_RETRIES(
            "Packets that follow an RNR NAK earn a sequence NAK, and that and the ACK timer use up retry_cnt during the wait.",
            "They are dropped in silence, and the wait costs only rnr_retry."),
    SENDER_COMPLETES_WITH_IMM(
            "The sender's completion has WITH_IMM too, with the value 0.", "Only the receiver's completion has it."),
    SEND_CQ_OVERRUN_IGNORED(
            "A send completion that finds the CQ full is lost, and the QP carries on.",
            "The QP goes to ERR with QP_FATAL."),

    // The responder.
    RESPONDER_ERRORS_SILENT(
            "A responder enters ERR with no event.",
            "It raises QP_ACCESS_ERR, QP_REQ_ERR or QP_FATAL, unless a completion tells of the error."),
    NO_ESTABLISHED_EVENT("No event marks the first packet to arrive in RTR.", "COMM_EST is raised."),
    RECEIVE_ERRORS_GENERIC(
            "A receive that is too small or has a bad key gives LOC_QP_OP_ERR, and REM_OP_ERR at the sender; other faults give the sender's status.",
            "Too small is LOC_LEN_ERR, with REM_INV_REQ_ERR at the sender; a bad key is LOC_PROT_ERR, and a refused write LOC_ACCESS_ERR."),
    SHORT_DATAGRAM_BUFFER_DROPS(
            "A datagram that does not fit the receive, with its 40 bytes of header, is dropped in silence.",
            "The receive completes with LOC_LEN_ERR."),
    UC_LOSES_NEXT_MESSAGE(
            "After a UC message breaks off, the next one is thrown away too.", "Its first packet starts afresh."),
    DUPLICATE_ACK_STALE(
            "A duplicate is acknowledged with the PSN of the last send, write or atomic done, which is 0xffffff before any.",
            "It is acknowledged with the PSN before the one expected."),
    READ_REPLAYED_FROM_RECORD(
            "A repeated read is answered only if it lies within the last one asked, and one that resumes starts with a Middle or Last response.",
            "It is carried out again as a read of its own, from a First or Only response."),
    WINDOW_BOUNDS_UNCHECKED(
            "An access through a window is held to the bounds of the region, and not of the window.",
            "It fails with REM_ACCESS_ERR."),
    FAILED_INVALIDATE_ACKED(
            "A send whose key cannot be invalidated fails the receive, yet is acknowledged as good.",
            "The sender gets REM_ACCESS_ERR, or no answer."),
    LAST_WQE_REPEATED(
            "QP_LAST_WQE_REACHED is raised each time the QP is woken in ERR, and a receive that was being filled is lost.",
            "That receive is flushed, and the event is raised once."),
    ERRORS_NOT_SOLICITED(
            "A failed completion does not wake a CQ that is armed for solicited ones.",
            "Every failed completion counts as solicited."),
    GRH_FLAG_ALWAYS(
            "Every receive completion has the GRH flag, though on RC and UC no GRH is stored.",
            "Only a datagram's has it."),
    INVALIDATE_FLAG_MISNUMBERED(
            "The kernel's bit for an invalidated key is the library's IP_CSUM_OK.", "The completion has WITH_INV."),

    // irdma.
    CHANGE_WAITS_FOR_COMMAND(
            "The driver builds a new context but sends no command, so the device goes on with the old one until the next change of state.",
            "The new attributes apply at once."),
    ACCESS_NEVER_WITHDRAWN(
            "A QP accepts reads and writes from its creation on, and its access flags can only add to that.",
            "It refuses what its access flags do not allow."),
    TIMERS_IGNORED(
            "GEN2's context has no place for timeout or min_rnr_timer, so both are accepted and ignored.",
            "They set the ACK timeout and the wait that an RNR NAK asks for."),
    RESET_IS_FINAL(
            "RESET puts the hardware in ERROR, and a later move to INIT fails.",
            "A QP that was reset can be used again."),
    SQD_FLUSHES(
            "The move to SQD suspends the QP and then flushes both its queues, and raises no SQ_DRAINED.",
            "Requests under way finish, the others wait, and receives go on."),
    EVERY_FAILURE_IS_AN_EVENT(
            "Every failure takes the QP to ERR, UD too, and raises an asynchronous event beside any completion.",
            "A failure that a completion reports raises no event, and a failed UD send leads only to SQE."),
    RNR_EXHAUSTION_LOOKS_FLUSHED(
            "Linux 6.12 has no flush code for RNR retries that ran out, so the request completes as WR_FLUSH_ERR.",
            "It completes with RNR_RETRY_EXC_ERR.");

    private final String explanation;
    private final String specification;

    Quirk(String explanation, String specification) {
        this.explanation = explanation;
        this.specification = specification;
    }

    /** "retry-seven-forever". */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What the driver does. */
    public String explanation() {
        return explanation;
    }

    /** What the textbook does instead. */
    public String specification() {
        return specification;
    }
}
