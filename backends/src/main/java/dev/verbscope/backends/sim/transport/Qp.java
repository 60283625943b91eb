package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.congestion.Control;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Route;
import dev.verbscope.model.wire.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue pair: its state, its queues, and two tasks. The sending task runs the {@link Requester} and then the
 * {@link Completer}, and the receiving task the {@link Responder}, each until a whole pass finds nothing to do.
 * A driver may override the protected methods.
 */
public class Qp extends Resource implements Control.Owner {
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

    final Service service;
    final boolean signalAll;
    /** Null if it has no congestion control. */
    @Nullable
    Control control;

    boolean draining;
    /** The event of the latest change of state. */
    long stateEvent = Event.NO_CAUSE;
    /** The send queue's slots before this position have had their completions polled. */
    long released;

    private final int side;
    private final int port;
    private QpState state = QpState.RESET;
    private QpAttributes attributes = FRESH;
    private int mtu = Mtu.bytes(1);
    private @Nullable Route route;
    // Every packet needs these. A part that is being edited stays the same object for as long as this one does.
    private @Nullable Fabric editedFabric;
    private @Nullable Port editedPort;
    private @Nullable Region editedRegion;
    /** For each task, bits that say it is queued, must make one more pass, and waits for the fabric. */
    private int queued;

    private int armed;
    private int parked;
    private long packetsSent;
    private long bytesSent;
    private long packetsSentAgain;

    public Qp(Blueprint blueprint) {
        super(blueprint.device(), ObjectKind.QP, blueprint.number(), blueprint.name());
        Verbs.QpRequest request = blueprint.request();
        side = blueprint.device().side;
        port = blueprint.device().port;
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

    public final long packetsSentAgain() {
        return packetsSentAgain;
    }

    public final Device device() {
        return world.read(device, Device.class);
    }

    public final Fabric fabric() {
        if (editedFabric == null) {
            editedFabric = Fabric.of(world);
        }
        return editedFabric;
    }

    private Port port() {
        if (editedPort == null) {
            editedPort = world.edit(port, Port.class);
        }
        return editedPort;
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
        port().count(counter);
    }

    /** Adds to one of the port's counters that only this driver has. */
    public final void count(Enum<?> counter, long amount) {
        port().add(counter, amount);
    }

    /** The scenario asks for {@link #query}. Emit control commands here. */
    public void queried() {}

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
        route = null;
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

    @Override
    public final void resume(int task) {
        parked &= ~(1 << task);
        wake(task);
    }

    /** Whether a task may send now; if not, it is woken when it may. */
    public final boolean maySend(int task) {
        boolean request = task == SENDING;
        if (control != null && request && !control.windowOpen(world, this, Psn.compare(requester.psn, completer.psn))) {
            return false;
        }
        if (!waitsForFabric(task)
                && ((control != null && !control.admits(world, this, task, request)) || !fabric().admits(this, task))) {
            parked |= 1 << task;
        }
        return !waitsForFabric(task);
    }

    final boolean waitsForFabric(int task) {
        return (parked & (1 << task)) != 0;
    }

    /** Sends a packet along a path: the QP's own attributes, or an address handle's. */
    public void send(Packet packet, QpAttributes path) {
        if (route == null || route.destination().low() != path.destination().low()) {
            Address source = Address.ipv4(device().gid().ipv4());
            Address destination = Address.ipv4(path.destination().ipv4());
            int trafficClass = path.get(QpField.TRAFFIC_CLASS);
            int hops = path.get(QpField.HOP_LIMIT);
            route = type.datagram()
                    ? Route.of(source, destination, number, trafficClass, hops)
                    : Route.between(source, destination, number, packet.destQp, trafficClass, hops);
        }
        if (control != null) {
            control.sending(world, this, packet);
        }
        packetsSent++;
        bytesSent += packet.payload;
        packetsSentAgain += packet.again ? 1 : 0;
        port().sent(packet);
        fabric().send(this, Device.sideOf(path.destination()), route, packet);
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

    /** Takes the oldest request from the send queue, and completes it if it is signaled or failed; false on overrun. */
    public final boolean retire(WcStatus status) {
        long position = sendQueue.head();
        SendWork work = sendQueue.remove();
        // A driver may look at a used slot again. Checkpoints need not keep the whole request for that.
        sendQueue.set(position, status == WcStatus.SUCCESS ? SendWork.SPENT : work);
        return completeSend(work, position, status);
    }

    /** As {@link #retire}, for a transport that finishes requests in any order and takes them from the queue itself. */
    public final boolean completeSend(SendWork work, long position, WcStatus status) {
        world.progress++;
        Completion wc = Completion.failed(work.request.id(), status, number);
        if (status == WcStatus.SUCCESS) {
            if (!signalAll && !work.has(SendFlag.SIGNALED)) {
                return true;
            }
            int flags =
                    work.opcode().hasImmediate() && quirk(Quirk.SENDER_COMPLETES_WITH_IMM) ? WcFlag.WITH_IMM.bit() : 0;
            wc = new Completion(
                    work.request.id(), status, work.opcode().completion(), work.length, flags, 0, number, 0, 0);
        }
        Completion reported = completing(wc, false);
        return world.edit(sendCq, Cq.class)
                .push(this, reported, false, position, false, sendTag(reported, work, position));
    }

    /** Writes a receive's completion; false on overrun. */
    public final boolean completeReceive(Completion wc, long position, boolean solicited) {
        Completion reported = completing(wc, true);
        return world.edit(receiveCq, Cq.class)
                .push(this, reported, true, position, solicited, receiveTag(reported, position, solicited));
    }

    /** Hears which check of a key failed, before the failure that follows from it. */
    protected void denied(Denial denial) {}

    /** Hears that one of its completions found no room, before the failure that follows from it. */
    protected void overran(Cq cq) {}

    /** Tells of a step that went wrong, which then is the cause of what follows. */
    public void trouble(Step step, Severity severity, String reason) {
        if (world.count(EventKind.STEP, severity)) {
            world.emit(step.event(this, reason).field(Keys.REASON, Value.text(reason)));
        }
        world.follow();
    }

    final @Nullable String refuses(Packet packet) {
        if (packet.opcode.operation() == Operation.CNP) {
            return control == null ? "the QP has no congestion control" : null;
        }
        return refusal(packet);
    }

    final void arrived(Packet packet) {
        if (control != null && control.arrived(world, this, packet)) {
            fabric().recycle(packet);
        } else {
            accept(packet);
        }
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
        if (packet.opcode.request()) {
            responder.requests.add(packet, world.cause);
            wake(RECEIVING);
        } else {
            count(Counter.ACK_DEFERRED);
            completer.responses.add(packet, world.cause);
            wake(SENDING);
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

    /** Refuses a modify call before the shared checks see it. */
    protected void screenModify(QpAttributes given, int mask) {}

    /** Takes a modify call's attributes. A driver whose device runs from a context puts them there instead. */
    protected void take(QpAttributes given, int mask) {
        configure(given, mask);
    }

    /** The responder refuses a request in a way that will fail the QP. */
    protected void refusing(Fault fault) {}

    /** What this driver's bytes for a completion need beyond the completion itself; see {@link Cq.Entry#tag}. */
    protected long sendTag(Completion wc, SendWork work, long position) {
        return 0;
    }

    protected long receiveTag(Completion wc, long position, boolean solicited) {
        return 0;
    }

    /** Hands back every request of both queues, and stays in its state. */
    protected final void flushQueues() {
        while (!sendQueue.isEmpty()) {
            retire(WcStatus.WR_FLUSH_ERR);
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

    /** For a transport of the driver's own: a peer's write or read of a region; returns why it is refused, or null. */
    protected final @Nullable String accessRemotely(int key, long address, byte[] data, int count, boolean write) {
        Region region = device().region(world, key);
        String refusal = Region.refusal(region, key, this, (write ? Access.REMOTE_WRITE : Access.REMOTE_READ).bit());
        if (region == null || refusal != null) {
            return refusal;
        } else if (!region.holds(address, count)) {
            return region.outside(this, address, count);
        } else if (write) {
            region.write(world, address, data, 0, count);
        } else {
            region.read(world, address, data, 0, count);
        }
        return null;
    }

    /** Refuses a modify call that the shared checks have passed. */
    protected void checkModify(QpAttributes given, int mask) {}

    /** A modify call has taken effect, and its event comes next. Emit control commands here. */
    protected void modified(QpState from, int mask) {}

    /** The QP has moved to ERR or SQE by itself, and the event comes next. */
    protected void failed(String reason) {}

    /** Refuses a send that the shared checks have passed. */
    protected void checkSend(SendRequest request) {}

    protected void checkReceive(ReceiveRequest request) {}

    /** The completion as this driver writes it: with a vendor's code, say. */
    protected Completion completing(Completion wc, boolean receive) {
        return wc;
    }

    /** The local ACK timeout in nanoseconds, or 0 for none. */
    protected long ackTimeout() {
        return type == QpType.RC ? Aeth.ackTimeoutNanos(attribute(QpField.TIMEOUT)) : 0;
    }

    /** Does an operation that only this driver knows. */
    public void perform(Op op) {
        throw op.node().error("the " + driver.name() + " engine has no operation " + op.name());
    }

    private void forgetEdited() {
        editedFabric = null;
        editedPort = null;
        editedRegion = null;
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
            if (gone() || !pass(task)) {
                boolean again = (armed & (1 << task)) != 0;
                armed &= ~(1 << task);
                if (!again) {
                    queued &= ~(1 << task);
                    return false;
                }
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
        Values counters = Values.builder()
                .put("sent_packets", Value.count(packetsSent))
                .put("sent_payload_bytes", Value.bytes(bytesSent))
                .put("retransmitted_packets", Value.count(packetsSentAgain))
                .build();
        Ring sends = sendQueue.describe("SQ");
        return super.describe(reader, QpDescription.attributes(reader, this, shown))
                .withCounters(counters)
                .withGauges(Values.of("outstanding_sends", Value.count(sendQueue.size())))
                .withRings(srq == Verbs.NONE ? List.of(sends, receiveQueue.describe("RQ")) : List.of(sends));
    }

    @Override
    final ObjectState completed(World reader, ObjectState described) {
        return control == null ? described : control.describe(reader, described);
    }

    @Override
    final int[] uses() {
        return srq == Verbs.NONE ? new int[] {pd, sendCq, receiveCq} : new int[] {pd, sendCq, receiveCq, srq};
    }

    @Override
    protected void unshare() {
        forgetEdited();
        control = control == null ? null : control.copy();
        sendQueue = sendQueue.copy();
        receiveQueue = receiveQueue.copy();
        requester = requester.copy(this);
        completer = completer.copy(this);
        responder = responder.copy(this);
    }

    @Override
    protected long freeze() {
        forgetEdited();
        return 768 + sendQueue.freeze() + receiveQueue.freeze() + responder.requests.weight();
    }
}
