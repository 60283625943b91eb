package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.timeline.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/**
 * Lanes on a shared axis, one for each metric. Several sources stand side by side, the view's own first.
 *
 * @param selected the object whose lines stand out
 */
record Chart(
        List<Plot> plots,
        List<Metric> metrics,
        boolean rates,
        boolean timed,
        @Nullable ObjectId selected) implements Drawing {
    private static final double LEGEND = 18;
    private static final double TICKS = 18;
    private static final double LOWEST_LANE = 58;
    private static final double NARROWEST_LANE = 250;

    /** How many lanes are readable in a space. */
    static int capacity(double width, double height, int sources) {
        return rows(height) * (sources > 1 ? 1 : Math.max(1, (int) (width / NARROWEST_LANE)));
    }

    private static int rows(double height) {
        return Math.max(1, (int) ((height - LEGEND - TICKS) / LOWEST_LANE));
    }

    List<Lane> lanes(double width, double height) {
        var lanes = new ArrayList<Lane>();
        if (metrics.isEmpty() || plots.isEmpty()) {
            return lanes;
        }
        int folds = plots.size() > 1
                ? 1
                : Math.min(Math.ceilDiv(metrics.size(), rows(height)), Math.max(1, (int) (width / NARROWEST_LANE)));
        int rows = Math.ceilDiv(metrics.size(), folds);
        double across = width / (folds * plots.size());
        double down = Math.max(1, (height - LEGEND - TICKS) / rows);
        for (int source = 0; source < plots.size(); source++) {
            var axis = new Axis(plots.get(source), timed);
            for (int i = 0; i < metrics.size(); i++) {
                Metric metric = metrics.get(i);
                boolean rate = rates && metric.counter() && plots.stream().allMatch(Plot::timed);
                double highest = plots.stream()
                        .flatMap(plot -> plot.traces(metric).stream())
                        .mapToDouble(trace -> trace.highest(rate))
                        .max()
                        .orElse(0);
                int column = source + i / rows;
                var box = new Rectangle2D(column * across, LEGEND + i % rows * down, across, down);
                lanes.add(new Lane(metric, axis, rate, highest, box));
            }
        }
        return lanes;
    }

    @Override
    public void paint(Pen pen) {
        List<Lane> lanes = lanes(pen.width(), pen.height());
        Palette palette = pen.palette();
        if (lanes.isEmpty()) {
            String hint = plots.isEmpty() ? "Reading the history…" : "Tick a counter or a gauge to chart it.";
            pen.text(hint, pen.width() / 2, pen.height() / 2, HPos.CENTER, Type.BODY, palette.muted());
            return;
        }
        // An object, or a family of them, keeps one colour in every lane. Those with nothing to show take none from the
        // others.
        Set<ObjectId> drawn = lanes.stream()
                .flatMap(lane -> lane.traces().stream().filter(trace -> trace.highest(false) > 0))
                .map(Trace::object)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Map<ObjectId, String> families = plots.size() == 1 ? plots.getFirst().families() : Map.of();
        var legend = new LinkedHashMap<String, Color>();
        var looks = new HashMap<ObjectId, Outline>();
        for (ObjectId object : drawn) {
            Color colour = legend.computeIfAbsent(
                    families.getOrDefault(object, shortName(object, drawn)), _ -> palette.series(legend.size()));
            looks.put(object, Outline.of(colour, object.equals(selected) ? 2 : drawn.size() > 4 ? 1 : 1.4));
        }
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get(i);
            String title = lane.axis().plot().query().timeline().source().title();
            lane.paint(
                    pen,
                    plots.size() > 1 ? title.replaceFirst(".*/", "") + ": " : "",
                    trace -> looks.getOrDefault(trace.object(), Outline.thin(palette.border())));
            if (i == lanes.size() - 1
                    || lanes.get(i + 1).box().getMinX() > lane.box().getMinX()) {
                lane.paintTicks(pen);
            }
        }
        paintLegend(pen, legend);
    }

    private static void paintLegend(Pen pen, Map<String, Color> colours) {
        double x = 10;
        int left = colours.size();
        for (Map.Entry<String, Color> entry : colours.entrySet()) {
            String label = entry.getKey();
            double end = x + 15 + Type.SMALL.width(label);
            if (end > pen.width() - (left > 1 ? 60 : 0)) {
                pen.text(
                        "and " + left + " more",
                        x,
                        10,
                        Type.SMALL,
                        pen.palette().muted());
                return;
            }
            pen.line(x, 10, x + 11, 10, Outline.of(entry.getValue(), 3));
            pen.text(label, x + 15, 10, Type.SMALL, pen.palette().muted());
            x = end + 11;
            left--;
        }
    }

    /** The host and the object, unless it takes the device to tell two apart. */
    private static String shortName(ObjectId object, Set<ObjectId> all) {
        boolean alike = all.stream()
                .anyMatch(other -> !other.equals(object)
                        && other.root().equals(object.root())
                        && other.label().equals(object.label()));
        return alike || object.parent() == null
                ? object.toString()
                : object.root().label() + " " + object.label();
    }
}
