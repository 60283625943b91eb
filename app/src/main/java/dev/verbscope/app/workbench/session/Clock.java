package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Spells events' times. */
public final class Clock {
    /** Apart, since reading the time zones is slow and most sources have no use for them. */
    private static final class Local {
        static final DateTimeFormatter TIME_OF_DAY =
                DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    }

    private Clock() {}

    /**
     * The time of day for a live host, the time since the start for a simulation, and seconds as a log or Wireshark
     * prints them for the rest. Empty if the event has no time.
     */
    public static String of(Source source, Event event) {
        if (!event.hasTime()) {
            return "";
        } else if (tellsTimeOfDay(source)) {
            return timeOfDay(source.epochNanos() + event.time());
        } else if (source.origin() == Origin.SIMULATED) {
            boolean brief = event.time() < 1_000_000;
            return BigDecimal.valueOf(event.time() / (brief ? 1 : 1000), 3) + (brief ? " µs" : " ms");
        }
        return BigDecimal.valueOf(event.time() / 1000, 6) + " s";
    }

    public static boolean tellsTimeOfDay(Source source) {
        return source.epochNanos() != 0 && source.origin() != Origin.CAPTURE;
    }

    /** To the millisecond. */
    public static String timeOfDay(long epochNanos) {
        return Local.TIME_OF_DAY.format(Instant.ofEpochSecond(0, epochNanos));
    }
}
