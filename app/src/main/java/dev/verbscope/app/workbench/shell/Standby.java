package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A desk that waits out of sight for the next paste. Making and styling views takes many times as long as filling them,
 * so while the window is at rest they are made, on samples, and then emptied.
 */
final class Standby {
    private static final Duration REST = Duration.millis(700);

    /** A failed completion, which brings up a log's views; and a context, which is what stays. */
    private static final List<String> SAMPLES = List.of(
            "mlx5_0: dump_cqe:1:(pid 0): WC error: 4, Message: local protection error\n"
                    + "mlx5_0: dump_cqe:2:(pid 0): dump error cqe\n"
                    + rows("%08x:" + " 00".repeat(16), 48)
                    + "00000030: 00 00 00 00 00 00 51 04 00 00 00 11 00 00 00 d0\n",
            rows("[  1.000000] WQE: QP_HOST CTX WQE%08x: 0000000000000008 0000000000001000", 256));

    private static final String NAMELESS = rows("%08x: 0801 0000 0000 0000 00a0 2d3b 1900 0000", 256);

    private record Sample(Timeline timeline, Survey survey) {
        static Sample of(String text, Progress progress) {
            Timeline timeline = open(text);
            return new Sample(timeline, Survey.of(timeline, progress));
        }
    }

    private final MainWindow window;
    private final PauseTransition rest = new PauseTransition(REST);
    private @Nullable SourceDesk desk;
    private boolean ready;
    private boolean painted;

    Standby(MainWindow window) {
        this.window = window;
        rest.setOnFinished(_ -> {
            Status status = window.workbench().session().timeline().status();
            if (status.phase() == Status.Phase.LOADING || !window.tasks().idle()) {
                rest.playFromStart();
            } else {
                prepare();
            }
        });
    }

    private static String rows(String format, int bytes) {
        return IntStream.range(0, bytes / 16)
                .mapToObj(row -> format.formatted(16 * row) + "\n")
                .collect(Collectors.joining());
    }

    /** Prepares a desk when the window is next at rest. */
    void prepareSoon() {
        rest.playFromStart();
    }

    /** The user is scrolling, dragging or typing, and would feel the few long frames that preparing takes. */
    void postpone() {
        if (rest.getStatus() == Animation.Status.RUNNING) {
            rest.playFromStart();
        }
    }

    void prepare() {
        if (desk == null) {
            SourceDesk made = SourceDesk.blank(window);
            desk = made;
            window.hold(made);
            made.tasks().latest().request(_ -> readLayouts(), _ -> rehearse(made, SAMPLES));
        }
    }

    /** Guessing a dump's layout reads all that are of its size. */
    private static List<Layout> readLayouts() {
        try (Timeline guessed = open(NAMELESS)) {
            guessed.awaitEnd();
        }
        return Catalog.standard().all();
    }

    private void rehearse(SourceDesk made, List<String> texts) {
        if (texts.isEmpty()) {
            ready = true;
            painted = true;
            return;
        }
        made.tasks().latest().request(progress -> Sample.of(texts.getFirst(), progress), sample -> {
            made.showSample(sample.timeline(), sample.survey());
            onceLaidOut(made, () -> {
                paintOnce(made);
                made.dropSample();
                onceLaidOut(made, () -> rehearse(made, texts.subList(1, texts.size())));
            });
        });
    }

    private static void onceLaidOut(SourceDesk made, Runnable action) {
        made.tasks().onceIdle(() -> {
            made.page().applyCss();
            made.page().layout();
            // A turn of its own, so that the user's keys get theirs.
            made.tasks().later(1, () -> made.tasks().onceIdle(action));
        });
    }

    /** The first painting also rasterises glyphs, which are then kept for every window. */
    private void paintOnce(SourceDesk made) {
        if (!painted) {
            var _ = made.dock().snapshot(null, null);
        }
    }

    private static Timeline open(String sample) {
        return Sources.open(Input.ofText("sample", sample));
    }

    /** The desk, if it is ready. Another is prepared later. */
    Optional<SourceDesk> take() {
        Optional<SourceDesk> taken = Optional.ofNullable(ready ? desk : null);
        if (ready) {
            desk = null;
            ready = false;
            prepareSoon();
        }
        return taken;
    }

    void close() {
        rest.stop();
        if (desk != null) {
            desk.close();
        }
    }
}
