package dev.verbscope.app.views.sequence;

import java.util.function.LongConsumer;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;

/** A scroll bar over a timeline's indices, since the number of rows in a long run is never counted. */
final class IndexBar extends ScrollBar {
    private boolean placing;

    /** {@code dragged} is given the index that the user has scrolled to the top. */
    IndexBar(LongConsumer dragged) {
        setOrientation(Orientation.VERTICAL);
        valueProperty().subscribe((_, value) -> {
            if (!placing) {
                dragged.accept(value.longValue());
            }
        });
    }

    /** Of the indices from {@code first} up to {@code end}, those from {@code top} up to {@code bottom} are in sight. */
    void place(long first, long end, long top, long bottom) {
        placing = true;
        double span = (double) Math.max(1, end - first);
        double seen = (double) Math.max(1, bottom - top);
        setMin((double) first);
        setMax(Math.max(getMin() + 1, end - seen));
        setVisibleAmount((getMax() - getMin()) * seen / span);
        setBlockIncrement(seen);
        setUnitIncrement(Math.max(1, seen / 10));
        if (!isPressed()) {
            setValue((double) top);
        }
        placing = false;
    }
}
