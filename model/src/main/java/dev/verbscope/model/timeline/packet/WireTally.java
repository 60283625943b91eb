package dev.verbscope.model.timeline.packet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How often each symptom occurs in a timeline, and where first. A capture keeps one as it reads. */
public final class WireTally {
    /** The ability of a timeline that has counted already, so that nobody need look at its events. */
    public interface Kept {
        /** A copy, as far as the timeline has grown. */
        WireTally tally();
    }

    private static final int EXAMPLES = 3;

    /** Frames of any kind, and the RDMA packets among them. */
    public long frames;

    public long packets;
    /** Packets cut by the snap length before their ICRC. */
    public long unchecked;
    /** RDMA frames cut before the end of their BTH, which are not among the packets. */
    public long unreadable;
    /** Packets to which the file gives no time. */
    public long untimed;

    public long pauses;
    /** The time from RNR NAKs to the retransmissions that they called for, and that spent waiting for timeouts. */
    public long rnrNanos;

    public long timeoutNanos;

    private final long[] counts = new long[Symptom.values().length];
    private final Map<Symptom, List<Long>> examples = new EnumMap<>(Symptom.class);

    public void add(Symptom symptom, long count) {
        counts[symptom.slot()] += count;
    }

    public void add(Symptom symptom, long count, long event) {
        add(symptom, count);
        List<Long> known = examples.computeIfAbsent(symptom, _ -> new ArrayList<>());
        if (known.size() < EXAMPLES) {
            known.add(event);
        }
    }

    public long count(Symptom symptom) {
        return counts[symptom.slot()];
    }

    public long count(Symptom... symptoms) {
        return Arrays.stream(symptoms).mapToLong(this::count).sum();
    }

    /** The indices of the first few events that show it. */
    public List<Long> examples(Symptom symptom) {
        return List.copyOf(examples.getOrDefault(symptom, List.of()));
    }

    public WireTally copy() {
        var copy = new WireTally();
        copy.frames = frames;
        copy.packets = packets;
        copy.unchecked = unchecked;
        copy.unreadable = unreadable;
        copy.untimed = untimed;
        copy.pauses = pauses;
        copy.rnrNanos = rnrNanos;
        copy.timeoutNanos = timeoutNanos;
        System.arraycopy(counts, 0, copy.counts, 0, counts.length);
        examples.forEach((symptom, events) -> copy.examples.put(symptom, new ArrayList<>(events)));
        return copy;
    }
}
