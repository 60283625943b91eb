package dev.verbscope.app.views.qpstate;

import dev.verbscope.app.debugger.Acting;
import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.debugger.Looks;
import dev.verbscope.app.debugger.Question;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Reading;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Standing;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transition;
import dev.verbscope.model.verbs.Transitions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** The selected QP, or the one nearest to the selection, with a switch to its peer. */
public final class QpStateView implements View {
    /** All that the words depend on. They are made again only when this changes. */
    private record Wording(
            ObjectId qp,
            @Nullable Value state,
            Optional<String> hardwareState,
            List<Event> trail,
            @Nullable Edge picked,
            boolean canAct) {}

    private final Workbench workbench;
    private final Latest trails;
    private final Ends ends;
    private final Label kind = Widgets.whole(Widgets.label("", "muted", "small"));
    private final DrawingPane diagram = new DrawingPane();
    private final DrawingPane strip = new DrawingPane();
    private final StateWords status;
    private final Label stale = Widgets.paragraph("", "callout", "warning", "small");
    private final VBox alarm = new VBox();
    private final VBox details = Widgets.styled(new VBox(), "section");
    private final Label psns = Widgets.paragraph("", "muted", "small");
    private final VBox psnSection = Widgets.styled(
            new VBox(new HBox(8, Widgets.whole(Widgets.label("PSN window", "heading")), psns)), "section");
    private final EmptyPane root;

    private @Nullable ObjectState qp;
    /** Of both ends, since a step often moves the selection from one to the other. */
    private Map<ObjectId, Trail> bothTrails = Map.of();

    private @Nullable Trail trail;
    private @Nullable Edge picked;
    private @Nullable Wording wording;
    private StateDrawing drawing = new StateDrawing(QpType.RC, null, false, List.of(), null, null);

    public QpStateView(Workbench workbench) {
        this.workbench = workbench;
        ends = new Ends(workbench);
        status = new StateWords(workbench);
        trails = workbench.tasks().latest();
        diagram.setId("state-diagram");
        strip.setId("psn-window");
        diagram.setFocusTraversable(true);
        diagram.setStyle(heightInEm(StateMap.HEIGHT));
        strip.setStyle(heightInEm(PsnWindow.HEIGHT));
        diagram.setOnMouseClicked(this::click);
        diagram.setOnMouseMoved(mouse -> diagram.setCursor(edgeAt(mouse).isPresent() ? Cursor.HAND : Cursor.DEFAULT));
        diagram.setOnKeyPressed(this::key);
        Menus.onContext(diagram, this::menu);
        var scroll = new Scroller(new VBox(stale, diagram, alarm, status, psnSection, strip, details));
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        Node bar = Widgets.bar(
                ends, Widgets.spacer(), kind, Widgets.menuButton(Codicons.ELLIPSIS, "Transitions", this::menu));
        root = DebuggerSheet.dressed(new EmptyPane(Codicons.MILESTONE, new BorderPane(scroll, bar, null, null, null)));
    }

    private static String heightInEm(double pixels) {
        double em = pixels / Fonts.SIZE;
        return "-fx-min-height: " + em + "em; -fx-pref-height: " + em + "em;";
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public Optional<Picture> picture() {
        return root.isEmpty() ? Optional.empty() : Optional.of(diagram.picture());
    }

    @Override
    public void show(Moment moment) {
        ObjectState shown = moment.nearest(ObjectKind.QP).orElse(null);
        if (shown == null) {
            qp = null;
            root.showEmpty("No QP at this step", "A QP's states, and what each transition needs, appear here.");
            return;
        }
        Map<ObjectId, Trail> earlier = bothTrails;
        trails.request(
                progress -> Stream.concat(Stream.of(shown.id()), shown.attributes().link(Keys.PEER).stream())
                        .distinct()
                        .collect(Collectors.toMap(
                                id -> id,
                                id -> Trail.find(moment.timeline(), id, moment.index(), earlier.get(id), progress))),
                both -> {
                    Trail known = trail;
                    Trail found = Objects.requireNonNull(both.get(shown.id()));
                    bothTrails = both;
                    if (known == null
                            || !known.qp().equals(found.qp())
                            || !known.latest().equals(found.latest())) {
                        picked = null;
                    }
                    qp = shown;
                    trail = found;
                    root.showContent();
                    ends.show(shown, moment.state());
                    stale.setText(Standing.whyStale(shown.id(), moment.state()).orElse(""));
                    Widgets.setShown(stale, !stale.getText().isEmpty());
                    showPsns(shown, moment.state());
                    refresh();
                });
    }

    private void showPsns(ObjectState shown, State state) {
        Values own = shown.attributes();
        Optional<PsnWindow> window = PsnWindow.ofConnection(shown, state, bothTrails);
        window.ifPresent(strip::setDrawing);
        String plain = Stream.of(Keys.SQ_PSN, Keys.RQ_PSN)
                .filter(_ -> Edge.state(own, Keys.STATE)
                        .filter(now -> now.before(QpState.RTR))
                        .isEmpty())
                .flatMap(key -> Stream.ofNullable(own.get(key)).map(value -> key + " " + Reading.of(value)))
                .collect(Collectors.joining(", "));
        psns.setText(window.map(PsnWindow::summary).orElse(plain));
        strip.setAccessibleText(psns.getText() + ", " + plain);
        Widgets.setShown(strip, window.isPresent());
        Widgets.setShown(psnSection, !psns.getText().isEmpty());
    }

    private void refresh() {
        if (qp == null || trail == null) {
            return;
        }
        Values own = qp.attributes();
        String typeName = own.text(Keys.TYPE).orElse("");
        Optional<QpType> known = typeOf(typeName);
        QpType type = known.orElse(QpType.RC);
        QpState current = Edge.state(own, Keys.STATE).orElse(null);
        Edge refused = trail.refusal().flatMap(Edge::of).orElse(null);
        Edge edge = picked != null ? picked : refused != null ? refused : usualEdge(current, trail);
        drawing = new StateDrawing(
                type, current, own.get(Keys.STATE) instanceof Value.Inferred, trail.path(), refused, edge);
        diagram.setDrawing(drawing);
        diagram.setAccessibleText("State diagram of " + Looks.name(qp.id()) + ", in "
                + own.text(Keys.STATE).orElse("an unknown state") + ". Edge " + edge);
        kind.setText(typeName);

        var next = new Wording(
                qp.id(), own.get(Keys.STATE), own.text(Keys.HARDWARE_STATE), trail.events(), edge, canModify());
        if (!next.equals(wording)) {
            wording = next;
            alarm.getChildren()
                    .setAll(trail.refusal().map(event -> EdgeCard.refusal(event, type)).stream()
                            .toList());
            status.show(qp, trail, current);
            details.getChildren().setAll(edgeTitle(edge, current));
            details.getChildren().addAll(EdgeCard.attributes(edge, type, own));
            if (known.isEmpty()) {
                details.getChildren()
                        .add(Widgets.paragraph(
                                "These are the rules of RC; "
                                        + (typeName.isEmpty()
                                                ? "this QP's type is not known."
                                                : "those of " + typeName + " differ."),
                                "warning",
                                "small"));
            }
        }
    }

    private static Optional<QpType> typeOf(String name) {
        return QpType.PLAYABLE.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    /** The next step up while the QP is being connected, and after that the move that it last made. */
    private static Edge usualEdge(@Nullable QpState current, Trail trail) {
        if (current != null && current.before(QpState.RTS)) {
            return new Edge(current, QpState.values()[current.ordinal() + 1]);
        }
        return trail.path().isEmpty()
                ? new Edge(QpState.RTR, QpState.RTS)
                : trail.path().getLast();
    }

    private Node edgeTitle(Edge edge, @Nullable QpState current) {
        var title = Widgets.styled(new HBox(Widgets.label(edge.toString(), "heading"), Widgets.spacer()), "row");
        if (canModify() && edge.from() == current) {
            title.getChildren()
                    .add(Widgets.styled(
                            Widgets.link("Modify to " + edge.to() + "…", () -> modify(edge.to())), "small"));
        }
        return title;
    }

    private boolean canModify() {
        return Acting.of(workbench).possible();
    }

    private void modify(QpState target) {
        if (qp != null && canModify()) {
            ModifyForm.ask(workbench, qp, drawing.type(), target);
        }
    }

    private Optional<Edge> edgeAt(MouseEvent mouse) {
        var map = new StateMap(diagram.drawingWidth());
        Point2D point = diagram.at(mouse.getX(), mouse.getY());
        QpState current = drawing.current();
        // A state stands for the move to it.
        return map.stateAt(point)
                .map(state -> new Edge(current == null ? state : current, state))
                .or(() -> map.edgeAt(point, drawing.edges()));
    }

    private void click(MouseEvent click) {
        diagram.requestFocus();
        if (click.getButton() == MouseButton.PRIMARY) {
            edgeAt(click).ifPresent(edge -> {
                pick(edge);
                if (click.getClickCount() == 2 && edge.from() == drawing.current()) {
                    modify(edge.to());
                }
            });
        }
    }

    private void key(KeyEvent key) {
        List<Edge> edges = Transitions.of(drawing.type()).stream()
                .map(each -> new Edge(each.from(), each.to()))
                .toList();
        Edge now = drawing.picked();
        if (key.isAltDown() || now == null) {
            return;
        }
        switch (key.getCode()) {
            case RIGHT -> pick(edges.get(Math.floorMod(edges.indexOf(now) + 1, edges.size())));
            case LEFT -> pick(edges.get(Math.floorMod(edges.indexOf(now) - 1, edges.size())));
            case ENTER -> modify(now.to());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void pick(Edge edge) {
        picked = edge;
        refresh();
    }

    private List<MenuItem> menu() {
        var edges = new Menu("Show a transition");
        for (Transition each : Transitions.of(drawing.type())) {
            var edge = new Edge(each.from(), each.to());
            edges.getItems().add(Menus.item(edge.toString(), () -> pick(edge)));
        }
        List<MenuItem> calls = Transitions.of(drawing.type()).stream()
                .filter(each -> canModify() && each.from() == drawing.current())
                .map(each -> Menus.item("Modify to " + each.to() + "…", () -> modify(each.to())))
                .toList();
        ObjectState shown = qp;
        List<MenuItem> why = shown == null
                ? List.of()
                : List.of(Menus.item(
                        "Why this state?", () -> Question.of(workbench).askAboutState(shown.id())));
        return Menus.grouped(List.of(calls, List.of(edges), why));
    }

    /** What is drawn now, for tests. */
    StateDrawing drawing() {
        return drawing;
    }
}
