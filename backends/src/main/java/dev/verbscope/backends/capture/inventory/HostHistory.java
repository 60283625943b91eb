package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns successive looks at hosts into a journal's events, and links QPs to their peers across those hosts. Any thread
 * may call it. Times are nanoseconds on the journal's clock, or {@link Event#NO_TIME}.
 */
public final class HostHistory {
    /** How many looks pass before QPs with several possible peers are tried again. */
    private static final int PAIRING_PERIOD = 10;

    private final Journal journal;
    private final Map<ObjectId, Inventory> hosts = new LinkedHashMap<>();
    private Peers.Pairing pairing = new Peers.Pairing(Map.of(), false);
    private Values lastLinked = Values.NONE;
    private boolean rewired;
    private boolean hostsToCome;
    private long looks;
    private long latest = Event.NO_TIME;

    public HostHistory(Journal journal) {
        this.journal = journal;
    }

    /** An object as its host last gave it, or null. */
    public synchronized @Nullable ObjectState known(ObjectId id) {
        Inventory host = hosts.get(id.root());
        return host == null ? null : host.get(id);
    }

    /**
     * Takes over a whole look at a host. One REFRESH event carries all that merely moved, such as counters and PSNs,
     * and comes first; then each object that went, came or changed state has an event of its own.
     */
    public synchronized void update(Inventory now, long time) {
        now.stamp(time);
        Inventory before = hosts.put(now.host(), now);
        if (before == null) {
            rewired = true;
            List<ObjectState> found = pair(now.host()::equals);
            found.addAll(now.objects());
            append(
                    Event.of(EventKind.REFRESH, "Found " + Differences.census(now))
                            .subject(now.host()),
                    found,
                    time);
            return;
        }
        var differences = new Differences(before, now);
        rewired |= differences.rewired();
        List<ObjectState> moved = pair(differences.announced()::contains);
        moved.addAll(differences.moved());
        append(differences.refresh(), moved, time);
        for (Differences.Step step : differences.steps()) {
            if (step.removed() != null) {
                journal.remove(step.removed());
            }
            append(step.event(), step.put(), time);
        }
    }

    /** Takes over looks that have no times, host after host. Which QP is whose peer is left until all are known. */
    public synchronized void updateAll(List<Inventory> looks) {
        for (Inventory look : looks) {
            hostsToCome = !look.host().equals(looks.getLast().host());
            update(look, Event.NO_TIME);
        }
    }

    /** Appends an event that a host told of itself, with what it changed, and returns its index. */
    public synchronized long tell(ObjectId host, Event.Builder event, List<Change> changes, long time) {
        Inventory inventory = hosts.computeIfAbsent(host, Inventory::new);
        if (inventory.attributes(host).get(Keys.STALE) != null) {
            inventory.change(host, back -> back.withAttributes(back.attributes().without(Set.of(Keys.STALE))));
            show(Objects.requireNonNull(inventory.get(host)));
        }
        for (Change change : changes) {
            ObjectState after = change.after();
            rewired |= Differences.rewires(inventory.get(change.id()), after);
            if (after == null) {
                inventory.remove(change.id());
                journal.remove(change.id());
            } else {
                inventory.put(after);
                show(after);
            }
        }
        // Pairing looks at every QP, so a burst of events waits for the refresh that follows it.
        return append(event, event.at(0).kind() == EventKind.REFRESH ? pair(_ -> false) : List.of(), time);
    }

    /** Says that nothing is known of a host from now on. Its objects stay as they were last seen, marked as stale. */
    public synchronized void gap(ObjectId host, String headline, String reason, long time) {
        String summary = headline + ": " + reason;
        Inventory inventory = hosts.computeIfAbsent(host, Inventory::new);
        inventory.describe(host, Keys.STALE, Value.text(summary));
        var event = Event.of(EventKind.GAP, summary).subject(host).severity(Severity.WARNING);
        append(
                event.field(Keys.REASON, Value.text(reason)),
                List.of(Objects.requireNonNull(inventory.get(host))),
                time);
    }

    /** Pairs QPs anew if need be, and returns those whose links changed, unless they or their host are still to be shown. */
    private List<ObjectState> pair(Predicate<ObjectId> later) {
        looks++;
        var relinked = new ArrayList<ObjectState>();
        if (hostsToCome || (!rewired && !(pairing.undecided() && looks % PAIRING_PERIOD == 0))) {
            return relinked;
        }
        rewired = false;
        Map<ObjectId, Value> earlier = pairing.links();
        pairing = Peers.find(hosts.values(), earlier);
        for (Inventory host : hosts.values()) {
            for (ObjectState qp : later.test(host.host()) ? List.<ObjectState>of() : host.all(ObjectKind.QP)) {
                if (!later.test(qp.id())
                        && !Objects.equals(earlier.get(qp.id()), pairing.links().get(qp.id()))) {
                    relinked.add(qp);
                }
            }
        }
        return relinked;
    }

    private void show(ObjectState object) {
        journal.put(linked(object));
    }

    private ObjectState linked(ObjectState object) {
        Value peer = pairing.links().get(object.id());
        if (peer == null) {
            return object;
        }
        lastLinked = object.attributes().with(Keys.PEER, peer).sharingNames(lastLinked);
        return object.withAttributes(lastLinked);
    }

    private long append(Event.Builder event, List<ObjectState> objects, long time) {
        latest = Math.max(latest, time);
        return journal.append(
                event.time(latest), objects.stream().map(this::linked).toList());
    }
}
