package dev.verbscope.backends.sim.congestion;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.Sender;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Header;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Route;

/** One QP's congestion control, as a sender and as a receiver. It is a member of its QP, and is copied with it. */
public final class Control {
    /** A QP, as its congestion control sees it. */
    public interface Owner extends Sender {
        int mtu();

        /** The side that it is connected to. */
        int peerSide();

        int peerQpn();

        /** The handle of a part that all QPs of its device share, made by {@link #newDeviceState}. */
        int deviceState();
    }

    private final Offer offer;
    private final Algorithm algorithm;
    /** The handle of its {@link Context}, which it gets when it first sends. */
    private int context = Verbs.NONE;

    private long notifyFrom;
    /** What the latest request met on its way here, for the answer to tell. */
    private boolean marked;

    private float load;

    private long marksReceived;
    private long notificationsSent;
    private long notificationsReceived;

    Control(Offer offer, Algorithm algorithm) {
        this.offer = offer;
        this.algorithm = algorithm;
    }

    public static int newDeviceState(World world) {
        return world.add(new Destinations()).handle();
    }

    public Control copy() {
        var copy = new Control(offer, algorithm);
        copy.context = context;
        copy.notifyFrom = notifyFrom;
        copy.marked = marked;
        copy.load = load;
        copy.marksReceived = marksReceived;
        copy.notificationsSent = notificationsSent;
        copy.notificationsReceived = notificationsReceived;
        return copy;
    }

    /** Whether the window has room for a request. The acknowledgement that makes room wakes the QP anyway. */
    public boolean windowOpen(World world, Owner qp, int inFlight) {
        return !algorithm.windowed() || context(world, qp).open(inFlight);
    }

    /** As {@link Fabric#admits}. A window does not hold read responses back; the reader's does. */
    public boolean admits(World world, Owner qp, int task, boolean request) {
        return (!request && algorithm.windowed()) || context(world, qp).admits(qp, task);
    }

    /** Sees each packet just before it is sent. */
    public void sending(World world, Owner qp, Packet packet) {
        boolean request = packet.opcode.request();
        if (request || packet.opcode.family() == Operation.Family.READ_RESPONSE) {
            packet.ecn = Headers.ECT;
            if (request || !algorithm.windowed()) {
                context(world, qp).sent(packet);
            }
        }
        if (algorithm.windowed() && request) {
            packet.ackRequest = true;
        } else if (algorithm.windowed()) {
            packet.backwardCongestion = marked;
            packet.load = load;
            marked = false;
        }
    }

    /** Sees each packet that has arrived, and tells whether it was for congestion control alone. */
    public boolean arrived(World world, Owner qp, Packet packet) {
        if (packet.opcode.operation() == Operation.CNP) {
            notified(world, qp);
            return true;
        }
        boolean congested = packet.ecn == Headers.CONGESTED;
        marksReceived += congested ? 1 : 0;
        if (!algorithm.windowed()) {
            if (congested && world.now() >= notifyFrom) {
                notify(world, qp, packet);
            }
        } else if (packet.opcode.request()) {
            marked |= congested;
            load = packet.load;
        } else if (packet.nak() == null) {
            context(world, qp).answered(packet, congested || packet.backwardCongestion);
        }
        return false;
    }

    private void notify(World world, Owner qp, Packet marker) {
        notifyFrom = world.now() + offer.tuning.notificationGap();
        notificationsSent++;
        Packet cnp = Fabric.of(world).blank(Opcode.CNP, 0);
        cnp.destQp = marker.opcode.has(Header.DETH) ? marker.sourceQp : qp.peerQpn();
        cnp.backwardCongestion = true;
        Route came = marker.route;
        var back =
                new Route(came.destination(), came.source(), came.sourcePort(), came.trafficClass(), came.hopLimit());
        Fabric.of(world).send(qp, marker.from, back, cnp);
    }

    private void notified(World world, Owner qp) {
        notificationsReceived++;
        if (!algorithm.windowed()) {
            Context own = context(world, qp);
            own.notified();
            if (world.count(EventKind.STEP, Severity.INFO)) {
                long rate = (long) (own.rate() * 1e9);
                world.emit(world.event(qp.id(), algorithm + " cuts the rate to " + Quantities.bitRate((double) rate))
                        .field(Keys.MACHINE, Value.text("requester"))
                        .field(Keys.STEP, Value.text("CUT_RATE"))
                        .field("rate", new Value.Quantity(rate, Unit.BITS_PER_SECOND)));
            }
        }
    }

    private Context context(World world, Owner qp) {
        if (context == Verbs.NONE) {
            Integer shared = algorithm == Algorithm.DIP
                    ? world.read(qp.deviceState(), Destinations.class).contexts.get(qp.peerSide())
                    : null;
            context = shared != null
                    ? shared
                    : world.add(newContext(Fabric.of(world), qp)).handle();
            if (algorithm == Algorithm.DIP) {
                world.edit(qp.deviceState(), Destinations.class).contexts.set(qp.peerSide(), context);
            }
            world.edit(context, Context.class).join(qp);
        }
        return world.edit(context, Context.class);
    }

    private Context newContext(Fabric fabric, Owner qp) {
        return switch (algorithm) {
            case DCQCN, DIP -> new Dcqcn(fabric.gigabits(qp.side()), offer.tuning);
            case LDCP -> new Ldcp(Path.of(fabric, qp.side(), qp.mtu()));
            case HC3 -> new Hc3(Path.of(fabric, qp.side(), qp.mtu()));
        };
    }

    /** Adds to its QP's description. */
    public ObjectState describe(World reader, ObjectState qp) {
        Values.Builder attributes =
                qp.attributes().toBuilder().put("congestion", algorithm.name()).put(Keys.NOTE, algorithm.note);
        Values.Builder gauges = qp.gauges().toBuilder();
        if (context != Verbs.NONE) {
            Context own = reader.read(context, Context.class);
            own.gauges(gauges);
            if (algorithm == Algorithm.DIP) {
                attributes.put("qps_sharing_context", Value.count(own.users()));
            }
        }
        Values.Builder counters =
                qp.counters().toBuilder().put("np_ecn_marked_roce_packets", Value.count(marksReceived));
        if (!algorithm.windowed()) {
            counters.put(Symptom.CNP.counter(), Value.count(notificationsSent))
                    .put("rp_cnp_handled", Value.count(notificationsReceived));
        }
        return offer.withRequest(
                qp.withAttributes(attributes.build())
                        .withCounters(counters.build())
                        .withGauges(gauges.build()),
                algorithm);
    }
}
