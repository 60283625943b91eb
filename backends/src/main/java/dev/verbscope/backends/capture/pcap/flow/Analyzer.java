package dev.verbscope.backends.capture.pcap.flow;

import dev.verbscope.backends.capture.pcap.file.Packet;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Service;
import org.jspecify.annotations.Nullable;

/** Turns packets into events. From the same point of a capture it always yields the same ones. */
public final class Analyzer {
    private static final int MULTICAST_QP = 0xff_ffff;

    private final Ledger ledger;
    private final Packet packet;
    private final Happening seen;
    private final DirectionKey key = new DirectionKey();
    private final Requester requester;
    private final Answers answers;
    private final Handshakes handshakes;
    private final ResetProbe probe;
    /** Only the first reading pairs directions. */
    private final @Nullable Pairing pairing;

    public Analyzer(Ledger ledger, Packet packet, boolean firstReading) {
        this.ledger = ledger;
        this.packet = packet;
        seen = ledger.packet;
        requester = new Requester(ledger, packet);
        answers = new Answers(ledger, packet);
        handshakes = new Handshakes(ledger, packet);
        probe = new ResetProbe(ledger.directions);
        pairing = firstReading ? new Pairing(ledger) : null;
    }

    public ResetProbe probe() {
        return probe;
    }

    /**
     * Looks at the packet that has just been dissected.
     *
     * @return false, in the first reading, if it must be given again once {@link #probe} has seen what follows it
     */
    public boolean next() {
        Opcode opcode = packet.opcode;
        boolean datagram = opcode.service() == Service.UD && opcode.has(Header.DETH) && packet.headersWhole();
        Flow flow = ledger.flow(direction(
                datagram
                        ? key.datagram(packet.sourceHigh, packet.sourceLow, packet.sourceQp)
                        : key.connected(packet, false, packet.destQp)));
        if (pairing != null && opcode.request() && probe.suspects(flow, packet)) {
            return false;
        }
        boolean jumped = ledger.clock.advance(packet.frame.time);
        seen.begin(EventKind.PACKET, flow);
        if (jumped) {
            seen.show(Symptom.CLOCK_JUMP);
        }
        if (pairing != null && !datagram && flow.direction.pair() == null) {
            if (opcode.response()) {
                pairing.byAnswer(flow, packet.psn);
            } else if (opcode.service() == Service.UC && flow.packets == 0) {
                pairing.byPort(flow.direction);
            }
        }
        inspect(flow);
        if (datagram) {
            datagram(flow);
        } else if (packet.malformed || opcode.service() == Service.UD || opcode.service() == Service.RD) {
            ledger.emit(seen);
        } else if (opcode.request()) {
            requester.send(flow);
        } else if (opcode.response()) {
            answers.answer(flow);
        } else {
            ledger.emit(seen);
        }
        return true;
    }

    /** Concludes what only the end of the capture settles. */
    public void finish() {
        for (Direction direction : ledger.directions.all()) {
            if (Endings.open(ledger.peek(direction))) {
                Endings.settle(ledger, ledger.flow(direction));
            }
        }
    }

    private Direction direction(DirectionKey wanted) {
        Direction direction = ledger.directions.find(wanted, ledger.index());
        if (direction == null) {
            if (pairing == null) {
                throw new InputException("the file has changed since it was opened");
            }
            direction = ledger.directions.add(wanted, packet.sourcePort, ledger.index());
            if (!wanted.datagrams) {
                pairing.add(direction);
            }
        }
        return direction;
    }

    /** What a packet shows by itself. */
    private void inspect(Flow flow) {
        Opcode opcode = packet.opcode;
        flow.packets++;
        flow.unchecked += packet.check == Packet.Check.UNCHECKED ? 1 : 0;
        if (packet.check == Packet.Check.BAD) {
            seen.show(Symptom.BAD_ICRC);
        }
        if (packet.ecn == Headers.CONGESTED || packet.forwardCongestion) {
            seen.show(Symptom.CONGESTION_MARK);
        }
        if (!opcode.known()) {
            seen.show(Symptom.UNKNOWN_OPCODE);
        } else if (opcode.operation() == Operation.CNP) {
            seen.show(Symptom.CNP);
        } else if (packet.malformed) {
            seen.show(Symptom.BAD_LENGTH);
        } else {
            flow.service = opcode.service();
            flow.payloadBytes += packet.payload;
            flow.leastMtu = Math.max(flow.leastMtu, packet.payload);
            if (flow.state == null || flow.state == QpState.RTR) {
                flow.state = opcode.request() ? QpState.RTS : QpState.RTR;
            }
            if (!opcode.last() && packet.payload != flow.mtu && packet.check != Packet.Check.BAD) {
                learnMtu(flow);
            }
        }
    }

    /** Every packet of a message but the last is as long as the path's MTU. */
    private void learnMtu(Flow flow) {
        int size = packet.payload;
        if (flow.mtu != 0 || size < 256 || Integer.bitCount(size) != 1) {
            seen.show(Symptom.BAD_LENGTH);
            return;
        }
        flow.mtu = size;
        Flow peer = ledger.peer(flow);
        if (peer != null && peer.mtu != 0 && peer.mtu != size) {
            seen.show(Symptom.MTU_MISMATCH);
        }
    }

    /** A QP numbers its datagrams to all destinations in one series, so a gap means nothing; a copy does. */
    private void datagram(Flow flow) {
        if (packet.destQp != MULTICAST_QP) {
            seen.target = direction(key.datagram(packet.destinationHigh, packet.destinationLow, packet.destQp));
        }
        if (packet.psn == flow.lastPsn && packet.check == Packet.Check.GOOD && packet.icrc == flow.lastIcrc) {
            seen.show(Symptom.RETRANSMITTED).show(Symptom.DUPLICATE);
        } else if (!packet.malformed) {
            flow.carriedNew(packet.payload, ledger.clock.now());
            seen.message = ++flow.messages;
        }
        flow.lastPsn = packet.psn;
        flow.lastIcrc = packet.icrc;
        if (packet.general() && packet.check != Packet.Check.BAD) {
            handshakes.read(pairing != null);
        } else {
            ledger.emit(seen);
        }
    }
}
