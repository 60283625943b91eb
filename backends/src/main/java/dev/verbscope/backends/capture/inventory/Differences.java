package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened between two looks at a host, as far as they show. */
public final class Differences {
    /** An event, with the object that it takes away or those that it adds or changes. */
    record Step(Event.Builder event, @Nullable ObjectId removed, List<ObjectState> put) {}

    private static final int COUNTERS_NAMED = 4;

    private final Inventory now;
    private final List<ObjectState> moved = new ArrayList<>();
    private final List<Step> destroyed = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final Set<ObjectId> announced = new HashSet<>();
    private final Map<ObjectId, List<ObjectState>> newDevices = new HashMap<>();
    private final List<String> troubles = new ArrayList<>();
    private Severity severity = Severity.INFO;
    private boolean rewired;

    @SuppressWarnings("ReferenceEquality") // readers hand back the very same instance for what has not changed
    Differences(Inventory before, Inventory now) {
        this.now = now;
        int survivors = 0;
        for (ObjectState object : now.objects()) {
            ObjectState was = before.get(object.id());
            survivors += was == null ? 0 : 1;
            List<ObjectState> family =
                    newDevices.isEmpty() ? null : newDevices.get(object.id().parent());
            if (family != null) {
                family.add(object);
                announced.add(object.id());
            } else if (was != object) {
                compare(was, object);
            }
        }
        if (survivors < before.size()) {
            for (ObjectState was : before.objects()) {
                ObjectId parent = was.id().parent();
                if (now.get(was.id()) == null
                        && parent != null
                        && now.get(parent) != null
                        && !newDevices.containsKey(parent)) {
                    destroy(was, "");
                }
            }
        }
    }

    private void compare(@Nullable ObjectState was, ObjectState is) {
        rewired = rewired || rewires(was, is);
        if (was != null && replaced(was.attributes(), is.attributes())) {
            destroy(was, "; another has taken its place");
            create(is);
        } else if (was == null) {
            create(is);
        } else if (stateDiffers(was.attributes(), is.attributes())) {
            announced.add(is.id());
            steps.add(
                    new Step(stateChange(is.id(), state(was.attributes()), state(is.attributes())), null, List.of(is)));
        } else {
            moved.add(is);
        }
        if (was != null && !is.counters().isEmpty()) {
            noteTroubles(was, is);
        }
    }

    /** Whether two objects under one id must be different ones, because what never changes in a lifetime differs. */
    public static boolean replaced(Values was, Values is) {
        // A traced QP's process is that of the call, which need not be the thread that made it.
        boolean listed = was.get("pdn") != null || was.get(Keys.QPN) == null;
        return differs(was, is, "pdn")
                || differs(was, is, Facts.DEVICE_INDEX)
                || (listed && differs(was, is, Keys.PID))
                || (is.get(Keys.QPN) != null && listed && differs(was, is, Keys.TYPE));
    }

    private static boolean differs(Values was, Values is, String name) {
        Value earlier = was.get(name);
        Value later = earlier == null ? null : is.get(name);
        return later != null && !later.equals(earlier);
    }

    private static boolean stateDiffers(Values was, Values is) {
        return differs(was, is, Keys.STATE)
                && was.text(Keys.STATE).isPresent()
                && is.text(Keys.STATE).isPresent();
    }

    private static String state(Values attributes) {
        return attributes.text(Keys.STATE).orElse("");
    }

    /** Whether a change can alter which QPs are each other's peers. */
    static boolean rewires(@Nullable ObjectState was, @Nullable ObjectState is) {
        ObjectState either = is == null ? was : is;
        return either != null
                && either.id().kind() == ObjectKind.QP
                && (was == null ? 0 : Peers.farNumber(was.attributes()))
                        != (is == null ? 0 : Peers.farNumber(is.attributes()));
    }

    /** The event for an object that moved from one state to another. */
    public static Event.Builder stateChange(ObjectId id, String from, String to) {
        boolean failed = to.equals("ERR") || to.equals("SQE") || to.equals("DOWN");
        return Event.of(EventKind.STATE_CHANGE, name(id) + " went from " + from + " to " + to)
                .subject(id)
                .severity(failed ? Severity.ERROR : id.kind() == ObjectKind.CM_ID ? Severity.INFO : Severity.NOTICE)
                .field(Keys.FROM, Value.text(from))
                .field(Keys.TO, Value.text(to));
    }

    private void create(ObjectState object) {
        var family = new ArrayList<>(List.of(object));
        boolean device = object.id().kind() == ObjectKind.DEVICE;
        if (device) {
            newDevices.put(object.id(), family);
            rewired = true;
        }
        announced.add(object.id());
        Values attributes = object.attributes();
        String summary = name(object.id()) + " appeared"
                + attributes.text(Keys.STATE).map(state -> " in " + state).orElse("") + owner(attributes);
        steps.add(new Step(
                Event.of(EventKind.CREATED, summary)
                        .subject(object.id())
                        .severity(device ? Severity.NOTICE : Severity.INFO),
                null,
                family));
    }

    private void destroy(ObjectState was, String more) {
        boolean device = was.id().kind() == ObjectKind.DEVICE;
        rewired |= device || rewires(was, null);
        var event = Event.of(EventKind.DESTROYED, name(was.id()) + owner(was.attributes()) + " is gone" + more);
        destroyed.add(new Step(
                event.subject(was.id()).severity(device ? Severity.WARNING : Severity.INFO), was.id(), List.of()));
    }

    private void noteTroubles(ObjectState was, ObjectState is) {
        for (String counter : is.counters().names()) {
            OptionalLong rise = Counters.increase(counter, was.counters(), is.counters());
            if (rise.isEmpty()
                    && was.counters().number(counter).isPresent()
                    && is.counters().number(counter).isPresent()) {
                trouble(Severity.NOTICE, counter + " was reset on " + name(is.id()));
            } else if (rise.orElse(0) != 0 && Counters.severity(counter).atLeast(Severity.WARNING)) {
                trouble(
                        Counters.severity(counter),
                        counter + " +" + Quantities.grouped(rise.orElse(0)) + " on " + name(is.id()));
            }
        }
    }

    private void trouble(Severity level, String what) {
        boolean worst = !severity.atLeast(level);
        troubles.add(worst ? 0 : troubles.size(), what);
        severity = worst ? level : severity;
    }

    /** "QP 0x11 of rxe0", "rxe0". */
    public static String name(ObjectId id) {
        ObjectId parent = id.parent();
        return parent == null || id.kind() == ObjectKind.DEVICE ? id.label() : id.label() + " of " + parent.label();
    }

    private static String owner(Values attributes) {
        return attributes
                .text(Keys.COMMAND)
                .map(command -> " (" + command
                        + attributes.text(Keys.PID).map(pid -> ", pid " + pid).orElse("") + ")")
                .orElse("");
    }

    /** "2 devices and 8 QPs". */
    static String census(Inventory inventory) {
        return Words.count(inventory.size(ObjectKind.DEVICE), "device") + " and "
                + Words.count(inventory.size(ObjectKind.QP), "QP");
    }

    Event.Builder refresh() {
        String summary = "Read " + now.host().name() + " again";
        if (!troubles.isEmpty()) {
            int more = troubles.size() - COUNTERS_NAMED;
            summary = String.join(", ", troubles.subList(0, Math.min(troubles.size(), COUNTERS_NAMED)))
                    + (more > 0 ? " and " + more + " more" : "");
        }
        return Event.of(EventKind.REFRESH, summary).subject(now.host()).severity(severity);
    }

    /** The objects that may have changed, but have no event of their own. */
    List<ObjectState> moved() {
        return moved;
    }

    List<Step> steps() {
        return Stream.concat(destroyed.stream(), steps.stream()).toList();
    }

    /** The objects that {@link #steps} put. */
    Set<ObjectId> announced() {
        return announced;
    }

    boolean rewired() {
        return rewired;
    }
}
