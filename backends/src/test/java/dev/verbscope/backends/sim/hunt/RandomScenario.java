package dev.verbscope.backends.sim.hunt;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** A seeded random scenario with every key spelled out, as the recorder of the real driver needs. */
final class RandomScenario {
    private static final List<String> SIDES = List.of("a", "b");
    private static final List<String> REMOTE = List.of("REMOTE_WRITE", "REMOTE_READ", "REMOTE_ATOMIC");
    private static final int REGION = 1 << 17;

    final List<Map<String, Object>> ops = new ArrayList<>();

    /** What a scenario dwells on, so that rare corners come up often enough. */
    private enum Focus {
        NONE,
        FETCHES,
        STATES,
        WINDOWS,
        MISMATCH,
        UNRELIABLE
    }

    private final Focus focus;
    private final String name;
    private final Random random;
    private final Map<String, Object> setup = new LinkedHashMap<>();
    private final String type;
    /** How often a choice is a wrong one. */
    private final double mistakes;

    private final boolean timers;
    private final boolean windows;
    private final int mtu;
    private final Set<String> withSrq = new HashSet<>();
    private int lastId;

    RandomScenario(long seed) {
        name = "random-" + seed;
        random = new Random(new SplittableRandom(seed).nextLong());
        focus = pick(Focus.values());
        type = focus == Focus.UNRELIABLE
                ? pick("UC", "UC", "UD")
                : focus == Focus.FETCHES ? "RC" : pick("RC", "RC", "RC", "RC", "RC", "RC", "RC", "UC", "UC", "UD");
        mistakes = focus == Focus.FETCHES ? 0 : pick(0.0, 0.0, 0.01, 0.03, 0.08);
        timers = type.equals("RC") && chance(0.15);
        windows = !type.equals("UD") && (focus == Focus.WINDOWS || chance(0.1));
        mtu = pick(256, 256, 512, 1024, 1024, 4096);
        int[] psns = {pick(100, 0, 0xff_fffd, random.nextInt(1 << 24)), pick(200, 0xff_ffff, random.nextInt(1 << 24))};
        setup.putAll(map("qp_type", type, "auto_poll", chance(0.8), "a", side(0, psns), "b", side(1, psns)));
        double wire = focus == Focus.FETCHES || focus == Focus.UNRELIABLE ? 0.6 : pick(0.1, 0.3, 0.45);
        double control = focus == Focus.STATES ? 0.5 : pick(0.03, 0.08, 0.2);
        for (String side : SIDES) {
            if (windows && focus == Focus.WINDOWS) {
                ops.add(map("op", "post_send", "side", side, "wrs", List.of(send(side, WrOpcode.BIND_MW))));
            }
            for (int lists = random.nextInt(3); lists > 0; lists--) {
                postReceive(side);
            }
        }
        for (int count = timers ? 3 + random.nextInt(8) : 6 + random.nextInt(22); count > 0; count--) {
            String side = chance(0.7) ? "a" : "b";
            if (chance(wire)) {
                moveAPacket();
            } else if (chance(control)) {
                control(side);
            } else if (chance(0.3)) {
                postReceive(other(side));
            } else {
                postSend(side);
            }
        }
        ops.add(map("op", "run", "idle_ms", timers ? 1300 : 30));
    }

    /** As JSON; with a pause, for the simulator only. */
    String text(int pauseMicroseconds) {
        var given = new LinkedHashMap<>(setup);
        if (pauseMicroseconds > 0) {
            given.put("pause_us", pauseMicroseconds);
        }
        return Observed.spell(map("name", name, "about", "Generated at random.", "setup", given, "ops", ops));
    }

    private Map<String, Object> side(int index, int[] psns) {
        String side = SIDES.get(index);
        Map<String, Object> attrs = map(
                "pkey_index",
                0,
                "qkey",
                0x1111,
                "qp_access_flags",
                wrong() ? some(REMOTE) : REMOTE,
                "path_mtu",
                wrong() || misfit() ? pick(256, 1024, 2048) : mtu,
                "dest_qp_num",
                wrong() && chance(0.3) ? "nobody" : other(side),
                "rq_psn",
                (psns[1 - index] + (wrong() || misfit() ? pick(-2, -1, 1, 3) : 0)) & 0xff_ffff,
                "sq_psn",
                psns[index],
                "max_dest_rd_atomic",
                wrong() ? 0 : pick(1, 2, 3, 4, 16),
                "min_rnr_timer",
                0,
                "timeout",
                timers ? 17 : pick(0, 24),
                "retry_cnt",
                pick(0, 1, 2, 3, timers ? 2 : 7),
                "rnr_retry",
                pick(0, 1, 2, timers ? 1 : 7),
                "max_rd_atomic",
                wrong() ? 0 : pick(1, 2, 3, 4, 16));
        if (chance(focus == Focus.UNRELIABLE ? 0.5 : 0.2)) {
            withSrq.add(side);
        }
        var all = new ArrayList<>(List.of("LOCAL_WRITE", "MW_BIND"));
        all.addAll(REMOTE);
        long address = 0x1000_0000L + index * 0x100_0000L;
        List<String> few = pick(
                List.of(),
                List.of("LOCAL_WRITE"),
                List.of("REMOTE_READ", "MW_BIND"),
                List.of("LOCAL_WRITE", "REMOTE_WRITE"),
                all);
        return map(
                "state", wrong() || (focus == Focus.STATES && chance(0.3)) ? pick("RESET", "INIT", "RTR") : "RTS",
                "attrs", attrs,
                "cap",
                        map(
                                "max_send_wr",
                                pick(1, 2, 4, 15, 30, 30),
                                "max_recv_wr",
                                pick(3, 8, 30),
                                "max_send_sge",
                                pick(2, 3, 4),
                                "max_recv_sge",
                                pick(2, 3, 4),
                                "max_inline_data",
                                pick(0, 64, 300, 512)),
                "sq_sig_all", chance(0.2),
                "send_cq", pick(1, 3, 63, 63, 63, 63),
                "recv_cq", pick(2, 63, 63, 63, "shared", "shared"),
                "srq", withSrq.contains(side) ? map("max_wr", pick(3, 15), "max_sge", pick(2, 3)) : null,
                "mrs",
                        List.of(
                                map(
                                        "name",
                                        side + "0",
                                        "addr",
                                        address,
                                        "length",
                                        REGION,
                                        "access",
                                        all,
                                        "fill",
                                        random.nextInt(251)),
                                map(
                                        "name",
                                        side + "1",
                                        "addr",
                                        address + 0x10_0008,
                                        "length",
                                        5000,
                                        "access",
                                        few,
                                        "fill",
                                        random.nextInt(251),
                                        "other_pd",
                                        chance(0.25))),
                "mws", windows ? List.of(side + "w0", side + "w1") : List.of());
    }

    private void moveAPacket() {
        String op = pick(
                "deliver", "deliver", "deliver", "drop", "drop", "duplicate", "duplicate", "corrupt", "run", "run");
        if (op.equals("run")) {
            ops.add(map("op", op, "idle_ms", timers && chance(0.3) ? 1300 : 30));
        } else {
            ops.add(map("op", op, "count", pick(1, 1, 1, 2, 3), "skip", pick(0, 0, 0, 1, 1, 2, 4)));
        }
    }

    private void control(String side) {
        switch (focus == Focus.STATES ? 5 + random.nextInt(9) : random.nextInt(14)) {
            case 0, 1 -> ops.add(map("op", "req_notify", "side", side, "cq", cq(side), "solicited_only", chance(0.5)));
            case 2 -> ops.add(map("op", "poll", "side", side, "cq", cq(side), "max", pick(1, 2, 100)));
            case 3 ->
                ops.add(
                        withSrq.contains(side)
                                ? map("op", "arm_srq", "side", side, "limit", random.nextInt(6))
                                : map("op", "query_qp", "side", side));
            case 4 ->
                ops.add(map(
                        "op", "store", "mr", side + "0", "offset", 8 * random.nextInt(4), "hex", "0500000000000000"));
            case 5 ->
                ops.add(
                        chance(0.3)
                                ? map("op", "destroy_qp", "side", side)
                                : map("op", "dereg_mr", "side", side, "mr", side + pick("0", "1")));
            case 6, 7 ->
                modify(
                        side,
                        "SQD",
                        pick(List.of("STATE"), List.of("STATE", "EN_SQD_ASYNC_NOTIFY")),
                        map("en_sqd_async_notify", 1));
            case 8 -> modify(side, pick("RTS", "RTS", "ERR"), List.of("STATE"), map());
            case 9 -> {
                List<String> mask = pick(
                        List.of("ACCESS_FLAGS"),
                        List.of("STATE", "ACCESS_FLAGS"),
                        List.of("SQ_PSN"),
                        List.of("RQ_PSN"),
                        List.of("STATE", "RETRY_CNT"),
                        List.of("STATE", "CUR_STATE"),
                        List.of("QKEY"));
                modify(
                        side,
                        pick("RTS", "SQD"),
                        mask,
                        map("qp_access_flags", some(REMOTE), "cur_qp_state", 3, "qkey", 7));
            }
            case 10, 11 -> {
                QpState to = pick(QpState.RESET, QpState.INIT, QpState.RTR, QpState.RTS, QpState.RTS);
                QpState from = QpState.values()[Math.max(0, to.code() - 1)];
                modify(
                        side,
                        to.name(),
                        Flag.names(
                                QpAttribute.class,
                                Transitions.find(QpType.valueOf(type), from, to)
                                        .orElseThrow()
                                        .minimalMask()),
                        map());
            }
            default -> {
                for (String each : chance(0.6) ? SIDES : List.of(side)) {
                    reconnect(each);
                }
            }
        }
    }

    private void reconnect(String side) {
        if (chance(0.5)) {
            modify(side, "ERR", List.of("STATE"), map());
        }
        QpState from = QpState.RTS;
        for (QpState to : List.of(QpState.RESET, QpState.INIT, QpState.RTR, QpState.RTS)) {
            int mask = Transitions.find(QpType.valueOf(type), from, to)
                    .orElseThrow()
                    .minimalMask();
            modify(side, to.name(), Flag.names(QpAttribute.class, mask), map());
            if (to != QpState.RESET && chance(0.3)) {
                postReceive(side);
            }
            from = to;
        }
    }

    private void modify(String side, String state, List<String> mask, Map<String, Object> attrs) {
        ops.add(map("op", "modify_qp", "side", side, "state", state, "mask", mask, "attrs", attrs));
    }

    private void postReceive(String side) {
        var requests = new ArrayList<Object>();
        for (int count = pick(1, 2, 3, 5); count > 0; count--) {
            int length = wrong() ? pick(41, 100, mtu + 1) : 5 * mtu + 40;
            // A GRH has random bytes, so it must land whole where nothing is sent from.
            List<Object> sges = type.equals("UD")
                    ? List.of(buffer(side, 65_536 + lastId % 14 * 4200, Math.min(length, 4136)))
                    : buffers(side, length);
            requests.add(map("wr_id", ++lastId, "sges", sges));
        }
        ops.add(map(
                "op",
                withSrq.contains(side) && !wrong() ? "post_srq_recv" : "post_recv",
                "side",
                side,
                "wrs",
                requests));
    }

    private void postSend(String side) {
        var requests = new ArrayList<Object>();
        for (int count = pick(1, 1, 1, 2, 3, 4); count > 0; count--) {
            requests.add(send(side, opcode()));
        }
        ops.add(map("op", "post_send", "side", side, "wrs", requests));
    }

    private Map<String, Object> send(String side, WrOpcode opcode) {
        int length = pick(0, 1, 3, 64, 64, mtu - 1, mtu, mtu + 1, 2 * mtu, 3 * mtu + 7, random.nextInt(5 * mtu));
        if (opcode.isAtomic()) {
            length = wrong() ? pick(4, 16) : 8;
        } else if (opcode.isRemote() && mtu <= 512 && !timers && chance(0.02)) {
            length = pick(67, 135) * mtu;
        }
        var flags = new ArrayList<String>();
        Map.of("SIGNALED", 0.8, "FENCE", 0.1, "SOLICITED", 0.3).entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .filter(flag -> chance(flag.getValue()))
                .forEach(flag -> flags.add(flag.getKey()));
        boolean local = opcode == WrOpcode.BIND_MW || opcode == WrOpcode.LOCAL_INV;
        List<Object> sges = local ? List.of() : buffers(side, length);
        if (!local && length <= 600 && chance(opcode.fetches() ? mistakes : 0.2)) {
            flags.add("INLINE");
            sges = List.of(
                    map("mr", side + "0", "offset", 16, "length", length / 2),
                    map("mr", side + "0", "offset", 900, "length", length - length / 2));
        }
        Map<String, Object> request = map("wr_id", ++lastId, "opcode", opcode.name(), "flags", flags, "sges", sges);
        if (opcode.hasImmediate()) {
            request.put("imm", random.nextLong(1L << 32));
        }
        if (type.equals("UD")) {
            request.put(
                    "ud",
                    map("qp", wrong() ? "nobody" : other(side), "qkey", wrong() ? pick(7L, 0x8000_1111L) : 0x1111L));
        }
        if (opcode.isRemote()) {
            Map<String, Object> remote = buffer(
                    other(side),
                    opcode.isAtomic() ? 8 * random.nextInt(4) + (wrong() ? 4 : 0) : random.nextInt(20_000),
                    length);
            remote.remove("length");
            if (windows && chance(focus == Focus.WINDOWS ? 0.6 : 0.1)) {
                remote.put("mw", other(side) + "w0");
            }
            request.put("remote", remote);
        }
        if (opcode.isAtomic()) {
            request.putAll(map(
                    "compare_add",
                    pick("0x5", "0x1", "0xffffffffffffffff"),
                    "swap",
                    Quantities.hex(random.nextLong())));
        } else if (opcode.invalidates()) {
            String owner = opcode == WrOpcode.LOCAL_INV ? side : other(side);
            request.put(
                    "invalidate",
                    wrong() ? map("mr", owner + "0") : map("mw", owner + "w0", "key_xor", wrong() ? 4 : 0));
        } else if (opcode == WrOpcode.BIND_MW) {
            request.put(
                    "bind",
                    map(
                            "mw",
                            side + pick("w0", "w0", "w1"),
                            "mr",
                            side + (wrong() ? "1" : "0"),
                            "offset",
                            pick(0, 0, 4096),
                            "length",
                            wrong() ? pick(0, REGION) : pick(4096, 60_000),
                            "access",
                            wrong() ? some(REMOTE) : chance(0.1) ? List.of("REMOTE_WRITE", "ZERO_BASED") : REMOTE));
        }
        return request;
    }

    private WrOpcode opcode() {
        if (windows && chance(0.15)) {
            return pick(WrOpcode.BIND_MW, WrOpcode.LOCAL_INV, WrOpcode.SEND_WITH_INV);
        } else if (type.equals("UD") && !wrong()) {
            return pick(WrOpcode.SEND, WrOpcode.SEND_WITH_IMM);
        } else if ((type.equals("RC") && chance(focus == Focus.FETCHES ? 0.7 : 0.4)) || wrong()) {
            return pick(
                    WrOpcode.RDMA_READ,
                    WrOpcode.RDMA_READ,
                    WrOpcode.RDMA_READ,
                    WrOpcode.ATOMIC_CMP_AND_SWP,
                    WrOpcode.ATOMIC_FETCH_AND_ADD);
        }
        return pick(
                WrOpcode.SEND,
                WrOpcode.SEND_WITH_IMM,
                WrOpcode.RDMA_WRITE,
                WrOpcode.RDMA_WRITE,
                WrOpcode.RDMA_WRITE_WITH_IMM);
    }

    private List<Object> buffers(String side, int length) {
        var sges = new ArrayList<Object>();
        int left = length;
        for (int count = length == 0 && chance(0.5) ? 0 : wrong() ? 5 : pick(1, 1, 2); count > 0; count--) {
            int part = count == 1 ? left : pick(0, left, Math.min(left, mtu), random.nextInt(left + 1));
            sges.add(buffer(side, random.nextInt(30_000), part));
            left -= part;
        }
        return sges;
    }

    private Map<String, Object> buffer(String side, int offset, int length) {
        if (!wrong() || chance(0.4)) {
            return map("mr", side + "0", "offset", offset, "length", length);
        }
        return switch (type.equals("UD") ? 0 : random.nextInt(3)) {
            case 0 -> map("mr", side + "0", "offset", offset, "length", length, "key_xor", 1 + random.nextInt(255));
            case 1 -> map("mr", side + "1", "offset", 0, "length", length);
            default -> map("mr", side + "0", "offset", REGION - length / 16 * 8, "length", length);
        };
    }

    private String cq(String side) {
        return ((Map<?, ?>) setup.get(side)).get("recv_cq").equals("shared") ? "send_cq" : pick("send_cq", "recv_cq");
    }

    private List<String> some(List<String> names) {
        return names.stream().filter(_ -> chance(0.5)).toList();
    }

    private boolean misfit() {
        return focus == Focus.MISMATCH && chance(0.35);
    }

    private boolean wrong() {
        return chance(mistakes);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    @SafeVarargs
    private <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }

    private static String other(String side) {
        return side.equals("a") ? "b" : "a";
    }

    private static Map<String, Object> map(Object... keysAndValues) {
        var map = new LinkedHashMap<String, Object>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
