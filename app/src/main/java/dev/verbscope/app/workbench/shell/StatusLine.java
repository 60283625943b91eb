package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.task.Task;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import java.util.ArrayList;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The selection, what the source has to say for itself, and any work that is taking a while. */
final class StatusLine extends HBox {
    private static final Duration TICK = Duration.millis(250);

    private final MainWindow window;
    private final Label selection = Widgets.label("", "muted");
    private final Label source = Widgets.label("", "muted");
    private final Label work = Widgets.label("", "muted");
    private final Button cancel = Widgets.iconButton(Codicons.STOP_CIRCLE, "Stop", this::cancel);
    private final ProgressBar progress = new ProgressBar(0);
    private final Hyperlink notes;
    private final PauseTransition tick = new PauseTransition(TICK);
    /** The task that is shown: one that has lasted a whole tick. */
    private @Nullable Task task;

    private List<Task> atLastTick = List.of();

    StatusLine(MainWindow window) {
        this.window = window;
        notes = Widgets.link("", () -> window.front().get().commands().run("help.source"));
        getStyleClass().add("status-bar");
        source.setMaxWidth(720);
        notes.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(selection, Widgets.spacer(), progress, work, cancel, source, notes);
        tick.setOnFinished(_ -> tick());
        window.tasks().listed().subscribe(() -> {
            if (task != null && !window.tasks().listed().contains(task)) {
                task = null;
                show();
            }
            tick.play();
        });
        window.front().flatMap(desk -> desk.session().momentProperty()).subscribe(_ -> show());
    }

    private void tick() {
        List<Task> running = List.copyOf(window.tasks().listed());
        task = running.stream().filter(atLastTick::contains).findFirst().orElse(null);
        atLastTick = running;
        show();
        if (!running.isEmpty()) {
            tick.playFromStart();
        }
    }

    private void cancel() {
        if (task != null) {
            task.cancel();
        } else {
            window.front().get().commands().run("file.stop");
        }
    }

    private void show() {
        SourceDesk desk = window.front().get();
        Moment moment = desk.session().moment();
        Status status = moment.status();
        boolean loading = status.phase() == Status.Phase.LOADING;
        selection.setText(desk.isWelcome() ? "Paste or drop a dump, a log or a capture anywhere" : describe(moment));
        work.setText(task != null ? task.title() : loading ? "Loading" : "");
        progress.setProgress(Math.max(0, task != null ? task.fraction() : loading ? status.fraction() : 0));
        Widgets.setShown(progress, progress.getProgress() > 0);
        Widgets.setShown(work, task != null || loading);
        Widgets.setShown(cancel, task != null || loading);
        Source described = moment.timeline().source();
        boolean troubled = status.phase() == Status.Phase.FAILED || status.phase() == Status.Phase.PARTIAL;
        String words = status.message().isEmpty()
                ? described.detail()
                : status.message().replace('\n', ' ');
        if (!words.equals(source.getText())) {
            source.setText(words);
            source.setTooltip(status.message().isEmpty() ? null : Widgets.tooltip(status.message()));
            source.setGraphic(
                    troubled
                            ? Icons.of(status.phase() == Status.Phase.FAILED ? Severity.ERROR : Severity.WARNING)
                            : null);
        }
        notes.setText(Words.count(described.notes().size(), "note") + " on this source");
        Widgets.setShown(notes, !described.notes().isEmpty());
    }

    private static String describe(Moment moment) {
        var path = new ArrayList<String>();
        for (ObjectId id = moment.selection().object(); id != null; id = id.parent()) {
            path.addFirst(id.label());
        }
        Event event = moment.event();
        path.add(
                switch (moment.selection()) {
                    case Selection.OfSlot slot -> slot.ring() + " slot " + slot.slot();
                    case Selection.OfStructure structure -> (structure.structure() + " " + structure.field()).strip();
                    case Selection.OfMemory memory -> Quantities.hex(memory.address());
                    case Selection.OfEvent _ ->
                        event == null ? "" : event.kind().label();
                    case Selection.OfObject _, Selection.None _ -> "";
                });
        path.remove("");
        return String.join("  ›  ", path);
    }
}
