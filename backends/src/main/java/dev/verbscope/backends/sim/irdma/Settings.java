package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.transport.Device;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario says about one side's device.
 *
 * @param rnrNakTimer the second RNR timer, which the driver ORs into the first but never sets itself
 * @param pasted a context from a real device for the side's QP to run from, if one is given
 * @param sides the side that has each IP address, in its 16 bytes
 */
record Settings(
        Generation generation,
        int side,
        boolean atomics,
        int rnrNakTimer,
        int networkMtu,
        int firstQpn,
        @Nullable Bytes pasted,
        Map<Bytes, Integer> sides) {
    /** The driver keeps 0, 1 and 2 for itself. */
    private static final int FIRST_QPN = 3;

    private static final int USUAL_NETWORK_MTU = 4200;

    static Settings of(Scenario scenario, Side side) {
        Generation generation = generation(scenario, side);
        var sides = new HashMap<Bytes, Integer>();
        int firstQpn = FIRST_QPN;
        for (Side each : scenario.sides()) {
            Bytes context = pasted(scenario, each);
            if (context != null) {
                var entry = new FieldBytes(generation(scenario, each).contextLayout, context.toArray());
                sides.put(Context.address(entry, "local_ipaddr"), each.index());
                // A context does not hold its own QP number, so each side takes the one that its peer sends to.
                boolean peer = each.index() == side.peers().getFirst().side();
                firstQpn = peer && entry.get("destqp") != 0 ? (int) entry.get("destqp") : firstQpn;
            }
        }
        Bytes own = pasted(scenario, side);
        if (own != null && side.peers().size() > 1) {
            throw scenario.deviceSetting(side, "context").error("a side with a context has only one QP");
        }
        return new Settings(
                generation,
                side.index(),
                generation == Generation.GEN3
                        && scenario.deviceSetting(side, "atomics").flag(true),
                (int) scenario.deviceSetting(side, "rnr_nak_tmr").number(0),
                (int) scenario.deviceSetting(side, "network_mtu").number(USUAL_NETWORK_MTU),
                firstQpn,
                own,
                withUsual(sides, scenario.sides().size()));
    }

    private static Map<Bytes, Integer> withUsual(Map<Bytes, Integer> pasted, int count) {
        for (int side = 0; side < count; side++) {
            pasted.putIfAbsent(Context.address(Device.gidOf(side)), side);
        }
        return pasted;
    }

    private static Generation generation(Scenario scenario, Side side) {
        return scenario.deviceSetting(side, "generation").choice(Generation.class, Generation.GEN3);
    }

    private static @Nullable Bytes pasted(Scenario scenario, Side side) {
        Node hex = scenario.deviceSetting(side, "context");
        if (!hex.present()) {
            return null;
        }
        String digits = hex.text().replaceAll("\\s", "");
        if (!digits.matches("\\p{XDigit}{" + 2 * Context.BYTES + "}")) {
            throw hex.error("a context is " + Context.BYTES
                    + " bytes in memory order, as hex digits; 'verbscope decode --json' gives them as \"hex\"");
        }
        return Bytes.ofHex(digits);
    }
}
