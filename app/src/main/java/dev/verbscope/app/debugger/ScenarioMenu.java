package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Source;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** The commands that make, save, rerun and act on a scenario, and the toolbar's engine chooser. */
public final class ScenarioMenu implements Feature {
    private static final String TEMPLATE = """
            # Edit this and it runs again. Ctrl+Space completes keys and values.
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
        commands.add(
                Command.of("file.new", "New scenario", () -> Simulations.open(workbench, "new.yaml", TEMPLATE, _ -> {}))
                        .withIcon(Codicons.NEW_FILE)
                        .withKey("Shortcut+N")
                        .in(MenuName.FILE, 0));
        commands.add(Command.of("file.recover", "Recover unsaved edits…", () -> recover(workbench))
                .in(MenuName.FILE, 26));
        Source source = workbench.session().timeline().source();
        if (source.script().isEmpty()) {
            return;
        }
        Script script = Script.of(workbench);
        commands.add(Command.of("file.save", "Save scenario", script::save)
                .withIcon(Codicons.SAVE)
                .withKey("Shortcut+S")
                .in(MenuName.FILE, 25)
                .enabledWhen(new SimpleBooleanProperty(script.editable())));
        commands.add(Command.of("file.save.as", "Save scenario as…", script::saveAs)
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
        commands.add(Command.of("file.revert", "Revert to the saved scenario", script::revert)
                .in(MenuName.FILE, 26));
        commands.add(Command.of("file.reload", "Read the file again", script::refresh)
                .withIcon(Codicons.REFRESH)
                .withKey("Shortcut+Shift+R")
                .in(MenuName.FILE, 30)
                .enabledWhen(script.edited()
                        .flatMap(edited -> workbench.session().fileProperty().map(_ -> !edited))
                        .orElse(false)));
        commands.add(Command.of("compare", "Compare engines", () -> workbench.reveal("compare"))
                .withIcon(Codicons.DIFF)
                .in(MenuName.RUN, 60));
        commands.addControl(engineChooser(workbench));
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

    private static Node engineChooser(Workbench workbench) {
        Session session = workbench.session();
        var chooser = new Chooser("Engine", () -> {
            List<MenuItem> engines = session.timeline().ability(Steering.class).stream()
                    .flatMap(steering ->
                            steering.engines().stream().map(engine -> engineItem(workbench, engine, steering.engine())))
                    .toList();
            return Menus.grouped(List.of(
                    engines,
                    Menus.items(workbench.commands().find("compare").stream().toList())));
        });
        chooser.setId("engine");
        chooser.textProperty()
                .bind(session.timelineProperty()
                        .map(timeline -> timeline.ability(Steering.class)
                                .map(Steering::engine)
                                .orElse("engine")));
        session.timeline()
                .ability(Steering.class)
                .ifPresent(steering -> steering.engines()
                        .forEach(engine -> workbench
                                .commands()
                                .add(Command.of(
                                                "engine." + engine.name(),
                                                "Run on " + engine.name(),
                                                () -> Script.of(workbench).runOn(engine.name()))
                                        .in(MenuName.RUN, 60, "Engine")
                                        .checkedWhen(chooser.textProperty().isEqualTo(engine.name())))));
        return chooser;
    }

    private static MenuItem engineItem(Workbench workbench, Steering.Engine engine, String present) {
        Label description = Widgets.paragraph(engine.description(), "muted", "small");
        description.setPrefWidth(340 * Appearance.zoom().get());
        Label name = Widgets.label(engine.name(), "strong");
        if (engine.name().equals(present)) {
            name.setGraphic(Icons.of(Codicons.CHECK, "accent"));
            name.setContentDisplay(ContentDisplay.RIGHT);
        }
        // A group, because a menu lays its items out before it knows their width.
        var item = new CustomMenuItem(new Group(new VBox(name, description)));
        item.setText(engine.name());
        item.setOnAction(_ -> Script.of(workbench).runOn(engine.name()));
        return item;
    }

    /** When a draft was written, as people say it. */
    public static String when(Drafts.Draft draft) {
        return DateTimeFormatter.ofPattern("d MMM, HH:mm", Locale.ENGLISH)
                .withZone(ZoneId.systemDefault())
                .format(draft.written());
    }

    private static void recover(Workbench workbench) {
        Drafts drafts = Drafts.of(workbench);
        workbench.tasks().run("", _ -> drafts.left(), left -> {
            if (left.isEmpty()) {
                workbench.notices().info("There are no unsaved edits.");
                return;
            }
            var remaining = new ArrayList<>(left);
            var list = new ListView<>(FXCollections.observableArrayList(left.stream()
                    .map(each -> when(each) + "   " + each.origin())
                    .toList()));
            list.getSelectionModel().selectFirst();
            list.setPrefSize(520, 200);
            Button discard = Widgets.button("Discard these edits", () -> {
                int chosen = list.getSelectionModel().getSelectedIndex();
                Drafts.discard(remaining.remove(chosen));
                list.getItems().remove(chosen);
            });
            discard.disableProperty()
                    .bind(list.getSelectionModel().selectedItemProperty().isNull());
            if (workbench.dialogs().form("Recover unsaved edits", new VBox(8, list, discard), "Open")
                    && !discard.isDisabled()) {
                open(workbench, remaining.get(list.getSelectionModel().getSelectedIndex()));
            }
        });
    }

    /** The draft opens as an edit of a blank scenario, so it stays unsaved and its first file stays as it is. */
    private static void open(Workbench workbench, Drafts.Draft draft) {
        Simulations.open(
                workbench,
                draft.origin().replaceFirst(".*[/\\\\]", ""),
                TEMPLATE,
                opened -> Script.of(opened).restore(draft));
    }
}
