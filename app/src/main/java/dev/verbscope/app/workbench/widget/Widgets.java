package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.css.Styleable;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Labels, buttons and bars in the window's style. The style classes are described in workbench.css. */
public final class Widgets {
    private Widgets() {}

    public static <T extends Styleable> T styled(T node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static Label label(String text, String... styles) {
        return styled(new Label(text), styles);
    }

    /** A label that wraps, and is never cut short. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A word in a tinted pill; the tone is "muted", "accent", "success", "warning" or "danger". */
    public static Label badge(String text, String tone) {
        Label badge = label(text, "badge", tone);
        badge.setMinWidth(Region.USE_PREF_SIZE);
        return badge;
    }

    /** A row of controls across the top or bottom of a view. */
    public static HBox bar(Node... controls) {
        return styled(new HBox(controls), "view-bar");
    }

    /** Keeps a node at its full width when its row is short of room. */
    public static <T extends Region> T whole(T node) {
        node.setMinWidth(Region.USE_PREF_SIZE);
        return node;
    }

    /** Takes up the spare width of a bar. */
    public static Region spacer() {
        var spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static Button button(String text, Runnable action) {
        var button = new Button(text);
        button.setMnemonicParsing(false);
        button.setOnAction(_ -> action.run());
        return button;
    }

    public static Hyperlink link(String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setOnAction(_ -> action.run());
        return link;
    }

    /** A flat button with only an icon; {@code name} is its tooltip and its accessible name. */
    public static Button iconButton(Ikon icon, String name, Runnable action) {
        return iconic(button("", action), icon, name);
    }

    public static ToggleButton iconToggle(Ikon icon, String name, BooleanProperty state) {
        var toggle = iconic(new ToggleButton(), icon, name);
        toggle.selectedProperty().bindBidirectional(state);
        return toggle;
    }

    /** A flat button that opens a menu, whose items are asked for each time. */
    public static Button menuButton(Ikon icon, String name, Supplier<List<MenuItem>> items) {
        var button = iconic(new Button(), icon, name);
        button.setOnAction(_ -> Menus.popUp(items.get()).show(button, Side.BOTTOM, 0, 2));
        return button;
    }

    private static <T extends ButtonBase> T iconic(T button, Ikon icon, String name) {
        button.setGraphic(Icons.of(icon));
        button.setAccessibleText(name);
        button.setMinWidth(Region.USE_PREF_SIZE);
        tip(button, () -> name);
        return styled(button, "icon-button");
    }

    /** Gives a control a tooltip, made only when the pointer enters it. An empty text gives none. */
    public static void tip(Control control, Supplier<String> text) {
        control.addEventHandler(MouseEvent.MOUSE_ENTERED, _ -> {
            String words = text.get();
            control.setTooltip(words.isEmpty() ? null : tooltip(words));
        });
    }

    public static Tooltip tooltip(String text) {
        var tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(440 * Appearance.zoom().get());
        tooltip.setShowDelay(Duration.millis(450));
        tooltip.setShowDuration(Duration.seconds(30));
        return tooltip;
    }

    /** Hides a node so that it takes no room, or shows it again. */
    public static void setShown(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Whether the keyboard's focus is in a node. JavaFX's own focusWithin can stay set after the focus has left. */
    public static boolean holdsFocus(Node node) {
        return node.getScene() != null && encloses(node, node.getScene().getFocusOwner());
    }

    public static boolean encloses(Node outer, @Nullable Node inner) {
        return inner != null && (inner.equals(outer) || encloses(outer, inner.getParent()));
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
