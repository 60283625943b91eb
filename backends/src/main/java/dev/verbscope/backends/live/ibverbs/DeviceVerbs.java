package dev.verbscope.backends.live.ibverbs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.Coded;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A real device, through libibverbs. Only the thread that opened it may use it, and closing it frees everything. */
public class DeviceVerbs implements Verbs, AutoCloseable {
    private static final int MW_TYPE_2 = 2;
    private static final int SRQ_LIMIT = 2;
    private static final int CONNECTED_QUERY = Flag.mask(QpAttribute.values());
    /** EFA refuses to be asked for what its QPs do not have. */
    private static final int DATAGRAM_QUERY = Flag.mask(
            QpAttribute.STATE, QpAttribute.PKEY_INDEX, QpAttribute.PORT, QpAttribute.QKEY, QpAttribute.SQ_PSN);

    private final Endpoint endpoint;
    private final Map<Gid, Integer> lids;
    private final Context context;
    private final Handles handles = new Handles();
    private final Buffers buffers = new Buffers();
    private final Set<Integer> datagramQps = new HashSet<>();
    private long channel;

    /** {@code reachable} are the endpoints that this one may be told to send to. */
    public DeviceVerbs(Endpoint endpoint, List<Endpoint> reachable) {
        this.endpoint = endpoint;
        lids = reachable.stream().collect(Collectors.toMap(Endpoint::gid, Endpoint::lid, (first, _) -> first));
        context = Context.open(endpoint.device());
    }

    /** Whether the device has been taken out of the system since it was opened. */
    public boolean removed() {
        return context.removed();
    }

    /** Where the library keeps an object's struct. */
    public long addressOf(int handle) {
        return handles.address(handle);
    }

    @Override
    public Gid gid() {
        return endpoint.gid();
    }

    @Override
    public int gidIndex() {
        return endpoint.gidIndex();
    }

    @Override
    public long allocate(long wantedAddress, int length) {
        return buffers.allocate(wantedAddress, length);
    }

    @Override
    public void write(long address, byte[] data) {
        buffers.range(address, data.length).copyFrom(MemorySegment.ofArray(data));
    }

    @Override
    public byte[] read(long address, int length) {
        return buffers.range(address, length).toArray(JAVA_BYTE);
    }

    @Override
    public int allocatePd() {
        return make("ibv_alloc_pd", "ibv_dealloc_pd", context.address());
    }

    @Override
    public Keyed registerMemory(int pd, long address, int length, int access, String name) {
        int handle = make(
                "ibv_reg_mr",
                "ibv_dereg_mr",
                addressOf(pd),
                buffers.range(address, length).address(),
                length,
                access);
        Struct.Instance region = Structs.MR.at(addressOf(handle));
        return new Keyed(handle, (int) region.get("lkey"), (int) region.get("rkey"));
    }

    @Override
    public Keyed allocateWindow(int pd, String name) {
        int handle = handles.add(
                "ibv_alloc_mw",
                context.operation("alloc_mw", addressOf(pd), MW_TYPE_2),
                window -> Ibverbs.errno(context.operation("dealloc_mw", window)));
        int key = (int) Structs.MW.at(addressOf(handle)).get("rkey");
        return new Keyed(handle, key, key);
    }

    @Override
    public Queue createCq(int entries, int vector, String name) {
        // EFA has no completion channels.
        if (channel == 0 && !endpoint.driver().equals("efa")) {
            channel = addressOf(make("ibv_create_comp_channel", "ibv_destroy_comp_channel", context.address()));
        }
        int handle = make("ibv_create_cq", "ibv_destroy_cq", context.address(), entries, 0, channel, vector);
        return new Queue(handle, (int) Structs.CQ.at(addressOf(handle)).get("cqe"), 0);
    }

    @Override
    public Queue createSrq(int pd, int requests, int sges) {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance sizes = Structs.SRQ_INIT_ATTR
                    .allocate(arena)
                    .set("attr.max_wr", requests)
                    .set("attr.max_sge", sges);
            int handle = make("ibv_create_srq", "ibv_destroy_srq", addressOf(pd), sizes.address());
            return new Queue(handle, (int) sizes.get("attr.max_wr"), (int) sizes.get("attr.max_sge"));
        }
    }

    @Override
    public QueuePair createQp(QpRequest request, String name) {
        try (var arena = Arena.ofConfined()) {
            QpCapacity asked = request.capacity();
            Struct.Instance init = Structs.QP_INIT_ATTR
                    .allocate(arena)
                    .set("send_cq", addressOf(request.sendCq()))
                    .set("recv_cq", addressOf(request.receiveCq()))
                    .set("srq", request.srq() == NONE ? 0 : addressOf(request.srq()))
                    .set("cap.max_send_wr", asked.sendRequests())
                    .set("cap.max_recv_wr", asked.receiveRequests())
                    .set("cap.max_send_sge", asked.sendSges())
                    .set("cap.max_recv_sge", asked.receiveSges())
                    .set("cap.max_inline_data", asked.inlineBytes())
                    .set("qp_type", request.type().code())
                    .set("sq_sig_all", request.signalAll() ? 1 : 0);
            int handle = request.type() == QpType.SRD
                    ? handles.add(
                            "efadv_create_driver_qp",
                            DirectVerbs.createSrdQp(addressOf(request.pd()), init.address()),
                            "ibv_destroy_qp")
                    : make("ibv_create_qp", "ibv_destroy_qp", addressOf(request.pd()), init.address());
            if (request.type().datagram()) {
                datagramQps.add(handle);
            }
            var granted = new QpCapacity(
                    (int) init.get("cap.max_send_wr"),
                    (int) init.get("cap.max_recv_wr"),
                    (int) init.get("cap.max_send_sge"),
                    (int) init.get("cap.max_recv_sge"),
                    (int) init.get("cap.max_inline_data"));
            return new QueuePair(handle, (int) Structs.QP.at(addressOf(handle)).get("qp_num"), granted);
        }
    }

    @Override
    public int createAddress(int pd, QpAttributes path) {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance address = Structs.AH_ATTR.allocate(arena);
            Marshal.address(address, path, port(path), lids.getOrDefault(path.destination(), 0));
            return make("ibv_create_ah", "ibv_destroy_ah", addressOf(pd), address.address());
        }
    }

    @Override
    public void destroy(int handle) {
        handles.destroy(handle);
    }

    @Override
    public void modifyQp(int qp, QpAttributes attributes, int mask) {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance given = Marshal.attributes(arena, attributes).set("port_num", port(attributes));
            Marshal.address(
                    Marshal.addressIn(given),
                    attributes,
                    port(attributes),
                    lids.getOrDefault(attributes.destination(), 0));
            call("ibv_modify_qp", addressOf(qp), given.address(), mask);
        }
    }

    /** A scenario's port 1 is the port that was chosen. */
    private int port(QpAttributes attributes) {
        return attributes.get(QpField.PORT_NUM) == 1 ? endpoint.port() : attributes.get(QpField.PORT_NUM);
    }

    @Override
    public QpAttributes queryQp(int qp) {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance answer = Structs.QP_ATTR.allocate(arena);
            call(
                    "ibv_query_qp",
                    addressOf(qp),
                    answer.address(),
                    datagramQps.contains(qp) ? DATAGRAM_QUERY : CONNECTED_QUERY,
                    Structs.QP_INIT_ATTR.allocate(arena).address());
            return Marshal.attributes(answer);
        }
    }

    @Override
    public void armSrq(int srq, int limit) {
        try (var arena = Arena.ofConfined()) {
            call(
                    "ibv_modify_srq",
                    addressOf(srq),
                    Structs.SRQ_ATTR.allocate(arena).set("srq_limit", limit).address(),
                    SRQ_LIMIT);
        }
    }

    @Override
    public int srqLimit(int srq) {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance answer = Structs.SRQ_ATTR.allocate(arena);
            call("ibv_query_srq", addressOf(srq), answer.address());
            return (int) answer.get("srq_limit");
        }
    }

    @Override
    public void postSend(int qp, List<SendRequest> requests) {
        for (int i = 0; i < requests.size(); i++) {
            // The provider copies inline data itself, with no key to stop it from reading any of our memory.
            if (SendFlag.INLINE.in(requests.get(i).flags())
                    && !requests.get(i).sges().stream()
                            .allMatch(sge -> sge.length() == 0 || buffers.holds(sge.address(), sge.length()))) {
                throw new VerbsException(Errno.EFAULT.code(), "inline data lies outside the scenario's memory", i);
            }
        }
        post("post_send", qp, requests, (arena, request) -> Marshal.send(arena, request, handles::address));
    }

    @Override
    public void postReceive(int qp, List<ReceiveRequest> requests) {
        post("post_recv", qp, requests, Marshal::receive);
    }

    @Override
    public void postSrqReceive(int srq, List<ReceiveRequest> requests) {
        post("post_srq_recv", srq, requests, Marshal::receive);
    }

    private <T> void post(
            String operation, int queue, List<T> requests, BiFunction<Arena, T, Struct.Instance> marshal) {
        try (var arena = Arena.ofConfined()) {
            List<Struct.Instance> list = requests.stream()
                    .map(request -> marshal.apply(arena, request))
                    .toList();
            for (int i = 1; i < list.size(); i++) {
                list.get(i - 1).set("next", list.get(i).address());
            }
            MemorySegment bad = arena.allocate(JAVA_LONG);
            int errno = list.isEmpty()
                    ? 0
                    : Ibverbs.errno(context.operation(
                            operation, addressOf(queue), list.getFirst().address(), bad.address()));
            if (errno != 0) {
                int position =
                        list.stream().map(Struct.Instance::address).toList().indexOf(bad.get(JAVA_LONG, 0));
                throw new VerbsException(errno, "ibv_" + operation + " failed: " + Libc.describe(errno), position);
            }
        }
    }

    @Override
    public List<Completion> poll(int cq, int most) {
        var completions = new ArrayList<Completion>();
        try (var arena = Arena.ofConfined()) {
            Struct.Instance wc = Structs.WC.allocate(arena);
            while (completions.size() < most
                    && (int) context.operation("poll_cq", addressOf(cq), 1, wc.address()) == 1) {
                completions.add(Marshal.completion(wc));
                wc.memory().fill((byte) 0);
            }
        }
        return completions;
    }

    @Override
    public void requestNotification(int cq, boolean solicitedOnly) {
        Handles.check(
                "ibv_req_notify_cq",
                Ibverbs.errno(context.operation("req_notify_cq", addressOf(cq), solicitedOnly ? 1 : 0)));
    }

    /** Every event is acknowledged at once, since destroying its object would otherwise wait for ever. */
    @Override
    public Optional<AsyncEvent> nextEvent() {
        try (var arena = Arena.ofConfined()) {
            Struct.Instance event = Structs.ASYNC_EVENT.allocate(arena);
            while (Libc.readable((int) context.get("async_fd"))
                    && Ibverbs.status("ibv_get_async_event", context.address(), event.address()) == 0) {
                Ibverbs.pointer("ibv_ack_async_event", event.address());
                Optional<AsyncEventType> type = Coded.find(AsyncEventType.class, event.get("event_type"));
                if (type.isPresent()) {
                    return Optional.of(new AsyncEvent(type.get(), handles.at(event.get("element"))));
                }
            }
            MemorySegment cq = arena.allocate(JAVA_LONG);
            if (channel != 0
                    && Libc.readable((int) Structs.CHANNEL.at(channel).get("fd"))
                    && Ibverbs.status(
                                    "ibv_get_cq_event",
                                    channel,
                                    cq.address(),
                                    arena.allocate(JAVA_LONG).address())
                            == 0) {
                Ibverbs.pointer("ibv_ack_cq_events", cq.get(JAVA_LONG, 0), 1);
                return Optional.of(new AsyncEvent(AsyncEventType.COMPLETION_NOTIFY, handles.at(cq.get(JAVA_LONG, 0))));
            }
            return Optional.empty();
        }
    }

    private int make(String create, String destroy, long... arguments) {
        return handles.add(create, Ibverbs.pointer(create, arguments), destroy);
    }

    private static void call(String name, long... arguments) {
        Handles.check(name, Ibverbs.status(name, arguments));
    }

    @Override
    public void close() {
        handles.destroyAll();
        context.close();
        buffers.close();
    }
}
