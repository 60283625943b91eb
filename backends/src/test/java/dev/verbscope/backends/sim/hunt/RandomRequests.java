package dev.verbscope.backends.sim.hunt;

import static dev.verbscope.backends.sim.hunt.Dice.REGION;
import static dev.verbscope.backends.sim.hunt.Dice.REMOTE;
import static dev.verbscope.backends.sim.hunt.Dice.map;
import static dev.verbscope.backends.sim.hunt.Dice.other;

import dev.verbscope.backends.sim.hunt.Dice.Focus;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The posts of a {@link RandomScenario}, whose requests are numbered in turn. */
final class RandomRequests {
    private final Dice dice;
    private int lastId;

    RandomRequests(Dice dice) {
        this.dice = dice;
    }

    Map<String, Object> postReceive(String side) {
        var requests = new ArrayList<Object>();
        for (int count = dice.pick(1, 2, 3, 5); count > 0; count--) {
            int length = dice.wrong() ? dice.pick(41, 100, dice.mtu + 1) : 5 * dice.mtu + 40;
            // A GRH has random bytes, so it must land whole where nothing is sent from.
            List<Object> sges = dice.type.equals("UD")
                    ? List.of(buffer(side, 65_536 + lastId % 14 * 4200, Math.min(length, 4136)))
                    : buffers(side, length);
            requests.add(map("wr_id", ++lastId, "sges", sges));
        }
        return map(
                "op",
                dice.withSrq.contains(side) && !dice.wrong() ? "post_srq_recv" : "post_recv",
                "side",
                side,
                "wrs",
                requests);
    }

    Map<String, Object> postSend(String side) {
        var requests = new ArrayList<Object>();
        for (int count = dice.pick(1, 1, 1, 2, 3, 4); count > 0; count--) {
            requests.add(send(side, opcode()));
        }
        return map("op", "post_send", "side", side, "wrs", requests);
    }

    Map<String, Object> send(String side, WrOpcode opcode) {
        int length = dice.pick(
                0,
                1,
                3,
                64,
                64,
                dice.mtu - 1,
                dice.mtu,
                dice.mtu + 1,
                2 * dice.mtu,
                3 * dice.mtu + 7,
                dice.random.nextInt(5 * dice.mtu));
        if (opcode.isAtomic()) {
            length = dice.wrong() ? dice.pick(4, 16) : 8;
        } else if (opcode.isRemote() && dice.mtu <= 512 && !dice.timers && dice.chance(0.02)) {
            length = dice.pick(67, 135) * dice.mtu;
        }
        var flags = new ArrayList<String>();
        Map.of("SIGNALED", 0.8, "FENCE", 0.1, "SOLICITED", 0.3).entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .filter(flag -> dice.chance(flag.getValue()))
                .forEach(flag -> flags.add(flag.getKey()));
        boolean local = opcode == WrOpcode.BIND_MW || opcode == WrOpcode.LOCAL_INV;
        List<Object> sges = local ? List.of() : buffers(side, length);
        if (!local && length <= 600 && dice.chance(opcode.fetches() ? dice.mistakes : 0.2)) {
            flags.add("INLINE");
            sges = List.of(
                    map("mr", side + "0", "offset", 16, "length", length / 2),
                    map("mr", side + "0", "offset", 900, "length", length - length / 2));
        }
        Map<String, Object> request = map("wr_id", ++lastId, "opcode", opcode.name(), "flags", flags, "sges", sges);
        if (opcode.hasImmediate()) {
            request.put("imm", dice.random.nextLong(1L << 32));
        }
        if (dice.type.equals("UD")) {
            request.put(
                    "ud",
                    map(
                            "qp",
                            dice.wrong() ? "nobody" : other(side),
                            "qkey",
                            dice.wrong() ? dice.pick(7L, 0x8000_1111L) : 0x1111L));
        }
        if (opcode.isRemote()) {
            Map<String, Object> remote = buffer(
                    other(side),
                    opcode.isAtomic()
                            ? 8 * dice.random.nextInt(4) + (dice.wrong() ? 4 : 0)
                            : dice.random.nextInt(20_000),
                    length);
            remote.remove("length");
            if (dice.windows && dice.chance(dice.focus == Focus.WINDOWS ? 0.6 : 0.1)) {
                remote.put("mw", other(side) + "w0");
            }
            request.put("remote", remote);
        }
        if (opcode.isAtomic()) {
            request.putAll(map(
                    "compare_add",
                    dice.pick("0x5", "0x1", "0xffffffffffffffff"),
                    "swap",
                    Quantities.hex(dice.random.nextLong())));
        } else if (opcode.invalidates()) {
            String owner = opcode == WrOpcode.LOCAL_INV ? side : other(side);
            request.put(
                    "invalidate",
                    dice.wrong() ? map("mr", owner + "0") : map("mw", owner + "w0", "key_xor", dice.wrong() ? 4 : 0));
        } else if (opcode == WrOpcode.BIND_MW) {
            request.put(
                    "bind",
                    map(
                            "mw",
                            side + dice.pick("w0", "w0", "w1"),
                            "mr",
                            side + (dice.wrong() ? "1" : "0"),
                            "offset",
                            dice.pick(0, 0, 4096),
                            "length",
                            dice.wrong() ? dice.pick(0, REGION) : dice.pick(4096, 60_000),
                            "access",
                            dice.wrong()
                                    ? dice.some(REMOTE)
                                    : dice.chance(0.1) ? List.of("REMOTE_WRITE", "ZERO_BASED") : REMOTE));
        }
        return request;
    }

    private WrOpcode opcode() {
        if (dice.windows && dice.chance(0.15)) {
            return dice.pick(WrOpcode.BIND_MW, WrOpcode.LOCAL_INV, WrOpcode.SEND_WITH_INV);
        } else if (dice.type.equals("UD") && !dice.wrong()) {
            return dice.pick(WrOpcode.SEND, WrOpcode.SEND_WITH_IMM);
        } else if ((dice.type.equals("RC") && dice.chance(dice.focus == Focus.FETCHES ? 0.7 : 0.4)) || dice.wrong()) {
            return dice.pick(
                    WrOpcode.RDMA_READ,
                    WrOpcode.RDMA_READ,
                    WrOpcode.RDMA_READ,
                    WrOpcode.ATOMIC_CMP_AND_SWP,
                    WrOpcode.ATOMIC_FETCH_AND_ADD);
        }
        return dice.pick(
                WrOpcode.SEND,
                WrOpcode.SEND_WITH_IMM,
                WrOpcode.RDMA_WRITE,
                WrOpcode.RDMA_WRITE,
                WrOpcode.RDMA_WRITE_WITH_IMM);
    }

    private List<Object> buffers(String side, int length) {
        var sges = new ArrayList<Object>();
        int left = length;
        for (int count = length == 0 && dice.chance(0.5) ? 0 : dice.wrong() ? 5 : dice.pick(1, 1, 2);
                count > 0;
                count--) {
            int part = count == 1 ? left : dice.pick(0, left, Math.min(left, dice.mtu), dice.random.nextInt(left + 1));
            sges.add(buffer(side, dice.random.nextInt(30_000), part));
            left -= part;
        }
        return sges;
    }

    private Map<String, Object> buffer(String side, int offset, int length) {
        if (!dice.wrong() || dice.chance(0.4)) {
            return map("mr", side + "0", "offset", offset, "length", length);
        }
        return switch (dice.type.equals("UD") ? 0 : dice.random.nextInt(3)) {
            case 0 ->
                map("mr", side + "0", "offset", offset, "length", length, "key_xor", 1 + dice.random.nextInt(255));
            case 1 -> map("mr", side + "1", "offset", 0, "length", length);
            default -> map("mr", side + "0", "offset", REGION - length / 16 * 8, "length", length);
        };
    }
}
