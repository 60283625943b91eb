package dev.verbscope.app.views.qpstate;

import static dev.verbscope.model.verbs.QpState.ERR;
import static dev.verbscope.model.verbs.QpState.INIT;
import static dev.verbscope.model.verbs.QpState.RESET;
import static dev.verbscope.model.verbs.QpState.RTR;
import static dev.verbscope.model.verbs.QpState.RTS;
import static dev.verbscope.model.verbs.QpState.SQD;
import static dev.verbscope.model.verbs.QpState.SQE;

import dev.verbscope.model.verbs.QpState;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** Where the states and edges lie, for a given width: the way up in one row, and a rail beneath that leads to ERR. */
final class StateMap {
    static final double HEIGHT = 128;

    private static final List<QpState> ROW = List.of(RESET, INIT, RTR, RTS, SQD);
    private static final double BOX_HEIGHT = 26;
    private static final double ROW_Y = 40;
    private static final double SQE_Y = 86;
    private static final double RAIL_Y = 110;
    private static final double NEAR = 6;

    private final double left;
    private final double pitch;
    private final double boxWidth;

    StateMap(double width) {
        pitch = Math.clamp((width - 4) / (ROW.size() - 0.15), 44, 124);
        boxWidth = Math.clamp(pitch * 0.66, 34, 66);
        left = (width - pitch * (ROW.size() - 1)) / 2;
    }

    Rectangle2D box(QpState state) {
        Point2D middle = middle(state);
        return new Rectangle2D(
                Math.round(middle.getX() - boxWidth / 2),
                middle.getY() - BOX_HEIGHT / 2,
                Math.round(boxWidth),
                BOX_HEIGHT);
    }

    Point2D middle(QpState state) {
        return switch (state) {
            case ERR -> new Point2D(Math.round(left) + 0.5, RAIL_Y + 0.5);
            case SQE -> new Point2D(Math.round(left + 3.5 * pitch) + 0.5, SQE_Y);
            default -> new Point2D(Math.round(left + ROW.indexOf(state) * pitch) + 0.5, ROW_Y + 0.5);
        };
    }

    /** The points of an edge's line, the last at its arrow's tip. */
    List<Point2D> route(Edge edge) {
        Point2D from = middle(edge.from());
        Point2D to = middle(edge.to());
        double half = BOX_HEIGHT / 2 + 1;
        double side = boxWidth / 2 + 1;
        int apart = ROW.indexOf(edge.to()) - ROW.indexOf(edge.from());
        if (edge.from() == edge.to()) {
            return bend(from.add(-8, -half), from.add(-20, -half - 19), from.add(20, -half - 19), from.add(8, -half));
        } else if (edge.to() == ERR && edge.from() != RESET) {
            return List.of(from.add(0, half), new Point2D(from.getX(), to.getY()), to.add(side, 0));
        } else if (edge.from() == ERR && edge.to() == RESET) {
            return List.of(from.add(0, -half), to.add(0, half));
        } else if (edge.from() == RESET && edge.to() == ERR) {
            return List.of(from.add(-12, half), to.add(-12, -half));
        } else if (!ROW.contains(edge.from()) || !ROW.contains(edge.to())) {
            return slant(edge, from, to, half);
        } else if (Set.of(edge.from(), edge.to()).equals(Set.of(RTS, SQD))) {
            return List.of(from.add(apart * side, -5 * apart), to.add(-apart * side, -5 * apart));
        } else if (apart == 1) {
            return List.of(from.add(side, 0), to.add(-side, 0));
        }
        double lean = Math.signum(apart) * boxWidth * 0.3;
        return bend(
                from.add(lean, -half),
                from.add(lean * 1.6, -half - 26),
                to.add(-lean * 1.6, -half - 26),
                to.add(-lean, -half));
    }

    private List<Point2D> slant(Edge edge, Point2D from, Point2D to, double half) {
        double down = Math.signum(to.getY() - from.getY());
        double across = Math.signum(to.getX() - from.getX()) * boxWidth * 0.25;
        double shift = edge.from() == RTS ? 4.5 : edge.to() == RTS ? -4.5 : 0;
        return List.of(from.add(across + shift, down * half), to.add(-across + shift, -down * half));
    }

    /** A cubic curve, as points. */
    private static List<Point2D> bend(Point2D a, Point2D b, Point2D c, Point2D d) {
        int steps = 20;
        return IntStream.rangeClosed(0, steps)
                .mapToObj(step -> {
                    double t = (double) step / steps;
                    double u = 1 - t;
                    return a.multiply(u * u * u)
                            .add(b.multiply(3 * u * u * t))
                            .add(c.multiply(3 * u * t * t))
                            .add(d.multiply(t * t * t));
                })
                .toList();
    }

    Optional<QpState> stateAt(Point2D point) {
        return Arrays.stream(QpState.values())
                .filter(state -> box(state).contains(point))
                .findFirst();
    }

    /** The nearest of the edges, if the point is on one. Where lines are shared, the first of them. */
    Optional<Edge> edgeAt(Point2D point, Collection<Edge> edges) {
        return edges.stream()
                .filter(edge -> distance(point, edge) < NEAR)
                .min(Comparator.comparingDouble(edge -> distance(point, edge)));
    }

    private double distance(Point2D point, Edge edge) {
        List<Point2D> route = route(edge);
        double least = Double.MAX_VALUE;
        for (int i = 1; i < route.size(); i++) {
            Point2D start = route.get(i - 1);
            Point2D along = route.get(i).subtract(start);
            double share = Math.clamp(point.subtract(start).dotProduct(along) / along.dotProduct(along), 0, 1);
            least = Math.min(least, point.distance(start.add(along.multiply(share))));
        }
        return least;
    }
}
