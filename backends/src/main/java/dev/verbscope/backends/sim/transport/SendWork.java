package dev.verbscope.backends.sim.transport;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.WcStatus;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.List;

/** A request in a send queue, and how far it has got. Change one only through {@link Qp#work}. */
public final class SendWork extends Buffers implements Cloneable {
    /** In the order of rxe's numbers. */
    public enum Stage {
        POSTED,
        /** Some of its packets are out. */
        SENDING,
        /** All are out, and an answer is awaited. */
        PENDING,
        /** It needs no answer, and only waits its turn to complete. */
        DONE,
        FAILED
    }

    /** What a slot of zeros says. */
    static final SendRequest BLANK = new SendRequest(0, WrOpcode.RDMA_WRITE, 0, List.of(), 0, 0, 0, 0, 0, null, null);

    /** Stands in the slot of any request that succeeded. */
    static final SendWork SPENT = new SendWork(BLANK, 0);

    static {
        SPENT.stage = Stage.DONE;
    }

    public final SendRequest request;
    public Stage stage = Stage.POSTED;
    public WcStatus status = WcStatus.SUCCESS;
    /** The remote address of what is still to be read or written. */
    public long address;

    public int firstPsn;
    public int lastPsn;
    /** Whether the requester has ever started on it. */
    public boolean begun;
    /** Whether it holds one of the QP's credits for reads and atomics. */
    public boolean hasCredit;
    /** For a driver's bytes: the number of its address handle, or the keys of the region and window that it binds. */
    public int addressNumber;

    public int regionKey;
    public int windowKey;
    /** For a transport of the driver's own: its packets that await an answer, and its status by the device's code. */
    public int inFlight;

    public int vendorStatus;
    /** The event that its next packet follows from. */
    public long cause = Event.NO_CAUSE;
    /** The event of its latest packet, or of its failure. */
    public long latest = Event.NO_CAUSE;

    long epoch;

    SendWork(SendRequest request, long epoch) {
        this.request = request;
        this.epoch = epoch;
        address = request.remoteAddress();
        start(request.sges());
    }

    public WrOpcode opcode() {
        return request.opcode();
    }

    public boolean has(SendFlag flag) {
        return flag.in(request.flags());
    }

    /** "SEND 7", with its id. */
    public String title() {
        return request.opcode() + " " + Long.toUnsignedString(request.id());
    }

    SendWork copy(long owner) {
        try {
            var copy = (SendWork) clone();
            copy.epoch = owner;
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
