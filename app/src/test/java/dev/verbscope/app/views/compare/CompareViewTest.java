package dev.verbscope.app.views.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Timeline;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import org.junit.jupiter.api.Test;

class CompareViewTest extends DebuggerTest {
    @Test
    void twoEnginesPartWhereAQuirkDecides() {
        debug(example("receive-too-small"), CompareView::new);
        assertThat(texts())
                .anyMatch(text -> text.startsWith("They part after"))
                .anyMatch(text -> text.contains("LOC_LEN_ERR"))
                .anyMatch(text -> text.contains("LOC_QP_OP_ERR"))
                .anyMatch(text -> text.startsWith("Driver quirk"));
        clickOn(fx(() -> texts(current -> current.contains("LOC_LEN_ERR") && current.startsWith("b:"))));
        assertThat(current().fields().text(Keys.WC_STATUS)).contains("LOC_LEN_ERR");
    }

    private Node texts(Predicate<String> wanted) {
        return lookup((Predicate<Node>) node ->
                        node instanceof TableCell<?, ?> cell && cell.getText() != null && wanted.test(cell.getText()))
                .query();
    }

    @Test
    void anEngineThatCannotRunTheScenarioSaysWhy() {
        debug(example("first-send"), CompareView::new);
        clickOn("#other-engine").clickOn("efa");
        assertThat(texts()).contains("efa cannot run this scenario").anyMatch(text -> text.contains("RC"));
    }

    @Test
    void aHealthyRunAgrees() {
        debug(example("first-send"), CompareView::new);
        assertThat(texts()).anyMatch(text -> text.startsWith("They agree on all"));
    }

    @Test
    void aDifferenceIsFoundAfterThousandsOfEventsThatAgree() {
        String text =
                "ops:\n- {op: repeat, times: 100, ops: [{op: post_send, opcode: RDMA_WRITE, length: 50KiB}, {op: run}]}\n- {op: post_send, opcode: RDMA_WRITE, length: %d}\n- {op: run}";
        try (Timeline left = simulate(text.formatted(8));
                Timeline right = simulate(text.formatted(9))) {
            Comparison comparison = Comparison.of(left, right, Progress.NONE);
            assertThat(comparison.alike()).isGreaterThan(5000);
            assertThat(comparison.rows())
                    .filteredOn(row -> !row.same())
                    .containsExactly(comparison.rows().get(comparison.firstDifference()));
            assertThat(comparison
                            .rows()
                            .get(comparison.firstDifference())
                            .right()
                            .fields()
                            .number(Keys.PAYLOAD))
                    .hasValue(9);
        }
    }
}
