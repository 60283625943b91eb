package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Timeline;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Spells events' times, and reads them back. */
public final class Clock {
    /** Apart, since reading the time zones is slow and most sources have no use for them. */
    private static final class Local {
        static final DateTimeFormatter TIME_OF_DAY =
                DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    }

    private static final Pattern TIME_OF_DAY =
            Pattern.compile("(?<![\\d:+-])(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:[.,]\\d{1,9})?))?");
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(ns|us|µs|ms|s)");

    private Clock() {}

    /**
     * A log's time as its line has it, the time of day for a live host, the time since the start for a simulation, and
     * seconds as Wireshark prints them for the rest. Empty if the event has no time.
     */
    public static String of(Source source, Event event) {
        String stamp = event.fields().text(Keys.STAMP).orElse("");
        if (!stamp.isEmpty()) {
            Matcher time = TIME_OF_DAY.matcher(stamp);
            return time.find() ? time.group() : stamp + " s";
        } else if (!event.hasTime()) {
            return "";
        } else if (tellsTimeOfDay(source)) {
            return timeOfDay(source.epochNanos() + event.time());
        } else if (source.origin() == Origin.SIMULATED) {
            boolean brief = event.time() < 1_000_000;
            return BigDecimal.valueOf(event.time() / (brief ? 1 : 1000), 3) + (brief ? " µs" : " ms");
        }
        return BigDecimal.valueOf(event.time() / 1000, 6) + " s";
    }

    /**
     * The event that a time means, typed as {@link #of} spells times. A time of day is on the day of {@code near}. One
     * that is typed with fewer digits than its event has still finds that event.
     */
    public static OptionalLong find(Timeline timeline, Event near, String typed) {
        Optional<Spelled> wanted = Spelled.of(typed);
        Optional<Spelled> known = Spelled.of(of(timeline.source(), near));
        if (wanted.isEmpty()) {
            return OptionalLong.empty();
        }
        long time = wanted.get().nanos();
        if (near.hasTime()
                && known.isPresent()
                && known.get().ofDay() == wanted.get().ofDay()) {
            // The two differ by what the spelling leaves out, unless the clock has another zero than the timeline.
            boolean shifted = known.get().ofDay() || near.fields().get(Keys.STAMP) != null;
            time += shifted ? near.time() - known.get().nanos() : 0;
        } else if (wanted.get().ofDay()) {
            return OptionalLong.empty();
        }
        long before = Search.indexAt(timeline, time - 1);
        long until = time + wanted.get().precision();
        long from = time;
        return OptionalLong.of(LongStream.of(before, before + 1)
                .filter(index -> timeline.event(index)
                        .filter(event -> event.time() >= from && event.time() < until)
                        .isPresent())
                .findFirst()
                .orElse(before));
    }

    /** {@code precision} is what its last digit is worth. */
    private record Spelled(boolean ofDay, long nanos, long precision) {
        static Optional<Spelled> of(String text) {
            Matcher day = TIME_OF_DAY.matcher(text);
            Matcher amount = AMOUNT.matcher(text.replace(",", ""));
            if (day.matches()) {
                long minutes = 60 * Long.parseLong(day.group(1)) + Long.parseLong(day.group(2));
                Spelled seconds = day.group(3) == null
                        ? new Spelled(false, 0, TimeUnit.MINUTES.toNanos(1))
                        : amount(day.group(3).replace(',', '.'), "s");
                return Optional.of(
                        new Spelled(true, TimeUnit.MINUTES.toNanos(minutes) + seconds.nanos(), seconds.precision()));
            }
            return amount.matches() ? Optional.of(amount(amount.group(1), amount.group(2))) : Optional.empty();
        }

        private static Spelled amount(String number, String unit) {
            int places = switch (unit) {
                case "s" -> 9;
                case "ms" -> 6;
                case "ns" -> 0;
                default -> 3;
            };
            var value = new BigDecimal(number);
            return new Spelled(
                    false,
                    value.movePointRight(places)
                            .min(BigDecimal.valueOf(Long.MAX_VALUE / 2))
                            .longValue(),
                    Math.max(1, value.ulp().movePointRight(places).longValue()));
        }
    }

    public static boolean tellsTimeOfDay(Source source) {
        return source.epochNanos() != 0 && source.origin() != Origin.CAPTURE;
    }

    /** To the millisecond. */
    public static String timeOfDay(long epochNanos) {
        return Local.TIME_OF_DAY.format(Instant.ofEpochSecond(0, epochNanos));
    }
}
