package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.IntQueue;
import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.scenario.PacketTap;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.packet.PacketFields;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Opcode;
import dev.verbscope.model.wire.RoceFrame;
import dev.verbscope.model.wire.Route;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds the packets in flight, in the order in which they will arrive, until the scenario moves them. A subclass
 * decides when a sender may send and when a packet arrives. It is always a world's first part.
 */
public abstract class Fabric extends Part {
    public static final int HANDLE = 0;

    /** The preamble, the frame check sequence and the gap between frames. */
    private static final int FRAMING_BYTES = 24;

    private static final int MOST_SPARE = 1024;
    private static final Packet[] NO_PACKETS = {};

    /** Each with its time of arrival. */
    protected PacketQueue flying = new PacketQueue();

    private int[] endpoints = {};
    private long sent;
    private long lost;
    /** Delivered packets, to be used again while the processor's cache still has them. */
    private Packet[] spare = NO_PACKETS;

    private int spares;
    private @Nullable PacketTap tap;
    private @Nullable World tapped;

    public static Fabric of(World world) {
        return world.edit(HANDLE, Fabric.class);
    }

    /** The fabric that a scenario's setup asks for. */
    public static Fabric create(Scenario scenario) {
        if (scenario.setup().get("switch").present()) {
            return new Switch(scenario);
        }
        boolean linked = scenario.setup().get("link").present()
                || scenario.sides().stream()
                        .anyMatch(side -> side.node().get("speed_gbps").present());
        return linked ? new Links(scenario) : new Cable();
    }

    /** It has been added to its world, which has no other part yet. */
    public void opened() {}

    /** The speed of a side's link, in bits a nanosecond. */
    public abstract double gigabits(int side);

    /** From one side to another, less the time that sending takes. */
    public abstract long latencyNanos();

    /**
     * Whether a task may send a request or a read response now. If not, it is {@link Sender#resume resumed} later.
     * Acknowledgements are sent without asking.
     */
    public abstract boolean admits(Sender sender, int task);

    /** Takes a packet that has just been sent, and sooner or later gives it to {@link #fly}. */
    protected abstract void launch(Packet packet);

    /** A packet has left {@link #flying}; unless it was dropped, its device gets it next. */
    protected void landed(Packet packet, Fate fate) {}

    /** Joins the next side's device. */
    public final void attach(Endpoint endpoint) {
        endpoints = Arrays.copyOf(endpoints, endpoints.length + 1);
        endpoints[endpoints.length - 1] = endpoint.handle();
    }

    public final Endpoint endpoint(World reader, int side) {
        return reader.read(endpoints[side], Endpoint.class);
    }

    /** Shows packets to a tap in this world, and in none of its forks. */
    public final void tap(@Nullable PacketTap next) {
        tap = next;
        tapped = world;
    }

    /** A packet to fill in and {@link #send}, with every other header field clear, and its data still to be given. */
    public final Packet blank(Opcode opcode, int payload) {
        Packet packet = spares == 0 ? new Packet() : spare[--spares];
        packet.clear();
        packet.opcode = opcode;
        packet.payload = payload;
        packet.epoch = world.epoch();
        return packet;
    }

    public final void send(Sender sender, int to, Route route, Packet packet) {
        packet.from = sender.side();
        packet.to = to;
        packet.sender = sender.handle();
        packet.route = route;
        packet.number = sent++;
        packet.event = world.events();
        if (world.count(EventKind.PACKET, PacketFields.severity(packet, packet.again))) {
            world.emit(packet.event(
                    EventKind.PACKET,
                    packet.summary() + (packet.again ? ", sent again" : ""),
                    sender.id(),
                    addressee(packet)));
        }
        if (tap != null && isTapped()) {
            tap.sent(packet.number, world.now(), packet.from, to, route, packet, packet.data, packet.offset);
        }
        launch(packet);
    }

    public final long sent() {
        return sent;
    }

    public final long lost() {
        return lost;
    }

    public final int inFlight() {
        return flying.size();
    }

    public final Packet packet(int place) {
        return flying.get(place);
    }

    public final long arrival(int place) {
        return flying.note(place);
    }

    /** Whether the next packet arrives by a time, with nothing amiss. */
    public final boolean deliversBy(long time) {
        return !flying.isEmpty() && flying.note(0) <= time && flying.get(0).fate == Fate.DELIVERED;
    }

    /** See {@link Rig#placeOf}. */
    public final int placeOf(long number) {
        for (int place = 0; place < flying.size(); place++) {
            if (flying.get(place).number == number) {
                return place;
            }
        }
        return -1;
    }

    /** See {@link Rig#carry}. */
    public final boolean carry(Fate asked, int place) {
        long arrival = flying.note(place);
        Packet packet = flying.remove(place);
        Fate fate = asked == Fate.DELIVERED ? packet.fate : asked;
        world.cause = packet.event;
        landed(packet, fate);
        if (fate == Fate.DROPPED) {
            lose(
                    packet,
                    asked == Fate.DROPPED
                            ? "the scenario dropped it"
                            : packet.overflowed ? "the switch's queue was full" : "the link lost it");
            return false;
        }
        world.advance(arrival);
        report(packet, packet.echo ? Fate.DUPLICATED : fate);
        if (fate == Fate.DUPLICATED) {
            Packet echo = packet.copy();
            echo.fate = Fate.DELIVERED;
            echo.echo = true;
            flying.insert(0, echo, world.now());
        }
        int receiver = packet.receiver != Verbs.NONE
                ? packet.receiver
                : endpoint(world, packet.to).qp(packet.destQp);
        if (receiver == Verbs.NONE) {
            endpoint(world, packet.to).unclaimed(world, packet, fate == Fate.CORRUPTED);
        } else {
            ((Receiver) world.edit(receiver, Part.class)).receive(packet, fate == Fate.CORRUPTED);
        }
        if (fate == Fate.DELIVERED && packet.epoch == world.epoch() && spares < MOST_SPARE) {
            if (spares == spare.length) {
                spare = Arrays.copyOf(spare, 2 * spares + 8);
            }
            spare[spares++] = packet;
        }
        return fate == Fate.DUPLICATED;
    }

    /** See {@link Rig#doom}. */
    public final void doom(Fate fate, int place) {
        Packet packet = flying.get(place).copy();
        packet.fate = fate;
        flying.set(place, packet, flying.note(place));
    }

    /** See {@link Rig#holdBack}. */
    public final boolean holdBack(int place, int behind) {
        if (place >= flying.size() - 1) {
            return false;
        }
        int target = (int) Math.min((long) place + behind, flying.size() - 1);
        long arrival = flying.note(target);
        flying.insert(target, flying.remove(place), arrival);
        return true;
    }

    /** Puts a packet in flight, behind all that arrive no later. */
    protected final void fly(Packet packet, long arrival) {
        int place = flying.size();
        if (place == 0 || flying.note(place - 1) <= arrival) {
            flying.add(packet, arrival);
            return;
        }
        for (int low = 0; low < place; ) {
            int middle = (low + place) >>> 1;
            if (flying.note(middle) > arrival) {
                place = middle;
            } else {
                low = middle + 1;
            }
        }
        flying.insert(place, packet, arrival);
    }

    /** Tells of a packet's loss. */
    protected final void lose(Packet packet, String reason) {
        lost++;
        world.cause = packet.event;
        if (world.count(EventKind.DROP, Severity.WARNING)) {
            ObjectId sender = world.read(packet.sender, Part.class).id();
            world.emit(packet.event(EventKind.DROP, "Lost: " + packet.summary(), sender, addressee(packet))
                    .field(Keys.LOST, Value.flag(true))
                    .field(Keys.REASON, Value.text(reason)));
        }
        report(packet, Fate.DROPPED);
    }

    /** The bits that a packet takes on an Ethernet link. */
    public static long bits(Packet packet) {
        return 8L * (RoceFrame.ipv4Length(packet) + FRAMING_BYTES);
    }

    /** Wakes the task that a queue has waited with longest. */
    protected final void resume(IntQueue waiting) {
        int entry = waiting.remove();
        ((Sender) world.edit(entry >>> 3, Part.class)).resume(entry & 7);
    }

    protected static void park(IntQueue waiting, Sender sender, int task) {
        waiting.add(sender.handle() << 3 | task);
    }

    @Override
    protected void unshare() {
        flying = flying.copy();
        spare = NO_PACKETS;
        spares = 0;
    }

    @Override
    protected long freeze() {
        spare = NO_PACKETS;
        spares = 0;
        return flying.weight();
    }

    private ObjectId addressee(Packet packet) {
        return endpoint(world, packet.to).addressee(world, packet.destQp);
    }

    private void report(Packet packet, Fate fate) {
        if (tap != null && isTapped()) {
            tap.moved(packet.number, fate);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isTapped() {
        return tapped == world;
    }
}
