package dev.verbscope.app.workbench.task;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one piece of work at a time, and of those that wait, only the newest. Use it on the FX thread. */
public final class Latest {
    private final Tasks tasks;
    private final String title;
    private final List<Runnable> onceDone = new ArrayList<>();
    private @Nullable Task running;
    private @Nullable Runnable waiting;

    Latest(Tasks tasks, String title) {
        this.tasks = tasks;
        this.title = title;
    }

    /**
     * Lets the running work finish and show its result first. Use this for quick work that follows the cursor, which
     * then keeps drawing frames during a scrub.
     */
    public <T> void request(Tasks.Work<T> work, Consumer<T> done) {
        waiting = () -> running = tasks.start(title, work, done, this::next);
        if (running == null) {
            next();
        }
    }

    /** Cancels the running work and drops its result. Use this for slow work, such as a search. */
    public <T> void replace(Tasks.Work<T> work, Consumer<T> done) {
        cancel();
        request(work, done);
    }

    public void cancel() {
        waiting = null;
        if (running != null) {
            running.cancel();
        }
    }

    /** Runs an action when no work of this lane is left, which may be at once. */
    public void onceDone(Runnable action) {
        onceDone.add(action);
        if (running == null) {
            next();
        }
    }

    public boolean busy() {
        return running != null;
    }

    /** Whether a newer request waits for the running one. */
    public boolean superseded() {
        return waiting != null;
    }

    private void next() {
        Runnable start = waiting;
        waiting = null;
        running = null;
        if (start != null) {
            start.run();
        }
        while (running == null && !onceDone.isEmpty()) {
            onceDone.removeFirst().run();
        }
    }
}
