package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Subscription;
import org.kordamp.ikonli.codicons.Codicons;

/** The buttons of the source in front, where its cursor stands, and the perspectives. */
final class MainToolbar extends HBox {
    private static final double POSITION_WIDTH = 380;
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");

    private final HBox buttons = Widgets.styled(new HBox(), "tools");
    private final HBox perspectives = Widgets.styled(new HBox(), "segments");
    private final Position position;
    private Subscription toDesk = Subscription.EMPTY;
    private Subscription toCommands = Subscription.EMPTY;

    MainToolbar(MainWindow window) {
        getStyleClass().add("main-toolbar");
        position = new Position(
                () -> window.workbench().session().followingProperty().set(true));
        buttons.setMinWidth(USE_PREF_SIZE);
        perspectives.setMinWidth(USE_PREF_SIZE);
        getChildren().addAll(buttons, position, perspectives);
        for (Perspective perspective : Perspective.values()) {
            Button button = Widgets.button(
                    perspective.title(), () -> window.front().get().setPerspective(perspective));
            button.setAccessibleText(perspective.title() + " perspective");
            perspectives.getChildren().add(button);
        }
        window.front().subscribe(this::follow);
    }

    private void follow(SourceDesk desk) {
        toDesk.unsubscribe();
        Widgets.setShown(this, !desk.isWelcome());
        Runnable refill = () -> fill(desk);
        toDesk = Subscription.combine(
                desk.commands().all().subscribe(refill),
                desk.commands().controls().subscribe(refill),
                desk.loaded().subscribe(_ -> refill.run()),
                desk.session().momentProperty().subscribe(moment -> position.show(desk.session(), moment)),
                desk.session()
                        .followingProperty()
                        .subscribe(_ ->
                                position.show(desk.session(), desk.session().moment())),
                desk.arranger().perspective().subscribe(chosen -> {
                    for (Perspective each : Perspective.values()) {
                        perspectives
                                .getChildren()
                                .get(each.ordinal())
                                .pseudoClassStateChanged(SELECTED, each == chosen);
                    }
                }));
    }

    private void fill(SourceDesk desk) {
        toCommands.unsubscribe();
        toCommands = Subscription.EMPTY;
        boolean loaded = desk.loaded().get();
        position.setVisible(loaded);
        perspectives.setOpacity(loaded ? 1 : 0);
        var nodes = new ArrayList<Node>();
        if (loaded) {
            var groups = new TreeMap<Integer, List<Node>>();
            desk.commands().all().stream()
                    .filter(Command::toolbar)
                    .forEach(command -> groups.computeIfAbsent(rank(command), _ -> new ArrayList<>())
                            .add(button(command)));
            groups.put(Integer.MAX_VALUE, desk.commands().controls());
            for (List<Node> group : groups.values()) {
                nodes.addAll(group);
                if (!group.isEmpty()) {
                    nodes.add(Widgets.styled(new Region(), "tool-gap"));
                }
            }
        }
        buttons.getChildren().setAll(nodes);
    }

    /** Where room is short, the perspectives give way: the View menu has them too. */
    @Override
    protected void layoutChildren() {
        double wanted = buttons.prefWidth(-1)
                + perspectives.prefWidth(-1)
                + POSITION_WIDTH * Appearance.zoom().get();
        Widgets.setShown(perspectives, wanted <= getWidth());
        super.layoutChildren();
    }

    private static int rank(Command command) {
        Command.Place place = command.place();
        return place == null ? Integer.MAX_VALUE - 1 : 1000 * place.menu().ordinal() + place.group();
    }

    private Node button(Command command) {
        String name = command.title() + (command.keyText().isEmpty() ? "" : " (" + command.keyText() + ")");
        Button button =
                Widgets.iconButton(Objects.requireNonNullElse(command.icon(), Codicons.PLAY), name, command::run);
        button.setId(command.id().replace('.', '-'));
        // Every button has a menu item, and a click should leave the keyboard where it is.
        button.setFocusTraversable(false);
        toCommands = toCommands.and(command.enabled().subscribe(enabled -> button.setDisable(!enabled)));
        ObservableValue<Boolean> checked = command.checked();
        if (checked != null) {
            toCommands = toCommands.and(checked.subscribe(on -> button.pseudoClassStateChanged(SELECTED, on)));
        }
        return button;
    }
}
