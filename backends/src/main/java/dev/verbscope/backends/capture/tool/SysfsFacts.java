package dev.verbscope.backends.capture.tool;

import dev.verbscope.backends.capture.inventory.Drivers;
import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Value;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** What the files under one device's folder in /sys/class/infiniband mean, however their contents were come by. */
public final class SysfsFacts {
    /** The files of a device that are worth reading. */
    public static final List<String> DEVICE_FILES = List.of(
            "node_type",
            "node_guid",
            "sys_image_guid",
            "node_desc",
            "fw_ver",
            "hca_type",
            "hw_rev",
            "board_id",
            "parent",
            "device/uevent",
            "device/numa_node");
    /** The files of a port that are worth reading. */
    public static final List<String> PORT_FILES = List.of(
            "state", "phys_state", "link_layer", "rate", "lid", "sm_lid", "sm_sl", "lid_mask_count", "cap_mask");
    /** The folders of a device or a port that hold one counter a file. */
    public static final List<String> COUNTER_FOLDERS =
            List.of("counters", "counters_ext", "hw_counters", "diag_counters");

    private static final Pattern GID = Pattern.compile("(\\p{XDigit}{4}:){7}\\p{XDigit}{4}");
    private static final Pattern INDEX = Pattern.compile("\\d{1,5}");

    private SysfsFacts() {}

    /** A cache's lifetime and a switch that clears the counters lie among them. */
    public static boolean isCounter(String file) {
        return !file.equals("lifespan") && !file.equals("clear_diag");
    }

    /** Whether an entry of a GID table is in use. An empty one on InfiniBand still shows the subnet's prefix. */
    public static boolean isGid(String text) {
        return !text.endsWith(":0000:0000:0000:0000") && GID.matcher(text).matches();
    }

    /** Whether an entry of a P_Key table is in use; the top bit only says whether membership is full. */
    public static boolean isPkey(String text) {
        return (Facts.parse(text).orElse(0) & 0x7fff) != 0;
    }

    /** Adds one file, given by its path under the device. A GID's type and interface must come after the GID. */
    public static void add(Inventory inventory, ObjectId device, String path, String contents) {
        String text = contents.strip();
        List<String> parts = List.of(path.split("/", -1));
        inventory.change(device, same -> same);
        if (text.isEmpty()) {
            return;
        } else if (parts.size() > 2 && parts.getFirst().equals("ports")) {
            addToPort(inventory, device.child(ObjectKind.PORT, parts.get(1)), parts.subList(2, parts.size()), text);
        } else if (path.equals("device/uevent")) {
            text.lines().forEach(line -> addPci(inventory, device, line));
        } else if (DEVICE_FILES.contains(path) && !text.equals("-1")) {
            inventory.describe(device, parts.getLast(), Facts.value(ObjectKind.DEVICE, parts.getLast(), text));
        } else {
            addCounter(inventory, device, parts, text);
        }
    }

    private static void addPci(Inventory inventory, ObjectId device, String line) {
        String[] pair = line.split("=", 2);
        String name = switch (pair[0]) {
            case "DRIVER" -> Drivers.PCI_DRIVER;
            case "PCI_ID" -> "pci_id";
            case "PCI_SLOT_NAME" -> "pci_slot";
            default -> "";
        };
        if (pair.length == 2 && !name.isEmpty()) {
            inventory.describe(device, name, Value.text(pair[1]));
        }
    }

    private static void addToPort(Inventory inventory, ObjectId port, List<String> path, String text) {
        String file = path.getLast();
        if (path.size() == 1 && PORT_FILES.contains(file)) {
            inventory.describe(port, Facts.name(file), Facts.value(ObjectKind.PORT, Facts.name(file), text));
        } else if (!INDEX.matcher(file).matches()) {
            addCounter(inventory, port, path, text);
        } else if (path.getFirst().equals("gids") && isGid(text)) {
            inventory.describe(
                    port,
                    "gid[" + file + "]",
                    Value.text(Literals.ip(HexFormat.of().parseHex(text.replace(":", "")))));
        } else if (path.getFirst().equals("gid_attrs")) {
            String name = "gid[" + file + "]";
            inventory
                    .attributes(port)
                    .text(name)
                    .ifPresent(gid -> inventory.describe(port, name, Value.text(gid + ", " + text)));
        } else if (path.getFirst().equals("pkeys") && isPkey(text)) {
            inventory.describe(port, "pkey[" + file + "]", Facts.value(ObjectKind.PORT, "pkey", text));
        }
    }

    private static void addCounter(Inventory inventory, ObjectId owner, List<String> path, String text) {
        if (path.size() == 2 && COUNTER_FOLDERS.contains(path.getFirst()) && isCounter(path.getLast())) {
            inventory.change(
                    owner,
                    object -> object.withCounters(
                            object.counters().with(path.getLast(), Facts.counter(path.getLast(), text))));
        }
    }
}
