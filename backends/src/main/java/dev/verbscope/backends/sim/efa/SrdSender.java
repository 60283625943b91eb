package dev.verbscope.backends.sim.efa;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.AddressHandle;
import dev.verbscope.backends.sim.transport.Completions;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.backends.sim.transport.WorkQueue;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WrOpcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import java.util.BitSet;

/** Cuts requests into packets, sprays them over the paths, sends again those that get no answer, and completes. */
final class SrdSender {
    private static final int MOST_TIMEOUTS = 10;
    private static final long RNR_WAIT_NANOS = 100_000;
    private static final int ENDLESS = 7;
    private static final int MOST_IN_VAIN = 1000;

    /**
     * A packet that awaits its answer.
     *
     * @param position its request's, in the send queue
     * @param attempt how many times the receiver had no buffer for it
     * @param resting whether it is waiting out such an answer
     * @param event what its next sending follows from
     */
    private record Flight(
            long sequence,
            long position,
            int offset,
            int length,
            int timeouts,
            int attempt,
            boolean resting,
            long due,
            long event) {}

    private static final Flight NONE = new Flight(-1, 0, 0, 0, 0, 0, false, Part.NEVER, Event.NO_CAUSE);

    private final SrdQp qp;
    private Table<Flight> flights = new Table<>();
    /** The sides that have ever answered. */
    private BitSet heard = new BitSet(0);

    private long oldest;
    private long next;
    /** How much of the request at {@link WorkQueue#started} has been sent. */
    private int offset;

    private int turn;
    private long timerAt = Part.NEVER;
    private Status finishing = Status.OK;

    SrdSender(SrdQp qp) {
        this.qp = qp;
    }

    SrdSender copy(SrdQp owner) {
        var copy = new SrdSender(owner);
        copy.flights = flights.copy();
        copy.heard = BitSet.valueOf(heard.toLongArray());
        copy.oldest = oldest;
        copy.next = next;
        copy.offset = offset;
        copy.turn = turn;
        copy.timerAt = timerAt;
        copy.finishing = finishing;
        return copy;
    }

    long weight() {
        return 64 * Math.min(next - oldest, SrdQp.WINDOW);
    }

    /** Receivers remember what they have seen across a RESET, so the numbers never go back. */
    void startAt(int psn) {
        if (isIdle() && turn == 0) {
            oldest = psn;
            next = psn;
        }
        qp.requester.psn = (int) next & Psn.MASK;
    }

    void forget() {
        flights = new Table<>();
        oldest = next;
        offset = 0;
    }

    boolean isIdle() {
        return oldest == next && offset == 0;
    }

    /** The status of the request that is being completed. */
    Status finishing() {
        return finishing;
    }

    /** Sends a packet, or deals with a request that cannot be sent; false if there is nothing to do. */
    boolean pass(long stateEvent) {
        WorkQueue<SendWork> queue = qp.sendQueue;
        if (qp.state() == QpState.ERR) {
            flush(stateEvent);
            return false;
        } else if (queue.started == queue.tail()
                || qp.state().before(QpState.RTS)
                || (qp.state() == QpState.SQD && offset == 0)) {
            return false;
        }
        long position = queue.started;
        SendWork work = qp.work(position);
        qp.world.cause = work.cause;
        long most = work.opcode().isSend()
                ? qp.driver.limits().portMtu()
                : qp.driver.limits().messageBytes();
        if (work.length > most) {
            fail(work, Status.LOCAL_ERROR_BAD_LENGTH, "it may have at most " + Words.count(most, "byte"));
        }
        if (work.vendorStatus != 0) {
            sentAll(position, work);
            return true;
        }
        int length = work.opcode().isSend() ? work.length : Math.min(SrdQp.SEGMENT, work.length - offset);
        boolean last = offset + length == work.length;
        // The receiver completes a write when its immediate data comes, so that waits until the rest has arrived.
        boolean held = last && work.opcode().hasImmediate() && work.inFlight > 0;
        if (held || next - oldest >= SrdQp.WINDOW || !qp.wire.maySend(Qp.SENDING)) {
            return false;
        }
        long sequence = next++;
        qp.requester.psn = (int) next & Psn.MASK;
        qp.world.progress++;
        work.inFlight++;
        work.begun = true;
        int from = offset;
        offset += length;
        work.stage = SendWork.Stage.SENDING;
        queue.midway = true;
        if (last) {
            sentAll(position, work);
        }
        transmit(sequence, position, from, length, 0, 0);
        return true;
    }

    private void sentAll(long position, SendWork work) {
        work.stage = SendWork.Stage.PENDING;
        qp.sendQueue.started++;
        qp.sendQueue.midway = false;
        offset = 0;
        finishIfDone(position, work);
    }

    private void transmit(long sequence, long position, int from, int length, int timeouts, int attempt) {
        SendWork work = qp.work(position);
        SendRequest request = work.request;
        SendRequest.Datagram datagram = requireNonNull(request.datagram());
        boolean reads = work.opcode() == WrOpcode.RDMA_READ;
        // The slowest path comes first, so that even two packets show that order is not kept.
        int path = qp.settings.paths() - 1 - Math.floorMod(turn++, qp.settings.paths());
        Operation operation = operation(work.opcode(), from + length == work.length);
        Packet packet = SrdPackets.blank(
                qp.wire.fabric(),
                operation,
                reads ? 0 : length,
                sequence,
                attempt,
                path,
                path * qp.settings.spreadNanos());
        packet.destQp = datagram.qpn() & 0xffff;
        packet.sourceQp = qp.number;
        packet.qkey = datagram.qkey();
        packet.immediate = request.immediate();
        packet.address = request.remoteAddress() + from;
        packet.rkey = request.remoteKey();
        packet.dmaLength = reads ? length : work.length;
        packet.again = timeouts + attempt > 0;
        long due = qp.world.now() + (qp.settings.timeoutNanos() << timeouts);
        var flight = new Flight(sequence, position, from, length, timeouts, attempt, false, due, qp.world.events());
        String fault = reads ? null : seek(work, from).gather(qp, packet);
        if (fault != null) {
            fail(work, Status.LOCAL_ERROR_INVALID_LKEY, fault);
            resolve(flight);
            return;
        }
        if (packet.again) {
            qp.count(Statistic.RETRANS_PKTS, 1);
            qp.count(Statistic.RETRANS_BYTES, packet.transportBytes());
        }
        await(flight);
        qp.send(packet, path(work));
    }

    private static Operation operation(WrOpcode opcode, boolean last) {
        return switch (opcode) {
            case SEND -> Operation.SEND_ONLY;
            case SEND_WITH_IMM -> Operation.SEND_ONLY_WITH_IMM;
            case RDMA_READ -> Operation.READ_REQUEST;
            default -> last && opcode.hasImmediate() ? Operation.WRITE_ONLY_WITH_IMM : Operation.WRITE_ONLY;
        };
    }

    private static SendWork seek(SendWork work, int offset) {
        work.rewind();
        work.skip(offset);
        return work;
    }

    private QpAttributes path(SendWork work) {
        return qp.world.read(requireNonNull(work.request.datagram()).addressHandle(), AddressHandle.class).path;
    }

    void answered(Packet answer) {
        Flight flight = flight(SrdPackets.sequence(answer));
        Status status = SrdPackets.status(answer);
        boolean notReady = status == Status.REMOTE_ERROR_RNR;
        if (flight.sequence() < 0
                || (notReady && (flight.resting() || SrdPackets.attempt(answer) != flight.attempt()))) {
            qp.device().discard(qp.world, answer, Severity.NOTICE, "that packet has been answered already");
            return;
        }
        heard.set(answer.from);
        SendWork work = qp.work(flight.position());
        int retries = qp.attribute(QpField.RNR_RETRY);
        if (notReady && (retries == ENDLESS || flight.attempt() < retries)) {
            rest(flight, work);
            return;
        } else if (status != Status.OK) {
            fail(work, status, "the peer answered " + status);
        } else if (answer.opcode.family() == Operation.Family.READ_RESPONSE) {
            String fault = seek(work, flight.offset()).scatter(qp, answer.data, answer.offset, answer.payload);
            if (fault != null) {
                fail(work, Status.LOCAL_ERROR_INVALID_LKEY, fault);
            }
        }
        resolve(flight);
    }

    private void rest(Flight flight, SendWork work) {
        qp.warn(work.title() + " waits " + Quantities.duration(RNR_WAIT_NANOS), "the peer has no receive posted");
        await(new Flight(
                flight.sequence(),
                flight.position(),
                flight.offset(),
                flight.length(),
                0,
                flight.attempt() + 1,
                true,
                qp.world.now() + RNR_WAIT_NANOS,
                qp.world.cause));
        if (flight.attempt() % MOST_IN_VAIN == MOST_IN_VAIN - 1) {
            qp.world.stuck = "QP " + qp.name() + " has reached the limit of " + Quantities.grouped(MOST_IN_VAIN)
                    + " retries in a row; the peer has no receive posted, and rnr_retry 7 never gives up.";
        }
    }

    /** One timer serves all packets. It is never moved later, only found to have run out early. */
    boolean timerDue(long time) {
        if (time != timerAt) {
            return false;
        }
        timerAt = Part.NEVER;
        boolean acted = false;
        for (long sequence = oldest; sequence < next; sequence++) {
            Flight flight = flight(sequence);
            if (flight.due() <= time) {
                expire(flight);
                acted = true;
            } else {
                wakeBy(flight.due());
            }
        }
        return acted;
    }

    private void expire(Flight flight) {
        SendWork work = qp.work(flight.position());
        qp.world.cause = flight.event();
        if (!flight.resting()) {
            qp.count(Statistic.RETRANS_TIMEOUT_EVENTS, 1);
        }
        if (qp.world.count(EventKind.TIMER, Severity.WARNING)) {
            String summary = flight.resting()
                    ? "The wait for the peer to post a receive is over"
                    : "No answer to packet " + (flight.sequence() & Psn.MASK) + " in "
                            + Quantities.duration(qp.settings.timeoutNanos() << flight.timeouts());
            qp.world.emit(qp.world
                    .event(qp.id(), summary)
                    .field(Keys.TIMER, Value.text(flight.resting() ? "rnr" : "ack"))
                    .field(Keys.MODEL, Value.text("SRD's timers are not public; this one is our model.")));
        }
        qp.world.follow();
        if (flight.timeouts() < MOST_TIMEOUTS) {
            transmit(
                    flight.sequence(),
                    flight.position(),
                    flight.offset(),
                    flight.length(),
                    flight.timeouts() + (flight.resting() ? 0 : 1),
                    flight.attempt());
            return;
        }
        boolean known = heard.get(Device.sideOf(path(work).destination()));
        qp.count(Statistic.UNRESPONSIVE_REMOTE_EVENTS, 1);
        fail(
                work,
                known ? Status.LOCAL_ERROR_UNRESP_REMOTE : Status.LOCAL_ERROR_UNREACH_REMOTE,
                "the peer has not answered " + (MOST_TIMEOUTS + 1) + " tries");
        resolve(flight);
    }

    private void await(Flight flight) {
        flights.set(slot(flight.sequence()), flight);
        wakeBy(flight.due());
    }

    private void wakeBy(long time) {
        if (time < timerAt) {
            timerAt = time;
            qp.world.setTimer(qp.handle(), SrdQp.TIMER, time);
        }
    }

    private Flight flight(long sequence) {
        Flight flight = flights.get(slot(sequence));
        return flight != null && flight.sequence() == sequence ? flight : NONE;
    }

    private static int slot(long sequence) {
        return (int) sequence & (SrdQp.WINDOW - 1);
    }

    /** A packet needs nothing more. */
    private void resolve(Flight flight) {
        flights.set(slot(flight.sequence()), NONE);
        while (oldest < next && flight(oldest).sequence() < 0) {
            oldest++;
        }
        qp.world.progress++;
        SendWork work = qp.work(flight.position());
        work.inFlight--;
        finishIfDone(flight.position(), work);
        qp.wake(Qp.SENDING);
    }

    /** The first fault decides the status. The request completes once its other packets are answered too. */
    private void fail(SendWork work, Status status, String reason) {
        if (work.vendorStatus == 0) {
            work.vendorStatus = status.code;
            qp.warn(work.title() + " fails, and the QP stays in " + qp.state(), reason);
        }
    }

    private void finishIfDone(long position, SendWork work) {
        if (work.stage == SendWork.Stage.PENDING && work.inFlight == 0) {
            complete(position, Status.of(work.vendorStatus));
        }
    }

    private void complete(long position, Status status) {
        WorkQueue<SendWork> queue = qp.sendQueue;
        SendWork work = qp.work(position);
        work.stage = SendWork.Stage.DONE;
        while (!queue.isEmpty() && queue.first().stage == SendWork.Stage.DONE) {
            queue.remove();
        }
        finishing = status;
        if (!Completions.ofSend(qp, work, position, status.verbs) && qp.state() != QpState.ERR) {
            qp.fail(QpState.ERR, "its send CQ has overrun");
        }
    }

    private void flush(long stateEvent) {
        forget();
        WorkQueue<SendWork> queue = qp.sendQueue;
        queue.started = queue.tail();
        queue.midway = false;
        while (!queue.isEmpty()) {
            qp.world.cause = stateEvent;
            complete(queue.head(), Status.FLUSHED);
        }
    }
}
