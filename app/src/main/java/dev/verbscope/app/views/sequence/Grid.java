package dev.verbscope.app.views.sequence;

import dev.verbscope.model.timeline.EventKind;
import java.util.Comparator;
import java.util.Optional;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * Where a ladder's rows, lifelines and arrows lie, at one width.
 *
 * @param left the width of the column of times
 * @param margin the room beside the outermost lifelines
 */
record Grid(LadderDrawing drawing, double width, double left, double margin) {
    /** How far across a packet gets before it is lost. */
    static final double LOST_AT = 0.7;

    /** How many rows a packet takes to cross while its arrival is not known. */
    private static final double UNFINISHED_ROWS = 7;

    private static final double TIME_GUTTER = 78;
    private static final double WIDTH_FOR_TIMES = 560;
    /** How near a point must be to an arrow to mean it. */
    private static final double REACH = 7;

    /** A slanting arrow, from one place across and one position in rows to another. */
    record Slant(double x1, double from, double x2, double to, boolean lost) {
        /** How much of the way a packet has come when the cursor is at a position. */
        double done(double now) {
            return Math.clamp((now - from) / (to - from), 0, 1);
        }
    }

    static Grid of(LadderDrawing drawing, double width) {
        Ladder ladder = drawing.ladder();
        boolean timed =
                !ladder.rungs().isEmpty() && ladder.rungs().getFirst().event().hasTime();
        double left = timed && width >= WIDTH_FOR_TIMES ? TIME_GUTTER : 0;
        double share = ladder.lanes().size() > 2 ? 0.09 : ladder.arrivalsKnown() ? 0.34 : 0.2;
        return new Grid(drawing, width, left, Math.clamp((width - left) * share, 40, 290));
    }

    double x(int lane) {
        int count = drawing.ladder().lanes().size();
        double span = width - left - 2 * margin;
        return Math.round(left + margin + (lane < 0 || count < 2 ? span / 2 : span * lane / (count - 1))) + 0.5;
    }

    double y(double position) {
        return LadderDrawing.HEADER + (position - drawing.scroll()) * drawing.rowHeight();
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

    Slant slant(Ladder.Flight flight) {
        Rung start = flight.start();
        Rung end = flight.end();
        boolean lost = end != null && end.event().kind() == EventKind.DROP;
        double x1 = x(start.lane());
        return new Slant(
                x1,
                start.middle(),
                x1 + (farX(start, end) - x1) * (lost ? LOST_AT : 1),
                end == null ? drawing.ladder().height() + UNFINISHED_ROWS : end.middle(),
                lost);
    }

    /** The sending of the packet whose arrow or dot is at a point, which may lie in the row of some other event. */
    Optional<Rung> packetAt(Point2D point) {
        return drawing.ladder().flights().stream()
                .filter(flight -> !drawing.ladder().level(flight) && distance(slant(flight), point) <= REACH)
                .min(Comparator.comparingDouble(flight -> distance(slant(flight), point)))
                .map(Ladder.Flight::start);
    }

    /** From as much of an arrow as is drawn. */
    private double distance(Slant slant, Point2D point) {
        var start = new Point2D(slant.x1, y(slant.from));
        Point2D way = new Point2D(slant.x2, y(slant.to)).subtract(start);
        double drawn = drawing.futureShown() ? 1 : slant.done(drawing.now());
        double along = Math.clamp(point.subtract(start).dotProduct(way) / way.dotProduct(way), 0, drawn);
        return point.distance(start.add(way.multiply(along)));
    }
}
