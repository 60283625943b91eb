package dev.verbscope.app.views.findings;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Mark;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Keeps a timeline's diagnosis up to date, off the FX thread, and its findings marked on the timeline bar. */
final class FindingsModel {
    /** A growing timeline is examined again after ten times as long as the last time took, and no sooner than this. */
    private static final long LEAST_PAUSE_MILLIS = 500;

    private record Extent(Timeline timeline, long end, boolean growing) {}

    private record Result(List<Finding> findings, long millis) {}

    private final Session session;
    private final Tasks tasks;
    private final Latest lane;
    private final BiFunction<Timeline, Progress, List<Finding>> rules;
    private final Runnable changed;
    private @Nullable Extent examined;
    private @Nullable List<Finding> findings;
    private long restUntilNanos = System.nanoTime();
    private boolean waking;

    FindingsModel(Workbench workbench, BiFunction<Timeline, Progress, List<Finding>> rules, Runnable changed) {
        session = workbench.session();
        tasks = workbench.tasks();
        lane = tasks.latest("Looking for findings");
        this.rules = rules;
        this.changed = changed;
    }

    void update() {
        Timeline timeline = session.timeline();
        Status status = timeline.status();
        var extent = new Extent(timeline, timeline.end(), status.growing());
        if (examined != null && !examined.timeline.equals(timeline)) {
            lane.cancel();
            examined = null;
            findings = null;
        }
        // Half a file gives findings that the rest would take back, such as a request that was never answered.
        if (extent.equals(examined) || status.phase() == Status.Phase.LOADING) {
            return;
        }
        long rest = TimeUnit.NANOSECONDS.toMillis(restUntilNanos - System.nanoTime());
        if (status.growing() && rest > 0) {
            wakeAfter(rest);
            return;
        }
        examined = extent;
        restUntilNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LEAST_PAUSE_MILLIS);
        lane.request(progress -> examine(timeline, progress), this::accept);
    }

    private void wakeAfter(long millis) {
        if (!waking) {
            waking = true;
            tasks.later(millis + 1, () -> {
                waking = false;
                update();
            });
        }
    }

    private Result examine(Timeline timeline, Progress progress) {
        long start = System.nanoTime();
        List<Finding> found = rules.apply(timeline, progress);
        return new Result(found, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    private void accept(Result result) {
        restUntilNanos =
                System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Math.max(LEAST_PAUSE_MILLIS, 10 * result.millis));
        findings = result.findings;
        session.marks()
                .put(
                        "findings",
                        result.findings.stream()
                                .filter(finding -> finding.severity().atLeast(Severity.WARNING))
                                .flatMap(finding -> steps(finding)
                                        .limit(1)
                                        .mapToObj(index -> new Mark(index, finding.severity(), finding.summary())))
                                .toList());
        changed.run();
    }

    /** Empty until the rules have run. While a lesson hides the future, findings that would give it away are left out. */
    Optional<List<Finding>> findings() {
        long end = session.moment().end();
        boolean hidden =
                end < session.timeline().end() && session.futureHiddenProperty().get();
        return Optional.ofNullable(findings)
                .map(all -> all.stream()
                        .filter(finding -> !hidden || steps(finding).max().orElse(Long.MAX_VALUE) < end)
                        .toList());
    }

    /** Runs the rules anew, as after the user cancelled them. */
    void retry() {
        examined = null;
        update();
    }

    private static LongStream steps(Finding finding) {
        return finding.evidence().stream().mapToLong(Evidence::event).filter(index -> index != Evidence.NO_EVENT);
    }
}
