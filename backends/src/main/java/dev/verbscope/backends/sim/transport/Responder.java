package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.PacketQueue;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Operation.Family;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Service;
import org.jspecify.annotations.Nullable;

/**
 * Checks and carries out arriving requests, one packet a pass. Each step returns the next. {@link Replies} answers
 * reads and atomics, {@link Receiving} fills receives, and {@link Fault} says what each refusal leads to.
 */
public final class Responder extends Machine {
    /** The PSN expected next. */
    public int psn;
    /** How many messages it has carried out. */
    public int msn;

    PacketQueue requests = new PacketQueue();
    Receiving receiving;
    Replies replies;
    /** The kind of message that has begun and not ended, if any. */
    @Nullable
    Family open;
    /** Whether the rest of an unreliable message is being thrown away. */
    boolean discarding;
    /** Whether a NAK has asked for {@link #psn}, so that later packets are dropped in silence. */
    boolean nakSent;

    // The remote access under way, from its first packet.
    long address;
    int key;
    int left;
    int length;
    /** What a zero-based window adds to the address. */
    long base;
    /** The region that the key leads to; valid within one pass. */
    @Nullable
    Region region;

    /** One past the PSN of the last send, write or atomic. */
    private int acknowledgedPsn;

    private boolean established;
    /** Whether the packet with the expected PSN last got an RNR NAK. */
    private boolean wasNotReady;

    Responder(Qp qp) {
        super(qp);
        receiving = new Receiving(qp);
        replies = new Replies(qp);
    }

    Responder copy(Qp owner) {
        var copy = (Responder) cloneFor(owner);
        copy.requests = requests.copy();
        copy.receiving = receiving.copy(owner);
        copy.replies = replies.copy(owner);
        return copy;
    }

    void configure(int mask) {
        psn = QpAttribute.RQ_PSN.in(mask) ? qp.attribute(QpField.RQ_PSN) & Psn.MASK : psn;
        if (QpAttribute.MAX_DEST_RD_ATOMIC.in(mask)) {
            replies.forget();
        }
    }

    void reset() {
        requests = new PacketQueue();
        receiving.reset();
        replies.forget();
        msn = 0;
        open = null;
        discarding = false;
        nakSent = false;
        established = false;
    }

    boolean pass() {
        if (qp.state() == QpState.ERR || qp.state() == QpState.RESET) {
            dropAll(requests);
            receiving.flush();
            return false;
        } else if (requests.isEmpty()) {
            return false;
        }
        Packet packet = requests.get(0);
        qp.world.cause = requests.note(0);
        if (packet.opcode.family() == Family.READ && !qp.wire.maySend(Qp.RECEIVING)) {
            return false;
        } else if (qp.state() == QpState.RTR && !established && !qp.type.datagram()) {
            established = true;
            if (!qp.quirk(Quirk.NO_ESTABLISHED_EVENT)) {
                qp.raise(AsyncEventType.COMM_EST);
            }
        }
        handle(packet);
        if (!replies.reading()) {
            requests.remove(0);
        }
        return !requests.isEmpty() && qp.state() != QpState.ERR;
    }

    /** Whether a request that arrives now is all that there is to do, and is done with once it is handled. */
    boolean needsOnePass(Packet packet) {
        return qp.state() == QpState.RTS && requests.isEmpty() && packet.opcode.family() != Family.READ;
    }

    /** Steps only ever lead down this list, so it needs no loop, and compiles to straight code. */
    void handle(Packet packet) {
        Step next = replies.reading() ? Step.REPLY_TO_READ : Step.CHECK_PSN;
        next = begins(Step.CHECK_PSN, next, packet) ? checkPsn(packet) : next;
        next = begins(Step.HANDLE_DUPLICATE, next, packet) ? handleDuplicate(packet) : next;
        next = begins(Step.CHECK_SEQUENCE, next, packet) ? checkSequence(packet) : next;
        next = begins(Step.CHECK_OPERATION, next, packet) ? checkOperation(packet) : next;
        next = begins(Step.CHECK_RESOURCE, next, packet) ? checkResource(packet) : next;
        next = begins(Step.CHECK_LENGTH, next, packet) ? checkLength(packet) : next;
        next = begins(Step.CHECK_KEY, next, packet) ? checkKey(packet) : next;
        next = begins(Step.EXECUTE, next, packet) ? execute(packet) : next;
        if (next == Step.DONE) {
            return;
        }
        next = begins(Step.REPLY_TO_READ, next, packet) ? replies.read(packet) : next;
        next = begins(Step.REPLY_TO_ATOMIC, next, packet) ? replies.atomic(packet) : next;
        next = begins(Step.COMPLETE_RECEIVE, next, packet) ? completeReceive(packet) : next;
        next = begins(Step.ACKNOWLEDGE, next, packet) ? acknowledge(Aeth.ACK, packet.psn) : next;
        if (next != Step.DONE) {
            throw new IllegalStateException("a step led back to " + next);
        }
    }

    /** Whether a step is the next one; if so, it tells of it. */
    private boolean begins(Step step, Step next, Packet packet) {
        if (step != next) {
            return false;
        } else if (qp.world.count(EventKind.STEP, step == Step.HANDLE_DUPLICATE ? Severity.WARNING : Severity.INFO)) {
            qp.world.emit(step.event(qp, detail(step, packet)));
        }
        return true;
    }

    private Step checkPsn(Packet packet) {
        int ahead = Psn.compare(packet.psn, psn);
        if (qp.type == QpType.RC) {
            if (ahead < 0) {
                qp.count(Counter.DUPLICATE_REQUEST);
                return Step.HANDLE_DUPLICATE;
            } else if (ahead > 0) {
                return outOfSequence(packet);
            }
            nakSent = false;
            wasNotReady = false;
        } else if (qp.type == QpType.UC && (discarding || ahead != 0)) {
            discarding = !packet.opcode.first();
            if (discarding) {
                return drop(packet, "part of its message is missing");
            }
        }
        return Step.CHECK_SEQUENCE;
    }

    private Step outOfSequence(Packet packet) {
        if (nakSent) {
            return drop(packet, "PSN " + psn + " is expected, and has been asked for");
        }
        nakSent = true;
        qp.count(Counter.OUT_OF_SEQ_REQUEST);
        if (wasNotReady) {
            qp.world.blame(Quirk.RNR_WAIT_COSTS_RETRIES);
        }
        qp.trouble(Step.REFUSE, Severity.WARNING, "PSN " + packet.psn + " came where " + psn + " was expected");
        return acknowledge(Aeth.Nak.SEQUENCE.syndrome(), psn);
    }

    private Step checkSequence(Packet packet) {
        Opcode opcode = packet.opcode;
        if (qp.type.datagram() || (open == null ? opcode.first() : !opcode.first() && opcode.family() == open)) {
            return Step.CHECK_OPERATION;
        }
        String reason = open == null ? "no first packet began its message" : "the message before it has not ended";
        if (qp.type == QpType.RC) {
            return Fault.INVALID_REQUEST.raise(qp, packet, reason);
        } else if (open == null) {
            discarding = true;
            return drop(packet, reason);
        } else if (has(Quirk.UC_LOSES_NEXT_MESSAGE)) {
            return Fault.brokenMessage(qp, packet, reason);
        }
        open = null;
        discarding = !opcode.first();
        return discarding ? drop(packet, reason) : Step.CHECK_OPERATION;
    }

    private Step checkOperation(Packet packet) {
        int needed = rights(packet);
        if ((qp.attribute(QpField.QP_ACCESS_FLAGS) & needed) == needed) {
            return Step.CHECK_RESOURCE;
        }
        String reason = "the QP's access flags lack " + Flag.spell(Access.class, needed);
        discarding = qp.type != QpType.RC;
        return discarding ? drop(packet, reason) : Fault.INVALID_REQUEST.raise(qp, packet, reason);
    }

    private Step checkResource(Packet packet) {
        Opcode opcode = packet.opcode;
        Family family = opcode.family();
        if (family == Family.READ || family == Family.ATOMIC) {
            return qp.attribute(QpField.MAX_DEST_RD_ATOMIC) > 0
                    ? Step.CHECK_LENGTH
                    : Fault.INVALID_REQUEST.raise(qp, packet, "max_dest_rd_atomic is 0");
        } else if (!(family == Family.SEND ? opcode.first() : opcode.has(Header.IMMDT)) || receiving.take()) {
            return Step.CHECK_LENGTH;
        } else if (qp.type == QpType.RC) {
            return notReady(packet, "no receive is posted");
        }
        discarding = true;
        return drop(packet, "no receive is posted");
    }

    Step notReady(Packet packet, String reason) {
        qp.count(Counter.SEND_RNR_ERR);
        nakSent |= !has(Quirk.RNR_WAIT_COSTS_RETRIES);
        wasNotReady = true;
        qp.trouble(Step.REFUSE, Severity.WARNING, reason);
        return acknowledge(Aeth.rnr(qp.attribute(QpField.MIN_RNR_TIMER)), packet.psn);
    }

    private Step checkLength(Packet packet) {
        Opcode opcode = packet.opcode;
        if (qp.type.datagram()) {
            return receiving.checkDatagramFits(packet);
        } else if (opcode.last()
                ? packet.payload > qp.mtu() || (packet.payload == 0 && !opcode.first())
                : packet.payload != qp.mtu()) {
            return Fault.WRONG_LENGTH.raise(
                    qp,
                    packet,
                    "a " + opcode.operation().label() + " of " + Words.count(packet.payload, "byte")
                            + " does not fit a path MTU of " + qp.mtu());
        }
        return opcode.family() == Family.SEND ? Step.EXECUTE : Step.CHECK_KEY;
    }

    private Step checkKey(Packet packet) {
        if (packet.opcode.first()) {
            boolean atomic = packet.opcode.family() == Family.ATOMIC;
            address = packet.address;
            base = 0;
            left = atomic ? Long.BYTES : packet.dmaLength;
            length = atomic ? length : left;
            // Nothing may be assumed about the key of an empty transfer.
            key = left == 0 ? 0 : packet.rkey;
            if (left == 0) {
                return Step.EXECUTE;
            } else if (atomic && (address & 7) != 0) {
                return Fault.INVALID_REQUEST.raise(qp, packet, "an atomic's address must be a multiple of 8");
            }
        }
        String refusal = resolveKey(key, address, left, rights(packet));
        if (refusal != null) {
            return Fault.NO_ACCESS.raise(qp, packet, refusal);
        } else if (packet.opcode.family() == Family.WRITE && packet.payload != Math.min(left, qp.mtu())) {
            return Fault.WRONG_LENGTH.raise(
                    qp,
                    packet,
                    Words.count(packet.payload, "byte") + " came where " + Math.min(left, qp.mtu()) + " were due");
        }
        return Step.EXECUTE;
    }

    /** Finds the {@link #region} and {@link #base} for an access; returns why it is refused, or null. */
    @Nullable
    String resolveKey(int key, long address, int left, int rights) {
        Region target;
        base = 0;
        if (Window.isWindowKey(key)) {
            Window window = qp.device().window(qp.world, key);
            String refusal = Window.refusal(window, key, qp, rights);
            if (window == null || refusal != null) {
                return refusal;
            }
            base = window.base();
            long offset = address + base - window.address;
            if ((offset < 0 || offset + left > window.length) && !qp.quirk(Quirk.WINDOW_BOUNDS_UNCHECKED)) {
                return Denial.BOUNDS.to(qp, "the access does not lie within " + window.title());
            }
            target = qp.world.read(window.region, Region.class);
        } else {
            target = qp.region(key, rights);
            if (target == null) {
                return Region.refusal(key, qp, rights, address, left);
            }
        }
        region = target;
        return target.holds(address + base, left) ? null : target.outside(qp, address + base, left);
    }

    private Step execute(Packet packet) {
        Opcode opcode = packet.opcode;
        Family family = opcode.family();
        if (family == Family.READ) {
            msn = Psn.next(msn);
            return Step.REPLY_TO_READ;
        } else if (family == Family.ATOMIC) {
            return Step.REPLY_TO_ATOMIC;
        } else if (family == Family.SEND) {
            if (!receiving.fill(packet)) {
                return Step.DONE;
            }
        } else if (packet.payload > 0) {
            requireNonNull(region).write(qp.world, address + base, packet.data, packet.offset, packet.payload);
            address += packet.payload;
            left -= packet.payload;
        }
        String refusal = opcode.has(Header.IETH) ? Window.invalidate(qp, packet.invalidateKey) : null;
        if (refusal != null) {
            return Fault.CANNOT_INVALIDATE.raise(qp, packet, refusal);
        }
        executed(packet);
        return opcode.last() && (family == Family.SEND || opcode.has(Header.IMMDT))
                ? Step.COMPLETE_RECEIVE
                : afterExecuting(packet);
    }

    void executed(Packet packet) {
        msn = packet.opcode.last() ? Psn.next(msn) : msn;
        open = packet.opcode.last() ? null : packet.opcode.family();
        psn = Psn.next(packet.psn);
        acknowledgedPsn = psn;
    }

    private Step completeReceive(Packet packet) {
        return receiving.complete(packet, WcStatus.SUCCESS) ? afterExecuting(packet) : Fault.overrun(qp);
    }

    private Step afterExecuting(Packet packet) {
        return packet.ackRequest ? Step.ACKNOWLEDGE : Step.DONE;
    }

    private Step handleDuplicate(Packet packet) {
        Family family = packet.opcode.family();
        if (family == Family.READ || family == Family.ATOMIC) {
            return replies.repeat(packet);
        }
        boolean stale = acknowledgedPsn != psn && qp.quirk(Quirk.DUPLICATE_ACK_STALE);
        return acknowledge(Aeth.ACK, Psn.previous(stale ? acknowledgedPsn : psn));
    }

    Step acknowledge(int syndrome, int forPsn) {
        qp.send(response(Operation.ACK, 0, forPsn, syndrome), qp.attributes());
        return Step.DONE;
    }

    Packet response(Operation operation, int payload, int forPsn, int syndrome) {
        Packet packet = qp.wire.fabric().blank(Opcode.of(Service.RC, operation), payload);
        packet.destQp = qp.attribute(QpField.DEST_QP_NUM) & Psn.MASK;
        packet.psn = forPsn;
        packet.syndrome = syndrome;
        packet.msn = msn;
        return packet;
    }

    private static int rights(Packet packet) {
        Family family = packet.opcode.family();
        return family == Family.WRITE
                ? Access.REMOTE_WRITE.bit()
                : family == Family.READ
                        ? Access.REMOTE_READ.bit()
                        : family == Family.ATOMIC ? Access.REMOTE_ATOMIC.bit() : 0;
    }

    private String detail(Step step, Packet packet) {
        return switch (step) {
            case CHECK_PSN ->
                qp.type.datagram() ? "a datagram's does not matter" : packet.psn + " came, " + psn + " is expected";
            case CHECK_SEQUENCE, CHECK_OPERATION, EXECUTE ->
                packet.opcode.operation().label();
            case CHECK_LENGTH -> Quantities.bytes(packet.payload);
            case CHECK_KEY ->
                "rkey "
                        + Resource.hex(packet.opcode.first() ? packet.rkey : key)
                                .display();
            case ACKNOWLEDGE, HANDLE_DUPLICATE -> "PSN " + packet.psn;
            default -> "";
        };
    }
}
