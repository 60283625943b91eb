package dev.verbscope.model.export;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.Evidence;
import dev.verbscope.model.diagnose.Finding;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.WireKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Events, objects and findings as tables. Numbers are exact and carry no unit; the stream is left open. */
public final class CsvTables {
    /** The fields that have columns of their own; the others share the last. */
    private static final List<String> COLUMNS = List.of(
            WireKeys.FRAME, Keys.OPCODE, Keys.PSN, Keys.DEST_QP, Keys.PAYLOAD, Keys.NAK, Keys.WR_ID, Keys.WC_STATUS);

    private CsvTables() {}

    public static void events(Timeline timeline, OutputStream out, Progress progress) throws IOException {
        var csv = new Csv(out);
        var header =
                new ArrayList<>(List.of("event", "time_ns", "kind", "severity", "object", "summary", "cause", "line"));
        header.addAll(COLUMNS);
        header.add("other_fields");
        csv.row(header);
        Exports.forEachEvent(timeline, progress, event -> csv.row(cells(event)));
        csv.flush();
    }

    private static List<String> cells(Event event) {
        var cells = new ArrayList<>(List.of(
                Long.toString(event.index() + 1),
                event.hasTime() ? Long.toString(event.time()) : "",
                event.kind().label(),
                event.severity().label(),
                Objects.toString(event.subject(), ""),
                event.summary(),
                event.cause() == Event.NO_CAUSE ? "" : Long.toString(event.cause() + 1),
                event.line() == 0 ? "" : Long.toString(event.line())));
        for (String column : COLUMNS) {
            Value value = event.fields().get(column);
            cells.add(value == null ? "" : Exports.exact(value));
        }
        var others = new StringJoiner("; ");
        event.fields().forEach((name, value) -> {
            if (!COLUMNS.contains(name)) {
                others.add(name + "=" + Exports.exact(value));
            }
        });
        cells.add(others.toString());
        return cells;
    }

    /** One row for each attribute, counter and gauge of each object. */
    public static void objects(State state, OutputStream out) throws IOException {
        var csv = new Csv(out);
        csv.row("object", "kind", "section", "name", "value", "certainty");
        for (ObjectId id : state.ids()) {
            ObjectState object = state.object(id).orElseThrow();
            rows(csv, id, "attribute", object.attributes());
            rows(csv, id, "counter", object.counters());
            rows(csv, id, "gauge", object.gauges());
        }
        csv.flush();
    }

    private static void rows(Csv csv, ObjectId id, String section, Values values) throws IOException {
        for (int i = 0; i < values.size(); i++) {
            Value value = values.value(i);
            boolean unknown = value instanceof Value.Unknown;
            String certainty = unknown ? "unknown" : value instanceof Value.Inferred ? "inferred" : "known";
            String text = unknown ? "" : Exports.exact(value);
            csv.row(id.toString(), id.kind().label(), section, values.name(i), text, certainty);
        }
    }

    public static void findings(List<Finding> findings, OutputStream out) throws IOException {
        var csv = new Csv(out);
        csv.row("id", "severity", "summary", "facts", "likely_causes", "next_steps", "evidence");
        for (Finding finding : findings) {
            csv.row(
                    finding.id(),
                    finding.severity().label(),
                    finding.summary(),
                    String.join("\n", finding.facts()),
                    String.join("\n", finding.causes()),
                    String.join("\n", finding.nextSteps()),
                    String.join(
                            "\n",
                            finding.evidence().stream().map(Evidence::cited).toList()));
        }
        csv.flush();
    }
}
