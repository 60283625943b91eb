package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What mends pasted text must leave alone a text that only resembles it. */
class CleanTextTest {
    private static final String LISTING = """
            link rxe0/1 state DOWN physical_state DISABLED netdev eth0
            link rxe0/1 lqpn 1 type GSI state RTS sq-psn 0 path-mig-state MIGRATED pdn 3 comm [ib_core]
            """;
    private static final String CQE =
            "00000000 00000000 00000000 00000000\n".repeat(3) + "00000000 00008813 100002a7 001f44d2\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "As you see, the sq-psn never moves.",
                "the sq-psn never moves",
                "The QP with lqpn 17 is stuck, and link rxe0/1 state is down.",
                "$ ls /sys/class/infiniband/rxe0\nfw_ver  node_guid  ports  sys_image_guid  uevent",
                "\nThen I ran ib_write_bw 192.0.2.1 on the client.",
                "Try rdma res show qp link rxe0/1 lqpn 1 next.",
                "driver: link_downed 1",
                "ps aux",
                "\npid 1234"
            })
    void proseAfterAListingIsNoPartOfIt(String prose) {
        assertThat(Invocation.withInput(LISTING + prose + "\n", "export", "-", "--as", "objects"))
                .isEqualTo(Invocation.withInput(LISTING, "export", "-", "--as", "objects"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cqe of qp 000120 ", "node1 app 1700000000 ", "E0102 10:00:01.123456 123450 "})
    void aNumberBeforeEveryRowIsNoOffset(String prefix) {
        assertThat(bytes(CQE.replaceAll("(?m)^", prefix))).containsExactly(CQE.replaceAll("\\s", ""));
    }

    @Test
    void proseThatNamesAToolDoesNotSettleTheByteOrder() {
        assertThat(bytes("# od is not installed, so this is the library's:\n" + CQE))
                .containsExactly(CQE.replaceAll("\\s", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"od -An -tu4 f\n 3735928559", "od -An -tu1 f\n  10  20  30  40", "xxd -v\n20220114"})
    void decimalNumbersAfterACommandAreNoDump(String session) {
        assertThat(Invocation.withInput("$ " + session + "\n", "decode", "-").err())
                .contains("no hex dump was found");
    }

    @Test
    void aLoggersLevelIsNoHost() {
        String log = "2027-01-02 10:00:01 ERROR app[12]: mlx5: h: got completion with error:\n";

        assertThat(Invocation.withInput(log, "export", "-", "--as", "objects").out())
                .contains("host/mlx5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"~", "`", "<pre>", "{code}"})
    void aVeryLongRunOfFencesIsJustText(String fence) {
        String text = "```\nx" + fence.repeat(20_000) + "x\n";

        assertThat(Invocation.withInput(text, "explain", "-").out()).contains("no known RDMA message");
    }

    private static List<String> bytes(String text) {
        return Invocation.withInput(text, "decode", "--json", "-")
                .documents()
                .getFirst()
                .findValuesAsString("hex");
    }
}
