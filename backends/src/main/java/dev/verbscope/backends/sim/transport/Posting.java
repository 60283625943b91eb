package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Sge;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.List;

/** Posting: what the library checks, the writing of the queue, and the doorbell. */
final class Posting {
    private Posting() {}

    static void send(Qp qp, List<SendRequest> requests) {
        World world = qp.world;
        boolean early = qp.state().before(QpState.RTS);
        VerbsException refusal = null;
        long operation = world.cause;
        int taken = 0;
        try {
            for (; taken < requests.size(); taken++) {
                if (early && !qp.driver.has(Quirk.EARLY_SEND_STAYS_QUEUED)) {
                    throw notReady(qp, taken);
                }
                world.cause = operation;
                enqueue(qp, requests.get(taken));
            }
        } catch (VerbsException e) {
            refusal = new VerbsException(e.errno(), e.reason(), taken);
        }
        if (early && qp.quirk(Quirk.EARLY_SEND_STAYS_QUEUED)) {
            refusal = notReady(qp, refusal == null ? VerbsException.NO_REQUEST : taken);
        }
        if (refusal != null) {
            world.cause = operation;
            SimVerbs.refuse(world, qp.id(), "post_send", refusal);
        }
        if (!early) {
            ring(qp, taken);
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    static void receive(Qp qp, List<ReceiveRequest> requests) {
        if (qp.srq != Verbs.NONE || qp.state() == QpState.RESET) {
            String reason =
                    qp.srq != Verbs.NONE ? "this QP takes its receives from an SRQ" : "a QP in RESET takes no receives";
            throw SimVerbs.refuse(qp.world, qp.id(), "post_recv", new VerbsException(Errno.EINVAL, reason));
        }
        boolean flushes = qp.state() == QpState.ERR && !qp.quirk(Quirk.RECEIVE_IN_ERR_WAITS);
        if (flushes) {
            qp.wake(Qp.RECEIVING);
        }
        receive(qp, "RQ", qp.receiveQueue, qp.capacity.receiveSges(), requests);
    }

    static void receive(
            Resource owner, String ring, WorkQueue<ReceiveRequest> queue, int sges, List<ReceiveRequest> requests) {
        World world = owner.world;
        for (int taken = 0; taken < requests.size(); taken++) {
            ReceiveRequest request = requests.get(taken);
            try {
                if (!queue.hasRoom(request)) {
                    throw new VerbsException(
                            Errno.ENOMEM, "the " + ring + " is full, with " + Words.count(queue.size(), "receive"));
                }
                checkSges(request.sges(), sges);
                if (owner instanceof Qp qp) {
                    qp.checkReceive(request);
                }
            } catch (VerbsException e) {
                throw SimVerbs.refuse(world, owner.id(), "post_recv", new VerbsException(e.errno(), e.reason(), taken));
            }
            queue.add(request);
            if (world.count(EventKind.POST, Severity.INFO)) {
                world.emit(posted(
                                owner,
                                "receive " + Long.toUnsignedString(request.id()),
                                request.id(),
                                request.sges(),
                                ring,
                                queue)
                        .field(Keys.WR_OPCODE, Value.text("RECV")));
            }
        }
    }

    private static void enqueue(Qp qp, SendRequest request) {
        World world = qp.world;
        WorkQueue<SendWork> queue = qp.sendQueue;
        var work = new SendWork(request, world.epoch());
        check(qp, work);
        resolve(qp, work);
        boolean unpolled = queue.tail() - qp.released >= queue.capacity();
        if (!queue.hasRoom(work)) {
            if (qp.driver.has(Quirk.DRAIN_JUDGED_BY_SLOT)) {
                // The library fills the ring's spare slot before it looks for room.
                queue.set(queue.tail(), work);
                queue.image().write(queue.tail(), work);
            }
            throw new VerbsException(
                    Errno.ENOMEM, "the SQ is full, with " + Words.count(queue.size(), "request") + " outstanding");
        } else if (unpolled && !qp.quirk(Quirk.SLOTS_FREED_ON_ACK)) {
            throw new VerbsException(
                    Errno.ENOMEM,
                    "the SQ is full, since a slot is free only once a completion at or after it has been polled");
        }
        work.cause = world.events();
        work.latest = work.cause;
        queue.add(work);
        if (world.count(EventKind.POST, Severity.INFO)) {
            world.emit(posted(qp, work.title(), request.id(), request.sges(), "SQ", queue)
                    .field(
                            Keys.WR_OPCODE,
                            new Value.Named(
                                    request.opcode().name(), request.opcode().code()))
                    .field(
                            "wr.send_flags",
                            new Value.Named(
                                    request.flags() == 0 ? "none" : Flag.spell(SendFlag.class, request.flags()),
                                    request.flags())));
        }
    }

    private static void check(Qp qp, SendWork work) {
        SendRequest request = work.request;
        checkSges(request.sges(), qp.capacity.sendSges());
        if (request.opcode().isAtomic()
                && (work.length < Long.BYTES || (request.remoteAddress() & 7) != 0)
                && qp.quirk(Quirk.BAD_ATOMIC_REFUSED_AT_POST)) {
            throw new VerbsException(Errno.EINVAL, "an atomic needs 8 bytes, at an address that is a multiple of 8");
        } else if (work.has(SendFlag.INLINE) && work.length > qp.capacity.inlineBytes()) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "max_inline_data is " + qp.capacity.inlineBytes() + ", and the request has "
                            + Words.count(work.length, "byte"));
        } else if (request.opcode() == WrOpcode.BIND_MW
                && (!request.sges().isEmpty() || request.immediate() != 0 || qp.type.datagram())) {
            throw new VerbsException(Errno.EINVAL, "a bind has no buffers and no immediate, and needs a connected QP");
        }
        qp.checkSend(request);
    }

    /** Copies inline data, and looks up the numbers that the queue's bytes hold in place of handles. */
    private static void resolve(Qp qp, SendWork work) {
        World world = qp.world;
        if (work.has(SendFlag.INLINE)) {
            work.inline = new byte[work.length];
            int offset = 0;
            for (Sge sge : work.sges) {
                SimVerbs.read(world, qp.device(), sge.address(), work.inline, offset, sge.length());
                offset += sge.length();
            }
        }
        SendRequest.Datagram datagram = work.request.datagram();
        if (datagram != null) {
            work.addressNumber = world.read(datagram.addressHandle(), AddressHandle.class).number;
        }
        SendRequest.Bind bind = work.request.bind();
        if (bind != null) {
            work.regionKey = world.read(bind.region(), Region.class).key;
            work.windowKey = world.read(bind.window(), Window.class).firstKey;
        }
    }

    private static void ring(Qp qp, int posted) {
        World world = qp.world;
        WorkQueue<SendWork> queue = qp.sendQueue;
        if (posted > 0) {
            SendWork last = qp.work(queue.tail() - 1);
            world.cause = last.cause;
            if (world.count(EventKind.DOORBELL, Severity.INFO)) {
                world.emit(world.event(qp.id(), "Doorbell: " + Words.count(posted, "new request") + " in the SQ"));
            }
            // The others follow from their own posts, so that each chain of causes ends at the right one.
            last.cause = world.latest();
        }
        qp.wake(Qp.SENDING);
    }

    private static void checkSges(List<Sge> sges, int most) {
        if (sges.size() > most) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "the request has " + Words.count(sges.size(), "buffer") + ", and the queue takes " + most);
        }
    }

    private static VerbsException notReady(Qp qp, int position) {
        return new VerbsException(Errno.EINVAL.code(), "a QP in " + qp.state() + " cannot send", position);
    }

    private static Event.Builder posted(
            Resource owner, String title, long id, List<Sge> sges, String ring, WorkQueue<?> queue) {
        long length = Sge.total(sges);
        return owner.world
                .event(owner.id(), "Posted " + title + ", " + Quantities.bytes(length))
                .field(Keys.WR_ID, Value.number(id))
                .field("wr.length", Value.bytes(length))
                .field(Keys.RING, Value.text(ring))
                .field(Keys.SLOT, Value.number(queue.image().slot(queue.tail() - 1)));
    }
}
