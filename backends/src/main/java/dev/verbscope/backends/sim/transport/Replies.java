package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.wire.Aeth;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Psn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers reads and atomics, and remembers the last few so that a repeated one can be answered again. */
final class Replies extends Machine {
    /** A read, with the range that may be asked for again; or an atomic, with the value that it found. */
    private record Memory(
            int firstPsn, int lastPsn, boolean atomic, long address, int length, int key, long original) {}

    private static final Memory[] NONE = {};

    /** Grows to max_dest_rd_atomic entries; then the oldest makes way. */
    private Memory[] remembered = NONE;

    private int oldest;

    // The read being answered, a packet a pass.
    private boolean reading;
    private boolean first;
    private boolean replay;
    private long address;
    private int left;
    private int key;
    private int psn;

    Replies(Qp qp) {
        super(qp);
    }

    static byte[] littleEndian(long value) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }

    Replies copy(Qp owner) {
        var copy = (Replies) cloneFor(owner);
        copy.remembered = remembered.length == 0 ? NONE : remembered.clone();
        return copy;
    }

    boolean reading() {
        return reading;
    }

    void forget() {
        remembered = NONE;
        oldest = 0;
        reading = false;
        replay = false;
    }

    Step read(Packet request) {
        Responder responder = qp.responder;
        if (!reading) {
            start(request.psn, responder.address + responder.base, responder.left, responder.key, true);
            remember(new Memory(psn, Psn.add(psn, Psn.packets(left, qp.mtu()) - 1), false, address, left, key, 0));
        }
        int payload = Math.min(left, qp.mtu());
        Region region = payload > 0 || !first ? region() : null;
        // The driver takes the latest transfer's length for this one's, and so may answer from no region at all.
        boolean regionLost =
                first && replay && responder.length == 0 && payload > 0 && qp.quirk(Quirk.READ_REPLAYED_FROM_RECORD);
        if (regionLost || (payload > 0 && (region == null || !region.holds(address, payload)))) {
            stop();
            return Fault.NO_ACCESS.raise(
                    qp, request, Denial.KEY.to(qp, "the key no longer leads to the memory being read"));
        }
        Operation operation = first
                ? (payload == left ? Operation.READ_RESPONSE_ONLY : Operation.READ_RESPONSE_FIRST)
                : (payload == left ? Operation.READ_RESPONSE_LAST : Operation.READ_RESPONSE_MIDDLE);
        Packet response = responder.response(operation, payload, psn, Aeth.ACK);
        if (!Requests.fitsNetwork(qp, response)) {
            stop();
            return responder.notReady(request, "the response is longer than the network's MTU");
        } else if (region != null) {
            region.load(qp.world, address, response, 0, payload);
        }
        first = false;
        address += payload;
        left -= payload;
        psn = Psn.next(psn);
        if (left == 0) {
            responder.open = replay ? responder.open : null;
            responder.psn = Psn.compare(psn, responder.psn) >= 0 ? psn : responder.psn;
            stop();
        }
        qp.send(response, qp.attributes());
        return Step.DONE;
    }

    Step atomic(Packet request) {
        Responder responder = qp.responder;
        long at = responder.address + responder.base;
        if ((at & 7) != 0) {
            return Fault.INVALID_REQUEST.raise(qp, request, "an atomic's address must be a multiple of 8");
        }
        Region region = requireNonNull(responder.region);
        var word = new byte[Long.BYTES];
        region.read(qp.world, at, word, 0, word.length);
        long original = ByteBuffer.wrap(word).order(ByteOrder.LITTLE_ENDIAN).getLong();
        if (request.opcode.operation() == Operation.FETCH_ADD) {
            region.write(qp.world, at, littleEndian(original + request.swapOrAdd), 0, Long.BYTES);
        } else if (original == request.compare) {
            region.write(qp.world, at, littleEndian(request.swapOrAdd), 0, Long.BYTES);
        }
        remember(new Memory(request.psn, request.psn, true, 0, 0, 0, original));
        responder.executed(request);
        return answer(request, original);
    }

    /** A read or an atomic has come again. An atomic is never done twice. */
    Step repeat(Packet request) {
        boolean atomic = request.opcode.family() == Operation.Family.ATOMIC;
        if (!atomic && !has(Quirk.READ_REPLAYED_FROM_RECORD)) {
            return readAgain(request);
        }
        for (int at = 0; at < remembered.length; at++) {
            Memory memory = remembered[at];
            if (Psn.compare(request.psn, memory.firstPsn()) >= 0 && Psn.compare(request.psn, memory.lastPsn()) <= 0) {
                // The driver keeps the value of an atomic where it keeps the address of a read.
                return atomic
                        ? answer(request, memory.atomic() ? memory.original() : memory.address())
                        : replay(request, at);
            }
        }
        return drop(
                request,
                "it is not among the last " + qp.attribute(QpField.MAX_DEST_RD_ATOMIC)
                        + " reads and atomics, which are all that max_dest_rd_atomic remembers");
    }

    private Step readAgain(Packet request) {
        Responder responder = qp.responder;
        String refusal = request.dmaLength == 0
                ? null
                : responder.resolveKey(request.rkey, request.address, request.dmaLength, Access.REMOTE_READ.bit());
        if (refusal != null) {
            return Fault.NO_ACCESS.raise(qp, request, refusal);
        }
        start(request.psn, request.address + responder.base, request.dmaLength, request.rkey, true);
        replay = true;
        return Step.REPLY_TO_READ;
    }

    private Step replay(Packet request, int at) {
        Memory memory = remembered[at];
        boolean within = !memory.atomic()
                && request.address >= memory.address()
                && request.dmaLength <= memory.length()
                && request.address + request.dmaLength <= memory.address() + memory.length();
        if (!within || request.rkey != memory.key()) {
            qp.world.blame(Quirk.READ_REPLAYED_FROM_RECORD);
            return drop(request, "it does not match the read that is remembered");
        }
        remembered[at] = new Memory(
                memory.firstPsn(), memory.lastPsn(), false, request.address, memory.length(), memory.key(), 0);
        start(request.psn, request.address, request.dmaLength, memory.key(), request.psn == memory.firstPsn());
        replay = true;
        if (!first) {
            qp.world.blame(Quirk.READ_REPLAYED_FROM_RECORD);
        }
        return Step.REPLY_TO_READ;
    }

    private Step answer(Packet request, long original) {
        Packet response = qp.responder.response(Operation.ATOMIC_ACK, 0, request.psn, Aeth.ACK);
        response.original = original;
        qp.send(response, qp.attributes());
        return Step.DONE;
    }

    private void start(int firstPsn, long from, int count, int rkey, boolean fromStart) {
        reading = true;
        first = fromStart;
        psn = firstPsn;
        address = from;
        left = count;
        key = rkey;
    }

    private void stop() {
        reading = false;
        replay = false;
    }

    /** The key is looked up for every packet, since a region or window may go while a read is answered. */
    private @Nullable Region region() {
        if (Window.isWindowKey(key)) {
            Window window = qp.device().window(qp.world, key);
            return window == null || window.key != key || window.region == Verbs.NONE
                    ? null
                    : qp.world.read(window.region, Region.class);
        }
        return qp.region(key, 0);
    }

    private void remember(Memory memory) {
        if (remembered.length < qp.attribute(QpField.MAX_DEST_RD_ATOMIC)) {
            remembered = Arrays.copyOf(remembered, remembered.length + 1);
            remembered[remembered.length - 1] = memory;
        } else {
            remembered[oldest] = memory;
            oldest = (oldest + 1) % remembered.length;
        }
    }
}
