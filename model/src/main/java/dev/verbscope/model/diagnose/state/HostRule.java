package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.base.Words;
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
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** A device that went away while it was watched, and whatever could not be read, for a time or at the end. */
public final class HostRule implements Rule {
    @Override
    public void check(Inquiry inquiry) {
        if (inquiry.timeline().source().origin() == Origin.LIVE) {
            removals(inquiry);
            gaps(inquiry);
            staleness(inquiry);
        }
    }

    private static void removals(Inquiry inquiry) {
        var removals = new ArrayList<Event>();
        var names = new LinkedHashSet<String>();
        inquiry.scan(EventMask.of(EventKind.DESTROYED).atLeast(Severity.WARNING), event -> {
            ObjectId subject = event.subject();
            if (subject != null && subject.kind() == ObjectKind.DEVICE) {
                removals.add(event);
                names.add(subject.label());
            }
            return removals.size() < Gathered.MOST_EVIDENCE;
        });
        if (!removals.isEmpty()) {
            var finding = Finding.of(
                            "device.removed", Severity.WARNING, Words.list(List.copyOf(names), "and") + " went away")
                    .fact("A device takes its QPs, CQs and memory regions with it. One that returns has none of them.")
                    .cause("Someone deleted it or its network interface, or unloaded its driver.")
                    .cause("The driver reset the card after a fault, or made the device anew when a bond was set up.")
                    .cause("It was renamed, or moved to another network namespace.")
                    .next("Read the kernel's messages from that time.");
            removals.forEach(finding::evidence);
            inquiry.report(finding);
        }
    }

    private static void gaps(Inquiry inquiry) {
        var gaps = new ArrayList<Event>();
        inquiry.scan(EventMask.of(EventKind.GAP), event -> {
            ObjectId host = event.subject();
            if (host != null && inquiry.latest().staleness(host).isEmpty()) {
                gaps.add(event);
            }
            return gaps.size() < Gathered.MOST_EVIDENCE;
        });
        if (!gaps.isEmpty()) {
            var finding = Finding.of("host.gap", Severity.NOTICE, "The watching was interrupted")
                    .fact("What came and went meanwhile was not seen, and is in no finding.");
            gaps.forEach(finding::evidence);
            inquiry.report(finding);
        }
    }

    private static void staleness(Inquiry inquiry) {
        for (ObjectId host : inquiry.latest().children(null)) {
            inquiry.latest()
                    .staleness(host)
                    .ifPresent(why -> inquiry.report(
                            Finding.of("host.lost", Severity.WARNING, "Contact with " + host.name() + " is lost")
                                    .fact("All that is said of it is as it was last seen.")
                                    .next("See whether the host is up, and attach again.")
                                    .evidence(Evidence.of(host, Keys.STALE, why))));
        }
    }
}
