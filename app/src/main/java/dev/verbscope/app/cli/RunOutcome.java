package dev.verbscope.app.cli;

import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What a run did, in the terms that a real device and an engine have in common. Numbers, keys, addresses, packets and
 * timing differ between any two such runs, and are left out.
 */
record RunOutcome(boolean onDevice, Map<String, Object> document) {
    static final String NOTE =
            "A real device's packets and timing cannot be seen, so only results, completions, states and memory are compared.";

    private static final long MOST_EVENTS = 1_000_000;
    private static final Set<String> UNSEEN = Set.of("packets", "after_packet", "op", "counters");

    /** Empty unless the timeline is of a scenario, and short enough for a device to have played it. */
    static Optional<RunOutcome> of(Timeline run) {
        if (run.source().script().isEmpty() || run.end() > MOST_EVENTS) {
            return Optional.empty();
        }
        var document = new TreeMap<String, Object>();
        var lists = new HashMap<String, List<String>>();
        run.scan(0, run.end(), EventMask.of(EventKind.COMPLETION, EventKind.REFUSED, EventKind.ASYNC_EVENT), event -> {
            ObjectId subject = event.subject();
            Values fields = event.fields();
            String what = switch (event.kind()) {
                case COMPLETION ->
                    "completion of wr_id " + fields.text(Keys.WR_ID).orElse("");
                case REFUSED -> "refusal in line " + event.line();
                default -> "events";
            };
            lists.computeIfAbsent((subject == null ? "" : subject.root().name() + ": ") + what, _ -> new ArrayList<>())
                    .add(Stream.of(Keys.WC_STATUS, Keys.WC_OPCODE, Keys.WC_BYTE_LEN, Keys.ERRNO, Keys.ASYNC_EVENT)
                            .flatMap(key -> fields.text(key).stream())
                            .collect(Collectors.joining(" ")));
            return true;
        });
        lists.forEach((key, list) -> document.put(key, list.size() == 1 ? list.getFirst() : list));
        State last = run.stateAt(run.end());
        for (ObjectState qp : last.all(ObjectKind.QP)) {
            Stream.of(Keys.STATE, Keys.SQ_PSN)
                    .forEach(key -> document.put(
                            name(qp) + ": final " + key,
                            qp.attributes().text(key).orElse("unknown")));
        }
        for (ObjectState region : last.all(ObjectKind.MR)) {
            var crc = new CRC32();
            crc.update(region.memory().toArray());
            document.put(
                    name(region) + ": memory's CRC-32",
                    region.memory().length() == 0 ? "unknown" : HexFormat.of().toHexDigits((int) crc.getValue()));
        }
        return Optional.of(new RunOutcome(run.source().origin() == Origin.LIVE, document));
    }

    /** From the output of {@code run --json}. Lists that mix the sides are put in the order of the sides. */
    static RunOutcome of(Map<String, Object> observed) {
        var document = new LinkedHashMap<String, Object>();
        observed.forEach((key, part) -> {
            if (!UNSEEN.contains(key)) {
                document.put(
                        key,
                        seen(
                                part instanceof List<?> list
                                        ? list.stream()
                                                .sorted(Comparator.comparing(each -> each instanceof Map<?, ?> row
                                                        ? String.valueOf(row.get("side"))
                                                        : ""))
                                                .toList()
                                        : part));
            }
        });
        return new RunOutcome(!observed.containsKey("packets"), document);
    }

    private static Object seen(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            var kept = new LinkedHashMap<Object, Object>();
            map.entrySet().stream()
                    .filter(entry -> !UNSEEN.contains(String.valueOf(entry.getKey())))
                    .forEach(entry -> kept.put(entry.getKey(), seen(entry.getValue())));
            return kept;
        }
        return value instanceof List<?> list
                ? list.stream().map(RunOutcome::seen).toList()
                : Objects.requireNonNullElse(value, "none");
    }

    private static String name(ObjectState object) {
        return object.attributes().text(Keys.NAME).orElse(object.id().root().name());
    }
}
