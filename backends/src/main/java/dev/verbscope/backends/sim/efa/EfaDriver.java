package dev.verbscope.backends.sim.efa;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.fabric.Fabric;
import dev.verbscope.backends.sim.fabric.Packet;
import dev.verbscope.backends.sim.fabric.Sender;
import dev.verbscope.backends.sim.transport.AddressHandle;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.Driver;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.backends.sim.transport.Limits;
import dev.verbscope.backends.sim.transport.Port;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.QueueImage;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Errno;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import dev.verbscope.model.verbs.VerbsException;
import dev.verbscope.model.wire.Operation;
import dev.verbscope.model.wire.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The EFA engine. */
public final class EfaDriver extends Driver {
    public static final List<String> NOTES = List.of(
            "Admin commands, descriptors and status codes follow the driver's source; nothing was checked against a device.",
            "SRD's packets, paths and timers are not public, and neither are a device's limits: those here are our model.");

    /** Why no capture can be written. */
    public static final Map<QpType, String> WIRELESS = Map.of(
            QpType.SRD,
            SrdPackets.NOT_PUBLIC,
            QpType.UD,
            "EFA's wire format is not public, so its UD packets here are our model");

    private static final int MOST_SENDS = 4096;
    private static final int MOST_SEND_SGES = 2;
    private static final int LEAST_SENDS = 32;
    private static final int MESSAGE_BYTES = 8928;

    private static final Limits LIMITS = new Limits(
            Set.of(QpType.UD, QpType.SRD),
            /* firstQpn= */ 1,
            /* qps= */ 0xbc00,
            /* requests= */ 32_768,
            /* sges= */ 3,
            /* inlineBytes= */ 32,
            /* completions= */ 32_768,
            /* regions= */ 65_535,
            /* windows= */ 0,
            /* addresses= */ 65_534,
            /* srqRequests= */ 0,
            /* srqSges= */ 0,
            /* pkeys= */ 1,
            /* readsAndAtomics= */ 0,
            /* messageBytes= */ 1 << 30,
            /* unacknowledgedPsns= */ SrdQp.WINDOW,
            /* packetsPerAck= */ 0,
            /* portMtu= */ MESSAGE_BYTES,
            /* networkMtu= */ 9001);

    /** The device itself, when it answers for a QP that does not exist. */
    private record Absent(int handle, ObjectId id, int side) implements Sender {
        @Override
        public void resume(int task) {}
    }

    private final Settings settings;

    private EfaDriver(Settings settings) {
        super("efa", LIMITS, Set.of());
        this.settings = settings;
    }

    public static Driver of(Scenario scenario, Side side) {
        return new EfaDriver(Settings.of(scenario, side));
    }

    @Override
    public int grantEntries(int asked) {
        return QueueImage.roundUp(asked);
    }

    @Override
    public QpCapacity grant(QpCapacity asked, boolean hasSrq) {
        if (asked.sendRequests() > MOST_SENDS || asked.sendSges() > MOST_SEND_SGES) {
            throw new VerbsException(
                    Errno.EINVAL,
                    "a send queue has at most " + Words.count(MOST_SENDS, "request") + " of " + MOST_SEND_SGES
                            + " buffers");
        }
        int receives = ReceiveImage.descriptors(asked.receiveRequests(), asked.receiveSges())
                / Math.max(1, asked.receiveSges());
        return new QpCapacity(
                QueueImage.roundUp(Math.max(LEAST_SENDS, asked.sendRequests())),
                receives,
                asked.sendSges(),
                asked.receiveSges(),
                asked.inlineBytes());
    }

    @Override
    public QueueImage<SendWork> sendImage(QpCapacity granted) {
        return new SendImage(granted.sendRequests());
    }

    @Override
    public QueueImage<ReceiveRequest> receiveImage(int entries, int sges) {
        return new ReceiveImage(entries, sges);
    }

    @Override
    public QueueImage<Cq.Entry> completionImage(int entries) {
        return new SubQueues(entries);
    }

    @Override
    public Qp newQp(Qp.Blueprint blueprint) {
        return blueprint.request().type() == QpType.SRD
                ? new SrdQp(blueprint, settings)
                : new EfaQp(blueprint, settings);
    }

    @Override
    public void opened(Device device) {
        device.extension = device.world.add(new AdminQueue(device)).handle();
    }

    @Override
    public void created(Resource resource) {
        switch (resource) {
            case Qp qp -> Commands.createQp(qp);
            case Cq cq -> Commands.createCq(cq);
            case AddressHandle handle -> Commands.createAddress(handle);
            default -> {}
        }
    }

    @Override
    public void destroying(Resource resource) {
        if (resource instanceof Qp qp) {
            Commands.destroyQp(qp);
        }
    }

    @Override
    public void discarding(World world, Device device, Packet packet) {
        world.edit(device.port, Port.class).add(Statistic.RX_DROPS, 1);
    }

    @Override
    public void unclaimed(World world, Device device, Packet packet) {
        if (packet.dialect == null || !packet.opcode.request()) {
            return;
        }
        world.follow();
        Packet answer = SrdPackets.answer(
                Fabric.of(world),
                packet,
                Operation.ACK,
                0,
                Status.REMOTE_ERROR_BAD_DEST_QPN,
                SrdPackets.attempt(packet));
        Port port = world.edit(device.port, Port.class);
        port.add(Statistic.TX_PKTS, 1);
        port.add(Statistic.TX_BYTES, answer.transportBytes());
        Route there = packet.route;
        var back = new Route(
                there.destination(), there.source(), there.sourcePort(), there.trafficClass(), there.hopLimit());
        Fabric.of(world).send(new Absent(device.handle(), device.id(), device.side), packet.from, back, answer);
    }

    @Override
    public Map<String, Long> counters(World reader, Device device) {
        Port port = reader.read(device.port, Port.class);
        var counters = new LinkedHashMap<String, Long>();
        for (Statistic statistic : Statistic.values()) {
            counters.put(statistic.key(), port.total(statistic));
        }
        return counters;
    }

    @Override
    public ObjectState describe(World reader, Part part, ObjectState plain) {
        if (part instanceof Cq cq) {
            return plain.withRings(((SubQueues) cq.queue().image()).describeAll());
        }
        if (!(part instanceof Device device)) {
            return plain;
        }
        AdminQueue admin = reader.read(device.extension, AdminQueue.class);
        var attributes = new FieldBytes("efa.admin.feature_device_attr_desc", AdminQueue.SLOT_BYTES)
                .set("max_rdma_size", LIMITS.messageBytes())
                .set("phys_addr_width", 48)
                .set("virt_addr_width", 48);
        settings.capabilities()
                .forEach(each -> attributes.set("device_caps." + each.name().toLowerCase(Locale.ROOT), true));
        Value commands = Value.count(admin.commands());
        return plain.withRings(admin.rings())
                .withCounters(Values.builder()
                        .put("submitted_cmds", commands)
                        .put("completed_cmds", commands)
                        .build())
                .withStructures(List.of(attributes.structure("Device attributes")));
    }
}
