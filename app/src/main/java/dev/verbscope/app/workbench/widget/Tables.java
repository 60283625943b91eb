package dev.verbscope.app.workbench.widget;

import dev.verbscope.app.workbench.theme.Appearance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Columns, and what every table has: a name, copying, and a context menu. Cells are copied by {@code toString}. */
public final class Tables {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");

    private Tables() {}

    /**
     * A column of text.
     *
     * @param styles such as "mono", "muted" and "align-right"
     */
    public static <R> TableColumn<R, String> column(
            String title, double width, Function<R, String> text, String... styles) {
        TableColumn<R, String> column = bare(title, width, text, styles);
        column.setCellFactory(_ -> new TextCell<>());
        return column;
    }

    /** A column of values, which shows those that are unknown, inferred or changed as such. */
    public static <R> TableColumn<R, Reading> readings(
            String title, double width, Function<R, Reading> reading, String... styles) {
        TableColumn<R, Reading> column = bare(title, width, reading, styles);
        column.setCellFactory(_ -> new ReadingCell<>());
        return Widgets.styled(column, "value");
    }

    /** A column that needs a cell factory of its own. */
    public static <R, T> TableColumn<R, T> bare(String title, double width, Function<R, T> value, String... styles) {
        var column = new TableColumn<R, T>(title);
        column.setPrefWidth(width * Appearance.zoom().get());
        column.setSortable(false);
        column.setReorderable(false);
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(value.apply(row.getValue())));
        return Widgets.styled(column, styles);
    }

    /** Shows a column only while its table is at least this wide. */
    public static <R, T> TableColumn<R, T> roomFrom(double width, TableView<R> table, TableColumn<R, T> column) {
        column.visibleProperty()
                .bind(table.widthProperty()
                        .greaterThanOrEqualTo(Appearance.zoom().multiply(width)));
        return column;
    }

    /** Names a table for screen readers, fits its columns to its width, and gives it copying. */
    public static <R> TableView<R> prepare(TableView<R> table, String name) {
        return prepare(table, name, List::of);
    }

    /** As above, with more items for the top of its context menu. */
    public static <R> TableView<R> prepare(TableView<R> table, String name, Supplier<List<MenuItem>> more) {
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        table.setPlaceholder(Widgets.label("Nothing to show", "muted"));
        copyable(
                table,
                name,
                () -> cells(table.getVisibleLeafColumns(), table.getSelectionModel().getSelectedIndices().stream()),
                () -> all(table.getVisibleLeafColumns(), table.getItems().size()),
                more);
        return table;
    }

    /** Replaces a table's rows, and keeps those selected whose keys are still there. */
    public static <R> void update(TableView<R> table, List<R> rows, Function<R, ?> key) {
        ObservableList<R> old = table.getItems();
        Set<Object> selected = new HashSet<>();
        table.getSelectionModel().getSelectedItems().forEach(row -> selected.add(key.apply(row)));
        if (old.stream().map(key).toList().equals(rows.stream().map(key).toList())) {
            update(old, rows);
        } else {
            table.getSelectionModel().clearSelection();
            boolean reordered = !old.isEmpty()
                    && !rows.isEmpty()
                    && !key.apply(old.getFirst()).equals(key.apply(rows.getFirst()));
            table.getItems().setAll(rows);
            if (reordered) {
                table.scrollTo(0);
            }
        }
        IntStream.range(0, selected.isEmpty() ? 0 : rows.size())
                .filter(i -> selected.contains(key.apply(rows.get(i)))
                        && !table.getSelectionModel().isSelected(i))
                .forEach(table.getSelectionModel()::select);
    }

    /** Gives any control a name, and copying of the selected rows and of all rows, unless that is null. */
    public static void copyable(
            Node control,
            String name,
            Supplier<List<List<String>>> selected,
            @Nullable Supplier<List<List<String>>> all,
            Supplier<List<MenuItem>> more) {
        control.setAccessibleText(name);
        control.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (COPY.match(key)) {
                copy(selected.get());
                key.consume();
            }
        });
        Menus.onContext(control, () -> {
            MenuItem row = Menus.item("Copy", () -> copy(selected.get()));
            row.setAccelerator(COPY);
            List<MenuItem> copying = all == null
                    ? List.of(row)
                    : List.of(
                            row,
                            Menus.item("Copy all", () -> copy(all.get())),
                            Menus.item("Save as CSV…", () -> control.fireEvent(new SaveTable(name, all.get()))));
            return Menus.grouped(List.of(more.get(), copying));
        });
    }

    /** Makes a table's items equal to {@code rows} with the least change, so that its scroll position stays. */
    public static <R> void update(ObservableList<R> items, List<R> rows) {
        if (rows.size() != items.size()) {
            items.setAll(rows);
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            if (!rows.get(i).equals(items.get(i))) {
                items.set(i, rows.get(i));
            }
        }
    }

    /** Puts rows on the clipboard, with tabs between the cells. */
    public static void copy(List<List<String>> rows) {
        Widgets.copy(rows.stream().map(row -> String.join("\t", row)).collect(Collectors.joining("\n")));
    }

    private static List<List<String>> all(List<? extends TableColumn<?, ?>> columns, int count) {
        var rows = new ArrayList<List<String>>();
        rows.add(columns.stream().<String>map(TableColumn::getText).toList());
        rows.addAll(cells(columns, IntStream.range(0, count).boxed()));
        return rows;
    }

    private static List<List<String>> cells(List<? extends TableColumn<?, ?>> columns, Stream<Integer> rows) {
        return rows.map(row -> columns.stream()
                        .map(column -> Objects.toString(column.getCellData((int) row), ""))
                        .toList())
                .toList();
    }

    private static final class TextCell<R> extends SteadyCell<R, String> {
        TextCell() {
            Widgets.tip(this, () -> isTextTruncated() ? getText() : "");
        }

        @Override
        protected void show(@Nullable String text) {
            setText(text);
        }
    }

    private static final class ReadingCell<R> extends SteadyCell<R, Reading> {
        ReadingCell() {
            Widgets.tip(
                    this,
                    () -> getItem() == null
                            ? ""
                            : ((isTextTruncated() ? getItem() + "\n" : "")
                                            + getItem().explanation())
                                    .strip());
        }

        @Override
        protected void show(@Nullable Reading reading) {
            Reading.show(this, reading);
        }
    }
}
