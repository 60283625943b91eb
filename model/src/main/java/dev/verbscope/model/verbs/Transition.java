package dev.verbscope.model.verbs;

import java.util.List;

/**
 * An edge of the QP state machine.
 *
 * @param required the {@link QpAttribute} bits that the mask must have, besides STATE
 * @param optional those that it may have
 */
public record Transition(QpState from, QpState to, int required, int optional) {
    /** The smallest mask that takes this edge. */
    public int minimalMask() {
        return required | QpAttribute.STATE.bit();
    }

    public List<QpAttribute> requiredAttributes() {
        return Flag.of(QpAttribute.class, required);
    }

    public List<QpAttribute> optionalAttributes() {
        return Flag.of(QpAttribute.class, optional);
    }
}
