package dev.verbscope.model.diagnose.wire;

import static dev.verbscope.model.timeline.packet.Symptom.BAD_LENGTH;
import static dev.verbscope.model.timeline.packet.Symptom.BAD_OPCODE_SEQUENCE;
import static dev.verbscope.model.timeline.packet.Symptom.CM_REJECT;
import static dev.verbscope.model.timeline.packet.Symptom.CM_REPEAT;
import static dev.verbscope.model.timeline.packet.Symptom.INVALID_REQUEST_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.MTU_MISMATCH;
import static dev.verbscope.model.timeline.packet.Symptom.PSN_MISMATCH;
import static dev.verbscope.model.timeline.packet.Symptom.REMOTE_ACCESS_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.REMOTE_OPERATION_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.RNR_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.RNR_UNRESOLVED;
import static dev.verbscope.model.timeline.packet.Symptom.UNANSWERED;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.advice.Advice;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.Symptom;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.wire.Aeth;
import java.util.List;

/** What the ends did wrong: requests refused or never answered, and packets that break the protocol. */
final class RefusalRules {
    private final Traffic traffic;

    RefusalRules(Traffic traffic) {
        this.traffic = traffic;
    }

    void check() {
        // Any other source has the completion that such a NAK leads to, and a finding for that.
        if (traffic.capture) {
            fatal(REMOTE_ACCESS_NAK, "wire.remote-access", "a remote access error", "REM_ACCESS_ERR");
            fatal(INVALID_REQUEST_NAK, "wire.invalid-request", "an invalid request", "REM_INV_REQ_ERR");
            fatal(REMOTE_OPERATION_NAK, "wire.remote-operation", "a remote operational error", "REM_OP_ERR");
        }
        if (traffic.any(UNANSWERED)) {
            boolean never = traffic.examples(UNANSWERED).stream()
                    .allMatch(event -> event.fields().get(WireKeys.ANSWERS) == null);
            String summary =
                    traffic.count("QP", UNANSWERED) + " got no answer" + (never ? " that the capture shows" : "");
            var finding = traffic.finding("wire.unanswered", summary, UNANSWERED)
                    .fact("The same request was sent at least three times, and the capture ends with no answer to it.");
            leadsTo(finding, "Once retry_cnt is used up", "RETRY_EXC_ERR", earlierAnswers());
            if (never) {
                finding.cause("The capture holds only one direction, and so lacks the answers.");
            }
            traffic.inquiry.report(finding);
        }
        if (traffic.any(RNR_NAK)) {
            notReady();
        }
        disagreements();
        violations();
        connections();
    }

    /** What the answers before rule out, if that is the same for every QP. */
    private Values earlierAnswers() {
        List<String> kinds = traffic.examples(UNANSWERED).stream()
                .map(event -> event.fields().text(WireKeys.ANSWERS).orElse(""))
                .distinct()
                .toList();
        return kinds.size() != 1 || kinds.getFirst().isEmpty()
                ? Values.NONE
                : Values.of(WireKeys.ANSWERS, Value.text(kinds.getFirst()));
    }

    private void fatal(Symptom symptom, String id, String what, String status) {
        if (traffic.any(symptom)) {
            var finding = traffic.finding(id, traffic.count("NAK", symptom) + " for " + what, symptom);
            traffic.inquiry
                    .timeline()
                    .event(traffic.examples(symptom).getFirst().cause())
                    .ifPresent(request -> finding.evidence(Evidence.of(request).saying(refused(request))));
            traffic.inquiry.report(leadsTo(finding, "On such a NAK", status, Values.NONE));
        }
    }

    private static String refused(Event request) {
        Values fields = request.fields();
        return "the refused request: " + request.summary()
                + fields.text("reth.va").map(address -> ", address " + address).orElse("")
                + fields.text("reth.r_key").map(key -> ", rkey " + key).orElse("");
    }

    private static Finding.Builder leadsTo(Finding.Builder finding, String when, String status, Values known) {
        Advice advice = Advice.completion(status, known);
        return finding.fact(when + " the request completes with IBV_WC_" + status + " and its QP enters ERR.")
                .causes(advice.causes())
                .next(advice.nextSteps())
                .example(advice.example());
    }

    private void notReady() {
        var finding = traffic.finding(
                        "wire.rnr", "The receiver was not ready: " + traffic.count("RNR NAK", RNR_NAK), RNR_NAK)
                .fact("A send, or a write with immediate data, arrived when no receive was posted.");
        traffic.examples(RNR_NAK).stream()
                .flatMapToLong(nak -> nak.fields().number(Keys.SYNDROME).stream())
                .findFirst()
                .ifPresent(syndrome -> finding.fact(
                        "The responder asks for a wait of " + Quantities.duration(Aeth.rnrNanos((int) syndrome))
                                + " (min_rnr_timer " + (syndrome & 31) + ")."));
        if (traffic.tally.rnrNanos > 0) {
            finding.fact("Senders stalled for " + Quantities.duration(traffic.tally.rnrNanos) + " in all.");
        }
        if (traffic.any(RNR_UNRESOLVED)) {
            finding.fact(traffic.were("QP", RNR_UNRESOLVED)
                            + " still being refused when the capture ends. Once rnr_retry"
                            + " is used up, unless it is 7, the request completes with IBV_WC_RNR_RETRY_EXC_ERR.")
                    .evidence(traffic.evidence(RNR_UNRESOLVED));
        }
        Advice advice = Advice.completion("RNR_RETRY_EXC_ERR", Values.NONE);
        traffic.inquiry.report(finding.causes(advice.causes())
                .next(advice.nextSteps())
                .example(traffic.any(RNR_UNRESOLVED) ? advice.example() : "rnr"));
    }

    private void disagreements() {
        if (traffic.any(PSN_MISMATCH)) {
            traffic.inquiry.report(
                    traffic.finding("wire.psn-mismatch", "The two ends disagree about the PSN", PSN_MISMATCH)
                            .fact(
                                    "The responder answers with PSNs that the requester has not sent, so the requester gets nowhere.")
                            .cause("One end's rq_psn was not set to the other's sq_psn.")
                            .cause("One QP was reset and connected again, and the other was not.")
                            .next("Print both ends' sq_psn and rq_psn where they call ibv_modify_qp.")
                            .example("psn-mismatch"));
        }
        if (traffic.any(MTU_MISMATCH)) {
            traffic.inquiry.report(traffic.finding("wire.mtu-mismatch", "The two ends use different MTUs", MTU_MISMATCH)
                    .fact("The two directions of a connection cut their messages into packets of different sizes.")
                    .cause("Each end set path_mtu from its own port, not from the smaller of the two.")
                    .next("Compare active_mtu in ibv_devinfo on both hosts, and the path_mtu that each QP is given.")
                    .example("mtu-mismatch"));
        }
    }

    private void violations() {
        String reused = "The QP was reset in the middle of a message, or two senders use one destination QP.";
        if (traffic.any(BAD_OPCODE_SEQUENCE)) {
            String summary = "A bad opcode sequence in " + traffic.count("packet", BAD_OPCODE_SEQUENCE);
            traffic.inquiry.report(traffic.finding("wire.opcode-sequence", summary, BAD_OPCODE_SEQUENCE)
                    .fact("A message is one Only packet, or First, any Middle and Last of one kind. With no PSN missing"
                            + " between them, these packets do not continue or begin one.")
                    .causes(List.of(reused, "The sender's driver or firmware is at fault."))
                    .next("Look at the packet before each, and at what the sender's QP was doing then."));
        }
        if (traffic.any(BAD_LENGTH)) {
            traffic.inquiry.report(traffic.finding(
                            "wire.length", "A wrong length in " + traffic.count("packet", BAD_LENGTH), BAD_LENGTH)
                    .fact(
                            "A packet must hold its opcode's headers, First and Middle packets must be as long as the path"
                                    + " MTU, and a write must carry the length that its RETH announces.")
                    .causes(List.of("The sender's driver or firmware is at fault.", reused))
                    .next("Compare the payload with path_mtu and reth.dmalen."));
        }
    }

    private void connections() {
        if (traffic.any(CM_REJECT)) {
            var finding =
                    traffic.finding("wire.cm-reject", traffic.were("connection", CM_REJECT) + " rejected", CM_REJECT);
            traffic.examples(CM_REJECT).stream()
                    .flatMap(event -> event.fields().text(WireKeys.CM_REASON).stream())
                    .distinct()
                    .forEach(reason -> finding.fact("The reason given is IB_CM_REJ_" + reason + ".")
                            .cause(rejected(reason)));
            traffic.inquiry.report(
                    finding.next("Check what listens on the other host (rdma resource show cm_id), and read its log."));
        }
        if (traffic.any(CM_REPEAT)) {
            String summary = traffic.were("connection message", CM_REPEAT) + " repeated";
            traffic.inquiry.report(traffic.finding("wire.cm-repeat", summary, CM_REPEAT)
                    .fact("The connection manager sent the same message again, having had no answer in time.")
                    .cause(
                            "It does not reach the peer's RDMA device: a wrong GID or VLAN, or a firewall on UDP port 4791.")
                    .cause("The peer's program is slow to accept.")
                    .next("Capture on the other host, and try rping between the two."));
        }
    }

    private static String rejected(String reason) {
        return switch (reason) {
            case "INVALID_SERVICE_ID" -> "Nothing listens on that port or service.";
            case "CONSUMER_DEFINED" -> "The listening program itself refused, or it ended.";
            case "STALE_CONN" -> "The peer still has a connection to that QP number, from before a restart.";
            case "TIMEOUT" -> "The other end gave up waiting.";
            case "INVALID_GID" -> "The peer's port does not have the GID that was asked for.";
            default -> "The peer's connection manager cannot meet the request.";
        };
    }
}
