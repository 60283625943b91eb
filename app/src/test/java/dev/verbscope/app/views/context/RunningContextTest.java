package dev.verbscope.app.views.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.debugger.DebuggerTest;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunningContextTest extends DebuggerTest {
    private static final String WRITES = """
            engine: irdma
            setup: {a: {attrs: {path_mtu: %d, retry_cnt: 1}}, b: {attrs: {path_mtu: 1024}}}
            ops:
              - {op: note}
              - {op: post_send, side: a, opcode: RDMA_WRITE, length: 64}
              - {op: run}
            """;

    @Test
    void editingAFieldWhilePausedChangesWhatHappens() {
        debug(simulate(WRITES.formatted(1024)), ContextView::new);
        ObjectId qp = matches("packet").getFirst().subject();
        goTo("op == note");
        select(new Selection.OfStructure(qp, "QP context", "destqp"));
        clickOn("destqp").type(KeyCode.ENTER).write("0x4d", 0).type(KeyCode.ENTER);
        assertThat(current().summary()).contains("destqp is now 0x4d");
        assertThat(matches("packet && bth.destqp == 0x4d")).hasSize(2);
        assertThat(matches("wc.status == RETRY_EXC_ERR")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1024, 8", "2048, 0"})
    void aPairOfContextsStartsASimulationThatShowsWhetherTheyAgree(int mtu, int successes) {
        show(simulate(WRITES.formatted(mtu)), ContextView::new, new ContextTools());
        ObjectId qp = matches("packet").getFirst().subject();
        goTo("op == note");
        select(qp);
        run("context.ends");
        clickOn("Simulate");
        settle();
        Timeline run = fx(() -> opened.getFirst().session().timeline());
        assertThat(matches(run, "packet && payload == " + mtu)).isNotEmpty();
        assertThat(matches(run, "wc.status == SUCCESS")).hasSize(successes);
    }
}
