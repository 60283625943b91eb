package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.congestion.Control;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Address;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import dev.verbscope.model.wire.Route;
import org.jspecify.annotations.Nullable;

/** Where a QP meets the fabric: when it may send, the way that its packets take, and what it lets in. */
public final class Wire extends Machine {
    /** Null if the QP has no congestion control. */
    @Nullable
    Control control;

    private final int port;
    /** For each task, a bit that says it waits to be resumed. */
    private int parked;

    private long packetsSent;
    private long bytesSent;
    private long packetsSentAgain;

    // The way of the latest packet, which the next one nearly always takes too.
    private @Nullable Route route;
    private @Nullable QpAttributes path;
    private int side;
    private int qpn;
    private int receiver = Verbs.NONE;

    // Every packet needs these. A part that is being edited stays the same object for as long as the QP does.
    private @Nullable Fabric editedFabric;
    private @Nullable Port editedPort;

    Wire(Qp qp, int port) {
        super(qp);
        this.port = port;
    }

    Wire copy(Qp owner) {
        var copy = (Wire) cloneFor(owner);
        copy.control = control == null ? null : control.copy();
        copy.forgetEdited();
        return copy;
    }

    void forgetEdited() {
        editedFabric = null;
        editedPort = null;
    }

    void forgetRoute() {
        route = null;
        path = null;
    }

    public long packetsSentAgain() {
        return packetsSentAgain;
    }

    /** Whether a task may send now; if not, it is woken when it may. */
    public boolean maySend(int task) {
        if (control != null
                && task == Qp.SENDING
                && !control.windowOpen(qp.world, qp, Psn.compare(qp.requester.psn, qp.completer.psn))) {
            return false;
        } else if (waits(task)) {
            return false;
        }
        boolean admitted = (control == null || control.admits(qp.world, qp, task, task == Qp.SENDING))
                && fabric().admits(qp, task);
        parked |= admitted ? 0 : 1 << task;
        return admitted;
    }

    boolean waits(int task) {
        return (parked & (1 << task)) != 0;
    }

    void resume(int task) {
        parked &= ~(1 << task);
    }

    @SuppressWarnings("ReferenceEquality") // an equal path that is another object only costs a look
    void send(Packet packet, QpAttributes along) {
        if (along != path || packet.destQp != qpn) {
            findWay(packet, along);
        }
        if (control != null) {
            control.sending(qp.world, qp, packet);
        }
        packetsSent++;
        bytesSent += packet.payload;
        packetsSentAgain += packet.again ? 1 : 0;
        port().sent(packet);
        packet.receiver = receiver;
        fabric().send(qp, side, requireNonNull(route), packet);
    }

    private void findWay(Packet packet, QpAttributes along) {
        if (route == null || route.destination().low() != along.destination().low()) {
            Address source = Address.ipv4(qp.device().gid().ipv4());
            Address destination = Address.ipv4(along.destination().ipv4());
            int trafficClass = along.get(QpField.TRAFFIC_CLASS);
            int hops = along.get(QpField.HOP_LIMIT);
            route = qp.type.datagram()
                    ? Route.of(source, destination, qp.number, trafficClass, hops)
                    : Route.between(source, destination, qp.number, packet.destQp, trafficClass, hops);
        }
        path = along;
        side = Device.sideOf(along.destination());
        qpn = packet.destQp;
        receiver = fabric().endpoint(qp.world, side).qp(qpn);
    }

    void receive(Packet packet, boolean corrupt) {
        World world = qp.world;
        if (qp.gone()) {
            qp.device().unclaimed(world, packet, corrupt);
            return;
        }
        String refusal = packet.opcode.operation() != Operation.CNP
                ? qp.refusal(packet)
                : control == null ? "the QP has no congestion control" : null;
        if (refusal == null && corrupt) {
            refusal = WireKeys.WRONG_ICRC;
        } else if (refusal == null) {
            port().received(packet);
        }
        Device.tellArrival(world, qp.device, packet);
        if (refusal != null) {
            qp.device().discard(world, packet, Severity.WARNING, refusal);
        } else if (control == null || !control.arrived(world, qp, packet)) {
            qp.accept(packet);
        }
    }

    Values counters() {
        return Values.builder()
                .put("sent_packets", Value.count(packetsSent))
                .put("sent_payload_bytes", Value.bytes(bytesSent))
                .put("retransmitted_packets", Value.count(packetsSentAgain))
                .build();
    }

    Port port() {
        if (editedPort == null) {
            editedPort = qp.world.edit(port, Port.class);
        }
        return editedPort;
    }

    public Fabric fabric() {
        if (editedFabric == null) {
            editedFabric = Fabric.of(qp.world);
        }
        return editedFabric;
    }
}
