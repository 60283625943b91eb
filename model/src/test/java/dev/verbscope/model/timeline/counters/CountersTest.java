package dev.verbscope.model.timeline.counters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.TestData;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CountersTest {
    private static Sample sample(long milliseconds, String name, long value) {
        return new Sample(0, milliseconds * 1_000_000, Values.of(name, Value.count(value)), Values.NONE);
    }

    @Test
    void everyCounterOfTheRealRxeDriverHasAMeaning() {
        JsonNode port = JsonMapper.shared()
                .readTree(TestData.path("rxe/tools/rdma-statistic.json"))
                .get(0);
        assertThat(port.propertyNames().stream().skip(2))
                .hasSize(15)
                .allMatch(name -> Counters.meaning(name).isPresent());
        assertThat(Counters.severity("retry_exceeded_err")).isEqualTo(Severity.ERROR);
        assertThat(Counters.severity("ack_deferred")).isEqualTo(Severity.INFO);
    }

    @Test
    void aWrapCountsOnAndAResetGivesNoAnswer() {
        assertThat(Counters.increase(5, 12)).hasValue(7);
        assertThat(Counters.increase(0xffff_fffeL, 3)).hasValue(5);
        assertThat(Counters.increase(-2, 3)).hasValue(5);
        assertThat(Counters.increase(1_000_000, 3)).isEmpty();
        assertThat(Counters.increase(1L << 40, 0)).isEmpty();
    }

    @Test
    void portDataIsCountedInWordsAndRatedInBytes() {
        String name = "port_xmit_data";
        assertThat(Counters.rate(name, sample(0, name, 100), sample(500, name, 350)))
                .hasValue(2000);
        assertThat(Counters.rate(name, sample(500, name, 100), sample(500, name, 350)))
                .isEmpty();
        assertThat(Counters.rate("other", sample(0, name, 100), sample(500, name, 350)))
                .isEmpty();
    }
}
