package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One device's objects of one kind, from refresh to refresh. An entry whose bytes have not changed is not decoded
 * again, and keeps its very instance, which later stages rely on to skip it.
 *
 * <p>The kernel sends a long list in parts and resumes by position, so when an object goes in mid-list an innocent one
 * is passed over, and when one comes another is sent twice.
 */
final class ResourceTable {
    private static final int PASSES = 3;

    private static final class Entry {
        byte[] raw;
        ObjectState object;
        long seen;
        /** Where its PSNs lie in its bytes, if it has both. Under traffic they are all that changes. */
        int rqPsn = -1;

        int sqPsn = -1;
        /** The entry that came next last time, which nearly always comes next again. */
        @Nullable
        Entry successor;

        Entry(byte[] raw, ObjectState object) {
            this.raw = raw;
            this.object = object;
        }
    }

    private final Netlink netlink;
    private final Query query;
    private final ObjectId device;
    private final int index;
    private final String driver;
    private final Map<Long, Entry> entries = new LinkedHashMap<>();
    private @Nullable Entry last;
    private long round;
    private int seen;

    ResourceTable(Netlink netlink, Query query, ObjectId device, int index, String driver) {
        this.netlink = netlink;
        this.query = query;
        this.device = device;
        this.index = index;
        this.driver = driver;
    }

    /** {@code expected} is the device's own count from a moment ago, or negative if that is not known. */
    void refresh(EntryDecoder decoder, long expected) throws IOException {
        round++;
        seen = 0;
        boolean inParts = false;
        for (int pass = 0;
                pass < PASSES && (pass == 0 || (inParts && seen < expected && seen >= entries.size()));
                pass++) {
            if (expected != 0) {
                inParts = dump(decoder).messages() > 1;
            }
        }
        if (seen < entries.size()) {
            dropMissing(decoder, inParts);
        }
    }

    /** {@code failure} says why the last refresh broke off, for the entries that it did not get to. */
    void addTo(Inventory inventory, Value failure) {
        for (Entry entry : entries.values()) {
            inventory.put(
                    entry.seen == round
                            ? entry.object
                            : entry.object.withAttributes(
                                    entry.object.attributes().with(Keys.STALE, failure)));
        }
    }

    int size() {
        return entries.size();
    }

    private Netlink.Outcome dump(EntryDecoder decoder) throws IOException {
        Consumer<Attributes> reader = message -> {
            if (message.find(query.table())) {
                for (Attributes table = message.nested(); table.next(); ) {
                    take(decoder, table);
                }
            }
        };
        return netlink.dump(query.command(), reader, Nldev.DEV_INDEX, index, Nldev.DRIVER_DETAILS, 1);
    }

    private void take(EntryDecoder decoder, Attributes raw) {
        Entry entry = last == null ? null : last.successor;
        if (entry == null || entry.seen != round - 1 || !(raw.payloadIs(entry.raw) || takePsns(entry, raw))) {
            entry = decode(decoder, raw);
        }
        if (entry == null) {
            return;
        }
        seen += entry.seen == round ? 0 : 1;
        entry.seen = round;
        if (last != null) {
            last.successor = entry;
        }
        last = entry;
    }

    private static boolean takePsns(Entry entry, Attributes raw) {
        if (entry.rqPsn < 0 || entry.sqPsn < entry.rqPsn || !raw.payloadIsExcept(entry.raw, entry.rqPsn, entry.sqPsn)) {
            return false;
        }
        entry.object = entry.object.withAttributes(entry.object
                .attributes()
                .with(Keys.RQ_PSN, Value.number(raw.copyNumber(entry.rqPsn, entry.raw)))
                .with(Keys.SQ_PSN, Value.number(raw.copyNumber(entry.sqPsn, entry.raw))));
        return true;
    }

    private @Nullable Entry decode(EntryDecoder decoder, Attributes raw) {
        Values attributes = Drivers.withOwnQpType(driver, decoder.decode(query.resource(), raw.nested()));
        if (attributes.get(query.resource().number()) == null) {
            return null;
        }
        attributes = last == null ? attributes : attributes.sharingNames(last.object.attributes());
        long key = query.key(attributes);
        Entry entry = entries.get(key);
        if (entry == null) {
            ObjectId id = Objects.requireNonNull(query.resource().id(device, attributes));
            entry = new Entry(raw.payload(), ObjectState.of(id, attributes));
            entries.put(key, entry);
        } else if (!raw.payloadIs(entry.raw)) {
            entry.raw = raw.payload();
            entry.object = entry.object.withAttributes(attributes);
        }
        entry.rqPsn = raw.offsetOf(Nldev.RES_RQ_PSN);
        entry.sqPsn = raw.offsetOf(Nldev.RES_SQ_PSN);
        return entry;
    }

    private void dropMissing(EntryDecoder decoder, boolean inParts) throws IOException {
        boolean listedAgain = false;
        for (Entry entry : inParts ? List.copyOf(entries.values()) : List.<Entry>of()) {
            int[] naming = entry.seen == round ? null : query.naming(index, entry.object.attributes());
            if (naming != null && exists(naming)) {
                entry.seen = round;
            } else if (naming == null && entry.seen != round && !listedAgain) {
                listedAgain = true;
                dump(decoder);
            }
        }
        entries.values().removeIf(entry -> entry.seen != round);
    }

    private boolean exists(int[] naming) throws IOException {
        try {
            netlink.get(query.command(), _ -> {}, naming);
            return true;
        } catch (Failure gone) {
            return false;
        }
    }
}
