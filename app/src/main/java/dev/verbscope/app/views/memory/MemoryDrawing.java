package dev.verbscope.app.views.memory;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.RowsPane;
import dev.verbscope.app.workbench.drawing.Type;
import java.util.HexFormat;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/** A bar for the whole region, then rows of address, hex and characters. Only the rows in sight are touched. */
final class MemoryDrawing implements Drawing {
    static final double ROW = 18;
    static final double HEADING = 20;

    private static final double SIDE = 10;
    private static final int GROUP = 8;
    private static final HexFormat HEX = HexFormat.of();

    private final MemoryModel model;
    private final RowsPane rows;

    MemoryDrawing(MemoryModel model, RowsPane rows) {
        this.model = model;
        this.rows = rows;
    }

    /** As many as fit, of 4, 8, 16, 32 and 64. */
    int bytesPerRow() {
        int count = 64;
        while (count > 4 && textX(count, count) > rows.canvas().drawingWidth()) {
            count /= 2;
        }
        return count;
    }

    /** The byte nearest to a point; in the bar, the one at that share of the region. */
    long offsetAt(Point2D point, boolean inBar) {
        long length = model.region().orElseThrow().length();
        if (inBar) {
            double share = (point.getX() - SIDE) / (rows.canvas().drawingWidth() - 2 * SIDE);
            return Math.clamp((long) (share * (double) length), 0, Math.max(0, length - 1));
        }
        int count = bytesPerRow();
        boolean inText = point.getX() >= textX(0, count) - letter();
        int column = 0;
        while (column < count - 1
                && point.getX() >= (inText ? textX(column + 1, count) : hexX(column + 1) - letter() / 2)) {
            column++;
        }
        return Math.clamp(rows.rowAt(point.getY()) * count + column, 0, Math.max(0, length - 1));
    }

    Point2D centreOf(long offset) {
        long row = offset / bytesPerRow() - rows.firstRow();
        return new Point2D(hexX((int) (offset % bytesPerRow())) + letter(), HEADING + ((double) row + 0.5) * ROW);
    }

    @Override
    public void paint(Pen pen) {
        model.region().ifPresent(region -> {
            int count = bytesPerRow();
            long first = rows.firstRow() * count;
            for (int row = 0; row <= rows.visibleRows() && first + (long) row * count < region.length(); row++) {
                paintRow(pen, region, first + (long) row * count, count, HEADING + row * ROW);
            }
            paintBar(pen, region, new MemoryModel.Range(first, first + (long) rows.visibleRows() * count));
        });
    }

    private void paintBar(Pen pen, MemoryModel.Shown region, MemoryModel.Range inSight) {
        Palette palette = pen.palette();
        double width = pen.width() - 2 * SIDE;
        double scale = width / (double) Math.max(1, region.length());
        pen.fillRect(SIDE, 7, width, 6, 3, palette.tint(palette.muted(), 0.15));
        MemoryModel.Range written = model.written();
        if (written.length() > 0) {
            double across = Math.max(4, (double) written.length() * scale);
            pen.fillRect(SIDE + (double) written.from() * scale, 7, across, 6, palette.series(6));
        }
        double seen = Math.clamp((double) inSight.length() * scale, Math.min(8, Math.abs(width)), Math.abs(width));
        double left = Math.min((double) inSight.from() * scale, width - seen);
        pen.strokeRect(SIDE + left, 4.5, seen, 11, 2, Outline.thin(palette.accent()));
    }

    private void paintRow(Pen pen, MemoryModel.Shown region, long start, int count, double top) {
        Palette palette = pen.palette();
        double middle = top + ROW / 2;
        shade(pen, model.written(), start, count, top, palette.tint(palette.series(6), 0.25));
        shade(pen, model.picked(), start, count, top, palette.tint(palette.accent(), 0.32));
        pen.text(HEX.toHexDigits(region.address() + start, digits()), SIDE, middle, Type.MONO, palette.muted());
        // Zeros and missing bytes recede. Each shade is one run of text, which draws far faster than a run for each
        // byte.
        var faint = new StringBuilder();
        var strong = new StringBuilder();
        var text = new StringBuilder();
        for (int column = 0; column < count && start + column < region.length(); column++) {
            long offset = start + column;
            int value = region.known(offset) ? region.bytes().get((int) offset) : -1;
            String gap = column % GROUP == GROUP - 1 ? "  " : " ";
            faint.append(value > 0 ? "  " : value == 0 ? "00" : "??").append(gap);
            strong.append(value > 0 ? HEX.toHexDigits((byte) value) : "  ").append(gap);
            text.append(value >= ' ' && value <= '~' ? (char) value : '·');
            if (region.changed(offset)) {
                pen.fillRect(hexX(column), top + ROW - 2.5, 2 * letter(), 1.5, palette.warning());
            }
        }
        pen.text(faint.toString(), hexX(0), middle, Type.MONO, palette.tint(palette.muted(), 0.65));
        pen.text(strong.toString(), hexX(0), middle, Type.MONO, palette.text());
        pen.text(text.toString(), textX(0, count), middle, Type.MONO, palette.muted());
    }

    private void shade(Pen pen, MemoryModel.Range range, long start, int count, double top, Color colour) {
        int from = Math.clamp(range.from() - start, 0, count);
        int to = Math.clamp(range.to() - start, 0, count);
        if (from < to) {
            pen.fillRect(hexX(from) - 3, top, hexX(to - 1) - hexX(from) + 2 * letter() + 6, ROW, colour);
            pen.fillRect(textX(from, count), top, (to - from) * letter(), ROW, colour);
        }
    }

    private int digits() {
        long last = model.region()
                .map(region -> region.address() + region.length() - 1)
                .orElse(0L);
        return Math.max(6, Long.toHexString(last).length());
    }

    private double hexX(int column) {
        return SIDE + (digits() + 2 + 3 * column + Math.floorDiv(column, GROUP)) * letter();
    }

    private double textX(int column, int count) {
        return hexX(count) + (column + 0.5) * letter();
    }

    private static double letter() {
        return Type.MONO.width("0");
    }
}
