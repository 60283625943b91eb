package dev.verbscope.model.timeline.recording;

import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.export.MarkdownReport;
import dev.verbscope.model.export.PerfettoTrace;
import dev.verbscope.model.fuzz.Fuzz;
import dev.verbscope.model.fuzz.Mutator;
import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.RandomTimelines;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checksums and deflating stop chance damage, so most inputs are damaged beneath them and then packed again. */
class RecordingFuzzTest {
    private final Deflater deflater = new Deflater(Deflater.NO_COMPRESSION);

    @TempDir
    Path folder;

    /** A frame with its sections inflated. */
    private record Plain(byte type, List<byte[]> sections) {}

    @Test
    void recordings() throws IOException {
        var files = new ArrayList<byte[]>();
        var samples = new ArrayList<List<Plain>>();
        for (int seed = 0; samples.size() < 40; seed++) {
            Journal whole = RandomTimelines.of(seed, 8);
            // It begins halfway, so that its key frame holds objects and its changes are patches.
            var half = new Journal(whole.source(), Long.MAX_VALUE, 4, whole.stateAt(3));
            whole.changes(4, 8, (event, changes) -> {
                changes.stream().map(Change::after).filter(Objects::nonNull).forEach(half::put);
                return half.append(event) > 0;
            });
            half.setStatus(Status.DONE);
            var out = new ByteArrayOutputStream();
            Recordings.write(half, out, Progress.NONE);
            List<Plain> frames = unpacked(out.toByteArray());
            if (frames.stream()
                            .flatMap(frame -> frame.sections().stream())
                            .mapToInt(each -> each.length)
                            .sum()
                    < 4000) {
                files.add(out.toByteArray());
                samples.add(frames);
            }
        }
        List<Plain> realRun = unpacked(Files.readAllBytes(TestData.path("version-1/recording.vsr")));
        Fuzz.run("recordings", 1000, 64, mutator -> {
            // The rules and the exports expect values that only a real run has, which is slow to read.
            if (mutator.below(100) == 0) {
                Timeline run = read(damaged(realRun, mutator));
                MarkdownReport.of(Diagnosis.of(run, Progress.NONE));
                PerfettoTrace.write(run, OutputStream.nullOutputStream(), Progress.NONE);
                return lookAt(run);
            }
            byte[] file = mutator.below(20) == 0 ? mutator.binary(files) : damaged(mutator.oneOf(samples), mutator);
            if (mutator.below(50) == 0) {
                try (Timeline indexed = Recordings.open(Files.write(folder.resolve("damaged.vsr"), file))) {
                    indexed.awaitEnd();
                    return lookAt(indexed);
                }
            }
            return lookAt(read(file));
        });
    }

    private static Timeline read(byte[] file) throws IOException {
        var journal = new Journal(new Source("", Origin.LIVE, ""));
        Recordings.read(new ByteArrayInputStream(file), journal, Progress.NONE);
        return journal;
    }

    private static boolean lookAt(Timeline timeline) {
        List<Event> events = timeline.events(timeline.first(), timeline.end(), EventMask.ALL, 100);
        events.forEach(event -> event.fields().forEach((_, value) -> value.display()));
        State last = timeline.stateAt(timeline.end());
        for (ObjectId id : last.ids()) {
            for (Ring ring : last.object(id).orElseThrow().rings()) {
                ring.spans().forEach(span -> ring.entry(span.first()));
            }
        }
        return !events.isEmpty();
    }

    private static List<Plain> unpacked(byte[] file) throws IOException {
        var in = new ByteArrayInputStream(file);
        Frames.readSignature(in);
        var frames = new ArrayList<Plain>();
        while (in.available() > 0) {
            Frames.Frame frame = Frames.read(in);
            var payload = new DataInputStream(new ByteArrayInputStream(frame.payload()));
            var sections = new ArrayList<byte[]>();
            while (payload.available() > 0) {
                byte[] packed =
                        payload.readNBytes(frame.type() == Frames.BLOCK ? payload.readInt() : payload.available());
                sections.add(new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes());
            }
            frames.add(new Plain(frame.type(), sections));
        }
        return frames;
    }

    private byte[] damaged(List<Plain> frames, Mutator mutator) throws IOException {
        var file = new ByteArrayOutputStream();
        Frames.writeSignature(file);
        // The key frame and the block hold nearly all of the format.
        Plain victim = mutator.below(8) == 0 ? mutator.oneOf(frames) : frames.get(Math.min(2, 1 + mutator.below(4)));
        int damagedSection = mutator.below(victim.sections().size());
        for (Plain frame : frames) {
            var payload = new ByteArrayOutputStream();
            for (int i = 0; i < frame.sections().size(); i++) {
                byte[] plain = frame.sections().get(i);
                byte[] packed =
                        deflated(frame.equals(victim) && i == damagedSection ? mutator.binary(List.of(plain)) : plain);
                if (frame.type() == Frames.BLOCK) {
                    new DataOutputStream(payload).writeInt(packed.length);
                }
                payload.write(packed);
            }
            Frames.write(file, frame.type(), payload.toByteArray());
        }
        return file.toByteArray();
    }

    private byte[] deflated(byte[] plain) {
        deflater.reset();
        deflater.setInput(plain);
        deflater.finish();
        var packed = new byte[plain.length + 128];
        int length = 0;
        while (!deflater.finished()) {
            length += deflater.deflate(packed, length, packed.length - length);
        }
        return Arrays.copyOf(packed, length);
    }
}
