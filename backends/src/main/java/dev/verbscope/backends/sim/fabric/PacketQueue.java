package dev.verbscope.backends.sim.fabric;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A growing queue of packets, each with a number of the owner's choosing. Changes near either end are cheap. */
public final class PacketQueue {
    private static final @Nullable Packet[] NO_PACKETS = {};
    private static final long[] NO_NOTES = {};

    private @Nullable Packet[] packets = NO_PACKETS;
    private long[] notes = NO_NOTES;
    private int head;
    private int size;

    public PacketQueue copy() {
        var copy = new PacketQueue();
        for (int place = 0; place < size; place++) {
            copy.add(get(place), note(place));
        }
        return copy;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public Packet get(int place) {
        return requireNonNull(packets[slot(place)]);
    }

    public long note(int place) {
        return notes[slot(place)];
    }

    public void set(int place, Packet packet, long note) {
        packets[slot(place)] = packet;
        notes[slot(place)] = note;
    }

    public void add(Packet packet, long note) {
        if (size == packets.length) {
            grow();
        }
        set(size++, packet, note);
    }

    public void insert(int place, Packet packet, long note) {
        add(packet, note);
        if (place < size / 2) {
            head = slot(-1);
            for (int at = 0; at < place; at++) {
                set(at, get(at + 1), note(at + 1));
            }
        } else {
            for (int at = size - 1; at > place; at--) {
                set(at, get(at - 1), note(at - 1));
            }
        }
        set(place, packet, note);
    }

    public Packet remove(int place) {
        Packet packet = get(place);
        for (int at = place; at > 0; at--) {
            set(at, get(at - 1), note(at - 1));
        }
        packets[head] = null;
        head = slot(1);
        size--;
        return packet;
    }

    /** About the bytes that the packets take. */
    public long weight() {
        long weight = 0;
        for (int place = 0; place < size; place++) {
            weight += 200 + get(place).payload;
        }
        return weight;
    }

    private int slot(int place) {
        return (head + place) & (packets.length - 1);
    }

    private void grow() {
        @Nullable Packet[] more = new Packet[Math.max(2, 2 * size)];
        var moreNotes = new long[more.length];
        for (int place = 0; place < size; place++) {
            more[place] = get(place);
            moreNotes[place] = note(place);
        }
        packets = more;
        notes = moreNotes;
        head = 0;
    }
}
