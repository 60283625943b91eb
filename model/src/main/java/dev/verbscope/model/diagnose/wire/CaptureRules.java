package dev.verbscope.model.diagnose.wire;

import static dev.verbscope.model.timeline.packet.Symptom.BAD_ICRC;
import static dev.verbscope.model.timeline.packet.Symptom.CLOCK_JUMP;
import static dev.verbscope.model.timeline.packet.Symptom.PSN_JUMP;
import static dev.verbscope.model.timeline.packet.Symptom.UNKNOWN_OPCODE;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.WireKeys;
import dev.verbscope.model.timeline.packet.WireTally;
import java.util.Comparator;
import java.util.List;

/** What a capture holds, and what about the capture itself limits the conclusions. */
final class CaptureRules {
    private static final int MOST_LISTED = 8;

    private final Traffic traffic;
    private final WireTally tally;

    CaptureRules(Traffic traffic) {
        this.traffic = traffic;
        tally = traffic.tally;
    }

    void check() {
        if (tally.unreadable > 0) {
            String summary = "The headers of " + Words.count(tally.unreadable, "RDMA frame") + " are cut off";
            traffic.inquiry.report(
                    Finding.of("capture.snap-length", Severity.NOTICE, summary)
                            .fact("They end before their transport header does, and are left out.")
                            .next(
                                    "Capture at least 128 bytes of each frame (tcpdump -s 128), or 400 to see connections being made."));
        }
        if (tally.untimed > 0) {
            String summary = "The file gives no time for " + Words.count(tally.untimed, "RDMA packet");
            traffic.inquiry.report(Finding.of("capture.clock", Severity.NOTICE, summary)
                    .fact(
                            "Each is shown at the time of the packet before it, so waits, rates and timeouts are unknown.")
                    .next("Capture with enhanced packet blocks, as tcpdump and Wireshark do, and not simple ones."));
        }
        if (traffic.any(CLOCK_JUMP)) {
            traffic.inquiry.report(traffic.finding(
                            "capture.clock", "The capture's clock jumped " + traffic.times(CLOCK_JUMP), CLOCK_JUMP)
                    .fact(
                            "Frames keep the file's order, on one joined clock. No latency is measured across two clocks.")
                    .cause("Sent and received frames were stamped by different clocks.")
                    .cause("The clock was set during the capture, or several files were joined."));
        }
        if (traffic.any(PSN_JUMP)) {
            traffic.inquiry.report(traffic.finding("wire.psn-jump", "A PSN jumped " + traffic.times(PSN_JUMP), PSN_JUMP)
                    .fact(
                            "The step is too large for a gap, another request has an old PSN, or the responder counts its messages from zero again. The QP is followed afresh from there.")
                    .cause("The QP was reset, or its number was used again for a new connection.")
                    .cause("A long stretch of the traffic is not in the capture."));
        }
        if (traffic.any(UNKNOWN_OPCODE)) {
            String summary = "An unknown opcode in " + traffic.count("packet", UNKNOWN_OPCODE);
            traffic.inquiry.report(traffic.finding("wire.unknown-opcode", summary, UNKNOWN_OPCODE)
                    .fact("The opcode is reserved or a vendor's own, so only the base header is decoded.")
                    .cause("A vendor's own transport, such as NVIDIA's DC, or other traffic on UDP port 4791."));
        }
        traffic.inquiry.report(tally.packets == 0 ? nothing() : contents());
    }

    private Finding.Builder nothing() {
        return Finding.of(
                        "capture.empty", Severity.NOTICE, "No RDMA packets among " + Words.count(tally.frames, "frame"))
                .fact("RoCEv2 on UDP port 4791, RoCEv1 and InfiniBand are looked for; iWARP and EFA's SRD are not.")
                .cause(
                        "A hardware NIC passes RDMA traffic by the kernel, so a capture on its network interface sees none.")
                .next("Capture on the RDMA device (tcpdump -i mlx5_0), or on a switch's mirror port.");
    }

    private Finding.Builder contents() {
        List<ObjectState> senders = traffic.inquiry.all(ObjectKind.QP).stream()
                .filter(qp -> packets(qp) > 0)
                .sorted(Comparator.comparingLong(CaptureRules::packets).reversed())
                .toList();
        long span = traffic.inquiry
                .timeline()
                .event(traffic.inquiry.end() - 1)
                .map(Event::time)
                .orElse(0L);
        var finding = Finding.of(
                "capture.contents",
                Severity.INFO,
                Words.count(tally.packets, "RDMA packet") + " from " + Words.count(senders.size(), "QP") + " in "
                        + Quantities.duration(span));
        long good = tally.packets - tally.unchecked - tally.count(BAD_ICRC);
        finding.fact("The ICRC verifies in " + Quantities.grouped(good) + " of them"
                + (tally.unchecked == 0
                        ? "."
                        : "; the snap length cut it off in " + Quantities.grouped(tally.unchecked) + "."));
        if (tally.frames > tally.packets + tally.unreadable) {
            finding.fact("Other traffic, left out: "
                    + Words.count(tally.frames - tally.packets - tally.unreadable, "frame") + ".");
        }
        senders.stream()
                .limit(MOST_LISTED)
                .forEach(qp -> finding.evidence(Evidence.of(qp.id(), WireKeys.PACKETS, sent(qp))));
        return finding;
    }

    private static long packets(ObjectState qp) {
        return qp.counters().number(WireKeys.PACKETS).orElse(0);
    }

    private static String sent(ObjectState qp) {
        Values counters = qp.counters();
        return Words.count(packets(qp), "packet") + ", "
                + Words.count(counters.number(WireKeys.MESSAGES).orElse(0), "message") + ", "
                + counters.text(WireKeys.GOODPUT_BYTES).orElse("") + Traffic.towards(qp);
    }
}
