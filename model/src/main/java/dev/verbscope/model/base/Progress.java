package dev.verbscope.model.base;

import java.util.concurrent.CancellationException;

/** How long work tells how far it has got, and learns that it is no longer wanted. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void report(long done, long total) {}

        @Override
        public boolean cancelled() {
            return false;
        }
    };

    /** {@code total} is 0 or less when it is not known. Call this thousands of times, not millions. */
    void report(long done, long total);

    boolean cancelled();

    /** Reports, then throws {@link CancellationException} if the work was cancelled. */
    default void advance(long done, long total) {
        report(done, total);
        if (cancelled()) {
            throw new CancellationException();
        }
    }
}
