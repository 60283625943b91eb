package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.CmMessage;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Service;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a direction at one point of a capture. PSNs are unwrapped into longs, so that they compare plainly;
 * their low 24 bits are those of the wire.
 */
public final class Flow implements Cloneable {
    public static final long NONE = Long.MIN_VALUE;
    /** A PSN further away than this has jumped, and is neither a gap nor an answer. */
    static final int NEAR = 1 << 18;

    /** All that was sent came in its turn. */
    static final long IN_STEP = Long.MAX_VALUE;

    private static final int SYMPTOMS = Symptom.values().length;
    private static final int RATE_PACKETS = 64;
    private static final long RATE_NANOS = 5_000_000;

    public final Direction direction;
    public @Nullable Service service;
    public @Nullable QpState state;
    /** The payload of its First and Middle packets, or what the connection manager agreed; 0 until known. */
    public int mtu;
    /** The MTU is no smaller than this. */
    int leastMtu;
    /** The connection's REQ, and the message that its peer sent: that REQ, or the REP. */
    public @Nullable CmMessage request;

    public @Nullable CmMessage fromPeer;

    public long packets;
    /** Those whose ICRC the capture cut off. */
    public long unchecked;

    public long payloadBytes;
    /** Payload seen for the first time. */
    public long newBytes;

    public long messages;
    /** Bits a second over its last packets, and the latest time from a request to its answer. */
    public long goodput = NONE;

    public long latency = NONE;

    // Its requests. `first` is NONE until there is one.
    long first = NONE;
    /** The absence of a lower PSN proves nothing: it may have been sent before the capture began, or lie in a read. */
    long watchedFrom;
    /** One past the highest PSN seen, one past the last seen, and one past the highest acknowledged or NONE. */
    public long highest;

    public long next;
    public long acknowledged = NONE;
    long lastPsn = NONE;
    long lastTime;
    int lastIcrc;
    /** Those of its requests, and of its answers to its peer; null until one has an id other than 0. */
    @Nullable
    IpIds requestIds;

    @Nullable
    IpIds answerIds;
    /** The opcode of the request just below {@link #highest}, if that was seen intact. */
    @Nullable
    Opcode lastOpcode;
    /** A digest of the first request seen, where a QP that is reset tends to begin again, or NONE; and its PSN. */
    long firstDigest = NONE;

    long digestPsn;
    /** Whether the other direction has begun afresh since its own last request. A reset concerns both. */
    boolean peerBeganAfresh;
    /** The length of the read at the top of the window, whose PSNs depend on the MTU; else NONE. */
    long topReadLength = NONE;

    long topReadPsn;
    PsnRanges holes = PsnRanges.EMPTY;
    /** Holes that have been filled, while it is still open whether by a retransmission or by a latecomer. */
    int filled;

    long filledPsn;
    /** Whether a request has ever been absent in its turn. */
    boolean hadGaps;

    Losses losses = Losses.NONE;

    // The message being sent. Its event is NO_CAUSE unless all of it so far has been seen.
    long messageEvent = Event.NO_CAUSE;
    long messageTime;
    long messageBytes;
    long messagePsn;
    long announcedBytes;

    /** Its first request that is too large for a standard Ethernet frame; NONE until there is one. */
    long firstLargePsn = NONE;

    // Why it may go back.
    Aeth.@Nullable Nak nak;
    long nakPsn;
    long nakEvent;
    long nakTime;
    /** How long that NAK asks it to wait. */
    long nakWait;
    /** NAKs that it may yet act on, the highest PSN among them, and when the latest of them asks it to. */
    int naksUnheeded;

    long highestNak;
    long nakDue = NONE;
    /** Whether the path may delay packets, as far as the capture has shown. */
    boolean delays;

    /** The PSN that a responder at the capture point would wait for, throwing away any beyond; or IN_STEP. */
    long inTurn = IN_STEP;
    /** Where it waited while a later request came, which explains a NAK without any loss after the capture point. */
    PsnRanges stalls = PsnRanges.EMPTY;

    long rnrPsn = NONE;
    /** PSNs that came corrupt or out of order, which explains a NAK for them without any loss. */
    PsnRanges excused = PsnRanges.EMPTY;
    /** When its ACK timer can last have been started. */
    long quietSince;
    /** Times that it has gone back to {@link #retryPsn} since it last got anywhere, and the latest such event. */
    int retries;

    long retryPsn;
    /** How many of the latest of those followed no NAK. */
    int timeoutsInARow;
    /** How far it had got when it last went back, or NONE. */
    long repeatedBelow = NONE;
    /** How far it had got when a read or an atomic last came again, for whatever reason; or NONE. */
    long fetchedAgainBelow = NONE;

    long retryEvent = Event.NO_CAUSE;

    // The answers to it.
    boolean answered;
    /** The PSN of the last answer that it gave itself before any request to it was seen, or {@link Packet#NONE}. */
    int earlyAnswer = Packet.NONE;

    long answerTime;
    /** The responder's count of messages, in the answer with the highest PSN. */
    int msn;
    /** Whether answers to earlier requests still came after it had gone back twice to {@link #retryPsn}. */
    boolean answersLag;
    /** The highest PSN of a corrupt answer, which explains going back to it or before without any loss. */
    long corruptAnswer = NONE;
    /** The PSN of the last answer, if that lay outside what it had sent. */
    long strayPsn = NONE;

    @Nullable
    RecentReads reads;
    /** One past the highest PSN that any answer has had. */
    long responded = NONE;

    long responseCause = Event.NO_CAUSE;

    @Nullable
    ResponseGaps responseGaps;

    long timedPsn = NONE;
    long timedAt;
    int timedClock;

    private long @Nullable [] symptoms;
    private boolean symptomsShared;
    private long rateTime = NONE;
    private long rateBytes;
    private int ratePackets;

    Flow(Direction direction) {
        this.direction = direction;
    }

    public boolean hasRequested() {
        return first != NONE;
    }

    /** The oldest PSN that it has sent and no answer has covered. */
    public long unacknowledged() {
        return Math.clamp(acknowledged, first, highest);
    }

    /** What the answers so far say about a request that gets none, as {@link WireKeys#ANSWERS} has it; or empty. */
    public String answers() {
        if (answersLag) {
            return "late";
        } else if (answered && retryPsn == firstLargePsn) {
            return "small_only";
        }
        return acknowledged > first ? "stopped" : "";
    }

    public long count(Symptom symptom) {
        return symptoms == null ? 0 : symptoms[symptom.slot()];
    }

    void count(Symptom symptom, long amount) {
        if (symptoms == null || symptomsShared) {
            symptoms = symptoms == null ? new long[SYMPTOMS] : symptoms.clone();
            symptomsShared = false;
        }
        symptoms[symptom.slot()] += amount;
    }

    long unwrap(int psn) {
        return highest + Psn.compare(psn, (int) highest);
    }

    /** Learns where the read at the top of the window ends, which had been guessed. */
    void topReadEndsAt(long end) {
        next = next == highest ? end : next;
        repeatedBelow = repeatedBelow == highest ? end : repeatedBelow;
        fetchedAgainBelow = fetchedAgainBelow == highest ? end : fetchedAgainBelow;
        highest = end;
    }

    void excuse(long psn) {
        excused = excused.without(first - 1, unacknowledged() - 1).with(psn, psn + 1);
    }

    void carriedNew(int payload, long now) {
        newBytes += payload;
        if (rateTime == NONE) {
            rateTime = now;
            rateBytes = newBytes;
        } else if (now > rateTime && (++ratePackets >= RATE_PACKETS || now - rateTime >= RATE_NANOS)) {
            goodput = (long) (8e9 * (double) (newBytes - rateBytes) / (double) (now - rateTime));
            rateTime = now;
            rateBytes = newBytes;
            ratePackets = 0;
        }
    }

    /** Forgets its requests and their answers, but not its totals. */
    void restart(long psn) {
        first = watchedFrom = digestPsn = highest = next = psn;
        acknowledged = responded = lastPsn = topReadLength = firstDigest = fetchedAgainBelow = NONE;
        rnrPsn = corruptAnswer = strayPsn = timedPsn = firstLargePsn = repeatedBelow = NONE;
        inTurn = IN_STEP;
        lastOpcode = null;
        holes = excused = stalls = PsnRanges.EMPTY;
        losses = Losses.NONE;
        filled = retries = msn = 0;
        messageEvent = Event.NO_CAUSE;
        nak = null;
        // One may have passed before the capture began.
        naksUnheeded = 1;
        highestNak = psn;
        reads = null;
        responseGaps = null;
    }

    Flow copy() {
        try {
            symptomsShared = true;
            var copy = (Flow) clone();
            copy.reads = reads == null ? null : reads.copy();
            copy.responseGaps = responseGaps == null ? null : responseGaps.copy();
            copy.requestIds = requestIds == null ? null : new IpIds(requestIds);
            copy.answerIds = answerIds == null ? null : new IpIds(answerIds);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
