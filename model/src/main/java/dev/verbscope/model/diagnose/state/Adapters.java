package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells what hardware a listing is of. */
final class Adapters {
    /** A counter that only one driver has, and that driver. */
    private static final List<Map.Entry<String, String>> SIGNS = List.of(
            Map.entry("keep_alive_rcvd", "efa"),
            Map.entry("ack_deferred", "rxe"),
            Map.entry("rnr_nak_retry_err", "mlx5"),
            Map.entry("sq_num_rnr", "mlx4"),
            Map.entry("rx_rc_pkt", "hns"));

    private Adapters() {}

    /** The driver of an object's device, which a bare list of counters gives away only by their names. */
    static String driver(Inquiry inquiry, ObjectId id) {
        Optional<ObjectState> device = id.enclosing(ObjectKind.DEVICE).flatMap(inquiry.latest()::object);
        Values counters = inquiry.latest().object(id).map(ObjectState::counters).orElse(Values.NONE);
        return device.flatMap(found -> found.attributes().text(Keys.DRIVER))
                .or(() -> SIGNS.stream()
                        .filter(sign -> counters.get(sign.getKey()) != null)
                        .map(Map.Entry::getValue)
                        .findFirst())
                .orElse("");
    }

    /** The adapter, by the PCI ids that rdma-core's providers list. */
    static Optional<String> part(Values known) {
        long id = known.number("vendor_part_id").orElse(0);
        String name = switch ((int) known.number("vendor_id").orElse(0)) {
            case 0x8086 ->
                switch ((int) id) {
                    case 0x37cd, 0x37ce, 0x37cf, 0x37d0, 0x37d1, 0x37d2, 0x37d3, 0x37d9 -> "Intel X722";
                    case 0x1591, 0x1592, 0x1593, 0x1599, 0x159a, 0x159b -> "Intel E810";
                    default -> "";
                };
            case 0x1d0f -> id >> 4 == 0xefa ? "Amazon EFA" : "";
            case 0x2c9, 0x15b3 ->
                switch ((int) id) {
                    case 0x1003, 0x1004 -> "ConnectX-3";
                    case 0x1013, 0x1014 -> "ConnectX-4";
                    case 0x1015, 0x1016 -> "ConnectX-4 Lx";
                    case 0x1017, 0x1018, 0x1019, 0x101a -> "ConnectX-5";
                    case 0x101b, 0x101c -> "ConnectX-6";
                    case 0x101d -> "ConnectX-6 Dx";
                    case 0x101f -> "ConnectX-6 Lx";
                    case 0x1021 -> "ConnectX-7";
                    default -> "";
                };
            default -> "";
        };
        return name.isEmpty() ? Optional.empty() : Optional.of(name + " (part " + Quantities.hex(id) + ")");
    }
}
