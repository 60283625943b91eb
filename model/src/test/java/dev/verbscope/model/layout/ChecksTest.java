package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Bytes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChecksTest {
    private static final String GEN3 = "irdma.qpc.roce.gen3";
    private static final String A =
            "ipv4=1 local_ip=10.0.0.1 dest_ip=10.0.0.2 destportnum=4791 sndmss=1024 ttl=64 destqp=20"
                    + " psnnxt=100 psnuna=100 psnmax=100 epsn=500 ordsize_gen3=4";
    private static final String B =
            "ipv4=1 local_ip=10.0.0.2 dest_ip=10.0.0.1 destportnum=4791 sndmss=1024 ttl=64 destqp=10"
                    + " psnnxt=500 psnuna=500 psnmax=500 epsn=100 ordsize_gen3=4";

    private static List<String> messages(List<Concern> concerns) {
        return concerns.stream()
                .filter(each -> each.level() == Concern.Level.WARNING)
                .map(Concern::message)
                .toList();
    }

    @Test
    void aSoundContextAndASoundConnectionGiveNoWarning() {
        assertThat(Checks.of(Structures.of(GEN3, A))).isEmpty();
        assertThat(messages(Checks.connection(Structures.of(GEN3, A), Structures.of(GEN3, B))))
                .isEmpty();
    }

    @Test
    void contradictionsUnknownValuesAndReservedBitsAreFound() {
        Decoded context = Structures.of(GEN3, A + " dcqcnenable=1 timelyenable=1 irdsize_gen3=15");
        Bytes bytes = context.bytes().with(250, new byte[] {0x40});
        assertThat(messages(Checks.of(context.layout().decode(bytes))))
                .satisfiesExactly(
                        message -> assertThat(message).contains("More than one congestion control"),
                        message -> assertThat(message).startsWith("irdsize_gen3 is 15"),
                        message -> assertThat(message).contains("byte 250 (0x40)"));
    }

    @Test
    void missingBytesAreNotTakenForZeros() {
        Decoded context = Structures.of(GEN3, A);
        assertThat(Checks.of(context.layout().decode(context.bytes().slice(0, 24))))
                .isEmpty();
    }

    @Test
    void everyMismatchBetweenTheEndsIsNamed() {
        Decoded b = Structures.of(
                GEN3,
                "ipv4=1 local_ip=10.0.0.9 dest_ip=10.0.0.1 sndmss=4096 destqp=11 psnnxt=500 epsn=101 ordsize_gen3=16");
        var concerns = Connection.check(
                new Connection.End("a", Structures.of(GEN3, A), Map.of(Role.QPN, 10L)),
                new Connection.End("b", b, Map.of(Role.QPN, 20L)));
        assertThat(messages(concerns))
                .satisfiesExactly(
                        message -> assertThat(message).startsWith("a's path MTU is 1024, but b's is 4096"),
                        message -> assertThat(message).isEqualTo("a sends to 10.0.0.2, but b's address is 10.0.0.9."),
                        message -> assertThat(message).startsWith("a will send PSN 100 next, but b expects 101"),
                        message -> assertThat(message).isEqualTo("b sends to QP 11, but a is QP 10."),
                        message -> assertThat(message)
                                .startsWith("b may have 16 reads and atomics outstanding, but a has room for 4"));
    }

    @Test
    void theEndsMayBeOfDifferentDrivers() {
        Decoded mlx5 = Structures.of(
                "mlx5.qpc", "state=RTS mtu=3 rgid=10.0.0.1 next_send_psn=503 next_rcv_psn=100 log_rra_max=2");
        List<Concern> concerns = Checks.connection(Structures.of(GEN3, A), mlx5);
        assertThat(messages(concerns)).isEmpty();
        assertThat(concerns).anyMatch(each -> each.message().contains("Traffic during or between the two dumps"));
    }

    @Test
    void whatTheBytesHideIsWarnedOfOnlyWhenTheRequestIsKnown() {
        Decoded context = Structures.of(GEN3, A + " minrnr_timer=13 irdsize_gen3=0");
        assertThat(Checks.of(context)).isEmpty();
        assertThat(messages(Checks.requested(
                        context,
                        Map.of(Role.MIN_RNR_TIMER, 12L, Role.MAX_DEST_RD_ATOMIC, 4096L, Role.PATH_MTU, 1024L))))
                .satisfiesExactly(
                        message -> assertThat(message).contains("requested as 4096", "silently becomes 4"),
                        message -> assertThat(message).contains("requested as 12", "holds 13", "ORs"));
    }
}
