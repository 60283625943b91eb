package dev.verbscope.app.views.sequence;

import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import javafx.scene.paint.Color;

/** One painting of a ladder: the strokes that arrows and marks share. */
record Sheet(LadderDrawing drawing, Grid grid, Pen pen) {
    static final double HEIGHT_FOR_LABELS = 13;
    static final double FAINT = 0.52;

    boolean inSight(double top, double bottom) {
        return grid.y(bottom) >= LadderDrawing.HEADER - drawing.rowHeight()
                && grid.y(top) <= pen.height() + drawing.rowHeight();
    }

    Color ink(Color colour, double position) {
        return position > drawing.now() + 0.01 ? pen.palette().tint(colour, FAINT) : colour;
    }

    double headLength() {
        return Math.clamp(drawing.rowHeight() * 0.4, 4, 8);
    }

    boolean labelsOnArrows() {
        return !drawing.ladder().arrivalsKnown() || drawing.ladder().lanes().size() > 2;
    }

    void cross(double x, double y, Color colour) {
        double arm = Math.clamp(drawing.rowHeight() * 0.22, 2.5, 5);
        pen.line(x - arm, y - arm, x + arm, y + arm, Outline.of(colour, 2));
        pen.line(x - arm, y + arm, x + arm, y - arm, Outline.of(colour, 2));
    }

    /** Text that may lie over lines, on a patch of the background. */
    void tag(String text, double edge, double y, boolean right, Type type, Color colour) {
        double width = type.width(text);
        double x = right ? edge : edge - width;
        pen.fillRect(x - 2, y - 7, width + 4, 14, 3, pen.palette().background().deriveColor(0, 1, 1, 0.85));
        pen.text(text, x, y, type, colour);
    }
}
