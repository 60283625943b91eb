package dev.verbscope.model.diagnose.log;

import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.diagnose.advice.Advice;
import dev.verbscope.model.diagnose.advice.Card;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a log's messages into one finding for each failure: its lines, its dumps, and the flushes that followed. */
public final class MessageRule implements Rule {
    /** How many lines apart two messages may be and still be taken for one failure. */
    private static final int NEAR = 40;
    /** A flush may come much later than its cause, in a log that many processes write to. */
    private static final int NEAR_FOR_A_FLUSH = 2000;

    private static final Set<String> FLUSHING = Set.of("log.completion", "log.event", "log.device", "log.qp-error");

    private record Told(Event event, Card card) {
        boolean flush() {
            return event.fields().text(Keys.WC_STATUS).orElse("").equals("WR_FLUSH_ERR");
        }
    }

    private final List<Told> told = new ArrayList<>();
    private final Map<String, Incident> incidents = new LinkedHashMap<>();
    private final Map<Integer, Incident> reporting = new HashMap<>();

    @Override
    public void check(Inquiry inquiry) {
        inquiry.scan(EventMask.of(EventKind.LOG_LINE, EventKind.DUMP), event -> {
            Messages.cardOf(event.fields()).ifPresent(card -> told.add(new Told(event, card)));
            return true;
        });
        for (int index = 0; index < told.size(); index++) {
            Told each = told.get(index);
            if (!each.flush() && each.card().raw("attach").isEmpty()) {
                standAlone(index);
            }
        }
        for (int index = 0; index < told.size(); index++) {
            if (!told.get(index).card().raw("attach").isEmpty()) {
                attach(index);
            }
        }
        foldFlushes();
        Map<String, Values> background = background();
        List<Incident> widespread =
                incidents.values().stream().filter(Incident::widespread).toList();
        incidents.values().stream()
                .sorted(Comparator.comparingLong(Incident::start))
                .forEach(incident -> inquiry.report(incident.finding(neighbour(incident, widespread), background)));
    }

    /** What programs say of themselves as they start, by program. */
    private Map<String, Values> background() {
        var byProgram = new HashMap<String, Values>();
        for (Told each : told) {
            Values fields = each.event().fields();
            for (String name : each.card().raw("background")) {
                Value value = fields.get(name);
                if (value != null) {
                    byProgram.put(fields.text(Advice.PROGRAM).orElse(""), Values.of(name, value));
                }
            }
        }
        return byProgram;
    }

    private static @Nullable Incident neighbour(Incident incident, List<Incident> widespread) {
        return widespread.stream()
                .filter(other ->
                        incident.id().equals("log.completion") && Math.abs(other.line() - incident.line()) <= NEAR)
                .findFirst()
                .orElse(null);
    }

    private void standAlone(int index) {
        Event event = told.get(index).event();
        Card card = told.get(index).card();
        if (event.severity() == Severity.INFO
                || card.first("summary", event.fields()).isEmpty()) {
            return;
        }
        List<String> words = List.of(card.raw("finding").getFirst().split(" ", -1));
        var key = new StringBuilder(words.getFirst());
        for (String field : words.subList(1, words.size())) {
            Value value = event.fields().get(field);
            key.append(value == null ? "" : " " + field + "=" + value.display());
        }
        Incident incident = incidents.computeIfAbsent(key.toString(), _ -> new Incident(words.getFirst(), event));
        incident.add(event);
        reporting.put(index, incident);
    }

    private void attach(int index) {
        Event event = told.get(index).event();
        List<String> wanted =
                List.of(told.get(index).card().raw("attach").getFirst().split(" ", -1));
        Incident nearest = null;
        long least = NEAR + 1;
        for (int other = Math.max(0, index - NEAR); other < Math.min(told.size(), index + NEAR); other++) {
            Incident incident = reporting.get(other);
            Event neighbour = told.get(other).event();
            long distance = Math.abs(neighbour.line() - event.line());
            boolean reports = told.get(other).card().raw("attach").isEmpty();
            if (distance < least
                    && incident != null
                    && reports
                    && wanted.contains(incident.id())
                    && agree(event, neighbour)) {
                nearest = incident;
                least = distance;
            }
        }
        if (nearest != null && !besideAFlush(index, least)) {
            nearest.attach(event);
        } else if (!besideAFlush(index, NEAR)) {
            standAlone(index);
        }
    }

    /** A heading or a detail of a flush says nothing about the error next to it. */
    private boolean besideAFlush(int index, long within) {
        Event event = told.get(index).event();
        return Stream.of(index - 1, index + 1)
                .filter(other ->
                        other >= 0 && other < told.size() && told.get(other).flush())
                .map(other -> Math.abs(told.get(other).event().line() - event.line()))
                .anyMatch(distance -> distance <= 1 && distance < within);
    }

    private static boolean agree(Event one, Event other) {
        return Stream.of(Keys.QPN, Keys.ASYNC_EVENT, Keys.DRIVER, Advice.VERB).allMatch(field -> {
            Value mine = one.fields().get(field);
            Value theirs = other.fields().get(field);
            return mine == null || theirs == null || mine.display().equals(theirs.display());
        });
    }

    /** A flush belongs to the failure of its own QP if the log names one, and otherwise to the latest failure. */
    private void foldFlushes() {
        var byQp = new HashMap<Long, Incident>();
        var orphans = new ArrayList<Integer>();
        Incident latest = null;
        long lastLine = 0;
        for (int index = 0; index < told.size(); index++) {
            Event event = told.get(index).event();
            Incident failure = flushing(index);
            long qpn = event.fields().number(Keys.QPN).orElse(-1);
            boolean folded = event.fields().get(Message.REPEATS) != null;
            if (failure != null) {
                latest = failure;
                lastLine = event.line();
                byQp.putIfAbsent(qpn, failure);
                // Processes that share a log do not write in order, so a flush may come just before its cause.
                while (!orphans.isEmpty()
                        && event.line() - told.get(orphans.getLast()).event().line() <= NEAR) {
                    failure.addFlush(told.get(orphans.removeLast()).event());
                }
            } else if (told.get(index).flush()) {
                Incident own = qpn < 0 ? null : byQp.get(qpn);
                Incident cause =
                        own != null ? own : folded || event.line() - lastLine <= NEAR_FOR_A_FLUSH ? latest : null;
                if (cause != null) {
                    cause.addFlush(event);
                    lastLine = event.line();
                } else {
                    orphans.add(index);
                }
            }
        }
        orphans.forEach(this::standAlone);
    }

    private @Nullable Incident flushing(int index) {
        Incident incident = reporting.get(index);
        boolean grave = told.get(index).event().severity().atLeast(Severity.WARNING);
        return incident != null && grave && FLUSHING.contains(incident.id()) ? incident : null;
    }
}
