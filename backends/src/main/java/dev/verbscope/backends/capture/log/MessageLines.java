package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.Lines;
import dev.verbscope.backends.capture.dump.LogLine;
import dev.verbscope.model.diagnose.log.Message;
import dev.verbscope.model.diagnose.log.Messages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the known messages among lines, also where a mailer or a terminal has wrapped one. */
final class MessageLines {
    record Found(LogLine line, String text, Message message) {}

    private static final int LONGEST_BLOCK = 12;
    /** Wrapped text comes from a mail or a screen. Past this line, a break before or in a telling phrase is not sought. */
    private static final int LONGEST_PASTE = 2000;

    private final Consumer<Found> sink;
    /** The lines just before, which are no message so far and may each be the start of one; nearest first. */
    private final Deque<Joined> loose = new ArrayDeque<>();

    private @Nullable Joined open;
    private @Nullable Joined best;
    private boolean block;

    MessageLines(Consumer<Found> sink) {
        this.sink = sink;
    }

    void accept(Lines lines) {
        boolean anchored = Messages.mayBe(lines.bytes(), lines.from(), lines.to());
        if (!anchored && open == null && loose.isEmpty() && lines.number() > LONGEST_PASTE) {
            return;
        }
        LogLine line = lines.line();
        if (line.text().isEmpty()) {
            return;
        }
        var own = Joined.of(
                line,
                lines.to() - lines.from(),
                anchored ? Messages.read(line.text()).orElse(null) : null);
        boolean pasted = lines.number() <= LONGEST_PASTE;
        if (anchored && !pasted) {
            loose.clear();
        }
        boolean startsBlock = anchored && Messages.startsBlock(lines.bytes(), lines.from(), lines.to());
        Joined whole = startsBlock ? own : withLooseLines(own);
        if (own.message() == null && open != null && follows(open, line)) {
            open = open.and(own);
            // The next line is part of the message only if the message gains by it, and does not turn into a later one.
            if (best != null
                    && open.fields() > best.fields()
                    && (open.kind().equals(best.kind()) || !open.kind().equals(whole.kind()))) {
                best = open;
                loose.clear();
                closeIfWhole(open);
                return;
            }
        } else {
            close();
        }
        if (whole.message() != null || (startsBlock && open == null)) {
            finish();
            open = whole;
            best = whole;
            block = startsBlock;
        } else if (own.mayGoOn()
                && (anchored || pasted || (!loose.isEmpty() && loose.size() < Joined.MOST_PARTS - 1))) {
            loose.addFirst(own);
            if (loose.size() == Joined.MOST_PARTS) {
                loose.removeLast();
            }
        } else {
            loose.clear();
        }
        if (open != null) {
            closeIfWhole(open);
        }
    }

    /** A logger stamps each line of a block, but not the parts of a line that was wrapped later. */
    private boolean follows(Joined start, LogLine line) {
        LogLine first = start.first();
        return block
                ? !line.stamped()
                        || (first.stamped()
                                && line.host().equals(first.host())
                                && line.caller().equals(first.caller()))
                : start.goesOnWith(line);
    }

    /** The fewest lines ending in this one that are a message which it is not by itself; or else the line alone. */
    private Joined withLooseLines(Joined own) {
        Joined whole = own;
        for (Joined earlier : loose) {
            if (!earlier.goesOnWith(whole.first())) {
                loose.removeIf(line -> line.lastLine() <= earlier.lastLine());
                break;
            }
            whole = earlier.and(whole);
            if (whole.outdoes(own)) {
                return whole;
            }
        }
        return own;
    }

    private void closeIfWhole(Joined joined) {
        if (block ? joined.parts() >= LONGEST_BLOCK : !joined.mayGoOn()) {
            close();
        }
    }

    /** The line of a message that is yet to be handed on, or the largest long. */
    long heldFrom() {
        Joined oldest = open != null ? open : loose.peekLast();
        return oldest == null ? Long.MAX_VALUE : oldest.first().number();
    }

    void finish() {
        close();
        loose.clear();
    }

    private void close() {
        if (best != null && best.message() != null) {
            sink.accept(new Found(best.first(), best.text(), best.message()));
        }
        open = null;
        best = null;
    }
}
