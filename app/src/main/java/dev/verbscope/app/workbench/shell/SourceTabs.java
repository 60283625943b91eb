package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.Subscription;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.codicons.Codicons;

/** The tabs of the open sources, after the welcome page's, and the way to the command palette. */
final class SourceTabs extends HBox {
    private static final PseudoClass FRONT = PseudoClass.getPseudoClass("front");

    private final MainWindow window;
    private final Button palette;
    private final Button theme;
    private Subscription watching = Subscription.EMPTY;

    SourceTabs(MainWindow window) {
        this.window = window;
        getStyleClass().add("source-tabs");
        setMinWidth(0);
        HBox.setHgrow(this, Priority.ALWAYS);
        palette = Widgets.iconButton(Codicons.SEARCH, "Command palette (Ctrl+Shift+P)", () -> run("view.palette"));
        theme = Widgets.iconButton(Codicons.COLOR_MODE, "Switch between light and dark", () -> run("view.dark"));
        window.desks().subscribe(this::rebuild);
        rebuild();
    }

    private void run(String command) {
        window.front().get().commands().run(command);
    }

    private void rebuild() {
        watching.unsubscribe();
        Label home = tab("Welcome", Codicons.HOME, window::showWelcome);
        home.setMinWidth(USE_PREF_SIZE);
        watching = window.front().subscribe(front -> home.pseudoClassStateChanged(FRONT, front.isWelcome()));
        getChildren().setAll(home);
        window.desks().stream()
                .filter(desk -> !desk.isWelcome())
                .forEach(desk -> getChildren().add(tab(desk)));
        getChildren().addAll(Widgets.spacer(), palette, theme);
    }

    private Node tab(SourceDesk desk) {
        Label name = Widgets.label("");
        var icon = Icons.of(Codicons.FILE);
        name.setGraphic(icon);
        Widgets.tip(name, () -> desk.session().timeline().source().title());
        Button close = Widgets.iconButton(Codicons.CLOSE, "Close the source", () -> window.close(desk));
        close.setFocusTraversable(false);
        HBox tab = Widgets.styled(new HBox(name, close), "source-tab", "closable");
        tab.setMinWidth(0);
        tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
        tab.setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.MIDDLE) {
                window.close(desk);
            } else {
                window.bringToFront(desk);
            }
        });
        Runnable describe = () -> {
            name.setText(desk.session().title());
            tab.setAccessibleText(desk.session().title());
            Icons.set(icon, Icons.symbol(desk.session().timeline().source().origin()));
        };
        describe.run();
        watching = Subscription.combine(
                watching,
                desk.session().momentProperty().subscribe(describe),
                desk.session().fileProperty().subscribe((_, _) -> describe.run()),
                window.front().subscribe(front -> tab.pseudoClassStateChanged(FRONT, front.equals(desk))));
        return tab;
    }

    private static Label tab(String title, Ikon icon, Runnable choose) {
        Label tab = Widgets.label(title, "source-tab");
        tab.setGraphic(Icons.of(icon));
        tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
        tab.setOnMouseClicked(_ -> choose.run());
        return tab;
    }
}
