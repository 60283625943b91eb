package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Acting;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.debugger.Stepper;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Scrolls, zooms and animates the ladder, loading the rows around whatever part of the timeline is in sight. */
public final class SequenceView implements View {
    /** Rows loaded beyond those in sight: enough to hold both ends of the packets in a full window. */
    private static final int SPARE_ROWS = 300;

    private static final double TALLEST_ROW = 24;
    private static final double LOWEST_ROW = 3;

    private final Workbench workbench;
    private final Latest loads;
    private final DrawingPane pane = new DrawingPane();
    private final IndexBar bar = new IndexBar(this::dragged);
    private final Label hovered = Widgets.label("", "muted", "small");
    private final Label modelled = Widgets.badge("model", "warning");
    private final BooleanProperty packetsOnly = new SimpleBooleanProperty();
    private final BooleanProperty oneConnection = new SimpleBooleanProperty();
    private final EmptyPane body;
    private final BorderPane root;
    private final Glide glide = new Glide(this::redraw);

    private Moment moment;
    private Ladder ladder = Ladder.EMPTY;
    private Ladder.Filter filter = new Ladder.Filter(false, null);
    private @Nullable Timeline loadedFrom;
    private long end;
    private double scroll;
    private double rowHeight = 22;
    private boolean keepingToCursor = true;

    public SequenceView(Workbench workbench) {
        this.workbench = workbench;
        moment = workbench.session().moment();
        loads = workbench.tasks().latest();
        Widgets.setShown(modelled, false);
        Widgets.tip(modelled, modelled::getAccessibleHelp);
        pane.setId("ladder");
        pane.setFocusTraversable(true);
        pane.setOnScroll(this::wheel);
        pane.setOnMouseClicked(this::click);
        pane.setOnMouseMoved(mouse -> hovered.setText(rungAt(mouse.getX(), mouse.getY())
                .map(rung -> describe(rung.event()))
                .orElse("")));
        pane.setOnMouseExited(_ -> hovered.setText(""));
        pane.setOnKeyPressed(this::key);
        pane.heightProperty().subscribe(() -> workbench.tasks().later(0, this::settle));

        var clicked = new AtomicReference<Optional<Rung>>(Optional.empty());
        pane.addEventFilter(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                request -> clicked.set(
                        request.isKeyboardTrigger()
                                ? ladder.rungOf(moment.index())
                                : rungAt(request.getX(), request.getY())));
        Menus.onContext(
                pane, () -> clicked.get().map(rung -> menu(rung.event())).orElse(List.of()));
        packetsOnly.subscribe(this::refilter);
        oneConnection.subscribe(this::refilter);

        body = new EmptyPane(Codicons.ARROW_BOTH, new BorderPane(pane, null, bar, null, null));
        HBox tools = Widgets.bar(
                modelled,
                hovered,
                Widgets.spacer(),
                Widgets.iconToggle(Codicons.ARROW_BOTH, "Only packets and timers", packetsOnly),
                Widgets.iconToggle(Codicons.FILTER, "Only the selected QP's connection", oneConnection),
                Widgets.iconButton(Codicons.ZOOM_OUT, "More rows", () -> zoom(1 / 1.4)),
                Widgets.iconButton(Codicons.ZOOM_IN, "Taller rows", () -> zoom(1.4)));
        root = new BorderPane(body, null, null, Widgets.styled(tools, "bottom"), null);
        root.setMinSize(0, 0);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public Optional<Picture> picture() {
        return body.isEmpty() ? Optional.empty() : Optional.of(drawing().slide(pane.picture(), extent()));
    }

    @Override
    public void show(Moment next) {
        Moment last = moment;
        moment = next;
        keepingToCursor |= next.index() != last.index();
        if (oneConnection.get()
                && next.selection() instanceof Selection.OfObject(ObjectId id)
                && id.kind() == ObjectKind.QP
                && !id.equals(filter.only())) {
            refilter();
        }
        long lastEnd = end;
        // The rows of a hidden future are loaded too, so that a packet in flight keeps to one straight line.
        end = futureHidden() ? next.timeline().end() : next.end();
        boolean stale = !next.timeline().equals(loadedFrom) || (end > ladder.to() && ladder.to() >= lastEnd);
        boolean outside = next.index() < ladder.from() || next.index() >= ladder.to();
        if (stale || (keepingToCursor && outside)) {
            load(keepingToCursor ? next.index() : topIndex(), false);
        } else {
            if (next.index() != last.index()) {
                glide.to(ladder.positionOf(next.index()), Stepper.of(workbench).glideTo(next.index()));
            }
            settle();
        }
    }

    private boolean futureHidden() {
        return workbench.session().futureHiddenProperty().get();
    }

    /** The rows that can be scrolled over. */
    private double extent() {
        return futureHidden() ? Math.min(ladder.height(), ladder.positionOf(moment.index()) + 2) : ladder.height();
    }

    private void refilter() {
        ObjectId qp = oneConnection.get()
                ? moment.nearest(ObjectKind.QP).map(ObjectState::id).orElse(null)
                : null;
        filter = new Ladder.Filter(packetsOnly.get(), qp);
        keepingToCursor = true;
        load(moment.index(), false);
    }

    /** Loads the rows around an index, and either puts that at the top or leaves what is in sight where it is. */
    private void load(long index, boolean toTop) {
        Moment asked = moment;
        Ladder.Filter wanted = filter;
        long loadedEnd = end;
        int count = SPARE_ROWS + (int) (2 * rowsInSight());
        loads.request(
                progress -> Ladder.around(asked.timeline(), asked.state(), index, loadedEnd, count, wanted, progress),
                loaded -> {
                    long top = topIndex();
                    boolean overlaps = !ladder.rungs().isEmpty() && top >= loaded.from() && top < loaded.to();
                    double shift = loaded.positionOf(top) - ladder.positionOf(top);
                    scroll = toTop
                            ? loaded.positionOf(index) - 0.5
                            : overlaps ? scroll + shift : loaded.positionOf(index) - rowsInSight() / 2;
                    ladder = loaded;
                    modelled.setAccessibleHelp(loaded.modelNote().orElse(""));
                    Widgets.setShown(modelled, loaded.modelNote().isPresent());
                    loadedFrom = asked.timeline();
                    glide.shift(shift);
                    glide.to(
                            ladder.positionOf(moment.index()),
                            overlaps && !toTop ? Stepper.of(workbench).glideTo(moment.index()) : Duration.ZERO);
                    place();
                });
    }

    /** Draws, and loads more if the edge of what is loaded is near. */
    private void settle() {
        place();
        double spare = SPARE_ROWS / 2.0;
        boolean full = ladder.rungs().size() >= SPARE_ROWS;
        boolean nearTop = scroll < spare && ladder.from() > moment.first();
        boolean nearBottom = scroll + rowsInSight() > ladder.height() - spare && ladder.to() < end;
        if (full && (nearTop || nearBottom)) {
            load(topIndex(), false);
        }
    }

    private void place() {
        double rows = rowsInSight();
        if (keepingToCursor) {
            double at = ladder.positionOf(moment.index());
            double edge = Math.min(3, rows / 3);
            scroll = Math.clamp(scroll, at + edge - rows, at - edge);
        }
        scroll = Math.clamp(scroll, -0.3, Math.max(-0.3, extent() + 1 - rows));
        if (ladder.rungs().isEmpty() && moment.status().growing()) {
            body.showEmpty("No packets yet", "Packets, completions and state changes appear here as they happen.");
        } else if (ladder.rungs().isEmpty()
                && ladder.from() <= moment.first()
                && ladder.to() >= moment.timeline().end()) {
            body.showEmpty(
                    "No packets to show", "Open a scenario or a packet capture to see its packets, losses and timers.");
        } else {
            body.showContent();
        }
        placeBar();
        Event event = moment.event();
        pane.setAccessibleText("Sequence diagram" + (event == null ? "" : ", at " + describe(event)));
        redraw();
    }

    private void placeBar() {

        boolean atTop = scroll <= 0 && ladder.from() <= moment.first();
        boolean atBottom = scroll + rowsInSight() >= extent() + 0.5 && ladder.to() >= end;
        long top = atTop ? moment.first() : topIndex();
        long bottom = atBottom
                ? end
                : ladder.rungAt(scroll + rowsInSight())
                        .map(rung -> rung.event().index())
                        .orElse(ladder.to());
        bar.place(moment.first(), end, top, bottom);
        bar.setVisible(!(atTop && atBottom));
    }

    private void dragged(long index) {

        keepingToCursor = false;
        if (index >= ladder.from() && index < ladder.to()) {
            scroll = ladder.positionOf(index) - 0.5;
            settle();
        } else {
            load(index, true);
        }
    }

    private void redraw() {
        pane.setDrawing(drawing());
    }

    private LadderDrawing drawing() {
        // Rows that are loaded far from the cursor are all in its past, or all in its future.
        double now = moment.index() < ladder.from()
                ? -1e6
                : moment.index() >= ladder.to() && ladder.to() < end - SPARE_ROWS ? 1e6 : glide.position();
        return new LadderDrawing(ladder, scroll, rowHeight, now, !futureHidden());
    }

    private double rowsInSight() {
        return Math.max(1, (pane.drawingHeight() - LadderDrawing.HEADER) / rowHeight);
    }

    private long topIndex() {
        return ladder.rungAt(Math.max(0, scroll))
                .map(rung -> rung.event().index())
                .orElse(moment.index());
    }

    private Optional<Rung> rungAt(double x, double y) {
        return drawing()
                .rungAt(pane.at(x, y), pane.drawingWidth())
                .filter(rung -> rung.event().index() < moment.end());
    }

    private String describe(Event event) {
        return event.summary() + " · " + Looks.place(moment.timeline().source(), event);
    }

    private void zoom(double factor) {
        rowHeight = Math.clamp(rowHeight * factor, LOWEST_ROW, TALLEST_ROW);
        load(topIndex(), false);
    }

    private void wheel(ScrollEvent wheel) {
        if (wheel.isShortcutDown()) {
            zoom(Math.pow(1.005, wheel.getDeltaY()));
        } else {
            keepingToCursor = false;
            scroll -= wheel.getDeltaY() / rowHeight;
            settle();
        }
        wheel.consume();
    }

    private void click(MouseEvent click) {
        pane.requestFocus();
        if (click.getButton() == MouseButton.PRIMARY) {
            rungAt(click.getX(), click.getY())
                    .ifPresent(
                            rung -> workbench.session().showEvent(rung.event().index()));
        }
    }

    private void key(KeyEvent key) {
        int page = (int) rowsInSight();
        int row = ladder.rowAtOrBefore(moment.index());
        int between = ladder.rungOf(moment.index()).isPresent() ? 0 : 1;
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        switch (key.getCode()) {
            case UP -> goToRow(row - 1 + between);
            case DOWN -> goToRow(row + 1);
            case PAGE_UP -> goToRow(row - page);
            case PAGE_DOWN -> goToRow(row + page);
            case HOME -> workbench.session().moveTo(moment.first());
            case END -> workbench.session().moveTo(end - 1);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void goToRow(int row) {
        if (!ladder.rungs().isEmpty()) {
            workbench
                    .session()
                    .stepTo(ladder.rungs()
                            .get(Math.clamp(row, 0, ladder.rungs().size() - 1))
                            .event()
                            .index());
        }
    }

    private List<MenuItem> menu(Event event) {
        return Menus.grouped(List.of(
                Menus.items(Acting.of(workbench).offers(event)),
                List.of(
                        Menus.item("Go to this step", () -> workbench.session().showEvent(event.index())),
                        Menus.item("Why?", () -> Question.of(workbench).ask(event.index())),
                        Menus.item("Copy", () -> Widgets.copy(describe(event))))));
    }

    /** What is drawn now, for tests. */
    Ladder ladder() {
        return ladder;
    }
}
