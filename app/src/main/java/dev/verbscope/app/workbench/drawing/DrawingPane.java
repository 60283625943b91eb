package dev.verbscope.app.workbench.drawing;

import dev.verbscope.app.workbench.theme.Fonts;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Shows a drawing at whatever size it is given, in the theme's colours, and magnified as much as the theme's type is.
 * It paints at most once a frame. Sizes and {@link #at} are in the drawing's units, which the magnification leaves alone.
 */
public class DrawingPane extends Region {
    private final Canvas canvas = new Canvas();
    /** Unseen nodes through which workbench.css hands over the colours and the size of type. */
    private final Region colours = new Region();

    private final Text type = new Text();

    private final ReadOnlyObjectWrapper<Palette> palette = new ReadOnlyObjectWrapper<>(Palette.PAPER);
    private Drawing drawing = _ -> {};
    private @Nullable Tooltip tip;
    private boolean stale = true;

    public DrawingPane() {
        canvas.setManaged(false);
        for (Node probe : List.of(colours, type)) {
            probe.getStyleClass().add("palette");
            probe.setManaged(false);
            probe.setVisible(false);
        }
        colours.backgroundProperty().subscribe(_ -> redraw());
        whenRescaled(this::redraw);
        getChildren().addAll(canvas, colours, type);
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
        return Math.max(1, type.getFont().getSize() / Fonts.SIZE);
    }

    public final void whenRescaled(Runnable action) {
        type.fontProperty().subscribe((_, _) -> action.run());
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
        addEventHandler(MouseEvent.MOUSE_MOVED, event -> showTip(textAt.apply(at(event.getX(), event.getY()))));
    }

    private void showTip(String text) {
        if (tip != null && !tip.getText().equals(text)) {
            tip.hide();
            Tooltip.uninstall(this, tip);
            tip = null;
        }
        if (tip == null && !text.isEmpty()) {
            tip = new Tooltip(text);
            tip.setWrapText(true);
            tip.setMaxWidth(380);
            tip.setShowDuration(Duration.INDEFINITE);
            Tooltip.install(this, tip);
        }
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
            if (colours.getBackground() != null) {
                palette.set(new Palette(
                        colour(0), colour(1), colour(2), colour(3), colour(4), colour(5), colour(6), colour(7),
                        colour(8)));
            }
            if (getWidth() > 0 && getHeight() > 0) {
                CanvasPen.paint(canvas, isFocusVisible() ? this::paintFocused : drawing, palette.get(), scale());
            }
        }
    }

    /** Whoever tabs to a drawing must see where the keyboard has gone. */
    private void paintFocused(Pen pen) {
        drawing.paint(pen);
        pen.strokeRect(
                1,
                1,
                pen.width() - 2,
                pen.height() - 2,
                3,
                Outline.of(pen.palette().accent(), 1.5));
    }

    private Color colour(int index) {
        return (Color) colours.getBackground().getFills().get(index).getFill();
    }
}
