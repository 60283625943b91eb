package dev.verbscope.app.cli;

import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Concern;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The JSON of {@code decode}. */
record DumpJson(JsonGenerator out) {
    /** For a ring, {@code decoded} is its first slot. */
    void dump(Dump dump, @Nullable Decoded decoded, List<Concern> concerns) {
        Structure structure = dump.structure();
        out.writeStartObject().writeStringProperty("layout", structure.layout());
        out.writeNumberProperty("line", dump.line()).writeStringProperty("hex", hex(structure.bytes()));
        fields(decoded);
        out.writeStringProperty("name", structure.name()).writeBooleanProperty("guess", structure.guessed());
        strings("rivals", structure.rivals());
        out.writeStringProperty("read_as", dump.spelling().describe());
        out.writeBooleanProperty("byte_order_certain", dump.spelling().certain());
        optional("prefix", dump.prefix());
        optional("device", dump.owner().device());
        dump.address().ifPresent(address -> out.writeStringProperty("address", Quantities.hex(address)));
        optional("note", structure.note());
        strings("missing", decoded == null ? List.of() : decoded.missing());
        concerns("checks", concerns);
        Ring ring = dump.ring();
        if (ring != null && decoded != null) {
            ring(ring, decoded);
        }
        out.writeEndObject();
    }

    void concerns(String name, List<Concern> concerns) {
        out.writeArrayPropertyStart(name);
        for (Concern concern : concerns) {
            out.writeStartObject()
                    .writeStringProperty("level", concern.level().name().toLowerCase(Locale.ROOT));
            out.writeStringProperty("message", concern.message());
            strings("fields", concern.fields());
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private void ring(Ring ring, Decoded first) {
        out.writeObjectPropertyStart("ring");
        out.writeNumberProperty("slots", ring.slots()).writeNumberProperty("slot_bytes", ring.slotBytes());
        ring.indices().forEach((name, value) -> {
            out.writeName(name);
            value.asLong().ifPresentOrElse(out::writeNumber, out::writeNull);
        });
        strings(
                "inferred",
                ring.indices().names().stream()
                        .filter(name -> ring.indices().get(name) instanceof Value.Inferred)
                        .toList());
        out.writeArrayPropertyStart("entries");
        for (int slot : entries(ring)) {
            out.writeStartObject()
                    .writeNumberProperty("slot", slot)
                    .writeStringProperty("status", ring.status(slot).label());
            fields(first.layout().decode(ring.entry(slot).bytes()));
            out.writeEndObject();
        }
        out.writeEndArray().writeEndObject();
    }

    /** The first slot of each entry that was written, as far as the dump goes. */
    static int[] entries(Ring ring) {
        return ring.spans().stream()
                .flatMapToInt(span -> IntStream.iterate(
                        span.first(), slot -> slot < span.first() + span.count(), slot -> slot + span.slotsPerEntry()))
                .filter(slot -> slot * (long) ring.slotBytes() < ring.contents().length())
                .toArray();
    }

    private void fields(@Nullable Decoded decoded) {
        map("fields", decoded == null ? Map.of() : decoded.fields());
        map("meaning", decoded == null ? Map.of() : decoded.meanings());
    }

    private void map(String name, Map<String, String> values) {
        out.writeObjectPropertyStart(name);
        values.forEach(out::writeStringProperty);
        out.writeEndObject();
    }

    private void strings(String name, List<String> values) {
        out.writeArrayPropertyStart(name);
        values.forEach(out::writeString);
        out.writeEndArray();
    }

    private void optional(String name, String value) {
        if (!value.isEmpty()) {
            out.writeStringProperty(name, value);
        }
    }

    /** A byte that was lost is "??". */
    static String hex(Bytes bytes) {
        var hex = new StringBuilder(bytes.hex());
        bytes.missing().stream().forEach(at -> hex.replace(2 * at, 2 * at + 2, "??"));
        return hex.toString();
    }
}
