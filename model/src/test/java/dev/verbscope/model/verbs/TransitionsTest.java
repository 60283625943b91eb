package dev.verbscope.model.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TransitionsTest {
    @Test
    void aRefusalNamesWhatWasMissingAndWhatWasNotAllowed() {
        int mask = Flag.mask(QpAttribute.STATE, QpAttribute.PATH_MTU, QpAttribute.RQ_PSN, QpAttribute.SQ_PSN);
        Verdict verdict = Transitions.check(QpType.UC, QpState.INIT, QpState.RTR, mask);
        assertThat(verdict.allowed()).isFalse();
        assertThat(verdict.explanation())
                .isEqualTo("INIT to RTR on UC also needs AV and DEST_QPN, and does not take SQ_PSN");
    }

    @Test
    void aMissingEdgeListsTheWaysOut() {
        assertThat(Transitions.check(QpType.RC, QpState.INIT, QpState.RTS, 1).explanation())
                .endsWith("RTR, RESET or ERR");
    }

    @Test
    void onlySrdTakesAnRnrRetryCountAmongDatagrams() {
        int mask = Flag.mask(QpAttribute.STATE, QpAttribute.SQ_PSN, QpAttribute.RNR_RETRY);
        assertThat(Transitions.check(QpType.SRD, QpState.RTR, QpState.RTS, mask).allowed())
                .isTrue();
        assertThat(Transitions.check(QpType.UD, QpState.RTR, QpState.RTS, mask).notAllowed())
                .isEqualTo(QpAttribute.RNR_RETRY.bit());
    }
}
