package dev.verbscope.app.wiring;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.ScriptedDialogs;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.app.workbench.shell.Photographer;
import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Settling;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Timeline;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.stage.Stage;

/** The whole window, with a stopwatch: what benchmarks of views are written on. Make it on the FX thread. */
class TimedWindow {
    static final int WARM_UP = 40;
    static final int FRAMES = 200;
    /** Picks the measurements to make, for profiling one. */
    private static final Pattern ONLY = Pattern.compile(System.getProperty("only", ""));

    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    final Random random = new Random(1);
    final Notices notices = new Notices();
    final Tasks tasks = new Tasks(notices);
    private final Stage stage = new Stage();
    final MainWindow window;

    TimedWindow() {
        var contents = new Contents(Catalogue.views(), Catalogue.features());
        window = new MainWindow(stage, contents, Settings.inMemory(), new ScriptedDialogs(), tasks, List.of());
        stage.setWidth(1600);
        stage.setHeight(960);
        stage.show();
    }

    /** Measures each part in one window, and ends the process. */
    static <W extends TimedWindow> void measure(Supplier<W> maker, String[] parts, BiConsumer<W, String> measure) {
        FxWindow.choosePainter();
        Platform.startup(() -> {});
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            failure.printStackTrace(System.out);
            Runtime.getRuntime().halt(1);
        });
        W bench = Photographer.call(maker);
        new Photographer(bench.window).standBy();
        for (String part : parts) {
            System.out.println(Path.of(part).getFileName());
            measure.accept(bench, part);
            bench.notices.shown().forEach(notice -> System.out.println(notice.message() + notice.details()));
            bench.close();
        }
        System.exit(0);
    }

    static Timeline load(String file) {
        Timeline timeline = Sources.open(Input.of(Path.of(file)));
        timeline.awaitEnd();
        System.out.println("  " + Words.count(timeline.end(), "event"));
        return timeline;
    }

    /** Acts once in every frame, and reports the FX thread's processor time from each frame to the next. */
    void frames(String what, IntConsumer action) {
        if (!ONLY.matcher(what).find()) {
            return;
        }
        var times = new long[WARM_UP + FRAMES];
        var done = new CompletableFuture<long[]>();
        // Not through run, whose settling would style the whole window again during the frames.
        Platform.runLater(() -> new AnimationTimer() {
            private int frame;
            private long last;

            @Override
            public void handle(long now) {
                long spent = THREADS.getCurrentThreadCpuTime();
                times[frame] = spent - last;
                last = spent;
                action.accept(frame);
                if (++frame == times.length) {
                    stop();
                    done.complete(times);
                }
            }
        }.start());
        report(what + ", a frame", Arrays.copyOfRange(done.join(), WARM_UP, times.length));
        run(() -> {});
    }

    /** Reports the time from an action until every view has its data and has been laid out. */
    void delays(String what, int rounds, IntConsumer action) {
        delays(what, rounds, action, tasks::idle);
    }

    /** As above, but until a condition holds, which may be before all work has ended. */
    void delays(String what, int rounds, IntConsumer action, BooleanSupplier done) {
        if (!ONLY.matcher(what).find()) {
            return;
        }
        var times = new long[rounds];
        for (int i = 0; i < rounds; i++) {
            int round = i;
            times[i] = untilDrawn(() -> action.accept(round), done);
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos() + i * 1_700_000L % 16_000_000);
        }
        report(what, Arrays.copyOfRange(times, rounds / 3, rounds));
    }

    static void report(String what, long[] times) {

        Arrays.sort(times);
        double median = (double) times[times.length / 2] / 1e6;
        double slow = (double) times[times.length * 99 / 100] / 1e6;
        System.out.println(
                times.length == 1
                        ? "  %-40s %13.1f ms".formatted(what, median)
                        : "  %-40s median %6.1f ms   99%% %6.1f ms".formatted(what, median, slow));
    }

    Session open(Timeline timeline) {
        run(() -> window.workbench().open(timeline.source().title(), () -> timeline, _ -> {}));
        return Photographer.call(() -> window.workbench().session());
    }

    void close() {
        run(() -> window.workbench().commands().run("file.close"));
    }

    void reveal(String view) {
        run(() -> window.workbench().reveal(view));
    }

    void press(String name) {
        run(((Button) find(name))::fire);
    }

    long untilDrawn(Runnable action) {
        return untilDrawn(action, tasks::idle);
    }

    /** Ends with the first frame that is laid out when it is done, so it includes the wait for that frame. */
    long untilDrawn(Runnable action, BooleanSupplier done) {
        var drawn = new CompletableFuture<Long>();
        long start = System.nanoTime();
        Platform.runLater(() -> {
            action.run();
            stage.getScene().addPostLayoutPulseListener(new Runnable() {
                @Override
                public void run() {
                    if (done.getAsBoolean()) {
                        drawn.complete(System.nanoTime() - start);
                        stage.getScene().removePostLayoutPulseListener(this);
                    } else {
                        Platform.requestNextPulse();
                    }
                }
            });
            Platform.requestNextPulse();
        });
        return drawn.join();
    }

    static ScrollBar barOf(Node rows) {
        return (ScrollBar) rows.getParent().getChildrenUnmodifiable().getLast();
    }

    Node find(String name) {
        return Photographer.call(() -> named(name).findFirst().orElseThrow());
    }

    /** Those that can be seen come first. */
    Stream<Node> named(String name) {
        return stage.getScene().getRoot().lookupAll("*").stream()
                .filter(node -> name.equals(node.getAccessibleText()) && !(node instanceof Label))
                .sorted(Comparator.comparing(node ->
                        !Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible)));
    }

    void run(Runnable action) {
        Platform.runLater(action);
        Settling.await(tasks, stage, Duration.ofMinutes(2));
    }
}
