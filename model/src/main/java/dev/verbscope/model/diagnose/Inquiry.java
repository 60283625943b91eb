package dev.verbscope.model.diagnose;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;

/** What rules ask and answer through: a timeline as far as it had grown when they began, and the findings so far. */
public final class Inquiry {
    private static final long STRIDE = 1 << 20;

    private final Timeline timeline;
    private final Progress progress;
    private final long end;
    private final State latest;
    private final Map<ObjectKind, List<ObjectState>> byKind = new EnumMap<>(ObjectKind.class);
    private final List<Finding> findings = new ArrayList<>();

    public Inquiry(Timeline timeline, Progress progress) {
        this.timeline = timeline;
        this.progress = progress;
        end = timeline.end();
        latest = timeline.stateAt(end - 1);
    }

    public Timeline timeline() {
        return timeline;
    }

    /** One past the last event that this inquiry covers. */
    public long end() {
        return end;
    }

    public State latest() {
        return latest;
    }

    /** Every object of a kind in the latest state. */
    public List<ObjectState> all(ObjectKind kind) {
        return byKind.computeIfAbsent(kind, latest::all);
    }

    /**
     * Shows the visitor each wanted event until it returns false. Ask for few kinds, and for warnings where that will
     * do: a large timeline then passes over its healthy parts for nothing.
     *
     * @throws CancellationException if the inquiry is no longer wanted
     */
    public void scan(EventMask wanted, Predicate<Event> visitor) {
        var going = new boolean[] {true};
        for (long from = timeline.first(); from < end && going[0]; from += STRIDE) {
            timeline.scan(from, Math.min(from + STRIDE, end), wanted, event -> {
                going[0] = !progress.cancelled() && visitor.test(event);
                return going[0];
            });
            if (progress.cancelled()) {
                throw new CancellationException();
            }
        }
    }

    public void report(Finding.Builder finding) {
        findings.add(finding.build());
    }

    /** What the rules before this one have reported. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }
}
