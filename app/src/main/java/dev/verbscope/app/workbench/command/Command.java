package dev.verbscope.app.workbench.command;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Something the user can ask for. Describe it fully, then add it to {@link Commands}; the palette lists them all. */
public final class Command {
    private static final ObservableValue<Boolean> ALWAYS = new ReadOnlyBooleanWrapper(true).getReadOnlyProperty();

    /**
     * Where a command stands in the menu bar. Groups go in rising order with a line between them.
     *
     * @param submenu its title, or empty for the menu itself
     */
    public record Place(MenuName menu, int group, String submenu) {}

    private final String id;
    private final String title;
    private final Runnable action;
    private final List<KeyCombination> keys = new ArrayList<>();
    private @Nullable Ikon icon;
    private @Nullable Place place;
    private boolean toolbar;
    private ObservableValue<Boolean> enabled = ALWAYS;
    private @Nullable ObservableValue<Boolean> checked;

    private Command(String id, String title, Runnable action) {
        this.id = id;
        this.title = title;
        this.action = action;
    }

    /** The title is in sentence case, and ends in "…" if the command asks for more before it acts. */
    public static Command of(String id, String title, Runnable action) {
        return new Command(id, title, action);
    }

    /** A command that flips a property, and shows a tick while it is true. */
    public static Command toggle(String id, String title, BooleanProperty property) {
        return of(id, title, () -> property.set(!property.get())).checkedWhen(property);
    }

    public Command withIcon(Ikon value) {
        icon = value;
        return this;
    }

    /** Adds a key, such as "F10" or "Shortcut+Shift+P". The first is the one that menus show. */
    public Command withKey(String combination) {
        keys.add(KeyCombination.valueOf(combination));
        return this;
    }

    public Command in(MenuName menu, int group) {
        return in(menu, group, "");
    }

    public Command in(MenuName menu, int group, String submenu) {
        place = new Place(menu, group, submenu);
        return this;
    }

    /** Also shows its icon on the toolbar, in the order of the menus. */
    public Command onToolbar() {
        toolbar = true;
        return this;
    }

    public Command enabledWhen(ObservableValue<Boolean> condition) {
        enabled = condition;
        return this;
    }

    public Command checkedWhen(ObservableValue<Boolean> condition) {
        checked = condition;
        return this;
    }

    /** Does nothing while the command is disabled. */
    public void run() {
        if (enabled.getValue()) {
            action.run();
        }
    }

    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    public @Nullable Ikon icon() {
        return icon;
    }

    public List<KeyCombination> keys() {
        return keys;
    }

    /** The first key as people write it, or nothing. */
    public String keyText() {
        return keys.isEmpty() ? "" : keys.getFirst().getDisplayText();
    }

    public @Nullable Place place() {
        return place;
    }

    public boolean toolbar() {
        return toolbar;
    }

    public ObservableValue<Boolean> enabled() {
        return enabled;
    }

    /** Null unless the command is a switch. */
    public @Nullable ObservableValue<Boolean> checked() {
        return checked;
    }
}
