package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.function.IntConsumer;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Shows a {@link Line}. It is laid out by hand: the name gives way last, and the few words after it first. */
final class ObjectCell extends ListCell<Line> {
    private static final double INDENT = 10;

    private final Text arrow = Icons.of(Codicons.CHEVRON_RIGHT);
    private final Text icon = Icons.of(Codicons.SERVER);
    private final Label name = Widgets.label("");
    private final Label detail = Widgets.label("", "muted", "small");
    private final Label standing = Widgets.label("", "small");
    private final Region parts = new Parts();
    private int depth;

    /** {@code pick} and {@code toggle} are given the index of the line. */
    ObjectCell(IntConsumer pick, IntConsumer toggle) {
        setPrefWidth(0);
        setGraphic(parts);
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            getListView().requestFocus();
            Line line = getItem();
            if (line != null) {
                boolean onArrow = line.row().fold() != null && press.getX() < icon.getLayoutX() + parts.getLayoutX();
                boolean folds = press.getButton() == MouseButton.PRIMARY && (onArrow || press.getClickCount() == 2);
                (folds ? toggle : pick).accept(line.index());
            }
            press.consume();
        });
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
        super.updateItem(line, empty);
        // Hidden and not removed, which would have it styled afresh for the next line.
        parts.setVisible(line != null);
        if (line == null) {
            return;
        }
        arrow.setVisible(line.row().fold() != null);
        Icons.set(arrow, line.row().open() ? Codicons.CHEVRON_DOWN : Codicons.CHEVRON_RIGHT);
        Icons.set(icon, Icons.symbol(line.kind()));
        name.setText(line.name());
        detail.setText(line.detail());
        standing.setText(line.standing().word());
        String tone = line.standing().tone();
        if (!standing.getStyleClass().contains(tone)) {
            standing.getStyleClass().setAll("label", "small", tone.equals("muted") ? "plain" : "strong", tone);
        }
        if (depth != line.row().depth()) {
            depth = line.row().depth();
            parts.requestLayout();
        }
        setAccessibleText(String.join(" ", line.words()));
    }

    @Override
    protected void layoutChildren() {
        parts.resizeRelocate(3, 0, getWidth() - 6, getHeight());
    }

    private final class Parts extends Region {
        Parts() {
            getChildren().addAll(arrow, icon, name, detail, standing);
        }

        @Override
        protected void layoutChildren() {
            double zoom = Appearance.zoom().get();
            double x = depth * INDENT * zoom;
            place(arrow, x, 16 * zoom);
            place(icon, x + 17 * zoom, 16 * zoom);
            x += 38 * zoom;
            double standingWidth = Math.ceil(standing.prefWidth(-1));
            double right = getWidth() - standingWidth - 4;
            double nameWidth = Math.max(0, Math.min(Math.ceil(name.prefWidth(-1)), right - x));
            place(name, x, nameWidth);
            double rest = right - x - nameWidth - 6;
            detail.setVisible(rest > Math.min(24 * zoom, detail.prefWidth(-1)));
            place(detail, x + nameWidth + 6, Math.max(0, rest));
            place(standing, right + 4, standingWidth);
        }

        private void place(Node node, double x, double width) {
            double height =
                    node.isResizable() ? getHeight() : node.getLayoutBounds().getHeight();
            node.resizeRelocate(Math.rint(x), Math.rint((getHeight() - height) / 2), width, height);
        }
    }
}
