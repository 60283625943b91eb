package dev.verbscope.model.diagnose.state;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counters of trouble that rose while they were watched, or that are not zero in a single reading. */
public final class CounterRule implements Rule {
    /** Enough readings that a reset between two of them hides little. */
    private static final int READINGS = 32;

    private static final int MOST_OBJECTS = 256;
    private static final int MOST_EXPLAINED = 12;
    private static final List<Map.Entry<String, String>> SENT_AND_RECEIVED = List.of(
            Map.entry("tx_pkts", "rx_pkts"),
            Map.entry("sent_pkts", "rcvd_pkts"),
            Map.entry("tx_pkt", "rx_pkt"),
            Map.entry("port_xmit_packets", "port_rcv_packets"));

    private record Count(ObjectId object, String name, long amount) {
        Severity severity() {
            return Counters.severity(name);
        }
    }

    @Override
    public void check(Inquiry inquiry) {
        Origin origin = inquiry.timeline().source().origin();
        boolean toldByPackets =
                inquiry.findings().stream().anyMatch(finding -> finding.id().startsWith("wire."));
        if (origin == Origin.CAPTURE || (origin == Origin.SIMULATED && toldByPackets)) {
            return;
        }
        List<ObjectState> objects = Stream.of(ObjectKind.DEVICE, ObjectKind.PORT, ObjectKind.COUNTER_SET, ObjectKind.QP)
                .flatMap(kind -> inquiry.all(kind).stream())
                .filter(object -> !object.counters().isEmpty())
                .toList();
        var risen = new ArrayList<Count>();
        var standing = new ArrayList<Count>();
        objects.stream()
                .filter(object -> !troubling(object.counters()).isEmpty())
                .limit(MOST_OBJECTS)
                .forEach(object -> sort(inquiry, object, risen, standing));
        if (!risen.isEmpty()) {
            Severity worst = risen.stream()
                    .map(Count::severity)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            inquiry.report(
                    describe("counter.rising", worst, risen, " rose", " rose by ")
                            .next(
                                    "Look at the peer's counters for the same time, and capture the traffic to see which QP it is."));
        }
        if (!standing.isEmpty()) {
            inquiry.report(
                    describe("counter.not-zero", Severity.NOTICE, standing, " counted trouble at some time", " is ")
                            .fact("These are totals since the driver was loaded, so they do not say when it happened.")
                            .next("Read them again while the trouble lasts (verbscope record), and see which rise."));
        }
        if (origin != Origin.SIMULATED) {
            unanswered(inquiry, objects);
        }
    }

    private static List<String> troubling(Values counters) {
        return counters.names().stream()
                .filter(name -> counters.number(name).orElse(0) != 0 && Counters.severity(name) != Severity.INFO)
                .toList();
    }

    private static void sort(Inquiry inquiry, ObjectState object, List<Count> risen, List<Count> standing) {
        List<Sample> readings = Gathered.simulated(inquiry)
                ? List.of()
                : inquiry.timeline().history(object.id(), inquiry.timeline().first(), inquiry.end(), READINGS);
        for (String name : troubling(object.counters())) {
            long total = object.counters().number(name).orElseThrow();
            long rise = Gathered.simulated(inquiry) ? total : 0;
            for (int i = 1; i < readings.size(); i++) {
                rise += Counters.increase(
                                name,
                                readings.get(i - 1).counters(),
                                readings.get(i).counters())
                        .orElse(0);
            }
            (rise != 0 ? risen : standing).add(new Count(object.id(), name, rise != 0 ? rise : total));
        }
    }

    private static Finding.Builder describe(String id, Severity severity, List<Count> counts, String did, String verb) {
        counts.sort(Comparator.comparing(Count::severity)
                .thenComparingLong(Count::amount)
                .reversed());
        List<String> names = counts.stream().map(Count::name).distinct().toList();
        String which = names.size() <= 3
                ? Words.list(names, "and")
                : names.getFirst() + " and " + (names.size() - 1) + " others";
        var finding = Finding.of(id, severity, (names.size() == 1 ? "The counter " : "The counters ") + which + did);
        names.stream()
                .limit(MOST_EXPLAINED)
                .flatMap(name -> Counters.meaning(name).stream())
                .forEach(meaning -> finding.fact(meaning.name() + ": " + meaning.meaning()));
        counts.stream()
                .limit(MOST_EXPLAINED)
                .forEach(count -> finding.evidence(Evidence.of(
                        count.object(), count.name(), count.name() + verb + Quantities.grouped(count.amount()))));
        return finding;
    }

    private static void unanswered(Inquiry inquiry, List<ObjectState> objects) {
        for (ObjectState object : objects) {
            Values counters = object.counters();
            SENT_AND_RECEIVED.stream()
                    .filter(pair -> counters.number(pair.getKey()).orElse(0) > 0
                            && counters.number(pair.getValue()).orElse(1) == 0)
                    .findFirst()
                    .ifPresent(pair -> inquiry.report(unanswered(inquiry, object, pair.getKey(), pair.getValue())));
        }
    }

    private static Finding.Builder unanswered(Inquiry inquiry, ObjectState object, String sent, String received) {
        String text = sent + " is " + object.counters().text(sent).orElseThrow() + " and " + received + " is 0";
        var finding = Finding.of(
                        "counter.nothing-received", Severity.NOTICE, "Packets were sent, and none has ever come back")
                .fact(text + (troubling(object.counters()).isEmpty() ? ", and no error counter has moved." : "."))
                .cause("The packets go to a wrong address: no GID index was given, or the wrong one.");
        if (Adapters.driver(inquiry, object.id()).equals("efa")) {
            finding.cause("The security group does not allow all traffic to and from itself, which EFA needs.");
        } else {
            finding.cause("A firewall or a missing route stops them, or their answers.");
        }
        return finding.cause("This host only sends datagrams, which need no answer.")
                .next("See whether the peer's receive counters move, and give the GID index (-x in perftest).")
                .evidence(Evidence.of(object.id(), received, text));
    }
}
