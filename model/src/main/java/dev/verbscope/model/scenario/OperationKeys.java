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
import static dev.verbscope.model.scenario.ScenarioKeys.INT;
import static dev.verbscope.model.scenario.ScenarioKeys.INTERRUPT;
import static dev.verbscope.model.scenario.ScenarioKeys.MOST_OPERATIONS;
import static dev.verbscope.model.scenario.ScenarioKeys.OP;
import static dev.verbscope.model.scenario.ScenarioKeys.U32;

import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.SendFlag;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.List;

/** The keys of operations, and of the work requests in them. */
final class OperationKeys {
    private OperationKeys() {}

    static void defineRequests(KeyTable table) {
        Key mr = Key.of("mr", TEXT, "A region; by default the side's first.");
        Key mw = Key.of("mw", TEXT, "A window, whose key is used.");
        Key offset = number("offset", -INT, INT, "Bytes from the region's start; 0 by default.");
        Key keyXor = number("key_xor", 0, 255, "Flips these bits of the key, to make it wrong.");
        Key length = number(
                "length",
                0,
                INT,
                "Bytes. By default 64 for a send, 8 for an atomic, and the rest of the region for a receive.");
        table.define("sge", mr, offset, length, keyXor);
        table.define("remote", Key.of("mr", TEXT, "A region; by default the peer's first."), offset, mw, keyXor);
        table.define("invalidate", mw, Key.of("mr", TEXT, "A region, whose key is used."), keyXor);
        table.define(
                "ud",
                Key.of("qp", ANY, "A side, side:index, 'nobody' or a number; by default the peer.", "nobody"),
                number("qkey", 0, U32, "By default that of the QP it goes to."));
        table.define(
                "bind",
                Key.of("mw", TEXT, "The window; by default the side's first."),
                mr,
                offset,
                number("length", 0, INT, "Bytes; by default the rest of the region."),
                choices(
                        "access",
                        names(Access.class),
                        "What the peer may do through it; by default read, write and atomics."));
        table.define(
                "receive",
                number("wr_id", 0, -1, "Comes back in the completion; by default the requests count up from 1."),
                sections("sges", "sge", "The local buffers. For just one, give its keys here instead."),
                mr,
                offset,
                length,
                keyXor);
        table.extend(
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

    static void defineOperations(KeyTable table) {
        Key side = Key.of("side", TEXT, "Which side. By default the first, or for receives the last.");
        Key qp = Key.of("qp", ANY, "Which of the side's QPs, counted from 0; or 'all'.", "all");
        Key cq = choice("cq", List.of("send_cq", "recv_cq"), "Which CQ; send_cq by default.");
        Key receives = sections(
                "wrs", "receive", "A linked list, posted in one call. For just one, give its keys here instead.");
        Key count = number("count", 0, MOST_OPERATIONS, "How many packets, waiting for each to be sent; 1 by default.");
        Key skip = number("skip", 0, INT, "Passes over this many at the head of the queue.");
        Key packet =
                number("packet", 0, Long.MAX_VALUE, "The number of one packet in flight, in place of count and skip.");
        table.extend(
                ScenarioKeys.operation("post_send"), "send", side, qp, sections("wrs", "send", receives.description()));
        table.operations.put("post_send", "Posts requests to a send queue.");
        table.extend(ScenarioKeys.operation("post_recv"), "receive", side, qp, receives);
        table.operations.put("post_recv", "Posts buffers to a receive queue.");
        table.extend(ScenarioKeys.operation("post_srq_recv"), "receive", side, receives);
        table.operations.put("post_srq_recv", "Posts buffers to the shared receive queue.");
        table.operation(
                "run",
                "Delivers packets and lets timers fire until nothing is left to do.",
                decimal("idle_ms", 1_000_000_000, "Stops once nothing has been sent for this long."),
                decimal("for_us", 1_000_000_000_000L, "Stops after this many microseconds."));
        table.operation("deliver", "Delivers the next packet.", count, skip, packet);
        table.operation("drop", "Loses the next packet.", count, skip, packet);
        table.operation("duplicate", "Delivers the next packet twice.", count, skip, packet);
        table.operation("corrupt", "Delivers the next packet with a wrong ICRC.", count, skip, packet);
        table.operation(
                "reorder",
                "Lets later packets pass the next one.",
                skip,
                packet,
                number("behind", 1, INT, "How many pass it; 1 by default."));
        table.operation(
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
        table.operation("query_qp", "Calls ibv_query_qp.", side, qp);
        table.operation("destroy_qp", "Destroys a QP.", side, qp);
        table.operation(
                "poll",
                "Takes completions from a CQ.",
                side,
                cq,
                number("max", 0, INT, "The most to take; all by default."));
        table.operation(
                "req_notify",
                "Asks for a notice of the next completion.",
                side,
                cq,
                Key.of("solicited_only", FLAG, "Only of a solicited one."));
        table.operation(
                "arm_srq",
                "Asks for an event when the SRQ runs low.",
                side,
                number("limit", 0, INT, "Fewer receives than this is low."));
        table.operation(
                "dereg_mr",
                "Deregisters a region.",
                side,
                Key.of("mr", TEXT, "The region; by default the side's first."));
        table.operation(
                "store",
                "Writes to memory, as the CPU would.",
                side,
                Key.of("mr", TEXT, "The region; by default the side's first."),
                number("offset", 0, INT, "Bytes from the region's start."),
                Key.of("hex", TEXT, "The bytes, as hex digits."));
        table.operation(
                "repeat",
                "Does some operations again and again.",
                number("times", 0, MOST_OPERATIONS, "How often."),
                sections("ops", OP, "What to repeat."));
        table.operation("note", "Does nothing; for a 'say' of its own.");
        // An operation that only some engines know goes here, and reaches them as an Action.ForEngine.
        table.operation(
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
        table.operation(
                "get_stats",
                "efa: fetches the device's statistics by admin command.",
                side,
                choice(
                        "type",
                        List.of("BASIC", "MESSAGES", "RDMA_READ", "RDMA_WRITE", "NETWORK"),
                        "Which kind; by default each in turn."));
        table.define(
                OP,
                choice("op", List.copyOf(table.operations.keySet()), "What to do."),
                Key.of("say", TEXT, "Narration, shown when the operation is reached."),
                section("point", "point", "What a lesson points at here."),
                section("ask", "ask", "What a lesson asks before this operation plays."));
        table.define(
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
}
