package dev.verbscope.model.diagnose.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.AsyncEventType;
import dev.verbscope.model.verbs.WcStatus;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdviceTest {
    @Test
    void everyFailedStatusHasAMeaningACauseAndANextStep() {
        for (WcStatus status : WcStatus.values()) {
            Advice advice = Advice.completion(status.name(), Values.NONE);
            assertThat(advice.facts().getFirst())
                    .startsWith("Completion status " + status.code() + " is IBV_WC_" + status);
            if (status != WcStatus.SUCCESS && !status.name().equals("TM_RNDV_INCOMPLETE")) {
                assertThat(advice.causes()).as(status.name()).isNotEmpty();
                assertThat(advice.nextSteps()).as(status.name()).isNotEmpty();
            }
        }
    }

    @Test
    void everyAsynchronousEventHasItsNumber() {
        for (AsyncEventType event : EnumSet.complementOf(EnumSet.of(AsyncEventType.COMPLETION_NOTIFY))) {
            assertThat(Advice.asyncEvent(event.name(), Values.NONE).facts().getFirst())
                    .contains(" " + event.code() + " is IBV_EVENT_" + event);
        }
    }

    @Test
    void whatIsKnownRulesOutWhatDoesNotApply() {
        assertThat(Advice.completion("RETRY_EXC_ERR", Values.NONE).causes().getFirst())
                .contains("GID index");
        assertThat(Advice.completion("RETRY_EXC_ERR", Values.of(Advice.LINK, Value.text("InfiniBand")))
                        .toString())
                .doesNotContain("GID index is wrong");
        assertThat(Advice.errno("reg_mr", "ENOMEM", Values.NONE).causes().getFirst())
                .contains("RLIMIT_MEMLOCK");
        assertThat(Advice.errno("reg_mr", "EFAULT", Values.NONE).toString())
                .contains("peermem")
                .doesNotContain("MEMLOCK");
    }

    @Test
    void aCodeWithNoNameIsCalledUndocumented() {
        assertThat(Advice.on("irdma.ae", Value.hex(0x999), Values.NONE).facts())
                .singleElement()
                .asString()
                .contains("0x999", "undocumented");
        assertThat(Advice.on(Keys.PSN, Value.hex(1), Values.NONE)).isEqualTo(Advice.NONE);
    }

    @Test
    void cardsAndImplicationsNameOnlyCodesThatExist() {
        for (Card card : Advice.cards()) {
            List<String> words = List.of(card.title().split(" ", -1));
            CodeTable.of(words.getFirst())
                    .filter(_ -> words.size() > 1)
                    .ifPresent(table -> assertThat(table.spelled(words.get(1)))
                            .as(card.title())
                            .isPresent());
            card.lines().forEach(line -> line.conditions().forEach(AdviceTest::namesCodes));
        }
        CodeTable.all()
                .forEach(table -> table.codes().forEach(code -> code.implies().forEach(AdviceTest::namesCodes)));
    }

    private static void namesCodes(String condition) {
        List<String> sides = List.of(condition.split("[!?]?=", -1));
        for (String name : sides.size() < 2 ? new String[0] : sides.get(1).split("\\|", -1)) {
            CodeTable.of(sides.getFirst())
                    .ifPresent(table ->
                            assertThat(table.spelled(name)).as(condition).isPresent());
        }
    }
}
