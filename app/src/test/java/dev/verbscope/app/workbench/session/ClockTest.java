package dev.verbscope.app.workbench.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Timeline;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockTest {
    private static final String MESSAGE = "mlx5_0: dump_cqe:1:(pid 0): WC error: 4, Message: local protection error";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mar  3 14:03:%d node1 kernel:                  | 14:03:22        | 14:03:22
            2026-03-03T14:03:%d.123456+01:00 node1 kernel: | 14:03:22.123456 | 14:03:22
            2026-03-03T14:03:%d,500000-05:00               | 14:03:22,500000 | 14:03:22,5
            [Tue Mar  3 14:03:%d 2026]                     | 14:03:22        | 14:03:25
            [ 45%d.250000]                                 | 4522.250000 s   | 4522.25 s
            [17725466%d.250000]                            | 1772546622.250000 s | 1772546622 s
            """)
    void aLogsTimeIsShownAsItsLineHasItAndIsFoundWhenTyped(String prefix, String shown, String typed) {
        String text = Stream.of(11, 22, 33)
                .map(second -> prefix.formatted(second) + " " + MESSAGE + "\n")
                .collect(Collectors.joining("unrelated\n".repeat(20)));
        try (Timeline log = Sources.open(Input.ofText("log", text))) {
            log.awaitEnd();
            Event last = log.event(2).orElseThrow();
            assertThat(Clock.of(log.source(), log.event(1).orElseThrow())).isEqualTo(shown);
            assertThat(Clock.find(log, last, typed)).hasValue(1);
            assertThat(Clock.find(log, last, "soon")).isEmpty();
        }
    }
}
