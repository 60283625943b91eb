package dev.verbscope.backends.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.scenario.Scenario;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.verbs.Verbs;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What makes a long run quick must not show in its result. */
class ShortcutsTest {
    @ParameterizedTest
    @CsvSource({"rxe, RC", "rxe, UC", "spec, RC", "irdma, RC", "efa, SRD"})
    void aStrideOfTheFirstPassEndsWhereAReplayInSingleStepsDoes(String engine, String type) {
        for (int seed = 0; seed < 8; seed++) {
            Scenario scenario = Scenario.parse(traffic(new Random(seed), type));
            var quick = new Run(scenario, Engine.named(engine, 0), false);
            var slow = new Run(scenario, Engine.named(engine, 0), false);
            slow.world.watch(Long.MAX_VALUE, new Replay(slow, 0, 0, EventMask.of(), _ -> true));
            int strides = 0;
            int steps = 0;
            for (; quick.player.stride(); strides++) {
                if (quick.player.moment().isEmpty()) {
                    continue;
                }
                while (!slow.player.moment().equals(quick.player.moment())) {
                    assertThat(slow.player.step()).as("seed %d", seed).isTrue();
                    steps++;
                }
                assertThat(slow.world.events()).isEqualTo(quick.world.events());
                assertThat(slow.world.now()).isEqualTo(quick.world.now());
                assertThat(Change.between(
                                new WorldState(slow.world, new Directory()),
                                new WorldState(quick.world, new Directory())))
                        .as("seed %d at %s", seed, quick.player.moment())
                        .isEmpty();
            }
            assertThat(strides).isLessThan(steps);
        }
    }

    /** The first store makes the page the sender's own, and with none it is one that packets only borrow. */
    @ParameterizedTest
    @ValueSource(strings = {"{op: note}", "{op: store, offset: 4000, hex: aa}"})
    void aPacketKeepsThePayloadThatItLeftWith(String before) {
        Finished played = Finished.on("rxe", """
                ops:
                  - %s
                  - {op: post_send, opcode: RDMA_WRITE, length: 3000}
                  - {op: store, offset: 1500, hex: ffff}
                  - {op: run}
                """.formatted(before));
        Bytes arrived = played.named(Long.MAX_VALUE, "b0").memory();
        for (int at = 0; at < 3000; at++) {
            assertThat(arrived.get(at)).isEqualTo((1 + at) % Verbs.PATTERN);
        }
    }

    /** Long messages both ways, at odd places in memory, with faults that fall in the middle of a run. */
    private static String traffic(Random random, String type) {
        var ops = new StringJoiner(", ");
        for (int round = 0; round < 4; round++) {
            for (int request = random.nextInt(3); request >= 0; request--) {
                String opcode = type.equals("UC") || random.nextInt(3) > 0 ? "RDMA_WRITE" : "RDMA_READ";
                ops.add("{op: post_send, side: %s, opcode: %s, offset: %d, length: %d}"
                        .formatted(
                                random.nextBoolean() ? "a" : "b",
                                opcode,
                                random.nextInt(9000),
                                20_000 + random.nextInt(30_000)));
            }
            ops.add("{op: post_recv, side: b, length: 8000}, {op: post_send, length: 8000}");
            ops.add("{op: %s, packet: %d}"
                    .formatted(random.nextBoolean() ? "duplicate" : "corrupt", 60 * round + random.nextInt(60)));
            ops.add(random.nextInt(4) == 0 ? "{op: run, for_us: 3}" : "{op: run}");
        }
        return "setup: {qp_type: %s%s}\nops: [%s]\n"
                .formatted(type, random.nextInt(3) == 0 ? ", link: {loss: 0.01}" : "", ops);
    }
}
