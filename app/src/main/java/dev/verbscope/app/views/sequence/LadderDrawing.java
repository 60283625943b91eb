package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import javafx.geometry.HPos;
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

    @Override
    public void paint(Pen pen) {
        pen.fillRect(0, 0, pen.width(), pen.height(), pen.palette().background());
        var sheet = Sheet.of(this, pen);
        pen.clipped(0, HEADER, pen.width(), pen.height() - HEADER, () -> body(sheet));
        header(sheet);
    }

    double positionAt(double y) {
        return scroll + (y - HEADER) / rowHeight;
    }

    private void header(Sheet sheet) {
        Pen pen = sheet.pen();
        Palette palette = pen.palette();
        pen.line(0, HEADER - 0.5, pen.width(), HEADER - 0.5, Outline.thin(palette.tint(palette.border(), 0.6)));
        int count = ladder.lanes().size();
        double room = count < 2 ? pen.width() : Math.min(2 * sheet.margin(), sheet.x(1) - sheet.x(0)) - 4;
        for (int lane = 0; lane < count; lane++) {
            String name = Type.BOLD.fit(Looks.nameOnHost(ladder.lanes().get(lane)), room - 10);
            double width = Math.min(room, Math.max(44, Type.BOLD.width(name) + 20));
            pen.fillRect(sheet.x(lane) - width / 2, 6, width, 22, 6, palette.subtle());
            pen.strokeRect(sheet.x(lane) - width / 2, 6, width, 22, 6, Outline.thin(palette.border()));
            pen.text(name, sheet.x(lane), 17, HPos.CENTER, Type.BOLD, palette.text());
        }
    }

    private void body(Sheet sheet) {
        Pen pen = sheet.pen();
        Palette palette = pen.palette();
        Color band = palette.tint(palette.accent(), 0.11);
        boolean onRow = ladder.rungAt(now).filter(rung -> now > rung.top()).isPresent();
        double thickness = onRow ? Math.max(3, rowHeight * 0.9) : 2;
        pen.fillRect(
                0,
                sheet.y(now) - thickness / 2,
                pen.width(),
                thickness,
                onRow ? band : palette.tint(palette.accent(), 0.3));
        pen.fillRect(0, sheet.y(now) - Math.max(4, thickness / 2), 3, Math.max(8, thickness), palette.accent());
        for (int lane = 0; lane < ladder.lanes().size(); lane++) {
            pen.line(sheet.x(lane), HEADER, sheet.x(lane), pen.height(), Outline.of(palette.border(), 1.5));
        }
        var arrows = new Arrows(sheet);
        arrows.paint();
        new Marks(sheet, arrows).paint();
    }
}
