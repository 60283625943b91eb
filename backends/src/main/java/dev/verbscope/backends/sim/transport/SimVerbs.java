package dev.verbscope.backends.sim.transport;

import static java.util.Objects.requireNonNull;

import dev.verbscope.backends.sim.congestion.Control;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Completion;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.QpAttributes;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.SendRequest;
import dev.verbscope.model.verbs.Verbs;
import dev.verbscope.model.verbs.VerbsException;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The verbs of one simulated device in one world. */
public final class SimVerbs implements Verbs {
    private static final int WRITING = Flag.mask(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC);

    private final World world;
    private final int device;

    public SimVerbs(World world, int device) {
        this.world = world;
        this.device = device;
    }

    /** Tells of a refused call, and returns its exception. */
    static VerbsException refuse(World world, ObjectId subject, String call, VerbsException cause) {
        if (world.count(EventKind.REFUSED, Severity.ERROR)) {
            world.emit(refusal(world, subject, call, cause));
        }
        return cause;
    }

    static Event.Builder refusal(World world, ObjectId subject, String call, VerbsException cause) {
        String errno = Errno.spell(cause.errno());
        return world.event(subject, call + " fails with " + errno + ": " + cause.reason())
                .field(Keys.OPERATION, Value.text(call))
                .field(Keys.ERRNO, new Value.Named(errno, cause.errno()))
                .field(Keys.REASON, Value.text(cause.reason()));
    }

    /** Reads as the CPU would; what lies outside all memory reads as zero. */
    static void read(World world, Device device, long address, byte[] into, int offset, int length) {
        Area area = device.area(world, address);
        if (area != null) {
            int start = (int) (address - area.address);
            area.pages.read(start, into, offset, Math.min(length, area.pages.length() - start));
        }
    }

    @Override
    public Gid gid() {
        return device().gid();
    }

    @Override
    public int gidIndex() {
        return 1;
    }

    @Override
    public long allocate(long wantedAddress, int length) {
        world.edit(device, Device.class).add(world.add(new Area(wantedAddress, length)));
        return wantedAddress;
    }

    @Override
    public void write(long address, byte[] data) {
        Area area = area(address);
        area.pages.write((int) (address - area.address), data, 0, data.length);
        area.written(address, data.length);
    }

    @Override
    public byte[] read(long address, int length) {
        var data = new byte[length];
        read(world, device(), address, data, 0, length);
        return data;
    }

    @Override
    public void fill(long address, int length, int first) {
        if (length > 0) {
            Area area = area(address);
            area.pages.fill((int) (address - area.address), length, first);
        }
    }

    @Override
    public int allocatePd() {
        return create(
                        "alloc_pd",
                        () -> new Resource(device(), ObjectKind.PD, next(ObjectKind.PD, Integer.MAX_VALUE), ""))
                .handle();
    }

    @Override
    public Keyed registerMemory(int pd, long address, int length, int access, String name) {
        Region region = create("reg_mr", () -> {
            if ((access & WRITING) != 0 && !Access.LOCAL_WRITE.in(access)) {
                throw new VerbsException(Errno.EINVAL, "remote writes and atomics need LOCAL_WRITE too");
            }
            device().driver.checkAccess(access);
            within("length", length, 1, Integer.MAX_VALUE);
            return new Region(
                    device(),
                    next(ObjectKind.MR, limits().regions()),
                    name,
                    pd,
                    area(address),
                    address,
                    length,
                    access);
        });
        area(address).add(region);
        return new Keyed(region.handle(), region.key, region.key);
    }

    @Override
    public Keyed allocateWindow(int pd, String name) {
        Window window = create(
                "alloc_mw",
                () -> new Window(
                        device(), Device.FIRST_WINDOW - 1 + next(ObjectKind.MW, limits().windows()), name, pd));
        return new Keyed(window.handle(), 0, window.key);
    }

    @Override
    public Queue createCq(int entries, int vector, String name) {
        Cq cq = create("create_cq", () -> {
            within("a CQ's size", entries, 1, limits().completions());
            within("comp_vector", vector, 0, 0);
            return new Cq(
                    device(),
                    next(ObjectKind.CQ, Integer.MAX_VALUE),
                    name,
                    device().driver.grantEntries(entries));
        });
        return new Queue(cq.handle(), cq.queue().capacity(), 0);
    }

    @Override
    public Queue createSrq(int pd, int requests, int sges) {
        Srq srq = create("create_srq", () -> {
            int number = next(ObjectKind.SRQ, limits().srqRequests() == 0 ? 0 : Integer.MAX_VALUE);
            within("max_wr", requests, 1, limits().srqRequests());
            within("max_sge", sges, 0, limits().srqSges());
            return new Srq(device(), number, pd, device().driver.grantEntries(requests), Math.max(1, sges));
        });
        return new Queue(srq.handle(), srq.queue().capacity(), srq.sges);
    }

    @Override
    public QueuePair createQp(QpRequest request, String name) {
        Qp qp = create("create_qp", () -> {
            Limits limits = limits();
            Driver driver = device().driver;
            QpCapacity asked = request.capacity();
            if (!limits.types().contains(request.type())) {
                throw new VerbsException(
                        Errno.EOPNOTSUPP,
                        driver.name() + " has no " + request.type() + " QPs, only "
                                + Words.list(new TreeSet<>(limits.types()), "and"));
            }
            within("max_send_wr", asked.sendRequests(), 0, limits.requests());
            within("max_send_sge", asked.sendSges(), 0, limits.sges());
            within("max_inline_data", asked.inlineBytes(), 0, limits.inlineBytes());
            if (request.srq() == NONE) {
                within("max_recv_wr", asked.receiveRequests(), 0, limits.requests());
                within("max_recv_sge", asked.receiveSges(), 0, limits.sges());
            }
            var granted = new QpRequest(
                    request.pd(),
                    request.type(),
                    request.sendCq(),
                    request.receiveCq(),
                    request.srq(),
                    driver.grant(asked, request.srq() != NONE),
                    request.signalAll());
            Control control = device().offer.choose(device().made(ObjectKind.QP), request.type());
            Qp made = driver.newQp(new Qp.Blueprint(
                    device(), limits.firstQpn() - 1 + next(ObjectKind.QP, limits.qps()), name, granted));
            made.wire.control = control;
            return made;
        });
        return new QueuePair(qp.handle(), qp.number, qp.capacity);
    }

    @Override
    public int createAddress(int pd, QpAttributes path) {
        return create("create_ah", () -> {
                    Modification.checkPath(path);
                    return new AddressHandle(device(), next(ObjectKind.AH, limits().addresses()), pd, path);
                })
                .handle();
    }

    @Override
    public void destroy(int handle) {
        Resource resource = world.edit(handle, Resource.class);
        if (resource.users > 0) {
            boolean bound = resource instanceof Region || resource instanceof Qp;
            var cause = new VerbsException(
                    resource instanceof Region ? Errno.EINVAL : Errno.EBUSY,
                    bound ? "a window is still bound" : "other objects still use it");
            throw refuse(world, resource.id(), "destroy", cause);
        }
        resource.driver.destroying(resource);
        if (resource instanceof Window window) {
            window.unbind();
        }
        for (int used : resource.uses()) {
            world.edit(used, Resource.class).users--;
        }
        world.destroy(handle);
        if (world.count(EventKind.DESTROYED, Severity.NOTICE)) {
            world.emit(world.event(resource.id(), "Destroyed " + resource.title()));
        }
    }

    @Override
    public void modifyQp(int qp, QpAttributes attributes, int mask) {
        new Modification(world.edit(qp, Qp.class), attributes, mask).apply();
    }

    @Override
    public QpAttributes queryQp(int qp) {
        return world.read(qp, Qp.class).query();
    }

    @Override
    public QpState queryState(int qp) {
        return world.read(qp, Qp.class).state();
    }

    @Override
    public void armSrq(int handle, int limit) {
        Srq srq = world.edit(handle, Srq.class);
        if (limit > srq.queue().capacity()) {
            throw refuse(
                    world,
                    srq.id(),
                    "arm_srq",
                    new VerbsException(
                            Errno.EINVAL,
                            "the SRQ holds only " + Words.count(srq.queue().capacity(), "receive")));
        }
        srq.limit = limit;
        modified(srq, "Armed: an event comes when fewer than " + limit + " receives are left");
    }

    @Override
    public int srqLimit(int srq) {
        return world.read(srq, Srq.class).limit;
    }

    @Override
    public void postSend(int qp, List<SendRequest> requests) {
        Posting.send(world.edit(qp, Qp.class), requests);
    }

    @Override
    public void postReceive(int qp, List<ReceiveRequest> requests) {
        Posting.receive(world.edit(qp, Qp.class), requests);
    }

    @Override
    public void postSrqReceive(int handle, List<ReceiveRequest> requests) {
        Srq srq = world.edit(handle, Srq.class);
        Posting.receive(srq, "SRQ", srq.queue(), srq.sges, requests);
    }

    @Override
    public List<Completion> poll(int cq, int most) {
        return most == 0 || world.read(cq, Cq.class).queue().isEmpty()
                ? List.of()
                : world.edit(cq, Cq.class).poll(most);
    }

    @Override
    public void requestNotification(int handle, boolean solicitedOnly) {
        Cq cq = world.edit(handle, Cq.class);
        cq.requestNotification(solicitedOnly);
        modified(cq, solicitedOnly ? "Armed for the next solicited completion" : "Armed for the next completion");
    }

    @Override
    public Optional<AsyncEvent> nextEvent() {
        return world.edit(device().host, Host.class).nextEvent();
    }

    public Device device() {
        return world.read(device, Device.class);
    }

    private Limits limits() {
        return device().driver.limits();
    }

    private Area area(long address) {
        return world.edit(
                requireNonNull(device().area(world, address), "no memory there").handle(), Area.class);
    }

    private <T extends Resource> T create(String call, Supplier<T> maker) {
        T made;
        try {
            made = world.add(maker.get());
        } catch (VerbsException e) {
            throw refuse(world, device().id(), call, e);
        }
        world.edit(device, Device.class).add(made);
        for (int used : made.uses()) {
            world.edit(used, Resource.class).users++;
        }
        if (world.count(EventKind.CREATED, Severity.INFO)) {
            world.emit(world.event(
                    made.id(),
                    "Created " + made.id().label() + (made.name().isEmpty() ? "" : " (" + made.name() + ")")));
        }
        long cause = world.cause;
        world.follow();
        made.driver.created(made);
        world.cause = cause;
        return made;
    }

    private void modified(Resource resource, String summary) {
        if (world.count(EventKind.MODIFY, Severity.INFO)) {
            world.emit(world.event(resource.id(), summary));
        }
    }

    /** The number, counted from 1, of the next object of a kind. */
    private int next(ObjectKind kind, int most) {
        if (most == 0) {
            throw new VerbsException(Errno.EOPNOTSUPP, "this device has no " + kind.label() + "s");
        } else if (device().made(kind) >= most) {
            throw new VerbsException(Errno.ENOMEM, "this device has at most " + Words.count(most, kind.label()));
        }
        return device().made(kind) + 1;
    }

    private static void within(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new VerbsException(Errno.EINVAL, what + " must be from " + least + " to " + Quantities.grouped(most));
        }
    }
}
