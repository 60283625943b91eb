package dev.verbscope.backends.live.device;

import dev.verbscope.backends.capture.inventory.Differences;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.live.ibverbs.Endpoint;
import dev.verbscope.backends.live.rings.OwnRings;
import dev.verbscope.backends.live.watch.Modification;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.verbs.WcStatus;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side's device, which tells every call and all that it sees happen. */
final class NarratedDevice extends WatchedDevice {
    /** Contents are copied at every look, so larger regions show without them. */
    private static final int LARGEST_SHOWN = 16 << 20;

    private static final int MOST_WITH_RINGS = 64;

    private record Region(ObjectId id, long address, int length) {}

    /** A request, by the handle of the queue that it was posted to. */
    private record Posted(int queue, long id) {}

    private final Story story;
    private final ObjectId device;
    private final Map<Integer, ObjectId> ids = new HashMap<>();
    private final Map<Integer, Region> regions = new LinkedHashMap<>();
    private final Map<Posted, Long> posts = new HashMap<>();
    private final boolean hasRings;
    private @Nullable OwnRings rings;
    private long failure = Event.NO_CAUSE;

    NarratedDevice(Endpoint endpoint, List<Endpoint> reachable, Story story, String side) {
        super(endpoint, reachable);
        this.story = story;
        device = ObjectId.host(side).child(ObjectKind.DEVICE, endpoint.device());
        hasRings = endpoint.driver().equals("rxe");
        story.describe(
                device,
                Values.builder()
                        .put(Keys.DRIVER, endpoint.driver())
                        .put("gid", endpoint.gid().toString())
                        .put("gid_index", endpoint.gidIndex(), Unit.NUMBER)
                        .build());
    }

    ObjectId id() {
        return device;
    }

    ObjectId idOf(int handle) {
        return ids.getOrDefault(handle, device);
    }

    @Override
    long look(boolean drain) {
        long progress = super.look(drain);
        showRings();
        regions.values().forEach(this::showMemory);
        story.tellIfChanged(device.root());
        return progress;
    }

    @Override
    public Keyed registerMemory(int pd, long address, int length, int access, String name) {
        Keyed region = super.registerMemory(pd, address, length, access, name);
        ObjectId id = device.child(ObjectKind.MR, region.handle());
        if (length <= LARGEST_SHOWN) {
            regions.put(region.handle(), new Region(id, address, length));
            story.change(id, object -> object.withMemory(Bytes.of(read(address, length))));
        }
        created(
                region.handle(),
                id,
                Values.builder()
                        .put(Keys.NAME, name)
                        .put(Keys.ADDRESS, address, Unit.HEX)
                        .put(Keys.LENGTH, length, Unit.BYTES)
                        .put("access", Flag.spell(Access.class, access)));
        return region;
    }

    @Override
    public Queue createCq(int entries, int vector, String name) {
        Queue cq = super.createCq(entries, vector, name);
        created(
                cq.handle(),
                device.child(ObjectKind.CQ, cq.handle()),
                Values.builder().put(Keys.NAME, name).put(Keys.CQ_SIZE, cq.entries(), Unit.NUMBER));
        return cq;
    }

    @Override
    public Queue createSrq(int pd, int requests, int sges) {
        Queue srq = super.createSrq(pd, requests, sges);
        created(
                srq.handle(),
                device.child(ObjectKind.SRQ, srq.handle()),
                Values.builder().put("max_wr", srq.entries(), Unit.NUMBER));
        return srq;
    }

    @Override
    public QueuePair createQp(QpRequest request, String name) {
        QueuePair qp = super.createQp(request, name);
        Values.Builder attributes = Values.builder()
                .put(Keys.NAME, name)
                .put(Keys.QPN, qp.number(), Unit.HEX)
                .put(Keys.TYPE, request.type().name())
                .put(Keys.STATE, Facts.qpState(QpState.RESET.code()))
                .put(Keys.SEND_CQ, idOf(request.sendCq()))
                .put(Keys.RECV_CQ, idOf(request.receiveCq()));
        created(
                qp.handle(),
                device.child(ObjectKind.QP, qp.number()),
                request.srq() == NONE ? attributes : attributes.put(Keys.SRQ, idOf(request.srq())));
        rings = null;
        return qp;
    }

    private void created(int handle, ObjectId id, Values.Builder attributes) {
        ids.put(handle, id);
        story.describe(id, attributes.build());
        story.tellCall(Event.of(EventKind.CREATED, "Created " + id.label()).subject(id));
    }

    @Override
    public void destroy(int handle) {
        ObjectId id = idOf(handle);
        attempt(handle, () -> super.destroy(handle));
        regions.remove(handle);
        rings = null;
        if (ids.remove(handle) != null) {
            story.remove(id);
            story.tellCall(
                    Event.of(EventKind.DESTROYED, "Destroyed " + id.label()).subject(id));
        }
    }

    @Override
    public void modifyQp(int handle, QpAttributes attributes, int mask) {
        QpState from = queryQp(handle).state();
        int errno = 0;
        try {
            super.modifyQp(handle, attributes, mask);
        } catch (VerbsException e) {
            errno = e.errno();
        }
        var call = new Modification(qp(handle).request.type(), from, attributes, mask, errno);
        story.change(idOf(handle), qp -> qp.withAttributes(call.applyTo(qp.attributes())));
        long index = story.tellCall(call.event(idOf(handle)));
        if (errno != 0) {
            throw new VerbsException(errno, call.reason(), VerbsException.NO_REQUEST);
        }
        failure = call.to() == QpState.ERR ? index : failure;
    }

    @Override
    public QpAttributes queryQp(int handle) {
        QpAttributes now = super.queryQp(handle);
        ObjectId id = idOf(handle);
        String was = story.object(id).attributes().text(Keys.STATE).orElse("");
        int psns = qp(handle).request.type().datagram()
                ? QpAttribute.SQ_PSN.bit()
                : Flag.mask(QpAttribute.SQ_PSN, QpAttribute.RQ_PSN);
        story.describe(
                id,
                Modification.values(now, psns)
                        .with(Keys.STATE, Facts.qpState(now.state().code())));
        if (!was.equals(now.state().name())) {
            story.tell(Differences.stateChange(id, was, now.state().name()).cause(failure));
        }
        return now;
    }

    @Override
    public void postSend(int qp, List<SendRequest> requests) {
        post(qp, requests, () -> super.postSend(qp, requests), SendRequest::id, RunEvents::posted);
    }

    @Override
    public void postReceive(int qp, List<ReceiveRequest> requests) {
        post(qp, requests, () -> super.postReceive(qp, requests), ReceiveRequest::id, RunEvents::posted);
    }

    @Override
    public void postSrqReceive(int srq, List<ReceiveRequest> requests) {
        post(srq, requests, () -> super.postSrqReceive(srq, requests), ReceiveRequest::id, RunEvents::posted);
    }

    private <T> void post(
            int queue, List<T> requests, Runnable call, ToLongFunction<T> id, Function<T, Event.Builder> event) {
        IntConsumer tellFirst = count -> {
            showRings();
            requests.subList(0, count)
                    .forEach(request -> posts.put(
                            new Posted(queue, id.applyAsLong(request)),
                            story.tellCall(event.apply(request).subject(idOf(queue)))));
        };
        try {
            call.run();
        } catch (VerbsException e) {
            tellFirst.accept(Math.max(0, e.badRequest()));
            throw refused(queue, e);
        }
        tellFirst.accept(requests.size());
    }

    private void attempt(int handle, Runnable call) {
        try {
            call.run();
        } catch (VerbsException e) {
            throw refused(handle, e);
        }
    }

    private VerbsException refused(int handle, VerbsException refusal) {
        story.tellCall(RunEvents.refused(refusal).subject(idOf(handle)));
        return refusal;
    }

    @Override
    List<Completion> take(int cq, int most) {
        List<Completion> taken = super.take(cq, most);
        if (!taken.isEmpty()) {
            regions.values().forEach(this::showMemory);
            showRings();
        }
        for (Completion completion : taken) {
            Qp qp = qpNumbered(completion.qpn());
            Long post = qp == null ? null : posts.remove(new Posted(qp.made.handle(), completion.id()));
            post = post != null || qp == null ? post : posts.remove(new Posted(qp.request.srq(), completion.id()));
            long index = story.tell(RunEvents.completed(completion)
                    .subject(idOf(qp == null ? cq : qp.made.handle()))
                    .cause(post == null ? Event.NO_CAUSE : post));
            failure = completion.status() == WcStatus.SUCCESS || completion.status() == WcStatus.WR_FLUSH_ERR
                    ? failure
                    : index;
        }
        return taken;
    }

    @Override
    public Optional<AsyncEvent> nextEvent() {
        Optional<AsyncEvent> event = super.nextEvent();
        event.ifPresent(raised -> story.tell(RunEvents.raised(raised.type()).subject(idOf(raised.handle()))));
        return event;
    }

    private void showMemory(Region region) {
        Bytes before = story.object(region.id()).memory();
        Bytes now = before.updated(read(region.address(), region.length()));
        int first = now.nextDifference(before, 0);
        if (first < 0) {
            return;
        }
        int last = first;
        for (int next = first; next >= 0; next = now.nextDifference(before, last + 1)) {
            last = Math.min(region.length() - 1, next | (Bytes.PAGE - 1));
        }
        while (now.get(last) == before.get(last)) {
            last--;
        }
        story.change(region.id(), object -> object.withMemory(now));
        String name = story.object(region.id()).attributes().text(Keys.NAME).orElse("");
        story.tell(Event.of(EventKind.MEMORY_WRITE, "Bytes " + first + " to " + last + " of " + name + " have changed")
                .subject(region.id())
                .field(Keys.ADDRESS, Value.hex(region.address() + first))
                .field(Keys.LENGTH, Value.bytes(last - first + 1L)));
    }

    private void showRings() {
        if (!hasRings || qps().isEmpty() || qps().size() > MOST_WITH_RINGS) {
            return;
        }
        OwnRings known = rings;
        if (known == null) {
            known = new OwnRings(ids.keySet().stream().map(this::addressOf).toList());
            rings = known;
        }
        for (Qp qp : qps()) {
            known.read(qp.made.number(), qp.request.type().datagram(), (role, ring) -> {
                int owner = switch (role) {
                    case SEND, RECEIVE -> qp.made.handle();
                    case SHARED -> qp.request.srq();
                    case SEND_CQ -> qp.request.sendCq();
                    case RECEIVE_CQ -> qp.request.receiveCq();
                };
                story.change(
                        idOf(owner),
                        object -> object.withRings(Stream.concat(
                                        object.rings().stream()
                                                .filter(other -> !other.name().equals(ring.name())),
                                        Stream.of(ring))
                                .sorted(Comparator.comparing(Ring::name).reversed())
                                .toList()));
            });
        }
    }
}
