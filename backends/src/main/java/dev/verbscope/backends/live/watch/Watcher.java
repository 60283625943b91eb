package dev.verbscope.backends.live.watch;

import dev.verbscope.model.timeline.ObjectId;

/** Keeps one host's part of a timeline up to date. */
public interface Watcher {
    ObjectId host();

    Wishes wishes();

    /**
     * Takes effect before it returns, which may be slow.
     *
     * @throws InputException saying why it cannot be done, in which case nothing has changed
     */
    void change(Wishes next);

    /**
     * Watches on this thread until {@link #stop}, and frees all that it holds.
     *
     * @throws InputException if the host cannot be read at all
     */
    void run();

    void stop();
}
