package dev.verbscope.app.views.sequence;

import javafx.animation.AnimationTimer;
import javafx.util.Duration;

/** A position that moves smoothly to where it is sent. */
final class Glide extends AnimationTimer {
    private final Runnable moved;
    private double from;
    private double target;
    private double position;
    private long startNanos;
    private double lengthNanos;

    Glide(Runnable moved) {
        this.moved = moved;
    }

    double position() {
        return position;
    }

    void to(double next, Duration duration) {
        if (duration.equals(Duration.ZERO)) {
            stop();
            position = next;
        } else if (next != target) {
            from = position;
            startNanos = System.nanoTime();
            lengthNanos = duration.toMillis() * 1e6;
            start();
        }
        target = next;
    }

    /** Renumbers the positions without moving anything. */
    void shift(double by) {
        from += by;
        target += by;
        position += by;
    }

    @Override
    public void handle(long frameNanos) {
        double share = Math.min(1, (System.nanoTime() - startNanos) / lengthNanos);
        position = share < 1 ? from + (target - from) * share : target;
        if (share >= 1) {
            stop();
        }
        moved.run();
    }
}
