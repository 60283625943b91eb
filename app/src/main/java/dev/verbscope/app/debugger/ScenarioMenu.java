package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Source;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.codicons.Codicons;

/** The commands that make, save, rerun and act on a scenario. */
public final class ScenarioMenu implements Feature {
    static final String TEMPLATE = """
            # Edit this, and it runs again.
            name: new
            setup: {a: {}, b: {}}
            ops:
              - {op: post_recv, side: b, length: 4096}
              - {op: post_send, side: a, opcode: SEND, length: 64}
              - {op: run}
            """;

    @Override
    public void install(Workbench workbench) {
        Commands commands = workbench.commands();
        commands.add(Command.of(
                        "file.new",
                        "New scenario",
                        () -> Simulations.open(
                                workbench,
                                "new.yaml",
                                TEMPLATE,
                                opened -> Script.of(opened).inviteTyping()))
                .withIcon(Codicons.NEW_FILE)
                .withKey("Shortcut+N")
                .in(MenuName.FILE, 0));
        commands.add(Command.of("file.recover", "Recover unsaved edits…", () -> Recovery.chooseAmongAll(workbench))
                .withIcon(Codicons.HISTORY)
                .in(MenuName.FILE, 26));
        Source source = workbench.session().timeline().source();
        if (source.script().isEmpty()) {
            return;
        }
        Script script = Script.of(workbench);
        ScenarioFile file = ScenarioFile.of(workbench);
        commands.add(Command.of("file.save", "Save scenario", file::save)
                .withIcon(Codicons.SAVE)
                .withKey("Shortcut+S")
                .in(MenuName.FILE, 25)
                .enabledWhen(new SimpleBooleanProperty(script.editable())));
        commands.add(Command.of("file.save.as", "Save scenario as…", file::saveAs)
                .withKey("Shortcut+Shift+S")
                .in(MenuName.FILE, 25));
        if (!script.editable()) {
            commands.add(Command.of(
                            "run.simulate",
                            "Simulate this scenario",
                            () -> Simulations.open(workbench, "copy.yaml", script.text(), _ -> {}))
                    .in(MenuName.RUN, 60));
            return;
        }
        commands.add(Command.of("file.revert", "Revert to the saved scenario", file::revert)
                .in(MenuName.FILE, 26));
        commands.add(Command.of("file.reload", "Read the file again", file::refresh)
                .withIcon(Codicons.REFRESH)
                .withKey("Shortcut+Shift+R")
                .in(MenuName.FILE, 30)
                .enabledWhen(script.edited()
                        .flatMap(edited -> workbench.session().fileProperty().map(_ -> !edited))
                        .orElse(false)));
        commands.add(Command.of("compare", "Compare engines", () -> workbench.reveal("compare"))
                .withIcon(Codicons.DIFF)
                .in(MenuName.RUN, 60));
        commands.addControl(EngineChooser.install(workbench));
        addActs(workbench);
        if (source.script().lines().anyMatch(line -> line.matches("(?i)\\s*\"?lesson\"?\\s*:.*"))) {
            workbench.setPerspective(Perspective.LEARN);
        }
        script.problemProperty().subscribe(problem -> {
            if (problem != null) {
                workbench.reveal("editor");
            }
        });
    }

    private static void addActs(Workbench workbench) {
        Commands commands = workbench.commands();
        Acting acting = Acting.of(workbench);
        ObservableValue<Boolean> possible =
                workbench.session().timelineProperty().map(_ -> acting.possible());
        for (Acting.Harm harm : Acting.Harm.values()) {
            commands.add(Command.of(
                            "act." + harm.name().toLowerCase(Locale.ROOT),
                            harm.verb() + " the next packet in flight",
                            () -> acting.harmNext(harm))
                    .in(MenuName.RUN, 50, "Act now")
                    .enabledWhen(possible));
        }
        Command post = commands.add(Command.of(
                        "act.post",
                        "Post a request…",
                        () -> workbench
                                .session()
                                .moment()
                                .nearest(ObjectKind.QP)
                                .ifPresentOrElse(
                                        qp -> PostForm.ask(workbench, qp.id()),
                                        () -> workbench.notices().info("There is no QP yet at this step.")))
                .in(MenuName.RUN, 50, "Act now")
                .enabledWhen(possible));
        commands.add(Command.of("act.undo", "Undo the last act", acting::undo)
                .in(MenuName.RUN, 50)
                .enabledWhen(acting.canUndo()));
        commands.offer(() -> {
            Moment moment = workbench.session().moment();
            Event event = moment.event();
            return switch (moment.selection()) {
                case Selection.OfEvent _ when event != null -> acting.offers(event);
                case Selection.OfObject(ObjectId id) when id.kind() == ObjectKind.QP -> List.of(post);
                default -> List.of();
            };
        });
    }
}
