package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * Paints the state machine of one QP.
 *
 * @param current null if the source does not know it
 * @param inferred whether the current state was deduced and not seen
 * @param picked the edge whose attributes are shown
 */
record StateDrawing(
        QpType type,
        @Nullable QpState current,
        boolean inferred,
        List<Edge> path,
        @Nullable Edge refused,
        @Nullable Edge picked)
        implements Drawing {
    private static final Edge SEND_ERROR = new Edge(QpState.RTS, QpState.SQE);

    /** Every edge that is drawn. Those back to RESET would hide the rest, so they appear only when they matter. */
    Set<Edge> edges() {
        var edges = new LinkedHashSet<Edge>();
        for (Transition each : Transitions.of(type)) {
            boolean common = each.to() == QpState.RESET ? each.from() != QpState.ERR : each.from() == QpState.ERR;
            if (!common && (each.from() != QpState.SQE || reachesSqe())) {
                edges.add(new Edge(each.from(), each.to()));
            }
        }
        if (reachesSqe()) {
            edges.add(SEND_ERROR);
        }
        edges.addAll(path);
        Stream.of(refused, picked).filter(Objects::nonNull).forEach(edges::add);
        return edges;
    }

    private boolean reachesSqe() {
        return type != QpType.RC;
    }

    @Override
    public void paint(Pen pen) {
        Palette palette = pen.palette();
        var map = new StateMap(pen.width());
        pen.fillRect(0, 0, pen.width(), pen.height(), palette.background());
        if (picked != null) {
            pen.polyline(
                    Outline.of(palette.tint(picked.equals(refused) ? palette.danger() : palette.accent(), 0.18), 8),
                    points(map.route(picked)));
        }
        for (Edge edge : edges()) {
            if (!path.contains(edge) && !edge.equals(refused)) {
                Color colour = palette.tint(palette.muted(), edge.to() == QpState.ERR ? 0.45 : 0.7);
                arrow(pen, map.route(edge), new Outline(colour, 1, byItself(edge)));
            }
        }
        for (Edge edge : path) {
            boolean failure = edge.to() == QpState.ERR || edge.to() == QpState.SQE;
            arrow(pen, map.route(edge), new Outline(failure ? palette.danger() : palette.accent(), 2, byItself(edge)));
        }
        if (refused != null) {
            refusal(pen, map.route(refused));
        }
        for (QpState state : QpState.values()) {
            box(pen, map.box(state), state);
        }
        Point2D top = map.middle(QpState.RESET);
        if (map.middle(QpState.INIT).getX() - top.getX() > 62) {
            pen.text("from any", top.getX() + 5, top.getY() + 31, Type.SMALL, palette.tint(palette.muted(), 0.8));
            pen.text("state", top.getX() + 5, top.getY() + 42, Type.SMALL, palette.tint(palette.muted(), 0.8));
        }
    }

    /** Whether no call makes this move: the QP made it alone, or a poll missed the states between. */
    private boolean byItself(Edge edge) {
        return Transitions.find(type, edge.from(), edge.to()).isEmpty();
    }

    private static double[] points(List<Point2D> route) {
        return route.stream()
                .flatMapToDouble(point -> DoubleStream.of(point.getX(), point.getY()))
                .toArray();
    }

    private static void arrow(Pen pen, List<Point2D> route, Outline outline) {
        Point2D tip = route.getLast();
        Point2D before = route.get(Math.max(0, route.size() - (route.size() > 4 ? 3 : 2)));
        var shaft = new ArrayList<>(route.subList(0, route.size() - (route.size() > 4 ? 2 : 1)));
        shaft.add(tip.add(before.subtract(tip).normalize().multiply(4)));
        pen.polyline(outline, points(shaft));
        pen.arrowHead(
                before.getX(), before.getY(), tip.getX(), tip.getY(), 5 + 1.5 * outline.width(), outline.colour());
    }

    private static void refusal(Pen pen, List<Point2D> route) {
        Palette palette = pen.palette();
        arrow(pen, route, new Outline(palette.danger(), 1.5, true));
        Point2D at =
                route.size() > 4 ? route.get(route.size() / 2) : route.get(0).midpoint(route.get(1));
        boolean tight = route.size() == 2 && route.get(0).distance(route.get(1)) < 40;
        double x = at.getX();
        double y = at.getY() - (tight ? 17 : 0);
        pen.dot(x, y, 7, palette.danger());
        pen.line(x - 2.8, y - 2.8, x + 2.8, y + 2.8, Outline.of(palette.background(), 1.6));
        pen.line(x - 2.8, y + 2.8, x + 2.8, y - 2.8, Outline.of(palette.background(), 1.6));
    }

    private void box(Pen pen, Rectangle2D box, QpState state) {
        Palette palette = pen.palette();
        Color tone = switch (state) {
            case ERR, SQE -> palette.danger();
            default -> palette.accent();
        };
        boolean here = state == current;
        boolean visited = path.stream().anyMatch(edge -> edge.from() == state || edge.to() == state);
        boolean unused = state == QpState.SQE && !reachesSqe() && !here && !visited;
        boolean solid = here && !inferred;
        Color fill = solid
                ? tone
                : here || visited ? palette.tint(tone, 0.12) : unused ? palette.background() : palette.subtle();
        if (here) {
            pen.fillRect(
                    box.getMinX() - 3,
                    box.getMinY() - 3,
                    box.getWidth() + 6,
                    box.getHeight() + 6,
                    10,
                    palette.tint(tone, 0.25));
        }
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight(), 7, fill);
        Color rim = here ? tone : visited ? palette.tint(tone, 0.55) : palette.border();
        pen.strokeRect(
                box.getMinX(),
                box.getMinY(),
                box.getWidth(),
                box.getHeight(),
                7,
                new Outline(rim, here ? 1.5 : 1, unused || (here && inferred)));
        boolean small = box.getWidth() < 48;
        pen.text(
                (here && inferred ? "≈" : "") + state,
                box.getMinX() + box.getWidth() / 2,
                box.getMinY() + box.getHeight() / 2,
                HPos.CENTER,
                here ? (small ? Type.SMALL_BOLD : Type.BOLD) : (small ? Type.SMALL : Type.BODY),
                solid
                        ? palette.background()
                        : here || visited ? palette.text() : palette.tint(palette.muted(), unused ? 0.6 : 1));
    }
}
