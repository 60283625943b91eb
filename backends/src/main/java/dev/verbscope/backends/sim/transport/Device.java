package dev.verbscope.backends.sim.transport;

import dev.verbscope.backends.sim.congestion.Offer;
import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Table;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Endpoint;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Gid;
import dev.verbscope.model.verbs.Verbs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One side's device, which finds objects by number and key. */
public final class Device extends Endpoint {
    /** Side 0 is 10.78.0.1, and the others count up from there. */
    private static final int FIRST_ADDRESS = 0x0a4e_0001;
    /** The keys of windows have indices from here, and those of regions from 1. */
    static final int FIRST_WINDOW = 0x8_0001;

    public final Driver driver;
    public final int side;
    public final int host;
    public int port;
    /** The handle of a part that the driver added. */
    public int extension = Verbs.NONE;

    final Offer offer;
    /** The handle of what its QPs' congestion control shares, once one has any. */
    int congestion = Verbs.NONE;

    private final ObjectId id;
    private Table<Integer> qps = new Table<>();
    /** Handles, by the index in the key less 1. */
    private int[] regions = {};

    private Table<Integer> windows = new Table<>();
    private int[] areas = {};
    private int[] made = new int[ObjectKind.values().length];

    private Device(Driver driver, int side, Host host, Offer offer) {
        this.offer = offer;
        this.driver = driver;
        this.side = side;
        this.host = host.handle();
        id = host.id().child(ObjectKind.DEVICE, driver.name() + "0");
    }

    /** Adds a host with its device and port to a world, and joins it to the fabric. */
    public static Device open(World world, Driver driver, Side side, Offer offer) {
        Device device = world.add(new Device(driver, side.index(), world.add(new Host(side.name())), offer));
        device.port = world.add(new Port(device)).handle();
        Fabric.of(world).attach(device);
        driver.opened(device);
        return device;
    }

    public Gid gid() {
        return gidOf(side);
    }

    public static Gid gidOf(int side) {
        return Gid.ofIpv4(FIRST_ADDRESS + side);
    }

    public static int sideOf(Gid gid) {
        return gid.ipv4() - FIRST_ADDRESS;
    }

    /** Returns and forgets the bits of {@link Rig#takeNews}. */
    public int takeNews(World world) {
        int news = world.read(host, Host.class).news();
        if (news != 0) {
            world.edit(host, Host.class).forgetNews();
        }
        return news;
    }

    @Override
    public int qp(int qpn) {
        Integer handle = qps.get(qpn - driver.limits().firstQpn());
        return handle == null ? Verbs.NONE : handle;
    }

    /** The living region whose key has this index, whatever its low byte. */
    @Nullable
    Region region(World reader, int key) {
        int index = (key >>> 8) - 1;
        Region region = index < 0 || index >= made(ObjectKind.MR) ? null : reader.read(regions[index], Region.class);
        return region == null || region.gone() ? null : region;
    }

    @Nullable
    Window window(World reader, int key) {
        Integer handle = windows.get((key >>> 8) - FIRST_WINDOW);
        Window window = handle == null ? null : reader.read(handle, Window.class);
        return window == null || window.gone() ? null : window;
    }

    /** The memory that holds an address, if any does. */
    @Nullable
    Area area(World reader, long address) {
        for (int handle : areas) {
            Area area = reader.read(handle, Area.class);
            if (address >= area.address && address < area.address + area.pages.length()) {
                return area;
            }
        }
        return null;
    }

    /** How many objects of a kind have been made. */
    int made(ObjectKind kind) {
        return made[kind.ordinal()];
    }

    void add(Area area) {
        areas = Arrays.copyOf(areas, areas.length + 1);
        areas[areas.length - 1] = area.handle();
    }

    void add(Resource resource) {
        made[resource.kind.ordinal()]++;
        switch (resource) {
            case Qp qp -> qps.set(qp.number - driver.limits().firstQpn(), qp.handle());
            case Region region -> {
                regions = region.number > regions.length ? Arrays.copyOf(regions, 2 * region.number) : regions;
                regions[region.number - 1] = region.handle();
            }
            case Window window -> windows.set(window.number - FIRST_WINDOW, window.handle());
            default -> {}
        }
    }

    @Override
    public void unclaimed(World world, Packet packet, boolean corrupt) {
        tellArrival(world, handle(), packet);
        discard(world, packet, Severity.WARNING, "there is no QP " + Quantities.hex(packet.destQp));
        if (!corrupt) {
            driver.unclaimed(world, this, packet);
        }
    }

    /** Tells that a packet has come to the device with a handle, which then is the cause of what follows. */
    static void tellArrival(World world, int device, Packet packet) {
        if (world.count(EventKind.DELIVERY, packet.echo ? Severity.WARNING : Severity.INFO)) {
            String summary = (packet.echo ? "Arrives again: " : "Arrives: ") + packet.summary();
            world.emit(world.read(device, Device.class).event(world, EventKind.DELIVERY, summary, packet));
        }
        world.follow();
    }

    /** Tells that a packet which arrived here has no effect. */
    public void discard(World world, Packet packet, Severity severity, String reason) {
        driver.discarding(world, this, packet);
        if (world.count(EventKind.DROP, severity)) {
            world.emit(event(world, EventKind.DROP, "Dropped " + packet.summary() + ": " + reason, packet)
                    .field(Keys.REASON, Value.text(reason)));
        }
    }

    @Override
    public ObjectId addressee(World reader, int qpn) {
        int handle = qp(qpn);
        return handle == Verbs.NONE ? id : reader.read(handle, Qp.class).id();
    }

    @Override
    public ObjectId id() {
        return id;
    }

    @Override
    public ObjectState describe(World reader) {
        Limits limits = driver.limits();
        Values attributes = Values.builder()
                .put(Keys.DRIVER, driver.name())
                .put("max_qp", Value.count(limits.qps()))
                .put("max_qp_wr", Value.count(limits.requests()))
                .put("max_sge", Value.count(limits.sges()))
                .put("max_cqe", Value.count(limits.completions()))
                .put("max_mr", Value.count(limits.regions()))
                .put("max_mw", Value.count(limits.windows()))
                .put("max_srq_wr", Value.count(limits.srqRequests()))
                .put("max_qp_rd_atom", Value.count(limits.readsAndAtomics()))
                .put("max_msg_sz", Value.bytes(limits.messageBytes()))
                .build();
        return offer.describe(driver.describe(reader, this, ObjectState.of(id, attributes)));
    }

    @Override
    protected void unshare() {
        qps = qps.copy();
        regions = regions.clone();
        windows = windows.copy();
        made = made.clone();
    }

    private Event.Builder event(World world, EventKind kind, String summary, Packet packet) {
        return packet.event(
                kind,
                summary,
                addressee(world, packet.destQp),
                world.read(packet.sender, Part.class).id());
    }
}
