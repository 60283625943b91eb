package dev.verbscope.app.views.events;

import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.RowWindow;
import dev.verbscope.app.workbench.widget.SteadyCell;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The page of events as a table. */
final class EventTable implements RowWindow.Rows {
    private static final double SUMMARY_WIDTH = 230;
    private static final PseudoClass FUTURE = PseudoClass.getPseudoClass("future");
    private static final PseudoClass HIT = PseudoClass.getPseudoClass("hit");

    /** A row; {@code future} if it comes after the cursor, and {@code hit} if a search picks it. */
    record Row(Event event, String time, String subject, boolean future, boolean hit) {}

    private final TableView<Row> table = Widgets.styled(new TableView<>(), "event-table");
    private final RowWindow window;
    private final Label nothing = Widgets.paragraph("", "muted");
    private final TableColumn<Row, String> steps = Tables.column(
            "Step", 52, row -> Quantities.grouped(row.event().index() + 1), "mono", "muted", "align-right");
    private final TableColumn<Row, String> times = Tables.column("Time", 96, Row::time, "mono", "muted", "align-right");
    private final TableColumn<Row, String> objects = Tables.column("Object", 100, Row::subject, "muted");
    private final TableColumn<Row, Row> summaries = Tables.bare("Event", 300, row -> row);
    private final Map<TableColumn<Row, String>, Double> widest = new HashMap<>();
    private final Pager pager;
    private final IntConsumer move;

    /** {@code move} is asked to take the cursor on by so many rows. */
    EventTable(Pager pager, Session session, IntConsumer move, Supplier<List<MenuItem>> menu) {
        this.pager = pager;
        this.move = move;
        window = RowWindow.of(table, this);

        summaries.setCellFactory(_ -> new SummaryCell());
        table.getColumns().addAll(List.of(steps, times, objects, summaries));

        table.setPlaceholder(nothing);
        table.widthProperty().subscribe((_, _) -> sizeColumns());
        table.setRowFactory(_ -> new EventRow(session));

        Tables.copyable(table, "Events", () -> words(table.getSelectionModel().getSelectedItems()), null, menu);
    }

    private static String subject(Event event, boolean oneHost) {
        ObjectId id = event.subject();
        return id == null
                ? ""
                : id.parent() == null || oneHost ? id.label() : id.root().label() + " " + id.label();
    }

    private static List<List<String>> words(List<Row> rows) {
        return rows.stream()
                .map(row -> List.of(
                        Long.toString(row.event().index() + 1),
                        row.time(),
                        row.subject(),
                        row.event().summary()))
                .toList();
    }

    List<List<String>> wordsInSight() {
        return words(table.getItems());
    }

    Node node() {
        return window;
    }

    @Override
    public void setCapacity(int rows) {
        pager.setSize(rows);
    }

    @Override
    public void scrollBy(int rows) {
        pager.scrollBy(rows);
    }

    @Override
    public void scrollTo(double share) {
        pager.scrollTo(share);
    }

    @Override
    public void move(int rows) {
        move.accept(rows);
    }

    void focus() {
        table.requestFocus();
    }

    /** {@code whyEmpty} is shown if the page has no rows. */
    void show(Moment moment, String whyEmpty) {
        Page page = pager.page();
        boolean oneHost = moment.state().children(null).size() == 1;
        Source source = moment.timeline().source();
        List<Row> rows = page.rows().stream()
                .filter(event -> event.index() < moment.end())
                .limit(window.capacity())
                .map(event -> new Row(
                        event,
                        Clock.of(source, event),
                        subject(event, oneHost),
                        event.index() > moment.index(),
                        page.hits().contains(event.index())))
                .toList();
        Tables.update(table.getItems(), rows);
        int current = IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).event().index() == moment.index())
                .findFirst()
                .orElse(-1);
        RowWindow.light(table.getSelectionModel(), current);
        window.setScroll(pager.position(), page.above() || page.below() ? Math.min(0.99, pager.extent()) : 1);
        nothing.setText(whyEmpty);
        fit(steps, Type.MONO.width(Quantities.grouped(moment.end())));
        fit(
                times,
                rows.stream()
                        .mapToDouble(row -> Type.MONO.width(row.time()))
                        .max()
                        .orElse(0));
        fit(
                objects,
                Math.min(
                        170,
                        rows.stream()
                                .mapToDouble(row -> 1.09 * Type.BODY.width(row.subject()))
                                .max()
                                .orElse(0)));
        sizeColumns();
    }

    /** Where room is short the summary matters most, then the object, then the time. */
    private void sizeColumns() {
        double step = needed(steps);
        double object = needed(objects);
        double time = needed(times);
        double room =
                table.getWidth() - step - SUMMARY_WIDTH * Appearance.zoom().get();
        time = object + time <= room ? time : 0;
        object = object <= room ? object : 0;
        setWidth(steps, step);
        setWidth(objects, object);
        setWidth(times, time);
        setWidth(summaries, Math.max(1, table.getWidth() - step - object - time - 2));
    }

    /** A column widens as need be, but never narrows under the reader. */
    private void fit(TableColumn<Row, String> column, double textWidth) {
        widest.merge(column, textWidth, Math::max);
    }

    private double needed(TableColumn<Row, String> column) {
        double text = widest.getOrDefault(column, 0.0);
        return text == 0
                ? 0
                : Math.ceil((Math.max(text, 36) + 16) * Appearance.zoom().get());
    }

    private static void setWidth(TableColumn<Row, ?> column, double width) {
        column.setVisible(width > 0);
        column.setMinWidth(width);
        column.setMaxWidth(width);
    }

    private static final class EventRow extends TableRow<Row> {
        EventRow(Session session) {
            addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
                getTableView().requestFocus();
                if (getItem() != null) {
                    session.showEvent(getItem().event().index());
                }
                press.consume();
            });
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            pseudoClassStateChanged(FUTURE, row != null && row.future());
            pseudoClassStateChanged(HIT, row != null && row.hit());
        }
    }

    private static final class SummaryCell extends SteadyCell<Row, Row> {
        private final Text icon = Icons.of(Codicons.NOTE);

        SummaryCell() {
            setGraphicTextGap(7);
            Widgets.tip(
                    this,
                    () -> getItem() != null && isTextTruncated()
                            ? getItem().event().summary()
                            : "");
        }

        @Override
        protected void show(@Nullable Row row) {
            setGraphic(row == null ? null : icon);
            setText(row == null ? null : row.event().summary().replace('\n', ' '));
            if (row != null) {
                Icons.set(
                        icon, Looks.symbol(row.event()), Icons.style(row.event().severity()));
            }
        }
    }
}
