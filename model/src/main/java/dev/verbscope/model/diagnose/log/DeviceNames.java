package dev.verbscope.model.diagnose.log;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that drivers and udev give to RDMA devices. */
final class DeviceNames {
    private static final List<String> STEMS =
            List.of("infiniband ", "mlx", "hns_", "efa_", "rdmap", "irdma", "i40iw", "rxe", "rocep", "iwp");
    private static final Pattern NAME = Pattern.compile(
            "infiniband (\\w[\\w-]{0,62}):"
                    + "|\\b(mlx[45]_(?:bond_)?\\d+|(?:hns|efa)_\\d+|rdmap\\d+s\\d+|(?:irdma|i40iw|rxe)\\d+|(?:roce|iw)p\\d+s\\w+)\\b");
    private static final Map<String, String> DRIVERS =
            Map.of("mlx4", "mlx4", "mlx5", "mlx5", "hns_", "hns", "efa_", "efa", "irdm", "irdma", "i40i", "irdma");

    private DeviceNames() {}

    /** The first device that a line names. */
    static Optional<String> find(String text) {
        int from = text.length();
        for (String stem : STEMS) {
            int at = text.indexOf(stem);
            from = at < 0 ? from : Math.min(from, at);
        }
        Matcher name = NAME.matcher(text);
        return name.find(from)
                ? Optional.of(Objects.requireNonNullElse(name.group(1), name.group(2)))
                : Optional.empty();
    }

    static Optional<String> driver(String device) {
        return Optional.ofNullable(DRIVERS.get(device.substring(0, Math.min(4, device.length()))));
    }
}
