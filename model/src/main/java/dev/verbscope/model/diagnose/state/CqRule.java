package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import java.util.List;

/** A CQ that is at least seven eighths full. */
public final class CqRule implements Rule {
    @Override
    public void check(Inquiry inquiry) {
        List<ObjectState> full = inquiry.all(ObjectKind.CQ).stream()
                .filter(cq -> size(cq) > 1 && 8 * depth(cq) >= 7 * size(cq))
                .toList();
        if (!full.isEmpty()) {
            inquiry.report(Finding.of("cq.nearly-full", Severity.WARNING, Gathered.are(full, "CQ") + " near overrun")
                    .fact("A completion that finds its CQ full is lost, and raises IBV_EVENT_CQ_ERR.")
                    .cause("The program has stopped polling it, or polls too seldom.")
                    .cause("It is smaller than the queues that complete into it.")
                    .next("Make it as large as those queues together, or signal fewer requests.")
                    .evidence(
                            Gathered.evidence(full, Keys.DEPTH, cq -> depth(cq) + " of " + size(cq) + " entries wait"))
                    .example("cq-overrun"));
        }
    }

    private static long size(ObjectState cq) {
        return cq.attributes().number(Keys.CQ_SIZE).orElse(0);
    }

    private static long depth(ObjectState cq) {
        return cq.gauges().number(Keys.DEPTH).orElse(0);
    }
}
