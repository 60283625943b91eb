package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/**
 * Tells a connection that was reset, and begins again near its old PSNs, from one that retransmits or has a gap. The
 * request alone seldom shows which, but the next answer does: a responder that was reset counts its messages (the MSN)
 * from zero again. So the first reading looks ahead for that answer, and later ones recall what it found.
 */
public final class ResetProbe {
    /** More messages than can pass between two answers. */
    private static final int MOST_UNANSWERED = 1 << 16;

    private final Directions directions;
    private final DirectionKey key = new DirectionKey();
    private final DirectionKey answering = new DirectionKey();

    // The request in question, and its flow before it.
    private long frame;
    private int psn;
    private int msn;
    /** How many PSNs from there on had been answered. */
    private long answered;

    /** Whether it begins a message, behind a gap. */
    private boolean leapt;

    private boolean failed;

    ResetProbe(Directions directions) {
        this.directions = directions;
    }

    /** Whether a request must wait for {@link #settledBy}. It is asked to wait only once. */
    boolean suspects(Flow flow, Packet request) {
        if (request.psn == ((int) flow.next & Psn.MASK) || !flow.answered || request.frame.number == frame) {
            return false;
        }
        long unwrapped = flow.unwrap(request.psn);
        // A late answer has a low MSN too.
        boolean lateAnswer = (flow.responseGaps != null && flow.responseGaps.awaits(unwrapped))
                || (flow.delays && flow.acknowledged < flow.highest);
        // A capture that cannot keep up has gaps all over, and looking ahead at each would be slow.
        boolean leaps = unwrapped > flow.highest
                && flow.count(Symptom.MISSED) == 0
                && (flow.holes.isEmpty() || flow.retries > 0);
        boolean unexpected = (unwrapped < flow.acknowledged && request.opcode.first() && !lateAnswer) || leaps;
        Direction.Pair pair = flow.direction.pair();
        failed = flow.state == QpState.ERR;
        if (pair == null || !Answers.surelyPaired(flow) || !(failed || (unexpected && flow.msn != 0))) {
            return false;
        }
        answering.connected(request, true, pair.peer().qpn);
        frame = request.frame.number;
        psn = request.psn;
        msn = flow.msn;
        leapt = leaps && request.opcode.first();
        answered = flow.responded - unwrapped;
        return true;
    }

    /** Whether a later packet settles what the suspected request is. */
    public boolean settledBy(Packet later) {
        if (later.destQp != answering.qpn
                || !later.aethWhole()
                || later.check == Packet.Check.BAD
                || !key.connected(later, false, later.destQp).equals(answering)) {
            return false;
        }
        int packets = Psn.compare(later.psn, psn) + 1;
        Aeth.Nak nak = later.nak();
        // Had the packets of a gap arrived, they would have raised the count.
        boolean standsStill = later.msn == msn && leapt && nak == null && packets > 0;
        boolean countsAfresh =
                later.msn <= Math.max(packets, 0) && (standsStill || Psn.distance(msn, later.msn) > MOST_UNANSWERED);
        if (countsAfresh && later.msn > 1 && packets <= answered && later.opcode.family() != Family.ACK) {
            return false; // a device may repeat a response with the MSN that it first had
        }
        boolean revived = failed && packets > 0 && (nak == null || !nak.fatal());
        if (countsAfresh || revived) {
            directions.resets.add(frame);
        }
        return true;
    }
}
