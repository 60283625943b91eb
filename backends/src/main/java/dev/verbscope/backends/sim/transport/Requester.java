package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.SendWork.Stage;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Psn;
import org.jspecify.annotations.Nullable;

/** Turns the requests of a send queue into packets. Its place is {@link WorkQueue#started}. */
public final class Requester extends Machine {
    private static final int PACKETS_IN_A_PASS = 64;

    /** The PSN of the next packet. */
    public int psn;
    /** One past the highest PSN ever sent. */
    public int highestPsn;

    /** How many more reads and atomics may be outstanding. */
    int credits;
    /** Whether the next pass goes back, unless it has to wait for the RNR timer. */
    boolean mustGoBack;

    boolean awaitsReceiver;
    long retryEvent = Event.NO_CAUSE;
    /** Whether it has stopped for something that the completer will change. */
    boolean blocked;

    private int packetsWithoutAckRequest;
    /** The wait that was last told of, so that it is told once. */
    private @Nullable String waitingFor;

    Requester(Qp qp) {
        super(qp);
    }

    Requester copy(Qp owner) {
        return (Requester) cloneFor(owner);
    }

    void configure(int mask) {
        if (QpAttribute.SQ_PSN.in(mask)) {
            psn = qp.attribute(QpField.SQ_PSN) & Psn.MASK;
            highestPsn = psn;
        }
        if (QpAttribute.MAX_QP_RD_ATOMIC.in(mask)) {
            credits = qp.attribute(QpField.MAX_RD_ATOMIC);
        }
    }

    /** Goes to the oldest request, and forgets what it was waiting for. */
    void restart() {
        qp.sendQueue.started = qp.sendQueue.head();
        qp.sendQueue.midway = false;
        mustGoBack = false;
        awaitsReceiver = false;
    }

    void reset() {
        restart();
        packetsWithoutAckRequest = 0;
    }

    boolean hasWork() {
        return !qp.sendQueue.sameSlot(qp.sendQueue.started, qp.sendQueue.tail());
    }

    boolean pass() {
        QpState state = qp.state();
        if (state == QpState.RESET) {
            restart();
            return false;
        } else if (state == QpState.ERR || state == QpState.SQE) {
            if (hasWork() && has(Quirk.LOCAL_ERROR_FLUSHES)) {
                // Catches up with the flush one request at a time, and fails the QP afresh for each.
                abandon(qp.work(qp.sendQueue.started), WcStatus.WR_FLUSH_ERR, "");
            }
            return false;
        }
        if (mustGoBack && !awaitsReceiver) {
            goBack();
        }
        if (state == QpState.SQD && qp.draining) {
            checkDrained();
        }
        if (!hasWork()) {
            return false;
        }
        SendWork work = qp.work(qp.sendQueue.started);
        qp.world.cause = work.cause;
        if (state == QpState.SQD && work.stage != Stage.SENDING && (!work.begun || has(Quirk.DRAIN_JUDGED_BY_SLOT))) {
            return waitFor("the QP is in SQD");
        } else if (work.stage == Stage.FAILED && !has(Quirk.LOCAL_ERROR_FLUSHES)) {
            return false;
        } else if (isFenced(work)) {
            return waitFor(
                    "a fence, until earlier requests have completed",
                    work.begun ? Quirk.RETRY_REPEATS_LOCAL_WORK : null);
        }
        return isLocal(work.opcode()) ? doLocally(work) : send(work);
    }

    /** Between the packets of one message, a pass would find all as it was unless the completer has work. */
    private boolean send(SendWork work) {
        int most = qp.state() == QpState.RTS && qp.completer.hasNothingToDo() ? PACKETS_IN_A_PASS : 1;
        boolean sent;
        do {
            sent = sendNext(work);
        } while (sent && --most > 0 && qp.sendQueue.midway);
        if (work.stage == Stage.SENDING && qp.sendQueue.midway) {
            qp.sendQueue.image().transferred(qp.sendQueue.started, work);
        }
        return sent;
    }

    private boolean sendNext(SendWork work) {
        Limits limits = qp.driver.limits();
        if (qp.type == QpType.RC && Psn.compare(psn, qp.completer.psn + limits.unacknowledgedPsns()) > 0) {
            return waitFor("too many packets are unacknowledged");
        }
        int mtu = qp.type.datagram() ? limits.portMtu() : qp.mtu();
        boolean first = !qp.sendQueue.midway;
        Opcode opcode =
                Opcode.of(qp.service, Requests.operation(work.opcode(), first, qp.type.datagram() || work.left <= mtu));
        if (first && !mayStart(work, opcode)) {
            return work.stage == Stage.DONE;
        } else if (!qp.wire.maySend(Qp.SENDING)) {
            return false;
        }
        World world = qp.world;
        waitingFor = null;
        if (first && world.count(EventKind.STEP, Severity.INFO)) {
            world.emit(Step.TAKE_REQUEST
                    .event(qp, work.title() + ", " + Quantities.bytes(work.left))
                    .field(Keys.WR_ID, Value.number(work.request.id())));
        }
        if (world.count(EventKind.STEP, Severity.INFO)) {
            world.emit(Step.BUILD_PACKET.event(qp, opcode.operation().label() + " PSN " + psn));
        }
        Packet packet = qp.wire.fabric().blank(opcode, work.opcode().fetches() ? 0 : Math.min(work.left, mtu));
        int packets = first ? Psn.packets(work.left, qp.mtu()) : 0;
        QpAttributes path = Requests.address(qp, work, packet);
        if (first || opcode.last()) {
            Requests.fill(work, packet);
        }
        packet.psn = psn;
        packet.ackRequest =
                qp.type == QpType.RC && (opcode.last() || packetsWithoutAckRequest++ > limits.packetsPerAck());
        packetsWithoutAckRequest = packet.ackRequest ? 0 : packetsWithoutAckRequest;
        String fault = work.gather(qp, packet);
        if (fault != null) {
            return fail(work, WcStatus.LOC_PROT_ERR, fault);
        } else if (!Requests.fitsNetwork(qp, packet)) {
            return fail(
                    work,
                    WcStatus.LOC_QP_OP_ERR,
                    "the packet is longer than the network's MTU of " + limits.networkMtu());
        }
        packet.again = qp.type == QpType.RC && Psn.compare(psn, highestPsn) < 0;
        advance(work, opcode, packets);
        work.latest = world.events();
        if (qp.state().before(QpState.RTS)) {
            return true;
        } else if (qp.type.datagram() && packet.qkey < 0) {
            world.blame(Quirk.QKEY_HIGH_BIT_KEPT);
        } else if (work.cause == Event.NO_CAUSE) {
            // Nobody posted it.
            world.blame(Quirk.RESET_LEAVES_STALE_WORK);
        }
        qp.send(packet, path);
        return true;
    }

    /** The checks before a request's first packet. If it may not start, it has failed, waits, or is done. */
    private boolean mayStart(SendWork work, Opcode opcode) {
        WrOpcode asked = work.opcode();
        Limits limits = qp.driver.limits();
        if (!Opcode.of(qp.service, Requests.operation(asked, true, true)).known()) {
            return fail(work, WcStatus.LOC_QP_OP_ERR, "a " + qp.type + " QP cannot do " + asked);
        } else if (!qp.type.datagram() && !qp.attributes().destination().isIpv4()) {
            return fail(work, WcStatus.LOC_QP_OP_ERR, "the QP was never given an address to send to");
        } else if (asked.isAtomic() && work.length != Long.BYTES && !has(Quirk.BAD_ATOMIC_REFUSED_AT_POST)) {
            return fail(work, WcStatus.LOC_LEN_ERR, "an atomic needs exactly 8 bytes");
        } else if (work.length > limits.messageBytes()) {
            return fail(
                    work,
                    WcStatus.LOC_LEN_ERR,
                    "the port takes messages of at most " + Quantities.bytes(limits.messageBytes()));
        } else if (qp.type.datagram() && work.left > limits.portMtu()) {
            String reason = "a datagram holds at most " + Words.count(limits.portMtu(), "byte");
            if (!qp.quirk(Quirk.OVERSIZE_DATAGRAM_SUCCEEDS)) {
                return fail(work, WcStatus.LOC_LEN_ERR, reason);
            }
            advance(work, opcode, 1);
            qp.trouble(Step.FAIL_REQUEST, Severity.WARNING, reason);
            work.latest = qp.world.cause;
            return false;
        } else if (asked.fetches() && !work.hasCredit) {
            if (credits <= 0) {
                return waitFor("max_rd_atomic reads and atomics are outstanding");
            }
            credits--;
            work.hasCredit = true;
        }
        return true;
    }

    private void advance(SendWork work, Opcode opcode, int packets) {
        if (opcode.first()) {
            work.firstPsn = psn;
            work.lastPsn = Psn.add(psn, packets - 1);
        }
        psn = Psn.add(psn, work.opcode() == WrOpcode.RDMA_READ ? packets : 1);
        if (Psn.compare(psn, highestPsn) > 0) {
            highestPsn = psn;
            qp.world.progress++;
        }
        if (work.stage != Stage.SENDING || opcode.last()) {
            work.begun = true;
            work.stage = !opcode.last() ? Stage.SENDING : qp.type == QpType.RC ? Stage.PENDING : Stage.DONE;
            moveOn(work, opcode.last());
        } else if (qp.world.watched()) {
            qp.sendQueue.image().transferred(qp.sendQueue.started, work);
        }
        qp.completer.timers.startAckTimer();
    }

    private void moveOn(SendWork work, boolean finished) {
        WorkQueue<SendWork> queue = qp.sendQueue;
        queue.image().update(queue.started, work);
        queue.midway = !finished;
        queue.started += finished ? 1 : 0;
    }

    private boolean isLocal(WrOpcode opcode) {
        return opcode == WrOpcode.BIND_MW
                ? !qp.type.datagram()
                : opcode == WrOpcode.LOCAL_INV
                        && (qp.type == QpType.RC || (qp.type == QpType.UC && !has(Quirk.LOCAL_ERROR_FLUSHES)));
    }

    /** An invalidation waits for all that is before it, and a fenced request for the reads and atomics. */
    private boolean isFenced(SendWork work) {
        if (work.opcode() == WrOpcode.LOCAL_INV) {
            return !qp.sendQueue.sameSlot(qp.sendQueue.started, qp.sendQueue.head());
        }
        return work.has(SendFlag.FENCE)
                && credits != qp.attribute(QpField.MAX_RD_ATOMIC)
                && (!work.begun || has(Quirk.RETRY_REPEATS_LOCAL_WORK));
    }

    private boolean doLocally(SendWork work) {
        waitingFor = null;
        if (work.stage != Stage.DONE || qp.quirk(Quirk.RETRY_REPEATS_LOCAL_WORK)) {
            if (qp.world.count(EventKind.STEP, Severity.INFO)) {
                qp.world.emit(Step.DO_LOCALLY.event(qp, work.title()));
            }
            SendRequest.Bind bind = work.request.bind();
            String refusal = bind != null
                    ? qp.world.edit(bind.window(), Window.class).bind(qp, bind)
                    : Window.invalidate(qp, work.request.immediate());
            if (refusal != null) {
                return fail(work, bind != null ? WcStatus.MW_BIND_ERR : WcStatus.LOC_QP_OP_ERR, refusal);
            }
            work.latest = qp.world.latest();
        }
        work.begun = true;
        work.stage = Stage.DONE;
        moveOn(work, true);
        return true;
    }

    /** Go-back-N: every request that is out goes again, the oldest from its first unacknowledged packet. */
    private void goBack() {
        WorkQueue<SendWork> queue = qp.sendQueue;
        restart();
        psn = qp.completer.psn;
        long event = qp.world.events();
        boolean oldest = true;
        for (long position = queue.head();
                position < queue.tail() && qp.work(position).stage != Stage.POSTED;
                position++) {
            SendWork work = qp.work(position);
            if (work.stage == Stage.DONE) {
                continue;
            }
            work.address = work.request.remoteAddress();
            if (oldest && work.opcode() == WrOpcode.RDMA_READ) {
                work.address += (long) ((work.length - work.left) / qp.mtu()) * qp.mtu();
            } else {
                work.rewind();
            }
            if (oldest && !work.opcode().fetches()) {
                int acknowledged = Psn.distance(work.firstPsn, psn);
                work.skip((int) Math.min(work.length, (long) acknowledged * qp.mtu()));
                queue.midway = acknowledged > 0 && work.left > 0;
            }
            oldest = false;
            work.stage = Stage.POSTED;
            work.status = WcStatus.SUCCESS;
            work.cause = event;
            queue.image().update(position, work);
        }
        qp.world.cause = retryEvent;
        if (qp.world.count(EventKind.STEP, Severity.WARNING)) {
            qp.world.emit(Step.GO_BACK.event(qp, "PSN " + psn));
        }
    }

    private void checkDrained() {
        WorkQueue<SendWork> queue = qp.sendQueue;
        SendWork oldest = queue.get(queue.head());
        boolean idle = queue.isEmpty() || !queue.first().begun;
        boolean looksIdle =
                queue.sameSlot(queue.started, queue.head()) && (oldest == null || oldest.stage == Stage.POSTED);
        qp.world.cause = qp.stateEvent;
        if (has(Quirk.DRAIN_JUDGED_BY_SLOT) ? looksIdle : idle) {
            drained(idle);
        } else if (idle) {
            waitFor("the drain is never seen to end", Quirk.DRAIN_JUDGED_BY_SLOT);
        }
    }

    void drained(boolean truly) {
        qp.draining = false;
        if (qp.attribute(QpField.EN_SQD_ASYNC_NOTIFY) != 0 || qp.quirk(Quirk.DRAIN_EVENT_UNASKED)) {
            if (!truly) {
                qp.world.blame(Quirk.DRAIN_JUDGED_BY_SLOT);
            }
            qp.raise(AsyncEventType.SQ_DRAINED);
        }
    }

    private boolean waitFor(String reason) {
        return waitFor(reason, null);
    }

    private boolean waitFor(String reason, @Nullable Quirk quirk) {
        blocked = true;
        if (!reason.equals(waitingFor)
                && (hasWork() ? qp.state() != QpState.SQD || waitingFor == null : waitingFor == null)) {
            waitingFor = reason;
            if (quirk != null) {
                qp.world.blame(quirk);
            }
            if (qp.world.count(EventKind.STEP, quirk == null ? Severity.INFO : Severity.WARNING)) {
                qp.world.emit(Step.WAIT.event(qp, reason));
            }
        }
        return false;
    }

    /** The request cannot be sent. In the textbook it waits its turn, and the completer then reports it. */
    private boolean fail(SendWork work, WcStatus status, String reason) {
        qp.trouble(Step.FAIL_REQUEST, Severity.ERROR, work.title() + ", as " + reason);
        work.latest = qp.world.cause;
        if (qp.quirk(Quirk.LOCAL_ERROR_FLUSHES)) {
            abandon(work, status, "a request could not be sent, as " + reason);
        } else {
            work.stage = Stage.FAILED;
            work.status = status;
            qp.sendQueue.image().update(qp.sendQueue.started, work);
        }
        return false;
    }

    private void abandon(SendWork work, WcStatus status, String reason) {
        work.stage = Stage.FAILED;
        work.status = status;
        moveOn(work, true);
        qp.fail(QpState.ERR, reason);
    }
}
