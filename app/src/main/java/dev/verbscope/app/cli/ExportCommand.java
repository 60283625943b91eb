package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.export.ExportFormat;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a timeline, or its findings, for another program. */
@Command(description = "Write a scenario's run, a log, a capture or a recording for Perfetto, as CSV or as Markdown.")
final class ExportCommand extends Subcommand {

    @Parameters(paramLabel = "FILE", description = "What to export; - reads standard input.")
    private String file = "";

    @Option(
            names = "--as",
            required = true,
            paramLabel = "KIND",
            description = "perfetto (a JSON trace); events, objects or findings (CSV); or markdown (the findings).")
    private ExportFormat format = ExportFormat.PERFETTO;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "The file to write, in place of standard output.")
    private @Nullable Path output;

    @Override
    public Integer call() throws IOException {
        Input input = Input.of(file, terminal().in());
        if (output != null
                && input.file().isPresent()
                && Files.exists(output)
                && Files.isSameFile(output, input.file().get())) {
            input.close();
            throw new InputException(file, "is the input, and would be overwritten");
        }
        try (Timeline timeline = Sources.open(input)) {
            terminal().await(timeline);
            if (output == null || output.toString().equals("-")) {
                write(timeline, terminal().binary(), Progress.NONE);
            } else {
                SafeFiles.save(output, out -> write(timeline, out, terminal().progress(file)));
            }
        }
        return DONE;
    }

    private void write(Timeline timeline, OutputStream out, Progress progress) throws IOException {
        format.write(timeline, timeline.end() - 1, out, progress);
    }
}
