package dev.verbscope.model.export;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.timeline.packet.WireKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * A timeline in the JSON trace format that ui.perfetto.dev opens: a process for each host, a track for each object's
 * events, slices for states and messages, and counter tracks.
 */
public final class PerfettoTrace {
    /** Counters are sampled, and only for the first objects that have any. */
    private static final int SAMPLES = 200;

    private static final int MOST_CHARTED = 128;

    private record Track(int process, int thread) {}

    private record Stay(String state, long since) {}

    private final Timeline timeline;
    private final JsonGenerator json;
    private final Map<String, Integer> processes = new HashMap<>();
    private final Map<String, Track> tracks = new HashMap<>();
    private final Map<ObjectId, Stay> stays = new LinkedHashMap<>();
    private long now;

    private PerfettoTrace(Timeline timeline, JsonGenerator json) {
        this.timeline = timeline;
        this.json = json;
    }

    /** Leaves the stream open. Throws if the progress is cancelled. */
    public static void write(Timeline timeline, OutputStream out, Progress progress) throws IOException {
        var factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            json.writeStartObject();
            json.writeStringProperty("displayTimeUnit", "ns");
            json.writeArrayPropertyStart("traceEvents");
            var trace = new PerfettoTrace(timeline, json);
            long end = timeline.end();
            Exports.forEachEvent(timeline, progress, trace::event);
            List.copyOf(trace.stays.keySet()).forEach(trace::leaveState);
            trace.charts(end, progress);
            json.writeEndArray();
            json.writeEndObject();
        }
    }

    private void event(Event event) {
        // Events with no time, such as a log's, are set a microsecond apart.
        now = event.hasTime() ? event.time() : now + 1000;
        ObjectId subject = event.subject();
        Values fields = event.fields();
        String name = event.kind() == EventKind.PACKET
                ? fields.text(Keys.NAK)
                        .map(nak -> nak + " NAK")
                        .or(() -> fields.text(Keys.OPCODE))
                        .orElse("packet")
                : event.summary();
        // Perfetto takes "i" and "I" alike, but Chromium's DevTools leaves out the first.
        begin("I", name, track(subject, ""), now);
        json.writeStringProperty("cat", event.kind().label());
        json.writeObjectPropertyStart("args");
        json.writeNumberProperty("event", event.index() + 1);
        json.writeStringProperty("summary", event.summary());
        json.writeStringProperty("severity", event.severity().label());
        if (event.cause() != Event.NO_CAUSE) {
            json.writeNumberProperty("cause", event.cause() + 1);
        }
        json.writeObjectPropertyStart("fields");
        fields.forEach((field, value) -> json.writeStringProperty(field, Exports.exact(value)));
        json.writeEndObject();
        json.writeEndObject();
        json.writeEndObject();
        if (subject != null && event.kind() == EventKind.STATE_CHANGE) {
            leaveState(subject);
            fields.text(Keys.TO).ifPresent(state -> stays.put(subject, new Stay(state, now)));
        } else if (subject != null && event.kind() == EventKind.DESTROYED) {
            List<ObjectId> gone = subject.kind() == ObjectKind.DEVICE
                    ? stays.keySet().stream().filter(id -> id.within(subject)).toList()
                    : List.of(subject);
            gone.forEach(this::leaveState);
        }
        fields.number(WireKeys.MESSAGE_DURATION)
                .ifPresent(took -> slice("message", track(subject, " messages"), now - took));
    }

    private void leaveState(ObjectId id) {
        Stay stay = stays.remove(id);
        if (stay != null) {
            slice(stay.state(), track(id, " state"), stay.since());
        }
    }

    private void slice(String name, Track track, long since) {
        begin("X", name, track, since);
        json.writeNumberProperty("dur", microseconds(now - since));
        json.writeEndObject();
    }

    private void charts(long end, Progress progress) {
        State last = timeline.stateAt(end - 1);
        List<ObjectId> charted = last.ids().stream()
                .flatMap(id -> last.object(id).stream())
                .filter(object ->
                        !object.counters().isEmpty() || !object.gauges().isEmpty())
                .map(object -> object.id())
                .limit(MOST_CHARTED)
                .toList();
        for (ObjectId id : charted) {
            progress.advance(end, end);
            var shown = new HashMap<String, Value>();
            for (Sample sample : timeline.history(id, timeline.first(), end, SAMPLES)) {
                if (sample.time() != Event.NO_TIME) {
                    sample.counters().forEach((name, value) -> point(id, name, value, sample.time(), shown));
                    sample.gauges().forEach((name, value) -> point(id, name, value, sample.time(), shown));
                }
            }
        }
    }

    /** A track begins when its value first leaves zero, so that a hundred idle counters draw nothing. */
    private void point(ObjectId id, String name, Value value, long time, Map<String, Value> shown) {
        long number = value.asLong().orElse(0);
        if (value.asLong().isPresent()
                && (number != 0 || shown.containsKey(name))
                && !value.equals(shown.put(name, value))) {
            begin("C", within(id), track(id, ""), time);
            json.writeObjectPropertyStart("args");
            json.writeName(name).writeNumber(Long.toUnsignedString(number));
            json.writeEndObject();
            json.writeEndObject();
        }
    }

    private void begin(String phase, String name, Track track, long time) {
        json.writeStartObject();
        json.writeStringProperty("ph", phase);
        json.writeStringProperty("name", name);
        json.writeNumberProperty("pid", track.process());
        json.writeNumberProperty("tid", track.thread());
        json.writeNumberProperty("ts", microseconds(time));
    }

    private Track track(@Nullable ObjectId id, String suffix) {
        String key = Objects.toString(id, "") + suffix;
        Track track = tracks.get(key);
        if (track == null) {
            String host = id == null ? timeline.source().title() : id.root().label();
            boolean newHost = !processes.containsKey(host);
            // Threads and processes share one series of numbers.
            int next = processes.size() + tracks.size() + 1;
            track = new Track(processes.computeIfAbsent(host, _ -> next), next + (newHost ? 1 : 0));
            tracks.put(key, track);
            if (newHost) {
                label("process_name", track, host);
            }
            label("thread_name", track, (id == null ? "events" : within(id)) + suffix);
        }
        return track;
    }

    private void label(String what, Track track, String name) {
        begin("M", what, track, 0);
        json.writeObjectPropertyStart("args");
        json.writeStringProperty("name", name);
        json.writeEndObject();
        json.writeEndObject();
    }

    /** An object's name within its host. */
    private static String within(ObjectId id) {
        return id.parent() == null
                ? id.label()
                : id.toString().substring(id.root().label().length() + 1);
    }

    private static BigDecimal microseconds(long nanoseconds) {
        return BigDecimal.valueOf(nanoseconds, 3);
    }
}
