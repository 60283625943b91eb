package dev.verbscope.app.workbench.theme;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.util.Subscription;

/**
 * The theme and the zoom, which hold for the whole program, as JavaFX's own style sheet does. These properties outlive
 * every view, so a view that listens must do so through {@link #whileShown}.
 */
public final class Appearance {
    private static final ObjectProperty<Theme> THEME = new SimpleObjectProperty<>(Theme.LIGHT);
    private static final DoubleProperty ZOOM = new SimpleDoubleProperty(1);

    private Appearance() {}

    public static ObjectProperty<Theme> theme() {
        return THEME;
    }

    /** How much larger than usual the type is. Sizes in style sheets follow it if they are given in em. */
    public static DoubleProperty zoom() {
        return ZOOM;
    }

    /** Runs an action when the theme or the zoom changes while a node is in a scene, or has when it enters one. */
    public static void whileShown(Node node, Runnable action) {
        ObservableValue<Boolean> shown = node.sceneProperty().isNotNull();
        THEME.when(shown).subscribe(action);
        ZOOM.when(shown).subscribe(action);
        // The scene property holds its binding weakly.
        node.getProperties().put(new Object(), shown);
    }

    /** Does ahead what needs no toolkit. Any thread may call it. */
    public static void prepare(Theme theme) {
        var _ = BaseSheet.url(theme);
    }

    /** Gives a scene the present theme and zoom, and keeps it so until the subscription is ended. */
    public static Subscription dress(Scene scene, URL... moreSheets) {
        Subscription dressed = THEME.subscribe(theme -> {
                    String base = BaseSheet.url(theme);
                    if (!base.equals(Application.getUserAgentStylesheet())) {
                        Application.setUserAgentStylesheet(base);
                    }
                    var sheets = new ArrayList<>(List.of(sheet(theme.id()), sheet("workbench")));
                    Stream.of(moreSheets).map(URL::toExternalForm).forEach(sheets::add);
                    scene.getStylesheets().setAll(sheets);
                })
                .and(ZOOM.subscribe(zoom -> scene.getRoot()
                        .setStyle("-fx-font-size: " + Math.round(Fonts.SIZE * zoom.doubleValue()) + "px")));
        // Last, since another thread may have loaded them in the meantime.
        Fonts.load();
        return dressed;
    }

    private static String sheet(String name) {
        return Objects.requireNonNull(Appearance.class.getResource(name + ".css"))
                .toExternalForm();
    }
}
