package dev.verbscope.model.timeline.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.RandomTimelines;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RecordingsTest {
    @TempDir
    Path folder;

    private static byte[] recorded(Timeline timeline) throws IOException {
        var out = new ByteArrayOutputStream();
        Recordings.write(timeline, out, Progress.NONE);
        return out.toByteArray();
    }

    private static List<Event> all(Timeline timeline, EventMask wanted) {
        return timeline.events(0, Long.MAX_VALUE, wanted, Integer.MAX_VALUE);
    }

    private static void assertSame(Timeline read, Timeline original) {
        assertThat(read.awaitEnd()).isEqualTo(Status.DONE);
        assertThat(read.source().withTitle(""))
                .isEqualTo(original.source().withTitle("").withRecorded(true));
        assertThat(all(read, EventMask.ALL)).isEqualTo(all(original, EventMask.ALL));
        EventMask rare = EventMask.of(EventKind.POST).atLeast(Severity.ERROR);
        assertThat(all(read, rare)).isEqualTo(all(original, rare));
        new Random(1)
                .longs(60, -1, original.end() + 1)
                .forEach(index -> assertThat(Change.between(read.stateAt(index), original.stateAt(index)))
                        .as("differences at %d", index)
                        .isEmpty());
    }

    @Test
    void aFileWithSeveralKeyFramesReadsTheSameAtAnyPosition() throws IOException {
        Journal original = RandomTimelines.of(1, 12_000);
        Path file = folder.resolve("long.vsr");
        Recordings.save(original, file, Progress.NONE);
        assertThat(Files.size(file)).isGreaterThan(3 << 19);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        try (Timeline read = Recordings.open(file)) {
            assertSame(read, original);
            assertThat(changes(read)).isEqualTo(changes(original));
        }
    }

    private static List<List<Change>> changes(Timeline timeline) {
        var all = new ArrayList<List<Change>>();
        timeline.changes(1000, 3100, (_, changes) -> all.add(changes));
        return all;
    }

    @Test
    void aStreamReadsTheSame() throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Journal original = RandomTimelines.of(seed, seed * 40);
            assertSame(Recordings.open("pipe", new ByteArrayInputStream(recorded(original))), original);
        }
    }

    @Test
    void aStoredVersion1RecordingStillOpensWhole() {
        try (Timeline read = Recordings.open(TestData.path("version-1/recording.vsr"))) {
            assertSame(read, RandomTimelines.of(1, 120));
        }
    }

    @Test
    void aRecordingCutAnywhereGivesWhatCameBeforeAndSaysSo() throws IOException {
        Journal original = RandomTimelines.of(2, 3000);
        byte[] whole = recorded(original);
        List<Event> events = all(original, EventMask.ALL);
        long most = 0;
        for (int length = Frames.SIGNATURE_BYTES; length < whole.length; length += whole.length / 23) {
            try (Timeline read = Recordings.open(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length)))) {
                assertThat(read.awaitEnd().message()).contains("cut short");
                assertThat(all(read, EventMask.ALL)).isEqualTo(events.subList(0, (int) read.end()));
                assertThat(read.end()).isGreaterThanOrEqualTo(most);
                most = read.end();
            }
        }
        assertThat(most).isGreaterThanOrEqualTo(2048);
    }

    @Test
    void aFlippedBitEndsTheRecordingThere() throws IOException {
        byte[] bytes = recorded(RandomTimelines.of(2, 3000));
        bytes[bytes.length - 500] ^= 1;
        Timeline read = Recordings.open("pipe", new ByteArrayInputStream(bytes));
        assertThat(read.awaitEnd().message()).contains("damaged");
        assertThat(read.end()).isEqualTo(2048);
    }

    @Test
    void aNewerFormatIsRefusedByName() throws IOException {
        byte[] bytes = recorded(RandomTimelines.of(2, 1));
        bytes[Frames.SIGNATURE_BYTES - 1] = 2;
        assertThatThrownBy(Recordings.open("pipe", new ByteArrayInputStream(bytes))::awaitEnd)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pipe: a recording of format version 2");
    }

    @Test
    void eventsCrossAPipeWhileTheSourceStillRuns() throws Exception {
        var live = new Journal(new Source("host", Origin.LIVE, ""));
        live.setStatus(Status.FOLLOWING);
        var out = new PipedOutputStream();
        Timeline far = Recordings.open("pipe", new PipedInputStream(out));
        var arrived = new CountDownLatch(1);
        far.onChange(() -> far.event(0).ifPresent(_ -> arrived.countDown()));
        var writer = new FutureTask<>(() -> {
            try (out) {
                Recordings.write(live, out, Progress.NONE);
            }
            return true;
        });
        Thread.ofPlatform().start(writer);

        live.append(Event.of(EventKind.REFRESH, "read"));
        arrived.await();
        assertThat(far.source().recorded()).isFalse();
        live.stop();

        assertThat(writer.get()).isTrue();
        assertThat(far.awaitEnd()).isEqualTo(Status.DONE);
    }

    @Test
    void anUndefinedItemIsNotTakenForBytes() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var deflating = new DeflaterOutputStream(packed)) {
            deflating.write(0xf7);
        }
        assertThatThrownBy(() -> Unpacker.read(packed.toByteArray(), Unpacker::binary))
                .isInstanceOf(InputException.class);
    }
}
