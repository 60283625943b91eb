package dev.verbscope.app.views.sequence;

import dev.verbscope.app.debugger.Acting;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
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
import org.kordamp.ikonli.codicons.Codicons;

/** The ladder of packets, with its buttons, its keys and its menu. */
public final class SequenceView implements View {
    private final Workbench workbench;
    private final DrawingPane pane = new DrawingPane();
    private final Viewport viewport;
    private final Label hovered = Widgets.label("", "muted", "small");
    private final Label modelled = Widgets.badge("model", "warning");
    private final BooleanProperty packetsOnly = new SimpleBooleanProperty();
    private final BooleanProperty oneConnection = new SimpleBooleanProperty();
    private final EmptyPane body;
    private final BorderPane root;
    private Moment moment;

    public SequenceView(Workbench workbench) {
        this.workbench = workbench;
        moment = workbench.session().moment();
        viewport = new Viewport(workbench, pane, this::explain);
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

        var clicked = new AtomicReference<Optional<Rung>>(Optional.empty());
        pane.addEventFilter(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                request -> clicked.set(
                        request.isKeyboardTrigger()
                                ? viewport.ladder().rungOf(moment.index())
                                : rungAt(request.getX(), request.getY())));
        Menus.onContext(
                pane, () -> clicked.get().map(rung -> menu(rung.event())).orElse(List.of()));
        Runnable refilter = () -> viewport.refilter(wantedFilter());
        packetsOnly.subscribe(refilter);
        oneConnection.subscribe(refilter);

        body = new EmptyPane(Codicons.ARROW_BOTH, new BorderPane(pane, null, viewport.bar(), null, null));
        HBox tools = Widgets.bar(
                modelled,
                hovered,
                Widgets.spacer(),
                Widgets.iconToggle(Codicons.ARROW_BOTH, "Only packets and timers", packetsOnly),
                Widgets.iconToggle(Codicons.FILTER, "Only the selected QP's connection", oneConnection),
                Widgets.iconButton(Codicons.ZOOM_OUT, "More rows", () -> viewport.zoom(1 / 1.4)),
                Widgets.iconButton(Codicons.ZOOM_IN, "Taller rows", () -> viewport.zoom(1.4)));
        root = new BorderPane(body, null, null, Widgets.styled(tools, "bottom"), null);
        root.setMinSize(0, 0);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public Optional<Picture> picture() {
        return body.isEmpty()
                ? Optional.empty()
                : Optional.of(viewport.drawing().slide(pane.picture(), viewport.extent()));
    }

    @Override
    public void show(Moment next) {
        moment = next;
        boolean otherQp = oneConnection.get()
                && next.selection() instanceof Selection.OfObject(ObjectId id)
                && id.kind() == ObjectKind.QP
                && !id.equals(viewport.filter().only());
        viewport.show(next);
        if (otherQp) {
            viewport.refilter(wantedFilter());
        }
    }

    private Ladder.Filter wantedFilter() {
        ObjectId qp = oneConnection.get()
                ? moment.nearest(ObjectKind.QP).map(ObjectState::id).orElse(null)
                : null;
        return new Ladder.Filter(packetsOnly.get(), qp);
    }

    /** Says in words what the rows are, or why there are none. */
    private void explain() {
        Ladder ladder = viewport.ladder();
        modelled.setAccessibleHelp(ladder.modelNote().orElse(""));
        Widgets.setShown(modelled, ladder.modelNote().isPresent());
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
        Event event = moment.event();
        pane.setAccessibleText("Sequence diagram" + (event == null ? "" : ", at " + describe(event)));
    }

    private Optional<Rung> rungAt(double x, double y) {
        return viewport.drawing()
                .rungAt(pane.at(x, y), pane.drawingWidth())
                .filter(rung -> rung.event().index() < moment.end());
    }

    private String describe(Event event) {
        return event.summary() + " · " + Looks.place(moment.timeline().source(), event);
    }

    private void wheel(ScrollEvent wheel) {
        if (wheel.isShortcutDown()) {
            viewport.zoom(Math.pow(1.005, wheel.getDeltaY()));
        } else {
            viewport.scrollBy(wheel.getDeltaY());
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
        Ladder ladder = viewport.ladder();
        int page = (int) viewport.rowsInSight();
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
            case END -> workbench.session().moveTo(viewport.end() - 1);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void goToRow(int row) {
        Ladder ladder = viewport.ladder();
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
        return viewport.ladder();
    }
}
