package dev.verbscope.backends.capture.inventory;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives each fact about a host one name and one spelling, whichever tool printed it. */
public final class Facts {
    /** The QPs that use an SRQ or a counter set, as ranges such as "27-28,31". */
    public static final String QPS = "qps";
    /** A flag on objects that the kernel owns; their command is then the module's name. */
    public static final String KERNEL = "kernel";
    /** The kernel's number for a device, which it never gives to another. */
    public static final String DEVICE_INDEX = "ifindex";
    /** The GID that a QP sends to. */
    public static final String DEST_GID = "dgid";

    public static final Value HIDDEN_KEY = new Value.Unknown("memory keys are left out unless asked for (--keys)");

    private static final List<String> QP_STATES = List.of("RESET", "INIT", "RTR", "RTS", "SQD", "SQE", "ERR");
    private static final List<Value> QP_STATE_VALUES = IntStream.range(0, QP_STATES.size())
            .mapToObj(code -> named(QP_STATES, code))
            .toList();
    private static final List<String> PORT_STATES = List.of("NOP", "DOWN", "INIT", "ARMED", "ACTIVE", "ACTIVE_DEFER");
    private static final Set<String> KEYS = Set.of("rkey", "lkey", "local_dma_lkey", "unsafe_global_rkey");
    /** cxgb4 tells any user a region's key among its details, in two parts. */
    private static final Pattern KEY_HALVES = Pattern.compile("(drv_)?(idx|key)");

    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("lqpn", Keys.QPN),
            Map.entry("rqpn", Keys.DEST_QPN),
            Map.entry("mrlen", Keys.LENGTH),
            Map.entry("iova", Keys.ADDRESS),
            Map.entry("qp_type", Keys.TYPE),
            Map.entry("physical_state", "phys_state"),
            Map.entry("fw", "fw_ver"),
            Map.entry("port_lid", "lid"),
            Map.entry("port_lmc", "lmc"),
            Map.entry("lid_mask_count", "lmc"),
            Map.entry("cap_mask", "port_cap_flags"));
    private static final Pattern NUMBER = Pattern.compile("0x([0-9a-fA-F]{1,16})|(\\d{1,20})");
    /** The code that sysfs prints before a name, or ibv_devinfo after it. */
    private static final Pattern CODE = Pattern.compile("^\\d+: | \\(\\d+\\)$");

    private Facts() {}

    /** Our name for what a tool calls {@code printed}. */
    public static String name(String printed) {
        String name = printed.replace('-', '_');
        return NAMES.getOrDefault(name, name);
    }

    public static boolean isMemoryKey(String name) {
        return KEYS.contains(name);
    }

    /** The attributes of an MR or a PD with every key hidden. */
    public static Values withoutKeys(Values attributes) {
        Values.Builder shown = attributes.toBuilder();
        attributes.names().stream()
                .filter(name -> isMemoryKey(name) || KEY_HALVES.matcher(name).matches())
                .forEach(name -> shown.put(name, HIDDEN_KEY));
        return shown.build();
    }

    /** The value of an attribute, by our name for it, from any tool's spelling. */
    public static Value value(ObjectKind kind, String name, String printed) {
        String text = printed.strip();
        if (isMemoryKey(name) || name.equals(Keys.ADDRESS)) {
            // In JSON, rdma prints these in hex with no prefix.
            return number(text.startsWith("0x") ? text : "0x" + text, Unit.HEX);
        }
        return switch (name) {
            case Keys.STATE -> state(kind, bare(text).toUpperCase(Locale.ROOT));
            case "phys_state" ->
                Value.text(bare(text).replaceAll("(?<=[a-z]) ?(?=[A-Z])", "_").toUpperCase(Locale.ROOT));
            case "node_type", Keys.TYPE -> Value.text(bare(text).toUpperCase(Locale.ROOT));
            case "transport", "atomic_cap", "active_width", "active_speed" -> Value.text(bare(text));
            case Keys.COMMAND, QPS, "fw_ver", "board_id", "node_desc", "netdev", "parent", "hca_type", "hw_rev" ->
                Value.text(text);
            case "adaptive_moderation" -> Value.flag(text.equals("on") || text.equals("true"));
            case Keys.QPN, Keys.DEST_QPN -> number(text, Unit.HEX);
            case Keys.LENGTH, "max_mtu", "active_mtu", "max_msg_sz" -> number(bare(text), Unit.BYTES);
            case "lid", "sm_lid", "lmc", "max_vl_num" -> number(bare(text), Unit.NUMBER);
            default -> number(text, text.startsWith("0x") ? Unit.HEX : Unit.NUMBER);
        };
    }

    /** A counter's value; unknown where the driver gave words in place of a number, such as "N/A (no PMA)". */
    public static Value counter(String name, String printed) {
        OptionalLong count = parse(printed.strip());
        return count.isPresent() ? counter(name, count.getAsLong()) : new Value.Unknown(printed.strip());
    }

    public static Value counter(String name, long count) {
        boolean bytes = Counters.meaning(name)
                .filter(known -> known.countsBytes() && known.scale() == 1)
                .isPresent();
        return bytes ? Value.bytes(count) : Value.count(count);
    }

    public static Value qpState(long code) {
        return code >= 0 && code < QP_STATE_VALUES.size() ? QP_STATE_VALUES.get((int) code) : Value.number(code);
    }

    public static Value portState(long code) {
        return named(PORT_STATES, code);
    }

    /** The name of a code in a list that starts at 0, or the bare number where the list has none. */
    public static Value named(List<String> names, long code) {
        return code >= 0 && code < names.size() ? new Value.Named(names.get((int) code), code) : Value.number(code);
    }

    /** The names of the set bits, given each bit's name or a dash; a bit with no name is shown in hex. */
    public static String flags(List<String> names, long flags) {
        var set = new StringJoiner(" ");
        for (int bit = 0; bit < Long.SIZE; bit++) {
            if ((flags >>> bit & 1) != 0) {
                set.add(bit < names.size() && !names.get(bit).equals("-") ? names.get(bit) : Quantities.hex(1L << bit));
            }
        }
        return set.length() == 0 ? "none" : set.toString();
    }

    /** "0002:c903:00f9:bfa0". */
    public static Value guid(long guid) {
        String hex = HexFormat.of().toHexDigits(guid);
        return Value.text(
                String.join(":", hex.substring(0, 4), hex.substring(4, 8), hex.substring(8, 12), hex.substring(12)));
    }

    /** Whether a list of ranges such as "27-28,31" holds a number. */
    public static boolean inRanges(String ranges, long number) {
        for (String range : ranges.split(",", -1)) {
            String[] ends = range.strip().split("-", 2);
            if (parse(ends[0]).orElse(Long.MAX_VALUE) <= number
                    && number <= parse(ends[ends.length - 1]).orElse(-1)) {
                return true;
            }
        }
        return false;
    }

    /** An unsigned decimal, or hex after "0x". */
    public static OptionalLong parse(String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(
                    number.group(1) != null
                            ? Long.parseUnsignedLong(number.group(1), 16)
                            : Long.parseUnsignedLong(text));
        } catch (NumberFormatException tooLarge) {
            return OptionalLong.empty();
        }
    }

    private static Value state(ObjectKind kind, String name) {
        List<String> names = kind == ObjectKind.PORT ? PORT_STATES : kind == ObjectKind.QP ? QP_STATES : List.of();
        int code = names.indexOf(name.startsWith("PORT_") ? name.substring("PORT_".length()) : name);
        return code >= 0 ? named(names, code) : Value.text(name);
    }

    private static String bare(String text) {
        return CODE.matcher(text).replaceAll("");
    }

    private static Value number(String text, Unit unit) {
        OptionalLong number = parse(text);
        return number.isPresent() ? new Value.Quantity(number.getAsLong(), unit) : Value.text(text);
    }
}
