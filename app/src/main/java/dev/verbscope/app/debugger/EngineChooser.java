package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.scenario.Steering;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.CustomMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** The toolbar's choice of the engine that runs the scenario. */
final class EngineChooser {
    private EngineChooser() {}

    /** Adds a command for each engine too. */
    static Node install(Workbench workbench) {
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
}
