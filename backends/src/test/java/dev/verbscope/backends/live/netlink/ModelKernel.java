package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.timeline.ObjectId;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One device's QPs, listed as nldev.c lists them: in parts that resume by position, whatever has changed between. */
public final class ModelKernel extends ScriptedKernel {
    public static final ObjectId HOST = ObjectId.host("host");

    final NavigableMap<Integer, Message> qps = new TreeMap<>();
    final Deque<Runnable> betweenParts = new ArrayDeque<>();
    final Map<Request, List<byte[]>> fixed = new HashMap<>();
    int entriesInAPart = 3;
    int interruptions;
    int failures;
    /** A list that has an entry too large for any part. */
    int endless;
    /** Whether the QPs are of the driver's own types, which show only when details are asked for. */
    boolean ownTypes;

    private final String name;
    private final Map<Integer, byte[]> raw = new HashMap<>();
    private int rawErrno;

    public ModelKernel(String name) {
        this.name = name;
    }

    static Message qp(int qpn, int far, int psn) {
        return new Message()
                .number(Nldev.PORT_INDEX, 4, 1)
                .number(Nldev.RES_LQPN, 4, qpn)
                .number(Nldev.RES_PDN, 4, 1)
                .number(Nldev.RES_PID, 4, 77)
                .number(Nldev.RES_RQPN, 4, far)
                .number(Nldev.RES_RQ_PSN, 4, psn)
                .number(Nldev.RES_SQ_PSN, 4, psn)
                .number(Nldev.RES_PATH_MIG_STATE, 1, 0)
                .number(Nldev.RES_TYPE, 1, 2)
                .number(Nldev.RES_STATE, 1, 3);
    }

    public void addQp(int qpn, byte[] context) {
        qps.put(qpn, qp(qpn, 0, 0));
        raw.put(qpn, context);
    }

    public void refuseRaw(int errno) {
        rawErrno = errno;
    }

    /** One look, as the local watcher takes it. */
    public Inventory look(NetlinkReader reader) throws IOException {
        var inventory = new Inventory(HOST, 64 + reader.objects());
        inventory.include(reader.devices(HOST));
        Drivers.identify(inventory);
        reader.addObjects(inventory, false);
        return inventory;
    }

    Message handle() {
        return new Message().number(Nldev.DEV_INDEX, 4, 0).string(Nldev.DEV_NAME, name);
    }

    @Override
    Iterator<byte[]> answer(Request request) {
        int type = Netlink.RDMA_NL_NLDEV << 10 | request.command();
        Integer qpn = request.arguments().get(Nldev.RES_LQPN);
        byte[] done = Message.status(Netlink.NLMSG_DONE, 0);
        if (fixed.containsKey(request.plain())) {
            return fixed.get(request.plain()).iterator();
        } else if (request.command() == endless) {
            return Stream.generate(
                            () -> handle().nest(Nldev.RES_SRQ, new Message()).of(type, 0))
                    .iterator();
        } else if (qpn != null && !qps.containsKey(qpn)) {
            return refusal(Libc.ENOENT);
        }
        return switch (request.command()) {
            case Nldev.CMD_GET -> List.of(handle().of(type, 0), done).iterator();
            case Nldev.CMD_RES_GET -> {
                var count = new Message()
                        .string(Nldev.RES_SUMMARY_ENTRY_NAME, "qp")
                        .number(Nldev.RES_SUMMARY_ENTRY_CURR, 8, ownTypes && !request.details() ? 0 : qps.size());
                yield List.of(handle().nest(Nldev.RES_SUMMARY, new Message().nest(16, count))
                                .of(type, 0))
                        .iterator();
            }
            case Nldev.CMD_RES_QP_GET ->
                request.dump() ? parts(type) : List.of(handle().of(type, 0)).iterator();
            case Nldev.CMD_RES_QP_GET_RAW ->
                rawErrno != 0
                        ? refusal(rawErrno)
                        : List.of(handle().put(Nldev.RES_RAW, raw.get(qpn)).of(type, 0))
                                .iterator();
            default -> request.dump() ? List.of(done).iterator() : refusal(Libc.EINVAL);
        };
    }

    private Iterator<byte[]> parts(int type) {
        var position = new AtomicInteger();
        boolean interrupted = interruptions-- > 0;
        boolean failing = failures-- > 0;
        return Stream.generate(() -> {
                    if (position.get() > 0 && !betweenParts.isEmpty()) {
                        betweenParts.remove().run();
                    }
                    var table = new Message();
                    qps.values().stream()
                            .skip(position.getAndAdd(entriesInAPart))
                            .limit(entriesInAPart)
                            .forEach(qp -> table.nest(Nldev.RES_QP_ENTRY, qp));
                    if (table.payload().length == 0 || ((interrupted || failing) && position.get() > entriesInAPart)) {
                        return Message.status(Netlink.NLMSG_DONE, failing ? Libc.EINVAL : 0);
                    }
                    return handle().nest(Nldev.RES_QP, table).of(type, interrupted ? Netlink.NLM_F_DUMP_INTR : 0);
                })
                .iterator();
    }
}
