package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.widget.Menus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import javafx.application.Platform;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The menu bar. A menu's items exist only while it is open, so they always show the source in front as it is now. */
final class MainMenu extends MenuBar {
    MainMenu(MainWindow window) {
        setMinWidth(USE_PREF_SIZE);
        for (MenuName name : MenuName.values()) {
            var menu = new Menu("_" + name.title(), null, new MenuItem());
            menu.setOnShowing(
                    _ -> menu.getItems().setAll(items(name, window.front().get())));
            // An empty menu would not open again.
            menu.setOnHidden(_ -> Platform.runLater(() -> {
                if (!menu.isShowing()) {
                    menu.getItems().setAll(new MenuItem());
                }
            }));
            getMenus().add(menu);
        }
        // If Alt is let go before the letter is, JavaFX takes it for Alt alone, and closes the menu that it just
        // opened.
        window.layers().getScene().addEventFilter(KeyEvent.KEY_RELEASED, key -> {
            if (key.getCode() == KeyCode.ALT && getMenus().stream().anyMatch(Menu::isShowing)) {
                key.consume();
            }
        });
    }

    private static List<MenuItem> items(MenuName name, Workbench workbench) {
        var groups = new TreeMap<Integer, List<MenuItem>>();
        var submenus = new HashMap<String, Menu>();
        var commands = new LinkedHashSet<>(workbench.commands().all());
        commands.addAll(workbench.commands().forSelection());
        commands.addAll(FileCommands.recent(workbench));
        for (Command command : commands) {
            Command.Place place = command.place();
            if (place == null || place.menu() != name) {
                continue;
            }
            List<MenuItem> group = groups.computeIfAbsent(place.group(), _ -> new ArrayList<>());
            if (place.submenu().isEmpty()) {
                group.add(Menus.item(command));
            } else {
                submenus.computeIfAbsent(place.submenu(), title -> {
                            var submenu = new Menu(title);
                            group.add(submenu);
                            return submenu;
                        })
                        .getItems()
                        .add(Menus.item(command));
            }
        }
        if (groups.isEmpty()) {
            var nothing = new MenuItem("Nothing for this source");
            nothing.setDisable(true);
            return List.of(nothing);
        }
        return Menus.grouped(List.copyOf(groups.values()));
    }
}
