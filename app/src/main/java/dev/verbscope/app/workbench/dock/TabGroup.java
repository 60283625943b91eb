package dev.verbscope.app.workbench.dock;

import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.codicons.Codicons;

/** A row of tabs above the one view that is in front. */
final class TabGroup extends Region {
    private static final PseudoClass FRONT = PseudoClass.getPseudoClass("front");

    private final Dock dock;
    private final Map<String, Label> tabs = new LinkedHashMap<>();
    private final Map<String, Node> made = new HashMap<>();
    private final HBox header = Widgets.styled(new HBox(), "dock-header");
    private final HBox buttons;
    private final Rectangle clip = new Rectangle();
    private String front;

    TabGroup(Dock dock, Arrangement.Group group, boolean maximised) {
        this.dock = dock;
        getStyleClass().add("dock-group");
        setClip(clip);
        group.views().forEach(view -> tabs.put(view, tab(dock.type(view))));
        front = group.front();
        buttons = Widgets.styled(
                new HBox(
                        Widgets.iconButton(
                                maximised ? Codicons.SCREEN_NORMAL : Codicons.SCREEN_FULL,
                                maximised ? "Restore the other views" : "Maximise the view",
                                () -> dock.toggleMaximised(front)),
                        Widgets.iconButton(Codicons.CLOSE, "Close the view", () -> dock.close(front))),
                "dock-buttons");
        buttons.getChildren().forEach(button -> button.setFocusTraversable(false));
        header.getChildren().addAll(tabs.values());
        header.getChildren().addAll(Widgets.spacer(), buttons);
        header.setVisible(dock.hasHeader(group));
        getChildren().add(header);
        addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> dock.activate(front));

        bringToFront(front);
    }

    private Label tab(ViewType type) {
        Label tab = Widgets.label(type.title(), "dock-tab");
        tab.setId("tab-" + type.id());
        tab.setGraphic(Icons.of(type.icon()));
        tab.setAccessibleRole(AccessibleRole.TAB_ITEM);
        tab.setAccessibleText(type.title());
        tab.setMaxHeight(Double.MAX_VALUE);
        Widgets.tip(tab, () -> type.title() + ": " + type.help());
        tab.setOnMousePressed(press -> {
            if (press.getButton() != MouseButton.MIDDLE) {
                dock.focus(type.id());
            }
        });
        tab.setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.MIDDLE) {
                dock.close(type.id());
            } else if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2) {
                dock.toggleMaximised(type.id());
            }
        });
        Menus.onContext(tab, () -> dock.menu(type.id()));
        dock.makeDraggable(tab, type.id());
        return tab;
    }

    Arrangement.Group arrangement() {
        return new Arrangement.Group(List.copyOf(tabs.keySet()), front);
    }

    String front() {
        return front;
    }

    boolean holds(String view) {
        return tabs.containsKey(view);
    }

    /** Views behind stay in the scene, unseen, so that coming back to one does not style it afresh. */
    void bringToFront(String view) {
        front = view;
        if (!made.containsKey(view)) {
            made.put(view, dock.node(view));
            getChildren().add(made.get(view));
        }
        made.forEach((id, node) -> Widgets.setShown(node, id.equals(view)));
        tabs.forEach((id, tab) -> tab.pseudoClassStateChanged(FRONT, id.equals(view)));
        requestLayout();
    }

    double headerHeight() {
        return header.isVisible() ? Math.ceil(header.prefHeight(-1)) : 0;
    }

    /** The first tab whose middle lies to the right of a point of this group. */
    Optional<Map.Entry<String, Label>> tabAfter(double x) {
        return tabs.entrySet().stream()
                .filter(tab -> tab.getValue().getBoundsInParent().getCenterX() > x)
                .findFirst();
    }

    @Override
    protected void layoutChildren() {
        clip.setWidth(getWidth());
        clip.setHeight(getHeight());
        fitTabs();
        double top = headerHeight();
        header.resizeRelocate(0, 0, getWidth(), top);
        Node shown = made.get(front);
        if (shown != null) {
            shown.resizeRelocate(0, top, getWidth(), Math.max(0, getHeight() - top));
        }
    }

    /** Where room is short, the tabs behind give up their icons, and where it is shorter still, their titles. */
    private void fitTabs() {
        double zoom = Appearance.zoom().get();
        double titles = tabs.values().stream()
                .mapToDouble(tab -> zoom * (Type.BODY.width(tab.getText()) + 20))
                .sum();
        double room = getWidth() - buttons.prefWidth(-1);
        ContentDisplay behind = titles + tabs.size() * 21 * zoom <= room
                ? ContentDisplay.LEFT
                : titles + 21 * zoom <= room ? ContentDisplay.TEXT_ONLY : ContentDisplay.GRAPHIC_ONLY;
        tabs.forEach((id, tab) -> tab.setContentDisplay(id.equals(front) ? ContentDisplay.LEFT : behind));
    }
}
