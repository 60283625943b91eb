package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.congestion.Control;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.Receiver;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue pair: its state, its queues, and two tasks. The sending task runs the {@link Requester} and then the
 * {@link Completer}, and the receiving task the {@link Responder}, each until a whole pass finds nothing to do.
 * A driver may override its {@link QpHooks}, and the methods here that are not final.
 */
public class Qp extends QpHooks implements Control.Owner, Receiver {
    /** What a QP is made from; the request has the sizes that were granted. */
    public record Blueprint(Device device, int number, String name, Verbs.QpRequest request) {}

    public static final int SENDING = 0;
    public static final int RECEIVING = 1;

    /** The kinds of timer; a subclass may use those above. */
    protected static final int ACK_TIMER = 0;

    protected static final int RNR_TIMER = 1;

    private static final int PASSES_AT_A_TIME = 64;
    private static final QpAttributes FRESH = QpAttributes.ZERO.with(QpField.PATH_MTU, 1);

    public final QpType type;
    public final QpCapacity capacity;
    /** Handles; {@code srq} may be {@link Verbs#NONE}. */
    public final int pd;

    public final int sendCq;
    public final int receiveCq;
    public final int srq;

    public WorkQueue<SendWork> sendQueue;
    /** Empty and without room if the QP has an SRQ. */
    public WorkQueue<ReceiveRequest> receiveQueue;

    public Requester requester = new Requester(this);
    public Completer completer = new Completer(this);
    public Responder responder = new Responder(this);
    public Wire wire;

    final Service service;
    final boolean signalAll;

    boolean draining;
    /** The event of the latest change of state. */
    long stateEvent = Event.NO_CAUSE;
    /** The send queue's slots before this position have had their completions polled. */
    long released;

    private final int side;
    private QpState state = QpState.RESET;
    private QpAttributes attributes = FRESH;
    private int mtu = Mtu.bytes(1);
    /** Every packet needs one. A part that is being edited stays the same object for as long as this one does. */
    private @Nullable Region editedRegion;
    /** For each task, bits that say it is queued, and that it must make one more pass. */
    private int queued;

    private int armed;

    public Qp(Blueprint blueprint) {
        super(blueprint.device(), blueprint.number(), blueprint.name());
        Verbs.QpRequest request = blueprint.request();
        side = blueprint.device().side;
        wire = new Wire(this, blueprint.device().port);
        type = request.type();
        service = type == QpType.RC ? Service.RC : type == QpType.UC ? Service.UC : Service.UD;
        capacity = request.capacity();
        pd = request.pd();
        sendCq = request.sendCq();
        receiveCq = request.receiveCq();
        srq = request.srq();
        signalAll = request.signalAll();
        int receives = srq == Verbs.NONE ? capacity.receiveRequests() : 0;
        sendQueue = new WorkQueue<>(capacity.sendRequests(), driver.sendImage(capacity));
        receiveQueue = new WorkQueue<>(
                receives, driver.receiveImage(receives, srq == Verbs.NONE ? capacity.receiveSges() : 0));
    }

    public final QpState state() {
        return state;
    }

    /** As last set; see {@link #query} for the PSNs of now. */
    public final QpAttributes attributes() {
        return attributes;
    }

    public final int attribute(QpField field) {
        return attributes.get(field);
    }

    /** The path MTU in bytes. */
    @Override
    public final int mtu() {
        return mtu;
    }

    @Override
    public final int peerSide() {
        return Device.sideOf(attributes.destination());
    }

    @Override
    public final int peerQpn() {
        return attribute(QpField.DEST_QP_NUM) & Psn.MASK;
    }

    @Override
    public final int deviceState() {
        if (device().congestion == Verbs.NONE) {
            world.edit(device, Device.class).congestion = Control.newDeviceState(world);
        }
        return device().congestion;
    }

    @Override
    public final int side() {
        return side;
    }

    public final Device device() {
        return world.read(device, Device.class);
    }

    /** The living region with a key, if it gives this QP some rights; else null, and {@link Region#refusal} says why. */
    final @Nullable Region region(int key, int rights) {
        Region region = editedRegion;
        if (region == null || region.key != key || region.gone()) {
            region = device().region(world, key);
            if (region == null || region.key != key) {
                return null;
            }
            region = world.edit(region.handle(), Region.class);
            editedRegion = region;
        }
        return region.pd == pd && (region.access & rights) == rights ? region : null;
    }

    public final void count(Counter counter) {
        wire.port().count(counter);
    }

    /** Adds to one of the port's counters that only this driver has. */
    public final void count(Enum<?> counter, long amount) {
        wire.port().add(counter, amount);
    }

    public QpAttributes query() {
        return attributes
                .with(state)
                .with(QpField.CUR_QP_STATE, state.code())
                .with(QpField.SQ_PSN, requester.psn)
                .with(QpField.RQ_PSN, responder.psn)
                .with(QpField.SQ_DRAINING, draining ? 1 : 0);
    }

    /** Sets the attributes that a mask selects, except the state, with no check and no event. */
    public final void configure(QpAttributes given, int mask) {
        attributes = attributes.merge(given, mask);
        mtu = Math.max(Mtu.bytes(1), Mtu.bytes(attribute(QpField.PATH_MTU)));
        wire.forgetRoute();
        requester.configure(mask);
        completer.configure(mask);
        responder.configure(mask);
    }

    /** The request at a position of the send queue, to be changed; a wiped slot reads as an empty write. */
    public final SendWork work(long position) {
        SendWork work = sendQueue.get(position);
        if (work == null || work.epoch != world.epoch()) {
            work = work == null ? new SendWork(SendWork.BLANK, world.epoch()) : work.copy(world.epoch());
            sendQueue.set(position, work);
        }
        return work;
    }

    /** Has a task run, or pass once more if it is about to. */
    public final void wake(int task) {
        if ((queued & (1 << task)) == 0) {
            queued |= 1 << task;
            world.schedule(handle(), task);
        } else {
            armed |= 1 << task;
        }
    }

    /** Runs the receiving task on one request, which spares it two queues. Nothing else may be waiting to run. */
    private void respondAtOnce(Packet request) {
        queued |= 1 << RECEIVING;
        responder.handle(request);
        if (passesAgain(RECEIVING)) {
            world.scheduleFirst(handle(), RECEIVING);
        }
    }

    /** A task has found nothing more to do, and so ends unless it was woken meanwhile. */
    private boolean passesAgain(int task) {
        boolean again = (armed & (1 << task)) != 0;
        armed &= ~(1 << task);
        queued &= again ? -1 : ~(1 << task);
        return again;
    }

    @Override
    public final void resume(int task) {
        wire.resume(task);
        wake(task);
    }

    /** Sends a packet along a path: the QP's own attributes, or an address handle's. */
    public void send(Packet packet, QpAttributes path) {
        wire.send(packet, path);
    }

    @Override
    public final void receive(Packet packet, boolean corrupt) {
        wire.receive(packet, corrupt);
    }

    /** Moves to ERR or SQE by itself, and has the queues flushed. */
    public void fail(QpState to, String reason) {
        QpState from = state;
        if (from != to) {
            enter(to);
            failed(reason);
            if (world.count(EventKind.STATE_CHANGE, Severity.ERROR)) {
                world.emit(transition(from, ": " + reason).field(Keys.REASON, Value.text(reason)));
            }
            stateEvent = world.follow();
        }
        wake(RECEIVING);
        wake(SENDING);
    }

    /** Tells of a step that went wrong, which then is the cause of what follows. */
    public void trouble(Step step, Severity severity, String reason) {
        if (world.count(EventKind.STEP, severity)) {
            world.emit(step.event(this, reason).field(Keys.REASON, Value.text(reason)));
        }
        world.follow();
    }

    /** Why an arriving packet is dropped before any machine sees it, or null. */
    protected @Nullable String refusal(Packet packet) {
        if (state.before(packet.opcode.request() ? QpState.RTR : QpState.RTS)) {
            return "the QP is only in " + state;
        } else if (type.datagram()) {
            return packet.qkey == attribute(QpField.QKEY)
                    ? null
                    : "its Q_Key is " + hex(packet.qkey).display() + ", and the QP's "
                            + hex(attribute(QpField.QKEY)).display();
        }
        return packet.from == Device.sideOf(attributes.destination()) ? null : "it does not come from the QP's peer";
    }

    /** Takes an arriving packet, whose event is the world's cause. */
    protected void accept(Packet packet) {
        if (!packet.opcode.request()) {
            count(Counter.ACK_DEFERRED);
            packet.keep(world);
            completer.responses.add(packet, world.cause);
            wake(SENDING);
        } else if (world.idle() && responder.needsOnePass(packet)) {
            respondAtOnce(packet);
        } else {
            packet.keep(world);
            responder.requests.add(packet, world.cause);
            wake(RECEIVING);
        }
    }

    /** One pass of a task; true if it got anything done, so that another is due. */
    protected boolean pass(int task) {
        if (task == RECEIVING) {
            return responder.pass();
        }
        boolean sent = requester.pass();
        return completer.pass() || sent;
    }

    /** The event of the latest change of state, which a flush follows from. */
    protected final long stateEvent() {
        return stateEvent;
    }

    /** Tells of a refused call, and returns its exception. */
    protected final VerbsException refuse(String call, VerbsException cause) {
        return SimVerbs.refuse(world, id(), call, cause);
    }

    /** Takes a modify call's attributes. A driver whose device runs from a context puts them there instead. */
    protected void take(QpAttributes given, int mask) {
        configure(given, mask);
    }

    /** Hands back every request of both queues, and stays in its state. */
    protected final void flushQueues() {
        while (!sendQueue.isEmpty()) {
            Completions.retire(this, WcStatus.WR_FLUSH_ERR);
        }
        requester.restart();
        requester.configure(QpAttribute.MAX_QP_RD_ATOMIC.bit());
        completer.reset();
        completer.psn = requester.psn;
        draining = false;
        if (srq == Verbs.NONE) {
            responder.receiving.flush();
        }
    }

    /** For a transport of the driver's own: nothing is under way, so a drain in SQD is over. */
    protected final void idle() {
        if (draining) {
            requester.drained(true);
        }
    }

    /** The local ACK timeout in nanoseconds, or 0 for none. */
    protected long ackTimeout() {
        return type == QpType.RC ? Aeth.ackTimeoutNanos(attribute(QpField.TIMEOUT)) : 0;
    }

    final void enter(QpState next) {
        state = next;
        world.edit(host, Host.class).announce(Rig.STATES);
    }

    final void release(long position) {
        released = Math.max(released, position);
    }

    final Event.Builder transition(QpState from, String detail) {
        return world.event(id(), from + " → " + state + detail)
                .field(Keys.FROM, Value.text(from.name()))
                .field(Keys.TO, Value.text(state.name()));
    }

    @Override
    protected final boolean run(int task) {
        for (int passes = 0; passes < PASSES_AT_A_TIME; passes++) {
            if ((gone() || !pass(task)) && !passesAgain(task)) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected boolean timer(int kind, long time, boolean lastThing) {
        return kind == ACK_TIMER ? completer.timers.ackDue(time, lastThing) : completer.timers.rnrDue(time, lastThing);
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder shown) {
        Ring sends = sendQueue.describe("SQ");
        return super.describe(reader, QpDescription.attributes(reader, this, shown))
                .withCounters(wire.counters())
                .withGauges(Values.of("outstanding_sends", Value.count(sendQueue.size())))
                .withRings(srq == Verbs.NONE ? List.of(sends, receiveQueue.describe("RQ")) : List.of(sends));
    }

    @Override
    final ObjectState completed(World reader, ObjectState described) {
        Control control = wire.control;
        return control == null ? described : control.describe(reader, described);
    }

    @Override
    final int[] uses() {
        return srq == Verbs.NONE ? new int[] {pd, sendCq, receiveCq} : new int[] {pd, sendCq, receiveCq, srq};
    }

    @Override
    protected void unshare() {
        editedRegion = null;
        wire = wire.copy(this);
        sendQueue = sendQueue.copy();
        receiveQueue = receiveQueue.copy();
        requester = requester.copy(this);
        completer = completer.copy(this);
        responder = responder.copy(this);
    }

    @Override
    protected long freeze() {
        editedRegion = null;
        wire.forgetEdited();
        return 768 + sendQueue.freeze() + receiveQueue.freeze() + responder.requests.weight();
    }
}
