package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.scenario.Rig;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Verbs;
import java.util.ArrayDeque;
import java.util.Optional;

/** A side's host, which holds what its application has not yet been told. */
public final class Host extends Part {
    private final ObjectId id;
    private ArrayDeque<Verbs.AsyncEvent> events = new ArrayDeque<>(0);
    private ArrayDeque<Verbs.AsyncEvent> notices = new ArrayDeque<>(0);
    private int news;

    Host(String name) {
        id = ObjectId.host(name);
    }

    /** Adds bits of {@link Rig#takeNews}. */
    public void announce(int bits) {
        news |= bits;
        world.news = true;
    }

    /** Raises an asynchronous event about a QP, a CQ or an SRQ. */
    public void raise(AsyncEventType type, Resource about) {
        (type == AsyncEventType.COMPLETION_NOTIFY ? notices : events).add(new Verbs.AsyncEvent(type, about.handle()));
        announce(Rig.EVENTS);
        if (world.count(EventKind.ASYNC_EVENT, type.isError() ? Severity.ERROR : Severity.NOTICE)) {
            Value named = type.code() < 0 ? Value.text(type.name()) : new Value.Named(type.name(), type.code());
            world.emit(world.event(
                            about.id(), "Event " + type + " on " + about.id().label())
                    .field(Keys.ASYNC_EVENT, named));
        }
    }

    Optional<Verbs.AsyncEvent> nextEvent() {
        return Optional.ofNullable(events.isEmpty() ? notices.poll() : events.poll());
    }

    int news() {
        return news;
    }

    void forgetNews() {
        news = 0;
    }

    @Override
    public ObjectId id() {
        return id;
    }

    @Override
    public ObjectState describe(World reader) {
        return ObjectState.of(id);
    }

    @Override
    protected void unshare() {
        events = events.clone();
        notices = notices.clone();
    }
}
