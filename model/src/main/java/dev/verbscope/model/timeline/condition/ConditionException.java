package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.base.InputException;

/** An expression that cannot be understood. */
public final class ConditionException extends InputException {
    private static final long serialVersionUID = 1;

    private final int position;

    ConditionException(int position, String reason) {
        super(reason);
        this.position = position;
    }

    /** Where in the text the trouble begins, counted from 0. */
    public int position() {
        return position;
    }
}
