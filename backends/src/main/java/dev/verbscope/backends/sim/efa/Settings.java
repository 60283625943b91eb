package dev.verbscope.backends.sim.efa;

import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import java.util.EnumSet;
import java.util.Set;

/**
 * What a scenario says about one side's device.
 *
 * @param spreadNanos how much longer each path takes than the one before
 * @param timeoutNanos the first wait for an acknowledgement; each one after it is twice as long
 */
record Settings(Set<Capability> capabilities, int paths, long spreadNanos, long timeoutNanos) {
    /** The bits of {@code device_caps} that change what the engine does. */
    enum Capability {
        RDMA_READ,
        RNR_RETRY,
        RDMA_WRITE
    }

    private static final long LEAST_TIMEOUT_NANOS = 1_000_000;

    static Settings of(Scenario scenario, Side side) {
        Node named = scenario.deviceSetting(side, "capabilities");
        EnumSet<Capability> capabilities =
                named.present() ? EnumSet.noneOf(Capability.class) : EnumSet.allOf(Capability.class);
        named.names().forEach(item -> capabilities.add(item.choice(Capability.class, Capability.RDMA_READ)));
        int paths = (int) scenario.deviceSetting(side, "paths").number(4);
        long spread = scenario.deviceSetting(side, "path_spread_us").scaled(1e3, 2000);
        long oneWay = scenario.setup().get("link").get("delay_us").scaled(1e3, 1000) + paths * spread;
        return new Settings(capabilities, paths, spread, LEAST_TIMEOUT_NANOS + 4 * oneWay);
    }

    boolean has(Capability capability) {
        return capabilities.contains(capability);
    }
}
