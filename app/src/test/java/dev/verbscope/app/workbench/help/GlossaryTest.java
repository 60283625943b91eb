package dev.verbscope.app.workbench.help;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GlossaryTest {
    @Test
    void theTermNearestThePointerComesFirstInAnySpelling() {
        String text = "IBV_WC_RETRY_EXC_ERR on 3 QPs after RC_SEND_FIRST in RTS";
        assertThat(Glossary.in(text, text.indexOf("QPs") + 1))
                .extracting(Glossary.Entry::term)
                .containsExactly("QP", "RETRY_EXC_ERR", "SEND", "RTS");
    }

    @Test
    void countersAreExplainedToo() {
        assertThat(Glossary.find("rcvd_seq_err")).isPresent();
        assertThat(Glossary.find("IBV_WC_LOC_QP_OP_ERR").orElseThrow().meaning())
                .contains("status 2");
        assertThat(Glossary.find("banana")).isEmpty();
    }
}
