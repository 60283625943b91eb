package dev.verbscope.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.layout.Vector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LayoutCommandsTest {
    private static final String KEY =
            "6d5a56da255b0ec24167253d43a38fb0d0ca2bcbae7b30b477cb2da38030f20c6a42b73bbeac01fa";

    @Test
    void layoutsListsEveryLayoutThatHasVectors() {
        JsonNode listed =
                Invocation.run("layouts", "--json").documents().getFirst().get("layouts");
        assertThat(listed.valueStream().map(each -> each.get("id").asString()))
                .containsAll(Vector.all().stream().map(Vector::layout).toList());
        assertThat(Invocation.run("layouts", "rxe").out().lines()).hasSize(4).allMatch(line -> line.startsWith("rxe."));
    }

    @Test
    void oneLayoutIsDescribedWithPositionsAndExplanations() {
        assertThat(Invocation.run("layouts", "irdma.qpc.roce.gen3").out())
                .containsPattern("minrnr_timer +128 \\[4:0] +le64 +min_rnr_timer: how long")
                .contains("WQE: QP_HOST ROCE CTX WQE");
        assertThat(Invocation.run("layouts", "--search", "too_many_rnrs").out()).contains("irdma.aeqe.gen3", "aecode");
        assertThat(Invocation.run("layouts", "--yaml", "rxe.cqe").out()).startsWith("id: rxe.cqe\n");
    }

    @Test
    void anUnknownLayoutSuggestsTheNearest() {
        Invocation run = Invocation.run("layouts", "mlx5.qcp");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("did you mean mlx5.");
    }

    @Test
    void encodeBuildsTheDriversBytes() {
        Vector vector = Vector.of("efa.admin.modify_qp_cmd").getFirst();
        var args = new ArrayList<Object>(List.of("encode", "--layout", vector.layout()));
        vector.fields().forEach((name, value) -> args.add(name + "=" + value));
        assertThat(Invocation.run(args.toArray()).out())
                .isEqualTo(vector.bytes().hex() + "\n");
    }

    @Test
    void encodeCanStartFromGivenBytesAndRefusesWhatDoesNotFit() {
        assertThat(Invocation.run(
                                "encode",
                                "--layout",
                                "mlx4.abi.tso_caps",
                                "--from",
                                "00000100 00000000",
                                "supported_qpts=raw_packet")
                        .out())
                .isEqualTo("0000010000010000\n");
        Invocation run = Invocation.run("encode", "--layout", "rxe.cqe", "sl=256");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("sl: 0x100 does not fit in 8 bits");
    }

    @Test
    void rssGivesThePublishedHashAndItsQueue() {
        assertThat(Invocation.run(
                                "rss", "--key", KEY, "--queues", 16, "tcp", "66.9.149.187:2794", "161.142.100.80:1766")
                        .out())
                .startsWith("hash 0x51ccc178, queue 8 of 16");
        String context = "0300000000000000" + "0100000000000000" + KEY + "0000000000000000";
        assertThat(Invocation.run("rss", "--context", context, "tcp", "66.9.149.187:2794", "161.142.100.80:1766")
                        .out())
                .startsWith("hash 0x323e8fc2\n");
    }
}
