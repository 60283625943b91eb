package dev.verbscope.model.timeline.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.timeline.RandomTimelines;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConditionFuzzTest {
    private static final List<byte[]> SAMPLES = Fuzz.texts("""
            enters(RTS) && host == b
            wc.status != SUCCESS || (nak == RNR and not retransmission)
            bth.psn in 100..0x200 packet
            changed(ctx.psnnxt) or changed(counter.rcvd_seq_err)
            written(b0, 4096, 64) || written(0x11000000, 4KiB)
            cq.depth >= 30 && !(qp.sq_psn != qp.unacked_psn)
            warning summary ~ "ran out" time < 1.5ms
            kind == state_change, step > 3
            """.lines());

    @Test
    void conditions() {
        Timeline timeline = RandomTimelines.of(1, 10);
        Fuzz.run("conditions", 3000, 16, mutator -> {
            String text = mutator.string(SAMPLES);
            try {
                Condition condition = Condition.parse(text);
                assertThat(Search.before(timeline, 99, condition, 99, Progress.NONE))
                        .isEqualTo(Search.after(timeline, -1, condition, 99, Progress.NONE)
                                .reversed());
                return true;
            } catch (ConditionException e) {
                assertThat(e.position()).isBetween(0, text.length());
                return false;
            }
        });
    }
}
