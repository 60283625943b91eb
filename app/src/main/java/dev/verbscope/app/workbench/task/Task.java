package dev.verbscope.app.workbench.task;

import dev.verbscope.model.base.Progress;

/** One piece of background work: how far it has got, and the way to stop it. Any thread may use it. */
public final class Task implements Progress {
    private final String title;
    private volatile double fraction = -1;
    private volatile boolean cancelled;

    Task(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** From 0 to 1, or negative while that is not known. */
    public double fraction() {
        return fraction;
    }

    /** Asks the work to stop. Its result is dropped even if it does not. */
    public void cancel() {
        cancelled = true;
    }

    @Override
    public void report(long done, long total) {
        fraction = total > 0 ? (double) done / total : -1;
    }

    @Override
    public boolean cancelled() {
        return cancelled;
    }
}
