package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A QP in an error state, or stuck on its way to RTS. RTR is not stuck: a QP that only receives may stay there. */
public final class QpRule implements Rule {
    @Override
    public void check(Inquiry inquiry) {
        // An earlier finding has the error that put a QP there, which says more than its state does.
        Set<ObjectId> explained = inquiry.findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .flatMap(finding -> finding.evidence().stream())
                .filter(evidence -> evidence.object() != null)
                .map(Evidence::object)
                .collect(Collectors.toSet());
        List<ObjectState> failed = in(inquiry, "ERR", "SQE").stream()
                .filter(qp -> !explained.contains(qp.id()))
                .toList();
        if (!failed.isEmpty()) {
            failed(inquiry, failed);
        }
        List<ObjectState> early = in(inquiry, "RESET", "INIT");
        if (!early.isEmpty()) {
            inquiry.report(Finding.of("qp.not-ready", Severity.WARNING, Gathered.are(early, "QP") + " still before RTR")
                    .fact(
                            "A QP in RESET or INIT neither sends nor receives, and a peer that sends to it gets no answer.")
                    .cause("The program is waiting for its peer's address, QP number and PSN.")
                    .cause("ibv_modify_qp to RTR failed, and its result was not checked.")
                    .cause("The program keeps spare QPs, which is harmless.")
                    .next("Look again in a moment; if it is still so, see where the process is waiting.")
                    .evidence(Gathered.evidence(early, Keys.STATE, qp -> "state " + Gathered.state(qp))));
        }
    }

    private static void failed(Inquiry inquiry, List<ObjectState> qps) {
        List<ObjectState> shown = qps.stream().limit(Gathered.MOST_EVIDENCE).toList();
        Set<ObjectId> ids = shown.stream().map(ObjectState::id).collect(Collectors.toSet());
        Map<ObjectId, Event> entered = new HashMap<>();
        inquiry.scan(EventMask.of(EventKind.STATE_CHANGE), event -> {
            if (event.subject() != null && ids.contains(event.subject())) {
                entered.put(event.subject(), event);
            }
            return true;
        });
        boolean all = qps.stream().allMatch(qp -> Gathered.state(qp).equals("ERR"));
        var finding = Finding.of(
                        "qp.error", Severity.ERROR, Gathered.are(qps, "QP") + (all ? " in ERR" : " in an error state"))
                .fact("Such a QP sends nothing more, and its send requests complete with IBV_WC_WR_FLUSH_ERR.");
        for (ObjectState qp : shown) {
            Event change = entered.get(qp.id());
            if (change == null) {
                finding.evidence(Gathered.evidence(List.of(qp), Keys.STATE, _ -> "state " + Gathered.state(qp)));
            } else {
                finding.evidence(change);
            }
        }
        List<String> reasons = entered.values().stream()
                .flatMap(change -> change.fields().text(Keys.REASON).stream())
                .distinct()
                .sorted()
                .toList();
        reasons.forEach(reason -> finding.fact("Reason given: " + reason + (reason.endsWith(".") ? "" : ".")));
        finding.next("To use it again, move it to RESET and connect it afresh.");
        if (!Gathered.simulated(inquiry)) {
            finding.cause("A work request failed, here or at the peer.")
                    .cause("The program or the connection manager put it there to disconnect, which is harmless.")
                    .next(
                            "Find the first completion whose status is not a flush, and the kernel's messages from that time.");
        }
        inquiry.report(finding.example("flush"));
    }

    private static List<ObjectState> in(Inquiry inquiry, String... states) {
        List<String> wanted = List.of(states);
        return inquiry.all(ObjectKind.QP).stream()
                .filter(qp -> wanted.contains(Gathered.state(qp)))
                .toList();
    }
}
