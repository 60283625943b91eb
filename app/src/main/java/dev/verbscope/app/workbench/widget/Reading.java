package dev.verbscope.app.workbench.widget;

import dev.verbscope.model.timeline.Value;
import javafx.css.PseudoClass;
import javafx.scene.control.Labeled;
import javafx.scene.control.OverrunStyle;
import org.jspecify.annotations.Nullable;

/**
 * A value to show, and whether it has just changed.
 *
 * @param was what it was before, if that differs; otherwise null
 */
public record Reading(Value value, @Nullable Value was) {
    private static final PseudoClass UNKNOWN = PseudoClass.getPseudoClass("unknown");
    private static final PseudoClass INFERRED = PseudoClass.getPseudoClass("inferred");
    private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");

    public Reading {
        was = value.equals(was) ? null : was;
    }

    public static Reading of(Value value) {
        return new Reading(value, null);
    }

    /** Puts a reading, or nothing, into a label or cell with the style class "value". No state is colour alone. */
    public static void show(Labeled label, @Nullable Reading reading) {
        boolean changed = reading != null && reading.was != null;
        label.setText(reading == null ? null : reading + (changed ? " •" : ""));
        // A path's end is what tells it from others.
        label.setTextOverrun(
                reading != null && reading.value.plain() instanceof Value.Link
                        ? OverrunStyle.LEADING_ELLIPSIS
                        : OverrunStyle.ELLIPSIS);
        label.setAccessibleHelp(reading == null ? null : reading.explanation());
        label.pseudoClassStateChanged(UNKNOWN, reading != null && reading.value instanceof Value.Unknown);
        label.pseudoClassStateChanged(INFERRED, reading != null && reading.value instanceof Value.Inferred);
        label.pseudoClassStateChanged(CHANGED, changed);
    }

    /** Why it is unknown, that it is inferred, and what it was; empty if there is nothing to say. */
    public String explanation() {
        String certainty = value instanceof Value.Unknown(String reason)
                ? reason
                : value instanceof Value.Inferred ? "Inferred from other facts; not seen directly." : "";
        return (certainty + (was == null ? "" : "\nChanged from " + was.display())).strip();
    }

    /** The value as it is copied: an inferred one has "≈" before it. */
    @Override
    public String toString() {
        return (value instanceof Value.Inferred ? "≈ " : "") + value.display();
    }
}
