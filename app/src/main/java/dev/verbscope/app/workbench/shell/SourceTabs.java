package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.util.Subscription;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.codicons.Codicons;

/** The tabs of the open sources, after the welcome page's, and the way to the command palette. */
final class SourceTabs extends HBox {
    private static final PseudoClass FRONT = PseudoClass.getPseudoClass("front");

    /** In ems: the narrowest tab whose name can be read, and what the row has besides tabs. */
    private static final double TAB_WIDTH = 10;

    private static final double REST_WIDTH = 17;

    private final MainWindow window;
    private final Chooser more = new Chooser("Open sources", this::allSources);
    private final List<Node> tabs = new ArrayList<>();
    private int firstShown;
    private final Button palette;
    private final Button theme;
    private Subscription watching = Subscription.EMPTY;

    SourceTabs(MainWindow window) {
        this.window = window;
        getStyleClass().add("source-tabs");
        setMinWidth(0);
        setPrefWidth(0);
        HBox.setHgrow(this, Priority.ALWAYS);
        palette = Widgets.iconButton(Codicons.SEARCH, "Command palette (Ctrl+Shift+P)", () -> run("view.palette"));
        theme = Widgets.iconButton(Codicons.COLOR_MODE, "Switch between light and dark", () -> run("view.dark"));
        window.desks().subscribe(this::rebuild);
        rebuild();
        widthProperty().subscribe((_, _) -> fit());
        window.front().subscribe((_, _) -> fit());
        Appearance.whileShown(this, this::fit);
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
        tabs.clear();
        sources().forEach(desk -> tabs.add(tab(desk)));
        getChildren().addAll(tabs);
        getChildren().addAll(more, Widgets.spacer(), palette, theme);
        fit();
    }

    private List<SourceDesk> sources() {
        return window.desks().stream().filter(desk -> !desk.isWelcome()).toList();
    }

    /** Shows as many tabs as can be read, the front one among them, and a menu for the rest. */
    private void fit() {
        double ems = getWidth() / (Fonts.SIZE * Appearance.zoom().get());
        int room = Math.max(1, (int) ((ems - REST_WIDTH) / TAB_WIDTH));
        int front = sources().indexOf(window.front().get());
        if (front >= 0) {
            firstShown = Math.clamp(firstShown, front - room + 1, front);
        }
        firstShown = Math.clamp(firstShown, 0, Math.max(0, tabs.size() - room));
        for (int i = 0; i < tabs.size(); i++) {
            Widgets.setShown(tabs.get(i), i >= firstShown && i < firstShown + room);
        }
        more.setText("+" + (tabs.size() - room));
        Widgets.setShown(more, tabs.size() > room);
    }

    private List<MenuItem> allSources() {
        return sources().stream()
                .map(desk -> Menus.item(desk.session().title(), () -> window.bringToFront(desk)))
                .toList();
    }

    private Node tab(SourceDesk desk) {
        Label name = Widgets.label("");
        var icon = Icons.of(Codicons.FILE);
        name.setGraphic(icon);
        name.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(name, Priority.ALWAYS);
        Widgets.tip(name, () -> desk.session().timeline().source().title());
        Button close = Widgets.iconButton(Codicons.CLOSE, "Close the source", () -> window.close(desk));
        close.setFocusTraversable(false);
        HBox tab = Widgets.styled(new HBox(name, close), "source-tab", "closable");
        // A row shrinks all its children by as much, which would leave nothing of a short name.
        tab.minWidthProperty().bind(Appearance.zoom().multiply(Fonts.SIZE * (TAB_WIDTH - 1)));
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
