package dev.verbscope.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VectorsTest {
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
        for (Vector vector : Vector.all()) {
            Decoded decoded = vector.decoded();
            compare(vector, vector.fields(), decoded.fields(), wrong);
            compare(vector, vector.meanings(), decoded.meanings(), wrong);
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void accessorsReadWhatTheDriverWrote() {
        for (Vector vector : Vector.all()) {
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
        for (Vector vector : Vector.all()) {
            var assignments = new LinkedHashMap<>(vector.fields());
            if (vector.meanings().containsKey("inline_data")) {
                assignments.put("inline_data", vector.meanings().get("inline_data"));
                // The vectors do not list the polarity that ends each further quantum.
                for (int quantum = 1; quantum < vector.bytes().length() / 32; quantum++) {
                    assignments.put(
                            "inline_valid[" + quantum + "]", vector.fields().get("valid"));
                }
            }
            String encoded =
                    Editor.encode(Catalog.builtIn(vector.layout()), assignments).hex();
            assertThat(encoded).as(vector.layout()).isEqualTo(vector.bytes().hex());
        }
    }

    @Test
    void summariesAgreeWithTheWholeFiles() {
        for (Layout.Summary summary : BuiltInFiles.summaries()) {
            assertThat(Catalog.builtIn(summary.id()).summary()).isEqualTo(summary);
        }
    }

    @Test
    void allSixtyTwoLayoutsAreCovered() {
        assertThat(Vector.all().stream().map(Vector::layout).distinct()).hasSize(62);
    }

    @Test
    void legalStatesGiveNoWarning() {
        var warnings = new ArrayList<String>();
        for (Vector vector : Vector.all().stream().filter(Vector::realistic).toList()) {
            if (vector.layout().equals(Rss.LAYOUT)) {
                continue; // Their masks have sources without destinations, which the driver does refuse.
            }
            Checks.of(vector.decoded())
                    .forEach(concern -> warnings.add(vector.layout() + ": " + concern.message() + "\n"));
        }
        assertThat(warnings).isEmpty();
    }
}
