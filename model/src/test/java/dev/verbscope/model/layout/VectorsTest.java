package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VectorsTest {
    private static List<Vector> vectors() {
        return Vector.all().stream()
                .filter(vector -> Catalog.builtInText(vector.layout()).isPresent())
                .toList();
    }

    private static void compare(
            Vector vector, Map<String, String> expected, Map<String, String> got, List<String> into) {
        expected.forEach((name, value) -> {
            if (!value.equals(got.get(name))) {
                into.add("%s (%s) %s: %s, not %s%n"
                        .formatted(vector.layout(), vector.kind(), name, got.get(name), value));
            }
        });
    }

    @Test
    void everyFieldAndMeaningMatchesTheDriver() {
        var wrong = new ArrayList<String>();
        for (Vector vector : vectors()) {
            Decoded decoded = vector.decoded();
            compare(vector, vector.fields(), decoded.fields(), wrong);
            compare(vector, vector.meanings(), decoded.meanings(), wrong);
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void accessorsReadWhatTheDriverWrote() {
        for (Vector vector : vectors()) {
            var memory = new byte[vector.bytes().length() + 3];
            System.arraycopy(
                    vector.bytes().toArray(), 0, memory, 3, vector.bytes().length());
            for (FieldValue row : vector.decoded().rows()) {
                if (vector.fields().containsKey(row.name()) && row.field().bits() != null) {
                    assertThat(row.field().bits().get(memory, 3))
                            .as(row.name())
                            .isEqualTo(Literals.number(vector.fields().get(row.name())));
                }
            }
        }
    }

    @Test
    void encodingTheFieldsGivesTheDriversBytes() {
        for (Vector vector : vectors()) {
            var assignments = new LinkedHashMap<>(vector.fields());
            if (vector.meanings().containsKey("inline_data")) {
                assignments.put("inline_data", vector.meanings().get("inline_data"));
            }
            String encoded =
                    Editor.encode(Catalog.builtIn(vector.layout()), assignments).hex();
            String unused = "0".repeat(Math.max(0, vector.bytes().hex().length() - encoded.length()));
            assertThat(encoded + unused)
                    .as(vector.layout())
                    .isEqualTo(vector.bytes().hex());
        }
    }

    @Test
    void summariesAgreeWithTheWholeFiles() {
        for (Layout.Summary summary : BuiltInFiles.summaries()) {
            assertThat(Catalog.builtIn(summary.id()).summary()).isEqualTo(summary);
        }
    }
}
