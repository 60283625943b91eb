package dev.verbscope.model.diagnose.verbs;

import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.diagnose.Inquiry;
import dev.verbscope.model.diagnose.Rule;
import dev.verbscope.model.diagnose.advice.Advice;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Error completions, with the flushes that follow folded into them; asynchronous events; and refused calls. */
public final class Outcomes implements Rule {
    private static final String FLUSH = "WR_FLUSH_ERR";
    private static final String OVERSIZE = "oversize-datagram-succeeds";
    private static final int MOST_EVENTS = 200_000;
    private static final int MOST_GROUPS = 64;
    private static final int MOST_EVIDENCE = 4;
    private static final int MOST_REASONS = 3;
    private static final int CAUSES_SEARCHED = 12;

    private record Key(EventKind kind, String code) {}

    private static final class Group {
        final List<Event> first = new ArrayList<>();
        long count;
    }

    private final Map<Key, Group> groups = new LinkedHashMap<>();
    private int seen;

    @Override
    public void check(Inquiry inquiry) {
        var kinds = EventMask.of(EventKind.COMPLETION, EventKind.ASYNC_EVENT, EventKind.REFUSED);
        // Steps are many on a lossy connection, and only a datagram can vanish in one.
        if (inquiry.all(ObjectKind.QP).stream()
                .anyMatch(qp -> qp.attributes().text(Keys.TYPE).orElse("").equals("UD"))) {
            kinds = kinds.or(EventMask.of(EventKind.STEP));
        }
        inquiry.scan(kinds.atLeast(Severity.NOTICE), event -> {
            add(event);
            return ++seen < MOST_EVENTS;
        });
        Group flushes = groups.get(new Key(EventKind.COMPLETION, FLUSH));
        boolean folded = false;
        for (Map.Entry<Key, Group> entry : groups.entrySet()) {
            Key key = entry.getKey();
            Group group = entry.getValue();
            if (key.kind() == EventKind.REFUSED) {
                inquiry.report(refused(inquiry, group));
            } else if (key.kind() == EventKind.STEP) {
                inquiry.report(unsent(inquiry, group));
            } else if (key.kind() == EventKind.ASYNC_EVENT) {
                inquiry.report(asynchronous(inquiry, key.code(), group));
            } else if (!key.code().equals(FLUSH)) {
                var finding = completion(inquiry, key.code(), group, Severity.ERROR);
                if (flushes != null && !folded) {
                    folded = true;
                    finding.fact("Flushes, which only follow from an error: " + count(flushes, "request")
                                    + " with IBV_WC_" + FLUSH + ".")
                            .evidence(flushes.first.getFirst());
                }
                inquiry.report(finding);
            }
        }
        if (flushes != null && !folded) {
            inquiry.report(completion(inquiry, FLUSH, flushes, Severity.WARNING));
        }
    }

    private void add(Event event) {
        Values fields = event.fields();
        Optional<String> code = switch (event.kind()) {
            case COMPLETION -> fields.text(Keys.WC_STATUS).filter(status -> !status.equals("SUCCESS"));
            case ASYNC_EVENT ->
                fields.text(Keys.ASYNC_EVENT).filter(_ -> event.severity().atLeast(Severity.WARNING));
            case STEP -> fields.text(Keys.QUIRK).filter(OVERSIZE::equals);
            default -> Optional.of(fields.text(Keys.REASON).orElse(event.summary()));
        };
        if (code.isPresent()) {
            var key = new Key(event.kind(), code.get());
            Group group = groups.size() < MOST_GROUPS || event.kind() != EventKind.REFUSED
                    ? groups.computeIfAbsent(key, _ -> new Group())
                    : groups.get(key);
            if (group != null && group.count++ < MOST_EVIDENCE) {
                group.first.add(event);
            }
        }
    }

    private String count(Group group, String noun) {
        return (seen == MOST_EVENTS ? "at least " : "") + Quantities.grouped(group.count) + " " + noun
                + (group.count == 1 ? "" : "s");
    }

    private Finding.Builder completion(Inquiry inquiry, String status, Group group, Severity severity) {
        String summary = "IBV_WC_" + status + " completed " + count(group, "request");
        var finding = Finding.of("completion." + slug(status), severity, summary);
        Event first = group.first.getFirst();
        return finish(inquiry, finding, group, Advice.completion(status, known(inquiry, first)));
    }

    private Finding.Builder asynchronous(Inquiry inquiry, String name, Group group) {
        Event first = group.first.getFirst();
        String summary = "IBV_EVENT_" + name + " was raised" + (group.count > 1 ? " " + count(group, "time") : "");
        var finding = Finding.of("event." + slug(name), first.severity(), summary);
        return finish(inquiry, finding, group, Advice.asyncEvent(name, known(inquiry, first)));
    }

    private Finding.Builder unsent(Inquiry inquiry, Group group) {
        var finding = Finding.of(
                        "datagram.unsent", Severity.WARNING, "The device sent nothing for " + count(group, "datagram"))
                .next("Keep each datagram within the port's active_mtu.");
        return finish(inquiry, finding, group, Advice.NONE);
    }

    private Finding.Builder refused(Inquiry inquiry, Group group) {
        Event first = group.first.getFirst();
        var finding = Finding.of("call.refused", Severity.ERROR, first.summary());
        if (group.count > 1) {
            finding.fact("It happened " + count(group, "time") + ".");
        }
        Optional<String> errno = first.fields().text(Keys.ERRNO);
        boolean modify = first.fields().get(Keys.TO) != null;
        Advice advice = errno.isEmpty() || !modify
                ? Advice.NONE
                : Advice.errno("modify_qp", errno.get(), known(inquiry, first));
        return finish(inquiry, finding, group, advice);
    }

    /** A simulation knows why, so it gives its chain of causes in place of a list of likely ones. */
    private static Finding.Builder finish(Inquiry inquiry, Finding.Builder finding, Group group, Advice advice) {
        boolean simulated = inquiry.timeline().source().origin() == Origin.SIMULATED;
        (simulated ? advice.certain() : advice).addTo(finding).next(simulated ? advice.nextSteps() : List.of());
        group.first.forEach(finding::evidence);
        var told = new ArrayList<String>();
        var reasons = new HashSet<String>();
        for (Event link :
                Search.causes(inquiry.timeline(), group.first.getFirst().index(), CAUSES_SEARCHED)) {
            Values fields = link.fields();
            String reason = fields.text(Keys.REASON).orElse("");
            boolean gaveReason = !reason.isEmpty() && reasons.size() < MOST_REASONS && reasons.add(reason);
            if (gaveReason) {
                told.add((reasons.size() == 1 ? "Why: " : "Before that: ") + sentence(reason));
            }
            fields.text(Keys.QUIRK_EXPLANATION)
                    .ifPresent(quirk -> told.add("A quirk of the driver decided this. " + sentence(quirk)
                            + fields.text(Keys.QUIRK_SPECIFICATION)
                                    .map(text -> " By the specification: " + sentence(text))
                                    .orElse("")));
            if ((gaveReason || fields.get(Keys.QUIRK) != null)
                    && link.index() != group.first.getFirst().index()) {
                finding.evidence(Evidence.of(link));
            }
        }
        told.stream().distinct().forEach(finding::fact);
        return finding;
    }

    private static Values known(Inquiry inquiry, Event event) {
        Values.Builder known = Values.builder();
        Optional.ofNullable(event.subject())
                .flatMap(subject -> subject.enclosing(ObjectKind.DEVICE))
                .flatMap(inquiry.latest()::object)
                .flatMap(device -> device.attributes().text(Keys.DRIVER))
                .ifPresent(driver -> known.put(Keys.DRIVER, driver));
        event.fields().text(Keys.TO).ifPresent(state -> known.put(Keys.TO, Value.text(state)));
        return known.build();
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private static String slug(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
