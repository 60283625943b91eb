package dev.verbscope.app.views.breakpoints;

import dev.verbscope.app.debugger.Breakpoint;
import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.condition.ConditionException;
import dev.verbscope.model.timeline.condition.Watch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The watches, with their values at the cursor. */
final class WatchList extends BorderPane {
    private record Row(String watch, String object, Reading reading) {}

    private final Workbench workbench;
    private final Breakpoints breakpoints;
    private final Latest readings;
    private final TableView<Row> table = new TableView<>();
    private @Nullable Moment shown;

    WatchList(Workbench workbench) {
        this.workbench = workbench;
        breakpoints = Breakpoints.of(workbench);
        readings = workbench.tasks().latest();
        table.getColumns().add(Tables.column("Watch", 180, Row::watch, "mono"));
        table.getColumns().add(Tables.column("Of", 110, Row::object, "muted"));
        table.getColumns().add(Tables.readings("Value", 120, Row::reading));
        Tables.prepare(table, "Watches", this::menu);
        table.setPlaceholder(Widgets.paragraph(
                "No watches. Type a name or a condition to see its value at every step.", "muted", "padded"));
        table.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.DELETE || key.getCode() == KeyCode.BACK_SPACE) {
                selected().ifPresent(breakpoints.watches()::remove);
            }
        });
        breakpoints.watches().subscribe(() -> read(workbench.session().moment()));
        setTop(new ExpressionField(
                workbench, "new-watch", "Watch…  qp.sq_psn, cq.depth, counter.sent_pkts", breakpoints::watch));
        setCenter(table);
    }

    void show(Moment moment) {
        if (!moment.samePlace(shown)) {
            read(moment);
        }
    }

    private void read(Moment moment) {
        shown = moment;
        List<String> watches = List.copyOf(breakpoints.watches());
        readings.request(
                _ -> watches.stream().flatMap(text -> rows(text, moment)).toList(), this::fill);
    }

    private static Stream<Row> rows(String text, Moment moment) {
        List<Watch.Reading> found = new ArrayList<>(Watch.parse(text)
                .read(moment.timeline(), moment.index(), moment.selection().object()));
        if (found.isEmpty()) {
            return Stream.of(
                    new Row(text, "", Reading.of(new Value.Unknown("Nothing has such a value at this step."))));
        }
        // Rows keep their places while the selection goes from one end to the other.
        found.sort(Comparator.comparing(Watch.Reading::object, Comparator.nullsFirst(Comparator.naturalOrder())));
        return found.stream()
                .map(each -> new Row(
                        text, each.object() == null ? "" : Looks.name(each.object()), Reading.of(each.value())));
    }

    /** Marks what differs from the values that were shown before. */
    private void fill(List<Row> rows) {
        var before = new HashMap<List<String>, Value>();
        table.getItems()
                .forEach(row -> before.put(
                        List.of(row.watch(), row.object()), row.reading().value()));
        int selected = table.getSelectionModel().getSelectedIndex();
        table.getItems()
                .setAll(rows.stream()
                        .map(row -> new Row(
                                row.watch(),
                                row.object(),
                                new Reading(row.reading().value(), before.get(List.of(row.watch(), row.object())))))
                        .toList());
        table.getSelectionModel().select(selected);
    }

    private Optional<String> selected() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem()).map(Row::watch);
    }

    private List<MenuItem> menu() {
        return selected()
                .map(watch -> List.of(
                        Menus.item("Break when it changes", () -> breakOnChange(watch)),
                        Menus.item("Remove", () -> breakpoints.watches().remove(watch))))
                .orElse(List.of());
    }

    private void breakOnChange(String watch) {
        try {
            breakpoints.add(Breakpoint.when(watch.matches("[\\w.]+") ? "changed(" + watch + ")" : watch));
        } catch (ConditionException wrong) {
            workbench.notices().failure(wrong.in(watch));
        }
    }
}
