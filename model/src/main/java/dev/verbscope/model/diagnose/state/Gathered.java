package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import java.util.function.Function;

/** Helps a rule to say one thing about many objects, since a host may have 65,536 QPs in the same trouble. */
final class Gathered {
    static final int MOST_EVIDENCE = 8;

    private Gathered() {}

    /** An object's state as its source told it; empty if it is unknown or only inferred. */
    static String state(ObjectState object) {
        return object.attributes().get(Keys.STATE) instanceof Value.Inferred
                ? ""
                : object.attributes().text(Keys.STATE).orElse("");
    }

    static boolean simulated(Inquiry inquiry) {
        return inquiry.timeline().source().origin() == Origin.SIMULATED;
    }

    /** "QP 0x11 of rxe0 is" or "3 QPs are". */
    static String are(List<ObjectState> objects, String noun) {
        return objects.size() == 1 ? name(objects.getFirst().id()) + " is" : Words.count(objects.size(), noun) + " are";
    }

    /** "QP 0x11 of rxe0". */
    static String name(ObjectId id) {
        return id.kind() == ObjectKind.DEVICE
                ? id.label()
                : id.label()
                        + id.enclosing(ObjectKind.DEVICE)
                                .map(device -> " of " + (device.root().name().equals("host") ? device.label() : device))
                                .orElse("");
    }

    static List<Evidence> evidence(List<ObjectState> objects, String field, Function<ObjectState, String> text) {
        return objects.stream()
                .limit(MOST_EVIDENCE)
                .map(object -> Evidence.of(object.id(), field, text.apply(object) + owner(object)))
                .toList();
    }

    private static String owner(ObjectState object) {
        return object.attributes()
                        .text(Keys.COMMAND)
                        .map(command -> ", of " + command)
                        .orElse("")
                + object.attributes()
                        .text(Keys.PID)
                        .map(pid -> " (pid " + pid + ")")
                        .orElse("");
    }

    static String hex(ObjectState object, String name) {
        return Quantities.hex(object.attributes().number(name).orElse(0));
    }
}
