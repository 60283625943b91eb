package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** One row of the tree: an arrow if it folds, an icon, a name, a few words, and its state or how full it is. */
final class ObjectCell extends ListCell<Integer> {
    private static final double INDENT = 12;

    private final ObservableValue<TreeRows> rows;
    private final Text arrow = Icons.of(Codicons.CHEVRON_RIGHT);
    private final Text icon = Icons.of(Codicons.SERVER);
    private final Label name = Widgets.label("");
    private final Label detail = Widgets.label("", "muted", "small");
    private final Label standing = Widgets.label("", "small", "strong");
    private final Region line = new Line();
    private int depth;

    ObjectCell(ObservableValue<TreeRows> rows, IntConsumer toggle) {
        this.rows = rows;
        setPrefWidth(0);
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        rows.subscribe((_, _) -> show());
        setOnMouseClicked(click -> {
            boolean onArrow = click.getX() < icon.getLayoutX() + line.getLayoutX();
            if (!isEmpty() && click.getButton() == MouseButton.PRIMARY && (onArrow || click.getClickCount() == 2)) {
                toggle.accept(getIndex());
            }
        });
    }

    /** A row's name, its few words and its standing. */
    static List<String> words(State state, TreeRows.Row row) {
        if (row.id() == null) {
            return List.of(kindOf(row).label() + "s", "", Quantities.grouped(row.count()));
        }
        ObjectState object = state.object(row.id()).orElse(ObjectState.of(row.id()));
        return List.of(row.id().label(), ObjectFilter.detail(object), standing(object));
    }

    private static ObjectKind kindOf(TreeRows.Row row) {
        return row.id() != null
                ? row.id().kind()
                : Objects.requireNonNull(Objects.requireNonNull(row.fold()).kind());
    }

    private static String standing(ObjectState object) {
        Values attributes = object.attributes();
        Value state = attributes.get(Keys.STATE);
        if (state != null) {
            return state instanceof Value.Unknown ? "?" : Reading.of(state).toString();
        }
        Optional<String> size = attributes.text(Keys.CQ_SIZE);
        return object.gauges()
                .text(Keys.DEPTH)
                .map(depth -> depth + size.map(all -> "/" + all).orElse(""))
                .or(() -> attributes.text(Keys.LENGTH))
                .orElse("");
    }

    private static String tone(String standing) {
        return switch (standing.replace("≈ ", "")) {
            case "RTS", "ACTIVE" -> "success";
            case "ERR", "SQE", "DOWN" -> "danger";
            case "INIT", "RTR", "SQD", "ARMED" -> "warning";
            default -> "muted";
        };
    }

    @Override
    protected void updateItem(@Nullable Integer index, boolean empty) {
        super.updateItem(index, empty);
        show();
    }

    private void show() {
        TreeRows tree = rows.getValue();
        if (isEmpty() || getIndex() < 0 || getIndex() >= tree.size()) {
            setGraphic(null);
            return;
        }
        TreeRows.Row row = tree.get(getIndex());
        List<String> words = words(tree.state(), row);
        arrow.setVisible(row.fold() != null);
        Icons.set(arrow, row.open() ? Codicons.CHEVRON_DOWN : Codicons.CHEVRON_RIGHT);
        Icons.set(icon, Icons.symbol(kindOf(row)));
        name.setText(words.get(0));
        detail.setText(words.get(1));
        standing.setText(words.get(2));
        String tone = tone(words.get(2));
        if (!standing.getStyleClass().contains(tone)) {
            standing.getStyleClass().setAll("label", "small", tone.equals("muted") ? "plain" : "strong", tone);
        }
        if (depth != row.depth()) {
            depth = row.depth();
            line.requestLayout();
        }
        setAccessibleText(String.join(" ", words));
        setGraphic(line);
    }

    @Override
    protected void layoutChildren() {
        line.resizeRelocate(2, 0, getWidth() - 10, getHeight());
    }

    /** Laid out by hand: the name gives way last, and the few words first. */
    private final class Line extends Region {
        Line() {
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
