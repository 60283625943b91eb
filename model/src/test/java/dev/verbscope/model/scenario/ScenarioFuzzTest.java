package dev.verbscope.model.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.lesson.Lesson;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScenarioFuzzTest {
    private static final List<byte[]> SAMPLES = Fuzz.texts(Stream.of("""
            setup: {a: {qps: 2, mws: [w]}, b: {srq: {max_wr: 8}}}
            ops:
              - {op: post_srq_recv, side: b, length: 4KiB}
              - {op: post_send, qp: all, opcode: BIND_MW, bind: {mw: w, mr: a0}}
              - {op: repeat, times: 3, ops: [{op: drop, skip: 1}, {op: run, for_us: 2.5}]}
            """, """
            engine: spec
            setup:
              qp_type: UD
              a: {attrs: {qkey: 0x11, dest_qp_num: "b:0"}, mrs: [{name: m, length: 64}]}
            ops:
              - {op: post_send, ud: {qp: b}, flags: [SIGNALED|INLINE], sges: [{mr: m, offset: 8}]}
              - {op: store, mr: m, hex: "00ff"}
            """, """
            {"setup": {"link": {"loss": 0.1, "seed": 1}, "s": {"copies": 2, "peer": "r"}, "r": {"recv_cq": "shared"}},
             "ops": [{"op": "modify_qp", "side": "s1", "state": "RTS", "attrs": {"path_mtu": 256}},
              {"op": "post_send", "wrs": [{"opcode": "ATOMIC_CMP_AND_SWP", "swap": "ff", "wr_id": 7}]}],
             "interrupts": [{"op": "reorder", "behind": 2, "after_ops": 1}]}
            """, """
            lesson: {title: Loss, point: {view: rings, side: a}}
            ops:
              - {op: poll, max: 1, say: Look.}
              - op: run
                ask: {question: Why, choices: [A, B], answer: 2, proof: nak == RNR}
            """));

    @Test
    void scenariosAndLessons() {
        SAMPLES.forEach(sound -> Lesson.of(Scenario.parse(new String(sound, UTF_8))));
        Fuzz.run("scenarios", 500, 64, mutator -> {
            Scenario scenario = Scenario.parse(mutator.string(SAMPLES));
            return Lesson.of(scenario).isPresent() || !scenario.sides().isEmpty();
        });
    }
}
