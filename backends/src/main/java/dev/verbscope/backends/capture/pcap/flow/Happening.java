package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.CmMessage;
import org.jspecify.annotations.Nullable;

/** An event before it is put into words: a packet, or a conclusion drawn from packets. It is filled again for each. */
public final class Happening {
    public long index;
    public long time;
    public EventKind kind = EventKind.PACKET;
    public Severity severity = Severity.INFO;

    /** The flow that it is about, and for a datagram to one QP that QP's direction. */
    @SuppressWarnings("NullAway.Init")
    public Flow flow;

    public @Nullable Direction target;

    /** The {@link Symptom#bit}s of what it shows. A conclusion is named by its first, and a change of state has none. */
    public long symptoms;
    /** How many PSNs a conclusion or a gap is about, from which on. */
    public long amount;

    public long psn;
    /** Whether a conclusion or a gap is about responses. */
    public boolean responses;
    /** Whether a loss is that of a packet which was itself sent again. */
    public boolean repeats;
    /** Nanoseconds, or {@link Flow#NONE}. */
    public long waited;

    public long latency;

    /** Its cause: an event, or else the last request that had a PSN in a direction. */
    public long cause;

    public @Nullable Direction causeDirection;
    public long causePsn;

    /** The message that a new request belongs to, counted from 1, or 0; and whether it ends one seen whole. */
    public long message;

    public boolean messageWhole;
    public @Nullable CmMessage cm;
    /** The state left, and why, in a change of state. */
    public @Nullable QpState from;

    public String reason = "";

    public boolean shows(Symptom symptom) {
        return (symptoms & symptom.bit()) != 0;
    }

    /** How many packets it shows a symptom for. */
    public long amountOf(Symptom symptom) {
        return kind != EventKind.PACKET || symptom.countsPsns() ? amount : 1;
    }

    public long messageBytes() {
        return flow.messageBytes;
    }

    public long messagePackets() {
        return flow.next - flow.messagePsn;
    }

    public long messageNanos() {
        return time - flow.messageTime;
    }

    Happening begin(EventKind next, Flow about) {
        kind = next;
        flow = about;
        severity = Severity.INFO;
        target = causeDirection = null;
        symptoms = message = 0;
        amount = 1;
        responses = repeats = messageWhole = false;
        waited = latency = Flow.NONE;
        cause = Event.NO_CAUSE;
        cm = null;
        return this;
    }

    Happening show(Symptom symptom) {
        symptoms |= symptom.bit();
        severity = severity.atLeast(symptom.severity()) ? severity : symptom.severity();
        return this;
    }

    /** Marks a loss that cannot be told from a packet that came behind its own retransmission. */
    Happening doubtedIf(boolean idsUseless) {
        return idsUseless ? show(Symptom.LOST_OR_LATE) : this;
    }

    Happening causedBy(long event) {
        cause = event;
        return this;
    }

    Happening causedByRequest(Flow requester, long requestPsn) {
        causeDirection = requester.direction;
        causePsn = requestPsn;
        return this;
    }

    Happening aboutRepeats() {
        repeats = true;
        return this;
    }

    Happening aboutResponses() {
        responses = true;
        return this;
    }
}
