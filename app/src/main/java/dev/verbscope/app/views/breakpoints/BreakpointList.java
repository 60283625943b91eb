package dev.verbscope.app.views.breakpoints;

import dev.verbscope.app.debugger.Breakpoint;
import dev.verbscope.app.debugger.Breakpoints;
import dev.verbscope.app.debugger.Hits;
import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.debugger.Stop;
import dev.verbscope.app.debugger.Suggestions;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.condition.Condition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The breakpoints, each with a switch and the number of its hits. */
final class BreakpointList extends BorderPane {
    private final Workbench workbench;
    private final Breakpoints breakpoints;
    private final ExpressionField field;
    private final ListView<Breakpoint> list;

    BreakpointList(Workbench workbench) {
        this.workbench = workbench;
        breakpoints = Breakpoints.of(workbench);
        field = new ExpressionField(
                workbench,
                "new-breakpoint",
                "Stop when…  enters(ERR), nak, bth.psn == 101",
                this::add,
                Widgets.menuButton(Codicons.ADD, "Common breakpoints", this::suggestions));
        list = new ListView<>(breakpoints.all());
        list.setCellFactory(_ -> new Row());
        list.setPlaceholder(Widgets.paragraph(
                "No breakpoints. Type a condition, pick one from +, or click beside a line of the scenario.",
                "muted",
                "padded"));
        list.setOnKeyPressed(key -> selected().ifPresent(chosen -> {
            switch (key.getCode()) {
                case DELETE, BACK_SPACE -> breakpoints.all().remove(chosen);
                case SPACE -> breakpoints.add(chosen.withEnabled(!chosen.enabled()));
                case ENTER -> goToNextHit(chosen);
                default -> {}
            }
        }));
        Tables.copyable(
                list,
                "Breakpoints",
                () -> rows(selected().stream()),
                () -> rows(breakpoints.all().stream()),
                this::menu);
        Hits.of(workbench).onChange(list::refresh);
        Stepper.of(workbench).stopProperty().subscribe(list::refresh);
        breakpoints.setPrompt(field::focus);
        setTop(field);
        setCenter(list);
    }

    private void add(String text) {
        breakpoints.add(Breakpoint.when(text));
    }

    private Optional<Breakpoint> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private static List<List<String>> rows(Stream<Breakpoint> chosen) {
        return chosen.map(each -> List.of(each.text())).toList();
    }

    private List<MenuItem> suggestions() {
        return Suggestions.common().entrySet().stream()
                .map(each -> Menus.item(each.getKey(), () -> add(each.getValue())))
                .toList();
    }

    private List<MenuItem> menu() {
        return selected()
                .map(chosen -> List.of(
                        Menus.item("Go to the next hit", () -> goToNextHit(chosen)),
                        Menus.item("Edit a copy", () -> field.edit(chosen.text())),
                        Menus.item("Remove", () -> breakpoints.all().remove(chosen))))
                .orElse(List.of());
    }

    /** After the last hit comes the first again. */
    private void goToNextHit(Breakpoint breakpoint) {
        Timeline timeline = workbench.session().timeline();
        long cursor = workbench.session().cursor();
        Condition condition = breakpoint.condition();
        workbench
                .tasks()
                .run(
                        "Looking for " + breakpoint.label(),
                        progress -> Search.next(timeline, cursor, condition, progress)
                                .or(() -> Search.next(timeline, -1, condition, progress)),
                        hit -> hit.ifPresent(event -> workbench.session().showEvent(event.index())));
    }

    private final class Row extends ListCell<Breakpoint> {
        Row() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Breakpoint breakpoint, boolean empty) {
            super.updateItem(breakpoint, empty);
            if (empty || breakpoint == null) {
                setGraphic(null);
                return;
            }
            var enabled = new CheckBox();
            enabled.setSelected(breakpoint.enabled());
            enabled.setAccessibleText("Stop at " + breakpoint.label());
            enabled.setOnAction(_ -> breakpoints.add(breakpoint.withEnabled(enabled.isSelected())));
            var row = Widgets.styled(
                    new HBox(enabled, Widgets.label(breakpoint.label(), "mono"), Widgets.spacer()), "row");
            Stop stop = Stepper.of(workbench).stopProperty().get();
            if (stop != null && breakpoint.equals(stop.breakpoint())) {
                row.getChildren().add(Widgets.badge("stopped here", "danger"));
            }
            row.getChildren()
                    .addAll(
                            hits(breakpoint),
                            Widgets.iconButton(
                                    Codicons.CLOSE,
                                    "Remove",
                                    () -> breakpoints.all().remove(breakpoint)));
            setGraphic(row);
            setAccessibleText(breakpoint.label());
        }

        private Node hits(Breakpoint breakpoint) {
            int count = Hits.of(workbench).at(breakpoint).map(List::size).orElse(-1);
            if (count > 0) {
                Hyperlink link = Widgets.link(
                        count == Hits.MOST ? count + "+ hits" : Words.count(count, "hit"),
                        () -> goToNextHit(breakpoint));
                link.setMinWidth(USE_PREF_SIZE);
                return link;
            }
            String doubt = Hits.of(workbench).doubt(breakpoint).orElse(null);
            return count == 0 && doubt != null
                    ? Widgets.label(doubt, "warning")
                    : Widgets.label(count == 0 ? "no hits" : "…", "muted");
        }
    }
}
