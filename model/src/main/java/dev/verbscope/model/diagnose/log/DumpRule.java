package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Checks;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Role;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Structure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Says what the contexts in a log hold, each as it was last dumped, and what the layout's checks make of it. */
public final class DumpRule implements Rule {
    private static final int MOST_DESCRIBED = 8;
    private static final int MOST_WARNED = 20;
    private static final int MOST_FIELDS = 60;

    private record Key(ObjectId owner, String name) {}

    @Override
    public void check(Inquiry inquiry) {
        var latest = new LinkedHashMap<Key, Event>();
        inquiry.scan(EventMask.of(EventKind.DUMP), event -> {
            ObjectId owner = event.subject();
            if (owner != null) {
                event.fields().text(DumpMessages.STRUCTURE).ifPresent(name -> latest.put(new Key(owner, name), event));
            }
            return true;
        });
        int described = 0;
        int warned = 0;
        int passedOver = 0;
        for (var each : latest.entrySet()) {
            Structure structure = inquiry.latest()
                    .object(each.getKey().owner())
                    .flatMap(object -> object.structure(each.getKey().name()))
                    .orElse(null);
            Layout layout = Optional.ofNullable(structure)
                    .map(Structure::layout)
                    .flatMap(Catalog.standard()::find)
                    .orElse(null);
            // Small structures fit too many layouts for a guess to be worth reporting.
            if (structure == null
                    || layout == null
                    || (structure.guessed() && layout.kind() != Layout.Kind.QP_CONTEXT)) {
                continue;
            }
            Decoded decoded = layout.decode(structure.bytes());
            List<Concern> concerns = Checks.of(decoded).stream()
                    .filter(concern -> concern.level() != Concern.Level.NOTE)
                    .toList();
            // What a check finds in a guessed layout is more likely to be the guess's fault.
            boolean warn = !concerns.isEmpty() && !structure.guessed();
            if (!warn && layout.kind() != Layout.Kind.QP_CONTEXT && layout.kind() != Layout.Kind.CONTEXT) {
                continue;
            }
            if (warn ? warned++ < MOST_WARNED : described++ < MOST_DESCRIBED) {
                inquiry.report(finding(each.getValue(), structure, decoded, warn ? concerns : List.of()));
            } else {
                passedOver++;
            }
        }
        if (passedOver > 0) {
            String failing = warned > MOST_WARNED
                    ? ", of which " + Quantities.grouped(warned - MOST_WARNED) + " fail a check"
                    : "";
            inquiry.report(Finding.of(
                            "log.more-dumps",
                            Severity.INFO,
                            "The log holds " + Words.count(passedOver, "more dumped structure") + failing)
                    .fact("Only the first few are described here.")
                    .next("Run 'verbscope decode' on the log to see them all."));
        }
    }

    private static Finding.Builder finding(Event event, Structure structure, Decoded decoded, List<Concern> concerns) {
        ObjectId owner = event.subject();
        String state =
                decoded.find(Role.STATE).map(value -> ", in " + value.text()).orElse("");
        String what = decoded.layout().title()
                + (owner == null || owner.kind() == ObjectKind.DUMP ? "" : " of " + owner.label())
                + state;
        Finding.Builder finding = concerns.isEmpty()
                ? Finding.of(
                        "log.dump", Severity.INFO, (structure.guessed() ? "Decoded, on a guess: " : "Decoded: ") + what)
                : Finding.of(
                        "log.dump-check",
                        Severity.WARNING,
                        what + ": " + concerns.getFirst().message());
        concerns.forEach(concern -> finding.fact(concern.message()));
        if (structure.guessed()) {
            finding.fact(
                    "Nothing in the text names the layout; " + decoded.layout().id() + " fits the bytes best.");
        }
        if (!structure.note().isEmpty()) {
            finding.fact(structure.note());
        }
        decoded.rows().stream()
                .filter(row -> row.children().isEmpty() && row.telling())
                .limit(MOST_FIELDS)
                .forEach(row -> finding.field(row.name(), row.spelled()));
        String field = concerns.stream()
                .flatMap(concern -> concern.fields().stream())
                .findFirst()
                .orElse("");
        return finding.next("Run 'verbscope decode --all --line " + event.line()
                        + "' on the log to see every field explained.")
                .evidence(Evidence.of(event).inField(field));
    }
}
