package dev.verbscope.backends.live.watch;

import dev.verbscope.backends.capture.inventory.Differences;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.Verdict;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One modify_qp call on a real device, and how it ended.
 *
 * @param type null for a type that the transition table does not cover
 * @param from null if the state before the call is not known
 * @param errno 0 if it worked
 */
public record Modification(@Nullable QpType type, @Nullable QpState from, QpAttributes given, int mask, int errno) {
    private static final int TABLE_BITS = Flag.mask(QpAttribute.values());

    /** The state that the call asked for, which without STATE in the mask is the one that the QP was in. */
    public @Nullable QpState to() {
        return QpAttribute.STATE.in(mask)
                ? Coded.find(QpState.class, given.get(QpField.QP_STATE)).orElse(null)
                : from;
    }

    /** The attributes that a mask selects, under their names in a timeline, apart from the state. */
    public static Values values(QpAttributes attributes, int mask) {
        Values.Builder values = Values.builder();
        for (QpField field : QpField.values()) {
            long value = attributes.unsigned(field);
            if (field.setBy(mask) && field != QpField.QP_STATE) {
                values.put(
                        field == QpField.PORT_NUM ? Keys.PORT : field.key(),
                        switch (field) {
                            case CUR_QP_STATE -> Facts.qpState(value);
                            case PATH_MTU ->
                                Mtu.bytes((int) value) == 0
                                        ? Value.text("invalid code " + value)
                                        : Value.bytes(Mtu.bytes((int) value));
                            case QP_ACCESS_FLAGS ->
                                new Value.Named(value == 0 ? "none" : Flag.spell(Access.class, (int) value), value);
                            case DEST_QP_NUM, QKEY -> Value.hex(value);
                            case PATH_MIG_STATE -> Facts.named(List.of("MIGRATED", "REARM", "ARMED"), value);
                            default -> Value.number(value);
                        });
            }
        }
        if (QpAttribute.AV.in(mask) && attributes.get(QpField.IS_GLOBAL) != 0) {
            Gid gid = attributes.destination();
            values.put(
                    Facts.DEST_GID,
                    Literals.ip(ByteBuffer.allocate(16)
                            .putLong(gid.high())
                            .putLong(gid.low())
                            .array()));
        }
        return values.build();
    }

    /** A QP's attributes after the call. */
    public Values applyTo(Values qp) {
        QpState to = to();
        if (errno != 0) {
            return qp;
        }
        Values.Builder after = qp.toBuilder().putAll(values(given, mask & ~QpAttribute.CUR_STATE.bit()));
        return (to == null ? after : after.put(Keys.STATE, Facts.qpState(to.code()))).build();
    }

    public Event.Builder event(ObjectId qp) {
        QpState to = to();
        String masked = Flag.spell(QpAttribute.class, mask);
        Event.Builder event;
        if (errno != 0) {
            event = Event.of(
                            EventKind.REFUSED,
                            "modify_qp on " + Differences.name(qp) + " failed with " + Errno.spell(errno) + ": "
                                    + reason())
                    .severity(Severity.ERROR)
                    .field(Keys.ERRNO, new Value.Named(Errno.spell(errno), errno))
                    .field(Keys.REASON, Value.text(reason()));
            verdict().filter(Verdict::exists).ifPresent(verdict -> faults(event, verdict));
        } else if (to != null && to != from) {
            event = Differences.stateChange(qp, from == null ? "an unknown state" : from.name(), to.name());
        } else {
            event = Event.of(
                    EventKind.MODIFY, Differences.name(qp) + " was given " + (masked.isEmpty() ? "nothing" : masked));
        }
        event.field(
                Keys.FROM,
                from == null ? new Value.Unknown("the QP had not been seen before") : Value.text(from.name()));
        if (to != null) {
            event.field(Keys.TO, Value.text(to.name()));
        }
        return event.subject(qp).field(Keys.MASK, Value.text(masked)).fields(values(given, mask));
    }

    private static void faults(Event.Builder event, Verdict verdict) {
        if (verdict.missing() != 0) {
            event.field(Keys.MISSING, Value.text(Flag.spell(QpAttribute.class, verdict.missing())));
        }
        if (verdict.notAllowed() != 0) {
            event.field(Keys.NOT_ALLOWED, Value.text(Flag.spell(QpAttribute.class, verdict.notAllowed())));
        }
    }

    /** Why the call failed, as far as the transition table tells. */
    public String reason() {
        Optional<Verdict> verdict = verdict();
        if (verdict.isPresent() && !verdict.get().allowed()) {
            return verdict.get().explanation();
        }
        String rest = errno == Errno.EINVAL.code()
                ? "the driver objects to one of the values"
                : QpAttribute.AV.in(mask)
                                && (errno == Errno.ETIMEDOUT.code()
                                        || errno == Errno.ENETUNREACH.code()
                                        || errno == Errno.EHOSTUNREACH.code())
                        ? "the next hop to the destination GID could not be resolved"
                        : "the kernel gives no reason";
        return verdict.isPresent()
                ? "the transition and its mask are allowed; " + rest
                : "the transition table cannot judge this call, and the kernel gives no reason";
    }

    private Optional<Verdict> verdict() {
        QpState to = to();
        QpState claimed = QpAttribute.CUR_STATE.in(mask)
                ? Coded.find(QpState.class, given.get(QpField.CUR_QP_STATE)).orElse(null)
                : from;
        return type == null || claimed == null || to == null
                ? Optional.empty()
                : Optional.of(Transitions.check(type, claimed, to, mask & TABLE_BITS));
    }
}
