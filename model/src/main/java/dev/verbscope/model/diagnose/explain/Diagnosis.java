package dev.verbscope.model.diagnose.explain;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.diagnose.log.DumpRule;
import dev.verbscope.model.diagnose.log.MessageRule;
import dev.verbscope.model.timeline.Source;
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

    private static List<Rule> rules() {
        var rules = new ArrayList<Rule>();
        // Logs and dumps.
        rules.add(new MessageRule());
        rules.add(new DumpRule());

        // Completions, calls and packets.

        // The state of hosts.

        return rules;
    }

    /**
     * Runs every rule on as much of a timeline as there is. This may be slow.
     *
     * @throws java.util.concurrent.CancellationException if the progress is cancelled
     */
    public static Diagnosis of(Timeline timeline, Progress progress) {
        var inquiry = new Inquiry(timeline, progress);
        List<Rule> rules = rules();
        for (int i = 0; i < rules.size(); i++) {
            progress.advance(i, rules.size());
            rules.get(i).check(inquiry);
        }
        var findings = new ArrayList<>(inquiry.findings());
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return new Diagnosis(timeline.source(), findings, Values.NONE);
    }
}
