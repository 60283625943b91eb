package dev.verbscope.model.timeline;

import java.util.List;

/**
 * What a timeline is of.
 *
 * @param title a file's or host's name
 * @param detail the engine, driver or format, such as "rxe"; may be empty
 * @param recorded whether this is a recording of the original
 * @param epochNanos the date of time 0 in nanoseconds since 1970, or 0 where the clock has no date
 * @param script the text of the scenario that events' lines refer to; empty for anything else
 * @param notes what users must know to trust it: what is a model, and what this source cannot see
 */
public record Source(
        String title,
        Origin origin,
        String detail,
        boolean recorded,
        long epochNanos,
        String script,
        List<String> notes) {
    public Source {
        notes = List.copyOf(notes);
    }

    public Source(String title, Origin origin, String detail) {
        this(title, origin, detail, false, 0, "", List.of());
    }

    /** Whether it shows what happens inside devices and links: an engine's steps, and each packet's arrival. */
    public boolean seesInside() {
        return origin == Origin.SIMULATED;
    }

    public Source withTitle(String next) {
        return new Source(next, origin, detail, recorded, epochNanos, script, notes);
    }

    public Source withRecorded(boolean next) {
        return new Source(title, origin, detail, next, epochNanos, script, notes);
    }

    public Source withEpoch(long nanoseconds) {
        return new Source(title, origin, detail, recorded, nanoseconds, script, notes);
    }

    public Source withScript(String text) {
        return new Source(title, origin, detail, recorded, epochNanos, text, notes);
    }

    public Source withNotes(List<String> next) {
        return new Source(title, origin, detail, recorded, epochNanos, script, next);
    }
}
