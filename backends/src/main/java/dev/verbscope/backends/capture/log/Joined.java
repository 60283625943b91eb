package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.LogLine;
import dev.verbscope.model.diagnose.log.Message;
import dev.verbscope.model.diagnose.log.Messages;
import org.jspecify.annotations.Nullable;

/** One line, or several put together. {@code width} is that of the last, with its prefix. */
record Joined(
        LogLine first,
        String text,
        int parts,
        long lastLine,
        int width,
        @Nullable Message message) {
    private static final int SHORTEST_WRAPPED = 40;
    private static final int WIDEST_WRAPPED = 132;
    private static final int NARROWEST_TERMINAL = 80;
    private static final int ALIKE = 4;
    static final int MOST_PARTS = 6;

    static Joined of(LogLine line, int width, @Nullable Message message) {
        return new Joined(line, line.text(), 1, line.number(), width, message);
    }

    /** A mailer breaks a line at a space, and a terminal anywhere. */
    Joined and(Joined next) {
        Joined spaced = with(" ", next);
        if (width < NARROWEST_TERMINAL || width % 4 != 0) {
            return spaced;
        }
        Joined tight = with("", next);
        return tight.fields() > spaced.fields() ? tight : spaced;
    }

    private Joined with(String gap, Joined next) {
        String whole = text + gap + next.text;
        return new Joined(
                first,
                whole,
                parts + next.parts,
                next.lastLine,
                next.width,
                Messages.read(whole).orElse(null));
    }

    /** The rest of a wrapped line has no stamp, and does not begin as the line did, which a log's lines do. */
    boolean goesOnWith(LogLine line) {
        return !line.stamped() && line.number() == lastLine + 1 && !line.text().regionMatches(0, text, 0, ALIKE);
    }

    boolean mayGoOn() {
        return width >= SHORTEST_WRAPPED && width <= WIDEST_WRAPPED && parts < MOST_PARTS;
    }

    /** Whether this is another kind of message than its last line alone, and says all that that does and more. */
    boolean outdoes(Joined last) {
        return fields() > last.fields()
                && !kind().equals(last.kind())
                && message != null
                && (last.message == null
                        || message.fields()
                                .names()
                                .containsAll(last.message.fields().names()));
    }

    int fields() {
        return message == null ? 0 : message.fields().size();
    }

    String kind() {
        return message == null ? "" : message.fields().text(Message.KIND).orElse("");
    }
}
