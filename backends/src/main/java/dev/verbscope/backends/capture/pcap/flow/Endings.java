package dev.verbscope.backends.capture.pcap.flow;

import static dev.verbscope.backends.capture.pcap.flow.Flow.NONE;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.wire.Aeth;

/** What can be said of a flow only because the capture has ended. */
final class Endings {
    private Endings() {}

    /** Whether there may be anything to say. */
    static boolean open(Flow flow) {
        return flow.hasRequested()
                && (flow.retries > 0
                        || flow.nak != null
                        || (flow.responseGaps != null && flow.responseGaps.isOpen())
                        || flow.filled > 0
                        || !flow.holes.isEmpty()
                        || flow.acknowledged > flow.highest);
    }

    static void settle(Ledger ledger, Flow flow) {
        // One quick repeat may be a copy, behind a NAK for what was sent before the capture began.
        boolean persists = flow.retries > 1 || (flow.retries > 0 && flow.timeoutsInARow > 0);
        if (persists && flow.strayPsn != NONE) {
            ledger.emit(ledger.conclude(Symptom.PSN_MISMATCH, flow, flow.strayPsn, 1)
                    .causedBy(flow.retryEvent));
            return;
        }
        if (flow.acknowledged > flow.highest) {
            flow.holes = flow.holes.with(flow.highest, flow.acknowledged);
        }
        Answers.settleHoles(ledger, flow, flow.acknowledged, Event.NO_CAUSE);
        if (flow.filled > 0) {
            Repeats.settleFilled(ledger, flow, Symptom.LOST_BEFORE);
        }
        if (flow.responseGaps != null) {
            flow.responseGaps.end(ledger, flow);
        }
        if (flow.state == QpState.ERR) {
            return;
        }
        if (flow.nak == Aeth.Nak.RNR && flow.acknowledged <= flow.nakPsn) {
            ledger.emit(ledger.conclude(Symptom.RNR_UNRESOLVED, flow, flow.nakPsn, 1)
                    .causedBy(flow.nakEvent));
        } else if (flow.retries > 1
                && flow.timeoutsInARow > 1
                && flow.nak == null
                && flow.acknowledged <= flow.retryPsn) {
            ledger.emit(
                    ledger.conclude(Symptom.UNANSWERED, flow, flow.retryPsn, 1).causedBy(flow.retryEvent));
        }
    }
}
