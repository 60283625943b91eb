package dev.verbscope.backends.live.remote;

import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Watcher;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Silence;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows one remote host, and connects again whenever the connection is lost. */
public final class RemoteWatcher implements Watcher {
    private static final long LONGEST_PAUSE_SECONDS = 16;
    private static final Duration MOST_PATIENCE = Duration.ofMinutes(2);

    // How many times patience runs out before a silent connection is cut. The first may be waiting for a password.
    private static final int SILENCES_TO_CUT = 6;
    private static final int SILENCES_TO_CUT_FIRST = 30;

    private final Route route;
    private final Feed feed;
    private final ObjectId host;
    private final Consumer<String> onNeverReached;
    private final Semaphore wake = new Semaphore(0);
    private volatile Wishes wishes;
    private volatile boolean stopped;
    private volatile @Nullable Connection connection;
    /** A change of wishes, which takes a new connection, and waits to hear whether that worked. */
    private volatile @Nullable Trial trial;

    private volatile boolean reached;
    private volatile boolean inGap;
    private volatile Duration patience;
    private boolean looked;
    private boolean toolsOnly;

    private record Trial(Wishes wishes, CompletableFuture<String> refusal) {}

    /**
     * @param patience how long the host may at least be silent before that counts as a gap
     * @param onNeverReached hears why the very first attempt failed
     */
    public RemoteWatcher(Route route, Wishes wishes, Feed feed, Duration patience, Consumer<String> onNeverReached) {
        this.patience = patience;
        this.route = route;
        this.wishes = wishes;
        this.feed = feed;
        this.host = ObjectId.host(route.host());
        this.onNeverReached = onNeverReached;
    }

    @Override
    public ObjectId host() {
        return host;
    }

    @Override
    public Wishes wishes() {
        return wishes;
    }

    @Override
    public synchronized void change(Wishes next) {
        var attempt = new Trial(next, new CompletableFuture<>());
        trial = attempt;
        interrupt();
        String refusal =
                stopped ? "it is no longer being followed" : attempt.refusal().join();
        if (!refusal.isEmpty()) {
            throw new InputException(host.name(), refusal);
        }
    }

    @Override
    public void run() {
        feed.say(host, "Connecting to " + host.name() + ".");
        try {
            for (long pause = 1; !stopped; ) {
                wake.drainPermits();
                Trial attempt = trial;
                String reason = connect(attempt);
                if (attempt != null && !looked) {
                    trial = null;
                    attempt.refusal().complete(reason);
                } else if (!stopped && trial == null) {
                    pause = looked ? 1 : Math.min(2 * pause, LONGEST_PAUSE_SECONDS);
                    lose(reason);
                    if (wake.tryAcquire(pause, TimeUnit.SECONDS)) {
                        pause = 1;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopped = true;
            Trial waiting = trial;
            if (waiting != null) {
                waiting.refusal().complete("it is no longer being followed");
            }
        }
    }

    private void lose(String reason) {
        if (!inGap && !reached) {
            onNeverReached.accept(reason);
        }
        if (!stopped) {
            if (!inGap) {
                gap(reason);
            }
            feed.say(host, "Reconnecting to " + host.name() + ".");
        }
        inGap = true;
    }

    private void gap(String reason) {
        feed.history().gap(host, "No connection to " + host.name(), reason, feed.now());
    }

    /** Follows one connection to its end, and returns why it ended. */
    private String connect(@Nullable Trial attempt) {
        Wishes wanted = attempt == null ? wishes : attempt.wishes();
        boolean needsProgram = wanted.trace()
                || !wanted.rings().isEmpty()
                || !wanted.contexts().isEmpty();
        looked = false;
        String script = RemoteScript.of(toolsOnly && !needsProgram ? "" : route.program(), wanted);
        Duration allowed = Collections.max(List.of(patience, wanted.interval().multipliedBy(3)));
        try (var opened = new Connection(route.command(script, !inGap));
                var silence = new Silence(host.name(), allowed, (times, words) -> overdue(opened, times, words))) {
            connection = opened;
            if (stopped || !Objects.equals(attempt, trial)) {
                return "";
            }
            Runnable heard = () -> {
                silence.heard();

                found(attempt);
            };
            try {
                if (opened.startsRecording()) {
                    new Relay(feed, host, heard).follow(opened.output());
                } else if (needsProgram) {
                    return "rings, raw contexts and tracing need Verbscope on that host, and " + route.program()
                            + " was not found there";
                } else {
                    ToolLooks.follow(opened.output(), host, wanted.keys(), look -> {
                        heard.run();
                        feed.history().update(look, feed.now());
                    });
                }
            } catch (InputException unreadable) {
                // A Verbscope that does not start there, or that is too new for this one, is as good as none.
                if (!reached && !toolsOnly && !needsProgram && !stopped) {
                    toolsOnly = true;
                    return connect(attempt);
                }
            } catch (IOException ended) {
                // What the command said as it went tells more than this does.
            }
            return stopped ? "" : opened.epitaph();
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        }
    }

    /** A silent connection may yet go on, and a new one might need a password, so it is a gap well before it is cut. */
    private void overdue(Connection silent, int times, String words) {
        if (times == (reached || inGap ? SILENCES_TO_CUT : SILENCES_TO_CUT_FIRST)) {
            // The host may merely be that slow.
            patience = Collections.min(List.of(patience.multipliedBy(2), MOST_PATIENCE));
            silent.cut(words);
        } else if (reached && !inGap && !stopped) {
            inGap = true;
            gap(words);
            feed.say(host, "Waiting for " + host.name() + ", which has fallen silent.");
        }
    }

    private void found(@Nullable Trial attempt) {
        if (!looked && attempt != null) {
            wishes = attempt.wishes();
            trial = null;
            attempt.refusal().complete("");
        }
        looked = true;
        reached = true;
        inGap = false;
        feed.say(host, "");
    }

    private void interrupt() {
        Connection open = connection;
        if (open != null) {
            open.cut("");
        }
        wake.release();
    }

    @Override
    public void stop() {
        stopped = true;
        interrupt();
    }
}
