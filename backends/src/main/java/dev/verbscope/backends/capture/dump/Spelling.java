package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Row.Ending;
import dev.verbscope.backends.capture.dump.Row.Style;
import org.jspecify.annotations.Nullable;

/**
 * How a dump was written, and so how it was read.
 *
 * @param form the look of the text, such as "kernel rows"
 * @param group the bytes in each printed group
 * @param certain false if the text would look the same in the other order
 */
public record Spelling(String form, int group, Order order, boolean certain) {
    /**
     * What is known of a dump besides the look of its rows.
     *
     * @param addressed whether its rows have addresses in place of offsets
     * @param proven the order that a text column agrees with, if it agrees with just one
     */
    record Clues(
            boolean stamped,
            boolean addressed,
            @Nullable Order proven,
            @Nullable Command command,
            @Nullable Heading heading) {}

    /** How rows like this first one are read. */
    static Spelling of(Row head, int rows, Clues clues) {
        Order proven = clues.proven();
        Command command = clues.command();
        Heading heading = clues.heading();
        boolean logged = clues.stamped() || !head.label().isEmpty();
        String form = switch (head.style()) {
            case COLON ->
                logged || heading != null ? "kernel rows" : clues.addressed() ? "addressed rows" : "offset rows";
            case DEBUGGER -> "gdb";
            case SPACE -> "hexdump or od";
            case BRACKET, BARE, NUMBERS -> "bare rows";
            case PLAIN -> "plain hex";
        };
        int group = head.group();
        if (command != null && head.style() == Style.PLAIN) {
            return command.ofLoneRun(form, head.width());
        }
        if (head.style() == Style.PLAIN && rows >= 4 && (head.width() == 8 || head.width() == 16)) {
            return new Spelling("a word a line", head.width() / 2, Order.BIG, false);
        }
        if (group == 1) {
            return ofBytes(form);
        }
        if (proven != null) {
            return new Spelling(form, group, proven, true);
        }
        if (command != null) {
            return new Spelling(form, group, command.order(), true);
        }
        if (heading != null) {
            return new Spelling(form, group, heading.order(), true);
        }
        boolean xxd = !logged && !clues.addressed() && (group == 2 || head.ending() == Ending.TEXT_COLUMN);
        return switch (head.style()) {
            case DEBUGGER, SPACE -> new Spelling(form, group, Order.LITTLE, true);
            case COLON ->
                xxd
                        ? new Spelling(form, group, Order.BIG, group == 2)
                        // Only mlx5 prints three-digit offsets, and it prints big-endian words.
                        : head.offset().length() == 3
                                ? new Spelling(form, group, Order.BIG, false)
                                : new Spelling(form, group, Order.LITTLE, clues.addressed() || group == 8);
            case NUMBERS -> new Spelling(form, group, Order.LITTLE, false);
            case BRACKET, BARE, PLAIN -> new Spelling(form, group, group == 8 ? Order.LITTLE : Order.BIG, false);
        };
    }

    static Spelling ofBytes(String form) {
        return new Spelling(form, 1, Order.BIG, true);
    }

    /** "kernel rows, little-endian 64-bit words". */
    public String describe() {
        return form + ", " + words();
    }

    String words() {
        if (group == 1) {
            return "bytes in memory order";
        }
        return order == Order.LITTLE
                ? "little-endian " + 8 * group + "-bit words"
                : 8 * group + "-bit groups in memory order";
    }
}
