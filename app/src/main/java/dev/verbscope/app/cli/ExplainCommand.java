package dev.verbscope.app.cli;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the findings of each file. */
@Command(
        description = "Explain a log, a tool's output, a capture, a recording or a scenario: what went wrong, and"
                + " what to check.")
final class ExplainCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "What to explain; - reads standard input.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON document for each file, on one line.")
    private boolean json;

    @Override
    public Integer call() {
        Catalog.standard().problems().forEach(terminal()::warn);
        return forEachFile(files, this::explain);
    }

    private int explain(String file) {
        try (Timeline timeline = Sources.open(Input.of(file, terminal().in()))) {
            Status status = terminal().await(timeline);
            Diagnosis diagnosis = Diagnosis.of(timeline, terminal().progress(file));
            if (json) {
                printJson(diagnosis, status);
            } else {
                print(diagnosis, timeline);
            }
        }
        return DONE;
    }

    private void printJson(Diagnosis diagnosis, Status status) {
        terminal().json(out -> {
            out.writeStartObject();
            FindingsReport.json(out, diagnosis);
            if (status.phase() == Status.Phase.PARTIAL) {
                out.writeStringProperty("partial", status.message());
            }
            out.writeEndObject();
        });
    }

    private void print(Diagnosis diagnosis, Timeline timeline) {
        int count = diagnosis.findings().size();
        terminal().print(Terminal.Style.BOLD, diagnosis.source().title());
        terminal().line(": " + (count == 0 ? "no findings" : Words.count(count, "finding")));
        if (timeline.end() == 1) {
            // That nothing was recognised must not pass for a clean bill of health.
            timeline.events(0, 1, EventMask.of(EventKind.NOTE), 1)
                    .forEach(note -> terminal().line("  " + note.summary() + "."));
        }
        FindingsReport.print(terminal(), diagnosis.findings());
    }
}
