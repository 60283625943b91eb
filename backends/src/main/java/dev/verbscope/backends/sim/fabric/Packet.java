package dev.verbscope.backends.sim.fabric;

import dev.verbscope.model.scenario.Fate;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.packet.PacketFields;
import dev.verbscope.model.wire.Headers;
import dev.verbscope.model.wire.Route;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A packet with its payload. Once sent it may belong to checkpoints too, so change only {@link Fabric#own} ones. */
public final class Packet extends Headers {
    /** Describes the packets of a transport that is not RoCE, and only borrows its header fields. */
    public interface Dialect {
        String summary(Packet packet);

        void addFields(Event.Builder event, Packet packet);
    }

    private static final byte[] NO_DATA = {};

    /** The payload, in its first {@link #payload} bytes. */
    public byte[] data = NO_DATA;

    @SuppressWarnings("NullAway.Init")
    public Route route;
    /** The sides. */
    public int from;

    public int to;
    /** The handle of the QP that sent it. */
    public int sender;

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

    long epoch;

    Packet() {}

    Packet copy(long owner) {
        var copy = new Packet();
        copy.copyFrom(this);
        copy.data = Arrays.copyOf(data, payload);
        copy.route = route;
        copy.from = from;
        copy.to = to;
        copy.sender = sender;
        copy.number = number;
        copy.event = event;
        copy.fate = fate;
        copy.again = again;
        copy.echo = echo;
        copy.overflowed = overflowed;
        copy.load = load;
        copy.detourNanos = detourNanos;
        copy.dialect = dialect;
        copy.epoch = owner;
        return copy;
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
