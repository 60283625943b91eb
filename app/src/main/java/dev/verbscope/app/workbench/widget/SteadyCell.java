package dev.verbscope.app.workbench.widget;

import javafx.scene.control.TableCell;
import org.jspecify.annotations.Nullable;

/**
 * A cell that goes straight from one item to the next. A table empties its cells on the way, out of sight, and one that
 * gave up its text or its icon for that moment would have them styled afresh.
 */
public abstract class SteadyCell<R, T> extends TableCell<R, T> {
    /** Shows an item, or nothing for null. */
    protected abstract void show(@Nullable T item);

    @Override
    protected final void updateItem(@Nullable T item, boolean empty) {
        super.updateItem(item, empty);
        if (getIndex() >= 0) {
            show(empty ? null : item);
        }
    }

    @Override
    public final void updateIndex(int index) {
        super.updateIndex(index);
        if (index >= 0 && isEmpty()) {
            show(null);
        }
    }
}
