package dev.verbscope.app.views.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.examples.Examples;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CompletionsTest {
    private static List<String> names(String before) {
        return Completions.at(before, List.of("left", "right")).stream()
                .map(Completions.Offer::name)
                .toList();
    }

    @Test
    void offersDependOnTheEnclosingKeysInBlockFlowAndJson() {
        assertThat(names("eng")).containsExactly("engine");
        assertThat(names("setup:\n  left:\n    attrs: {retry")).containsExactly("retry_cnt", "rnr_retry");
        assertThat(names("ops:\n  - {op: post_")).containsExactly("post_send", "post_recv", "post_srq_recv");
        assertThat(names("ops:\n  - {op: run}\n  - op: modify_qp\n    mask: [STATE, RQ"))
                .containsExactly("RQ_PSN");
        assertThat(names("ops:\n- op: post_send\n  side: ")).containsExactly("left", "right");
        assertThat(names("ops:\n  - op: repeat\n    ops:\n      - {op: drop, count: 1, "))
                .contains("skip")
                .doesNotContain("count", "op", "times");
        assertThat(names("{\"ops\": [\n{\"op\": \"post_send\", \"remote\": {key"))
                .containsExactly("key_xor");
    }

    @Test
    void proseGetsNoOffers() {
        assertThat(names("# eng")).isEmpty();
        assertThat(names("ops:\n  - op: run\n    say: |\n      op: ru")).isEmpty();
        assertThat(names("ops:\n  - {op: run, say: \"an id")).isEmpty();
    }

    @Test
    void anyDamagedTextIsColouredToItsLengthAndCompleted() {
        var random = new Random(1);
        String lesson = Examples.named("keys").orElseThrow().text();
        for (int i = 0; i < Integer.getInteger("fuzz.inputs", 150); i++) {
            var text = new StringBuilder(lesson.substring(0, random.nextInt(1, 900)));
            for (int edit = 0; edit < 6; edit++) {
                text.insert(random.nextInt(text.length()), "{}[],:\"'#-|\n \t\\".charAt(random.nextInt(15)));
            }
            assertThat(Outline.of(text.toString(), 10).colours().length()).isEqualTo(text.length());
            assertThat(names(text.toString())).doesNotHaveDuplicates();
        }
    }
}
