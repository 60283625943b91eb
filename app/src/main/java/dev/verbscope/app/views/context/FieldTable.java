package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.app.workbench.widget.SteadyCell;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.layout.FieldValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The fields, with their values, meanings, positions and explanations. */
final class FieldTable extends TableView<FieldRow> {
    private final ContextModel model;
    private final Map<String, Boolean> opened = new HashMap<>();
    private String filter = "";
    private FieldRow.Shown shown = FieldRow.Shown.ALL;
    private boolean updating;

    /** {@code edit} is run when the user asks to change the selected field. */
    FieldTable(ContextModel model, Runnable edit, Supplier<List<MenuItem>> menu) {
        this.model = model;
        TableColumn<FieldRow, FieldRow> name = Tables.bare("Field", 175, row -> row, "mono");
        name.setCellFactory(_ -> new NameCell());
        TableColumn<FieldRow, Reading> value = Tables.readings("Value", 125, FieldRow::raw, "align-right");
        value.setCellFactory(_ -> new ValueCell());
        TableColumn<FieldRow, String> position =
                Tables.column("Byte [bits]", 92, row -> row.value().field().position(), "mono", "muted");
        TableColumn<FieldRow, String> doc =
                Tables.column("Explanation", 240, row -> row.value().field().doc(), "muted");
        Tables.roomFrom(860, this, position);
        Tables.roomFrom(600, this, doc);
        getColumns().addAll(List.of(name, value, Tables.readings("Meaning", 125, FieldRow::meaning), position, doc));
        position.setMaxWidth(1.4 * position.getPrefWidth());
        doc.visibleProperty().subscribe((_, _) -> fitColumns());
        Tables.prepare(this, "Fields", menu);
        setPlaceholder(Widgets.label("No field to show", "muted"));
        setMinSize(0, 0);
        getStyleClass().add("fixed-rows");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getSelectionModel().getSelectedItems().subscribe(() -> {
            if (!updating) {
                updating = true;
                model.pickFields(selectedNames());
                updating = false;
            }
        });
        setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                edit.run();
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> press(key, edit));
        model.sheetProperty().subscribe(() -> {
            fill();
            revealChange();
        });
        fill();
        model.pick().subscribe(this::revealPick);
    }

    void setFilter(String text) {
        filter = text;
        fill();
    }

    FieldRow.Shown shown() {
        return shown;
    }

    void setShown(FieldRow.Shown next) {
        shown = next;
        fill();
    }

    private void press(KeyEvent key, Runnable edit) {
        FieldRow row = getSelectionModel().getSelectedItem();
        if (row == null || key.isAltDown()) {
            return;
        }
        if (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.F2) {
            edit.run();
            key.consume();
        } else if (key.getCode() == (row.open() ? KeyCode.LEFT : KeyCode.RIGHT)) {
            flip(row);
            key.consume();
        }
    }

    private void flip(FieldRow row) {
        opened.put(row.name(), !row.open());
        fill();
    }

    private void fill() {
        updating = true;
        Sheet sheet = model.sheet().orElse(null);
        Tables.update(this, sheet == null ? List.of() : FieldRow.of(sheet, filter, shown, opened), FieldRow::name);
        updating = false;
        selectPick();
        fitColumns();
    }

    /** No value is cut short while another column has room to give. Where explanations show, they get all that is spare. */
    private void fitColumns() {
        boolean explained = getColumns().getLast().isVisible();
        int names = longest(value -> "  ".repeat(value.depth()) + label(value), 32) + 7;
        int values = longest(FieldValue::rawText, 18) + 4;
        int meanings = longest(FieldValue::text, 26) + 4;
        fit(0, explained ? names : Math.min(names, 22), names);
        fit(1, values, values);
        fit(2, explained ? meanings : 8, explained ? meanings : Short.MAX_VALUE);
    }

    private void fit(int column, int fewestLetters, int mostLetters) {
        double letter = Type.MONO.width("0") * Appearance.zoom().get();
        getColumns().get(column).setMinWidth(fewestLetters * letter);
        getColumns().get(column).setMaxWidth(mostLetters * letter);
    }

    private int longest(Function<FieldValue, String> text, int most) {
        return Math.clamp(
                getItems().stream()
                        .mapToInt(row -> text.apply(row.value()).length())
                        .max()
                        .orElse(0),
                6,
                most);
    }

    private static String label(FieldValue value) {
        return value.depth() == 0 ? value.name() : value.field().label();
    }

    private List<String> selectedNames() {
        return getSelectionModel().getSelectedItems().stream()
                .map(FieldRow::name)
                .toList();
    }

    private int[] pickedRows() {
        Set<String> names = Set.copyOf(model.pick().get().names());
        return IntStream.range(0, getItems().size())
                .filter(i -> names.contains(getItems().get(i).name()))
                .toArray();
    }

    private void selectPick() {
        int[] rows = pickedRows();
        if (!updating
                && !getSelectionModel()
                        .getSelectedIndices()
                        .equals(IntStream.of(rows).boxed().toList())) {
            updating = true;
            getSelectionModel().clearSelection();
            getSelectionModel().selectIndices(-1, rows);
            updating = false;
        }
    }

    private void revealPick() {
        selectPick();
        int[] rows = pickedRows();
        if (!updating && rows.length > 0) {
            reveal(rows);
        }
    }

    /** Unless the user is watching a field, a step brings what it changed into sight. */
    private void revealChange() {
        int[] rows = IntStream.range(0, getItems().size())
                .filter(i -> getItems().get(i).was() != null)
                .toArray();
        if (rows.length > 0 && model.pick().get().bits().isEmpty()) {
            reveal(rows);
        }
    }

    /** Scrolls to the first of some rows, unless one of them can be seen. */
    private void reveal(int[] rows) {
        if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow
                && flow.getFirstVisibleCell() != null
                && flow.getLastVisibleCell() != null) {
            int first = flow.getFirstVisibleCell().getIndex();
            int last = flow.getLastVisibleCell().getIndex();
            if (IntStream.of(rows)
                    .anyMatch(row ->
                            row >= first && (row < last || last == getItems().size() - 1))) {
                return;
            }
        }
        scrollTo(Math.max(0, rows[0] - 1));
    }

    /** Zeros and missing values recede, so that what is set stands out. */
    private static final class ValueCell extends SteadyCell<FieldRow, Reading> {
        private static final PseudoClass ZERO = PseudoClass.getPseudoClass("zero");

        ValueCell() {
            Widgets.tip(
                    this,
                    () -> getItem() == null ? "" : (getItem() + "\n" + getItem().explanation()).strip());
        }

        @Override
        protected void show(@Nullable Reading reading) {
            Reading.show(this, reading);
            pseudoClassStateChanged(ZERO, "0x0".equals(getText()) || "missing".equals(getText()));
        }
    }

    /** The name, indented, after the field's colour or a group's arrow. */
    private final class NameCell extends SteadyCell<FieldRow, FieldRow> {
        private final Rectangle swatch = new Rectangle(8, 8);
        private final Text arrow = Icons.of(Codicons.CHEVRON_DOWN);
        private final StackPane mark = Widgets.styled(new StackPane(swatch, arrow), "field-mark");

        NameCell() {
            setGraphic(mark);
            setGraphicTextGap(2);
            swatch.setArcWidth(4);
            swatch.setArcHeight(4);
            mark.setOnMousePressed(press -> {
                if (!getItem().value().children().isEmpty()) {
                    flip(getItem());
                    press.consume();
                }
            });
            Widgets.tip(
                    this,
                    () -> getItem() == null
                            ? ""
                            : String.join(
                                            "\n",
                                            getItem().name(),
                                            getItem().value().field().doc(),
                                            getItem().warning())
                                    .strip());
        }

        @Override
        protected void show(@Nullable FieldRow row) {
            mark.setVisible(row != null);
            if (row == null) {
                setText(null);
                return;
            }
            FieldValue value = row.value();
            boolean group = !value.children().isEmpty();
            swatch.setFill(row.tint());
            swatch.setVisible(!group);
            arrow.setVisible(group);
            Icons.set(arrow, row.open() ? Codicons.CHEVRON_DOWN : Codicons.CHEVRON_RIGHT);
            mark.setPadding(new Insets(0, 0, 0, 10 * value.depth()));
            setText(label(value) + (row.warning().isEmpty() ? "" : " ⚠"));
        }
    }
}
