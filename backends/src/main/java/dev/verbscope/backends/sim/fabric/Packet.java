package dev.verbscope.backends.sim.fabric;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.packet.PacketFields;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Route;
import org.jspecify.annotations.Nullable;

/** A packet with its payload. Once sent it may belong to checkpoints too, so only a copy may be changed. */
public final class Packet extends Headers implements Cloneable {
    /** Describes the packets of a transport that is not RoCE, and only borrows its header fields. */
    public interface Dialect {
        String summary(Packet packet);

        void addFields(Event.Builder event, Packet packet);
    }

    private static final byte[] NO_DATA = {};

    /** Holds the payload from {@link #offset} on. It may be a whole page of the sender's memory. */
    public byte[] data = NO_DATA;

    public int offset;

    @SuppressWarnings("NullAway.Init")
    public Route route;
    /** The sides. */
    public int from;

    public int to;
    /** The handle of the QP that sent it. */
    public int sender;
    /** The handle of the QP that it is for, if its sender knew it. */
    public int receiver = Verbs.NONE;

    public long number;
    /** The index of the event of its sending. */
    public long event;

    /** What will happen to it in its turn. */
    public Fate fate = Fate.DELIVERED;
    /** Whether it is a request that was sent before. */
    public boolean again;
    /** Whether it is the second copy of a duplicated packet. */
    public boolean echo;

    /** How much longer than the shortest its way through the fabric takes. */
    public long detourNanos;

    public @Nullable Dialect dialect;

    /** Whether it is doomed because a switch had no room for it. */
    boolean overflowed;
    /** The load of the switch port that it, or the request that it answers, went out by. This is not on the wire. */
    public float load;

    /** The epoch in which the fabric may use it again once it is delivered; 0 if someone keeps it. */
    long epoch;

    private byte[] room = NO_DATA;

    Packet() {}

    /** Leaves all but what {@link Fabric#send} sets as in a new one. */
    @Override
    protected void clear() {
        super.clear();
        offset = 0;
        receiver = Verbs.NONE;
        again = false;
        detourNanos = 0;
        dialect = null;
        load = 0;
    }

    /** Makes {@link #data} an array of its own, for the sender to fill. */
    public void makeRoom() {
        room = room.length < payload ? new byte[payload] : room;
        data = room;
    }

    /** Its receiver needs it after {@link Receiver#receive} has returned. */
    public void keep(World world) {
        if (epoch == world.epoch()) {
            epoch = 0;
        }
    }

    Packet copy() {
        try {
            var copy = (Packet) clone();
            copy.epoch = 0;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** An event about this packet, seen from one end. */
    public Event.Builder event(EventKind kind, String summary, @Nullable ObjectId subject, @Nullable ObjectId peer) {
        Event.Builder built = Event.of(kind, summary).subject(subject).field(Keys.PACKET, Value.number(number));
        if (dialect == null) {
            PacketFields.add(built, this);
        } else {
            dialect.addFields(built, this);
        }
        if (again && kind == EventKind.PACKET) {
            built.field(Keys.RETRANSMISSION, Value.flag(true));
        }
        return peer == null ? built : built.field(Keys.PEER, new Value.Link(peer));
    }

    public String summary() {
        return dialect == null ? PacketFields.summary(this) : dialect.summary(this);
    }
}
