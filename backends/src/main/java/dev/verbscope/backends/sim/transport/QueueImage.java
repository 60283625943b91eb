package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Pages;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Ring;
import org.jspecify.annotations.Nullable;

/**
 * A queue's bytes in a driver's own format, written as the transport produces and advances its entries. Positions
 * count entries from the queue's creation and never wrap.
 */
public abstract class QueueImage<E> implements Cloneable {
    private final int length;
    private @Nullable Pages pages;

    protected QueueImage(int length) {
        this.length = length;
    }

    /** The least power of two that is not below a count. */
    public static int roundUp(int count) {
        return count <= 1 ? 1 : Integer.highestOneBit(2 * count - 1);
    }

    /** Writes a new entry. */
    public abstract void write(long position, E entry);

    /** An entry has got further. */
    public void update(long position, E entry) {}

    /** As {@link #update}, when only its place in its buffers has changed. */
    public void transferred(long position, E entry) {
        update(position, entry);
    }

    /** The oldest entry has been taken. */
    public void consumed(long position) {}

    /** False if an entry does not fit although the queue is not at its capacity. */
    public boolean hasRoom(E entry) {
        return true;
    }

    /** Entries are about to be taken; a queue of several rings puts them in the order in which they will be found. */
    public void arrange(WorkQueue<E> queue) {}

    /** The name of the ring that holds the newest entry, for a queue of several. */
    public String latestRing(String queueName) {
        return queueName;
    }

    /** The slot that holds a position's entry, while it is in the queue. */
    public abstract int slot(long position);

    /** The ring as timelines show it. This must change nothing. */
    public abstract Ring describe(String name, WorkQueue<E> queue);

    /** The QP was reset. */
    public void wipe() {
        pages = null;
    }

    /** The ring's memory, which is made when first written. */
    protected final Pages pages() {
        if (pages == null) {
            pages = new Pages(length);
        }
        return pages;
    }

    protected final Bytes bytes() {
        return (pages == null ? new Pages(length) : pages).bytes();
    }

    /** Called on a fresh shallow copy, to replace each mutable member of a subclass with a copy of its own. */
    protected void unshare() {}

    protected long freeze() {
        return pages == null ? 0 : pages.freeze();
    }

    @SuppressWarnings("unchecked")
    final QueueImage<E> copy() {
        try {
            var copy = (QueueImage<E>) clone();
            copy.pages = pages == null ? null : pages.copy();
            copy.unshare();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
