package dev.verbscope.model.timeline;

import java.util.Locale;

/** What sort of thing happened. {@link Keys} lists each kind's fields. Recordings store the constants' names. */
public enum EventKind {
    /** An operation of a scenario begins. */
    OPERATION,
    CREATED,
    DESTROYED,
    /** A QP or port moved to another state, by a call or by itself. */
    STATE_CHANGE,
    /** A call changed attributes, and the state stayed. */
    MODIFY,
    /** A call failed and did nothing. */
    REFUSED,
    /** A work request was written to a queue. */
    POST,
    DOORBELL,
    /** A control or admin command, or its completion. */
    COMMAND,
    /** A packet left its sender, or passed the capture point. */
    PACKET,
    /** A packet reached its receiver; the cause is its {@link #PACKET} event. */
    DELIVERY,
    /** A packet was lost or thrown away; the cause is its {@link #PACKET} or {@link #DELIVERY} event. */
    DROP,
    /** A timer ran out. */
    TIMER,
    /** One named step of a requester, responder or completer. */
    STEP,
    MEMORY_WRITE,
    /** A completion was written to a CQ. */
    COMPLETION,
    /** The application took completions from a CQ. */
    POLL,
    ASYNC_EVENT,
    /** Bytes of a structure were seen. */
    DUMP,
    /** A message in a log or in a tool's output. */
    LOG_LINE,
    /** A host was read again. */
    REFRESH,
    /** Nothing is known from here until the next event: a lost connection, or packets that a capture missed. */
    GAP,
    /** Anything else worth telling, such as why a run stopped. */
    NOTE;

    /** "state change". */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
