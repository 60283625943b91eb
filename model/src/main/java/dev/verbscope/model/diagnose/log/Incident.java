package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.advice.Advice;
import dev.verbscope.model.diagnose.advice.Card;
import dev.verbscope.model.diagnose.advice.CodeTable;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that tell of one failure, however often it happened, and the finding that they make together. */
final class Incident {
    private static final int MOST_KINDS = 12;
    private static final int MOST_EVIDENCE = 8;
    private static final int MOST_QPS = 8;
    /** Codes that every driver shares, vaguest last. A driver's own code says more, so its advice comes first. */
    private static final List<String> GENERAL =
            List.of(Advice.VERB, Keys.WC_STATUS, Keys.ASYNC_EVENT, "cm.event", Keys.ERRNO);

    private final String id;
    private final Event first;
    private final Map<String, Event> kinds = new LinkedHashMap<>();
    private final Map<String, Event> attached = new LinkedHashMap<>();
    private final Map<String, Long> counts = new HashMap<>();
    private final Set<String> qps = new LinkedHashSet<>();
    private final List<Event> repeats = new ArrayList<>();
    private Severity severity = Severity.INFO;
    private long flushes;
    private @Nullable Event firstFlush;

    Incident(String id, Event first) {
        this.id = id;
        this.first = first;
    }

    String id() {
        return id;
    }

    long start() {
        return first.index();
    }

    void add(Event event) {
        counts.merge(event.fields().text(Message.KIND).orElse(""), lines(event), Long::sum);
        severity = event.severity().atLeast(severity) ? event.severity() : severity;
        keep(event, kinds);
    }

    /** Adds a line that only says more about a failure that others report. */
    void attach(Event event) {
        keep(event, attached);
    }

    void addFlush(Event event) {
        flushes += lines(event);
        firstFlush = firstFlush == null ? event : firstFlush;
    }

    private static long lines(Event event) {
        return event.fields().number(Message.REPEATS).orElse(1);
    }

    private void keep(Event event, Map<String, Event> byKind) {
        Value qpn = event.fields().get(Keys.QPN);
        if (qpn != null) {
            qps.add(qpn.display());
        }
        boolean fresh =
                byKind.size() < MOST_KINDS && byKind.putIfAbsent(Message.signature(event.fields()), event) == null;
        if (!fresh && repeats.size() < 2) {
            repeats.add(event);
        }
    }

    /** Whether this is a failure of a whole device, port or CQ, which takes others' requests with it. */
    boolean widespread() {
        return id.equals("log.device")
                || List.of("CQ_ERR", "PORT_ERR", "DEVICE_FATAL")
                        .contains(first.fields().text(Keys.ASYNC_EVENT).orElse(""));
    }

    long line() {
        return first.line();
    }

    /** {@code neighbour} is a widespread failure close by, if there is one; {@code background} is by program. */
    Finding.Builder finding(@Nullable Incident neighbour, Map<String, Values> background) {
        List<Event> told = Stream.concat(kinds.values().stream(), attached.values().stream())
                .toList();
        Values said = merged(told);
        Values known = said.text(Advice.PROGRAM).map(background::get).orElse(Values.NONE).toBuilder()
                .putAll(said)
                .build();
        long times = counts.values().stream().max(Long::compare).orElse(1L);
        String summary = card(first)
                        .first("summary", qps.size() > 1 ? known.without(Set.of(Keys.QPN)) : known)
                        .orElse(first.summary())
                + (times > 1 ? " (" + Quantities.grouped(times) + " times)" : "");
        Advice own = Advice.NONE;
        for (Event event : told) {
            own = own.and(worded(event, known));
        }
        boolean settled =
                told.stream().anyMatch(event -> !card(event).raw("settled").isEmpty());
        Advice codes = settled ? codes(told, known).certain() : codes(told, known);
        List<String> caveats = card(first).texts("caveat", first.fields());
        Finding.Builder finding = Finding.of(id, severity, (caveats.isEmpty() ? "" : "On a guess: ") + summary);
        caveats.forEach(finding::fact);
        if (neighbour != null) {
            finding.cause(
                    "It is a result of the failure on line " + neighbour.line() + ", which has a finding of its own.");
        }
        // What the codes mean comes first, but a cause that this very log points to comes before the usual ones.
        codes.certain().and(own).and(codes).addTo(finding);
        if (qps.size() > 1) {
            var named = new ArrayList<>(qps.stream().limit(MOST_QPS).toList());
            if (qps.size() > MOST_QPS) {
                named.add(Quantities.grouped(qps.size() - MOST_QPS) + " more");
            }
            finding.fact("It happened on QPs " + Words.list(named, "and") + ".");
        }
        Stream.concat(told.stream(), repeats.stream())
                .limit(MOST_EVIDENCE)
                .sorted(Comparator.comparingLong(Event::index))
                .forEach(finding::evidence);
        if (firstFlush != null) {
            finding.fact(Words.count(flushes, "line") + (flushes == 1 ? " reports" : " report")
                            + " IBV_WC_WR_FLUSH_ERR: once a QP has failed, all else on it is flushed, so that is only a"
                            + " consequence.")
                    .evidence(firstFlush);
        }
        return finding;
    }

    /** A message's own text. Its values come from itself alone, but what the others say may rule a line in or out. */
    private static Advice worded(Event event, Values known) {
        Values.Builder context = event.fields().toBuilder();
        known.forEach((name, value) -> {
            boolean setting =
                    List.of(Keys.DRIVER, Advice.LINK, "link_local", "syndrome").contains(name)
                            || GENERAL.contains(name);
            if (setting && event.fields().get(name) == null) {
                context.put(name, value);
            }
        });
        return Advice.of(card(event), context.build());
    }

    private static Advice codes(List<Event> told, Values known) {
        record Code(String field, Value value) {}
        var codes = new LinkedHashMap<String, Code>();
        for (Event event : told) {
            event.fields().forEach((field, value) -> {
                if (CodeTable.of(field).isPresent()) {
                    codes.merge(
                            field + value.display(),
                            new Code(field, value),
                            (old, next) -> old.value() instanceof Value.Inferred ? next : old);
                }
            });
        }
        Advice advice = Advice.NONE;
        for (Code code : codes.values().stream()
                .sorted(Comparator.comparingInt(each -> GENERAL.indexOf(each.field())))
                .toList()) {
            Advice more = Advice.on(code.field(), code.value(), known);
            advice = advice.and(advice.causes().isEmpty() ? more : more.certain());
        }
        return advice;
    }

    private static Card card(Event event) {
        return Messages.cardOf(event.fields()).orElseThrow();
    }

    /** Every field of the events, with the value that the earliest gives it. */
    private static Values merged(List<Event> events) {
        Values.Builder all = Values.builder();
        events.reversed().forEach(event -> all.putAll(event.fields()));
        return all.build();
    }
}
