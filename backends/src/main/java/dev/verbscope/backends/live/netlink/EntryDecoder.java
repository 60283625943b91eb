package dev.verbscope.backends.live.netlink;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** Turns the attributes of one object into its values. Attributes that are not known here are passed over. */
final class EntryDecoder {
    private static final List<Value> QP_TYPES =
            texts("SMI GSI RC UC UD RAW_IPV6 RAW_ETHERTYPE UNKNOWN RAW_PACKET XRC_INI XRC_TGT");
    private static final List<Value> SRQ_TYPES = texts("BASIC XRC TM");
    private static final List<Value> MIGRATION = texts("MIGRATED REARM ARMED");
    private static final List<Value> CM_STATES = texts(
            "IDLE ADDR_QUERY ADDR_RESOLVED ROUTE_QUERY ROUTE_RESOLVED CONNECT DISCONNECT ADDR_BOUND LISTEN DEVICE_REMOVAL DESTROYING");
    /** In the order of enum ib_poll_context since Linux 5.8; iproute2 6.1 still prints the older order's names. */
    private static final List<Value> POLL_CONTEXTS = texts("SOFTIRQ WORKQUEUE UNBOUND_WORKQUEUE DIRECT");

    private static final Value DRIVER_TYPE = Value.text("DRIVER");
    private static final Value UNTOLD = new Value.Unknown("the kernel did not say");
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int AF_IB = 27;

    private final LongFunction<Optional<String>> commandOf;
    private final Map<Long, Optional<Value>> commands = new HashMap<>();
    private final boolean keys;

    /** Good for one refresh, since it remembers each process's command. */
    EntryDecoder(LongFunction<Optional<String>> commandOf, boolean keys) {
        this.commandOf = commandOf;
        this.keys = keys;
    }

    Values decode(Resource resource, Attributes entry) {
        Values.Builder values = Values.builder();
        if (resource == Resource.QP) {
            // The kernel sends these last, and people look for them first.
            values.put(Keys.TYPE, UNTOLD).put(Keys.STATE, UNTOLD);
        }
        while (entry.next()) {
            switch (entry.type()) {
                case Nldev.PORT_INDEX -> values.put(Keys.PORT, entry.number(), Unit.NUMBER);
                case Nldev.RES_LQPN -> values.put(Keys.QPN, entry.number(), Unit.HEX);
                case Nldev.RES_RQPN -> values.put(Keys.DEST_QPN, entry.number(), Unit.HEX);
                case Nldev.RES_RQ_PSN -> values.put(Keys.RQ_PSN, entry.number(), Unit.NUMBER);
                case Nldev.RES_SQ_PSN -> values.put(Keys.SQ_PSN, entry.number(), Unit.NUMBER);
                case Nldev.RES_PATH_MIG_STATE -> values.put("path_mig_state", of(MIGRATION, entry.number()));
                case Nldev.RES_TYPE ->
                    values.put(
                            Keys.TYPE,
                            resource == Resource.SRQ ? of(SRQ_TYPES, entry.number()) : qpType(entry.number()));
                case Nldev.RES_SUBTYPE -> values.put("subtype", entry.string());
                case Nldev.RES_STATE ->
                    values.put(
                            Keys.STATE,
                            resource == Resource.QP ? Facts.qpState(entry.number()) : of(CM_STATES, entry.number()));
                case Nldev.RES_PID -> owner(values, entry.number());
                case Nldev.RES_KERN_NAME ->
                    values.put(Keys.COMMAND, entry.string()).put(Facts.KERNEL, Value.flag(true));
                case Nldev.RES_PDN -> values.put("pdn", entry.number(), Unit.NUMBER);
                case Nldev.RES_CQN -> values.put("cqn", entry.number(), Unit.NUMBER);
                case Nldev.RES_MRN -> values.put("mrn", entry.number(), Unit.NUMBER);
                case Nldev.RES_SRQN -> values.put("srqn", entry.number(), Unit.NUMBER);
                case Nldev.RES_CTXN -> values.put("ctxn", entry.number(), Unit.NUMBER);
                case Nldev.RES_CM_IDN -> values.put("cm_idn", entry.number(), Unit.NUMBER);
                case Nldev.STAT_COUNTER_ID -> values.put("cntn", entry.number(), Unit.NUMBER);
                case Nldev.RES_CQE -> values.put(Keys.CQ_SIZE, entry.number(), Unit.NUMBER);
                case Nldev.RES_USECNT -> values.put("users", entry.number(), Unit.NUMBER);
                case Nldev.RES_POLL_CTX -> values.put("poll_ctx", of(POLL_CONTEXTS, entry.number()));
                case Nldev.DEV_DIM -> values.put("adaptive_moderation", Value.flag(entry.number() != 0));
                case Nldev.RES_MRLEN -> values.put(Keys.LENGTH, entry.number(), Unit.BYTES);
                case Nldev.RES_IOVA -> values.put(Keys.ADDRESS, entry.number(), Unit.HEX);
                case Nldev.RES_RKEY -> values.put("rkey", entry.number(), Unit.HEX);
                case Nldev.RES_LKEY -> values.put("lkey", entry.number(), Unit.HEX);
                case Nldev.RES_LOCAL_DMA_LKEY -> values.put("local_dma_lkey", entry.number(), Unit.HEX);
                case Nldev.RES_UNSAFE_GLOBAL_RKEY -> values.put("unsafe_global_rkey", entry.number(), Unit.HEX);
                case Nldev.RES_PS -> values.put("ps", portSpace((int) entry.number()));
                case Nldev.RES_SRC_ADDR -> values.put("src_addr", address(entry.payload()));
                case Nldev.RES_DST_ADDR -> values.put("dst_addr", address(entry.payload()));
                case Nldev.RES_QP -> values.put(Facts.QPS, ranges(entry.nested()));
                case Nldev.DRIVER -> driverDetails(values, entry.nested());
                default -> {}
            }
        }
        boolean hasKeys = resource == Resource.MR || resource == Resource.PD;
        return hasKeys && !keys ? Facts.withoutKeys(values.build()) : values.build();
    }

    /** The counters among a message's or an entry's attributes. */
    static Values counters(Attributes entry) {
        Values.Builder counters = Values.builder();
        if (entry.find(Nldev.STAT_HWCOUNTERS)) {
            for (Attributes table = entry.nested(); table.find(Nldev.STAT_HWCOUNTER_ENTRY); ) {
                Attributes name = table.nested();
                Attributes value = table.nested();
                if (name.find(Nldev.STAT_HWCOUNTER_ENTRY_NAME) && value.find(Nldev.STAT_HWCOUNTER_ENTRY_VALUE)) {
                    String counter = name.string();
                    counters.put(counter, Facts.counter(counter, value.number()));
                }
            }
        }
        return counters.build();
    }

    static Value qpType(long code) {
        return code == 0xff ? DRIVER_TYPE : of(QP_TYPES, code);
    }

    private void owner(Values.Builder values, long pid) {
        values.put(Keys.PID, pid, Unit.NUMBER);
        Optional<Value> command =
                commands.computeIfAbsent(pid, _ -> commandOf.apply(pid).map(Value::text));
        if (command.isPresent()) {
            values.put(Keys.COMMAND, command.get());
        }
    }

    private static Value portSpace(int code) {
        return switch (code) {
            case 0x2 -> Value.text("IPoIB");
            case 0x13f -> Value.text("IB");
            case 0x106 -> Value.text("TCP");
            case 0x111 -> Value.text("UDP");
            default -> Value.hex(code);
        };
    }

    private static Value address(byte[] sockaddr) {
        byte[] whole = Arrays.copyOf(sockaddr, 24);
        int port = (whole[2] & 0xff) << 8 | (whole[3] & 0xff);
        return switch (whole[0]) {
            case AF_INET -> Value.text(Literals.ip(Arrays.copyOfRange(whole, 4, 8)) + ":" + port);
            case AF_INET6 -> Value.text("[" + Literals.ip(Arrays.copyOfRange(whole, 8, 24)) + "]:" + port);
            case AF_IB -> Value.text(Literals.ip(Arrays.copyOfRange(whole, 8, 24)));
            default -> new Value.Unknown("address family " + whole[0]);
        };
    }

    private static String ranges(Attributes table) {
        var ranges = new StringBuilder();
        while (table.find(Nldev.RES_QP_ENTRY)) {
            for (Attributes range = table.nested(); range.next(); ) {
                if (range.type() == Nldev.MAX_RANGE) {
                    ranges.append('-').append(range.number());
                } else if (range.type() == Nldev.MIN_RANGE || range.type() == Nldev.RES_LQPN) {
                    ranges.append(ranges.isEmpty() ? "" : ",").append(range.number());
                }
            }
        }
        return ranges.toString();
    }

    /** A flat list in which a name is followed by its value, perhaps with a hint to print it in hex between. */
    private static void driverDetails(Values.Builder values, Attributes list) {
        String name = null;
        Unit unit = Unit.NUMBER;
        while (list.next()) {
            Value value = switch (list.type()) {
                case Nldev.DRIVER_STRING -> Value.text(list.string());
                case Nldev.DRIVER_U32, Nldev.DRIVER_U64 -> new Value.Quantity(list.number(), unit);
                case Nldev.DRIVER_S32 -> signed(list.number() << 32 >> 32);
                case Nldev.DRIVER_S64 -> signed(list.number());
                default -> null;
            };
            if (list.type() == Nldev.DRIVER_PRINT_TYPE) {
                unit = list.number() == 1 ? Unit.HEX : Unit.NUMBER;
            } else if (value != null && name == null) {
                name = value.display();
            } else if (value != null) {
                values.put("drv_" + name, value);
                name = null;
                unit = Unit.NUMBER;
            }
        }
    }

    private static Value signed(long value) {
        return value < 0 ? Value.text(Long.toString(value)) : Value.number(value);
    }

    static List<Value> texts(String names) {
        return Arrays.stream(names.split(" ")).map(Value::text).toList();
    }

    static Value of(List<Value> names, long code) {
        return code >= 0 && code < names.size() ? names.get((int) code) : Value.number(code);
    }
}
