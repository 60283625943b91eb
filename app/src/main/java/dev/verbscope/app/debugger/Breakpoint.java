package dev.verbscope.app.debugger;

import dev.verbscope.model.timeline.condition.Condition;

/**
 * A condition to stop at.
 *
 * @param line the line of the text that it was set on, or 0 if it was typed
 */
public record Breakpoint(String text, long line, boolean enabled) {
    /** Throws {@code ConditionException} if the text is no condition. */
    public static Breakpoint when(String text) {
        Condition.parse(text);
        return new Breakpoint(text.strip(), 0, true);
    }

    /** Stops when the line's operation begins, and not again at each thing that follows from it. */
    public static Breakpoint at(long line) {
        return new Breakpoint("line == " + line + " && (operation || log_line || dump)", line, true);
    }

    public Condition condition() {
        return Condition.parse(text);
    }

    public Breakpoint withEnabled(boolean value) {
        return new Breakpoint(text, line, value);
    }

    public String label() {
        return line > 0 ? "line " + line : text;
    }
}
