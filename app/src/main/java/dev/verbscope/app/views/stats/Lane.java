package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.Sample;
import dev.verbscope.model.timeline.Unit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * One metric of one source, charted in a box: a line for each object.
 *
 * @param highest the top of the data, in every source, so that lanes side by side share a scale
 */
record Lane(Metric metric, Axis axis, boolean rate, double highest, Rectangle2D box) {
    static final double GUTTER = 62;
    static final double TITLE = 19;

    private static final double RIGHT = 12;

    double left() {
        return box.getMinX() + GUTTER;
    }

    double width() {
        return Math.max(1, box.getWidth() - GUTTER - RIGHT);
    }

    double top() {
        return box.getMinY() + TITLE;
    }

    double share(double x) {
        return (x - left()) / width();
    }

    List<Trace> traces() {
        return axis.plot().traces(metric);
    }

    void paint(Pen pen, String source, Function<Trace, Outline> look) {
        Palette palette = pen.palette();
        String title = metric.title() + (rate ? ", rate" : metric.counter() ? ", total" : "");
        pen.text(
                Type.SMALL_BOLD.fit(source + title, width()),
                left(),
                box.getMinY() + 10,
                Type.SMALL_BOLD,
                palette.text());
        double ceiling = ceiling();
        boolean halves = box.getHeight() >= 84 && (rate || ceiling % 2 == 0);
        for (double share = 0; share <= 1; share += halves ? 0.5 : 1) {
            double y = Math.floor(y(share * ceiling, ceiling)) + 0.5;
            pen.line(
                    left(), y, left() + width(), y, Outline.thin(palette.tint(palette.border(), share == 0 ? 1 : 0.5)));
            String label = share == 0 ? "0" : spell(share * ceiling);
            pen.text(label, left() - 6, y - (share == 0 ? 2 : 0), HPos.RIGHT, Type.SMALL, palette.muted());
        }
        // Flat lines at zero go first, lest they cover the others.
        for (Trace trace : traces().stream()
                .sorted(Comparator.comparing(each -> each.highest(false) > 0))
                .toList()) {
            paintTrace(pen, trace, ceiling, look.apply(trace));
        }
    }

    void paintTicks(Pen pen) {
        double y = box.getMaxY();
        for (Axis.Tick tick : axis.ticks((int) (width() / 52))) {
            double x = Math.floor(left() + tick.share() * width()) + 0.5;
            pen.line(x, y - 2, x, y + 2, Outline.thin(pen.palette().border()));
            double centre = Math.min(x, box.getMaxX() - Type.SMALL.width(tick.label()) / 2);
            pen.text(
                    tick.label(),
                    centre,
                    y + 9,
                    HPos.CENTER,
                    Type.SMALL,
                    pen.palette().muted());
        }
        pen.text(
                axis.timed() ? "" : "step",
                left() - 14,
                y + 9,
                HPos.RIGHT,
                Type.SMALL,
                pen.palette().muted());
    }

    private void paintTrace(Pen pen, Trace trace, double ceiling, Outline outline) {
        List<Sample> samples = trace.samples();
        var points = new double[4 * samples.size() + 2];
        int used = 0;
        for (int i = 0; i <= samples.size(); i++) {
            double value = i < samples.size() ? trace.value(i, rate) : Double.NaN;
            if (Double.isNaN(value)) {
                if (used > 2) {
                    pen.polyline(outline, Arrays.copyOf(points, used));
                } else if (used == 2) {
                    pen.dot(points[0], points[1], 2, outline.colour());
                }
                used = 0;
                continue;
            }
            double y = y(value, ceiling);
            // A rate holds over the interval before its sample. A level holds after it, if no event was passed over.
            if (rate) {
                used = add(points, used, x(samples.get(i - 1)), y);
            } else if (used > 0 && samples.get(i).index() == samples.get(i - 1).index() + 1) {
                used = add(points, used, x(samples.get(i)), points[used - 1]);
            }
            used = add(points, used, x(samples.get(i)), y);
        }
    }

    /** Adds a point, or lengthens a level stretch. */
    private static int add(double[] points, int used, double x, double y) {
        int at = used >= 4 && points[used - 1] == y && points[used - 3] == y ? used - 2 : used;
        points[at] = x;
        points[at + 1] = y;
        return at + 2;
    }

    /** The line nearest to a point and its value there, in words. */
    String describe(Point2D point) {
        long index = axis.indexAt(share(point.getX()));
        double ceiling = ceiling();
        double least = Double.MAX_VALUE;
        String words = "";
        for (Trace trace : traces()) {
            int at = (int) trace.samples().stream()
                            .takeWhile(sample -> sample.index() <= index)
                            .count()
                    - (rate ? 0 : 1);
            double value = at < 0
                    ? Double.NaN
                    : trace.value(Math.min(at, trace.samples().size() - 1), rate);
            double distance = Math.abs(y(value, ceiling) - point.getY());
            if (distance < least) {
                least = distance;
                words = trace.object() + "\n" + metric.name() + ": " + spell(value);
            }
        }
        return words;
    }

    /** The top of the scale, which is round in the unit that it is spelled in. */
    private double ceiling() {
        if (highest <= 0) {
            return 1;
        }
        boolean bytes = unit() == Unit.BYTES;
        double step = !bytes ? 1 : rate ? 1.0 / 8 : Math.pow(1024, Math.floor(Math.log(highest) / Math.log(1024)));
        double value = highest / step;
        double fifth = Axis.round(value / 5);
        double top = step * fifth * Math.ceil(value / fifth - 1e-9);
        return rate ? top : Math.ceil(top);
    }

    private String spell(double value) {
        if (rate) {
            return Metric.rate(value, unit());
        }
        return unit() == Unit.COUNT ? Metric.compact(value) : unit().format(Math.round(value));
    }

    private Unit unit() {
        return traces().isEmpty() ? Unit.COUNT : traces().getFirst().unit();
    }

    private double x(Sample sample) {
        return left() + Math.clamp(axis.share(sample.index(), sample.time()), 0, 1) * width();
    }

    private double y(double value, double ceiling) {
        double bottom = box.getMaxY() - 2;
        return bottom - value / ceiling * (bottom - top());
    }
}
