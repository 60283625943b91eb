package dev.verbscope.app.debugger;

import dev.verbscope.app.open.Editable;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Timeline;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Starts scenarios as sources of their own. */
public final class Simulations {
    private static final long POLL_NANOS = 2_000_000;

    private Simulations() {}

    /** Opens a scenario's text in a new tab. */
    public static void open(Workbench workbench, String title, String text, Consumer<Workbench> then) {
        workbench.open(title, () -> Editable.scenario(title, text), then);
    }

    /** Opens a bundled scenario, or a bundled lesson in the Learn perspective. */
    public static void open(Workbench workbench, dev.verbscope.app.examples.Example example) {
        open(workbench, example.fileName(), example.text(), _ -> {});
    }

    /** Waits until a timeline has an index, or has stopped growing. Throws if the progress is cancelled. */
    public static void await(Timeline timeline, long index, Progress progress) {
        while (timeline.status().growing() && timeline.end() <= index) {
            progress.advance(0, 0);
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
