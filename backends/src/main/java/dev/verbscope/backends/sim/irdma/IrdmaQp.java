package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Denial;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.Fault;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.backends.sim.transport.Srq;
import dev.verbscope.backends.sim.transport.Step;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A QP that runs from its context. A modify call only builds the driver's copy of those bytes; the device reads them
 * when a command tells it to, and the transport is configured from what it read.
 */
final class IrdmaQp extends Qp {
    static final String CONTEXT = "QP context";

    private final Settings settings;
    /** Neither is changed once it is here, so forks share them. */
    private FieldBytes driversCopy;

    private FieldBytes context;
    /** As the driver keeps it: INVALID until the first modify, although the device has created the QP in IDLE. */
    private HardwareState hardware = HardwareState.INVALID;

    private QpAttributes asked = QpAttributes.ZERO;
    private boolean flushed;
    private boolean pastedTaken;
    /** Why no packet of this QP can reach a peer, if none can. */
    private @Nullable String unroutable;

    private int pkey;
    private int version;
    private int latestSender;
    private String latestTrouble = "";
    private Denial latestDenial = Denial.KEY;
    private int fullCq = Verbs.NONE;
    private @Nullable Failure latestFailure;
    /** The codes for the next failed send and receive. */
    private Failure.Flush sendCode = Failure.Flush.GENERAL_ERR;

    private Failure.Flush receiveCode = Failure.Flush.GENERAL_ERR;

    IrdmaQp(Blueprint blueprint, Settings settings) {
        super(blueprint);
        this.settings = settings;
        context = new FieldBytes(settings.generation().contextLayout, Context.BYTES);
        driversCopy = context;
        ((SendImage) sendQueue.image()).signalAll(blueprint.request().signalAll());
    }

    void created() {
        build(Context.fresh(settings, this, driver.limits().portMtu()));
        load(0);
        Commands.createQp(this);
    }

    @Override
    protected void checkModify(QpAttributes given, int mask) {
        int most = settings.generation().incomingReads;
        if (QpAttribute.MAX_DEST_RD_ATOMIC.in(mask) && given.get(QpField.MAX_DEST_RD_ATOMIC) > most) {
            throw new VerbsException(Errno.EINVAL, "max_dest_rd_atomic may be at most " + most);
        } else if (QpAttribute.STATE.in(mask) && given.state() == QpState.INIT && hardware == HardwareState.ERROR) {
            world.blame(Quirk.RESET_IS_FINAL);
            throw new VerbsException(Errno.EINVAL, "RESET left the hardware in ERROR, from which no command leads");
        }
    }

    @Override
    protected void take(QpAttributes given, int mask) {
        asked = given;
        configure(given, mask & (QpAttribute.PORT.bit() | QpAttribute.PKEY_INDEX.bit()));
    }

    @Override
    protected void modified(QpState from, int mask) {
        HardwareState next = HardwareState.of(state());
        boolean moves = QpAttribute.STATE.in(mask);
        if (moves && next == hardware && (next == HardwareState.ERROR || next == HardwareState.SQD)) {
            return;
        }
        boolean commanded = moves
                && (next == HardwareState.RTS
                        || (next != hardware && (state() != QpState.RESET || hardware != HardwareState.INVALID)));
        FieldBytes built = Context.modified(settings, this, driversCopy, asked, mask);
        Bytes pasted = settings.pasted();
        boolean pasting = pasted != null && !pastedTaken && state() == QpState.RTS;
        blameFor(mask, commanded);
        pastedTaken |= pasting;
        build(pasted != null && pasting ? new FieldBytes(built.layout().id(), pasted.toArray()) : built);
        if (commanded) {
            // The device takes each PSN once, on the step that starts its direction; after that they are its own.
            load((next == HardwareState.RTR || pasting ? QpAttribute.RQ_PSN.bit() : 0)
                    | (next == HardwareState.RTS && hardware == HardwareState.RTR ? QpAttribute.SQ_PSN.bit() : 0));
            command(next, QpAttribute.MAX_QP_RD_ATOMIC.in(mask));
        }
    }

    private void blameFor(int mask, boolean commanded) {
        int rights = Flag.mask(Access.REMOTE_READ, Access.REMOTE_WRITE);
        if (!commanded && (mask & ~QpAttribute.STATE.bit()) != 0) {
            world.blame(Quirk.CHANGE_WAITS_FOR_COMMAND);
        } else if (QpAttribute.ACCESS_FLAGS.in(mask) && (asked.get(QpField.QP_ACCESS_FLAGS) & rights) != rights) {
            world.blame(Quirk.ACCESS_NEVER_WITHDRAWN);
        } else if (settings.generation() == Generation.GEN2
                && (QpAttribute.TIMEOUT.in(mask) || QpAttribute.MIN_RNR_TIMER.in(mask))) {
            world.blame(Quirk.TIMERS_IGNORED);
        }
    }

    private void command(HardwareState next, boolean readLimitGiven) {
        hardware = next;
        Commands.modifyQp(this, next, readLimitGiven);
        if (next == HardwareState.SQD) {
            ControlQueue.of(this).report(this, "QP_SUSPEND_COMPLETE", Failure.Source.RSVD, 0, next, Severity.NOTICE);
        }
        boolean ends = next == HardwareState.SQD || (next == HardwareState.ERROR && state() != QpState.RESET);
        if (ends && !flushed) {
            flushed = true;
            if (next == HardwareState.SQD) {
                world.blame(Quirk.SQD_FLUSHES);
            } else if (latestFailure == Failure.LLP_TOO_MANY_RNRS && sendCode == Failure.Flush.GENERAL_ERR) {
                world.blame(Quirk.RNR_EXHAUSTION_LOOKS_FLUSHED);
            }
            Commands.flush(this, sendCode, receiveCode);
        }
        if (next == HardwareState.SQD) {
            flushQueues();
        }
    }

    private void build(FieldBytes built) {
        driversCopy = built;
        if (world.count(EventKind.DUMP, Severity.INFO)) {
            world.emit(world.event(id(), "The driver builds the QP's context").structure(built.structure(CONTEXT)));
        }
        world.follow();
    }

    /** The device reads the driver's copy: every setting that has changed, and the PSNs in a mask. */
    private void load(int psns) {
        context = driversCopy;
        Bytes address = Context.address(context, "destipaddr");
        Integer peer = settings.sides().get(address);
        boolean reachable = peer != null && peer != side();
        QpAttributes running = attributes();
        QpAttributes next = Context.attributes(
                settings, context, peer != null && reachable ? running.with(Device.gidOf(peer)) : running);
        int changed = QpAttribute.AV.bit() | psns;
        for (QpField field : QpField.values()) {
            QpAttribute attribute = field.attribute();
            boolean psn = field == QpField.SQ_PSN || field == QpField.RQ_PSN;
            changed |= attribute != null && !psn && next.get(field) != running.get(field) ? attribute.bit() : 0;
        }
        configure(next, changed);
        pkey = (int) context.get("pkey");
        version = (int) context.get("roce_tver");
        if (!reachable && type == QpType.RC) {
            unroutable = "no other host has the address " + Literals.ip(address.toArray());
        } else {
            unroutable = context.get("destportnum") == Context.ROCE_PORT
                    ? null
                    : "nothing listens on UDP port " + context.get("destportnum");
        }
    }

    /** The device's context as it is now, with the PSNs that traffic has moved. */
    private FieldBytes live() {
        FieldBytes live = Context.setSendPsns(context.copy(), requester.psn).set("epsn", responder.psn);
        return type == QpType.RC ? live.set("psnuna", completer.psn).set("psnmax", requester.highestPsn) : live;
    }

    @Override
    public void perform(Op op) {
        if (!op.name().equals("edit_context")) {
            super.perform(op);
            return;
        }
        ContextEdit edit = ContextEdit.of(op, live());
        if (edit.movesSendPsns() && !sendQueue.isEmpty()) {
            throw refuse(
                    "edit_context",
                    new VerbsException(Errno.EBUSY, "the send PSNs can be moved only while the send queue is empty"));
        }
        driversCopy = edit.after();
        load((edit.movesSendPsns() ? QpAttribute.SQ_PSN.bit() : 0)
                | (edit.changes("epsn") ? QpAttribute.RQ_PSN.bit() : 0));
        if (world.count(EventKind.MODIFY, Severity.NOTICE)) {
            world.emit(edit.event(world, id()));
        }
        wake(SENDING);
    }

    @Override
    public void send(Packet packet, QpAttributes path) {
        packet.pkey = pkey;
        packet.version = version;
        if (unroutable == null) {
            Statistic.count(this, packet, true);
            super.send(packet, path);
            return;
        }
        count(Statistic.NO_ROUTE, 1);
        if (world.count(EventKind.DROP, Severity.WARNING)) {
            world.emit(world.event(id(), "Lost: " + packet.summary() + ", as " + unroutable)
                    .field(Keys.LOST, Value.flag(true))
                    .field(Keys.REASON, Value.text(unroutable)));
        }
    }

    @Override
    protected @Nullable String refusal(Packet packet) {
        String refusal = super.refusal(packet);
        if (refusal != null) {
            return refusal;
        } else if (((packet.pkey ^ pkey) & 0x7fff) != 0) {
            return "its partition is " + Quantities.hex(packet.pkey) + ", and the QP's " + Quantities.hex(pkey);
        }
        return packet.version == 0 ? null : "its transport version is " + packet.version;
    }

    @Override
    protected void accept(Packet packet) {
        latestSender = packet.from;
        Statistic.count(this, packet, false);
        super.accept(packet);
    }

    @Override
    protected void checkSend(SendRequest request) {
        if (request.opcode().isAtomic() && !settings.atomics()) {
            throw new VerbsException(Errno.EINVAL, "this " + settings.generation() + " device has no atomics");
        }
    }

    @Override
    public void trouble(Step step, Severity severity, String reason) {
        latestTrouble = severity == Severity.ERROR || step == Step.REFUSE ? reason : latestTrouble;
        super.trouble(step, severity, reason);
    }

    @Override
    protected void denied(Denial denial) {
        latestDenial = denial;
    }

    @Override
    protected void overran(Cq cq) {
        fullCq = cq.handle();
    }

    @Override
    protected void refusing(Fault fault) {
        boolean ofReceive = fault == Fault.RECEIVE_TOO_SMALL || fault == Fault.BAD_RECEIVE;
        breakDown(
                Failure.of(fault, latestDenial),
                ofReceive ? Failure.Source.RQ : Failure.Source.IN_RR_WR,
                ofReceive && srq == Verbs.NONE ? quantum(true, receiveQueue.head()) : 0,
                "it refused a request, as " + latestTrouble);
    }

    /** A failure reaches the application only as a flush, whose first completion has the code that the driver chose. */
    @Override
    protected Completion completing(Completion wc, boolean receive) {
        if (wc.status() == WcStatus.SUCCESS) {
            return wc;
        } else if (wc.status() != WcStatus.WR_FLUSH_ERR) {
            int index = receive && srq != Verbs.NONE
                    ? 0
                    : quantum(receive, (receive ? receiveQueue : sendQueue).head() - 1);
            breakDown(
                    Failure.of(wc.status(), receive, latestDenial),
                    receive ? Failure.Source.RQ : Failure.Source.SQ,
                    index,
                    receive ? "a datagram did not fit its receive" : latestTrouble);
        }
        Failure.Flush code = receive ? receiveCode : sendCode;
        receiveCode = receive ? Failure.Flush.GENERAL_ERR : receiveCode;
        sendCode = receive ? sendCode : Failure.Flush.GENERAL_ERR;
        return new Completion(
                wc.id(), code.status, wc.opcode(), 0, 0, 0, number, 0, Failure.Flush.MAJOR << 16 | code.code());
    }

    /** There is no SQE. What comes here without having been reported is a CQ that has overrun. */
    @Override
    public void fail(QpState to, String reason) {
        if (hardware != HardwareState.ERROR) {
            if (fullCq != Verbs.NONE) {
                Cq cq = world.read(fullCq, Cq.class);
                ControlQueue.of(this)
                        .report(cq, "CQ_OPERATION_ERROR", Failure.Source.CQ, 0, HardwareState.INVALID, Severity.ERROR);
            }
            breakDown(Failure.LCE_QP_CATASTROPHIC, Failure.Source.RSVD, 0, reason);
        }
        super.fail(QpState.ERR, reason);
    }

    /** The device reports an event; the driver moves the QP to ERR, has it flushed, and tells the application. */
    private void breakDown(Failure failure, Failure.Source source, int index, String reason) {
        if (hardware == HardwareState.ERROR) {
            return;
        }
        ControlQueue.of(this).report(this, failure.name(), source, index, hardware, Severity.ERROR);
        latestFailure = failure;
        sendCode = source == Failure.Source.SQ ? failure.flush(settings.generation()) : sendCode;
        receiveCode = source == Failure.Source.RQ ? failure.flush(settings.generation()) : receiveCode;
        FieldBytes built = driversCopy.copy();
        if (source == Failure.Source.RQ && settings.generation() == Generation.GEN2) {
            built.set("err_rq_idx_valid", true).set("err_rq_idx", index);
        }
        build(built);
        context = built;
        command(HardwareState.ERROR, false);
        super.fail(QpState.ERR, reason);
        world.blame(Quirk.EVERY_FAILURE_IS_AN_EVENT);
        super.raise(failure.event);
    }

    /** The driver derives a QP's error events from the device's own, in {@link #breakDown}. */
    @Override
    public void raise(AsyncEventType event) {
        if (!event.isError() || event == AsyncEventType.QP_LAST_WQE_REACHED) {
            super.raise(event);
        }
    }

    @Override
    protected long sendTag(Completion wc, SendWork work, long position) {
        return CompletionImage.sendTag(quantum(false, position), SendImage.opcode(work));
    }

    @Override
    protected long receiveTag(Completion wc, long position, boolean solicited) {
        return CompletionImage.receiveTag(quantum(true, position), solicited, srq != Verbs.NONE, latestSender);
    }

    private int quantum(boolean receive, long position) {
        if (!receive) {
            return sendQueue.image().slot(position);
        }
        return ((ReceiveImage) (srq == Verbs.NONE
                                ? receiveQueue
                                : world.read(srq, Srq.class).queue())
                        .image())
                .quantum(position);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // they are one object once the device has read the driver's copy
    protected ObjectState describe(World reader, Values.Builder shown) {
        ObjectState plain = super.describe(reader, shown);
        HardwareState state = hardware == HardwareState.INVALID ? HardwareState.IDLE : hardware;
        Values attributes = plain.attributes().with(Keys.HARDWARE_STATE, new Value.Named(state.name(), state.code()));
        if (type == QpType.RC
                && (settings.generation() == Generation.GEN2 || (pastedTaken && context.get("localacktimeout") == 0))) {
            attributes = attributes.with(
                    Keys.NOTE,
                    Value.text(
                            settings.generation() == Generation.GEN2
                                    ? "GEN2's context has no ACK timeout and no RNR timer. The fixed 67 ms and 0.64 ms here are our model."
                                    : "The context's ACK timeout is not filled in. The 67 ms here is our model."));
        }
        Structure live = live().structure(CONTEXT);
        return plain.withAttributes(attributes)
                .withStructures(
                        driversCopy == context
                                ? List.of(live)
                                : List.of(live, driversCopy.structure("Driver's copy, not yet read")));
    }

    @Override
    protected long freeze() {
        return super.freeze() + 2 * Context.BYTES;
    }
}
