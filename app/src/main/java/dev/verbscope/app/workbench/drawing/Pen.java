package dev.verbscope.app.workbench.drawing;

import javafx.geometry.HPos;
import javafx.scene.paint.Color;

/** What a {@link Drawing} paints with. The origin is at the top left, and points are given as x, y, x, y and so on. */
public interface Pen {
    double width();

    double height();

    Palette palette();

    void fillRect(double x, double y, double width, double height, double radius, Color colour);

    void strokeRect(double x, double y, double width, double height, double radius, Outline outline);

    void polyline(Outline outline, double... points);

    void polygon(Color colour, double... points);

    /** One line of text, with {@code y} at its middle and {@code x} at the side that {@code anchor} names. */
    void text(String text, double x, double y, HPos anchor, Type type, Color colour);

    /** Paints with everything outside a rectangle cut off. */
    void clipped(double x, double y, double width, double height, Runnable paint);

    default void text(String text, double x, double y, Type type, Color colour) {
        text(text, x, y, HPos.LEFT, type, colour);
    }

    default void fillRect(double x, double y, double width, double height, Color colour) {
        fillRect(x, y, width, height, 0, colour);
    }

    default void line(double x1, double y1, double x2, double y2, Outline outline) {
        polyline(outline, x1, y1, x2, y2);
    }

    default void dot(double x, double y, double radius, Color colour) {
        fillRect(x - radius, y - radius, 2 * radius, 2 * radius, radius, colour);
    }

    /** An arrow's head with its tip at {@code x}, {@code y}, pointing away from the first point. */
    default void arrowHead(double fromX, double fromY, double x, double y, double length, Color colour) {
        double angle = Math.atan2(y - fromY, x - fromX);
        double spread = 0.45;
        polygon(
                colour,
                x,
                y,
                x - length * Math.cos(angle - spread),
                y - length * Math.sin(angle - spread),
                x - length * Math.cos(angle + spread),
                y - length * Math.sin(angle + spread));
    }
}
