package dev.verbscope.app.views.findings;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.export.CsvTables;
import dev.verbscope.model.export.MarkdownReport;
import dev.verbscope.model.export.PerfettoTrace;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javafx.beans.value.ObservableValue;

/** File > Export: the findings as Markdown, the timeline for Perfetto, and tables as CSV. */
public final class Exports implements Feature {
    private interface Writer {
        void write(Timeline timeline, long cursor, OutputStream out, Progress progress) throws IOException;
    }

    private static final String PREFIX = "export.";

    @Override
    public void install(Workbench workbench) {
        add(
                workbench,
                "markdown",
                "Findings as Markdown…",
                "-findings.md",
                (timeline, _, out, progress) -> out.write(
                        MarkdownReport.of(Diagnosis.of(timeline, progress)).getBytes(StandardCharsets.UTF_8)));
        workbench
                .commands()
                .add(Command.of(PREFIX + "copy", "Copy the findings as Markdown", () -> copy(workbench))
                        .enabledWhen(hasEvents(workbench))
                        .in(MenuName.FILE, 40, "Export"));
        add(
                workbench,
                "perfetto",
                "Timeline for Perfetto…",
                ".perfetto.json",
                (timeline, _, out, progress) -> PerfettoTrace.write(timeline, out, progress));
        add(
                workbench,
                "events",
                "Events as CSV…",
                "-events.csv",
                (timeline, _, out, progress) -> CsvTables.events(timeline, out, progress));
        add(
                workbench,
                "objects",
                "Objects at the cursor as CSV…",
                "-objects.csv",
                (timeline, cursor, out, _) -> CsvTables.objects(timeline.stateAt(cursor), out));
        add(
                workbench,
                "findings",
                "Findings as CSV…",
                "-findings.csv",
                (timeline, _, out, progress) ->
                        CsvTables.findings(Diagnosis.of(timeline, progress).findings(), out));
    }

    /** For the Findings view's own menu. */
    static List<Command> commands(Workbench workbench) {
        return workbench.commands().all().stream()
                .filter(each -> each.id().startsWith(PREFIX))
                .toList();
    }

    private static ObservableValue<Boolean> hasEvents(Workbench workbench) {
        return workbench.session().momentProperty().map(moment -> moment.event() != null);
    }

    private static void add(Workbench workbench, String id, String title, String suffix, Writer writer) {
        workbench
                .commands()
                .add(Command.of(PREFIX + id, title, () -> save(workbench, title.replace("…", ""), suffix, writer))
                        .enabledWhen(hasEvents(workbench))
                        .in(MenuName.FILE, 40, "Export"));
    }

    private static void save(Workbench workbench, String title, String suffix, Writer writer) {
        Timeline timeline = workbench.session().timeline();
        long cursor = workbench.session().cursor();
        workbench
                .dialogs()
                .saveFile(title, workbench.session().fileStem() + suffix)
                .ifPresent(file -> workbench
                        .tasks()
                        .run(
                                "Exporting " + file.getFileName(),
                                progress -> {
                                    boolean partial = timeline.status().phase() == Status.Phase.LOADING;
                                    SafeFiles.save(file, out -> writer.write(timeline, cursor, out, progress));
                                    return partial;
                                },
                                partial -> {
                                    if (partial) {
                                        workbench
                                                .notices()
                                                .warn("Saved " + file
                                                        + ", but only as far as the source had been read.");
                                    } else {
                                        workbench.notices().info("Saved " + file);
                                    }
                                }));
    }

    private static void copy(Workbench workbench) {
        Timeline timeline = workbench.session().timeline();
        workbench
                .tasks()
                .run("Writing the report", progress -> MarkdownReport.of(Diagnosis.of(timeline, progress)), report -> {
                    Widgets.copy(report);
                    workbench.notices().info("The report is on the clipboard.");
                });
    }
}
