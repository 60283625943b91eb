package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.transport.Region;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Psn;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A QP of the scalable reliable datagram transport: every packet is acknowledged by itself, may take any path, and is
 * carried out at most once. Requests finish in any order, and one that fails leaves the QP as it was.
 */
final class SrdQp extends EfaQp {
    static final int TIMER = RNR_TIMER + 1;
    /** How far a sender's packets may run ahead of its oldest unanswered one, and so how many a receiver remembers. */
    static final int WINDOW = 256;
    /** Reads and writes are cut into packets of this size. A send is always one packet. */
    static final int SEGMENT = 8192;

    private SrdSender sender = new SrdSender(this);
    private SrdReceiver receiver = new SrdReceiver(this);

    SrdQp(Blueprint blueprint, Settings settings) {
        super(blueprint, settings);
    }

    /** A QP that cannot take a request still answers it, so that only that request fails. */
    @Override
    protected @Nullable String refusal(Packet packet) {
        return null;
    }

    @Override
    protected void accept(Packet packet) {
        countArrival(packet);
        if (packet.opcode.request()) {
            receiver.take(packet);
        } else {
            sender.answered(packet);
        }
    }

    @Override
    protected boolean pass(int task) {
        if (task == RECEIVING) {
            return super.pass(task);
        }
        boolean sent = sender.pass(stateEvent());
        if (state() == QpState.SQD && sender.isIdle()) {
            idle();
        }
        return sent;
    }

    @Override
    protected boolean timer(int kind, long time, boolean lastThing) {
        return kind == TIMER && sender.timerDue(time);
    }

    @Override
    protected void modified(QpState from, int mask) {
        if (state() == QpState.RESET) {
            sender.forget();
        }
        if (QpAttribute.SQ_PSN.in(mask)) {
            sender.startAt(attribute(QpField.SQ_PSN) & Psn.MASK);
        }
        super.modified(from, mask);
    }

    @Override
    Status status(Completion wc, boolean receive) {
        return receive ? super.status(wc, true) : sender.finishing();
    }

    /** A peer's write or read of memory here; returns why it is refused, or null. */
    @Nullable
    String access(Packet request, Packet carrier, boolean write) {
        return carrier.payload == 0 ? null : Region.accessRemotely(this, request.rkey, request.address, carrier, write);
    }

    /** Tells of something that went wrong, which then is the cause of what follows. */
    void warn(String summary, String reason) {
        if (world.count(EventKind.NOTE, Severity.WARNING)) {
            world.emit(world.event(id(), summary + ": " + reason).field(Keys.REASON, Value.text(reason)));
        }
        world.follow();
    }

    @Override
    protected ObjectState describe(World reader, Values.Builder shown) {
        ObjectState plain = super.describe(reader, shown);
        return plain.withAttributes(plain.attributes().toBuilder()
                .put(QpField.RNR_RETRY.key(), Value.number(attribute(QpField.RNR_RETRY)))
                .put("paths", Value.count(settings.paths()))
                .put(Keys.NOTE, "SRD's packets, paths and timers are not public, and are our model.")
                .build()
                .without(Set.of(Keys.RQ_PSN)));
    }

    @Override
    protected void unshare() {
        super.unshare();
        sender = sender.copy(this);
        receiver = receiver.copy(this);
    }

    @Override
    protected long freeze() {
        return super.freeze() + sender.weight() + receiver.weight();
    }
}
