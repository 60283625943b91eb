package dev.verbscope.model.verbs;

import dev.verbscope.model.base.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a modify call fits the state machine and, where the kernel says only EINVAL, why not.
 *
 * @param exists whether there is such an edge at all; if not, both masks are empty
 * @param missing the {@link QpAttribute} bits that the edge requires and the call lacked
 * @param notAllowed those that the call had and the edge does not take
 */
public record Verdict(QpType type, QpState from, QpState to, boolean exists, int missing, int notAllowed) {
    public boolean allowed() {
        return exists && missing == 0 && notAllowed == 0;
    }

    /** A clause such as "INIT to RTR on RC also needs AV and DEST_QPN, and does not take SQ_PSN". */
    public String explanation() {
        if (!exists) {
            List<QpState> targets = Transitions.of(type).stream()
                    .filter(edge -> edge.from() == from && edge.to() != from)
                    .map(Transition::to)
                    .toList();
            return "no call leads from " + from + " to " + to + "; from " + from + " a QP can go to "
                    + Words.list(targets, "or");
        }
        var faults = new ArrayList<String>();
        if (missing != 0) {
            faults.add("also needs " + Words.list(Flag.names(QpAttribute.class, missing), "and"));
        }
        if (notAllowed != 0) {
            faults.add("does not take " + Words.list(Flag.names(QpAttribute.class, notAllowed), "or"));
        }
        return from + " to " + to + " on " + type + " "
                + (faults.isEmpty() ? "is allowed" : String.join(", and ", faults));
    }
}
