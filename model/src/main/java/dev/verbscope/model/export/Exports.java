package dev.verbscope.model.export;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What the exports share. */
final class Exports {
    private static final int EVENTS_BETWEEN_REPORTS = 4096;

    interface EventWriter {
        void write(Event event) throws IOException;
    }

    private Exports() {}

    /** Writes the events that there are now. Throws if the progress is cancelled. */
    static void forEachEvent(Timeline timeline, Progress progress, EventWriter writer) throws IOException {
        long first = timeline.first();
        long end = timeline.end();
        try {
            timeline.scan(first, end, EventMask.ALL, event -> {
                if (event.index() % EVENTS_BETWEEN_REPORTS == 0) {
                    progress.advance(event.index() - first, end - first);
                }
                try {
                    writer.write(event);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return true;
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** A value for a program: a number in full, in its base unit. */
    static String exact(Value value) {
        return value.plain() instanceof Value.Quantity(long number, Unit unit) && unit != Unit.HEX
                ? Long.toUnsignedString(number)
                : value.display();
    }
}
