package dev.verbscope.app.workbench.widget;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;

/** Names and their values: an object's attributes or an event's fields. Enter or a double click follows a link. */
public final class ValuesTable extends TableView<ValuesTable.Row> {
    /** Sentences, which a cell would cut short. Whoever shows the table shows these beside it. */
    private static final Set<String> SHOWN_AS_PROSE =
            Set.of(Keys.NOTE, Keys.QUIRK_EXPLANATION, Keys.QUIRK_SPECIFICATION, Keys.MODEL);

    public record Row(String name, Reading reading) {}

    public ValuesTable(String name, Consumer<ObjectId> follow) {
        getColumns().add(Tables.column("Name", 130, Row::name, "muted"));
        getColumns().add(Tables.readings("Value", 130, Row::reading));
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getStyleClass().addAll("no-header", "fixed-rows");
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
        rows.removeIf(row -> SHOWN_AS_PROSE.contains(row.name()));
        Tables.update(getItems(), rows);
    }

    public void setPlaceholderText(String text) {
        ((Label) getPlaceholder()).setText(text);
    }

    private Optional<ObjectId> link() {
        Row row = getSelectionModel().getSelectedItem();
        return row != null && row.reading().value().plain() instanceof Value.Link(ObjectId target)
                ? Optional.of(target)
                : Optional.empty();
    }
}
