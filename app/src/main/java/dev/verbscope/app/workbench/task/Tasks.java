package dev.verbscope.app.workbench.task;

import dev.verbscope.model.base.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * Runs work off the FX thread and hands each result back on it. A failure becomes a notice. Screenshots and tests
 * wait until this is {@link #idle}, so views start no threads or timers of their own to fetch what they show.
 */
public final class Tasks {
    private static final Executor THREADS = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().daemon().name("task ", 1).factory());

    /** What runs in the background. It should pass the progress on, so that it can be cancelled. */
    public interface Work<T> {
        T run(Progress progress) throws IOException;
    }

    private final Notices notices;
    private final ObservableList<Task> listed;
    private final AtomicInteger pending;
    private final Set<Task> running = new HashSet<>();
    private final List<Runnable> onceIdle = new ArrayList<>();
    private int generation;
    private boolean closed;

    public Tasks(Notices notices) {
        this(notices, FXCollections.observableArrayList(), new AtomicInteger());
    }

    private Tasks(Notices notices, ObservableList<Task> listed, AtomicInteger pending) {
        this.notices = notices;
        this.listed = listed;
        this.pending = pending;
    }

    /** Tasks that are listed and waited for together with these, but closed on their own. */
    public Tasks branch() {
        return new Tasks(notices, listed, pending);
    }

    /** Starts work that the status bar shows, with its progress and a button to cancel it, if it takes a while. */
    public <T> Task run(String title, Work<T> work, Consumer<T> done) {
        return start(title, work, done, () -> {});
    }

    /** A lane for work of which only the newest request matters, and which the status bar does not show. */
    public Latest latest() {
        return latest("");
    }

    /** A lane whose work the status bar shows under a title, if it takes a while. */
    public Latest latest(String title) {
        return new Latest(this, title);
    }

    /** Runs an action on the FX thread after a delay, unless the source is closed first. Any thread may call this. */
    public void later(long milliseconds, Runnable action) {
        pending.incrementAndGet();
        Runnable post = () -> finish(() -> {
            if (!closed) {
                action.run();
            }
        });
        if (milliseconds <= 0) {
            post.run();
        } else {
            CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(post);
        }
    }

    /** Runs an action when no work of this branch is left, which may be at once. */
    public void onceIdle(Runnable action) {
        onceIdle.add(action);
        noteIdle();
    }

    private void noteIdle() {
        while (running.isEmpty() && !closed && !onceIdle.isEmpty()) {
            onceIdle.removeFirst().run();
        }
    }

    public Notices notices() {
        return notices;
    }

    /** The running work that has a title. */
    public ObservableList<Task> listed() {
        return listed;
    }

    /** Whether nothing runs or waits to. Any thread may ask. */
    public boolean idle() {
        return pending.get() == 0;
    }

    /** Keeps quiet about failures of the work that is running now, because what it reads is about to be closed. */
    public void excuseRunning() {
        generation++;
    }

    /** Cancels all work, and starts no more. */
    public void close() {
        closed = true;
        running.forEach(Task::cancel);
    }

    <T> Task start(String title, Work<T> work, Consumer<T> done, Runnable ended) {
        var task = new Task(title);
        if (closed) {
            task.cancel();
            return task;
        }
        int startedIn = generation;
        pending.incrementAndGet();
        running.add(task);
        if (!title.isEmpty()) {
            listed.add(task);
        }
        THREADS.execute(() -> {
            Runnable outcome = attempt(task, work, done, startedIn);
            finish(() -> {
                running.remove(task);
                listed.remove(task);
                try {
                    if (!task.cancelled()) {
                        outcome.run();
                    }
                } finally {
                    ended.run();
                    noteIdle();
                }
            });
        });
        return task;
    }

    private <T> Runnable attempt(Task task, Work<T> work, Consumer<T> done, int startedIn) {
        try {
            T result = work.run(task);
            return () -> done.accept(result);
        } catch (IOException | RuntimeException | Error failure) {
            return () -> {
                if (startedIn == generation) {
                    notices.failure(failure);
                }
            };
        }
    }

    private void finish(Runnable action) {
        Platform.runLater(() -> {
            try {
                action.run();
            } catch (RuntimeException failure) {
                notices.failure(failure);
            } finally {
                pending.decrementAndGet();
            }
        });
    }
}
