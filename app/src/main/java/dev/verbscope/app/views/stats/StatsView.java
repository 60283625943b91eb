package dev.verbscope.app.views.stats;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.SteadyCell;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Counters and gauges at the cursor, beside charts of them over time. */
public final class StatsView implements View {
    private final Workbench workbench;
    private final StatsModel model;
    private final ChartPane chart;
    private final TableView<StatsRow> table = new TableView<>();
    private final FilterField filter = new FilterField("Filter counters");
    private final Chooser scope;
    private final Chooser mode;
    private final Label meaning = Widgets.label("", "small", "muted");
    private final ObjectProperty<List<Metric>> charted = new SimpleObjectProperty<>(List.of());
    private final AdaptiveSplit split;
    private final HBox chartTools;
    private final EmptyPane root;

    public StatsView(Workbench workbench) {
        this.workbench = workbench;
        model = new StatsModel(
                workbench.tasks(),
                () -> workbench.sources().stream().map(Session::timeline).toList(),
                this::refresh);
        chart = new ChartPane(workbench.session(), model, next -> charted.set(next.metrics()));
        scope = new Chooser(
                "Whose counters",
                () -> Arrays.stream(Scope.values())
                        .map(each -> Menus.item(each.title(), () -> model.setScope(each)))
                        .toList());
        mode = new Chooser(
                "What the chart shows",
                () -> Menus.grouped(List.of(
                        List.of(
                                Menus.item("Rates", () -> model.setRates(true)),
                                Menus.item("Totals", () -> model.setRates(false))),
                        List.of(
                                Menus.item("Over time", () -> model.setTimed(true)),
                                Menus.item("By step", () -> model.setTimed(false))))));
        split = new AdaptiveSplit(table, chart, 800, 0.44, 0.34);
        scope.setMinWidth(Region.USE_PREF_SIZE);
        buildTable();
        filter.textProperty().subscribe(this::refresh);
        filter.leadTo(table);
        filter.setMaxWidth(200);
        filter.setPrefWidth(140);
        Widgets.tip(meaning, meaning::getText);
        meaning.setPrefWidth(0);
        meaning.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(meaning, Priority.ALWAYS);
        var content = new BorderPane(split);
        chartTools = new HBox(
                4,
                mode,
                Widgets.iconButton(Codicons.ZOOM_OUT, "Zoom out", () -> zoom(0.25)),
                Widgets.iconButton(Codicons.ZOOM_IN, "Zoom in on the cursor", () -> zoom(4)),
                Widgets.iconButton(Codicons.SCREEN_FULL, "Show the whole timeline", () -> zoom(1e-12)));
        chartTools.setAlignment(Pos.CENTER_RIGHT);
        content.setTop(Widgets.bar(scope, filter, meaning, chartTools));
        root = new EmptyPane(Codicons.GRAPH, content);
    }

    private void buildTable() {
        TableColumn<StatsRow, StatsRow> name = Tables.bare("Counter or gauge", 170, row -> row);
        name.setCellFactory(_ -> new NameCell());

        name.setMinWidth(120 * Appearance.zoom().get());
        table.getColumns().add(name);
        table.getColumns().add(Tables.roomFrom(545, table, Tables.column("Of", 78, StatsRow::objects, "muted")));
        table.getColumns().add(whole(Tables.readings("Value", 104, StatsRow::value, "align-right")));
        table.getColumns().add(Tables.roomFrom(465, table, Tables.column("Unit", 76, StatsRow::unit, "muted")));
        table.getColumns()
                .add(Tables.roomFrom(
                        335, table, whole(Tables.column("Rate", 90, StatsRow::rate, "mono", "align-right"))));
        TableColumn<StatsRow, String> explained =
                Tables.column("Meaning", 320, row -> row.metric().explanation(), "muted");
        table.getColumns().add(Tables.roomFrom(860, table, explained));
        table.getStyleClass().add("fixed-rows");
        Tables.prepare(table, "Counters and gauges");
        table.getSelectionModel().selectedItemProperty().subscribe(this::explain);
        table.setOnKeyPressed(key -> {
            StatsRow row = table.getSelectionModel().getSelectedItem();
            if (row != null && (key.getCode() == KeyCode.SPACE || key.getCode() == KeyCode.ENTER)) {
                model.toggle(row.metric(), charted.get());
            }
        });
    }

    /** A number that is cut short is of no use, so names give way first. */
    private static <T> TableColumn<StatsRow, T> whole(TableColumn<StatsRow, T> column) {
        column.setMinWidth(column.getPrefWidth());
        return column;
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        // A single reading, as in a pasted listing, has no history to chart.
        boolean history = moment.timeline().end() > 1 || moment.status().growing();
        if (history != chartTools.isVisible()) {
            split.setPanes(history ? List.of(table, chart) : List.of(table));
            Widgets.setShown(chartTools, history);
        }
        model.show(moment);
        chart.requestLayout();
    }

    @Override
    public Optional<Picture> picture() {
        return charted.get().isEmpty() ? Optional.empty() : Optional.of(chart.picture());
    }

    Chart chart() {
        return chart.chart();
    }

    private void zoom(double factor) {
        model.zoom(factor, workbench.session().cursor());
    }

    private void refresh() {
        if (model.rows().isEmpty()) {
            root.showEmpty(
                    "No counters here",
                    "The counters of a simulation, a capture or a watched host appear here, with charts.");
            return;
        }
        root.showContent();
        Tables.update(
                table,
                model.rows().stream()
                        .filter(row -> row.matches(filter.getText()))
                        .toList(),
                StatsRow::metric);
        scope.setText(model.scope().title());
        mode.setText((model.rates() ? "Rates" : "Totals") + (model.timed() ? " over time" : " by step"));
        explain();
        chart.requestLayout();
    }

    private void explain() {
        StatsRow row = table.getSelectionModel().getSelectedItem();
        String cut = model.cut() ? "Only the first " + Scope.MOST_OF_A_KIND + " objects of a kind are compared." : "";
        meaning.setText(
                row == null || row.metric().explanation().isEmpty()
                        ? cut
                        : row.metric().name() + ": " + row.metric().explanation());
    }

    /** The name, after a box that is ticked while the metric is charted. */
    private final class NameCell extends SteadyCell<StatsRow, StatsRow> {
        private final CheckBox box = new CheckBox();

        NameCell() {
            box.setFocusTraversable(false);
            box.setOnAction(_ -> model.toggle(getItem().metric(), charted.get()));
            charted.subscribe(this::tick);
            setGraphicTextGap(6);
            Widgets.tip(
                    this,
                    () -> getItem() == null
                            ? ""
                            : (getText() + "\n" + getItem().metric().explanation()).strip());
        }

        @Override
        protected void show(@Nullable StatsRow row) {
            boolean filled = row != null;
            setGraphic(filled && chartTools.isVisible() ? box : null);
            setText(row == null ? null : row.metric().name() + (row.troubled() ? " ⚠" : ""));
            box.setAccessibleText(row == null ? "" : "Chart " + row.metric().name());
            tick();
        }

        private void tick() {
            box.setSelected(
                    getItem() != null && charted.get().contains(getItem().metric()));
        }
    }
}
