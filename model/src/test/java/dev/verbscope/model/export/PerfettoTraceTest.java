package dev.verbscope.model.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PerfettoTraceTest {
    @Test
    void aStateEndsWhenItsObjectOrThatObjectsDeviceGoes() throws IOException {
        ObjectId device = ObjectId.host("h").child(ObjectKind.DEVICE, "rxe0");
        var journal = new Journal(new Source("h", Origin.LIVE, ""));
        for (int qpn : List.of(17, 18)) {
            journal.append(Event.of(EventKind.STATE_CHANGE, "")
                    .subject(device.child(ObjectKind.QP, qpn))
                    .field(Keys.TO, Value.text("RTS"))
                    .time(0));
        }
        journal.append(Event.of(EventKind.DESTROYED, "")
                .subject(device.child(ObjectKind.QP, 17))
                .time(1000));
        journal.append(Event.of(EventKind.DESTROYED, "").subject(device).time(2000));
        journal.append(Event.of(EventKind.REFRESH, "").time(9000));
        var out = new ByteArrayOutputStream();

        PerfettoTrace.write(journal, out, Progress.NONE);

        assertThat(JsonMapper.shared()
                        .readTree(out.toByteArray())
                        .get("traceEvents")
                        .valueStream()
                        .filter(event -> event.has("dur"))
                        .map(event -> event.get("dur").asDouble()))
                .containsExactly(1.0, 2.0);
    }
}
