package dev.verbscope.backends.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Picks;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class LocalWatcherTest {
    private static final ObjectId HOST = ObjectId.host("h");

    /** Its second and third looks fail, and its fifth lasts until the gap has been told. */
    private record Unsteady(Journal journal, AtomicInteger looks) implements LocalWatcher.Machine {
        @Override
        public Inventory look(Wishes wishes) throws IOException {
            int look = looks.incrementAndGet();
            if (look == 2 || look == 3) {
                throw new IOException("recv: No buffer space available");
            } else if (look == 5) {
                var told = new Semaphore(0);
                journal.onChange(told::release);
                while (journal.current().staleness(HOST).isEmpty()) {
                    told.acquireUninterruptibly();
                }
            } else if (look == 6) {
                journal.stop();
            }
            return Listings.parse(HOST, "link rxe0/1 lqpn 17 type RC state RTS pdn 1 pid 5")
                    .looks()
                    .getFirst();
        }

        @Override
        public Map<ObjectId, String> refusals() {
            return Map.of();
        }

        @Override
        public void close() {}
    }

    @Test
    void aKernelThatFailsOrHangsIsAGapAndNoQpIsCalledGone() {
        var journal = new Journal(new Source("h", Origin.LIVE, ""));
        var wishes = new Wishes(Duration.ofMillis(10), false, false, Picks.NONE, Picks.NONE);
        var watcher = new LocalWatcher(
                HOST, new Unsteady(journal, new AtomicInteger()), wishes, new Feed(journal), Duration.ofSeconds(1));
        journal.onStop(watcher::stop);

        watcher.run();

        assertThat(journal.events(0, journal.end(), EventMask.ALL, 100))
                .extracting(event -> event.summary().replaceAll("\\d+ s$", "N s"))
                .containsSubsequence(
                        "The kernel does not answer: recv: No buffer space available",
                        "Read h again",
                        "The kernel does not answer: nothing has come for N s",
                        "Read h again")
                .containsOnlyOnce("The kernel does not answer: recv: No buffer space available")
                .noneMatch(summary -> summary.contains("gone"));
        assertThat(journal.current().staleness(HOST)).isEmpty();
    }
}
