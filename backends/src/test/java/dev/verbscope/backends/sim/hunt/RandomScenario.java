package dev.verbscope.backends.sim.hunt;

import static dev.verbscope.backends.sim.hunt.Dice.REMOTE;
import static dev.verbscope.backends.sim.hunt.Dice.SIDES;
import static dev.verbscope.backends.sim.hunt.Dice.map;
import static dev.verbscope.backends.sim.hunt.Dice.other;

import dev.verbscope.backends.sim.hunt.Dice.Focus;
import dev.verbscope.model.scenario.Observed;
import dev.verbscope.model.verbs.Flag;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transitions;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A seeded random scenario with every key spelled out, as the recorder of the real driver needs. */
final class RandomScenario {
    final List<Map<String, Object>> ops = new ArrayList<>();

    private final String name;
    private final Dice dice;
    private final RandomRequests requests;
    private final Map<String, Object> setup = new LinkedHashMap<>();

    RandomScenario(long seed) {
        name = "random-" + seed;
        dice = new Dice(seed);
        requests = new RandomRequests(dice);
        int[] psns = {
            dice.pick(100, 0, 0xff_fffd, dice.random.nextInt(1 << 24)),
            dice.pick(200, 0xff_ffff, dice.random.nextInt(1 << 24))
        };
        setup.putAll(map(
                "qp_type",
                dice.type,
                "auto_poll",
                dice.chance(0.8),
                "a",
                RandomSide.of(dice, 0, psns),
                "b",
                RandomSide.of(dice, 1, psns)));
        double wire = dice.focus == Focus.FETCHES || dice.focus == Focus.UNRELIABLE ? 0.6 : dice.pick(0.1, 0.3, 0.45);
        double control = dice.focus == Focus.STATES ? 0.5 : dice.pick(0.03, 0.08, 0.2);
        for (String side : SIDES) {
            if (dice.windows && dice.focus == Focus.WINDOWS) {
                ops.add(map("op", "post_send", "side", side, "wrs", List.of(requests.send(side, WrOpcode.BIND_MW))));
            }
            for (int lists = dice.random.nextInt(3); lists > 0; lists--) {
                ops.add(requests.postReceive(side));
            }
        }
        for (int count = dice.timers ? 3 + dice.random.nextInt(8) : 6 + dice.random.nextInt(22); count > 0; count--) {
            String side = dice.chance(0.7) ? "a" : "b";
            if (dice.chance(wire)) {
                moveAPacket();
            } else if (dice.chance(control)) {
                control(side);
            } else if (dice.chance(0.3)) {
                ops.add(requests.postReceive(other(side)));
            } else {
                ops.add(requests.postSend(side));
            }
        }
        ops.add(map("op", "run", "idle_ms", dice.timers ? 1300 : 30));
    }

    /** As JSON; with a pause, for the simulator only. */
    String text(int pauseMicroseconds) {
        var given = new LinkedHashMap<>(setup);
        if (pauseMicroseconds > 0) {
            given.put("pause_us", pauseMicroseconds);
        }
        return Observed.spell(map("name", name, "about", "Generated at random.", "setup", given, "ops", ops));
    }

    private void moveAPacket() {
        String op = dice.pick(
                "deliver", "deliver", "deliver", "drop", "drop", "duplicate", "duplicate", "corrupt", "run", "run");
        if (op.equals("run")) {
            ops.add(map("op", op, "idle_ms", dice.timers && dice.chance(0.3) ? 1300 : 30));
        } else {
            ops.add(map("op", op, "count", dice.pick(1, 1, 1, 2, 3), "skip", dice.pick(0, 0, 0, 1, 1, 2, 4)));
        }
    }

    private void control(String side) {
        switch (dice.focus == Focus.STATES ? 5 + dice.random.nextInt(9) : dice.random.nextInt(14)) {
            case 0, 1 ->
                ops.add(map("op", "req_notify", "side", side, "cq", cq(side), "solicited_only", dice.chance(0.5)));
            case 2 -> ops.add(map("op", "poll", "side", side, "cq", cq(side), "max", dice.pick(1, 2, 100)));
            case 3 ->
                ops.add(
                        dice.withSrq.contains(side)
                                ? map("op", "arm_srq", "side", side, "limit", dice.random.nextInt(6))
                                : map("op", "query_qp", "side", side));
            case 4 ->
                ops.add(map(
                        "op",
                        "store",
                        "mr",
                        side + "0",
                        "offset",
                        8 * dice.random.nextInt(4),
                        "hex",
                        "0500000000000000"));
            case 5 ->
                ops.add(
                        dice.chance(0.3)
                                ? map("op", "destroy_qp", "side", side)
                                : map("op", "dereg_mr", "side", side, "mr", side + dice.pick("0", "1")));
            case 6, 7 ->
                modify(
                        side,
                        "SQD",
                        dice.pick(List.of("STATE"), List.of("STATE", "EN_SQD_ASYNC_NOTIFY")),
                        map("en_sqd_async_notify", 1));
            case 8 -> modify(side, dice.pick("RTS", "RTS", "ERR"), List.of("STATE"), map());
            case 9 -> {
                List<String> mask = dice.pick(
                        List.of("ACCESS_FLAGS"),
                        List.of("STATE", "ACCESS_FLAGS"),
                        List.of("SQ_PSN"),
                        List.of("RQ_PSN"),
                        List.of("STATE", "RETRY_CNT"),
                        List.of("STATE", "CUR_STATE"),
                        List.of("QKEY"));
                modify(
                        side,
                        dice.pick("RTS", "SQD"),
                        mask,
                        map("qp_access_flags", dice.some(REMOTE), "cur_qp_state", 3, "qkey", 7));
            }
            case 10, 11 -> {
                QpState to = dice.pick(QpState.RESET, QpState.INIT, QpState.RTR, QpState.RTS, QpState.RTS);
                QpState from = QpState.values()[Math.max(0, to.code() - 1)];
                modify(
                        side,
                        to.name(),
                        Flag.names(
                                QpAttribute.class,
                                Transitions.find(QpType.valueOf(dice.type), from, to)
                                        .orElseThrow()
                                        .minimalMask()),
                        map());
            }
            default -> {
                for (String each : dice.chance(0.6) ? SIDES : List.of(side)) {
                    reconnect(each);
                }
            }
        }
    }

    private void reconnect(String side) {
        if (dice.chance(0.5)) {
            modify(side, "ERR", List.of("STATE"), map());
        }
        QpState from = QpState.RTS;
        for (QpState to : List.of(QpState.RESET, QpState.INIT, QpState.RTR, QpState.RTS)) {
            int mask = Transitions.find(QpType.valueOf(dice.type), from, to)
                    .orElseThrow()
                    .minimalMask();
            modify(side, to.name(), Flag.names(QpAttribute.class, mask), map());
            if (to != QpState.RESET && dice.chance(0.3)) {
                ops.add(requests.postReceive(side));
            }
            from = to;
        }
    }

    private void modify(String side, String state, List<String> mask, Map<String, Object> attrs) {
        ops.add(map("op", "modify_qp", "side", side, "state", state, "mask", mask, "attrs", attrs));
    }

    private String cq(String side) {
        return ((Map<?, ?>) setup.get(side)).get("recv_cq").equals("shared")
                ? "send_cq"
                : dice.pick("send_cq", "recv_cq");
    }
}
