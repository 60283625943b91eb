package dev.verbscope.backends.live.ibverbs;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.live.libc.Libc;
import dev.verbscope.backends.live.libc.Struct;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.Mtu;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What only libibverbs tells of a device, as {@code ibv_devinfo -v} does: it opens the device, asks and closes it. */
public final class DeviceLimits {
    private static final List<String> TRANSPORTS = List.of("InfiniBand", "iWARP", "usNIC", "usNIC UDP", "unspecified");
    private static final List<String> ATOMICS = List.of("ATOMIC_NONE", "ATOMIC_HCA", "ATOMIC_GLOB");
    /** These two are by bit. */
    private static final List<String> WIDTHS = List.of("1X", "4X", "8X", "12X", "2X");

    private static final List<String> SPEEDS = List.of(
            "2.5 Gbps",
            "5.0 Gbps",
            "10.0 Gbps",
            "10.0 Gbps",
            "14.0 Gbps",
            "25.0 Gbps",
            "50.0 Gbps",
            "100.0 Gbps",
            "200.0 Gbps");
    private static final List<String> ODP = List.of(
            "SUPPORT_SEND",
            "SUPPORT_RECV",
            "SUPPORT_WRITE",
            "SUPPORT_READ",
            "SUPPORT_ATOMIC",
            "SUPPORT_SRQ",
            "SUPPORT_FLUSH",
            "SUPPORT_ATOMIC_WRITE");
    private static final Pattern HEX = Pattern.compile(
            ".*(_mask|_flags2?|_flags_ex|_caps)|max_mr_size|page_size_cap|vendor_id|hw_ver|rx_hash_function");
    /** Polling keeps these up to date by other means. */
    private static final Set<String> POLLED =
            Set.of("state", "phys_state", "link_layer", "lid", "sm_lid", "lmc", "sm_sl", "port_cap_flags");

    private DeviceLimits() {}

    /** Adds the limits of a device and its ports, or else a note that says why not, and tells which it was. */
    public static boolean add(Inventory inventory, ObjectId device) {
        try (var context = Context.open(device.name());
                var arena = Arena.ofConfined()) {
            Values limits = limits(context, arena);
            inventory.describe(device, limits);
            for (int number = 1; number <= limits.number("phys_port_cnt").orElse(0); number++) {
                ObjectId port = device.child(ObjectKind.PORT, number);
                context.port(number, arena).ifPresent(attributes -> inventory.describe(port, port(attributes)));
            }
            DirectVerbs.add(inventory, device, context.address());
            return true;
        } catch (InputException e) {
            inventory.note(device, "Its limits are not known: " + e.reason() + ".");
            return false;
        }
    }

    private static Values limits(Context context, Arena arena) {
        Struct.Instance extended = Structs.DEVICE_ATTR_EX.allocate(arena);
        boolean whole = context.extended(
                "query_device_ex",
                context.address(),
                0,
                extended.address(),
                extended.type().size());
        int errno = whole ? 0 : Ibverbs.status("ibv_query_device", context.address(), extended.address());
        if (errno != 0) {
            throw new InputException("ibv_query_device failed: " + Libc.describe(errno));
        }
        return Values.builder()
                .put(
                        "transport",
                        name(
                                TRANSPORTS,
                                Structs.DEVICE.at(context.get("device")).get("transport_type")))
                .putAll(values(Structs.DEVICE_ATTR.at(extended.address())))
                .putAll(whole ? values(extended) : Values.NONE)
                .put("num_comp_vectors", context.get("num_comp_vectors"), Unit.NUMBER)
                .build();
    }

    /** The kernel caps the older member at 100 Gbps a lane, and gives the true speed in the newer one. */
    static Values port(Struct.Instance attributes) {
        long speed = attributes.get("active_speed_ex");
        Values port = values(attributes).without(POLLED).without(Set.of("active_speed_ex"));
        return speed == 0 ? port : port.with("active_speed", value("active_speed", speed));
    }

    /** Every member, under the name that ibv_devinfo prints. */
    static Values values(Struct.Instance struct) {
        Values.Builder values = Values.builder();
        for (Struct.Member member : struct.type().members()) {
            String name = member.name().equals("odp_caps.general_caps")
                    ? "general_odp_caps"
                    : member.name().substring(member.name().lastIndexOf('.') + 1);
            values.put(name, value(name, struct.get(member.name())));
        }
        return values.build();
    }

    private static Value value(String name, long value) {
        return switch (name) {
            case "atomic_cap" -> name(ATOMICS, value);
            case "max_mtu", "active_mtu" -> Value.bytes(Mtu.bytes((int) value));
            case "max_msg_sz" -> Value.bytes(value);
            case "active_width" -> Value.text(Facts.flags(WIDTHS, value));
            case "active_speed" -> Value.text(Facts.flags(SPEEDS, value));
            case "max_vl_num" ->
                value >= 1 && value <= 5
                        ? Value.number(Math.min(15, 1 << (value - 1)))
                        : new Value.Unknown("the driver gives the invalid code " + value);
            case "rc_odp_caps", "uc_odp_caps", "ud_odp_caps", "xrc_odp_caps" ->
                Value.text(value == 0 ? "NO SUPPORT" : Facts.flags(ODP, value));
            default -> HEX.matcher(name).matches() ? Value.hex(value) : Value.number(value);
        };
    }

    private static Value name(List<String> names, long code) {
        return code < names.size() ? Value.text(names.get((int) code)) : Value.number(code);
    }
}
