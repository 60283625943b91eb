package dev.verbscope.model.layout;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Words;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** The ways to take a structure out of the program as text. Each ends with a line feed. */
public enum CopyFormat {
    /** Bytes in memory order, 16 to a line, with ?? for a missing one. */
    HEX,
    C_ARRAY,
    /** One dump as {@code decode --json} has it. */
    JSON,
    /** Fields, raw values and meanings in columns of plain text. */
    TABLE;

    public String of(Decoded decoded) {
        return of(decoded, false);
    }

    /** The formats that show fields also say if the layout is only a guess. */
    public String of(Decoded decoded, boolean guessed) {
        return switch (this) {
            case HEX -> hex(decoded.bytes());
            case C_ARRAY -> cArray(decoded.layout().id(), decoded.bytes());
            case JSON -> json(decoded, guessed);
            case TABLE -> table(decoded) + (guessed ? "\nThe layout is a guess: nothing in the dump names it.\n" : "");
        };
    }

    /** {@link #HEX} for bytes that have no layout. */
    public static String hex(Bytes bytes) {
        var text = new StringBuilder();
        int end = knownEnd(bytes);
        for (int at = 0; at < end; at++) {
            text.append(bytes.known(at) ? HexFormat.of().toHexDigits((byte) bytes.get(at)) : "??");
            text.append(at % 16 == 15 || at == end - 1 ? '\n' : ' ');
        }
        return text.toString();
    }

    /** {@link #C_ARRAY} for bytes that have no layout. The name is made into an identifier. */
    public static String cArray(String name, Bytes bytes) {
        String identifier = name.replaceAll("\\W", "_").replaceFirst("^(?=\\d|$)", "_");
        int end = knownEnd(bytes);
        var text = new StringBuilder("static const unsigned char " + identifier + "[" + end + "] = {\n");
        for (int at = 0; at < end; at++) {
            text.append(at % 8 == 0 ? "\t0x" : " 0x").append(HexFormat.of().toHexDigits((byte) bytes.get(at)));
            text.append(bytes.known(at) ? "," : " /* missing */,").append(at % 8 == 7 || at == end - 1 ? "\n" : "");
        }
        return text.append("};\n").toString();
    }

    private static int knownEnd(Bytes bytes) {
        return bytes.missing().previousClearBit(bytes.length() - 1) + 1;
    }

    private static String json(Decoded decoded, boolean guessed) {
        var text = new StringWriter();
        try (JsonGenerator json = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .createGenerator(ObjectWriteContext.empty(), text)) {
            json.writeStartObject();
            json.writeStringProperty("layout", decoded.layout().id());
            json.writeBooleanProperty("guess", guessed);
            json.writeStringProperty(
                    "hex", decoded.bytes().slice(0, knownEnd(decoded.bytes())).hex());
            writeFields(json, decoded);
            json.writeEndObject();
        }
        return text + "\n";
    }

    /** Writes "fields" and "meaning" into an open object, and "missing" if any field is. */
    public static void writeFields(JsonGenerator json, Decoded decoded) {
        writeObject(json, "fields", decoded.fields());
        writeObject(json, "meaning", decoded.meanings());
        if (!decoded.missing().isEmpty()) {
            json.writeArrayPropertyStart("missing");
            decoded.missing().forEach(json::writeString);
            json.writeEndArray();
        }
    }

    private static void writeObject(JsonGenerator json, String name, Map<String, String> properties) {
        json.writeObjectPropertyStart(name);
        properties.forEach(json::writeStringProperty);
        json.writeEndObject();
    }

    private static String table(Decoded decoded) {
        var rows = new ArrayList<List<String>>();
        rows.add(List.of("Field", "Raw", "Meaning"));
        tableRows(decoded.tree(), rows);
        return decoded.layout().title() + " (" + decoded.layout().id() + ", " + Words.count(decoded.length(), "byte")
                + ")\n\n" + columns(rows);
    }

    private static void tableRows(List<FieldValue> values, List<List<String>> rows) {
        for (FieldValue value : values) {
            boolean string = value.field().bits() == null
                    && !value.field().interpretation().offsets().isEmpty();
            if (value.field().bits() != null || value.field().derived() || value.meaning() != null) {
                rows.add(List.of(value.name(), value.rawText(), value.text()));
            }
            if (!string || value.meaning() == null) {
                tableRows(value.children(), rows);
            }
        }
    }

    /** Rows of equally many cells, as lines of left-aligned columns. */
    public static String columns(List<List<String>> rows) {
        var widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        var text = new StringBuilder();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column))
                        .repeat(' ', widths[column] + 2 - row.get(column).length());
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
