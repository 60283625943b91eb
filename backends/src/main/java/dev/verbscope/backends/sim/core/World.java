package dev.verbscope.backends.sim.core;

import static java.util.Objects.requireNonNull;

import dev.verbscope.model.timeline.Event;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * All the state of a simulation, in {@link Part}s, with a virtual clock and one queue of tasks. One thread runs a
 * world. A fork shares every part until one of the two edits it, so it costs little, and a world that no longer runs
 * may be read and forked by any thread.
 */
public final class World extends Trace {
    private static final AtomicLong EPOCHS = new AtomicLong();
    private static final int RECENT = 128;
    private static final int KIND_BITS = 3;
    private static final int HANDLE_BITS = 22;

    /** Whether something awaits the application: a completion, an event or a new state. */
    public boolean news;
    /** The event at which the present operation began. */
    public long operation = Event.NO_CAUSE;
    /** Why the present operation would never end, once that is plain. */
    public @Nullable String stuck;
    /** Rises whenever a request gets further, to tell a slow run from an endless one. */
    public long progress;

    /** A packet looks up some twenty parts, nearly always the same ones. Readers may race here harmlessly. */
    private final @Nullable Part[] recent = new Part[RECENT];

    private Table<Part> parts;
    private int size;
    private int destroyed;
    private final IntQueue tasks;
    private final TimerHeap timers;
    private long timersSet;
    private long epoch = EPOCHS.incrementAndGet();
    private IntQueue edited = new IntQueue();
    private int sizeAtEpoch;

    public World() {
        parts = new Table<>();
        tasks = new IntQueue();
        timers = new TimerHeap();
    }

    private World(World from) {
        super(from);
        news = from.news;
        operation = from.operation;
        stuck = from.stuck;
        progress = from.progress;
        parts = from.parts.copy();
        size = from.size;
        sizeAtEpoch = from.size;
        destroyed = from.destroyed;
        tasks = from.tasks.copy();
        timers = from.timers.copy();
        timersSet = from.timersSet;
    }

    /** A world at the same point. If this one is to run on, call {@link #freeze} before it does. */
    public World fork() {
        return new World(this);
    }

    /** Leaves every part as it is for the forks made so far; returns about how many bytes that keeps alive. */
    public long freeze() {
        long weight = 16L * timers.size() + 4L * tasks.size() + size / 16;
        for (IntQueue handles = newEpoch(); !handles.isEmpty(); ) {
            int handle = handles.remove();
            long own = read(handle, Part.class).freeze();
            weight += handle < sizeAtEpoch ? own : 0;
        }
        sizeAtEpoch = size;
        parts = parts.copy();
        return weight;
    }

    /** Starts {@link #edited} afresh, and returns what it was. Call it between steps only. */
    public IntQueue newEpoch() {
        IntQueue handles = edited;
        edited = new IntQueue();
        epoch = EPOCHS.incrementAndGet();
        return handles;
    }

    /** The handles of the parts added or edited in this epoch. */
    public IntQueue edited() {
        return edited;
    }

    /** Something that was made in this epoch belongs to no fork, and may be changed in place. */
    public long epoch() {
        return epoch;
    }

    public int size() {
        return size;
    }

    public int destroyed() {
        return destroyed;
    }

    public <T extends Part> T add(T part) {
        part.handle = size++;
        own(part);
        return part;
    }

    public void destroy(int handle) {
        edit(handle, Part.class).gone = true;
        destroyed++;
    }

    public <T extends Part> T read(int handle, Class<T> type) {
        return type.cast(part(handle));
    }

    /** The part, to be changed. The reference is good until the step ends. */
    public <T extends Part> T edit(int handle, Class<T> type) {
        Part part = part(handle);
        return type.cast(part.epoch == epoch ? part : own(part.copy()));
    }

    /** As {@link #edit(int, Class)}, and quicker, from any copy of the part that this world has given out. */
    @SuppressWarnings("unchecked")
    public <T extends Part> T edit(T known) {
        return known.epoch == epoch ? known : (T) edit(known.handle, Part.class);
    }

    /** Queues a call of {@link Part#run}, with a task from 0 to 7. Tasks take no time, and each runs until it is done. */
    public void schedule(int handle, int task) {
        tasks.add(handle << KIND_BITS | task);
    }

    /** As {@link #schedule}, for a task that has begun, and so goes on before any other. */
    public void scheduleFirst(int handle, int task) {
        tasks.addFirst(handle << KIND_BITS | task);
    }

    public boolean idle() {
        return tasks.isEmpty();
    }

    /** Runs the first task a little; false if there is none. */
    public boolean work() {
        if (idle()) {
            return false;
        }
        int task = tasks.get(0);
        if (!edit(task >>> KIND_BITS, Part.class).run(task & ((1 << KIND_BITS) - 1))) {
            tasks.remove();
        }
        return true;
    }

    /** Has {@link Part#timer} called at a time, with a kind from 0 to 7. */
    public void setTimer(int handle, int kind, long time) {
        timers.add(time, timersSet++ << (HANDLE_BITS + KIND_BITS) | (long) handle << KIND_BITS | kind);
    }

    /** No timer fires before this time. */
    public long firstTimer() {
        return timers.size() > 0 ? timers.firstTime() : Part.NEVER;
    }

    /** Fires the first timer that is due by a time and has an effect; false, with the clock unmoved, if none has. */
    public boolean fireTimer(long limit) {
        while (timers.size() > 0 && timers.firstTime() <= limit) {
            long time = timers.firstTime();
            long tag = timers.remove();
            long before = now;
            advance(time);
            Part part = edit((int) (tag >>> KIND_BITS) & ((1 << HANDLE_BITS) - 1), Part.class);
            if (!part.gone && part.timer((int) tag & ((1 << KIND_BITS) - 1), time, limit == Part.NEVER)) {
                return true;
            }
            now = before;
        }
        return false;
    }

    public void advance(long time) {
        now = Math.max(now, time);
    }

    private Part part(int handle) {
        Part part = recent[handle & (RECENT - 1)];
        if (part == null || part.handle != handle) {
            part = requireNonNull(parts.get(handle));
            recent[handle & (RECENT - 1)] = part;
        }
        return part;
    }

    private Part own(Part part) {
        recent[part.handle & (RECENT - 1)] = part;
        part.epoch = epoch;
        part.world = this;
        parts.set(part.handle, part);
        edited.add(part.handle);
        return part;
    }
}
