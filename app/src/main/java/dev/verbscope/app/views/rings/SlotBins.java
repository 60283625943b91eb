package dev.verbscope.app.views.rings;

import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reduces any number of slots to as many bins as there is room to draw. */
final class SlotBins {
    /** Neighbouring bins, from {@code from} up to {@code to}, that look alike. */
    record Run<T>(int from, int to, T value) {}

    private SlotBins() {}

    /** The weightiest status in each of {@code bins} equal parts of a window, in time linear in the ring's spans. */
    static List<SlotStatus> statuses(Ring ring, SlotWindow window, int bins) {
        var statuses = new SlotStatus[bins];
        Arrays.fill(statuses, SlotStatus.EMPTY);
        for (Ring.Span span : ring.spans()) {
            int start = window.offsetOf(span.first());
            mark(statuses, window, start, start + span.count(), span.status());
            mark(statuses, window, 0, start + span.count() - ring.slots(), span.status());
        }
        return Arrays.asList(statuses);
    }

    private static void mark(SlotStatus[] bins, SlotWindow window, int from, int to, SlotStatus status) {
        int end = Math.min(to, window.count());
        if (from >= end) {
            return;
        }
        long last = Math.ceilDiv((long) end * bins.length, window.count());
        for (int bin = (int) ((long) from * bins.length / window.count()); bin < last; bin++) {
            if (SlotLook.weight(status) > SlotLook.weight(bins[bin])) {
                bins[bin] = status;
            }
        }
    }

    /** The owner bit of the first slot in each bin. */
    static List<Integer> owners(ShownRing ring, SlotWindow window, int bins) {
        return IntStream.range(0, bins)
                .mapToObj(bin -> ring.ownerBit(window.slotAt((int) ((long) bin * window.count() / bins))))
                .toList();
    }

    static <T> List<Run<T>> runs(List<T> bins) {
        var runs = new ArrayList<Run<T>>();
        for (int from = 0, to = 1; to <= bins.size(); to++) {
            if (to == bins.size() || !bins.get(to).equals(bins.get(from))) {
                runs.add(new Run<>(from, to, bins.get(from)));
                from = to;
            }
        }
        return runs;
    }
}
