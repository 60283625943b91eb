package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.export.ExportFormat;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.nio.file.Path;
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
    private Path output = Path.of("-");

    @Override
    public Integer call() throws IOException {
        Catalog.standard().problems().forEach(terminal()::warn);
        refuseToOverwrite(file, output);
        try (Timeline timeline = Sources.open(Input.of(file, terminal().in()))) {
            terminal().await(timeline);
            Progress progress =
                    isStandardOutput(output) ? Progress.NONE : terminal().progress(file);
            write(output, out -> format.write(timeline, timeline.end() - 1, out, progress));
        }
        return DONE;
    }
}
