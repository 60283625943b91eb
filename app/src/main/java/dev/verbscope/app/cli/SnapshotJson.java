package dev.verbscope.app.cli;

import dev.verbscope.backends.capture.inventory.Facts;
import dev.verbscope.backends.capture.inventory.Resource;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The JSON of {@code snapshot}: each device with its attributes, and a list for each kind of object under it. */
final class SnapshotJson {
    private static final List<Resource> LISTS = List.of(
            Resource.QP,
            Resource.CQ,
            Resource.SRQ,
            Resource.MR,
            Resource.PD,
            Resource.CM_ID,
            Resource.CONTEXT,
            Resource.COUNTER_SET);

    private final JsonGenerator out;
    private final State state;

    private SnapshotJson(JsonGenerator out, State state) {
        this.out = out;
        this.state = state;
    }

    static void write(JsonGenerator out, State state) {
        var json = new SnapshotJson(out, state);
        ObjectId host = state.children(null).getFirst();
        out.writeStartObject().writeStringProperty("host", host.name());
        json.members(state.object(host).orElseThrow());
        json.list("devices", host, ObjectKind.DEVICE);
        out.writeEndObject();
    }

    private void list(String name, ObjectId parent, ObjectKind kind) {
        out.writeArrayPropertyStart(name);
        for (ObjectId id : state.children(parent, kind)) {
            ObjectState object = state.object(id).orElseThrow();
            out.writeStartObject();
            if (kind == ObjectKind.DEVICE) {
                out.writeStringProperty("name", id.name());
            } else if (kind == ObjectKind.PORT) {
                out.writeNumberProperty("port", Facts.parse(id.name()).orElse(0));
                tables(object.attributes());
            }
            members(object);
            if (kind == ObjectKind.DEVICE) {
                list("ports", id, ObjectKind.PORT);
                LISTS.forEach(resource -> list(resource.plural(), id, resource.kind()));
                list("unattributed_rings", id, ObjectKind.QUEUE);
            }
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private void members(ObjectState object) {
        values(object.attributes());
        group("counters", object.counters());
        group("gauges", object.gauges());
        Values.Builder scaled = Values.builder();
        object.counters()
                .forEach((name, value) -> Counters.meaning(name)
                        .filter(known -> known.scale() != 1)
                        .ifPresent(known -> value.asLong()
                                .ifPresent(count -> scaled.put(name, Value.bytes(count * known.scale())))));
        group("counters_in_bytes", object.counters().isEmpty() ? Values.NONE : scaled.build());
        if (!object.structures().isEmpty()) {
            out.writeArrayPropertyStart("contexts_raw");
            for (Structure structure : object.structures()) {
                out.writeStartObject().writeStringProperty("name", structure.name());
                out.writeStringProperty("layout", structure.layout())
                        .writeStringProperty("hex", DumpJson.hex(structure.bytes()));
                out.writeEndObject();
            }
            out.writeEndArray();
        }
        if (!object.rings().isEmpty()) {
            out.writeArrayPropertyStart("rings");
            object.rings().forEach(this::ring);
            out.writeEndArray();
        }
    }

    private void ring(Ring ring) {
        out.writeStartObject().writeStringProperty("name", ring.name()).writeStringProperty("layout", ring.layout());
        out.writeNumberProperty("slots", ring.slots()).writeNumberProperty("slot_bytes", ring.slotBytes());
        values(ring.indices());
        out.writeArrayPropertyStart("entries");
        for (Ring.Span span : ring.spans()) {
            for (int slot = span.first(); slot < span.first() + span.count(); slot++) {
                out.writeStartObject()
                        .writeNumberProperty("slot", slot)
                        .writeStringProperty("status", span.status().label());
                out.writeStringProperty("hex", DumpJson.hex(ring.entry(slot).bytes()))
                        .writeEndObject();
            }
        }
        out.writeEndArray().writeEndObject();
    }

    private void tables(Values port) {
        for (String table : List.of("gid", "pkey")) {
            out.writeArrayPropertyStart(table + "s");
            port.forEach((name, value) -> {
                if (name.startsWith(table + "[")) {
                    out.writeStartObject()
                            .writeNumberProperty(
                                    "index",
                                    Facts.parse(name.replaceAll("\\D", "")).orElse(0));
                    List<String> parts = List.of(value.display().split(", ", -1));
                    value(table, value instanceof Value.Text ? Value.text(parts.getFirst()) : value);
                    parts.stream()
                            .skip(1)
                            .forEach(part -> out.writeStringProperty(part.contains("RoCE") ? "type" : "netdev", part));
                    out.writeEndObject();
                }
            });
            out.writeEndArray();
        }
    }

    private void group(String name, Values values) {
        if (!values.isEmpty()) {
            out.writeObjectPropertyStart(name);
            values(values);
            out.writeEndObject();
        }
    }

    private void values(Values values) {
        List<String> inferred = null;
        for (int i = 0; i < values.size(); i++) {
            if (!values.name(i).endsWith("]")) {
                value(values.name(i), values.value(i).plain());
            }
            if (values.value(i) instanceof Value.Inferred) {
                inferred = inferred == null ? new ArrayList<>() : inferred;
                inferred.add(values.name(i));
            }
        }
        if (inferred != null) {
            out.writeArrayPropertyStart("inferred");
            inferred.forEach(out::writeString);
            out.writeEndArray();
        }
    }

    private void value(String name, Value value) {
        out.writeName(name);
        switch (value) {
            case Value.Quantity(long number, Unit unit) when unit == Unit.FLAG -> out.writeBoolean(number != 0);
            case Value.Quantity(long number, var _) -> out.writeNumber(Long.toUnsignedString(number));
            case Value.Unknown _ -> out.writeNull();
            default -> out.writeString(value.display());
        }
    }
}
