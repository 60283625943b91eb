package dev.verbscope.app.workbench.session;

import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.timeline.Timeline;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells the FX thread that a timeline has grown: ten times a second at most, and at once when it ends. */
final class Growth {
    private static final long INTERVAL_MILLIS = 100;

    private final Tasks tasks;
    private final Runnable grown;
    private final AtomicBoolean pending = new AtomicBoolean();
    private volatile long lastNanos = System.nanoTime() - TimeUnit.SECONDS.toNanos(1);
    private Runnable unsubscribe = () -> {};

    Growth(Tasks tasks, Runnable grown) {
        this.tasks = tasks;
        this.grown = grown;
    }

    /** Takes the place of any earlier timeline. */
    void watch(Timeline timeline) {
        stop();
        unsubscribe = timeline.onChange(() -> grew(timeline));
    }

    void stop() {
        unsubscribe.run();
    }

    /** Called on the source's thread, perhaps for every event. */
    private void grew(Timeline timeline) {
        if (!pending.get() && pending.compareAndSet(false, true)) {
            long sinceLast = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastNanos);
            tasks.later(timeline.status().growing() ? INTERVAL_MILLIS - sinceLast : 0, () -> {
                lastNanos = System.nanoTime();
                pending.set(false);
                grown.run();
            });
        }
    }
}
