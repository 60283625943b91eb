package dev.verbscope.backends.capture.log;

import dev.verbscope.model.timeline.Event;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns time stamps into a clock that never runs backwards: seconds since boot as they are, and dates counted from the
 * first. A stamp of the other sort, or from before the latest, as after a reboot, gets no time.
 */
final class Stamps {
    private static final Pattern SECONDS = Pattern.compile("\\d{1,10}\\.\\d{1,9}");
    private static final Pattern DATE =
            Pattern.compile("(?:(\\d{4})-(\\d\\d)-(\\d\\d)[T ]|([A-Z][a-z]{2}) +(\\d{1,2}) )"
                    + "(\\d\\d):(\\d\\d):(\\d\\d)(?:[.,](\\d{1,9}))?(?: (\\d{4}))?");
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    /** For syslog, which prints no year: one in which any day exists. */
    private static final int LEAP_YEAR = 2000;

    private static final long SINCE_1970 = 1_000_000_000;
    private static final long LONGEST_SPAN = 9_000_000_000L;

    private boolean started;
    private boolean dated;
    private long origin;
    private long latest;

    long time(String stamp) {
        if (SECONDS.matcher(stamp).matches()) {
            var seconds = new BigDecimal(stamp);
            long whole = seconds.longValue();
            return place(
                    whole >= SINCE_1970,
                    whole,
                    seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
        }
        Matcher date = DATE.matcher(stamp);
        if (!date.find()) {
            return Event.NO_TIME;
        }
        try {
            LocalDate day = date.group(1) != null
                    ? LocalDate.of(number(date, 1), number(date, 2), number(date, 3))
                    : LocalDate.of(
                            date.group(10) == null ? LEAP_YEAR : number(date, 10),
                            (MONTHS.indexOf(date.group(4)) + 3) / 3,
                            number(date, 5));
            long seconds = ((day.toEpochDay() * 24 + number(date, 6)) * 60 + number(date, 7)) * 60 + number(date, 8);
            String fraction = date.group(9) == null ? "" : date.group(9);
            return place(true, seconds, Long.parseLong((fraction + "000000000").substring(0, 9)));
        } catch (DateTimeException e) {
            return Event.NO_TIME;
        }
    }

    private static int number(Matcher date, int group) {
        return Integer.parseInt(date.group(group));
    }

    private long place(boolean isDate, long seconds, long nanos) {
        if (!started) {
            started = true;
            dated = isDate;
            origin = isDate ? seconds : 0;
        }
        long time = (seconds - origin) * 1_000_000_000 + nanos;
        if (isDate != dated || Math.abs(seconds - origin) > LONGEST_SPAN || time < latest) {
            return Event.NO_TIME;
        }
        latest = time;
        return time;
    }
}
