package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.core.Part;
import dev.verbscope.backends.sim.core.Quirk;
import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.transport.AddressHandle;
import dev.verbscope.backends.sim.transport.Cq;
import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.Driver;
import dev.verbscope.backends.sim.transport.Limits;
import dev.verbscope.backends.sim.transport.Port;
import dev.verbscope.backends.sim.transport.Qp;
import dev.verbscope.backends.sim.transport.QueueImage;
import dev.verbscope.backends.sim.transport.Resource;
import dev.verbscope.backends.sim.transport.SendWork;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpCapacity;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.ReceiveRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The irdma engine. */
public final class IrdmaDriver extends Driver {
    public static final List<String> NOTES = List.of(
            "Contexts, commands, rings and codes follow the driver's source; nothing was checked against a device.",
            "The device's own transport is not published. It is the textbook's here, run from the context's fields.");

    /** What the kernel sets aside in a frame for the largest RoCE headers. */
    private static final int HEADER_ALLOWANCE = 96;

    private static final int OBJECTS = 262_144;

    private final Settings settings;

    private IrdmaDriver(Settings settings) {
        super("irdma", limits(settings), Set.of(Quirk.MASK_UNCHECKED_WITHOUT_STATE, Quirk.NO_ESTABLISHED_EVENT));
        this.settings = settings;
    }

    public static Driver of(Scenario scenario, Side side) {
        return new IrdmaDriver(Settings.of(scenario, side));
    }

    private static Limits limits(Settings settings) {
        Generation generation = settings.generation();
        return new Limits(
                Set.of(QpType.RC, QpType.UD),
                settings.firstQpn(),
                /* qps= */ OBJECTS - 3,
                /* requests= */ Quanta.MOST,
                generation.fragments,
                generation.inlineBytes,
                /* completions= */ 1_048_574,
                /* regions= */ OBJECTS,
                /* windows= */ OBJECTS,
                /* addresses= */ OBJECTS / 2,
                /* srqRequests= */ generation == Generation.GEN3 ? Quanta.MOST - 1 : 0,
                generation.fragments,
                /* pkeys= */ 1,
                generation.outgoingReads,
                /* messageBytes= */ Integer.MAX_VALUE,
                /* unacknowledgedPsns= */ 1024,
                /* packetsPerAck= */ 64,
                Mtu.bytes(Math.max(1, Mtu.fitting(settings.networkMtu() - HEADER_ALLOWANCE))),
                settings.networkMtu());
    }

    @Override
    public int grantEntries(int asked) {
        return asked;
    }

    @Override
    public QpCapacity grant(QpCapacity asked, boolean hasSrq) {
        Generation generation = settings.generation();
        int receives = hasSrq
                ? asked.receiveRequests()
                : Quanta.ofReceives(generation, asked.receiveRequests(), asked.receiveSges())
                        .requests();
        return new QpCapacity(
                sends(asked).requests(), receives, asked.sendSges(), asked.receiveSges(), asked.inlineBytes());
    }

    private Quanta sends(QpCapacity capacity) {
        return Quanta.ofSends(
                settings.generation(), capacity.sendRequests(), capacity.sendSges(), capacity.inlineBytes());
    }

    @Override
    public QueueImage<SendWork> sendImage(QpCapacity granted) {
        return new SendImage(settings.generation(), sends(granted));
    }

    @Override
    public QueueImage<ReceiveRequest> receiveImage(int entries, int sges) {
        return new ReceiveImage(settings.generation(), Quanta.ofReceives(settings.generation(), entries, sges));
    }

    @Override
    public QueueImage<Cq.Entry> completionImage(int entries) {
        return new CompletionImage(settings.generation(), entries);
    }

    @Override
    public Qp newQp(Qp.Blueprint blueprint) {
        return new IrdmaQp(blueprint, settings);
    }

    @Override
    public void opened(Device device) {
        device.extension = device.world
                .add(new ControlQueue(settings.generation(), device))
                .handle();
    }

    @Override
    public void created(Resource resource) {
        switch (resource) {
            case IrdmaQp qp -> qp.created();
            case Cq cq -> Commands.createCq(settings.generation(), cq);
            case AddressHandle handle -> Commands.manageAddress(settings.side(), handle, "CREATE_ADDR_HANDLE");
            default -> {}
        }
    }

    @Override
    public void destroying(Resource resource) {
        switch (resource) {
            case Qp qp -> Commands.destroyQp(qp);
            case AddressHandle handle -> Commands.manageAddress(settings.side(), handle, "DESTROY_ADDR_HANDLE");
            default -> {}
        }
    }

    @Override
    public Map<String, Long> counters(World reader, Device device) {
        Port port = reader.read(device.port, Port.class);
        var counters = new LinkedHashMap<String, Long>();
        for (Statistic statistic : Statistic.values()) {
            counters.put(statistic.key, port.total(statistic));
        }
        return counters;
    }

    @Override
    public ObjectState describe(World reader, Part part, ObjectState plain) {
        if (!(part instanceof Device device)) {
            return plain;
        }
        return plain.withAttributes(plain.attributes()
                        .with("generation", Value.text(settings.generation().name())))
                .withRings(reader.read(device.extension, ControlQueue.class).rings());
    }
}
