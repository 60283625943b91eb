package dev.verbscope.backends.sim.rxe;

import dev.verbscope.backends.sim.transport.Limits;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.scenario.Side;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpType;
import java.util.Set;

/** rxe's limits in two profiles. */
public final class RxeLimits {
    /** What the driver sets aside in a frame for the Ethernet, IP, UDP and transport headers. */
    private static final int HEADER_ALLOWANCE = 80;

    private static final int USUAL_NETWORK_MTU = 4200;
    private static final int MILLION = 1 << 20;
    private static final Set<QpType> TYPES = Set.of(QpType.RC, QpType.UC, QpType.UD);

    private RxeLimits() {}

    /** The limits that a side's {@code device} settings choose. */
    public static Limits of(Scenario scenario, Side side) {
        int networkMtu = (int) scenario.deviceSetting(side, "network_mtu").number(USUAL_NETWORK_MTU);
        return scenario.deviceSetting(side, "profile").text("").equals("2016")
                ? of2016(networkMtu)
                : current(networkMtu);
    }

    /** The port's MTU: the largest that fits the network's beside the headers, and never under 256. */
    public static int portMtu(int networkMtu) {
        return Mtu.bytes(Math.max(1, Mtu.fitting(networkMtu - HEADER_ALLOWANCE)));
    }

    /** Linux 6.12. The management QP takes number 16, so the first of a user's is 17. */
    public static Limits current(int networkMtu) {
        return new Limits(
                TYPES,
                /* firstQpn= */ 17,
                /* qps= */ MILLION - 16,
                /* requests= */ MILLION,
                /* sges= */ 32,
                /* inlineBytes= */ 512,
                /* completions= */ 32_767,
                /* regions= */ MILLION / 2 - 1,
                /* windows= */ MILLION / 2 - 1,
                /* addresses= */ 32_767,
                /* srqRequests= */ MILLION,
                /* srqSges= */ 27,
                /* pkeys= */ 1,
                /* readsAndAtomics= */ 128,
                /* messageBytes= */ 1L << 31,
                /* unacknowledgedPsns= */ 128,
                /* packetsPerAck= */ 64,
                portMtu(networkMtu),
                networkMtu);
    }

    /** The driver of 2016, just after its CQs grew to 32K entries. It had no memory windows. */
    public static Limits of2016(int networkMtu) {
        return new Limits(
                TYPES,
                /* firstQpn= */ 17,
                /* qps= */ 65_536,
                /* requests= */ 16_384,
                /* sges= */ 32,
                /* inlineBytes= */ 400,
                /* completions= */ 32_767,
                /* regions= */ 2048,
                /* windows= */ 0,
                /* addresses= */ 100,
                /* srqRequests= */ 16_384,
                /* srqSges= */ 27,
                /* pkeys= */ 64,
                /* readsAndAtomics= */ 128,
                /* messageBytes= */ 1 << 23,
                /* unacknowledgedPsns= */ 128,
                /* packetsPerAck= */ 64,
                portMtu(networkMtu),
                networkMtu);
    }
}
