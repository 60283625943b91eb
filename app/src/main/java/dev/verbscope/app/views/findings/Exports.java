package dev.verbscope.app.views.findings;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Saves;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.diagnose.explain.Diagnosis;
import dev.verbscope.model.export.ExportFormat;
import dev.verbscope.model.export.MarkdownReport;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;

/** File > Export: the findings as Markdown, the timeline for Perfetto, and tables as CSV. */
public final class Exports implements Feature {

    private static final String PREFIX = "export.";

    @Override
    public void install(Workbench workbench) {
        add(workbench, ExportFormat.MARKDOWN, "Findings as Markdown…", "-findings.md");
        workbench
                .commands()
                .add(Command.of(PREFIX + "copy", "Copy the findings as Markdown", () -> copy(workbench))
                        .enabledWhen(hasEvents(workbench))
                        .in(MenuName.FILE, 40, "Export"));
        add(workbench, ExportFormat.PERFETTO, "Timeline for Perfetto…", ".perfetto.json");
        add(workbench, ExportFormat.EVENTS, "Events as CSV…", "-events.csv");
        add(workbench, ExportFormat.OBJECTS, "Objects at the cursor as CSV…", "-objects.csv");
        add(workbench, ExportFormat.FINDINGS, "Findings as CSV…", "-findings.csv");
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

    private static void add(Workbench workbench, ExportFormat format, String title, String suffix) {
        String id = PREFIX + format.name().toLowerCase(Locale.ROOT);
        workbench
                .commands()
                .add(Command.of(id, title, () -> save(workbench, title.replace("…", ""), suffix, format))
                        .enabledWhen(hasEvents(workbench))
                        .in(MenuName.FILE, 40, "Export"));
    }

    private static void save(Workbench workbench, String title, String suffix, ExportFormat format) {
        Timeline timeline = workbench.session().timeline();
        long cursor = workbench.session().cursor();
        workbench
                .dialogs()
                .saveFile(title, workbench.session().fileStem() + suffix)
                .ifPresent(file -> {
                    boolean partial = timeline.status().phase() == Status.Phase.LOADING;
                    Saves.of(workbench)
                            .write(
                                    file,
                                    progress ->
                                            SafeFiles.save(file, out -> format.write(timeline, cursor, out, progress)),
                                    () -> {
                                        if (partial) {
                                            workbench
                                                    .notices()
                                                    .warn("Saved " + file
                                                            + ", but only as far as the source had been read.");
                                        } else {
                                            workbench.notices().info("Saved " + file);
                                        }
                                    });
                });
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
