package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Operation.Family;

/** Judges a request whose PSN is not new: whether it was sent again, or is only late, or a copy; and what was lost. */
final class Repeats {
    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;
    private final Retries retries;

    Repeats(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
        retries = new Retries(ledger, packet);
    }

    /** A request below the highest PSN. */
    void repeat(Flow flow, long psn, long now, Order order) {
        if (psn < flow.first) {
            flow.holes = flow.holes.with(psn, flow.first);
            flow.first = psn;
            flow.strayPsn = flow.strayPsn == psn ? Flow.NONE : flow.strayPsn;
        }
        if (packet.opcode.family() == Family.READ || packet.opcode.family() == Family.ATOMIC) {
            flow.fetchedAgainBelow = flow.highest;
        }
        boolean fills = flow.holes.contains(psn);
        if (order.earlier()) {
            straggle(flow, psn, now, fills, order);
            return;
        } else if (order == Order.UNKNOWN && !fills && isCopy(flow, psn, now)) {
            boolean second = flow.packets == 2 && !flow.answered && now - flow.lastTime < Retries.SHORTEST_TIMEOUT;
            boolean unasked = psn >= flow.repeatedBelow && !Retries.mayBeAsked(flow, psn, now);
            duplicate(flow, psn, second || unasked || !packet.opcode.service().reliable());
            return;
        }
        if (flow.filled > 0 && !(fills && psn == flow.next)) {
            boolean again = psn <= flow.filledPsn && Retries.followsAtOnce(flow, psn, now);
            settleFilled(ledger, flow, again ? Symptom.REORDERED : Symptom.LOST_BEFORE);
        }
        boolean tooSoon = order == Order.UNKNOWN && psn < flow.next && Retries.hasNoReason(flow, psn, now);
        if (fills && (tooSoon || !packet.opcode.service().reliable())) {
            fillLate(flow, psn, now);
        } else if (tooSoon || !packet.opcode.service().reliable()) {
            duplicate(flow, psn, false);
            flow.next = Math.min(end(flow, psn), flow.highest);
        } else {
            sentAgain(flow, psn, now, fills, order == Order.NEWEST);
        }
    }

    private void sentAgain(Flow flow, long psn, long now, boolean fills, boolean surely) {
        boolean resending = psn >= flow.next && flow.filled == 0 && flow.retries > 0;
        boolean named = flow.nak == Aeth.Nak.SEQUENCE && flow.nakPsn == psn;
        passOver(flow, psn, surely);
        if (psn < flow.next) {
            retries.goBack(flow, psn, now, fills, surely);
        }
        seen.cause = flow.retryEvent;
        flow.next = Math.min(end(flow, psn), flow.highest);
        int absences = flow.losses.timesPassedOver(psn);
        if (absences > 0) {
            flow.losses = flow.losses.seen(psn, end(flow, psn));
            // Without IP ids, a late packet can look like a sender that went back and then skipped others.
            int lost = psn < flow.acknowledged ? 0 : surely ? absences : named ? 1 : 0;
            for (int i = 0; i < lost; i++) {
                ledger.emit(giveUp(ledger, flow, psn, 1, surely).aboutRepeats());
            }
        }
        if (!fills) {
            repeated(flow, psn);
            return;
        }
        boolean watched = psn >= flow.watchedFrom;
        fill(flow, psn, now);
        if (!watched) {
            return;
        } else if (surely || resending) {
            ledger.emit(giveUp(ledger, flow, psn, 1, surely));
        } else if (flow.filled++ == 0) {
            flow.filledPsn = psn;
        }
    }

    /** A sender that goes back repeats all that is unacknowledged, in order. Notes what is absent before a PSN. */
    void passOver(Flow flow, long psn, boolean sentLast) {
        flow.hadGaps |= psn > flow.next;
        long from = Math.max(flow.unacknowledged(), psn < flow.next ? flow.first : flow.next);
        boolean room = (sentLast && flow.requestIds != null) ? flow.requestIds.leftRoom() : psn > flow.next;
        if (from < psn && room && flow.answered) {
            flow.losses = flow.losses.passOver(from, psn);
        }
    }

    /** Such a packet was not sent in answer to anything seen since: it is late, or it is a copy. */
    private void straggle(Flow flow, long psn, long now, boolean fills, Order order) {
        if (order == Order.COPY && !fills) {
            duplicate(flow, psn, true);
            return;
        } else if (fills) {
            fillLate(flow, psn, now);
        } else if (flow.losses.gaveUp(psn)) {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.TURNED_UP);
        } else if (flow.delays || psn < flow.repeatedBelow) {
            repeated(flow, psn).show(Symptom.OVERTAKEN);
        } else {
            duplicate(flow, psn, false);
        }
        flow.delays |= !seen.shows(Symptom.DUPLICATE);
        flow.losses = flow.losses.cameLate(psn, end(flow, psn));
    }

    private void duplicate(Flow flow, long psn, boolean surely) {
        seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE).causedByRequest(flow, psn);
        if (!surely) {
            seen.show(Symptom.DUPLICATE_OR_RESENT);
            flow.repeatedBelow = flow.highest;
            flow.retryEvent = Event.NO_CAUSE;
        }
    }

    private Happening repeated(Flow flow, long psn) {
        if (packet.opcode.operation() == Operation.READ_REQUEST && flow.reads != null && flow.reads.inside(psn)) {
            flow.reads.add(psn, RecentReads.RESUMED, flow.responded, true);
            return seen.show(Symptom.RESUMED_READ);
        }
        return seen.show(Symptom.RETRANSMITTED);
    }

    private void fillLate(Flow flow, long psn, long now) {
        fill(flow, psn, now);
        seen.show(Symptom.REORDERED);
        flow.excuse(psn);
        flow.delays = true;
    }

    private void fill(Flow flow, long psn, long now) {
        long end = end(flow, psn);
        long further = flow.holes.countBelow(end) - flow.holes.countBelow(Math.max(psn + 1, flow.watchedFrom));
        if (further > 0) {
            seen.show(Symptom.SPANNED).amount = further;
        }
        flow.holes = flow.holes.without(psn, end);
        flow.carriedNew(packet.payload, now);
        if (packet.opcode.family() == Family.READ && flow.reads != null) {
            flow.reads.add(psn, RecentReads.RESUMED, flow.responded, true);
        }
        if (packet.opcode.family() == Family.READ) {
            // Until the MTU is known, the PSNs after it may be its own.
            long furthest = Math.min(psn + Spans.most(ledger, flow, Spans.readLength(packet)), flow.highest);
            flow.watchedFrom = furthest > end ? Math.max(flow.watchedFrom, furthest) : flow.watchedFrom;
        }
        flow.messages += packet.opcode.last() ? 1 : 0;
    }

    /**
     * Without IP ids, what fills a hole after a NAK may be the retransmission or the late original. It was the original
     * if the retransmission follows it at once.
     */
    static void settleFilled(Ledger ledger, Flow flow, Symptom verdict) {
        int count = flow.filled;
        flow.filled = 0;
        Happening conclusion;
        if (verdict == Symptom.REORDERED) {
            // The sender has not gone back after all, so a NAK that seemed to have prompted it still stands.
            if (flow.retryEvent == flow.nakEvent && flow.nakPsn == flow.filledPsn && flow.answered) {
                flow.nak = Aeth.Nak.SEQUENCE;
            }
            flow.excuse(flow.filledPsn);
            flow.retries = 0;
            flow.naksUnheeded++;
            flow.delays = true;
            flow.next = flow.highest;
            conclusion = ledger.conclude(verdict, flow, flow.filledPsn, count);
        } else {
            conclusion = giveUp(ledger, flow, flow.filledPsn, count, false);
        }
        ledger.emit(conclusion.causedByRequest(flow, flow.filledPsn));
    }

    private static Happening giveUp(Ledger ledger, Flow flow, long psn, int count, boolean surely) {
        flow.losses = flow.losses.giveUp(PsnRanges.EMPTY.with(psn, psn + count), count);
        return ledger.conclude(Symptom.LOST_BEFORE, flow, psn, count).doubtedIf(!surely);
    }

    /** What has just filled a hole may be a late original, so only a very quick repeat of that is taken for a copy. */
    private boolean isCopy(Flow flow, long psn, long now) {
        boolean due = flow.nak != null && now - flow.nakTime >= flow.nakWait;
        boolean asked = due && (psn <= flow.nakPsn || flow.strayPsn != Flow.NONE);
        return !asked
                && psn == flow.lastPsn
                && packet.icrc == flow.lastIcrc
                && now - flow.lastTime < (flow.filled > 0 ? Retries.SHORTEST_TIMEOUT : Retries.COPY_NANOS);
    }

    private long end(Flow flow, long psn) {
        return psn + Spans.fewest(ledger, flow, packet);
    }
}
