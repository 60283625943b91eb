package dev.verbscope.backends.live.watch;

import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Status;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The timeline that watchers share: its history, its clock, and a line of status for each host. */
public final class Feed {
    private final Journal journal;
    private final HostHistory history;
    private final long start = System.nanoTime();
    private final Map<ObjectId, String> messages = new TreeMap<>();

    /** Time 0 is now. */
    public Feed(Journal journal) {
        this.journal = journal;
        history = new HostHistory(journal);
        journal.setSource(journal.source().withEpoch(TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis())));
    }

    public HostHistory history() {
        return history;
    }

    public long now() {
        return time(System.nanoTime());
    }

    /** The timeline's time at a reading of {@link System#nanoTime}, which on Linux is the kernel's monotonic clock. */
    public long time(long monotonicNanos) {
        return monotonicNanos - start;
    }

    /** Shows what a host waits for, until it is replaced; empty for nothing. */
    public synchronized void say(ObjectId host, String message) {
        if (!message.equals(messages.getOrDefault(host, "")) && journal.status().growing()) {
            messages.put(host, message);
            messages.values().removeIf(String::isEmpty);
            journal.setStatus(new Status(Status.Phase.FOLLOWING, -1, String.join(" ", messages.values())));
        }
    }
}
