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
import static dev.verbscope.model.scenario.ScenarioKeys.LARGEST_REGION;
import static dev.verbscope.model.scenario.ScenarioKeys.MOST_QPS;
import static dev.verbscope.model.scenario.ScenarioKeys.MOST_SIDES;
import static dev.verbscope.model.scenario.ScenarioKeys.SETUP;
import static dev.verbscope.model.scenario.ScenarioKeys.SIDE;

import dev.verbscope.model.verbs.Access;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpField;
import dev.verbscope.model.verbs.QpType;
import java.util.ArrayList;
import java.util.List;

/** The keys under a scenario's {@code setup}. */
final class SetupKeys {
    private SetupKeys() {}

    static void define(KeyTable table) {
        Key device = section("device", "device", "The device's own settings.");
        table.define(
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
        CongestionKeys.sections().forEach(table.sections::put);
        table.define(
                "link",
                decimal("speed_gbps", 100_000, "Gigabits a second; 100 by default."),
                decimal("delay_us", 10_000_000, "One-way delay in microseconds; 1 by default."),
                decimal("loss", 1, "The chance that a packet is lost, from 0 to 1."),
                decimal("duplicate", 1, "The chance that a packet arrives twice."),
                decimal("corrupt", 1, "The chance that a packet arrives with a wrong ICRC."),
                decimal("reorder", 1, "The chance that a packet is held up, so that later ones pass it."),
                decimal("reorder_us", 10_000_000, "The longest that a packet is held up; 2 by default."),
                number("seed", 0, -1, "Decides which packets those are; 1 by default."));
        table.define(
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
        table.define(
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
        table.define("attrs", attributes());
        table.define(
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
        table.define(
                "srq",
                number("max_wr", 0, INT, "Entries; 255 by default."),
                number("max_sge", 0, INT, "Buffers in one receive; 2 by default."));
        table.define(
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
}
