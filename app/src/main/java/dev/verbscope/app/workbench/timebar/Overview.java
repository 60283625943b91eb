package dev.verbscope.app.workbench.timebar;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The worst severity in each of a few hundred equal stretches of a timeline. A stretch is a power of two long, so
 * that the next overview of a growing timeline reads only what is new.
 *
 * @param shift a stretch holds 2 to this power of events
 * @param worst from the stretch that holds {@code first}
 */
record Overview(Timeline timeline, long first, long end, int shift, List<Severity> worst) {
    private static final int MOST_STRETCHES = 512;

    /** So few events are read in one pass: a capture would analyse the same block again for each stretch. */
    private static final int READ_AT_ONCE = 8192;

    static Overview of(Timeline timeline, @Nullable Overview earlier, Progress progress) {
        long first = timeline.first();
        long end = timeline.end();
        Overview known = earlier != null && earlier.timeline.equals(timeline) ? earlier : null;
        int shift = known == null ? 0 : known.shift;
        while ((end - first) >> shift > MOST_STRETCHES) {
            shift++;
        }
        var worst = new ArrayList<Severity>();
        if (known == null && end - first <= READ_AT_ONCE) {
            worst.addAll(Collections.nCopies((int) (Math.ceilDiv(end, 1L << shift) - (first >> shift)), Severity.INFO));
            for (Event event : timeline.events(first, end, EventMask.ALL.atLeast(Severity.NOTICE), READ_AT_ONCE)) {
                int stretch = (int) ((event.index() >> shift) - (first >> shift));
                worst.set(stretch, higher(worst.get(stretch), event.severity()));
            }
            return new Overview(timeline, first, end, shift, worst);
        }
        for (long from = first >> shift << shift; from < end; from += 1L << shift) {
            progress.advance(from - first, end - first);
            long to = Math.min(from + (1L << shift), end);
            long unread = known == null ? from : Math.clamp(known.end, from, to);
            Severity old = known == null ? Severity.INFO : known.worstIn(from, unread);
            worst.add(unread == to ? old : higher(old, timeline.worst(unread, to)));
        }
        return new Overview(timeline, first, end, shift, worst);
    }

    /** The first index of a stretch. */
    long start(int stretch) {
        return ((first >> shift) + stretch) << shift;
    }

    private Severity worstIn(long from, long to) {
        Severity found = Severity.INFO;
        for (int i = (int) Math.max(0, (from >> shift) - (first >> shift)); i < worst.size() && start(i) < to; i++) {
            found = higher(found, worst.get(i));
        }
        return from < to ? found : Severity.INFO;
    }

    private static Severity higher(Severity one, Severity other) {
        return one.atLeast(other) ? one : other;
    }
}
