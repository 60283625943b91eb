package dev.verbscope.app.workbench.task;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Waits for a window to finish drawing. */
public final class Settling {
    private static final int QUIET_ROUNDS = 3;

    private Settling() {}

    /**
     * Waits, off the FX thread, until no work is left and laying the window out starts no more.
     *
     * @param window null once it has been closed, since JavaFX has then forgotten its styles
     * @return false if the patience ran out first
     */
    public static boolean await(Tasks tasks, @Nullable Window window, Duration patience) {
        long start = System.nanoTime();
        for (int quiet = 0; quiet < QUIET_ROUNDS; ) {
            if (System.nanoTime() - start > patience.toNanos()) {
                return false;
            }
            boolean idle = CompletableFuture.supplyAsync(() -> layOut(tasks, window), Platform::runLater)
                    .join();
            quiet = idle ? quiet + 1 : 0;
            if (!idle) {
                LockSupport.parkNanos(2_000_000);
            }
        }
        return true;
    }

    private static boolean layOut(Tasks tasks, @Nullable Window window) {
        if (tasks.idle() && window != null && window.getScene() != null) {
            window.getScene().getRoot().applyCss();
            window.getScene().getRoot().layout();
        }
        return tasks.idle();
    }
}
