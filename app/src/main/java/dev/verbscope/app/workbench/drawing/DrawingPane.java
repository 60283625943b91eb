package dev.verbscope.app.workbench.drawing;

import dev.verbscope.app.workbench.theme.Fonts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.util.Duration;

/**
 * Shows a drawing at whatever size it is given, in the theme's colours, and magnified as much as the theme's type is.
 * It paints at most once a frame. Sizes and {@link #at} are in the drawing's units, which the magnification leaves alone.
 */
public class DrawingPane extends Region {
    /** In the order of {@link Palette}'s components. */
    private static final List<String> COLOURS = List.of(
            "bg-default",
            "bg-subtle",
            "border-default",
            "fg-muted",
            "fg-default",
            "accent-fg",
            "success-fg",
            "warning-fg",
            "danger-fg");

    private final Canvas canvas = new Canvas();
    /** Unseen nodes through which CSS hands over the colours and the size of type. */
    private final List<Text> probes = new ArrayList<>();

    private final ReadOnlyObjectWrapper<Palette> palette = new ReadOnlyObjectWrapper<>(Palette.PAPER);
    private Drawing drawing = _ -> {};
    private boolean stale = true;

    public DrawingPane() {
        canvas.setManaged(false);
        getChildren().add(canvas);
        for (String colour : COLOURS) {
            var probe = new Text();
            probe.setStyle("-fx-fill: -color-" + colour + "; -fx-font-size: 1em;");
            probe.setManaged(false);
            probe.setVisible(false);
            probe.fillProperty().addListener((_, _, _) -> redraw());
            probes.add(probe);
        }
        probes.getFirst().fontProperty().addListener((_, _, _) -> redraw());
        getChildren().addAll(probes);
        focusedProperty().addListener((_, _, _) -> redraw());
        setMinSize(0, 0);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
    }

    public final void setDrawing(Drawing next) {
        drawing = next;
        redraw();
    }

    /** Paints again before the next frame. */
    public final void redraw() {
        stale = true;
        requestLayout();
    }

    /** The colours of the latest painting. */
    public final ReadOnlyObjectProperty<Palette> palette() {
        return palette.getReadOnlyProperty();
    }

    public final double scale() {
        return Math.max(1, probes.getFirst().getFont().getSize() / Fonts.SIZE);
    }

    public final double drawingWidth() {
        return getWidth() / scale();
    }

    public final double drawingHeight() {
        return getHeight() / scale();
    }

    /** A point of this pane, such as a mouse event's, in the drawing's units. */
    public final Point2D at(double x, double y) {
        return new Point2D(x / scale(), y / scale());
    }

    /** Shows a tip beside the pointer wherever the function has text for a point of the drawing. */
    public final void explain(Function<Point2D, String> textAt) {
        var tip = new Tooltip();
        tip.setWrapText(true);
        tip.setMaxWidth(380);
        tip.setShowDuration(Duration.INDEFINITE);
        addEventHandler(MouseEvent.MOUSE_MOVED, event -> {
            String text = textAt.apply(at(event.getX(), event.getY()));
            if (!text.equals(tip.getText())) {
                tip.hide();
                tip.setText(text);
                if (text.isEmpty()) {
                    Tooltip.uninstall(this, tip);
                } else {
                    Tooltip.install(this, tip);
                }
            }
        });
    }

    /** The words that are drawn at a point of this pane, if any. */
    public final String textNear(Point2D point) {
        return NearestText.in(picture(), at(point.getX(), point.getY()));
    }

    /** What is shown now, to be saved. */
    public final Picture picture() {
        return new Picture(drawing, drawingWidth(), drawingHeight(), palette.get());
    }

    @Override
    protected void layoutChildren() {
        if (stale || canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            stale = false;
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            palette.set(new Palette(
                    colour(0), colour(1), colour(2), colour(3), colour(4), colour(5), colour(6), colour(7), colour(8)));
            if (getWidth() > 0 && getHeight() > 0) {
                CanvasPen.paint(canvas, drawing, palette.get(), scale());
            }
        }
    }

    private Color colour(int index) {
        return (Color) probes.get(index).getFill();
    }
}
