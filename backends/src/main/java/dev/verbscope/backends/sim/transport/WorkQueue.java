package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.model.timeline.Ring;
import org.jspecify.annotations.Nullable;

/** The entries of a send, receive or completion queue, with their bytes. The bytes stay until a slot is used again. */
public final class WorkQueue<E> {
    /** The first position that has not been sent in full. */
    public long started;
    /** Whether the entry there is partly sent, or partly filled. */
    public boolean midway;

    private final int capacity;
    private final int mask;
    private final QueueImage<E> image;
    private Table<E> entries;
    private long head;
    private long tail;
    private long wipedAt;

    WorkQueue(int capacity, QueueImage<E> image) {
        this(capacity, image, new Table<>());
    }

    private WorkQueue(int capacity, QueueImage<E> image, Table<E> entries) {
        this.capacity = capacity;
        this.image = image;
        this.entries = entries;
        mask = capacity == 0 ? 0 : 2 * Integer.highestOneBit(capacity) - 1;
    }

    WorkQueue<E> copy() {
        var copy = new WorkQueue<>(capacity, image.copy(), entries.copy());
        copy.started = started;
        copy.midway = midway;
        copy.head = head;
        copy.tail = tail;
        copy.wipedAt = wipedAt;
        return copy;
    }

    public QueueImage<E> image() {
        return image;
    }

    public int capacity() {
        return capacity;
    }

    /** The position of the oldest entry. */
    public long head() {
        return head;
    }

    /** The position of the next entry to be added. */
    public long tail() {
        return tail;
    }

    /** The {@link #tail} when the queue was last wiped. */
    public long wipedAt() {
        return wipedAt;
    }

    public int size() {
        return (int) (tail - head);
    }

    public boolean isEmpty() {
        return head == tail;
    }

    public boolean hasRoom(E entry) {
        return size() < capacity && image.hasRoom(entry);
    }

    /** Whether two positions share a slot, which is all that a driver that keeps ring indices can tell. */
    public boolean sameSlot(long one, long other) {
        return ((one ^ other) & mask) == 0;
    }

    /** What a position's slot holds; null unless it is in the queue, or was {@link #set} since. */
    public @Nullable E get(long position) {
        return entries.get((int) position & mask);
    }

    /** The oldest entry, of which there must be one. */
    public E first() {
        return requireNonNull(get(head));
    }

    /** Replaces an entry, and leaves its bytes alone. */
    public void set(long position, E entry) {
        entries.set((int) position & mask, entry);
    }

    public void add(E entry) {
        set(tail, entry);
        image.write(tail++, entry);
    }

    public E remove() {
        E entry = first();
        entries.set((int) head & mask, null);
        image.consumed(head++);
        return entry;
    }

    /** Forgets every entry and clears the bytes; positions go on counting. */
    public void wipe() {
        head = tail;
        wipedAt = tail;
        midway = false;
        entries = new Table<>();
        image.wipe();
    }

    public Ring describe(String name) {
        return image.describe(name, this);
    }

    long freeze() {
        // Entries come and go with the pages that they are written to, and take about as much.
        long bytes = image.freeze();
        return 256 + bytes + Math.min(bytes, 160L * size());
    }
}
