package dev.verbscope.app.workbench.widget;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Value;
import java.util.Optional;

/** An object's state in a word, such as "RTS", "≈ RTR" or "was RTS", with the style class that goes with it. */
public record Standing(String word, String tone) {
    /** Empty for an object that has no state. */
    public static Optional<Standing> of(ObjectState object, State all) {
        Value state = object.attributes().get(Keys.STATE);
        if (state == null) {
            return Optional.empty();
        } else if (state instanceof Value.Unknown) {
            return Optional.of(new Standing("?", "muted"));
        } else if (all.staleness(object.id()).isPresent()) {
            return Optional.of(new Standing("was " + Reading.of(state), "muted"));
        }
        String tone = switch (object.attributes().text(Keys.STATE).orElse("")) {
            case "RTS", "ACTIVE" -> "success";
            case "ERR", "SQE", "DOWN" -> "danger";
            case "INIT", "RTR", "SQD", "ARMED" -> "warning";
            default -> "muted";
        };
        return Optional.of(new Standing(Reading.of(state).toString(), tone));
    }

    /** A sentence that says why an object is only as it was last seen; empty if it is up to date. */
    public static Optional<String> whyStale(ObjectId id, State all) {
        return all.staleness(id).map(reason -> "As last seen: " + reason + ".");
    }
}
