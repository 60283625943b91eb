package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.dock.Dock;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Theme;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Side;
import org.kordamp.ikonli.codicons.Codicons;

/** Perspectives, views, the theme and the size of type. */
record ViewCommands(MainWindow window, SourceDesk desk) {
    private static final double PRESENTATION_ZOOM = 1.5;
    private static final double ZOOM_STEP = 0.1;
    private static final double GROWTH = 40;

    void install() {
        Commands commands = desk.commands();
        commands.add(Command.of("view.palette", "Command palette…", this::palette)
                .withKey("Shortcut+Shift+P")
                .withKey("Shortcut+K")
                .in(MenuName.VIEW, 10));
        for (Perspective each : Perspective.values()) {
            commands.add(
                    Command.of("perspective." + each, each.title() + " perspective", () -> desk.setPerspective(each))
                            .withKey("Shortcut+" + (each.ordinal() + 1))
                            .in(MenuName.VIEW, 20)
                            .enabledWhen(desk.loaded())
                            .checkedWhen(desk.arranger().perspective().isEqualTo(each)));
        }
        commands.add(Command.of("view.reset", "Reset the perspective", desk.arranger()::resetPerspective)
                .in(MenuName.VIEW, 20));
        for (ViewType type : window.contents().views()) {
            if (!type.id().equals(Contents.WELCOME)) {
                commands.add(Command.of("show." + type.id(), type.title(), () -> show(type.id()))
                        .withIcon(type.icon())
                        .in(MenuName.VIEW, 30, "Show view"));
            }
        }
        installArranging();
        installAppearance();
        commands.add(Command.of(
                        "view.dismiss",
                        "Dismiss the notices",
                        () -> desk.notices().shown().clear())
                .withKey("Esc"));
    }

    private void installArranging() {
        Dock dock = desk.dock();
        List.of(
                        Command.of(
                                        "view.maximise",
                                        "Maximise or restore the view",
                                        () -> dock.toggleMaximised(dock.active()))
                                .withKey("Shortcut+M"),
                        Command.of("view.close", "Close the view", () -> dock.close(dock.active()))
                                .withKey("Shortcut+Shift+W"),
                        grow("Wider", "Right", true, GROWTH),
                        grow("Narrower", "Left", true, -GROWTH),
                        grow("Taller", "Down", false, GROWTH),
                        grow("Shorter", "Up", false, -GROWTH),
                        Command.of("view.split.right", "Split right", () -> dock.split(dock.active(), Side.RIGHT)),
                        Command.of("view.split.down", "Split down", () -> dock.split(dock.active(), Side.BOTTOM)),
                        Command.of("view.move", "Move to the next group", () -> dock.moveToNextGroup(dock.active())))
                .forEach(command -> desk.commands()
                        .add(command.in(MenuName.VIEW, 30, "Arrange").enabledWhen(desk.loaded())));
        List.of(
                        Command.of("go.view", "Next view", () -> dock.focusGroup(1))
                                .withKey("F6"),
                        Command.of("go.view.previous", "Previous view", () -> dock.focusGroup(-1))
                                .withKey("Shift+F6"),
                        Command.of("go.tab", "Next tab", () -> dock.focusTab(1)).withKey("Shortcut+F6"),
                        Command.of("go.tab.previous", "Previous tab", () -> dock.focusTab(-1))
                                .withKey("Shortcut+Shift+F6"))
                .forEach(command -> desk.commands().add(command.in(MenuName.NAVIGATE, 40)));
    }

    private Command grow(String title, String arrow, boolean across, double pixels) {
        return Command.of(
                        "view." + title.toLowerCase(Locale.ROOT),
                        title,
                        () -> desk.dock().grow(desk.dock().active(), across, pixels))
                .withKey("Alt+Shift+" + arrow);
    }

    private void installAppearance() {
        List.of(
                        Command.of("view.dark", "Dark theme", this::switchTheme)
                                .withIcon(Codicons.COLOR_MODE)
                                .checkedWhen(Appearance.theme().isEqualTo(Theme.DARK)),
                        Command.of("view.present", "Presentation mode", this::present)
                                .withKey("Shortcut+F11")
                                .checkedWhen(window.presenting()),
                        Command.of(
                                        "view.larger",
                                        "Larger type",
                                        () -> zoomTo(Appearance.zoom().get() + ZOOM_STEP))
                                .withIcon(Codicons.ZOOM_IN)
                                .withKey("Shortcut+Equals")
                                .withKey("Shortcut+Shift+Equals")
                                .withKey("Shortcut+Plus")
                                .withKey("Shortcut+Add"),
                        Command.of(
                                        "view.smaller",
                                        "Smaller type",
                                        () -> zoomTo(Appearance.zoom().get() - ZOOM_STEP))
                                .withIcon(Codicons.ZOOM_OUT)
                                .withKey("Shortcut+Minus")
                                .withKey("Shortcut+Subtract"),
                        Command.of("view.actual", "Usual type", () -> zoomTo(1)).withKey("Shortcut+0"))
                .forEach(command -> desk.commands().add(command.in(MenuName.VIEW, 40)));
        desk.commands()
                .add(Command.of("view.forget", "Reset all settings…", this::resetAll)
                        .in(MenuName.VIEW, 50));
    }

    private void show(String viewId) {
        boolean wasClosed = desk.dock().arrangement().groupOf(viewId).isEmpty();
        desk.reveal(viewId);
        if (desk.dock().inSight().contains(viewId)) {
            desk.dock().focus(viewId);
            if (wasClosed) {
                desk.arranger().rememberLayout();
            }
        }
    }

    private void switchTheme() {
        Preferences.setTheme(desk.settings(), Appearance.theme().get() == Theme.DARK ? Theme.LIGHT : Theme.DARK);
    }

    private void zoomTo(double zoom) {
        // What suits a projector is not kept for the desk.
        Preferences.setZoom(window.presenting().get() ? Settings.inMemory() : desk.settings(), zoom);
    }

    private void present() {
        boolean on = !window.presenting().get();
        Room before = Room.in(window.stage());
        window.presenting().set(on);
        Appearance.zoom().set(on ? PRESENTATION_ZOOM : Preferences.zoom(desk.settings()));
        window.desks().forEach(each -> each.arranger().refit(before));
    }

    private void resetAll() {
        String question = "Forget the layouts, the window's size, the theme and the recent files?";
        if (desk.dialogs().choose("Reset all settings", question, "Reset").isPresent()) {
            desk.settings().clear();
            window.presenting().set(false);
            Preferences.applyAppearance(desk.settings());
            window.desks().forEach(each -> each.arranger().resetPerspective());
        }
    }

    private void palette() {
        List<QuickPick.Choice> choices = Stream.of(
                        desk.commands().forSelection(), desk.commands().all(), FileCommands.recent(desk))
                .flatMap(List::stream)
                .distinct()
                .filter(command -> command.enabled().getValue() && !command.id().equals("view.palette"))
                .map(command ->
                        new QuickPick.Choice(command.icon(), fullTitle(command), command.keyText(), command::run))
                .toList();
        QuickPick.show(window, "Type a command", typed -> {
            Predicate<String> matcher = QuickPick.matcher(typed);
            return choices.stream()
                    .filter(choice -> matcher.test(choice.title()))
                    .sorted(Comparator.comparingInt(
                            choice -> typed.isBlank() ? 0 : choice.title().length()))
                    .toList();
        });
    }

    private static String fullTitle(Command command) {
        Command.Place place = command.place();
        return place == null || place.submenu().isEmpty() ? command.title() : place.submenu() + ": " + command.title();
    }
}
