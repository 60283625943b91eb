package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.drawing.Type;
import java.util.Optional;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/**
 * Paints a ladder. Time runs down, one event to a row; what lies after the cursor is faint, and a packet that is in
 * flight at the cursor is a dot on its way.
 *
 * @param scroll the position, in rows, at the top
 * @param now the cursor's position, in rows
 * @param futureShown if not, nothing is drawn after the cursor
 */
record LadderDrawing(Ladder ladder, double scroll, double rowHeight, double now, boolean futureShown)
        implements Drawing {
    static final double HEADER = 34;

    private static final double SLIDE_WIDTH = 860;
    private static final double SLIDE_HEIGHT = 800;

    @Override
    public void paint(Pen pen) {
        pen.fillRect(0, 0, pen.width(), pen.height(), pen.palette().background());
        var sheet = new Sheet(this, Grid.of(this, pen.width()), pen);
        pen.clipped(0, HEADER, pen.width(), pen.height() - HEADER, () -> body(sheet));
        header(sheet);
    }

    /** The packet whose arrow is at a point, or else the row. */
    Optional<Rung> rungAt(Point2D point, double width) {
        return point.getY() < HEADER
                ? Optional.empty()
                : Grid.of(this, width)
                        .packetAt(point)
                        .or(() -> ladder.rungAt(scroll + (point.getY() - HEADER) / rowHeight));
    }

    /** For export: what a pane shows, with room for every label, and with the rows that lead up to it. */
    Picture slide(Picture shown, double rows) {
        double inSight = (shown.height() - HEADER) / rowHeight;
        double count = Math.min(rows + 1, Math.max(inSight, SLIDE_HEIGHT / rowHeight));
        double top = Math.max(-0.5, Math.min(scroll + inSight, rows + 0.5) - count);
        return new Picture(
                new LadderDrawing(ladder, top, rowHeight, now, futureShown),
                Math.max(shown.width(), SLIDE_WIDTH),
                Math.ceil(HEADER + count * rowHeight),
                shown.palette());
    }

    private void header(Sheet sheet) {
        Pen pen = sheet.pen();
        Grid grid = sheet.grid();
        Palette palette = pen.palette();
        pen.line(0, HEADER - 0.5, pen.width(), HEADER - 0.5, Outline.thin(palette.tint(palette.border(), 0.6)));
        int count = ladder.lanes().size();
        double room = count < 2 ? pen.width() : Math.min(2 * grid.margin(), grid.x(1) - grid.x(0)) - 4;
        for (int lane = 0; lane < count; lane++) {
            String name = Type.BOLD.fit(Looks.nameOnHost(ladder.lanes().get(lane)), room - 10);
            double width = Math.min(room, Math.max(44, Type.BOLD.width(name) + 20));
            pen.fillRect(grid.x(lane) - width / 2, 6, width, 22, 6, palette.subtle());
            pen.strokeRect(grid.x(lane) - width / 2, 6, width, 22, 6, Outline.thin(palette.border()));
            pen.text(name, grid.x(lane), 17, HPos.CENTER, Type.BOLD, palette.text());
        }
    }

    private void body(Sheet sheet) {
        Pen pen = sheet.pen();
        Grid grid = sheet.grid();
        Palette palette = pen.palette();
        Color band = palette.tint(palette.accent(), 0.11);
        boolean onRow = ladder.rungAt(now).filter(rung -> now > rung.top()).isPresent();
        double thickness = onRow ? Math.max(3, rowHeight * 0.9) : 2;
        pen.fillRect(
                0,
                grid.y(now) - thickness / 2,
                pen.width(),
                thickness,
                onRow ? band : palette.tint(palette.accent(), 0.3));
        pen.fillRect(0, grid.y(now) - Math.max(4, thickness / 2), 3, Math.max(8, thickness), palette.accent());
        for (int lane = 0; lane < ladder.lanes().size(); lane++) {
            pen.line(grid.x(lane), HEADER, grid.x(lane), pen.height(), Outline.of(palette.border(), 1.5));
        }
        var arrows = new Arrows(sheet);
        arrows.paint();
        new Marks(sheet, arrows).paint();
    }
}
