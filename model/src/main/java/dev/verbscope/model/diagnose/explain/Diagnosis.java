package dev.verbscope.model.diagnose.explain;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.diagnose.log.DumpRule;
import dev.verbscope.model.diagnose.log.MessageRule;
import dev.verbscope.model.diagnose.state.CounterRule;
import dev.verbscope.model.diagnose.state.CqRule;
import dev.verbscope.model.diagnose.state.HostRule;
import dev.verbscope.model.diagnose.state.InventoryRule;
import dev.verbscope.model.diagnose.state.PeerRule;
import dev.verbscope.model.diagnose.state.PortRule;
import dev.verbscope.model.diagnose.state.QpRule;
import dev.verbscope.model.diagnose.verbs.Outcomes;
import dev.verbscope.model.diagnose.wire.Traffic;
import dev.verbscope.model.diagnose.wire.WireRules;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * All that the rules found in a timeline.
 *
 * @param findings the gravest first, and otherwise in the order of the rules
 * @param wire a capture's totals; empty for anything else
 */
public record Diagnosis(Source source, List<Finding> findings, Values wire) {
    public Diagnosis {
        findings = List.copyOf(findings);
    }

    private static List<Rule> rules(Traffic traffic) {
        var rules = new ArrayList<Rule>();
        // Logs and dumps.
        rules.add(new MessageRule());
        rules.add(new DumpRule());

        // Completions, calls and packets.
        rules.add(new Outcomes());
        rules.add(_ -> WireRules.check(traffic));

        // The state of hosts.
        rules.addAll(
                List.of(new HostRule(), new PortRule(), new QpRule(), new PeerRule(), new CqRule(), new CounterRule()));
        rules.add(new InventoryRule());
        rules.add(Diagnosis::partlyRead);

        return rules;
    }

    /**
     * Runs every rule on as much of a timeline as there is. This may be slow.
     *
     * @throws java.util.concurrent.CancellationException if the progress is cancelled
     */
    public static Diagnosis of(Timeline timeline, Progress progress) {
        var inquiry = new Inquiry(timeline, progress);
        var traffic = new Traffic(inquiry);
        List<Rule> rules = rules(traffic);
        for (int i = 0; i < rules.size(); i++) {
            progress.advance(i, rules.size());
            rules.get(i).check(inquiry);
        }
        var findings = new ArrayList<>(inquiry.findings());
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return new Diagnosis(timeline.source(), findings, traffic.totals());
    }

    private static void partlyRead(Inquiry inquiry) {
        Status status = inquiry.timeline().status();
        if (status.phase() == Status.Phase.PARTIAL) {
            inquiry.report(Finding.of(
                            "input.partial",
                            Severity.WARNING,
                            "Not all of it was read, and so these findings may be incomplete")
                    .fact(status.message())
                    .next("If the rest matters, get the whole input and explain that."));
        }
    }
}
