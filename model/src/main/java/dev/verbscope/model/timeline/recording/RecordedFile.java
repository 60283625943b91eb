package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.GrowingTimeline;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;

/** A recording of any length: an index of its frames, and the few blocks that were looked at last. */
final class RecordedFile extends GrowingTimeline {
    private static final int BLOCKS_KEPT = 4;
    private static final int STATES_KEPT = 32;
    /** With this many key frames in a range, a chart is drawn from them and nothing is replayed. */
    private static final int KEYS_FOR_A_CHART = 32;

    private record Place(long offset, Block.Summary summary) {}

    // Not a channel, which a cancelled task's interrupt would close for everyone.
    private final RandomAccessFile file;
    /** Reads from the file's position. */
    private final FileInputStream frames;

    private final NavigableMap<Long, Place> blocks = new ConcurrentSkipListMap<>();
    private final NavigableMap<Long, Long> keyOffsets = new ConcurrentSkipListMap<>();
    private final Map<Long, List<Event>> listed = recent(BLOCKS_KEPT);
    private final Map<Long, Journal> replayed = recent(BLOCKS_KEPT);
    private final Map<Long, Snapshot> statesBefore = recent(STATES_KEPT);
    private volatile long first;
    private volatile long end;

    private RecordedFile(Path path) throws IOException {
        super(new Source(path.toString(), Origin.LIVE, "", true, 0, "", List.of()));
        file = new RandomAccessFile(path.toFile(), "r");
        frames = new FileInputStream(file.getFD());
    }

    static RecordedFile open(Path path) throws IOException {
        var timeline = new RecordedFile(path);
        timeline.start(progress -> {
            try (var in = new BufferedInputStream(new FileInputStream(path.toFile()), 1 << 16)) {
                return RecordingReader.read(in, timeline.file.length(), timeline.new Indexer(), progress);
            }
        });
        return timeline;
    }

    private final class Indexer implements RecordingReader.Visitor {
        @Override
        public void source(Source recorded) {
            setSource(recorded.withTitle(RecordedFile.this.source().title()));
        }

        @Override
        public void key(long offset, long index, byte[] payload) {
            if (keyOffsets.isEmpty()) {
                first = index;
                end = index;
            }
            keyOffsets.put(index, offset);
        }

        @Override
        public void block(long offset, Block block) {
            blocks.put(block.summary().first(), new Place(offset, block.summary()));
            end = block.summary().end();
        }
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
    public synchronized State stateAt(long index) {
        long last = Math.max(Math.min(index, end - 1), first - 1);
        if (keyOffsets.containsKey(last + 1)) {
            return stateBefore(last + 1);
        }
        return last < first
                ? Snapshot.EMPTY
                : replay(range(last, last + 1).iterator().next()).stateAt(last);
    }

    @Override
    public void scan(long from, long to, EventMask wanted, Predicate<Event> visitor) {
        for (Place place : range(from, to)) {
            if (!wanted.acceptsAny(place.summary().kindsBySeverity(), 0)) {
                continue;
            }
            for (Event event : events(place)) {
                if (event.index() >= from && event.index() < to && wanted.accepts(event) && !visitor.test(event)) {
                    return;
                }
            }
        }
    }

    @Override
    public void changes(long from, long to, ChangeVisitor visitor) {
        var going = new boolean[] {true};
        for (Place place : range(from, to)) {
            replay(place).changes(from, to, (event, changes) -> {
                going[0] = visitor.visit(event, changes);
                return going[0];
            });
            if (!going[0]) {
                return;
            }
        }
    }

    @Override
    public List<Sample> history(ObjectId id, long from, long to, int most) {
        var keys = new ArrayList<>(
                keyOffsets.subMap(from, false, Math.max(from, to), false).keySet());
        if (keys.size() < KEYS_FOR_A_CHART) {
            return super.history(id, from, to, most);
        }
        var samples = new ArrayList<Sample>();
        for (int i = 0; i < keys.size(); i += Math.ceilDiv(keys.size(), Math.max(most, 1))) {
            samples.addAll(super.history(id, keys.get(i) - 1, keys.get(i), 1));
        }
        samples.addAll(super.history(id, keys.getLast(), to, 1));
        return samples;
    }

    @Override
    public Severity worst(long from, long to) {
        if (to - from < Block.MOST_EVENTS) {
            return super.worst(from, to);
        }
        for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTICE)) {
            for (Place place : range(from, to)) {
                if (EventMask.ALL.atLeast(severity).acceptsAny(place.summary().kindsBySeverity(), 0)) {
                    return severity;
                }
            }
        }
        return Severity.INFO;
    }

    @Override
    public void close() {
        super.close();
        try {
            file.close();
        } catch (IOException e) {
            throw InputException.of(source().title(), e);
        }
    }

    /** The blocks that hold any event of a range. */
    private Iterable<Place> range(long from, long to) {
        long start = Objects.requireNonNullElse(blocks.floorKey(from), from);
        return from < to ? blocks.subMap(start, to).values() : List.of();
    }

    private synchronized List<Event> events(Place place) {
        return listed.computeIfAbsent(place.offset(), offset -> new Block(payloadAt(offset)).events());
    }

    private synchronized Journal replay(Place place) {
        Journal journal = replayed.get(place.offset());
        return journal != null
                ? journal
                : replay(place, stateBefore(place.summary().first()));
    }

    private Journal replay(Place place, Snapshot before) {
        Block.Summary summary = place.summary();
        Journal journal = new Block(payloadAt(place.offset()))
                .appendTo(new Journal(source(), Long.MAX_VALUE, summary.first(), before));
        replayed.put(place.offset(), journal);
        statesBefore.put(summary.end(), journal.current());
        return journal;
    }

    /** The state before a block: replayed from the nearest kept state, or else from the key frame before it. */
    private Snapshot stateBefore(long index) {
        Map.Entry<Long, Long> key = Objects.requireNonNull(keyOffsets.floorEntry(index));
        long start =
                statesBefore.keySet().stream().filter(kept -> kept <= index).reduce(key.getKey(), Math::max);
        Snapshot state = statesBefore.computeIfAbsent(start, _ -> RecordingReader.state(payloadAt(key.getValue())));
        for (Place place : range(start, index)) {
            state = replay(place, state).current();
        }
        return state;
    }

    private byte[] payloadAt(long offset) {
        try {
            file.seek(offset);
            return Frames.read(frames).payload();
        } catch (IOException e) {
            throw InputException.of(source().title(), e);
        }
    }

    private static <V> Map<Long, V> recent(int most) {
        return new LinkedHashMap<>(2 * most, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Long, V> eldest) {
                return size() > most;
            }
        };
    }
}
