package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.command.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;

/** Menu items and context menus. */
public final class Menus {
    private Menus() {}

    /** An item whose text is shown as it is, underscores and all. */
    public static MenuItem item(String text, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** An item that shows a command as it is now. */
    public static MenuItem item(Command command) {
        ObservableValue<Boolean> checked = command.checked();
        MenuItem item = new MenuItem();
        if (checked != null) {
            var check = new CheckMenuItem();
            check.setSelected(checked.getValue());
            item = check;
        }
        item.setText(command.title());
        item.setMnemonicParsing(false);
        item.setDisable(!command.enabled().getValue());
        item.setOnAction(_ -> command.run());
        if (!command.keys().isEmpty()) {
            item.setAccelerator(command.keys().getFirst());
        }
        return item;
    }

    public static List<MenuItem> items(List<Command> commands) {
        return commands.stream().map(Menus::item).toList();
    }

    /** The groups that are not empty, with a line between each two. */
    public static List<MenuItem> grouped(List<List<MenuItem>> groups) {
        var items = new ArrayList<MenuItem>();
        for (List<MenuItem> group : groups) {
            if (!items.isEmpty() && !group.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            items.addAll(group);
        }
        return items;
    }

    /** Gives a node a context menu, whose items are asked for each time that it opens. */
    public static void onContext(Node node, Supplier<List<MenuItem>> items) {
        node.setOnContextMenuRequested(request -> {
            List<MenuItem> offered = items.get();
            if (!offered.isEmpty()) {
                // Owned by the window and not the node, so that a click on the node closes it too.
                popUp(offered).show(node.getScene().getWindow(), request.getScreenX(), request.getScreenY());
                request.consume();
            }
        });
    }

    /** Does what the Menu key does. */
    public static void openOnFocus(Scene scene) {
        Node focused = scene.getFocusOwner();
        if (focused != null) {
            Bounds area = focused.getLayoutBounds();
            var inside = new Point2D(area.getMinX() + area.getWidth() / 4, area.getCenterY());
            Point2D inScene = focused.localToScene(inside);
            Point2D onScreen = focused.localToScreen(inside);
            focused.fireEvent(new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                    inScene.getX(),
                    inScene.getY(),
                    onScreen.getX(),
                    onScreen.getY(),
                    true,
                    null));
        }
    }

    static ContextMenu popUp(List<MenuItem> items) {
        return new ContextMenu(items.toArray(MenuItem[]::new));
    }
}
