package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.backends.capture.pcap.flow.IpIds.Order;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;

/** Follows a connected QP's requests: which are new, which were passed over, and the messages that they make. */
final class Requester {
    /** The largest that fits into 1500 bytes. */
    private static final int STANDARD_MTU = 1024;
    /** How far a corrupt packet's PSN, or a first request's, may be from the expected one and still be believed. */
    static final int BELIEVED = 4096;

    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;
    private final Repeats repeats;
    private final Resets resets;

    Requester(Ledger ledger, Packet packet) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
        repeats = new Repeats(ledger, packet);
        resets = new Resets(ledger, packet);
    }

    void send(Flow flow) {
        long now = ledger.clock.now();
        if (!flow.hasRequested()) {
            int ahead = flow.fromPeer == null ? 0 : Psn.distance(flow.fromPeer.startingPsn(), packet.psn);
            flow.restart(packet.psn - (ahead < BELIEVED ? ahead : 0));
        }
        long psn = flow.unwrap(packet.psn);
        if (packet.check == Packet.Check.BAD && Math.abs(psn - flow.highest) > BELIEVED) {
            ledger.emit(seen);
            return;
        }
        Order order = order(flow, psn, now);
        if (!resets.beginsAfresh(flow, psn, now, order)
                && flow.topReadLength != NONE
                && psn != flow.highest
                && Spans.followsRead(ledger, flow, packet, psn)) {
            flow.topReadEndsAt(psn);
            flow.next = psn;
            flow.lastOpcode = null; // the read's end is a guess, which may hide a gap
        }
        long resumeAt = order.earlier() ? flow.next : NONE;
        if (psn < flow.highest) {
            repeats.repeat(flow, psn, now, order);
        } else {
            if (flow.filled > 0) {
                Repeats.settleFilled(ledger, flow, Symptom.LOST_BEFORE);
            }
            if (order.earlier()) {
                seen.show(Symptom.OVERTAKEN);
            } else if (flow.next < flow.highest) {
                repeats.passOver(flow, flow.highest, order == Order.NEWEST);
            }
            advance(flow, psn, now);
        }
        if (flow.inTurn != Flow.IN_STEP) {
            takeTurn(flow, psn);
        }
        if (packet.check == Packet.Check.BAD) {
            flow.excuse(psn);
        }
        flow.lastPsn = psn;
        flow.lastTime = now;
        flow.lastIcrc = packet.icrc;

        ledger.emit(seen);
        if (resumeAt != NONE) {
            flow.next = resumeAt; // a late packet says nothing of where its sender has got to
        }
    }

    private Order order(Flow flow, long psn, long now) {
        if (flow.requestIds == null) {
            flow.requestIds = packet.ipId > 0 ? new IpIds(packet, now) : null;
            return Order.UNKNOWN;
        }
        boolean awaited = flow.delays || (psn < flow.highest && (flow.holes.contains(psn) || flow.losses.awaits(psn)));
        Order order = flow.requestIds.place(packet, now, awaited);
        flow.delays |= order == Order.LATE;
        return order;
    }

    private void takeTurn(Flow flow, long psn) {
        if (psn > flow.inTurn && !flow.stalls.contains(flow.inTurn)) {
            flow.stalls = flow.stalls
                    .without(flow.first - 1, flow.unacknowledged() - 1)
                    .with(flow.inTurn, flow.inTurn + 1);
        } else if (psn == flow.inTurn && packet.check != Packet.Check.BAD) {
            long after = psn + Spans.fewest(ledger, flow, packet);
            flow.inTurn = after >= flow.highest ? Flow.IN_STEP : after;
        }
    }

    private void advance(Flow flow, long psn, long now) {
        Opcode opcode = packet.opcode;
        if (flow.acknowledged >= flow.highest || flow.lastPsn == NONE) {
            flow.quietSince = now;
            flow.nak = null;
        }
        if (psn > flow.highest) {
            skip(flow, psn);
        }
        if (!flow.holes.isEmpty()) {
            flow.excuse(psn); // a responder throws away what comes ahead of its turn
        }
        boolean intact = packet.check != Packet.Check.BAD;
        Opcode before = flow.lastOpcode;
        if (before != null && intact) {
            boolean continues = !opcode.first() && opcode.family() == before.family();
            if (before.last() ? !opcode.first() : !continues) {
                seen.show(Symptom.BAD_OPCODE_SEQUENCE);
                flow.messageEvent = Event.NO_CAUSE;
            }
        }
        flow.lastOpcode = intact ? opcode : null;
        if (psn == flow.digestPsn && intact) {
            flow.firstDigest = resets.digest();
        }
        flow.highest = flow.next = psn + Spans.fewest(ledger, flow, packet);
        flow.retries = 0;
        if (packet.payload > STANDARD_MTU && flow.firstLargePsn == NONE) {
            flow.firstLargePsn = psn;
        }
        flow.carriedNew(packet.payload, now);
        boolean fetches = opcode.family() == Family.READ || opcode.family() == Family.ATOMIC;
        flow.topReadLength = opcode.family() == Family.READ ? Spans.readLength(packet) : NONE;
        if (fetches) {
            fetch(flow, psn);
        }
        if (flow.timedPsn == NONE && (packet.ackRequest || fetches)) {
            flow.timedPsn = psn;
            flow.timedAt = now;
            flow.timedClock = ledger.clock.clock();
        }
        message(flow, psn, now, intact);
    }

    private void skip(Flow flow, long psn) {
        long readMayEnd =
                flow.topReadLength > 0 ? flow.topReadPsn + Spans.most(ledger, flow, flow.topReadLength) : NONE;
        if (readMayEnd > flow.highest) {
            flow.watchedFrom = Math.max(flow.watchedFrom, Math.min(readMayEnd, psn));
        }
        seen.psn = Math.max(flow.highest, flow.watchedFrom);
        if (seen.psn < psn) {
            seen.show(Symptom.SKIPPED).amount = psn - seen.psn;
        }
        flow.holes = flow.holes.with(flow.highest, psn);
        flow.hadGaps = true;
        flow.inTurn = Math.min(flow.inTurn, flow.highest);
        flow.lastOpcode = null;
        flow.messageEvent = Event.NO_CAUSE;
    }

    private void fetch(Flow flow, long psn) {
        if (flow.reads == null) {
            flow.reads = new RecentReads();
        }
        flow.topReadPsn = psn;
        flow.reads.add(psn, Math.max(flow.topReadLength, 0), flow.responded, flow.highest - psn > 1);
        if (flow.responseGaps != null) {
            flow.responseGaps.wentOn(ledger, flow, flow.reads);
        }
    }

    private void message(Flow flow, long psn, long now, boolean intact) {
        Opcode opcode = packet.opcode;
        if (opcode.first()) {
            flow.messageEvent = ledger.index();
            flow.messageTime = now;
            flow.messagePsn = psn;
            flow.messageBytes = 0;
            flow.announcedBytes = opcode.family() == Family.WRITE && intact ? Spans.readLength(packet) : -1;
        } else {
            seen.cause = flow.messageEvent;
        }
        flow.messageBytes += packet.payload;
        seen.message = flow.messages + 1;
        if (opcode.last()) {
            flow.messages++;
            boolean carries = opcode.family() == Family.SEND || opcode.family() == Family.WRITE;
            seen.messageWhole = carries && flow.messageEvent != Event.NO_CAUSE;
            if (seen.messageWhole && intact && flow.announcedBytes >= 0 && flow.announcedBytes != flow.messageBytes) {
                seen.show(Symptom.BAD_LENGTH);
            }
            flow.messageEvent = Event.NO_CAUSE;
        }
    }
}
