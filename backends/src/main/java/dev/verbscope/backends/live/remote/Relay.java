package dev.verbscope.backends.live.remote;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.recording.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies a remote recording into the shared timeline, under the name that the user gave the host and on our clock. */
final class Relay {
    private final Feed feed;
    private final ObjectId host;
    private final Runnable onEvent;
    private final Journal mirror = new Journal(new Source("", Origin.LIVE, ""), 0);
    private final Map<ObjectId, ObjectId> parents = new HashMap<>();
    private long next;
    /** Our time less the remote time: the least seen, which is that of the event that was delayed least. */
    private long offset = Long.MAX_VALUE;

    /** {@code onEvent} runs just before each event is passed on. */
    Relay(Feed feed, ObjectId host, Runnable onEvent) {
        this.feed = feed;
        this.host = host;
        this.onEvent = onEvent;
    }

    /** Returns when the stream ends. */
    void follow(InputStream recording) throws IOException {
        mirror.onChange(() -> mirror.changes(next, mirror.end(), this::forward));
        Recordings.read(recording, mirror, Progress.NONE);
    }

    private boolean forward(Event event, List<Change> changes) {
        onEvent.run();
        boolean first = next == 0;
        next = event.index() + 1;
        offset = Math.min(offset, feed.now() - event.time());
        if (first) {
            // After a gap, this is compared with what was last known.
            State state = mirror.stateAt(event.index());
            var look = new Inventory(host);
            state.ids().forEach(id -> look.put(renamed(state.object(id).orElseThrow())));
            feed.history().update(look, event.time() + offset);

            return true;
        }
        ObjectId subject = event.subject();
        String summary = subject != null && subject.parent() == null
                ? event.summary().replace("Read " + subject.name(), "Read " + host.name())
                : event.summary();
        Event.Builder copy = Event.of(event.kind(), summary)
                .severity(event.severity())
                .subject(subject == null ? host : renamed(subject))
                .fields(renamed(event.fields()));
        event.structures().forEach(copy::structure);
        List<Change> own = changes.stream()
                .map(change ->
                        new Change(renamed(change.id()), null, change.after() == null ? null : renamed(change.after())))
                .toList();
        feed.history().tell(host, copy, own, event.time() + offset);
        return true;
    }

    private ObjectState renamed(ObjectState object) {
        // We see more hosts than it does, so we pair the QPs ourselves.
        Values attributes = object.attributes().get(Keys.PEER) == null
                ? object.attributes()
                : object.attributes().without(Set.of(Keys.PEER));
        return new ObjectState(
                renamed(object.id()),
                renamed(attributes),
                object.counters(),
                object.gauges(),
                object.structures(),
                object.rings(),
                object.memory(),
                object.readAt() == Event.NO_TIME ? Event.NO_TIME : object.readAt() + offset);
    }

    private Values renamed(Values values) {
        Values result = values;
        for (int i = 0; i < values.size(); i++) {
            if (values.value(i) instanceof Value.Link(ObjectId target)) {
                result = result.with(values.name(i), new Value.Link(renamed(target)));
            }
        }
        return result;
    }

    private ObjectId renamed(ObjectId id) {
        ObjectId parent = id.parent();
        if (parent == null) {
            return host;
        }
        ObjectId own = parents.get(parent);
        if (own == null) {
            own = renamed(parent);
            parents.put(parent, own);
        }
        return own.child(id.kind(), id.name());
    }
}
