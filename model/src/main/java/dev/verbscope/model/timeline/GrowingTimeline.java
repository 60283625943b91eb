package dev.verbscope.model.timeline;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What all timelines share: a status, listeners, abilities, and a background thread that fills them. */
public abstract class GrowingTimeline implements Timeline {
    /** Fills a timeline, and returns how that ended: {@link Status#DONE}, or partial and why. */
    public interface Loader {
        Status load(Progress progress) throws IOException;
    }

    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final List<Runnable> stopActions = new CopyOnWriteArrayList<>();
    private final List<Object> abilities = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Status> ended = new CompletableFuture<>();
    private volatile Source source;
    private volatile Status status = Status.LOADING;
    private volatile @Nullable RuntimeException failure;
    private volatile boolean stopped;
    private volatile boolean started;

    protected GrowingTimeline(Source source) {
        this.source = source;
    }

    /** Runs the loader on a thread of its own, then ends the timeline with its result or its exception. */
    public final void start(Loader loader) {
        started = true;
        Thread.ofPlatform().daemon().name("load " + source.title()).start(() -> setStatus(run(loader)));
    }

    private Status run(Loader loader) {
        try {
            return loader.load(new LoadProgress());
        } catch (CancellationException e) {
            return stoppedEarly();
        } catch (IOException e) {
            return stopped ? stoppedEarly() : fail(InputException.of(source.title(), e));
        } catch (InputException e) {
            return fail(e.in(source.title()));
        } catch (OutOfMemoryError e) {
            return fail(new InputException(source.title(), 0, "too large for the memory that Java was given", e));
        } catch (RuntimeException | Error e) {
            return fail(new IllegalStateException("could not load " + source.title() + ": " + e, e));
        }
    }

    private Status stoppedEarly() {
        return status.phase() == Status.Phase.FOLLOWING ? Status.DONE : Status.partial("Stopped before the end.");
    }

    private Status fail(RuntimeException cause) {
        failure = cause;
        return Status.failed(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }

    /** A status that is not growing ends the timeline. */
    public final void setStatus(Status next) {
        status = next;
        changed();
        if (!next.growing()) {
            ended.complete(next);
        }
    }

    /** For what is learnt only while loading, such as the clock's date. */
    public final void setSource(Source next) {
        source = next;
    }

    public final void addAbility(Object ability) {
        abilities.add(ability);
    }

    /** Runs an action on {@link #stop}: to wake a loader that sleeps or waits for a stream. */
    public final void onStop(Runnable action) {
        stopActions.add(action);
        if (stopped && stopActions.remove(action)) {
            action.run();
        }
    }

    /** Tells listeners that the range has changed. */
    protected final void changed() {
        listeners.forEach(Runnable::run);
    }

    @Override
    public final Source source() {
        return source;
    }

    @Override
    public final Status status() {
        return status;
    }

    @Override
    public final <T> Optional<T> ability(Class<T> type) {
        return abilities.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .or(() -> Timeline.super.ability(type));
    }

    @Override
    public final Runnable onChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public final Status awaitEnd() {
        Status last = ended.join();
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        } else if (last.phase() == Status.Phase.FAILED) {
            throw new InputException(source.title(), last.message());
        }
        return last;
    }

    @Override
    public final void stop() {
        stopped = true;
        for (Runnable action : List.copyOf(stopActions)) {
            if (stopActions.remove(action)) {
                action.run();
            }
        }
        if (!started && status.growing()) {
            setStatus(stoppedEarly());
        }
    }

    @Override
    public void close() {
        stop();
    }

    private final class LoadProgress implements Progress {
        @Override
        public void report(long done, long total) {
            if (status.phase() == Status.Phase.LOADING) {
                setStatus(new Status(Status.Phase.LOADING, total > 0 ? (double) done / total : -1, status.message()));
            } else {
                changed();
            }
        }

        @Override
        public boolean cancelled() {
            return stopped;
        }
    }
}
