package dev.verbscope.app.workbench.drawing;

import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/** A pen that paints nothing, and notes the text that a drawing writes nearest to a point. */
final class NearestText implements Pen {
    /** Text further off than this is not what the user is pointing at. */
    private static final double REACH = 24;

    private final Picture picture;
    private final Point2D point;
    private String nearest = "";
    private double distance = REACH;

    private NearestText(Picture picture, Point2D point) {
        this.picture = picture;
        this.point = point;
    }

    /** Empty if none is near. */
    static String in(Picture picture, Point2D point) {
        var pen = new NearestText(picture, point);
        picture.drawing().paint(pen);
        return pen.nearest;
    }

    @Override
    public void text(String text, double x, double y, HPos anchor, Type type, Color colour) {
        double width = type.width(text);
        double left = x - width * anchor.ordinal() / 2;
        double away = point.distance(Math.clamp(point.getX(), left, left + width), y);
        if (away < distance) {
            distance = away;
            nearest = text;
        }
    }

    @Override
    public double width() {
        return picture.width();
    }

    @Override
    public double height() {
        return picture.height();
    }

    @Override
    public Palette palette() {
        return picture.palette();
    }

    @Override
    public void clipped(double x, double y, double width, double height, Runnable paint) {
        paint.run();
    }

    @Override
    public void fillRect(double x, double y, double width, double height, double radius, Color colour) {}

    @Override
    public void strokeRect(double x, double y, double width, double height, double radius, Outline outline) {}

    @Override
    public void polyline(Outline outline, double... points) {}

    @Override
    public void polygon(Color colour, double... points) {}
}
