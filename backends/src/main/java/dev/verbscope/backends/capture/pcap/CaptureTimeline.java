package dev.verbscope.backends.capture.pcap;

import dev.verbscope.backends.capture.pcap.CaptureIndex.Block;
import dev.verbscope.backends.capture.pcap.file.ByteStore;
import dev.verbscope.backends.capture.pcap.flow.Direction;
import dev.verbscope.backends.capture.pcap.flow.Flow;
import dev.verbscope.backends.capture.pcap.flow.Happening;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.GrowingTimeline;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.packet.WireTally;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A capture as a timeline. It keeps no event: each is made again from the file, a block at a time. */
final class CaptureTimeline extends GrowingTimeline implements WireTally.Kept {
    private static final List<String> NOTES = List.of(
            "A capture shows packets only. QPs, their states and windows, losses and timeouts are inferred from them.",
            "Work requests, completions and rings are not on the wire.");

    final CaptureIndex index = new CaptureIndex();
    final ByteStore store;

    private volatile WireTally tally = new WireTally();
    private @Nullable Roster roster;

    CaptureTimeline(String title, ByteStore store) {
        super(new Source(title, Origin.CAPTURE, "").withNotes(NOTES));
        this.store = store;
    }

    void grew(WireTally latest) {
        tally = latest;
        changed();
    }

    @Override
    public WireTally tally() {
        return tally.copy();
    }

    @Override
    public long end() {
        return index.end();
    }

    @Override
    public void scan(long from, long to, EventMask wanted, Predicate<Event> visitor) {
        replay(
                from,
                to,
                wanted,
                (replay, seen) -> !wanted.accepts(seen.kind, seen.severity) || visitor.test(event(replay, seen)));
    }

    @Override
    public State stateAt(long position) {
        long last = Math.min(position, end() - 1);
        var states = new ArrayList<State>(1);
        Map<Direction, Flow> changed = new HashMap<>();
        replay(last, last + 1, EventMask.ALL, (replay, _) -> {
            replay.ledger.changes().forEach(flow -> changed.put(flow.direction, flow));
            int block = replay.block.number();
            return states.add(new CaptureState(roster(), last, direction -> {
                Flow flow = changed.get(direction);
                return flow != null ? flow : direction.before(block);
            }));
        });
        return states.isEmpty() ? new CaptureState(roster(), -1, direction -> direction.before(0)) : states.getFirst();
    }

    @Override
    public void changes(long from, long to, ChangeVisitor visitor) {
        State before = stateAt(Math.max(from, 0) - 1);
        var shown = new HashMap<ObjectId, ObjectState>();
        Roster names = roster();
        replay(from, to, EventMask.ALL, (replay, seen) -> {
            var after = new CaptureState(names, seen.index, replay.ledger::peek);
            var changes = new ArrayList<Change>(2);
            for (ObjectId id : Roster.concerned(seen)) {
                ObjectState was = shown.containsKey(id)
                        ? shown.get(id)
                        : before.object(id).orElse(null);
                ObjectState is = after.object(id).orElse(null);
                if (is != null && !is.equals(was)) {
                    changes.add(new Change(id, was, is));
                    shown.put(id, is);
                }
            }
            return visitor.visit(event(replay, seen), changes);
        });
    }

    @Override
    public List<Sample> history(ObjectId id, long from, long to, int most) {
        long start = Math.max(from, 0);
        long span = Math.min(to, end()) - start;
        long count = Math.min(span, most);
        var samples = new ArrayList<Sample>();
        Roster names = roster();
        var taken = new long[1];
        while (taken[0] < count) {
            // One replay serves every sample that falls in the same block.
            long position = Sample.position(start, span, count, taken[0]);
            Block block = index.blockOf(position);
            replay(position, block.end(), EventMask.ALL, (replay, seen) -> {
                if (seen.index < Sample.position(start, span, count, taken[0])) {
                    return true;
                }
                new CaptureState(names, seen.index, replay.ledger::peek)
                        .object(id)
                        .ifPresent(qp -> samples.add(new Sample(seen.index, seen.time, qp.counters(), qp.gauges())));
                return ++taken[0] < count && Sample.position(start, span, count, taken[0]) < block.end();
            });
        }
        return samples;
    }

    @Override
    public Severity worst(long from, long to) {
        Severity worst = Severity.INFO;
        long limit = Math.min(to, end());
        for (long at = Math.max(from, 0); at < limit; ) {
            Block block = index.blockOf(at);
            long stop = Math.min(limit, block.end());
            for (Severity severity : List.of(Severity.ERROR, Severity.WARNING, Severity.NOTICE)) {
                EventMask mask = EventMask.ALL.atLeast(severity);
                boolean large = 4 * (limit - from) > block.end() - block.first() && limit - from > 256;
                if (!worst.atLeast(severity)
                        && mask.acceptsAny(block.kinds(), 0)
                        && (large || !events(at, stop, mask, 1).isEmpty())) {
                    worst = severity;
                }
            }
            at = stop;
        }
        return worst;
    }

    @Override
    public void close() {
        super.close();
        try {
            store.close();
        } catch (IOException e) {
            throw InputException.of(source().title(), e);
        }
    }

    private Event event(Replay replay, Happening seen) {
        return CaptureEvents.of(seen, replay.packet)
                .cause(index.cause(seen.index))
                .at(seen.index);
    }

    private void replay(long from, long to, EventMask wanted, Replay.Visitor visitor) {
        long limit = Math.min(to, end());
        try {
            for (long at = Math.max(from, 0); at < limit; ) {
                Block block = index.blockOf(at);
                if (wanted.acceptsAny(block.kinds(), 0) && !new Replay(index, block, at, limit, visitor).run(store)) {
                    return;
                }
                at = block.end();
            }
        } catch (EOFException e) {
            throw new InputException(source().title(), 0, "the file has changed since it was opened", e);
        } catch (IOException e) {
            throw InputException.of(source().title(), e);
        }
    }

    private synchronized Roster roster() {
        int version = index.directions.version();
        if (roster == null || roster.version != version) {
            roster = new Roster(version, index.directions.all());
        }
        return roster;
    }
}
