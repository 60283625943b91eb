package dev.verbscope.backends.sim.efa;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.PhaseRing;
import dev.verbscope.backends.sim.transport.QueueImage;
import dev.verbscope.backends.sim.transport.WorkQueue;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.WcFlag;
import dev.verbscope.model.verbs.WcStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A completion queue: sub-queues that the device writes side by side, and that the provider polls in turn. */
final class SubQueues extends QueueImage<Cq.Entry> {
    /** The device says how many; this number is our model. */
    static final int COUNT = 2;

    private static final Layout LAYOUT = Catalog.builtIn("efa.io.rx_cdesc_ex");
    static final int SLOT_BYTES = LAYOUT.size();
    private static final Bits ID = LAYOUT.bits("common.req_id");
    private static final Bits STATUS = LAYOUT.bits("common.status");
    private static final Bits PHASE = LAYOUT.bits("common.flags.phase");
    private static final Bits QUEUE = LAYOUT.bits("common.flags.q_type");
    private static final Bits HAS_IMMEDIATE = LAYOUT.bits("common.flags.has_imm");
    private static final Bits OPERATION = LAYOUT.bits("common.flags.op_type");
    private static final Bits QP = LAYOUT.bits("common.qp_num");
    private static final Bits LENGTH = LAYOUT.bits("length");
    private static final Bits LENGTH_HIGH = LAYOUT.bits("u.rdma_write.length_hi");
    private static final Bits ADDRESS_HANDLE = LAYOUT.bits("ah");
    private static final Bits SOURCE_QP = LAYOUT.bits("src_qp_num");
    private static final Bits IMMEDIATE = LAYOUT.bits("imm");
    private static final long OF_SENDS = LAYOUT.constant("common.flags.q_type", "SEND_QUEUE");
    private static final long OF_RECEIVES = LAYOUT.constant("common.flags.q_type", "RECV_QUEUE");

    private PhaseRing[] rings = new PhaseRing[COUNT];
    private byte[] entryBytes = new byte[SLOT_BYTES];
    private int latest;
    private int nextToPoll;

    SubQueues(int depth) {
        super(0);
        Arrays.setAll(rings, index -> new PhaseRing("Sub-CQ " + index, "efa.io.cdesc", depth, SLOT_BYTES));
    }

    /** The sub-queue that a work queue completes into. The device chooses; this choice is our model. */
    static int of(int qpn, boolean receive) {
        return (qpn + (receive ? 1 : 0)) % COUNT;
    }

    private static int of(Cq.Entry entry) {
        return of(entry.completion().qpn(), entry.receive());
    }

    static long tag(int id, long operation, int addressHandle) {
        return id | (long) addressHandle << 16 | operation << 32;
    }

    @Override
    public void write(long position, Cq.Entry entry) {
        Completion wc = entry.completion();
        latest = of(entry);
        byte[] bytes = entryBytes;
        Arrays.fill(bytes, (byte) 0);
        ID.set(bytes, 0, entry.tag());
        STATUS.set(bytes, 0, wc.vendorError());
        PHASE.set(bytes, 0, rings[latest].phase());
        QUEUE.set(bytes, 0, entry.receive() ? OF_RECEIVES : OF_SENDS);
        OPERATION.set(bytes, 0, entry.tag() >>> 32);
        QP.set(bytes, 0, wc.qpn());
        if (entry.receive() && wc.status() == WcStatus.SUCCESS) {
            LENGTH.set(bytes, 0, wc.byteLength());
            LENGTH_HIGH.set(bytes, 0, wc.byteLength() >>> 16);
            ADDRESS_HANDLE.set(bytes, 0, entry.tag() >>> 16);
            SOURCE_QP.set(bytes, 0, wc.sourceQpn());
            HAS_IMMEDIATE.set(bytes, 0, WcFlag.WITH_IMM.in(wc.flags()) ? 1 : 0);
            IMMEDIATE.set(bytes, 0, wc.immediate());
        }
        rings[latest].add(bytes);
    }

    @Override
    public void arrange(WorkQueue<Cq.Entry> queue) {
        if (rings[latest].size() == queue.size()) {
            return;
        }
        var waiting = new ArrayList<ArrayDeque<Cq.Entry>>();
        for (int ring = 0; ring < COUNT; ring++) {
            waiting.add(new ArrayDeque<>());
        }
        for (long position = queue.head(); position < queue.tail(); position++) {
            Cq.Entry entry = requireNonNull(queue.get(position));
            waiting.get(of(entry)).add(entry);
        }
        long position = queue.head();
        for (int ring = nextToPoll; position < queue.tail(); ring = (ring + 1) % COUNT) {
            if (!waiting.get(ring).isEmpty()) {
                queue.set(position++, waiting.get(ring).remove());
            }
        }
    }

    @Override
    public void consumed(long position) {
        while (rings[nextToPoll].size() == 0) {
            nextToPoll = (nextToPoll + 1) % COUNT;
        }
        rings[nextToPoll].take();
        nextToPoll = (nextToPoll + 1) % COUNT;
    }

    /** Known only for the newest entry. */
    @Override
    public int slot(long position) {
        return rings[latest].latest();
    }

    @Override
    public String latestRing(String queueName) {
        return rings[latest].name();
    }

    @Override
    public Ring describe(String name, WorkQueue<Cq.Entry> queue) {
        return rings[0].describe();
    }

    List<Ring> describeAll() {
        return Arrays.stream(rings).map(PhaseRing::describe).toList();
    }

    @Override
    protected void unshare() {
        rings = Arrays.stream(rings).map(PhaseRing::copy).toArray(PhaseRing[]::new);
        entryBytes = new byte[SLOT_BYTES];
    }

    @Override
    protected long freeze() {
        return Arrays.stream(rings).mapToLong(PhaseRing::freeze).sum();
    }
}
