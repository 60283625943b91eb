package dev.verbscope.backends.sim.hunt;

import static dev.verbscope.backends.sim.hunt.Dice.REGION;
import static dev.verbscope.backends.sim.hunt.Dice.REMOTE;
import static dev.verbscope.backends.sim.hunt.Dice.SIDES;
import static dev.verbscope.backends.sim.hunt.Dice.map;
import static dev.verbscope.backends.sim.hunt.Dice.other;

import dev.verbscope.backends.sim.hunt.Dice.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One side of a {@link RandomScenario}'s setup. */
final class RandomSide {
    private RandomSide() {}

    static Map<String, Object> of(Dice dice, int index, int[] psns) {
        String side = SIDES.get(index);
        Map<String, Object> attrs = map(
                "pkey_index",
                0,
                "qkey",
                0x1111,
                "qp_access_flags",
                dice.wrong() ? dice.some(REMOTE) : REMOTE,
                "path_mtu",
                dice.wrong() || dice.misfit() ? dice.pick(256, 1024, 2048) : dice.mtu,
                "dest_qp_num",
                dice.wrong() && dice.chance(0.3) ? "nobody" : other(side),
                "rq_psn",
                (psns[1 - index] + (dice.wrong() || dice.misfit() ? dice.pick(-2, -1, 1, 3) : 0)) & 0xff_ffff,
                "sq_psn",
                psns[index],
                "max_dest_rd_atomic",
                dice.wrong() ? 0 : dice.pick(1, 2, 3, 4, 16),
                "min_rnr_timer",
                0,
                "timeout",
                dice.timers ? 17 : dice.pick(0, 24),
                "retry_cnt",
                dice.pick(0, 1, 2, 3, dice.timers ? 2 : 7),
                "rnr_retry",
                dice.pick(0, 1, 2, dice.timers ? 1 : 7),
                "max_rd_atomic",
                dice.wrong() ? 0 : dice.pick(1, 2, 3, 4, 16));
        if (dice.chance(dice.focus == Focus.UNRELIABLE ? 0.5 : 0.2)) {
            dice.withSrq.add(side);
        }
        var all = new ArrayList<>(List.of("LOCAL_WRITE", "MW_BIND"));
        all.addAll(REMOTE);
        long address = 0x1000_0000L + index * 0x100_0000L;
        List<String> few = dice.pick(
                List.of(),
                List.of("LOCAL_WRITE"),
                List.of("REMOTE_READ", "MW_BIND"),
                List.of("LOCAL_WRITE", "REMOTE_WRITE"),
                all);
        return map(
                "state",
                        dice.wrong() || (dice.focus == Focus.STATES && dice.chance(0.3))
                                ? dice.pick("RESET", "INIT", "RTR")
                                : "RTS",
                "attrs", attrs,
                "cap",
                        map(
                                "max_send_wr",
                                dice.pick(1, 2, 4, 15, 30, 30),
                                "max_recv_wr",
                                dice.pick(3, 8, 30),
                                "max_send_sge",
                                dice.pick(2, 3, 4),
                                "max_recv_sge",
                                dice.pick(2, 3, 4),
                                "max_inline_data",
                                dice.pick(0, 64, 300, 512)),
                "sq_sig_all", dice.chance(0.2),
                "send_cq", dice.pick(1, 3, 63, 63, 63, 63),
                "recv_cq", dice.pick(2, 63, 63, 63, "shared", "shared"),
                "srq", dice.withSrq.contains(side) ? map("max_wr", dice.pick(3, 15), "max_sge", dice.pick(2, 3)) : null,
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
                                        dice.random.nextInt(251)),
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
                                        dice.random.nextInt(251),
                                        "other_pd",
                                        dice.chance(0.25))),
                "mws", dice.windows ? List.of(side + "w0", side + "w1") : List.of());
    }
}
