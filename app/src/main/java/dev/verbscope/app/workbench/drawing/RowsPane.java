package dev.verbscope.app.workbench.drawing;

import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** A drawing of any number of equal rows beside a scroll bar. The drawing paints those from {@link #firstRow} on. */
public final class RowsPane extends Region {
    private final DrawingPane canvas = new DrawingPane();
    private final ScrollBar bar = new ScrollBar();
    private final double rowHeight;
    private final double heading;
    private long rows;

    /** {@code heading} is the height that the drawing keeps above the rows. */
    public RowsPane(double rowHeight, double heading) {
        this.rowHeight = rowHeight;
        this.heading = heading;
        bar.setOrientation(Orientation.VERTICAL);
        bar.setAccessibleText("Scroll the rows");
        bar.valueProperty().addListener((_, _, _) -> canvas.redraw());
        canvas.setFocusTraversable(true);
        canvas.addEventHandler(MouseEvent.MOUSE_PRESSED, _ -> canvas.requestFocus());
        setOnScroll(event -> {
            slideTo(bar.getValue() - event.getDeltaY() / rowHeight);
            event.consume();
        });
        getChildren().addAll(canvas, bar);
        setMinSize(0, 0);
    }

    public DrawingPane canvas() {
        return canvas;
    }

    public void setRows(long count) {
        rows = count;
        fitBar();
        canvas.redraw();
    }

    public long firstRow() {
        return Math.round(bar.getValue());
    }

    /** How many whole rows fit. */
    public int visibleRows() {
        return Math.max(1, (int) ((canvas.drawingHeight() - heading) / rowHeight));
    }

    /** The row at a height in the drawing, which may be one that does not exist. */
    public long rowAt(double y) {
        return firstRow() + (long) Math.floor((y - heading) / rowHeight);
    }

    /** Scrolls as little as shows a row; a row that is far off comes to rest near the top. */
    public void reveal(long row) {
        long first = firstRow();
        int visible = visibleRows();
        if (row < first - 1 || row > first + visible) {
            scrollTo(row - visible / 4);
        } else if (row < first) {
            scrollTo(row);
        } else if (row == first + visible) {
            scrollTo(first + 1);
        }
    }

    public void scrollTo(long row) {
        slideTo((double) row);
    }

    private void slideTo(double row) {
        bar.setValue(Math.clamp(row, 0, bar.getMax()));
    }

    @Override
    protected void layoutChildren() {
        double barWidth = bar.prefWidth(-1);
        canvas.resizeRelocate(0, 0, Math.max(0, getWidth() - barWidth), getHeight());
        bar.resizeRelocate(getWidth() - barWidth, 0, barWidth, getHeight());
        fitBar();
    }

    private void fitBar() {
        int visible = visibleRows();
        double hidden = (double) Math.max(0, rows - visible);
        bar.setMax(hidden);
        bar.setVisibleAmount(hidden * visible / (double) Math.max(1, rows));
        bar.setBlockIncrement(visible);
        bar.setVisible(hidden > 0);
        slideTo(bar.getValue());
    }
}
