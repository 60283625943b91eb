package dev.verbscope.app.workbench.drawing;

import javafx.scene.paint.Color;

/** How a line is drawn. */
public record Outline(Color colour, double width, boolean dashed) {
    public static Outline thin(Color colour) {
        return new Outline(colour, 1, false);
    }

    public static Outline of(Color colour, double width) {
        return new Outline(colour, width, false);
    }

    public static Outline dashed(Color colour) {
        return new Outline(colour, 1, true);
    }
}
