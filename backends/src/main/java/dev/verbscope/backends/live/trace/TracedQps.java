package dev.verbscope.backends.live.trace;

import dev.verbscope.backends.capture.inventory.Differences;
import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.backends.live.watch.Modification;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells traced calls as events, and keeps on each QP the attributes that only a trace shows. */
final class TracedQps {
    private static final Set<String> NOT_KEPT = Set.of(Keys.SQ_PSN, Keys.RQ_PSN);

    private final ObjectId host;
    private final Feed feed;
    private final Map<ObjectId, Values> traced = new HashMap<>();

    TracedQps(ObjectId host, Feed feed) {
        this.host = host;
        this.feed = feed;
    }

    void tell(Call call) {
        ObjectId id = call.qp(host);
        ObjectState device = feed.history().known(Objects.requireNonNull(id.parent()));
        if (device == null
                || device.attributes().number(Facts.DEVICE_INDEX).orElse(call.deviceIndex()) != call.deviceIndex()) {
            // A device's own QPs are set up before it is listed.
            return;
        }
        long time = feed.time(call.nanos());
        ObjectState qp = catchUp(call, id, device, time);
        QpState from = qp.attributes().number(Keys.STATE).stream()
                .boxed()
                .findFirst()
                .flatMap(code -> Coded.find(QpState.class, code))
                .orElse(null);
        String typeName = qp.attributes().text(Keys.TYPE).orElse("");
        QpType type = QpType.PLAYABLE.stream()
                .filter(each -> each.name().equals(typeName))
                .findFirst()
                .orElse(null);
        var modification = new Modification(type, from, call.given(), call.mask(), call.errno());
        Values after = modification.applyTo(qp.attributes());
        if (call.errno() == 0 && modification.to() == QpState.RESET) {
            after = after.without(Set.copyOf(traced.getOrDefault(id, Values.NONE)
                    .without(Set.of(Keys.PORT))
                    .names()));
            traced.remove(id);
        } else if (call.errno() == 0) {
            traced.put(
                    id,
                    modification
                            .applyTo(traced.getOrDefault(id, Values.NONE))
                            .without(NOT_KEPT)
                            .without(Set.of(Keys.STATE)));
        }
        tell(modification.event(id).fields(call.caller()), id, qp.withAttributes(after), time);
    }

    /** The QP as it was just before a call, after telling whatever the call shows that no refresh has seen yet. */
    private ObjectState catchUp(Call call, ObjectId id, ObjectState device, long time) {
        ObjectState qp = feed.history().known(id);
        QpState from = call.from();
        String known = qp == null ? null : qp.attributes().text(Keys.STATE).orElse(null);
        if (qp != null && from == QpState.RESET && known != null && !known.equals("RESET")) {
            // Only a call leads to RESET, and none was seen, so this is a new QP with the old one's number.
            tell(
                    Event.of(EventKind.DESTROYED, Differences.name(id) + " is gone; another has taken its place"),
                    id,
                    null,
                    time);
            qp = null;
        }
        Value state = from == null ? new Value.Unknown("no refresh has seen this QP yet") : Facts.qpState(from.code());
        if (qp == null) {
            traced.remove(id);
            Values identity =
                    Drivers.withOwnQpType(device.attributes().text(Keys.DRIVER).orElse(""), call.identity());
            qp = ObjectState.of(
                    id,
                    identity.toBuilder()
                            .put(Keys.STATE, state)
                            .putAll(call.caller())
                            .build());
            tell(Event.of(EventKind.CREATED, Differences.name(id) + " appeared"), id, qp, time);
        } else if (from != null && !from.name().equals(known)) {
            qp = qp.withAttributes(qp.attributes().with(Keys.STATE, state));
            if (known != null) {
                tell(Differences.stateChange(id, known, from.name()), id, qp, time);
            }
        }
        return qp;
    }

    private void tell(Event.Builder event, ObjectId id, @Nullable ObjectState after, long time) {
        feed.history().tell(host, event.subject(id), List.of(new Change(id, null, after)), time);
    }

    /**
     * Adds the traced attributes to a look.
     *
     * @param busy the QPs that were being modified while it was taken; it may be older or newer than their events, so
     *     they stay as the events left them until the next look
     */
    void addTo(Inventory look, Set<ObjectId> busy) {
        for (ObjectId id : busy) {
            ObjectState known = feed.history().known(id);
            if (known == null) {
                look.remove(id);
            } else if (look.get(Objects.requireNonNull(id.parent())) != null) {
                look.put(known);
            }
        }
        traced.entrySet().removeIf(entry -> {
            ObjectState known = feed.history().known(entry.getKey());
            ObjectState listed = look.get(entry.getKey());
            if (listed == null || known == null || Differences.replaced(known.attributes(), listed.attributes())) {
                return true;
            }
            look.describe(
                    listed.id(),
                    entry.getValue().without(Set.copyOf(listed.attributes().names())));
            return false;
        });
    }
}
