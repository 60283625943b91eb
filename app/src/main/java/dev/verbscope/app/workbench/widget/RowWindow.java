package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Fonts;
import javafx.geometry.Orientation;
import javafx.scene.control.Control;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/**
 * A list or table that holds only the rows that fit, beside a scroll bar that stands for them all. JavaFX's own
 * scrolling costs memory and time for every row, even of a lazy list.
 */
public final class RowWindow extends HBox {
    /** As in workbench.css. */
    private static final double ROW_EMS = 1.846;

    private static final int ROWS_PER_NOTCH = 3;
    private static final double PIXELS_PER_NOTCH = 40;

    /** What the user asks of the rows. Their owner answers by filling the control and calling {@link #setScroll}. */
    public interface Rows {
        void setCapacity(int rows);

        void scrollBy(int rows);

        /** From 0 for the top to 1 for the bottom. */
        void scrollTo(double share);

        /** Moves the selection; Home and End ask for the least and the greatest int. */
        void move(int rows);
    }

    private final ScrollBar bar = new ScrollBar();

    private final double headerRows;
    private boolean updating;
    private double wheel;

    public static RowWindow of(TableView<?> table, Rows rows) {
        return new RowWindow(table, 1.1, rows);
    }

    public static RowWindow of(ListView<?> list, Rows rows) {
        return new RowWindow(list, 0, rows);
    }

    private RowWindow(Control control, double headerRows, Rows rows) {

        this.headerRows = headerRows;
        control.getStyleClass().addAll("fixed-rows", "windowed");
        control.addEventFilter(ScrollEvent.SCROLL, scroll -> wheel(scroll, rows));
        control.addEventFilter(KeyEvent.KEY_PRESSED, key -> key(key, rows));
        bar.setOrientation(Orientation.VERTICAL);
        bar.setMax(1);
        bar.valueProperty().subscribe((_, share) -> {
            if (!updating) {
                rows.scrollTo(share.doubleValue());
            }
        });
        setHgrow(control, Priority.ALWAYS);
        setMinSize(0, 0);
        getChildren().addAll(control, bar);
        heightProperty().subscribe((_, _) -> rows.setCapacity(capacity()));
        Appearance.whileShown(this, () -> rows.setCapacity(capacity()));
    }

    /** How many whole rows fit. */
    public int capacity() {
        double row =
                Math.ceil(ROW_EMS * Math.rint(Fonts.SIZE * Appearance.zoom().get()));
        return Math.max(1, (int) ((getHeight() - 1) / row - headerRows));
    }

    /** Places the thumb. {@code extent} is the share of the rows that is in sight; at 1 the bar is hidden. */
    public void setScroll(double position, double extent) {
        updating = true;
        if (!bar.isPressed()) {
            bar.setValue(position);
        }
        bar.setVisibleAmount(Math.clamp(extent, 0.08, 0.95));
        bar.setBlockIncrement(extent);
        bar.setVisible(extent < 1);
        updating = false;
    }

    private void wheel(ScrollEvent scroll, Rows rows) {
        wheel -= ROWS_PER_NOTCH * scroll.getDeltaY() / PIXELS_PER_NOTCH;
        int whole = (int) wheel;
        wheel -= whole;
        if (whole != 0) {
            rows.scrollBy(whole);
        }
        scroll.consume();
    }

    private void key(KeyEvent key, Rows rows) {
        int count = switch (key.getCode()) {
            case UP -> -1;
            case DOWN -> 1;
            case PAGE_UP -> -capacity();
            case PAGE_DOWN -> capacity();
            case HOME -> Integer.MIN_VALUE;
            case END -> Integer.MAX_VALUE;
            default -> 0;
        };
        if (count != 0 && !key.isAltDown()) {
            rows.move(count);
            key.consume();
        }
    }

    /** Lights one of the rows in sight, or none for -1. */
    public static void light(MultipleSelectionModel<?> selection, int row) {
        if (row < 0) {
            selection.clearSelection();
        } else if (!selection.isSelected(row)) {
            selection.select(row);
        }
    }
}
