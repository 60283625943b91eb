package dev.verbscope.model.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;

/** What a timeline can be written as, for the command line and the window alike. */
public enum ExportFormat {
    PERFETTO,
    EVENTS,
    OBJECTS,
    FINDINGS,
    MARKDOWN;

    /** {@link #OBJECTS} are listed as they are after the event at {@code index}; the others take the whole timeline. */
    public void write(Timeline timeline, long index, OutputStream out, Progress progress) throws IOException {
        switch (this) {
            case PERFETTO -> PerfettoTrace.write(timeline, out, progress);
            case EVENTS -> CsvTables.events(timeline, out, progress);
            case OBJECTS -> CsvTables.objects(timeline.stateAt(index), out);
            case FINDINGS -> CsvTables.findings(Diagnosis.of(timeline, progress).findings(), out);
            case MARKDOWN ->
                out.write(MarkdownReport.of(Diagnosis.of(timeline, progress)).getBytes(UTF_8));
        }
    }
}
