package dev.verbscope.model.diagnose.wire;

import static dev.verbscope.model.timeline.packet.Symptom.BAD_ICRC;
import static dev.verbscope.model.timeline.packet.Symptom.CNP;
import static dev.verbscope.model.timeline.packet.Symptom.CONGESTION_MARK;
import static dev.verbscope.model.timeline.packet.Symptom.DISCARDED;
import static dev.verbscope.model.timeline.packet.Symptom.DROPPED;
import static dev.verbscope.model.timeline.packet.Symptom.DUPLICATE;
import static dev.verbscope.model.timeline.packet.Symptom.DUPLICATE_OR_RESENT;
import static dev.verbscope.model.timeline.packet.Symptom.DUPLICATE_RESPONSE;
import static dev.verbscope.model.timeline.packet.Symptom.LOST_AFTER;
import static dev.verbscope.model.timeline.packet.Symptom.LOST_BEFORE;
import static dev.verbscope.model.timeline.packet.Symptom.LOST_OR_LATE;
import static dev.verbscope.model.timeline.packet.Symptom.LOST_RESPONSE;
import static dev.verbscope.model.timeline.packet.Symptom.MISSED;
import static dev.verbscope.model.timeline.packet.Symptom.OVERTAKEN;
import static dev.verbscope.model.timeline.packet.Symptom.POSSIBLE_TIMEOUT;
import static dev.verbscope.model.timeline.packet.Symptom.REORDERED;
import static dev.verbscope.model.timeline.packet.Symptom.RESUMED_READ;
import static dev.verbscope.model.timeline.packet.Symptom.RETRANSMITTED;
import static dev.verbscope.model.timeline.packet.Symptom.RNR_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.SEQUENCE_NAK;
import static dev.verbscope.model.timeline.packet.Symptom.SKIPPED;
import static dev.verbscope.model.timeline.packet.Symptom.SPANNED;
import static dev.verbscope.model.timeline.packet.Symptom.TIMEOUT;
import static dev.verbscope.model.timeline.packet.Symptom.TURNED_UP;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.packet.Symptom;
import java.util.List;

/** What the network did to packets: loss, delay, copies, corruption and congestion; and what the capture missed. */
final class LossRules {
    private static final String SWITCH_COUNTERS =
            "Compare the discard and error counters of the switch ports and of both NICs (ethtool -S) before and after a run.";

    private static final List<String> COPIED = List.of(
            "The capture saw one frame twice: with -i any, on a VLAN or bond and on the port under it, or mirrored in and out.",
            "The network made a copy, by flooding or a loop.");

    private final Traffic traffic;

    LossRules(Traffic traffic) {
        this.traffic = traffic;
    }

    void check() {
        if (traffic.any(DROPPED)) {
            dropped(DROPPED, "wire.loss", " lost");
        }
        if (traffic.any(DISCARDED)) {
            dropped(DISCARDED, "wire.discarded", " thrown away on arrival");
        }
        if (traffic.tally.count(LOST_BEFORE, LOST_AFTER, LOST_RESPONSE) > traffic.tally.count(TURNED_UP)) {
            lost();
        }
        if (traffic.any(TIMEOUT, POSSIBLE_TIMEOUT)) {
            timeouts();
        }
        if (traffic.any(BAD_ICRC)) {
            corrupted();
        }
        if (traffic.any(REORDERED, TURNED_UP, OVERTAKEN)) {
            reordered();
        }
        if (traffic.any(DUPLICATE)) {
            duplicated();
        }
        if (traffic.any(DUPLICATE_RESPONSE)) {
            respondedTwice();
        }
        if (traffic.tally.count(RETRANSMITTED, RESUMED_READ) > traffic.tally.count(DUPLICATE)
                || traffic.any(SEQUENCE_NAK)) {
            retransmitted();
        }
        if (traffic.any(MISSED)) {
            missed();
        }
        if (traffic.tally.count(SKIPPED) > traffic.tally.count(MISSED, LOST_BEFORE, REORDERED, SPANNED)) {
            gaps();
        }
        if (traffic.any(CONGESTION_MARK, CNP) || traffic.tally.pauses > 0) {
            congested();
        }
    }

    private void dropped(Symptom how, String id, String what) {
        var finding = traffic.finding(id, traffic.were("packet", how) + what, how);
        traffic.examples(how).stream()
                .flatMap(event -> event.fields().text(Keys.REASON).stream())
                .distinct()
                .forEach(reason -> finding.fact("Reason given: " + reason + (reason.endsWith(".") ? "" : ".")));
        traffic.inquiry.report(
                finding.next("Follow each drop in the Sequence view, to see how the connection recovers."));
    }

    private void lost() {
        Symptom[] losses = {LOST_BEFORE, LOST_AFTER, LOST_RESPONSE};
        long all = traffic.tally.count(losses) - traffic.tally.count(TURNED_UP);
        long doubtful = Math.min(all, traffic.tally.count(LOST_OR_LATE, LOST_AFTER, LOST_RESPONSE));
        // A packet that the capture missed is sent again too, if it follows one that was lost.
        boolean mayBeMissed = traffic.any(MISSED) && traffic.any(LOST_BEFORE);
        long sure = mayBeMissed ? 0 : all - doubtful;
        String summary = sure > 0
                ? "at least " + Traffic.were(sure, "packet") + " lost in the network"
                : Traffic.were(all, "packet") + " lost in the network" + (doubtful > 0 ? ", or only late" : "")
                        + (mayBeMissed ? ", or missed by the capture" : "");
        if (sure > 0 && doubtful > 0) {
            summary += ", and " + Quantities.grouped(doubtful) + " more lost or late";
        }
        var finding = traffic.finding("wire.loss", summary, losses);
        if (traffic.any(LOST_BEFORE)) {
            finding.fact(traffic.were("packet", LOST_BEFORE) + " missing from the sequence and then sent again, so lost"
                    + (traffic.any(TURNED_UP, LOST_OR_LATE) ? " or delayed" : "")
                    + " between the sender and the capture point"
                    + (mayBeMissed ? ", unless the capture missed them." : "."));
        }
        if (traffic.any(TURNED_UP)) {
            finding.fact("Of those, " + traffic.were("packet", TURNED_UP) + " only late, and turned up afterwards.");
        }
        if (traffic.any(LOST_OR_LATE)) {
            finding.fact("For " + traffic.count("packet", LOST_OR_LATE)
                    + ", no IP id tells a late original from its retransmission.");
        }
        if (traffic.any(LOST_AFTER)) {
            finding.fact(
                    traffic.were("packet", LOST_AFTER) + " seen and yet asked for by a sequence NAK, so lost (or"
                            + " overtaken) between the capture point and the responder. A NAK names only the first of a burst.");
        }
        if (traffic.any(LOST_RESPONSE)) {
            finding.fact(traffic.were("answer", LOST_RESPONSE) + " seen and yet the request was repeated, so lost (or"
                    + " late) between the capture point and the requester.");
        }
        finding.fact("More may have been lost: the last packets of a burst, or of a retransmission, leave no gap.")
                .cause("A switch or NIC buffer overflowed, as happens without PFC or ECN for this priority.")
                .cause("A damaged cable or transceiver makes a port discard frames.")
                .cause("A filter or a rate limiter on the path drops them.");
        if (doubtful > 0) {
            finding.fact("This capture cannot tell loss from reordering or delay for " + Words.count(doubtful, "packet")
                            + ".")
                    .cause("They were only late: one connection is spread over several paths, or a queue held them.");
        }
        traffic.inquiry.report(finding.next(SWITCH_COUNTERS)
                .next("Check that PFC and ECN are on for the priority that this traffic has, at every hop.")
                .next("Capture at the other end too, to narrow the place.")
                .example(traffic.any(LOST_BEFORE, LOST_AFTER) ? "lost-packet" : "lost-ack"));
    }

    private void timeouts() {
        String summary = traffic.any(TIMEOUT)
                ? "expired " + traffic.atLeast() + traffic.times(TIMEOUT)
                : "may have expired " + traffic.times(POSSIBLE_TIMEOUT);
        if (traffic.any(TIMEOUT) && traffic.any(POSSIBLE_TIMEOUT)) {
            summary += ", and perhaps " + traffic.times(POSSIBLE_TIMEOUT) + " more";
        }
        var finding = traffic.finding("wire.timeout", "The ACK timeout " + summary, TIMEOUT, POSSIBLE_TIMEOUT)
                .next("Compare the wait with the QP's timeout attribute: 4.096 µs times two to its power.");
        if (traffic.any(TIMEOUT)) {
            finding.fact("A requester sent again what was unacknowledged, with no NAK just before it.");
        }
        if (traffic.any(POSSIBLE_TIMEOUT)) {
            finding.fact("For " + traffic.count("wait", POSSIBLE_TIMEOUT) + " before a repeat, the capture cannot tell"
                    + " the timer from a packet that was late, or from a NAK that it lacks.");
        }
        if (traffic.tally.timeoutNanos > 0) {
            finding.fact("Requesters waited " + Quantities.duration(traffic.tally.timeoutNanos) + " in all.");
        }
        if (traffic.capture) {
            finding.cause(
                            "The last packet of a burst, or its ACK, was lost: no later packet reveals that, so only the timer can.")
                    .cause("The responder is not there, or is not yet in RTR.")
                    .cause("The QP's timeout is shorter than the round trip under load.")
                    .next(SWITCH_COUNTERS)
                    .example("lost-ack");
        }
        traffic.inquiry.report(finding);
    }

    private void corrupted() {
        var finding = traffic.finding("wire.bad-icrc", traffic.count("packet", BAD_ICRC) + " had a bad ICRC", BAD_ICRC);
        finding.fact("The invariant CRC does not match the packet. A receiver drops such a packet without a word.");
        long checked = traffic.tally.packets - traffic.tally.unchecked;
        if (traffic.capture && 2 * traffic.tally.count(BAD_ICRC) >= checked && checked > 8) {
            finding.fact("That is at least half of the " + Words.count(checked, "packet") + " that could be checked.")
                    .cause(
                            "The capture's addresses were rewritten afterwards, or it was taken before the NIC filled the ICRC in.")
                    .cause("NAT or another device on the path changes addresses or ports, which the ICRC covers.");
        }
        traffic.inquiry.report(finding.cause(
                        "The packet was damaged inside a switch or NIC, where Ethernet's own checksum is made anew.")
                .next("See whether the receiver counts them too (rx_icrc_encapsulated on mlx5).")
                .example("bad-icrc"));
    }

    private void reordered() {
        traffic.inquiry.report(traffic.finding(
                        "wire.reordering",
                        traffic.were("packet", REORDERED, TURNED_UP, OVERTAKEN) + " reordered",
                        REORDERED,
                        TURNED_UP,
                        OVERTAKEN)
                .fact("They came behind packets that were sent after them. Most receivers take that for a loss.")
                .cause(
                        "Per-packet load balancing, adaptive routing or a bond spreads one connection over several paths.")
                .cause("The capture itself mixed them up, if no NAK follows.")
                .next("Make ECMP and bonds hash on the UDP ports, so that a connection keeps to one path.")
                .example("reordering"));
    }

    private void duplicated() {
        long doubtful = traffic.tally.count(traffic.tally.untimed > 0 ? DUPLICATE : DUPLICATE_OR_RESENT);
        long sure = traffic.tally.count(DUPLICATE) - doubtful;
        String summary = sure > 0
                ? Traffic.were(sure, "request") + " duplicated"
                : Traffic.were(doubtful, "request") + " duplicated, or sent again";
        if (sure > 0 && doubtful > 0) {
            summary += ", and " + Quantities.grouped(doubtful) + " more duplicated or sent again";
        }
        var finding = traffic.finding("wire.duplicate", summary, DUPLICATE)
                .fact("The same PSN came again, and no NAK or timeout in the capture explains it.");
        if (doubtful > 0) {
            finding.fact("For " + Words.count(doubtful, "request") + ", no IP id tells a copy from a retransmission.");
        }
        finding.causes(COPIED)
                .next(
                        "Capture on one physical interface, and see whether the responder's duplicate_request counter rises.");
        traffic.inquiry.report(
                doubtful > 0 ? finding.cause("The NAK that asked for it was late, or the capture lacks it.") : finding);
    }

    private void respondedTwice() {
        String summary = traffic.atLeast() + traffic.count("response", DUPLICATE_RESPONSE) + " came twice";
        traffic.inquiry.report(traffic.finding("wire.duplicate", summary, DUPLICATE_RESPONSE)
                .fact("A response to a read or an atomic came again, and no retransmission in the capture explains it.")
                .causes(COPIED)
                .cause("The request reached the responder twice, and was answered twice.")
                .next("Capture on one physical interface, and at the other end too."));
    }

    private void retransmitted() {
        long repeats = traffic.tally.count(RETRANSMITTED, RESUMED_READ) - traffic.tally.count(DUPLICATE);
        String summary = repeats == 0
                ? traffic.were("sequence NAK", SEQUENCE_NAK) + " sent"
                : traffic.capture
                        ? traffic.atLeast() + Traffic.were(repeats, "request packet") + " retransmitted"
                        : traffic.were("request packet", RETRANSMITTED) + " retransmitted";
        var finding = traffic.finding("wire.retransmission", summary, RETRANSMITTED, RESUMED_READ)
                .evidence(traffic.evidence(SEQUENCE_NAK));
        finding.fact("A requester that must repeat a packet goes back, and repeats all that it had sent after it too.");
        if (traffic.any(SEQUENCE_NAK)) {
            finding.fact(traffic.were("sequence NAK", SEQUENCE_NAK) + " sent. Each names the PSN that the responder"
                    + " expects, and the requester goes back to it.");
        }
        if (traffic.any(SEQUENCE_NAK) && traffic.any(RNR_NAK)) {
            finding.fact(
                    "A sequence NAK for a PSN just refused with an RNR NAK only answers the next packet of that message.");
        }
        if (traffic.any(RESUMED_READ)) {
            finding.fact(traffic.were("read", RESUMED_READ) + " asked for again from the middle.");
        }
        if (traffic.capture && traffic.any(RETRANSMITTED)) {
            double share = 100.0 * (double) traffic.tally.count(RETRANSMITTED) / (double) traffic.tally.packets;
            finding.fact("Repeats are " + Quantities.rounded(share) + "% of all packets.");
        }
        if (traffic.any(
                DROPPED,
                LOST_BEFORE,
                LOST_AFTER,
                LOST_RESPONSE,
                BAD_ICRC,
                REORDERED,
                OVERTAKEN,
                RNR_NAK,
                TIMEOUT,
                POSSIBLE_TIMEOUT,
                DUPLICATE)) {
            finding.next("The other findings say why; each repeated packet's cause is its NAK or timeout.");
        } else if (traffic.capture) {
            finding.cause("Packets were lost or reordered, and the capture lacks the direction that would show it.")
                    .next("Capture both directions.");
        } else {
            finding.cause("Packets were reordered: none was lost, yet one arrived ahead of its turn.")
                    .cause("The sender's sq_psn is ahead of the responder's rq_psn.")
                    .next("Follow the first NAK back in the Sequence view.");
        }
        traffic.inquiry.report(finding);
    }

    private void missed() {
        traffic.inquiry.report(
                traffic.finding("capture.missed", "The capture missed " + traffic.count("packet", MISSED), MISSED)
                        .fact(
                                "They are not in the file, yet the exchange went on as if they had arrived: the network delivered them.")
                        .fact("PSNs are counted, so a missed read request may count once for each of its responses.")
                        .cause("The capturing program or the mirror port could not keep up.")
                        .cause("They passed just before the capture began.")
                        .next("Capture headers only, with a larger buffer: tcpdump -s 128 -B 65536."));
    }

    private void gaps() {
        long open = traffic.tally.count(SKIPPED) - traffic.tally.count(MISSED, LOST_BEFORE, REORDERED, SPANNED);
        traffic.inquiry.report(
                Finding.of("wire.gap", Severity.NOTICE, "Gaps of " + Words.count(open, "PSN") + " stay unexplained")
                        .fact("Those packets are not in the capture, and nothing in it shows whether they arrived.")
                        .cause("They were lost on UC, which has no answers, or the capture lacks the answers.")
                        .cause("The capture missed them.")
                        .next("Capture both directions, and look at the receiver's out-of-sequence counters.")
                        .evidence(traffic.evidence(SKIPPED)));
    }

    private void congested() {
        var finding = traffic.finding("wire.congestion", "The path was congested", CONGESTION_MARK, CNP);
        if (traffic.any(CONGESTION_MARK)) {
            finding.fact(
                    traffic.were("packet", CONGESTION_MARK) + " given a congestion mark (ECN CE or FECN) by a switch.");
        }
        if (traffic.any(CNP)) {
            finding.fact(traffic.count("congestion notification", CNP) + " (CNP) asked a sender to slow down.");
        }
        if (traffic.tally.pauses > 0) {
            finding.fact("Senders were paused by " + Words.count(traffic.tally.pauses, "pause frame") + ".");
        }
        if (traffic.capture && traffic.any(CONGESTION_MARK) && !traffic.any(CNP)) {
            finding.next("No CNP is in the capture: check that the receiver's congestion control is on.");
        }
        traffic.inquiry.report(finding.cause("Several senders share one link, or a fast link feeds a slower one.")
                .next("This is congestion control at work, and matters only if throughput or latency suffers.")
                .example("incast"));
    }
}
