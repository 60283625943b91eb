package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.Lines;
import dev.verbscope.backends.capture.dump.LogLine;
import dev.verbscope.model.diagnose.log.Message;
import dev.verbscope.model.diagnose.log.Messages;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the known messages among lines, also where a mailer or a terminal has wrapped one. */
final class MessageLines {
    record Found(LogLine line, String text, Message message) {}

    private static final int SHORTEST_WRAPPED = 40;
    private static final int WIDEST_WRAPPED = 132;
    private static final int MOST_PARTS = 6;
    private static final int LONGEST_BLOCK = 12;

    private final Consumer<Found> sink;
    private @Nullable LogLine start;
    private @Nullable Found best;
    private String joined = "";
    private int parts;
    private boolean block;

    MessageLines(Consumer<Found> sink) {
        this.sink = sink;
    }

    void accept(Lines lines) {
        boolean anchored = Messages.mayBe(lines.bytes(), lines.from(), lines.to());
        if (!anchored && start == null) {
            return;
        }
        LogLine line = lines.line();
        Message own = anchored ? Messages.read(line.text()).orElse(null) : null;
        LogLine first = start;
        if (first != null && own == null && !line.stamped() && (block || line.number() == first.number() + parts)) {
            parts++;
            joined = joined + " " + line.text();
            Message whole = Messages.read(joined).orElse(null);
            // The next line is part of the message only if the message gains by it.
            if (whole != null
                    && (best == null
                            || whole.fields().size() > best.message().fields().size())) {
                best = new Found(first, joined, whole);
            }
        } else {
            finish();
            if (!anchored) {
                return;
            }
            start = line;
            joined = line.text();
            parts = 1;
            block = Messages.startsBlock(lines.bytes(), lines.from(), lines.to());
            best = own == null ? null : new Found(line, joined, own);
        }
        int length = lines.to() - lines.from();
        if (block
                ? parts == LONGEST_BLOCK
                : length < SHORTEST_WRAPPED || length > WIDEST_WRAPPED || parts == MOST_PARTS) {
            finish();
        }
    }

    /** The line of a message that is yet to be handed on, or the largest long. */
    long heldFrom() {
        return start == null ? Long.MAX_VALUE : start.number();
    }

    void finish() {
        if (best != null) {
            sink.accept(best);
        }
        start = null;
        best = null;
    }
}
