package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Operation.Family;

/** Judges a request whose PSN is not new: why its sender went back, or whether it is only late, or a copy. */
final class Repeats {
    /** The same packet again within this time is a copy. So is any repeat, until an answer has been timed. */
    private static final long COPY_NANOS = 100_000;
    /** No ACK timer is shorter. */
    private static final long SHORTEST_TIMEOUT = Aeth.ackTimeoutNanos(1);

    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;

    Repeats(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
    }

    /** A request below the highest PSN: a retransmission, a copy, or one that fills a hole. */
    void repeat(Flow flow, long psn, long now, boolean earlier, boolean overtaken) {
        if (psn < flow.first) {
            flow.holes = flow.holes.with(psn, flow.first);
            flow.beganAt(psn);
        }
        boolean fills = flow.holes.contains(psn);
        if (earlier) {
            straggle(flow, psn, now, fills, overtaken);
            return;
        }
        boolean prompted = flow.filled > 0 || (flow.nak != null && (psn <= flow.nakPsn || flow.strayPsn != NONE));
        if (!fills && !prompted && isCopy(flow, psn, now)) {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE).causedByRequest(flow, psn);
            return;
        }
        if (flow.filled > 0 && !(fills && psn == flow.next)) {
            boolean wentOn = psn >= flow.next && !fills && flow.nak == null;
            settleFilled(ledger, flow, wentOn ? Symptom.LOST_BEFORE : Symptom.REORDERED);
        }
        boolean late = fills && flow.nak == null && psn < flow.next && !timedOut(flow, now) && flow.answered;
        late |= fills && !packet.opcode.service().reliable();
        boolean resending = psn >= flow.next && flow.filled == 0 && flow.retries > 0;
        if (psn < flow.next && !late) {
            goBack(flow, psn, now, fills);
        }
        if (!late) {
            seen.cause = seen.shows(Symptom.DUPLICATE) ? Event.NO_CAUSE : flow.retryEvent;
            flow.next = Math.min(psn + Requester.span(ledger, flow, packet), flow.highest);
        }
        if (fills) {
            fill(flow, psn, now, late, resending);
        } else {
            repeated(flow, psn);
        }
    }

    private Happening repeated(Flow flow, long psn) {
        if (packet.opcode.operation() == Operation.READ_REQUEST && flow.reads != null && flow.reads.inside(psn)) {
            flow.reads.add(psn, RecentReads.RESUMED, flow.responded, true);
            return seen.show(Symptom.RESUMED_READ);
        }
        return seen.show(Symptom.RETRANSMITTED);
    }

    private void fill(Flow flow, long psn, long now, boolean late, boolean resending) {
        long end = psn + Requester.span(ledger, flow, packet);
        long further = flow.holes.countBelow(end) - flow.holes.countBelow(psn + 1);
        if (further > 0) {
            seen.show(Symptom.SPANNED).amount = further;
        }
        flow.holes = flow.holes.without(psn, end);
        flow.carriedNew(packet.payload, now);
        if (packet.opcode.family() == Family.READ && flow.reads != null) {
            flow.reads.add(psn, RecentReads.RESUMED, flow.responded, true);
        }
        flow.messages += packet.opcode.last() ? 1 : 0;
        if (late) {
            seen.show(Symptom.REORDERED);
            flow.excuse(psn);
        } else if (resending) {
            flow.givenUp = flow.givenUp.with(psn, psn + 1);
            ledger.emit(ledger.conclude(Symptom.LOST_BEFORE, flow, psn, 1).doubtedIf(!flow.idsCount()));
        } else if (flow.filled++ == 0) {
            flow.filledPsn = psn;
        }
    }

    /** A sender that goes back sends the packets after the hole again; one whose packet came late does not. */
    static void settleFilled(Ledger ledger, Flow flow, Symptom verdict) {
        int count = flow.filled;
        flow.filled = 0;
        if (verdict == Symptom.REORDERED) {
            // The sender has not gone back after all, so a NAK that seemed to have prompted it still stands.
            if (flow.retryEvent == flow.nakEvent && flow.nakPsn == flow.filledPsn && flow.answered) {
                flow.nak = Aeth.Nak.SEQUENCE;
            }
            flow.excuse(flow.filledPsn);
            flow.retries = 0;
            flow.next = flow.highest;
        } else {
            flow.givenUp = flow.givenUp.with(flow.filledPsn, flow.filledPsn + count);
        }
        ledger.emit(ledger.conclude(verdict, flow, flow.filledPsn, count)
                .doubtedIf(verdict == Symptom.LOST_BEFORE && !flow.idsCount())
                .causedByRequest(flow, flow.filledPsn));
    }

    /** Whether its IP id shows that a packet left its sender no later than one that was seen before it. */
    boolean leftEarlier(Flow flow, long psn, long now) {
        int behind = (short) (flow.newestIpId - packet.ipId);
        return packet.ipId > 0
                && !flow.idsUseless
                && SeenIds.earlier(behind, now - flow.lastTime, flow.givenUp.contains(psn));
    }

    /** Keeps a request's IP id if there is trouble about, and tells whether it is an earlier one not seen before. */
    boolean noteId(Flow flow, long psn, long now, boolean earlier) {
        boolean troubled = psn != flow.highest || flow.nak != null;
        if (flow.ids == null) {
            if (!troubled || earlier || flow.lastPsn == NONE || !flow.idsCount()) {
                return false;
            }
            flow.ids = new SeenIds(flow.newestIpId);
        }
        if (troubled) {
            flow.ids.neededAt = now;
        }
        if (earlier) {
            return flow.ids.turnsUp(packet.ipId);
        } else if (now - flow.ids.neededAt > SeenIds.NANOS && flow.inTurn == Flow.IN_STEP) {
            flow.ids = null;
        } else if (packet.ipId >= 0) {
            flow.ids.advance(packet.ipId);
        }
        return false;
    }

    /** Such a packet was not sent in answer to anything seen since: it is late, or it is a copy. */
    private void straggle(Flow flow, long psn, long now, boolean fills, boolean overtaken) {
        if (fills) {
            fill(flow, psn, now, true, false);
        } else if (flow.givenUp.contains(psn) && (psn != flow.lastPsn || packet.ipId != flow.newestIpId)) {
            flow.givenUp = flow.givenUp.without(psn, psn + 1);
            seen.show(Symptom.RETRANSMITTED).show(Symptom.TURNED_UP);
        } else if (overtaken) {
            repeated(flow, psn).show(Symptom.OVERTAKEN).causedBy(flow.retryEvent);
        } else {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE).causedByRequest(flow, psn);
        }
    }

    /** The ICRC covers the IP id, which a retransmission would have anew. */
    private boolean isCopy(Flow flow, long psn, long now) {
        boolean alike = psn == flow.lastPsn && packet.icrc == flow.lastIcrc && packet.ipId == flow.newestIpId;
        return alike && now - flow.lastTime < COPY_NANOS;
    }

    /** A new IP id shows that the sender repeated it, and not the network. */
    private boolean sentAnew(Flow flow) {
        return flow.idsCount() && packet.ipId != flow.newestIpId;
    }

    private static long waited(Flow flow, long now) {
        return now - (flow.answered ? flow.quietSince : flow.lastTime);
    }

    private static boolean timedOut(Flow flow, long now) {
        return waited(flow, now) >= (flow.latency == NONE ? COPY_NANOS : Math.max(SHORTEST_TIMEOUT, 2 * flow.latency));
    }

    /** A sender that takes longer than this did not go back for the NAK: that was lost, or came during a retry, when rxe ignores it. Software waits for a scheduler's tick after RNR. */
    private static long patience(Flow flow) {
        boolean timed = flow.latency != NONE && flow.nak != Aeth.Nak.RNR;
        return timed ? Math.max(5 * COPY_NANOS, 32 * flow.latency) : 30_000_000;
    }

    private void goBack(Flow flow, long psn, long now, boolean fills) {
        ResponseGaps gaps = flow.responseGaps;
        // An answer to a later request tells the requester at once that an atomic's own answer was lost.
        boolean fetches = packet.opcode.family() == Family.READ
                || (packet.opcode.family() == Family.ATOMIC && psn + 1 < flow.responded);
        boolean nakUnheeded = flow.nak != null && now - flow.nakTime > flow.nakWait + patience(flow);
        boolean timedOut = nakUnheeded || (flow.nak == null && timedOut(flow, now));
        flow.retryEvent = Event.NO_CAUSE;
        if (!packet.opcode.service().reliable()) {
            seen.show(Symptom.DUPLICATE);
            return;
        } else if (gaps != null && gaps.settleLost(ledger, flow, psn)) {
            flow.retryEvent = ledger.last();
        } else if (flow.nak != null) {
            flow.retryEvent = flow.nakEvent;
            seen.waited = flow.nak == Aeth.Nak.RNR && !nakUnheeded ? now - flow.nakTime : NONE;
        } else if ((timedOut || fetches) && !fills && psn < Math.max(flow.acknowledged, flow.responded)) {
            if ((gaps == null || !gaps.explainsReturnTo(psn))
                    && flow.strayPsn == NONE
                    && flow.corruptAnswer < psn
                    && !flow.excused.contains(psn)
                    && Answers.surelyPaired(flow)) {
                flow.retryEvent = ledger.emit(
                        ledger.conclude(Symptom.LOST_RESPONSE, flow, psn, 1).aboutResponses());
            }
        } else if (!timedOut && !fills && flow.answered && !sentAnew(flow)) {
            seen.show(Symptom.DUPLICATE);
            return;
        }
        if (timedOut) {
            Happening timeout = ledger.conclude(Symptom.TIMEOUT, flow, psn, 1);
            timeout.waited = waited(flow, now);
            flow.retryEvent = ledger.emit(timeout.causedBy(flow.retryEvent).causedByRequest(flow, psn));
        }
        flow.retries = flow.retries > 0 && psn == flow.retryPsn ? flow.retries + 1 : 1;
        flow.answersLag &= flow.retries > 1;
        flow.retryPsn = psn;
        flow.repeatedBelow = flow.highest;
        flow.quietSince = now;
        flow.timedPsn = NONE;
        if (psn >= flow.nakPsn || timedOut) {
            flow.nak = null; // otherwise it obeys an earlier NAK, and has yet to get this one
        }
    }
}
