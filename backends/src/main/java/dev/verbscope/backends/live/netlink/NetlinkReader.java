package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Failure;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** Reads all that netlink tells of a host. It sends no command that changes anything, and never binds a counter. */
public final class NetlinkReader implements AutoCloseable {
    /** The tables of a device depend on all of these. */
    private record Identity(ObjectId device, int index, String driver, boolean keys) {}

    private final Transport transport;
    private final Netlink netlink;
    private final LongFunction<Optional<String>> commandOf;
    private Map<Identity, List<ResourceTable>> tables = Map.of();

    /** {@code commandOf} gives the command of a process that still exists. */
    public NetlinkReader(Transport transport, LongFunction<Optional<String>> commandOf) {
        this.transport = transport;
        this.netlink = new Netlink(transport);
        this.commandOf = commandOf;
    }

    public static Value qpType(long code) {
        return EntryDecoder.qpType(code);
    }

    /** How many objects the last refresh found. */
    public int objects() {
        int count = 0;
        for (List<ResourceTable> device : tables.values()) {
            for (ResourceTable table : device) {
                count += table.size();
            }
        }
        return count;
    }

    /** The host's own settings; none on a kernel that is too old to tell. */
    public Values system() throws IOException {
        Values.Builder settings = Values.builder();
        getIfPossible(Nldev.CMD_SYS_GET, message -> settings.putAll(DeviceDecoder.decode(message, false)));
        return settings.build();
    }

    /** Devices and their ports. */
    public Inventory devices(ObjectId host) throws IOException {
        var inventory = new Inventory(host);
        for (Values attributes : list(Nldev.CMD_GET, false)) {
            ObjectId device =
                    host.child(ObjectKind.DEVICE, attributes.text(Keys.NAME).orElse(""));
            int index = index(attributes);
            List<Values> ports;
            try {
                ports = list(Nldev.CMD_PORT_GET, true, Nldev.DEV_INDEX, index);
            } catch (Failure justRemoved) {
                continue;
            }
            inventory.describe(device, attributes.without(Set.of(Keys.NAME)));
            for (Values each : ports) {
                int number = (int) each.number(Keys.PORT).orElse(0);
                ObjectId port = device.child(ObjectKind.PORT, number);
                inventory.describe(port, each.without(Set.of(Keys.NAME, Keys.PORT, Facts.DEVICE_INDEX)));
            }
        }
        return inventory;
    }

    /** Adds the hardware counters of each port that netlink listed. */
    public void addCounters(Inventory inventory, Inventory listed) throws IOException {
        for (ObjectState port : listed.all(ObjectKind.PORT)) {
            int index = index(listed.attributes(Objects.requireNonNull(port.id().parent())));
            getIfPossible(
                    Nldev.CMD_STAT_GET,
                    message -> inventory.count(port.id(), EntryDecoder.counters(message)),
                    Nldev.DEV_INDEX,
                    index,
                    Nldev.PORT_INDEX,
                    Integer.parseInt(port.id().name()));
        }
    }

    /** Adds the objects of each device that netlink listed. What a list breaks off before stays as it was, marked stale. */
    public void addObjects(Inventory inventory, boolean keys) throws IOException {
        var decoder = new EntryDecoder(commandOf, keys);
        var kept = new HashMap<Identity, List<ResourceTable>>();
        for (ObjectState device : inventory.all(ObjectKind.DEVICE)) {
            int index = index(device.attributes());
            if (index >= 0) {
                var identity = new Identity(device.id(), index, Drivers.of(inventory, device.id()), keys);
                List<ResourceTable> own = tables.get(identity);
                if (own == null) {
                    own = Query.ALL.stream()
                            .map(query ->
                                    new ResourceTable(netlink, query, identity.device(), index, identity.driver()))
                            .toList();
                }
                kept.put(identity, own);
                addObjects(inventory, identity, own, decoder);
            }
        }
        tables = kept;
    }

    private void addObjects(Inventory inventory, Identity identity, List<ResourceTable> own, EntryDecoder decoder)
            throws IOException {
        ObjectId id = identity.device();
        getIfPossible(
                Nldev.CMD_RES_GET,
                message -> inventory.change(id, device -> device.withGauges(DeviceDecoder.summary(message))),
                Nldev.DEV_INDEX,
                identity.index(),
                Nldev.DRIVER_DETAILS,
                1);
        Values counts = Objects.requireNonNull(inventory.get(id)).gauges();
        for (int i = 0; i < own.size(); i++) {
            Query query = Query.ALL.get(i);
            String failure = "";
            try {
                own.get(i).refresh(decoder, counts.number(query.counted()).orElse(-1));
            } catch (Failure e) {
                String kinds = query.resource().kind().label() + "s";
                String why =
                        e.errno() == Libc.EMSGSIZE ? "one of them is too large for netlink" : Libc.describe(e.errno());
                inventory.note(id, "Not all of its " + kinds + " could be listed: " + why + ".");
                failure = "The kernel's list of " + kinds + " broke off: " + why;
            }
            own.get(i).addTo(inventory, Value.text(failure));
        }
        if (!identity.driver().equals("rxe")) {
            new Statistics(netlink, id, identity.index()).addTo(inventory, identity.driver(), decoder);
        }
    }

    /**
     * What the driver exports as an object's raw context; empty if the object cannot be named or has just gone.
     *
     * @throws Failure with EPERM for lack of CAP_NET_ADMIN, and EINVAL if the driver has none
     */
    public Optional<Bytes> raw(Values device, ObjectState object) throws IOException {
        Query query = Query.ALL.stream()
                .filter(each -> each.resource().kind() == object.id().kind())
                .findFirst()
                .orElseThrow();
        int[] naming = query.naming(index(device), object.attributes());
        var found = new ArrayList<Bytes>();
        try {
            if (naming != null) {
                netlink.get(
                        query.rawCommand(),
                        message -> {
                            if (message.find(Nldev.RES_RAW)) {
                                found.add(Bytes.of(message.payload()));
                            }
                        },
                        naming);
            }
        } catch (Failure e) {
            if (e.errno() != Libc.ENOENT) {
                throw e;
            }
        }
        return found.stream().findFirst();
    }

    private List<Values> list(int command, boolean ports, int... arguments) throws IOException {
        var found = new ArrayList<Values>();
        netlink.dump(command, message -> found.add(DeviceDecoder.decode(message, ports)), arguments);
        return found;
    }

    private void getIfPossible(int command, Consumer<Attributes> reader, int... arguments) throws IOException {
        try {
            netlink.get(command, reader, arguments);
        } catch (Failure unsupported) {
            // Not every driver keeps statistics, and the device may just have gone.
        }
    }

    private static int index(Values device) {
        return (int) device.number(Facts.DEVICE_INDEX).orElse(-1);
    }

    @Override
    public void close() {
        transport.close();
    }
}
