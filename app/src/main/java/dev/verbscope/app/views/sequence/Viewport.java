package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.timeline.Timeline;
import javafx.scene.Node;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Scrolls, zooms and animates the ladder, loading the rows around whatever part of the timeline is in sight. */
final class Viewport {
    /** Rows loaded beyond those in sight: enough to hold both ends of the packets in a full window. */
    private static final int SPARE_ROWS = 300;

    private static final double TALLEST_ROW = 24;
    private static final double LOWEST_ROW = 3;

    private final Workbench workbench;
    private final DrawingPane pane;
    private final Runnable placed;
    private final Latest loads;
    private final IndexBar bar = new IndexBar(this::dragged);
    private final Glide glide = new Glide(this::redraw);
    private Moment moment;
    private Ladder ladder = Ladder.EMPTY;
    private Ladder.Filter filter = new Ladder.Filter(false, null);
    private @Nullable Timeline loadedFrom;
    private long end;
    private double scroll;
    private double rowHeight = 22;
    private boolean keepingToCursor = true;

    /** {@code placed} is run whenever other rows may have come into sight. */
    Viewport(Workbench workbench, DrawingPane pane, Runnable placed) {
        this.workbench = workbench;
        this.pane = pane;
        this.placed = placed;
        moment = workbench.session().moment();
        loads = workbench.tasks().latest();
        pane.heightProperty().subscribe(() -> workbench.tasks().later(0, this::settle));
    }

    Node bar() {
        return bar;
    }

    Ladder ladder() {
        return ladder;
    }

    Ladder.Filter filter() {
        return filter;
    }

    /** One past the last event that may get a row. */
    long end() {
        return end;
    }

    void show(Moment next) {
        Moment last = moment;
        moment = next;
        keepingToCursor |= next.index() != last.index();
        long lastEnd = end;
        // The rows of a hidden future are loaded too, so that a packet in flight keeps to one straight line.
        end = futureHidden() ? next.timeline().end() : next.end();
        boolean stale = !next.timeline().equals(loadedFrom) || (end > ladder.to() && ladder.to() >= lastEnd);
        boolean outside = next.index() < ladder.from() || next.index() >= ladder.to();
        if (stale || (keepingToCursor && outside)) {
            load(keepingToCursor ? next.index() : topIndex(), false);
        } else {
            if (next.index() != last.index()) {
                glide.to(ladder.positionOf(next.index()), Stepper.of(workbench).glideTo(next.index()));
            }
            settle();
        }
    }

    private boolean futureHidden() {
        return workbench.session().futureHiddenProperty().get();
    }

    /** The rows that can be scrolled over. */
    double extent() {
        return futureHidden() ? Math.min(ladder.height(), ladder.positionOf(moment.index()) + 2) : ladder.height();
    }

    void refilter(Ladder.Filter next) {
        filter = next;
        keepingToCursor = true;
        load(moment.index(), false);
    }

    void zoom(double factor) {
        rowHeight = Math.clamp(rowHeight * factor, LOWEST_ROW, TALLEST_ROW);
        load(topIndex(), false);
    }

    /** Towards the start, by so many pixels. */
    void scrollBy(double pixels) {
        keepingToCursor = false;
        scroll -= pixels / rowHeight;
        settle();
    }

    /** Loads the rows around an index, and either puts that at the top or leaves what is in sight where it is. */
    private void load(long index, boolean toTop) {
        Moment asked = moment;
        Ladder.Filter wanted = filter;
        long loadedEnd = end;
        int count = SPARE_ROWS + (int) (2 * rowsInSight());
        loads.request(
                progress -> Ladder.around(asked.timeline(), asked.state(), index, loadedEnd, count, wanted, progress),
                loaded -> {
                    long top = topIndex();
                    boolean overlaps = !ladder.rungs().isEmpty() && top >= loaded.from() && top < loaded.to();
                    double shift = loaded.positionOf(top) - ladder.positionOf(top);
                    scroll = toTop
                            ? loaded.positionOf(index) - 0.5
                            : overlaps ? scroll + shift : loaded.positionOf(index) - rowsInSight() / 2;
                    ladder = loaded;
                    loadedFrom = asked.timeline();
                    glide.shift(shift);
                    glide.to(
                            ladder.positionOf(moment.index()),
                            overlaps && !toTop ? Stepper.of(workbench).glideTo(moment.index()) : Duration.ZERO);
                    place();
                });
    }

    /** Draws, and loads more if the edge of what is loaded is near. */
    private void settle() {
        place();
        double spare = SPARE_ROWS / 2.0;
        boolean full = ladder.rungs().size() >= SPARE_ROWS;
        boolean nearTop = scroll < spare && ladder.from() > moment.first();
        boolean nearBottom = scroll + rowsInSight() > ladder.height() - spare && ladder.to() < end;
        if (full && (nearTop || nearBottom)) {
            load(topIndex(), false);
        }
    }

    private void place() {
        double rows = rowsInSight();
        if (keepingToCursor) {
            double at = ladder.positionOf(moment.index());
            double edge = Math.min(3, rows / 3);
            scroll = Math.clamp(scroll, at + edge - rows, at - edge);
        }
        scroll = Math.clamp(scroll, -0.3, Math.max(-0.3, extent() + 1 - rows));
        placeBar();
        placed.run();
        redraw();
    }

    private void placeBar() {

        boolean atTop = scroll <= 0 && ladder.from() <= moment.first();
        boolean atBottom = scroll + rowsInSight() >= extent() + 0.5 && ladder.to() >= end;
        long top = atTop ? moment.first() : topIndex();
        long bottom = atBottom
                ? end
                : ladder.rungAt(scroll + rowsInSight())
                        .map(rung -> rung.event().index())
                        .orElse(ladder.to());
        bar.place(moment.first(), end, top, bottom);
        bar.setVisible(!(atTop && atBottom));
    }

    private void dragged(long index) {

        keepingToCursor = false;
        if (index >= ladder.from() && index < ladder.to()) {
            scroll = ladder.positionOf(index) - 0.5;
            settle();
        } else {
            load(index, true);
        }
    }

    private void redraw() {
        pane.setDrawing(drawing());
    }

    LadderDrawing drawing() {
        // Rows that are loaded far from the cursor are all in its past, or all in its future.
        double now = moment.index() < ladder.from()
                ? -1e6
                : moment.index() >= ladder.to() && ladder.to() < end - SPARE_ROWS ? 1e6 : glide.position();
        return new LadderDrawing(ladder, scroll, rowHeight, now, !futureHidden());
    }

    double rowsInSight() {
        return Math.max(1, (pane.drawingHeight() - LadderDrawing.HEADER) / rowHeight);
    }

    private long topIndex() {
        return ladder.rungAt(Math.max(0, scroll))
                .map(rung -> rung.event().index())
                .orElse(moment.index());
    }
}
