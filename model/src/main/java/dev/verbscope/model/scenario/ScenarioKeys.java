package dev.verbscope.model.scenario;

import static dev.verbscope.model.scenario.Key.Type.ANY;
import static dev.verbscope.model.scenario.Key.Type.FLAG;
import static dev.verbscope.model.scenario.Key.Type.TEXT;
import static dev.verbscope.model.scenario.Key.choice;
import static dev.verbscope.model.scenario.Key.choices;
import static dev.verbscope.model.scenario.Key.decimal;
import static dev.verbscope.model.scenario.Key.names;
import static dev.verbscope.model.scenario.Key.number;
import static dev.verbscope.model.scenario.Key.section;
import static dev.verbscope.model.scenario.Key.sections;
import static java.util.Objects.requireNonNull;

import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Every key of the scenario format, by section. This one table checks files, completes them in the editor and makes
 * the JSON Schema. Under {@link #SETUP}, a key that is not listed names a {@link #SIDE}. An {@link #OP} has the keys of
 * that section and those of {@link #operation}.
 */
public final class ScenarioKeys {
    public static final String ROOT = "scenario";
    public static final String SETUP = "setup";
    public static final String SIDE = "side";
    public static final String OP = "op";
    /** An operation, with these keys besides. */
    public static final String INTERRUPT = "interrupt";

    public static final int MOST_SIDES = 1024;
    public static final int MOST_QPS = 1 << 18;
    public static final int LARGEST_REGION = 1 << 30;
    public static final long MOST_OPERATIONS = 1_000_000_000;

    private static final long INT = Integer.MAX_VALUE;
    private static final long U32 = 0xffff_ffffL;
    private static final Map<String, List<Key>> SECTIONS = new LinkedHashMap<>();
    private static final Map<String, String> OPERATIONS = new LinkedHashMap<>();

    static {
        defineSetup();
        defineRequests();
        defineOperations();
        LessonKeys.sections().forEach(SECTIONS::put);
        define(
                ROOT,
                Key.of("name", TEXT, "A short name; the file's by default."),
                Key.of("about", TEXT, "What it shows, in a sentence or two."),
                Key.of(
                        "engine",
                        TEXT,
                        "The engine to run on, rxe by default; --engine overrides it.",
                        "rxe",
                        "spec",
                        "irdma",
                        "efa"),
                section("setup", SETUP, "The sides, and what joins them. By default a and b, connected and in RTS."),
                sections("ops", OP, "What happens, in order."),
                sections(
                        "interrupts", INTERRUPT, "Operations that cut in while others run; the debugger writes these."),
                Key.of("observed", ANY, "What a run gave, for --check to compare with."),
                Key.of("recording", ANY, "Notes on how 'observed' was recorded; ignored."),
                section("lesson", "lesson", "What makes this scenario a lesson."),
                Key.of("$schema", TEXT, "For editors; ignored."));
    }

    private ScenarioKeys() {}

    public static Set<String> sectionNames() {
        return Collections.unmodifiableSet(SECTIONS.keySet());
    }

    public static List<Key> keys(String section) {
        return requireNonNull(SECTIONS.get(section), section);
    }

    /** Each operation's name, with a sentence on what it does. */
    public static Map<String, String> operations() {
        return Collections.unmodifiableMap(OPERATIONS);
    }

    /** The name of the section with the keys that only this operation has. */
    public static String operation(String name) {
        return "op." + name;
    }

    private static void defineSetup() {
        Key device = section("device", "device", "The device's own settings.");
        define(
                SETUP,
                choice(
                        "qp_type",
                        QpType.PLAYABLE.stream().map(QpType::name).toList(),
                        "The type of every QP; RC by default."),
                Key.of(
                        "auto_poll",
                        FLAG,
                        "Whether CQs are emptied as they fill (the default), or only by poll and at the end."),
                decimal(
                        "pause_us",
                        1_000_000,
                        "Time that passes after each operation and delivery: 0, or 2500 if the setup spells out every key, as recorded scenarios do."),
                section(
                        "link",
                        "link",
                        "Gives each side a link of its own, so that packets arrive by time and not in the order sent."),
                section(
                        "switch",
                        "switch",
                        "Puts a switch between the links, whose queues fill when many send to one."),
                choice("congestion", CongestionKeys.CHOICES, "The congestion control of every QP; none by default."),
                section("dcqcn", "dcqcn", "The parameters of DCQCN and DIP."),
                device);
        CongestionKeys.sections().forEach(SECTIONS::put);
        define(
                "link",
                decimal("speed_gbps", 100_000, "Gigabits a second; 100 by default."),
                decimal("delay_us", 10_000_000, "One-way delay in microseconds; 1 by default."),
                decimal("loss", 1, "The chance that a packet is lost, from 0 to 1."),
                decimal("duplicate", 1, "The chance that a packet arrives twice."),
                decimal("corrupt", 1, "The chance that a packet arrives with a wrong ICRC."),
                decimal("reorder", 1, "The chance that a packet is held up, so that later ones pass it."),
                decimal("reorder_us", 10_000_000, "The longest that a packet is held up; 2 by default."),
                number("seed", 0, -1, "Decides which packets those are; 1 by default."));
        define(
                "device",
                choice("profile", List.of("current", "2016"), "rxe's limits: those of Linux 6.12, or of 2016."),
                choice("generation", List.of("GEN3", "GEN2"), "irdma: the hardware; GEN3 by default."),
                Key.of("atomics", FLAG, "irdma: whether a GEN3 device has atomics; it has by default."),
                number(
                        "rnr_nak_tmr",
                        0,
                        31,
                        "irdma: the second RNR timer, which GEN3's context ORs into min_rnr_timer; 0 by default."),
                Key.of(
                        "context",
                        TEXT,
                        "irdma: 256 bytes of a real QP context as hex, which the side's QP runs from once it is in RTS."),
                choices(
                        "capabilities",
                        List.of("RDMA_READ", "RDMA_WRITE", "RNR_RETRY"),
                        "efa: what the device can do; all by default."),
                number("paths", 1, 64, "efa: how many paths SRD spreads its packets over; 4 by default."),
                decimal(
                        "path_spread_us",
                        1_000_000,
                        "efa: how much longer each path takes than the one before; 2 by default."),
                choices(
                        "congestion",
                        CongestionKeys.ALGORITHMS,
                        "The congestion control that it offers; all four by default."),
                choice(
                        "hns_abi",
                        List.of("upstream", "openeuler"),
                        "Whose hns ABI shows that offer, and each QP's choice."),
                decimal(
                        "tick_ms",
                        1000,
                        "The kernel tick that rxe's timers are rounded to: none, or 4 if the setup spells out every key."),
                number(
                        "network_mtu",
                        68,
                        65_535,
                        "The Ethernet interface's MTU, from which the port's follows; 4200 by default."));
        define(
                SIDE,
                choice(
                        "state",
                        List.of("RESET", "INIT", "RTR", "RTS"),
                        "Its QPs are walked up to here; RTS by default."),
                section("attrs", "attrs", "QP attributes, for that walk and for later modify_qp."),
                section("cap", "cap", "The sizes to ask for."),
                Key.of("sq_sig_all", FLAG, "Whether every send gives a completion, signaled or not."),
                number("send_cq", 0, INT, "Entries to ask for; 1023 by default."),
                Key.of(
                        "recv_cq",
                        ANY,
                        "Entries to ask for, 1023 by default; or 'shared' to use the send CQ.",
                        "shared"),
                section("srq", "srq", "Gives its QPs a shared receive queue."),
                sections("mrs", "mr", "Memory regions; by default one of 1 MiB, named after the side with a 0."),
                Key.of("mws", ANY, "The names of unbound type 2 memory windows."),
                Key.of(
                        "peer",
                        TEXT,
                        "The side that its QPs connect to, which gets one for each; by default the last side."),
                decimal("speed_gbps", 100_000, "The speed of its own link, if that is not the setup's."),
                choices(
                        "congestion",
                        CongestionKeys.CHOICES,
                        "Its QPs' congestion control, or a list that they take in turn; by default each peer's, or the setup's."),
                number("qps", 1, MOST_QPS, "How many QPs it has, all on the same CQs."),
                number(
                        "copies",
                        1,
                        MOST_SIDES,
                        "Makes this many such sides, numbered from 1. The bare name means all of them."),
                device);
        define("attrs", attributes());
        define(
                "cap",
                number("max_send_wr", 0, INT, "Send queue entries; 255 by default."),
                number("max_recv_wr", 0, INT, "Receive queue entries; 255 by default."),
                number("max_send_sge", 0, INT, "Buffers in one send; by default 2, or what the requests need."),
                number("max_recv_sge", 0, INT, "Buffers in one receive; likewise."),
                number(
                        "max_inline_data",
                        0,
                        INT,
                        "Bytes that a send may carry inline; by default 32, or what the requests need."));
        define(
                "srq",
                number("max_wr", 0, INT, "Entries; 255 by default."),
                number("max_sge", 0, INT, "Buffers in one receive; 2 by default."));
        define(
                "mr",
                Key.of("name", TEXT, "By default the side's name and the region's position."),
                number("addr", 0, 1L << 47, "Its virtual address. Regions of one side that overlap share their bytes."),
                number("length", 0, LARGEST_REGION, "Bytes; 1 MiB by default."),
                choices(
                        "access",
                        names(Access.class),
                        "Its rights; by default local write, all remote ones, and MW_BIND if the side has windows."),
                number("fill", 0, INT, "Byte i starts as (fill + i) % 251."),
                Key.of("other_pd", FLAG, "Puts it in another protection domain than the QPs."));
    }

    private static Key[] attributes() {
        var keys = new ArrayList<Key>();
        for (QpField field : QpField.values()) {
            QpAttribute attribute = field.attribute();
            if (attribute == null || field == QpField.QP_STATE) {
                continue;
            }
            String meaning = "Sets " + attribute.meaning() + ", with " + attribute + " in the mask.";
            keys.add(
                    switch (field) {
                        case QP_ACCESS_FLAGS -> choices(field.key(), names(Access.class), meaning);
                        case PATH_MTU ->
                            choice(
                                    field.key(),
                                    Mtu.SIZES.stream().map(String::valueOf).toList(),
                                    meaning);
                        case DEST_QP_NUM ->
                            Key.of(field.key(), ANY, meaning + " A side, side:index, 'nobody' or a number.", "nobody");
                        case CUR_QP_STATE -> Key.of(field.key(), ANY, meaning, "RTR", "RTS", "SQD", "SQE");
                        default -> number(field.key(), 0, field.largest(), meaning);
                    });
        }
        return keys.toArray(Key[]::new);
    }

    private static void defineRequests() {
        Key mr = Key.of("mr", TEXT, "A region; by default the side's first.");
        Key mw = Key.of("mw", TEXT, "A window, whose key is used.");
        Key offset = number("offset", -INT, INT, "Bytes from the region's start; 0 by default.");
        Key keyXor = number("key_xor", 0, 255, "Flips these bits of the key, to make it wrong.");
        Key length = number(
                "length",
                0,
                INT,
                "Bytes. By default 64 for a send, 8 for an atomic, and the rest of the region for a receive.");
        define("sge", mr, offset, length, keyXor);
        define("remote", Key.of("mr", TEXT, "A region; by default the peer's first."), offset, mw, keyXor);
        define("invalidate", mw, Key.of("mr", TEXT, "A region, whose key is used."), keyXor);
        define(
                "ud",
                Key.of("qp", ANY, "A side, side:index, 'nobody' or a number; by default the peer.", "nobody"),
                number("qkey", 0, U32, "By default that of the QP it goes to."));
        define(
                "bind",
                Key.of("mw", TEXT, "The window; by default the side's first."),
                mr,
                offset,
                number("length", 0, INT, "Bytes; by default the rest of the region."),
                choices(
                        "access",
                        names(Access.class),
                        "What the peer may do through it; by default read, write and atomics."));
        define(
                "receive",
                number("wr_id", 0, -1, "Comes back in the completion; by default the requests count up from 1."),
                sections("sges", "sge", "The local buffers. For just one, give its keys here instead."),
                mr,
                offset,
                length,
                keyXor);
        extend(
                "send",
                "receive",
                choice("opcode", names(WrOpcode.class), "SEND by default."),
                choices("flags", names(SendFlag.class), "[SIGNALED] by default."),
                number("imm", 0, U32, "The immediate value."),
                section("remote", "remote", "The peer's memory, for a write, a read or an atomic."),
                number("compare_add", 0, -1, "What an atomic compares with, or adds. In quotes it is hex."),
                number("swap", 0, -1, "What a compare and swap stores. In quotes it is hex."),
                section("ud", "ud", "Where a datagram goes."),
                section("invalidate", "invalidate", "The key to invalidate."),
                section("bind", "bind", "What BIND_MW binds."));
    }

    private static void defineOperations() {
        Key side = Key.of("side", TEXT, "Which side. By default the first, or for receives the last.");
        Key qp = Key.of("qp", ANY, "Which of the side's QPs, counted from 0; or 'all'.", "all");
        Key cq = choice("cq", List.of("send_cq", "recv_cq"), "Which CQ; send_cq by default.");
        Key receives = sections(
                "wrs", "receive", "A linked list, posted in one call. For just one, give its keys here instead.");
        Key count = number("count", 0, MOST_OPERATIONS, "How many packets, waiting for each to be sent; 1 by default.");
        Key skip = number("skip", 0, INT, "Passes over this many at the head of the queue.");
        Key packet =
                number("packet", 0, Long.MAX_VALUE, "The number of one packet in flight, in place of count and skip.");
        extend(operation("post_send"), "send", side, qp, sections("wrs", "send", receives.description()));
        OPERATIONS.put("post_send", "Posts requests to a send queue.");
        extend(operation("post_recv"), "receive", side, qp, receives);
        OPERATIONS.put("post_recv", "Posts buffers to a receive queue.");
        extend(operation("post_srq_recv"), "receive", side, receives);
        OPERATIONS.put("post_srq_recv", "Posts buffers to the shared receive queue.");
        operation(
                "run",
                "Delivers packets and lets timers fire until nothing is left to do.",
                decimal("idle_ms", 1_000_000_000, "Stops once nothing has been sent for this long."),
                decimal("for_us", 1_000_000_000_000L, "Stops after this many microseconds."));
        operation("deliver", "Delivers the next packet.", count, skip, packet);
        operation("drop", "Loses the next packet.", count, skip, packet);
        operation("duplicate", "Delivers the next packet twice.", count, skip, packet);
        operation("corrupt", "Delivers the next packet with a wrong ICRC.", count, skip, packet);
        operation(
                "reorder",
                "Lets later packets pass the next one.",
                skip,
                packet,
                number("behind", 1, INT, "How many pass it; 1 by default."));
        operation(
                "modify_qp",
                "Calls ibv_modify_qp.",
                side,
                qp,
                choice("state", names(QpState.class), "The state to move to; by default the present one."),
                choices(
                        "mask",
                        names(QpAttribute.class),
                        "By default what the transition requires, and the bits for 'attrs'."),
                section("attrs", "attrs", "Values for this call only."));
        operation("query_qp", "Calls ibv_query_qp.", side, qp);
        operation("destroy_qp", "Destroys a QP.", side, qp);
        operation(
                "poll",
                "Takes completions from a CQ.",
                side,
                cq,
                number("max", 0, INT, "The most to take; all by default."));
        operation(
                "req_notify",
                "Asks for a notice of the next completion.",
                side,
                cq,
                Key.of("solicited_only", FLAG, "Only of a solicited one."));
        operation(
                "arm_srq",
                "Asks for an event when the SRQ runs low.",
                side,
                number("limit", 0, INT, "Fewer receives than this is low."));
        operation(
                "dereg_mr",
                "Deregisters a region.",
                side,
                Key.of("mr", TEXT, "The region; by default the side's first."));
        operation(
                "store",
                "Writes to memory, as the CPU would.",
                side,
                Key.of("mr", TEXT, "The region; by default the side's first."),
                number("offset", 0, INT, "Bytes from the region's start."),
                Key.of("hex", TEXT, "The bytes, as hex digits."));
        operation(
                "repeat",
                "Does some operations again and again.",
                number("times", 0, MOST_OPERATIONS, "How often."),
                sections("ops", OP, "What to repeat."));
        operation("note", "Does nothing; for a 'say' of its own.");
        // An operation that only some engines know goes here, and reaches them as an Action.ForEngine.
        operation(
                "edit_context",
                "irdma: changes a field of the context that the device runs a QP from.",
                side,
                qp,
                Key.of(
                        "field",
                        TEXT,
                        "A field of the context's layout.",
                        "destqp",
                        "dest_ip",
                        "sndmss",
                        "epsn",
                        "psnnxt",
                        "rexmit_thresh",
                        "rnrnak_thresh",
                        "minrnr_timer",
                        "localacktimeout",
                        "rdok",
                        "wrrdrspok",
                        "pkey"),
                Key.of("value", ANY, "Its new raw value, or an address."));
        operation(
                "get_stats",
                "efa: fetches the device's statistics by admin command.",
                side,
                choice(
                        "type",
                        List.of("BASIC", "MESSAGES", "RDMA_READ", "RDMA_WRITE", "NETWORK"),
                        "Which kind; by default each in turn."));
        define(
                OP,
                choice("op", List.copyOf(OPERATIONS.keySet()), "What to do."),
                Key.of("say", TEXT, "Narration, shown when the operation is reached."),
                section("point", "point", "What a lesson points at here."),
                section("ask", "ask", "What a lesson asks before this operation plays."));
        define(
                INTERRUPT,
                number(
                        "after_ops",
                        0,
                        Long.MAX_VALUE,
                        "How many operations have finished by then, counting each repetition."),
                number(
                        "after_turns",
                        0,
                        Long.MAX_VALUE,
                        "How many packets have moved and timers fired in the next one."));
    }

    private static void operation(String name, String description, Key... keys) {
        OPERATIONS.put(name, description);
        define(operation(name), keys);
    }

    private static void define(String section, Key... keys) {
        SECTIONS.put(section, List.of(keys));
    }

    private static void extend(String section, String base, Key... keys) {
        SECTIONS.put(
                section, Stream.concat(Stream.of(keys), keys(base).stream()).toList());
    }
}
