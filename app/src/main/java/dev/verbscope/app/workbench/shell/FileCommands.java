package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Saves;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.widget.SaveTable;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.export.Csv;
import dev.verbscope.model.timeline.Requests;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.recording.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.kordamp.ikonli.codicons.Codicons;

/** Opening, saving and closing, and what the source itself offers to do. */
record FileCommands(MainWindow window, SourceDesk desk) {
    void install() {
        Commands commands = desk.commands();
        ObservableValue<Moment> moment = desk.session().momentProperty();
        commands.add(Command.of(
                        "file.open",
                        "Open…",
                        () -> desk.dialogs().openFiles("Open").forEach(desk::open))
                .withIcon(Codicons.FOLDER_OPENED)
                .withKey("Shortcut+O")
                .in(MenuName.FILE, 10)
                .onToolbar());
        commands.add(Command.of("file.paste", "Open from the clipboard", () -> Intake.paste(window))
                .withIcon(Codicons.CLIPPY)
                .withKey("Shortcut+V")
                .withKey("Shortcut+Shift+V")
                .in(MenuName.FILE, 10));
        commands.add(Command.of("file.reload", "Read the file again", this::reload)
                .withIcon(Codicons.REFRESH)
                .withKey("Shortcut+Shift+R")
                .in(MenuName.FILE, 30)
                .enabledWhen(moment.map(_ -> reloadable())));
        commands.add(Command.of("file.stop", "Stop loading or watching", this::stop)
                .withIcon(Codicons.STOP_CIRCLE)
                .in(MenuName.FILE, 30)
                .enabledWhen(moment.map(now -> now.status().growing())));
        commands.add(Command.of("file.record", "Save as a recording…", this::saveRecording)
                .withIcon(Codicons.SAVE_AS)
                .in(MenuName.FILE, 40)
                .enabledWhen(desk.loaded()));
        commands.add(Command.of("file.picture", "Export a picture…", this::exportPicture)
                .withIcon(Codicons.FILE_MEDIA)
                .in(MenuName.FILE, 40)
                .enabledWhen(desk.loaded()));
        commands.add(Command.of("file.close", "Close the source", () -> window.close(desk))
                .withKey("Shortcut+W")
                .in(MenuName.FILE, 90)
                .enabledWhen(new SimpleBooleanProperty(!desk.isWelcome())));
        commands.add(Command.of("file.quit", "Quit", window::quit)
                .withKey("Shortcut+Q")
                .in(MenuName.FILE, 90));
        // Whoever comes back from another editor expects to see the scenario as it was saved there.
        Subscription returning = window.stage().focusedProperty().subscribe((_, focused) -> {
            if (focused && !desk.session().timeline().source().script().isEmpty()) {
                commands.run("file.reload");
            }
        });
        desk.onClose(returning::unsubscribe);
        commands.offer(this::requests);
        desk.page().addEventHandler(SaveTable.REQUEST, this::saveTable);
    }

    static List<Command> recent(Workbench workbench) {
        var commands = new ArrayList<Command>();
        for (Path file : RecentFiles.of(workbench.settings())) {
            commands.add(Command.of("file.recent", file.toString(), () -> workbench.open(file))
                    .withIcon(Codicons.HISTORY));
        }
        if (!commands.isEmpty()) {
            commands.add(Command.of("file.forget", "Forget these", () -> RecentFiles.clear(workbench.settings())));
        }
        commands.forEach(command -> command.in(MenuName.FILE, 10, "Open recent"));
        return commands;
    }

    /** A scenario's text belongs to its editor, which may hold edits. */
    private boolean reloadable() {
        return desk.session().fileProperty().get() != null
                && desk.session().timeline().source().script().isEmpty();
    }

    private void reload() {
        Path file = desk.session().fileProperty().get();
        if (file != null && desk.loaded().get()) {
            desk.tasks().latest().request(_ -> Opening.of(file).opener().get(), desk.session()::replace);
        }
    }

    private void stop() {
        if (desk.loaded().get()) {
            inBackground("Stopping", desk.session().timeline()::stop);
        } else {
            window.close(desk);
        }
    }

    private void saveRecording() {
        Timeline timeline = desk.session().timeline();
        desk.dialogs()
                .saveFile("Save as a recording", desk.session().fileStem() + Recordings.EXTENSION)
                .ifPresent(file -> save(file, progress -> Recordings.save(timeline, file, progress)));
    }

    private void saveTable(SaveTable table) {
        desk.dialogs()
                .saveFile("Save as CSV", nameFor(table.name(), ".csv"))
                .ifPresent(file -> save(
                        file,
                        _ -> SafeFiles.save(file, out -> {
                            var csv = new Csv(out);
                            for (List<String> row : table.rows()) {
                                csv.row(row);
                            }
                            csv.flush();
                        })));
    }

    private void exportPicture() {
        var pictures = new LinkedHashMap<String, Picture>();
        Stream.concat(Stream.of(desk.dock().active()), desk.dock().inSight().stream())
                .forEach(id -> desk.view(id)
                        .flatMap(View::picture)
                        .ifPresent(picture -> pictures.put(
                                window.contents().view(id).orElseThrow().title(), picture)));
        if (pictures.isEmpty()) {
            desk.notices().warn("None of the views in sight is a drawing. Show Sequence, QP state, Rings or Context.");
            return;
        }
        String[] titles = pictures.keySet().toArray(String[]::new);
        Optional<String> chosen = titles.length == 1
                ? Optional.of(titles[0])
                : desk.dialogs().choose("Export a picture", "Of which view?", titles);
        chosen.ifPresent(title -> desk.dialogs()
                .saveFile("Export as .svg or .png", nameFor(title, ".svg"))
                .ifPresent(file -> {
                    SafeFiles.Contents contents =
                            Objects.requireNonNull(pictures.get(title)).contentsFor(file);
                    save(file, _ -> SafeFiles.save(file, contents));
                }));
    }

    private String nameFor(String part, String extension) {
        return desk.session().fileStem() + "-" + part.toLowerCase(Locale.ROOT).replace(' ', '-') + extension;
    }

    private void save(Path file, Consumer<Progress> writer) {
        Saves.of(desk).write(file, writer);
    }

    private List<Command> requests() {
        Session session = desk.session();
        return session.timeline().ability(Requests.class).stream()
                .flatMap(source -> source.offered(session.selection().object()).stream())
                .map(request -> Command.of("request", request.title(), () -> ask(request))
                        .checkedWhen(new SimpleBooleanProperty(request.active()))
                        .in(MenuName.TOOLS, 0))
                .toList();
    }

    /** The user reads what a request will touch before it does. */
    private void ask(Requests.Request request) {
        if (request.active()
                || desk.dialogs()
                        .choose(request.title(), request.explanation(), "Go ahead")
                        .isPresent()) {
            inBackground(request.title(), request.action());
        }
    }

    private void inBackground(String title, Runnable action) {
        desk.tasks()
                .run(
                        title,
                        _ -> {
                            action.run();
                            return action;
                        },
                        _ -> {});
    }
}
