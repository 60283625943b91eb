package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.Ring;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** One ring as a dial in a box: slot 0 starts at the top and slots run clockwise. */
final class RingDial {
    /** Room under the dial for its indices. */
    static final double CAPTION = 32;

    private static final double MARGIN = 20;
    private static final double NARROWEST_CELL = 6;

    private final ShownRing shown;
    private final Ring ring;
    private final DialScale scale;
    private final Rectangle2D box;
    private final double centreX;
    private final double centreY;
    private final double outer;
    private final double inner;

    /** Whether there is no room for the pointers' arrows, or for more than a line under the dial. */
    private final boolean compact;

    RingDial(ShownRing shown, Rectangle2D box) {
        this.shown = shown;
        this.ring = shown.ring();
        scale = DialScale.of(shown);
        this.box = box;
        compact = Math.min(box.getWidth(), box.getHeight() - CAPTION) < 116;
        double caption = !compact ? CAPTION : box.getHeight() >= 90 ? 13 : 0;
        outer = Math.clamp(Math.min(box.getWidth(), box.getHeight() - caption) / 2 - (compact ? 12 : MARGIN), 14, 190);
        inner = outer - Math.clamp(outer * 0.27, 6, 34);
        centreX = box.getMinX() + box.getWidth() / 2;
        centreY = box.getMinY() + (box.getHeight() - caption) / 2;
    }

    ShownRing shown() {
        return shown;
    }

    boolean contains(Point2D point) {
        return box.contains(point);
    }

    OptionalInt slotAt(Point2D point) {
        double distance = point.distance(centreX, centreY);
        if (distance < inner - 4 || distance > outer + 4) {
            return OptionalInt.empty();
        }
        double turn = Math.atan2(point.getX() - centreX, centreY - point.getY()) / Math.TAU;
        return OptionalInt.of(scale.slotAt(turn));
    }

    Point2D centreOf(int slot) {
        return new Point2D(x(slot + 0.5, (inner + outer) / 2), y(slot + 0.5, (inner + outer) / 2));
    }

    /** {@code window} is the strip's, if the strip shows this ring. */
    void paint(Pen pen, @Nullable SlotWindow window, OptionalInt selected) {
        Palette palette = pen.palette();
        scale.parts().forEach(part -> paintBands(pen, part));
        paintCells(pen);
        if (scale.folds()) {
            paintFold(pen);
        }
        if (window != null && !(window.first() == 0 && window.count() >= scale.magnified())) {
            double least = 4 / cellAt(outer);
            double end = window.first() + Math.max(window.count(), least);
            pen.polygon(palette.accent(), sector(window.first(), end, outer + 1.5, outer + 3.5));
        }
        selected.ifPresent(slot -> pen.polyline(Outline.of(palette.text(), 1.8), sector(slot, slot + 1, inner, outer)));
        paintWrap(pen);
        paintPointers(pen);
        paintWords(pen, window != null);
    }

    /** The statuses of some slots, and inside them their owner bits. */
    private void paintBands(Pen pen, SlotWindow part) {
        int bins = Math.min(part.count(), (int) (Math.TAU * outer / 2));
        IntToDoubleFunction slot = bin -> part.first() + (double) bin * part.count() / bins;
        for (var run : SlotBins.runs(SlotBins.statuses(ring, part, bins))) {
            pen.polygon(
                    SlotLook.fill(run.value(), pen.palette()),
                    sector(slot.applyAsDouble(run.from()), slot.applyAsDouble(run.to()), inner, outer));
        }
        for (var run : SlotBins.runs(shown.hasOwnerBit() ? SlotBins.owners(shown, part, bins) : List.<Integer>of())) {
            if (run.value() == 1) {
                pen.polygon(
                        pen.palette().muted(),
                        sector(slot.applyAsDouble(run.from()), slot.applyAsDouble(run.to()), inner - 4.5, inner - 1.5));
            }
        }
    }

    /** Many slots, pressed together like the folds of a fan. */
    private void paintFold(Pen pen) {
        int folded = ring.slots() - scale.magnified();
        int pleats = (int) (Math.TAU * inner * (1 - scale.turn(scale.magnified())) / 2.4);
        for (int pleat = 0; pleat < pleats; pleat++) {
            double slot = scale.magnified() + (double) folded * pleat / pleats;
            spoke(pen, slot, inner - 0.5, outer + 0.5, Outline.of(pen.palette().background(), pleat == 0 ? 1.6 : 1));
        }
    }

    /** The width of a slot that is not folded, at some distance from the centre. */
    private double cellAt(double radius) {
        return Math.TAU * radius * scale.turn(1);
    }

    private void paintCells(Pen pen) {
        double cell = cellAt((inner + outer) / 2);
        for (int slot = 0; cell >= NARROWEST_CELL && slot < scale.magnified(); slot++) {
            Ring.Span span = ring.spanOf(slot);
            if ((slot - span.first()) % span.slotsPerEntry() != 0) {
                continue;
            }
            spoke(pen, slot, inner - 0.5, outer + 0.5, Outline.of(pen.palette().background(), cell > 14 ? 1.6 : 1));
            if (cell >= 26 && inner >= 60) {
                double radius = inner - 13;
                pen.text(
                        Integer.toString(slot),
                        x(slot + 0.5, radius),
                        y(slot + 0.5, radius),
                        HPos.CENTER,
                        Type.SMALL,
                        pen.palette().muted());
            }
            if (cell >= 11 && outer - inner >= 9) {
                Point2D at = centreOf(slot);
                String sign = SlotLook.sign(span.status());
                pen.text(
                        sign,
                        at.getX(),
                        at.getY(),
                        HPos.CENTER,
                        Type.SMALL,
                        pen.palette().text());
            }
        }
    }

    private void paintWrap(Pen pen) {
        spoke(pen, 0, inner - 2, outer + 2, Outline.of(pen.palette().muted(), 1.4));
    }

    private void paintPointers(Pen pen) {
        OptionalInt producer = shown.index(Ring.PRODUCER);
        OptionalInt consumer = shown.index(Ring.CONSUMER);
        // Pointers that meet, as those of an empty ring do, have their letters moved apart.
        double letterRoom = (compact ? 9 : 12) / cellAt(letterRadius());
        double apart = 0;
        if (producer.isPresent() && consumer.isPresent()) {
            double gap = Math.IEEEremainder(producer.getAsInt() - consumer.getAsInt(), ring.slots());
            apart = Math.abs(gap) < letterRoom ? Math.copySign(letterRoom - Math.abs(gap), gap + 1e-9) / 2 : 0;
        }
        if (consumer.isPresent()) {
            pointer(
                    pen,
                    consumer.getAsInt() + 0.5 - apart,
                    consumer.getAsInt(),
                    "C",
                    pen.palette().success());
        }
        if (producer.isPresent()) {
            pointer(
                    pen,
                    producer.getAsInt() + 0.5 + apart,
                    producer.getAsInt(),
                    "P",
                    pen.palette().accent());
        }
    }

    private void pointer(Pen pen, double from, int slot, String letter, Color colour) {
        double radius = letterRadius();
        if (!compact) {
            double tip = (from + slot + 0.5) / 2;
            pen.arrowHead(x(from, radius), y(from, radius), x(tip, outer + 1), y(tip, outer + 1), 8, colour);
        }
        pen.text(letter, x(from, radius), y(from, radius), HPos.CENTER, Type.SMALL_BOLD, colour);
    }

    private double letterRadius() {
        return outer + (compact ? 6.5 : 14);
    }

    private void paintWords(Pen pen, boolean current) {
        Palette palette = pen.palette();
        double room = 2 * inner - (shown.hasOwnerBit() ? 12 : 6);
        Color ink = current ? palette.accent() : palette.text();
        Type largest = inner > 44 ? Type.TITLE : inner > 30 ? Type.BOLD : Type.SMALL_BOLD;
        Type type = largest.width("send CQ") <= room ? largest : Type.SMALL_BOLD;
        String title = Stream.of(shown.title(), ring.name())
                .filter(text -> type.width(text) <= room + 2)
                .findFirst()
                .orElse("");
        String fill = shown.fill();
        String brief = Stream.of(fill, fill.replace(" of ", "/"))
                .filter(text -> Type.SMALL.width(text) <= room - 2)
                .findFirst()
                .orElseGet(() -> fill.replaceFirst(" of .*", ""));
        boolean twoLines = inner >= 17 && !title.isEmpty();
        pen.text(title, centreX, centreY - (twoLines ? type == Type.TITLE ? 8 : 6 : 0), HPos.CENTER, type, ink);
        pen.text(
                twoLines || title.isEmpty() ? brief : "",
                centreX,
                centreY + (twoLines ? 8 : 0),
                HPos.CENTER,
                Type.SMALL,
                palette.muted());
        double top = centreY + outer + (compact ? 17 : MARGIN + 6);
        double width = box.getWidth() - 10;
        if (top + 5 <= box.getMaxY()) {
            pen.text(
                    Type.SMALL.fit(title.isEmpty() ? ring.name() : shown.ownerLabel(), width),
                    centreX,
                    top,
                    HPos.CENTER,
                    Type.SMALL,
                    current || !compact ? ink : palette.muted());
        }
        if (top + 17 <= box.getMaxY()) {
            pen.text(
                    Type.SMALL.fit(
                            Type.SMALL.width(shown.pointers()) <= width
                                    ? shown.pointers()
                                    : shown.pointers().replaceFirst(" · lap .*", ""),
                            width),
                    centreX,
                    top + 13,
                    HPos.CENTER,
                    Type.SMALL,
                    palette.muted());
        }
    }

    private void spoke(Pen pen, double slot, double from, double to, Outline outline) {
        pen.line(x(slot, from), y(slot, from), x(slot, to), y(slot, to), outline);
    }

    /** The closed outline of part of an annulus. */
    private double[] sector(double from, double to, double near, double far) {
        int steps = 1 + (int) ((scale.turn(to) - scale.turn(from)) * Math.TAU * far / 4);
        var points = new double[4 * (steps + 1) + 2];
        for (int step = 0; step <= steps; step++) {
            double angle = angle(from) + (angle(to) - angle(from)) * step / steps;
            int back = 2 * (2 * steps + 1 - step);
            points[2 * step] = centreX + far * Math.sin(angle);
            points[2 * step + 1] = centreY - far * Math.cos(angle);
            points[back] = centreX + near * Math.sin(angle);
            points[back + 1] = centreY - near * Math.cos(angle);
        }
        System.arraycopy(points, 0, points, points.length - 2, 2);
        return points;
    }

    private double angle(double slot) {
        return Math.TAU * scale.turn(slot);
    }

    private double x(double slot, double radius) {
        return centreX + radius * Math.sin(angle(slot));
    }

    private double y(double slot, double radius) {
        return centreY - radius * Math.cos(angle(slot));
    }
}
