package dev.verbscope.model.timeline;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A timeline in memory that a source appends to: {@link #put} and {@link #remove} objects, then {@link #append} the
 * event that those changes belong to. One thread at a time may write; several share it by holding a lock of their own
 * from the first put to the append. Beyond its budget of memory, the oldest events age out.
 */
public final class Journal extends GrowingTimeline {
    public static final long DEFAULT_BUDGET = 256L << 20;
    private static final int BATCH = 512;

    private record Entry(Event event, Snapshot after, List<Change> changes, long weight) {}

    private final long budget;
    private final List<Entry> entries = new ArrayList<>();
    private Snapshot beforeFirst = Snapshot.EMPTY;
    private long weight;
    private volatile long first;
    private volatile long end;

    private final Set<ObjectId> touched = new LinkedHashSet<>();
    private Snapshot committed = Snapshot.EMPTY;
    private Snapshot pending = Snapshot.EMPTY;

    public Journal(Source source) {
        this(source, DEFAULT_BUDGET);
    }

    /** {@code budget} is roughly the bytes of heap that history may take, beyond one whole state. */
    public Journal(Source source, long budget) {
        this(source, budget, 0, Snapshot.EMPTY);
    }

    /** A journal whose first event will have the index {@code first}, and follow the state {@code before}. */
    public Journal(Source source, long budget, long first, Snapshot before) {
        super(source);
        this.budget = budget;
        beginAt(first, before);
    }

    /** Sets where a journal that has no events yet begins, for a source that learns it late. */
    public synchronized void beginAt(long index, Snapshot before) {
        if (!entries.isEmpty()) {
            throw new IllegalStateException("the journal has begun already");
        }
        first = index;
        end = index;
        beforeFirst = before;
        committed = before;
        pending = before;
    }

    /** The writer's view: the latest state, with the changes that wait for their event. */
    public Snapshot current() {
        return pending;
    }

    /** Adds or replaces an object, and any parents that it lacks. Putting what is there already costs nothing. */
    public void put(ObjectState object) {
        ObjectState known = pending.object(object.id()).orElse(null);
        if (object.equals(known)) {
            return;
        }
        ObjectId parent = object.id().parent();
        if (known == null && parent != null && pending.object(parent).isEmpty()) {
            put(ObjectState.of(parent));
        }
        pending = pending.with(object);
        touched.add(object.id());
    }

    /** Removes an object and all that lies under it. */
    public void remove(ObjectId id) {
        pending.children(id).forEach(this::remove);
        pending = pending.without(id);
        touched.add(id);
    }

    /** Appends an event with the changes made since the last one, and returns its index. */
    public long append(Event.Builder event) {
        return append(event.at(end));
    }

    /** As {@link #put} of each and then {@link #append}; faster for many. */
    public long append(Event.Builder event, List<ObjectState> objects) {
        if (!touched.isEmpty()) {
            objects.forEach(this::put);
            return append(event);
        }
        var changes = new ArrayList<Change>(objects.size());
        pending = pending.withAll(objects, changes::add);
        return commit(event.at(end), changes);
    }

    /** Appends an event whose index is {@link #end}. */
    public long append(Event event) {
        if (event.index() != end) {
            throw new IllegalArgumentException("event " + event.index() + " cannot be appended at " + end);
        }
        var changes = new ArrayList<Change>(touched.size());
        for (ObjectId id : touched) {
            var change = new Change(
                    id, committed.object(id).orElse(null), pending.object(id).orElse(null));
            if (!Objects.equals(change.before(), change.after())) {
                changes.add(change);
            }
        }
        touched.clear();
        return commit(event, changes);
    }

    private long commit(Event event, List<Change> changes) {
        committed = pending;
        add(new Entry(event, pending, List.copyOf(changes), HeapWeights.of(event, changes, pending.size())));
        changed();
        return event.index();
    }

    private synchronized void add(Entry entry) {
        entries.add(entry);
        weight += entry.weight();
        end = entry.event().index() + 1;
        if (weight > budget) {
            ageOut();
        }
    }

    /** Frees an eighth of the budget at a time, so that the list is rarely shifted. The latest event always stays. */
    private void ageOut() {
        int count = 0;
        while (weight > budget - budget / 8 && count < entries.size() - 1) {
            Entry oldest = entries.get(count++);
            weight -= oldest.weight();
            beforeFirst = oldest.after();
        }
        entries.subList(0, count).clear();
        first = entries.getFirst().event().index();
    }

    @Override
    public long first() {
        return first;
    }

    @Override
    public long end() {
        return end;
    }

    @Override
    public synchronized Snapshot stateAt(long index) {
        long last = Math.min(index, end - 1);
        return last < first ? beforeFirst : entries.get((int) (last - first)).after();
    }

    @Override
    public void scan(long from, long to, EventMask wanted, Predicate<Event> visitor) {
        changes(from, to, (event, _) -> !wanted.accepts(event) || visitor.test(event));
    }

    @Override
    public void changes(long from, long to, ChangeVisitor visitor) {
        long limit = Math.min(to, end);
        for (var batch = batch(from, limit); !batch.isEmpty(); ) {
            for (Entry entry : batch) {
                if (!visitor.visit(entry.event(), entry.changes())) {
                    return;
                }
            }
            batch = batch(batch.getLast().event().index() + 1, limit);
        }
    }

    /** A copy, so that a slow visitor never holds up the writer. */
    private synchronized List<Entry> batch(long from, long to) {
        long start = Math.max(from, first);
        if (start >= to) {
            return List.of();
        }
        return new ArrayList<>(entries.subList((int) (start - first), (int) (Math.min(to, start + BATCH) - first)));
    }
}
