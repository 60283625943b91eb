package dev.verbscope.backends.sim.transport;

import static dev.verbscope.model.verbs.VerbsException.require;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.Verdict;
import dev.verbscope.model.wire.Psn;
import org.jspecify.annotations.Nullable;

/** A modify call: the checks that the kernel and every driver make, and then its effect. */
final class Modification {
    /** The rights that a QP's flags may hold: all but ZERO_BASED, two for flushing, and ten that are optional. */
    private static final int KNOWN_ACCESS = 0x3ff0_035f;

    private static final int GIDS = 2;

    private final Qp qp;
    private final QpState from;
    private final QpState to;
    private QpAttributes given;
    private int mask;
    private @Nullable Verdict refused;
    private @Nullable Quirk decisive;

    Modification(Qp qp, QpAttributes given, int mask) {
        this.qp = qp;
        this.given = given;
        this.mask = mask;
        from = qp.state();
        to = QpAttribute.STATE.in(mask) ? given.state() : from;
    }

    void apply() {
        try {
            qp.screenModify(given, mask);
            checkValues();
            checkTransition();
            qp.checkModify(given, mask);
        } catch (VerbsException e) {
            if (qp.world.count(EventKind.REFUSED, Severity.ERROR)) {
                qp.world.emit(refusal(e));
            }
            throw e;
        }
        round(QpField.MAX_RD_ATOMIC);
        round(QpField.MAX_DEST_RD_ATOMIC);
        boolean moves = QpAttribute.STATE.in(mask);
        if (moves) {
            qp.enter(to);
            qp.draining = to == QpState.SQD || (qp.draining && qp.driver.has(Quirk.DRAIN_JUDGED_BY_SLOT));
            if (to == QpState.RESET) {
                reset();
            }
        }
        qp.take(given, mask);
        qp.modified(from, mask);
        boolean resumes = moves && to == QpState.RTS && from != to && qp.requester.hasWork();
        if (resumes && qp.driver.has(Quirk.RESUME_NEEDS_DOORBELL)) {
            decisive = Quirk.RESUME_NEEDS_DOORBELL;
            resumes = false;
        }
        tell();
        if (moves && to == QpState.ERR) {
            qp.fail(QpState.ERR, "");
        } else if (resumes || (moves && to == QpState.SQD)) {
            qp.wake(Qp.SENDING);
        }
    }

    private void checkValues() {
        Limits limits = qp.driver.limits();
        require(!QpAttribute.PORT.in(mask) || given.get(QpField.PORT_NUM) == 1, "the device has only port 1");
        if (QpAttribute.AV.in(mask)) {
            checkPath(given);
            if (!QpAttribute.STATE.in(mask) || to != QpState.RTR) {
                // The kernel takes a new path to mean a new port too.
                mask |= QpAttribute.PORT.bit();
                given = given.with(QpField.PORT_NUM, 1);
            }
        }
        require(!QpAttribute.ALT_PATH.in(mask), "RoCE has no alternate paths");
        if (QpAttribute.ACCESS_FLAGS.in(mask)) {
            require(!qp.type.datagram() || QpAttribute.STATE.in(mask), "a " + qp.type + " QP has no access flags");
            require(
                    (given.get(QpField.QP_ACCESS_FLAGS) & ~KNOWN_ACCESS) == 0,
                    "qp_access_flags has bits that a QP cannot have");
        }
        limit(QpField.PATH_MTU, Mtu.SIZES.size(), true);
        limit(QpField.MAX_RD_ATOMIC, limits.readsAndAtomics(), true);
        limit(QpField.TIMEOUT, 31, true);
        limit(QpField.MAX_DEST_RD_ATOMIC, limits.readsAndAtomics(), false);
        limit(QpField.PATH_MTU, Mtu.fitting(limits.portMtu()), false);
        limit(QpField.PKEY_INDEX, limits.pkeys() - 1, false);
        limit(QpField.RETRY_CNT, 7, false);
        limit(QpField.RNR_RETRY, 7, false);
        limit(QpField.MIN_RNR_TIMER, 31, false);
        limit(QpField.DEST_QP_NUM, Psn.MASK, false);
    }

    static void checkPath(QpAttributes path) {
        require(path.get(QpField.IS_GLOBAL) != 0, "a RoCE address needs a GRH, so is_global must be set");
        if (path.get(QpField.SGID_INDEX) >= GIDS) {
            throw new VerbsException(
                    Errno.ENODATA, "the port has no GID at sgid_index " + path.get(QpField.SGID_INDEX));
        }
    }

    private void checkTransition() {
        QpState believed = from;
        if (QpAttribute.CUR_STATE.in(mask)) {
            believed = Coded.find(QpState.class, given.get(QpField.CUR_QP_STATE))
                    .orElseThrow(() -> new VerbsException(Errno.EINVAL, "cur_qp_state is no state"));
        }
        Verdict verdict = Transitions.check(qp.type, believed, QpAttribute.STATE.in(mask) ? to : believed, mask);
        if (!verdict.allowed() && !QpAttribute.STATE.in(mask) && qp.driver.has(Quirk.MASK_UNCHECKED_WITHOUT_STATE)) {
            decisive = Quirk.MASK_UNCHECKED_WITHOUT_STATE;
        } else if (!verdict.allowed()) {
            refused = verdict;
            throw new VerbsException(
                    Errno.EINVAL, verdict.explanation() + (believed == from ? "" : ", going by cur_qp_state"));
        }
        if (QpAttribute.STATE.in(mask) && believed == QpState.SQD && qp.draining) {
            require(
                    to == QpState.ERR || (to == QpState.RESET && !qp.driver.has(Quirk.DRAIN_JUDGED_BY_SLOT)),
                    "the send queue is still draining");
        }
    }

    private void limit(QpField field, long most, boolean always) {
        if (field.setBy(mask) && given.unsigned(field) > most) {
            boolean isMtu = field == QpField.PATH_MTU;
            require(
                    !always && qp.driver.has(Quirk.VALUES_UNCHECKED),
                    field.key() + " may be at most " + (isMtu ? Mtu.bytes((int) most) : most));
            decisive = Quirk.VALUES_UNCHECKED;
        }
    }

    private void round(QpField field) {
        int asked = given.get(field);
        if (field.setBy(mask) && Integer.bitCount(asked) > 1 && qp.driver.has(Quirk.READ_LIMITS_ROUNDED)) {
            given = given.with(field, 2L * Integer.highestOneBit(asked));
            decisive = Quirk.READ_LIMITS_ROUNDED;
        }
    }

    private void reset() {
        qp.requester.reset();
        qp.sendQueue.wipe();
        qp.receiveQueue.wipe();
        qp.release(qp.sendQueue.tail());
        qp.completer.reset();
        qp.responder.reset();
        if (qp.requester.hasWork() && qp.driver.has(Quirk.RESET_LEAVES_STALE_WORK)) {
            decisive = Quirk.RESET_LEAVES_STALE_WORK;
        } else {
            qp.requester.restart();
        }
    }

    private void tell() {
        World world = qp.world;
        if (decisive != null) {
            world.blame(decisive);
        }
        if (from == to) {
            if (world.count(EventKind.MODIFY, Severity.NOTICE)) {
                world.emit(world.event(qp.id(), "Modified in " + to + ": " + spell(mask))
                        .field(Keys.MASK, Value.text(spell(mask))));
            }
            return;
        }
        if (world.count(EventKind.STATE_CHANGE, to == QpState.ERR ? Severity.ERROR : Severity.NOTICE)) {
            world.emit(qp.transition(from, "").field(Keys.MASK, Value.text(spell(mask))));
        }
        qp.stateEvent = world.latest();
    }

    private Event.Builder refusal(VerbsException cause) {
        Event.Builder event = SimVerbs.refusal(qp.world, qp.id(), "modify_qp", cause)
                .field(Keys.FROM, Value.text(from.name()))
                .field(Keys.TO, Value.text(to.name()))
                .field(Keys.MASK, Value.text(spell(mask)));
        if (refused != null && refused.missing() != 0) {
            event.field(Keys.MISSING, Value.text(spell(refused.missing())));
        }
        if (refused != null && refused.notAllowed() != 0) {
            event.field(Keys.NOT_ALLOWED, Value.text(spell(refused.notAllowed())));
        }
        return event;
    }

    private static String spell(int bits) {
        return Flag.spell(QpAttribute.class, bits);
    }
}
