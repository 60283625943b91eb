package dev.verbscope.app.views.sequence;

import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * One painting of a ladder, at one size: where things lie, and the strokes that arrows and marks share.
 *
 * @param left the width of the column of times
 * @param margin the room beside the outermost lifelines
 */
record Sheet(LadderDrawing drawing, Pen pen, double left, double margin) {
    static final double HEIGHT_FOR_LABELS = 13;
    static final double FAINT = 0.42;

    private static final double TIME_GUTTER = 78;
    private static final double WIDTH_FOR_TIMES = 560;

    static Sheet of(LadderDrawing drawing, Pen pen) {
        Ladder ladder = drawing.ladder();
        boolean timed =
                !ladder.rungs().isEmpty() && ladder.rungs().getFirst().event().hasTime();
        double left = timed && pen.width() >= WIDTH_FOR_TIMES ? TIME_GUTTER : 0;
        double share = ladder.lanes().size() > 2 ? 0.09 : ladder.arrivalsKnown() ? 0.34 : 0.2;
        return new Sheet(drawing, pen, left, Math.clamp((pen.width() - left) * share, 40, 290));
    }

    double x(int lane) {
        int count = drawing.ladder().lanes().size();
        double span = pen.width() - left - 2 * margin;
        return Math.round(left + margin + (lane < 0 || count < 2 ? span / 2 : span * lane / (count - 1))) + 0.5;
    }

    double y(double position) {
        return LadderDrawing.HEADER + (position - drawing.scroll()) * drawing.rowHeight();
    }

    boolean inSight(double top, double bottom) {
        return y(bottom) >= LadderDrawing.HEADER - drawing.rowHeight() && y(top) <= pen.height() + drawing.rowHeight();
    }

    Color ink(Color colour, double position) {
        return position > drawing.now() + 0.01 ? pen.palette().tint(colour, FAINT) : colour;
    }

    /** Where a packet is heading: its peer, or else the neighbouring lifeline. */
    double farX(Rung start, @Nullable Rung end) {
        if (start.farLane() >= 0 && start.farLane() != start.lane()) {
            return x(start.farLane());
        }
        if (end != null && end.lane() >= 0 && end.lane() != start.lane()) {
            return x(end.lane());
        }
        return drawing.ladder().lanes().size() < 2 ? x(start.lane()) + 80 : x(start.lane() == 0 ? 1 : start.lane() - 1);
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
