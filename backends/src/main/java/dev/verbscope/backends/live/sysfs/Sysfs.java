package dev.verbscope.backends.live.sysfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.tool.SysfsFacts;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of RDMA devices: the kernel's, or a copy. A file that is missing or cannot be read is passed over. */
public final class Sysfs {
    public static final Path KERNELS = Path.of("/sys/class/infiniband");

    /** The kernel fills a table from the bottom, so once it has been read whole, new entries lie this near the top. */
    private static final int LOOKAHEAD = 4;
    /** A subnet manager may set any entry, and a burst of addresses may leave a hole, so now and then all is read. */
    static final int READINGS_BETWEEN_WHOLE = 12;

    private static final int LARGEST_FILE = 4096;

    private final File folder;

    private final Map<File, Table> tables = new HashMap<>();

    private record Table(List<String> used, int readings) {}

    public Sysfs(Path folder) {
        this.folder = folder.toFile();
    }

    /** Reads a copied tree, given the copy of /, /sys, /sys/class or /sys/class/infiniband. */
    public static Inventory readCopy(Path root) {
        if (!Files.isDirectory(root)) {
            throw new InputException(
                    root.toString(), Files.exists(root) ? "is a file, not a folder" : "no such folder");
        }
        Path devices = Stream.of("sys/class/infiniband", "class/infiniband", "infiniband")
                .map(root::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(root);
        var sysfs = new Sysfs(devices);
        var inventory = new Inventory(
                ObjectId.host(Objects.toString(root.toAbsolutePath().normalize().getFileName(), "host")));
        for (String name : sysfs.devices()) {
            if (Files.isDirectory(devices.resolve(name).resolve("ports"))
                    || Files.exists(devices.resolve(name).resolve("node_guid"))) {
                ObjectId device = inventory.host().child(ObjectKind.DEVICE, name);
                sysfs.addFacts(inventory, device);
                sysfs.addCounters(inventory, device);
            }
        }
        if (inventory.size() == 1 && (devices.equals(root) || !sysfs.devices().isEmpty())) {
            throw new InputException(
                    root.toString(),
                    "holds no RDMA device; it should be a copy of /sys or /sys/class/infiniband, made with the links followed");
        }
        return inventory;
    }

    public List<String> devices() {
        return list(folder);
    }

    /** Adds what seldom changes: the identity of a device, its driver, and its ports with their GIDs and P_Keys. */
    public void addFacts(Inventory inventory, ObjectId device) {
        for (String file : SysfsFacts.DEVICE_FILES) {
            add(inventory, device, file);
        }
        for (String port : ports(device)) {
            for (String file : SysfsFacts.PORT_FILES) {
                add(inventory, device, port + file);
            }
            for (String index : usedEntries(device, port + "gids/", SysfsFacts::isGid)) {
                for (String table : List.of("gids/", "gid_attrs/types/", "gid_attrs/ndevs/")) {
                    add(inventory, device, port + table + index);
                }
            }
            for (String index : usedEntries(device, port + "pkeys/", SysfsFacts::isPkey)) {
                add(inventory, device, port + "pkeys/" + index);
            }
        }
        Drivers.identify(inventory, device);
    }

    /** Adds the counters of a device and its ports, except for hardware counters that the inventory has already. */
    public void addCounters(Inventory inventory, ObjectId device) {
        for (String group : SysfsFacts.COUNTER_FOLDERS) {
            addAll(inventory, device, group + "/");
        }
        for (String number : list(file(device, "ports"))) {
            ObjectState port = inventory.get(device.child(ObjectKind.PORT, number));
            boolean counted = port != null && !port.counters().isEmpty();
            for (String group : SysfsFacts.COUNTER_FOLDERS) {
                if (!counted || !group.equals("hw_counters")) {
                    addAll(inventory, device, "ports/" + number + "/" + group + "/");
                }
            }
        }
    }

    /** The first few thousand bytes of a file without the space around them, or "" if it cannot be read. */
    public static String read(File file) {
        if (!file.isFile()) {
            return "";
        }
        try (var in = new FileInputStream(file)) {
            var buffer = new byte[LARGEST_FILE];
            return new String(buffer, 0, Math.max(0, in.read(buffer)), UTF_8).strip();
        } catch (IOException unreadable) {
            return "";
        }
    }

    private List<String> usedEntries(ObjectId device, String table, Predicate<String> inUse) {
        File entries = file(device, table);
        Table earlier = tables.remove(entries);
        int limit = earlier == null
                ? highest(entries.list())
                : LOOKAHEAD + highest(earlier.used().toArray(String[]::new));
        var found = new ArrayList<String>();
        for (int index = 0; index <= limit; index++) {
            if (inUse.test(read(new File(entries, Integer.toString(index))))) {
                found.add(Integer.toString(index));
                limit = Math.max(limit, index + LOOKAHEAD);
            }
        }
        int readings = earlier == null ? 1 : earlier.readings() + 1;
        if (readings < READINGS_BETWEEN_WHOLE) {
            tables.put(entries, new Table(found, readings));
        }
        return found;
    }

    private static int highest(String @Nullable [] names) {
        int highest = -1;
        for (String name : names == null ? new String[0] : names) {
            try {
                highest = Math.max(highest, Math.min(Integer.parseInt(name), 0xffff));
            } catch (NumberFormatException stray) {
                // A copy may hold other files.
            }
        }
        return highest;
    }

    private List<String> ports(ObjectId device) {
        return list(file(device, "ports")).stream()
                .map(port -> "ports/" + port + "/")
                .toList();
    }

    private void addAll(Inventory inventory, ObjectId device, String group) {
        for (String name : list(file(device, group))) {
            add(inventory, device, group + name);
        }
    }

    private void add(Inventory inventory, ObjectId device, String path) {
        SysfsFacts.add(inventory, device, path, read(file(device, path)));
    }

    private File file(ObjectId device, String path) {
        return new File(new File(folder, device.name()), path);
    }

    private static List<String> list(File directory) {
        String[] names = directory.list();
        return names == null ? List.of() : Arrays.stream(names).sorted().toList();
    }
}
