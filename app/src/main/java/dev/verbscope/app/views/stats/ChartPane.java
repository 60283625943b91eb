package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Background;
import javafx.scene.layout.Region;

/** Shows the chart and the cursor. The cursor is a node of its own, so that a scrub repaints no lines. */
final class ChartPane extends Region {
    private final Session session;
    private final StatsModel model;
    private final Consumer<Chart> charted;
    private final DrawingPane canvas = new DrawingPane();
    private final List<Region> cursors = new ArrayList<>();
    private Chart chart = new Chart(List.of(), List.of(), false, false, null);
    private List<Lane> lanes = List.of();
    private Dimension2D size = new Dimension2D(0, 0);

    /** {@code charted} hears of each new chart. */
    ChartPane(Session session, StatsModel model, Consumer<Chart> charted) {
        this.session = session;
        this.model = model;
        this.charted = charted;
        getChildren().add(canvas);
        setMinSize(0, 0);
        canvas.setId("stats-chart");
        canvas.setFocusTraversable(true);
        canvas.setAccessibleHelp("Left and Right move the cursor. Plus and minus zoom.");
        canvas.explain(point -> lanes.stream()
                .filter(lane -> lane.box().contains(point))
                .map(lane -> lane.describe(point))
                .findFirst()
                .orElse(""));
        canvas.setOnMousePressed(this::scrub);
        canvas.setOnMouseDragged(this::scrub);
        canvas.setOnScroll(scroll -> {
            indexAt(scroll.getX()).ifPresent(index -> model.zoom(Math.pow(1.008, scroll.getDeltaY()), index));
            scroll.consume();
        });
        canvas.setOnKeyPressed(this::press);
    }

    Chart chart() {
        return chart;
    }

    Picture picture() {
        Picture shown = canvas.picture();
        return new Picture(
                chart,
                Math.max(shown.width(), 800),
                Math.max(shown.height(), 40 + 110 * chart.metrics().size()),
                shown.palette());
    }

    @Override
    protected void layoutChildren() {
        canvas.resizeRelocate(0, 0, getWidth(), getHeight());
        var room = new Dimension2D(canvas.drawingWidth(), canvas.drawingHeight());
        Chart next = model.chart(room.getWidth(), room.getHeight());
        if (!next.equals(chart) || !room.equals(size)) {
            chart = next;
            size = room;
            lanes = chart.lanes(room.getWidth(), room.getHeight());
            canvas.setDrawing(chart);
            canvas.setAccessibleText("Chart of "
                    + Words.list(chart.metrics().stream().map(Metric::name).toList(), "and"));
            charted.accept(chart);
        }
        placeCursors();
    }

    private void placeCursors() {
        Moment moment = session.moment();
        Event event = moment.event();
        List<Lane> own = ownLanes().toList();
        while (cursors.size() < own.size()) {
            var cursor = new Region();
            cursor.setManaged(false);
            cursor.setMouseTransparent(true);
            cursor.backgroundProperty().bind(canvas.palette().map(palette -> Background.fill(palette.text())));
            cursor.setOpacity(0.7);
            cursors.add(cursor);
            getChildren().add(cursor);
        }
        double scale = canvas.scale();
        for (int i = 0; i < cursors.size(); i++) {
            double share =
                    event == null || i >= own.size() ? -1 : own.get(i).axis().share(event.index(), event.time());
            cursors.get(i).setVisible(share >= 0 && share <= 1);
            if (cursors.get(i).isVisible()) {
                Lane lane = own.get(i);
                double x = Math.floor((lane.left() + share * lane.width()) * scale);
                cursors.get(i)
                        .resizeRelocate(x, lane.top() * scale, 1, (lane.box().getMaxY() - lane.top()) * scale);
            }
        }
    }

    private Stream<Lane> ownLanes() {
        return lanes.stream()
                .filter(lane -> lane.axis().plot().query().timeline().equals(session.timeline()));
    }

    private Optional<Long> indexAt(double x) {
        double at = canvas.at(x, 0).getX();
        return ownLanes()
                .min(Comparator.comparingDouble(lane -> Math.abs(lane.share(at) - 0.5)))
                .map(lane -> lane.axis().indexAt(lane.share(at)));
    }

    private void scrub(MouseEvent mouse) {
        canvas.requestFocus();
        if (mouse.isPrimaryButtonDown()) {
            indexAt(mouse.getX()).ifPresent(session::scrubTo);
        }
    }

    private void press(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown() || chart.plots().isEmpty()) {
            return;
        }
        Plot.Query shown = chart.plots().getFirst().query();
        long stride = Math.max(1, (shown.to() - shown.from()) / 100);
        switch (key.getCode()) {
            case LEFT -> session.moveTo(session.cursor() - stride);
            case RIGHT ->
                session.moveTo(
                        Math.min(session.cursor() + stride, session.moment().end() - 1));
            case PLUS, ADD, EQUALS -> model.zoom(2, session.cursor());
            case MINUS, SUBTRACT -> model.zoom(0.5, session.cursor());
            default -> {
                return;
            }
        }
        key.consume();
    }
}
