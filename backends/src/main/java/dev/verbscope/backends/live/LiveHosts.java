package dev.verbscope.backends.live;

import dev.verbscope.backends.capture.inventory.HostHistory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.remote.RemoteWatcher;
import dev.verbscope.backends.live.remote.Route;
import dev.verbscope.backends.live.sysfs.Sysfs;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Watcher;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Silence;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Opens real hosts as a timeline that grows until it is stopped. */
public final class LiveHosts {
    private static final List<String> NOTES = List.of(
            "Polled: an object or a state that comes and goes between two refreshes is not seen, and an event's time is that of the refresh that found it. Tracing modify_qp shows the short-lived states.",
            "The kernel lists no timeout, retry count, MTU or GID for a QP; they are known only for calls that were traced.",
            "A QP's peer is inferred from the two QPs' numbers, and left out where several could be meant.");

    private static final Duration TIME_TO_END = Duration.ofSeconds(8);

    private LiveHosts() {}

    public static Timeline local(Wishes wishes) {
        ObjectId host = LocalHost.id();
        Journal journal = journal(host.name());
        var watcher = new LocalWatcher(host, new LocalHost(host), wishes, new Feed(journal), Silence.PATIENCE);
        journal.addAbility(new HostRequests(journal, List.of(watcher)));
        journal.onStop(watcher::stop);
        journal.start(_ -> {
            watcher.run();
            return Status.DONE;
        });
        return journal;
    }

    /** The timeline fails if none of the hosts can be reached at the first attempt. */
    public static Timeline remote(List<Route> routes, Wishes wishes) {
        return remote(routes, wishes, Silence.PATIENCE);
    }

    static Timeline remote(List<Route> routes, Wishes wishes, Duration patience) {
        Journal journal = journal(Words.list(routes.stream().map(Route::host).toList(), "and"));
        var feed = new Feed(journal);
        var ended = new CompletableFuture<Status>();
        var failures = new ConcurrentLinkedQueue<String>();
        var watchers = new ArrayList<Watcher>();
        for (Route route : routes) {
            watchers.add(new RemoteWatcher(route, wishes, feed, patience, reason -> {
                failures.add(routes.size() == 1 ? reason : route.host() + ": " + reason);
                if (failures.size() == routes.size()) {
                    watchers.forEach(Watcher::stop);
                    ended.completeExceptionally(new InputException(String.join("; ", failures)));
                }
            }));
        }
        journal.addAbility(new HostRequests(journal, watchers));
        journal.onStop(() -> {
            watchers.forEach(Watcher::stop);
            ended.complete(Status.DONE);
        });
        journal.start(_ -> follow(watchers, ended));
        return journal;
    }

    private static Status follow(List<Watcher> watchers, CompletableFuture<Status> ended) {
        List<Thread> threads = watchers.stream()
                .map(watcher -> Thread.ofPlatform()
                        .daemon()
                        .name("follow " + watcher.host())
                        .uncaughtExceptionHandler((_, failure) -> ended.completeExceptionally(failure))
                        .start(watcher::run))
                .toList();
        try {
            return ended.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof InputException refused ? refused : e;
        } finally {
            watchers.forEach(Watcher::stop);
            threads.forEach(LiveHosts::awaitCommand);
        }
    }

    /** The timeline ends only when its commands have, so that a program that then exits leaves none behind. */
    private static void awaitCommand(Thread watcher) {
        try {
            watcher.join(TIME_TO_END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A copied sysfs tree, as a timeline of one event. */
    public static Timeline copied(Path sysfs) {
        var journal = new Journal(new Source(sysfs.toString(), Origin.TEXT, "sysfs")
                .withNotes(List.of("sysfs shows devices, ports and counters, but no QPs.")));
        journal.start(_ -> {
            new HostHistory(journal).update(Sysfs.readCopy(sysfs), Event.NO_TIME);
            return Status.DONE;
        });
        return journal;
    }

    /** Makes one harmless native call, so that a start-up cache holds the many classes that the first one loads. */
    public static void rehearse() {
        if (LocalDevices.onLinux()) {
            long _ = Libc.threadCpuNanos();
        }
    }

    private static Journal journal(String title) {
        // Under a small heap, history must still leave room for the state itself.
        long budget = Math.min(Journal.DEFAULT_BUDGET, Runtime.getRuntime().maxMemory() / 4);
        var journal = new Journal(new Source(title, Origin.LIVE, "").withNotes(NOTES), budget);
        journal.setStatus(Status.FOLLOWING);
        return journal;
    }
}
