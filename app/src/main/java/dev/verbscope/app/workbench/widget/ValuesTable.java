package dev.verbscope.app.workbench.widget;

import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** Names and their values: an object's attributes or an event's fields. Enter or a double click follows a link. */
public final class ValuesTable extends TableView<ValuesTable.Row> {
    public record Row(String name, Reading reading) {}

    public ValuesTable(String name, Consumer<ObjectId> follow) {
        getColumns().add(Tables.column("Name", 130, Row::name, "muted"));
        getColumns().add(Tables.readings("Value", 130, Row::reading));
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getStyleClass().add("no-header");
        Tables.prepare(
                this,
                name,
                () -> link().map(id -> Menus.item("Go to " + id, () -> follow.accept(id))).stream()
                        .toList());
        setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                link().ifPresent(follow);
            }
        });
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                link().ifPresent(follow);
            }
        });
    }

    /** Shows values, marking those that differ from {@code before}. Rows keep their place where the names are the same. */
    public void show(Values values, Values before) {
        var rows = new ArrayList<Row>();
        values.forEach((name, value) -> rows.add(new Row(name, new Reading(value, before.get(name)))));
        if (rows.size() != getItems().size()) {
            getItems().setAll(rows);
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            if (!rows.get(i).equals(getItems().get(i))) {
                getItems().set(i, rows.get(i));
            }
        }
    }

    private Optional<ObjectId> link() {
        Row row = getSelectionModel().getSelectedItem();
        return row != null && row.reading().value().plain() instanceof Value.Link(ObjectId target)
                ? Optional.of(target)
                : Optional.empty();
    }
}
