package dev.verbscope.model.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.verbs.Mtu;
import dev.verbscope.model.verbs.QpField;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
    static Stream<List<String>> mistakes() {
        return Stream.of(
                List.of(
                        "ops:\n  - {op: run}\n  - {op: post_send, lenght: 3}",
                        "line 3: unknown key 'lenght' in post_send; did you mean length?"),
                List.of("ops:\n  - op: post_snd", "line 2: unknown op 'post_snd'; did you mean post_send?"),
                List.of("setup:\n  qp_tpye: UD", "line 2: unknown key 'qp_tpye' in setup; did you mean qp_type?"),
                List.of("setup:\n  lnik: {loss: 0.1}", "line 2: unknown key 'lnik' in setup; did you mean link?"),
                List.of("setup:\n  a:\n    attrs: {timeout: 256}", "line 3: timeout must be from 0 to 255, not '256'"),
                List.of(
                        "setup:\n  a: {attrs: {path_mtu: 1500}}",
                        "line 2: unknown path_mtu '1500'; expected 256, 512, 1024, 2048 or 4096"),
                List.of(
                        "ops:\n  - {op: post_send, side: c}",
                        "line 2: there is no side named 'c'; the setup has a and b"),
                List.of("ops:\n  - {op: post_send, length: many}", "line 2: length must be a number, not 'many'"),
                List.of("ops:\n  - {op: post_send, qp: 1}", "line 2: qp must be from 0 to 0, not '1'"),
                List.of("ops:\n  - {op: post_srq_recv}", "line 2: b has no SRQ; give it 'srq: {}' in the setup"),
                List.of("ops: []\nOps: []", "line 2: 'ops' is given twice"),
                List.of("ops:\n  - {op:run}", "line 2: YAML needs a space after each colon"),
                List.of(
                        "ops:\n  - {op: post_send, length: 4MB}",
                        "line 2: length must be a number, or a size in KiB, MiB or GiB"),
                List.of(
                        "setup:\n  s: {copies: 65, mrs: [{length: 1 GiB}]}",
                        "line 2: a scenario's regions may have at most 64 GiB"),
                List.of("[  1.5] rdma_rxe: loaded", "line 1: not a scenario"),
                List.of("ops:\n  - run", "line 2: an operation looks like {op: run}"),
                List.of("ops:\n  - {op: run\n  - {op: run}", "line 3: not valid YAML"),
                List.of("{\"ops\": [\n{\"op\": \"run\"}\n{\"op\": \"run\"}]}", "line 3: not valid JSON"),
                List.of(
                        "ops:\n  - {op: repeat, times: 1000000, ops: [{op: repeat, times: 1000000, ops: [{op: run}]}]}",
                        "line 2: with its repetitions"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeGetsItsLineAndCause(List<String> textAndMessage) {
        assertThatThrownBy(() -> Scenario.parse(textAndMessage.getFirst()))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(textAndMessage.getLast());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ops:\n- {op: post_send, opcode: RDMA_WRITE, length: 4096}",
                "\ufeffOps:\r\n\r\n  - Op: POST_SEND\r\n    opcode: ibv_wr_rdma_write\r\n    LENGTH: 0x1000\r\n",
                "Try this:\n```yaml\n  ops: [{op: post_send, side: A, opcode: rdma_write, length: 4 KiB}]\n```\nThanks!",
                "{\n\t\"ops\": [{\"op\": \"post_send\", \"wrs\": [{\"opcode\": \"RDMA_WRITE\", \"sges\": [{\"length\": 4096}]}]}]\n}",
                "---\nops: [{op:\u00a0post_send, opcode: RDMA_WRITE, length: 4_096}]\n---\n"
            })
    void everySpellingOfAWriteMeansTheSame(String text) {
        assertThat(Scenario.resembles(text)).isTrue();
        assertThat(Scenario.parse(text).ops().getFirst().action())
                .isEqualTo(Scenario.parse("ops: [{op: post_send, opcode: RDMA_WRITE, length: 4096}]")
                        .ops()
                        .getFirst()
                        .action());
    }

    @Test
    void constantsMayBeWrittenAsInC() {
        Side a = Scenario.parse("setup: {a: {attrs: {path_mtu: IBV_MTU_4096,"
                        + " qp_access_flags: IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ}}}")
                .sides()
                .getFirst();
        assertThat(a.attributes().get(QpField.PATH_MTU)).isEqualTo(5);
        assertThat(a.attributes().get(QpField.QP_ACCESS_FLAGS)).isEqualTo(2 | 4);
    }

    @Test
    void aPeerGetsOneQpForEachThatConnectsToIt() {
        List<Side> sides =
                Scenario.parse("setup: {s: {copies: 3, qps: 2}, r: {}}").sides();
        assertThat(sides).extracting(Side::name).containsExactly("s1", "s2", "s3", "r");
        assertThat(sides.getLast().peers()).hasSize(6);
        assertThat(sides.get(1).peers()).containsExactly(new Side.QpName(3, 2), new Side.QpName(3, 3));
    }

    @Test
    void whatOneSideLeavesOutFollowsTheOther() {
        Side a = Scenario.parse("setup: {b: {attrs: {path_mtu: 4096, rq_psn: 7}}}")
                .sides()
                .getFirst();
        assertThat(a.name()).isEqualTo("a");
        assertThat(Mtu.bytes(a.attributes().get(QpField.PATH_MTU))).isEqualTo(4096);
        assertThat(a.attributes().get(QpField.SQ_PSN)).isEqualTo(7);
    }

    @Property(tries = 400, seed = "1")
    void damagedTextIsEitherReadOrRefusedWithAMessage(@ForAll long seed) {
        var random = new Random(seed);
        var text = new StringBuilder("""
                setup: {qp_type: RC, link: {loss: 0.1}, a: {mws: [w], attrs: {dest_qp_num: "b:0"}}, b: {srq: {}, recv_cq: shared}}
                ops:
                  - {op: post_send, opcode: BIND_MW, bind: {mw: w}}
                  - {op: repeat, times: 2, ops: [{op: store, hex: "00ff"}, {op: post_srq_recv, sges: [{length: 1}]}]}
                """);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() - 8);
            text.replace(
                    at,
                    at + random.nextInt(8),
                    List.of("", " ", "[]", "{}", "-1", "\n", "*", ": ", "null", "1e99", "''")
                            .get(random.nextInt(11)));
        }
        try {
            assertThat(Scenario.parse(text.toString()).sides()).hasSizeGreaterThan(1);
        } catch (InputException e) {
            assertThat(e.line()).as(text + e.getMessage()).isPositive();
        }
    }

    @Test
    void theShippedSchemaIsThatOfTheKeyTable() throws IOException {
        Path shipped = TestData.root().resolve("docs/scenario.schema.json");
        if (Boolean.getBoolean("update")) {
            Files.writeString(shipped, ScenarioSchema.text());
        }
        assertThat(Files.readString(shipped))
                .as("run this test with -Dupdate=true")
                .isEqualTo(ScenarioSchema.text());
    }
}
