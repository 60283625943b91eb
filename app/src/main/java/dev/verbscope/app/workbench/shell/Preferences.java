package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Theme;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** The settings of the window as a whole: its theme, its zoom and its place on the screen. */
public final class Preferences {
    private static final double SMALLEST_ZOOM = 0.8;
    private static final double LARGEST_ZOOM = 2.5;
    private static final double SMALLEST_WIDTH = 720;
    private static final double SMALLEST_HEIGHT = 480;

    private Preferences() {}

    /** With no theme chosen, the desktop's decides. */
    public static void applyAppearance(Settings settings) {
        Appearance.theme()
                .set(theme(settings)
                        .orElseGet(() -> Platform.getPreferences().getColorScheme() == ColorScheme.DARK
                                ? Theme.DARK
                                : Theme.LIGHT));
        Appearance.zoom().set(zoom(settings));
    }

    public static Optional<Theme> theme(Settings settings) {
        return settings.get("theme", Theme::valueOf);
    }

    static void setTheme(Settings settings, Theme theme) {
        Appearance.theme().set(theme);
        settings.put("theme", theme.name());
    }

    static double zoom(Settings settings) {
        return settings.get("zoom", Double::valueOf)
                .filter(zoom -> zoom >= SMALLEST_ZOOM && zoom <= LARGEST_ZOOM)
                .orElse(1.0);
    }

    static void setZoom(Settings settings, double zoom) {
        Appearance.zoom().set(Math.clamp(Math.rint(10 * zoom) / 10, SMALLEST_ZOOM, LARGEST_ZOOM));
        settings.put("zoom", Double.toString(Appearance.zoom().get()));
    }

    /** Puts a stage where it was, as far as today's screens allow, and notes where it is when it closes. */
    public static void place(Stage stage, Settings settings) {
        Rectangle2D wanted = settings.get("window", Preferences::rectangle).orElseGet(Preferences::firstPlace);
        Rectangle2D screen = Screen.getScreensForRectangle(wanted).stream()
                .findFirst()
                .orElse(Screen.getPrimary())
                .getVisualBounds();
        double width = Math.min(Math.max(wanted.getWidth(), SMALLEST_WIDTH), screen.getWidth());
        double height = Math.min(Math.max(wanted.getHeight(), SMALLEST_HEIGHT), screen.getHeight());
        stage.setWidth(width);
        stage.setHeight(height);
        stage.setX(Math.clamp(wanted.getMinX(), screen.getMinX(), screen.getMaxX() - width));
        stage.setY(Math.clamp(wanted.getMinY(), screen.getMinY(), screen.getMaxY() - height));
        stage.setMinWidth(Math.min(width, SMALLEST_WIDTH));
        stage.setMinHeight(Math.min(height, SMALLEST_HEIGHT));
        stage.setMaximized(settings.get("window.maximised", Boolean::valueOf).orElse(false));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> {
            settings.put("window.maximised", Boolean.toString(stage.isMaximized()));
            if (!stage.isMaximized()) {
                settings.put(
                        "window",
                        DoubleStream.of(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight())
                                .mapToObj(number -> Long.toString(Math.round(number)))
                                .collect(Collectors.joining(" ")));
            }
        });
    }

    private static Rectangle2D firstPlace() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.min(1600, screen.getWidth());
        double height = Math.min(960, screen.getHeight());
        return new Rectangle2D(
                screen.getMinX() + (screen.getWidth() - width) / 2,
                screen.getMinY() + (screen.getHeight() - height) / 2,
                width,
                height);
    }

    private static Rectangle2D rectangle(String text) {
        int[] numbers =
                Stream.of(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
        if (numbers.length != 4) {
            throw new IllegalArgumentException("not x, y, width and height");
        }
        return new Rectangle2D(numbers[0], numbers[1], numbers[2], numbers[3]);
    }
}
