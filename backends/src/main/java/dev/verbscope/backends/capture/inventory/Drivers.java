package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells which driver a device has, and what follows from that. */
public final class Drivers {
    /** The PCI driver under a device, or the start of a device's usual name, and the RDMA driver that it means. */
    private static final List<Map.Entry<String, String>> PREFIXES = List.of(
            Map.entry("mlx5", "mlx5"),
            Map.entry("mlx4", "mlx4"),
            Map.entry("hns", "hns"),
            Map.entry("efa", "efa"),
            Map.entry("irdma", "irdma"),
            Map.entry("i40iw", "i40iw"),
            Map.entry("ice", "irdma"),
            Map.entry("idpf", "irdma"),
            Map.entry("i40e", "irdma"),
            Map.entry("hfi1", "hfi1"),
            Map.entry("bnxt", "bnxt_re"),
            Map.entry("rxe", "rxe"),
            Map.entry("siw", "siw"));

    /** The attribute for the driver that is bound to the PCI function. */
    public static final String PCI_DRIVER = "pci_driver";

    private Drivers() {}

    public static String of(Inventory inventory, ObjectId device) {
        return inventory.attributes(device).text(Keys.DRIVER).orElse("");
    }

    /** Names the driver of every device where something shows it, as inferred if only the device's name does. */
    public static void identify(Inventory inventory) {
        for (ObjectId device :
                inventory.all(ObjectKind.DEVICE).stream().map(ObjectState::id).toList()) {
            identify(inventory, device);
        }
    }

    public static void identify(Inventory inventory, ObjectId device) {
        Values known = inventory.attributes(device);
        // rxe has no PCI function; it names the interface that it sits on, and has a vendor id of its own.
        boolean rxe = known.get("parent") != null
                && known.text("node_desc").orElse("").equals("rxe");
        Optional<Value> driver = rxe || known.number("vendor_id").orElse(0) == 0xff_ffff
                ? Optional.of(Value.text("rxe"))
                : known.text(PCI_DRIVER)
                        .flatMap(Drivers::byPrefix)
                        .or(() -> byPrefix(device.name()).map(Value::inferred));
        driver.ifPresent(name -> inventory.describe(device, Keys.DRIVER, name));
    }

    /** A QP's attributes with the type that the kernel does not name filled in: EFA has only one of its own, SRD. */
    public static Values withOwnQpType(String driver, Values qp) {
        boolean unnamed = driver.equals("efa")
                && qp.text(Keys.TYPE)
                        .filter(type -> type.equals("UNKNOWN") || type.equals("DRIVER"))
                        .isPresent();
        return unnamed ? qp.with(Keys.TYPE, Value.text("SRD").inferred()) : qp;
    }

    private static Optional<Value> byPrefix(String name) {
        return PREFIXES.stream()
                .filter(entry -> name.startsWith(entry.getKey()))
                .findFirst()
                .map(entry -> Value.text(entry.getValue()));
    }
}
