package dev.verbscope.app.workbench.drawing;

import dev.verbscope.model.base.Words;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;

/** Paints on a canvas. */
record CanvasPen(GraphicsContext graphics, double width, double height, Palette palette) implements Pen {
    /** Clears the canvas and paints a drawing on it, magnified by {@code scale}. */
    static void paint(Canvas canvas, Drawing drawing, Palette palette, double scale) {
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        // Clearing all of it also discards the commands that are still queued.
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.setFill(palette.background());
        graphics.fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.scale(scale, scale);
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        graphics.setLineCap(StrokeLineCap.BUTT);
        drawing.paint(new CanvasPen(graphics, canvas.getWidth() / scale, canvas.getHeight() / scale, palette));
    }

    @Override
    public void fillRect(double x, double y, double across, double down, double radius, Color colour) {
        graphics.setFill(colour);
        if (radius == 0) {
            graphics.fillRect(x, y, across, down);
        } else {
            graphics.fillRoundRect(x, y, across, down, 2 * radius, 2 * radius);
        }
    }

    @Override
    public void strokeRect(double x, double y, double across, double down, double radius, Outline outline) {
        use(outline);
        graphics.strokeRoundRect(x, y, across, down, 2 * radius, 2 * radius);
    }

    @Override
    public void polyline(Outline outline, double... points) {
        use(outline);
        if (points.length == 4) {
            graphics.strokeLine(points[0], points[1], points[2], points[3]);
        } else {
            trace(points);
            graphics.stroke();
        }
    }

    @Override
    public void polygon(Color colour, double... points) {
        graphics.setFill(colour);
        trace(points);
        graphics.fill();
    }

    @Override
    public void text(String text, double x, double y, HPos anchor, Type type, Color colour) {
        graphics.setFill(colour);
        graphics.setFont(type.font());
        graphics.setTextAlign(
                switch (anchor) {
                    case LEFT -> TextAlignment.LEFT;
                    case CENTER -> TextAlignment.CENTER;
                    case RIGHT -> TextAlignment.RIGHT;
                });
        graphics.fillText(Words.printable(text), x, y);
    }

    @Override
    public void clipped(double x, double y, double across, double down, Runnable paint) {
        graphics.save();
        try {
            graphics.beginPath();
            graphics.rect(Math.floor(x), Math.floor(y), Math.ceil(across), Math.ceil(down));
            graphics.clip();
            paint.run();
        } finally {
            graphics.restore();
        }
    }

    private void trace(double[] points) {
        graphics.beginPath();
        for (int i = 0; i < points.length; i += 2) {
            graphics.lineTo(points[i], points[i + 1]);
        }
    }

    private void use(Outline outline) {
        graphics.setStroke(outline.colour());
        graphics.setLineWidth(outline.width());
        graphics.setLineDashes(outline.dashed() ? new double[] {4, 3} : new double[0]);
    }
}
