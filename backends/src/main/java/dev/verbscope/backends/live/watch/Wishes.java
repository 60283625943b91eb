package dev.verbscope.backends.live.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * What the user has asked for beyond the default, which only lists objects and reads counters.
 *
 * @param interval between refreshes; zero leaves it to the {@link #USUAL_INTERVAL}, stretched to spare the CPU
 * @param keys whether memory keys and payload may enter the timeline
 * @param trace whether to trace every modify_qp
 * @param rings the QPs whose rxe rings are read out of their processes
 * @param contexts the QPs whose raw contexts are read even on a device with very many
 */
public record Wishes(Duration interval, boolean keys, boolean trace, Picks rings, Picks contexts) {
    public static final Wishes NONE = new Wishes(Duration.ZERO, false, false, Picks.NONE, Picks.NONE);
    public static final Duration USUAL_INTERVAL = Duration.ofMillis(500);

    public Wishes withKeys(boolean next) {
        return new Wishes(interval, next, trace, rings, contexts);
    }

    public Wishes withTrace(boolean next) {
        return new Wishes(interval, keys, next, rings, contexts);
    }

    public Wishes withRings(Picks next) {
        return new Wishes(interval, keys, trace, next, contexts);
    }

    public Wishes withContexts(Picks next) {
        return new Wishes(interval, keys, trace, rings, next);
    }

    /** As options of {@code verbscope record}, in words that no shell gives a meaning to. */
    public List<String> options() {
        var options = new ArrayList<String>();
        if (!interval.isZero()) {
            options.add("--interval=" + interval.toMillis() + "ms");
        }
        if (keys) {
            options.add("--keys");
        }
        if (trace) {
            options.add("--trace");
        }
        rings.entries().forEach(entry -> options.add("--rings=" + entry));
        contexts.entries().forEach(entry -> options.add("--contexts=" + entry));
        return options;
    }
}
