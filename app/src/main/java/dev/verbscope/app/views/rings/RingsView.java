package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.timeline.Ring;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.codicons.Codicons;

/** The selected QP's queues and its peer's, as rings. Picking a slot opens it in Context. */
public final class RingsView implements View {
    private final Workbench workbench;
    private final RingsModel model = new RingsModel();
    private final RingsDrawing drawing = new RingsDrawing(model);
    private final DrawingPane canvas = new DrawingPane();
    private final Label facts = Widgets.label("", "small", "muted");
    private final Hyperlink openSlot = Widgets.styled(Widgets.link("", this::openFocused), "small");
    private final Label guessed = Widgets.paragraph("", "small");
    private final HBox guess;
    private final EmptyPane root;
    private double draggedFrom;

    public RingsView(Workbench workbench) {
        this.workbench = workbench;
        canvas.setDrawing(drawing);
        canvas.setFocusTraversable(true);
        canvas.setAccessibleHelp("Left and Right pick a slot, Up and Down a ring. Plus and minus zoom.");
        canvas.explain(point -> slotAt(point)
                .map(hit -> hit.ring().describe(hit.slot()))
                .or(() -> dialAt(point).map(ShownRing::facts))
                .orElse(""));
        canvas.setOnMousePressed(press -> {
            canvas.requestFocus();
            draggedFrom = press.getX();
        });
        canvas.setOnMouseDragged(this::drag);
        canvas.setOnMouseClicked(this::click);
        canvas.setOnScroll(this::scroll);
        canvas.setOnKeyPressed(this::press);
        Menus.onContext(
                canvas,
                () -> Menus.grouped(List.of(
                        List.of(
                                Menus.item("Show fewer slots", () -> zoom(2, focus())),
                                Menus.item("Show more slots", () -> zoom(0.5, focus())),
                                Menus.item("Show every slot", () -> zoom(1e-9, 0))),
                        Menus.items(workbench.commands().forSelection()))));
        Widgets.tip(facts, facts::getText);
        openSlot.setMinWidth(Region.USE_PREF_SIZE);
        Hyperlink change = Widgets.styled(Widgets.link("Change…", this::changeLayout), "small");
        change.setMinWidth(Region.USE_PREF_SIZE);
        guess = Widgets.styled(
                new HBox(Icons.of(Codicons.QUESTION, "warning"), guessed, Widgets.spacer(), change),
                "callout",
                "warning");
        var content = new BorderPane(canvas);
        content.setTop(guess);
        content.setBottom(Widgets.styled(
                Widgets.bar(
                        facts,
                        Widgets.spacer(),
                        openSlot,
                        Widgets.iconButton(Codicons.ZOOM_OUT, "Show more slots", () -> zoom(0.5, focus())),
                        Widgets.iconButton(Codicons.ZOOM_IN, "Show fewer slots", () -> zoom(2, focus())),
                        Widgets.iconButton(Codicons.SCREEN_FULL, "Show every slot", () -> zoom(1e-9, 0))),
                "bottom"));
        // In a low pane the dials need the bar's room. Its facts are then in the tips, and its zoom in the menu.
        content.heightProperty()
                .subscribe(height -> Widgets.setShown(
                        content.getBottom(),
                        height.doubleValue() >= 270 * Appearance.zoom().get()));
        root = new EmptyPane(Codicons.SYNC, content);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        model.show(moment);
        List<String> unread = model.takeUnreadLayouts();
        if (!unread.isEmpty()) {
            workbench
                    .tasks()
                    .run(
                            "",
                            _ -> unread.stream()
                                    .flatMap(id -> Catalog.standard().find(id).stream())
                                    .toList(),
                            read -> {
                                read.forEach(model::addLayout);
                                refresh();
                            });
        }
        if (model.current().isPresent()) {
            root.showContent();
            refresh();
        } else {
            root.showEmpty(
                    "No rings here",
                    "A simulated QP's queues appear here, as do a live rxe QP's on request, and a dump opened as a ring.",
                    workbench.commands().forSelection().stream()
                            .filter(command -> command.id().equals("request")
                                    && command.title().contains("ring"))
                            .map(command -> Widgets.link(command.title(), command::run))
                            .toArray(Node[]::new));
        }
    }

    @Override
    public Optional<Picture> picture() {
        return model.current().map(_ -> {
            Picture shown = canvas.picture();
            return new Picture(
                    new RingsDrawing(model),
                    Math.max(shown.width(), 720),
                    Math.max(shown.height(), 480),
                    shown.palette());
        });
    }

    /** Where a slot's cell is in the dial, on the screen. */
    Point2D locate(ShownRing.Key ring, int slot) {
        RingDial dial = drawing.dials().stream()
                .filter(each -> each.shown().key().equals(ring))
                .findFirst()
                .orElseThrow();
        return canvas.localToScreen(dial.centreOf(slot).multiply(canvas.scale()));
    }

    RingsModel model() {
        return model;
    }

    private void refresh() {
        model.current().ifPresent(ring -> {
            facts.setText(ring.facts());
            Widgets.setShown(guess, ring.ring().guessed());
            guessed.setText("The layout, " + ring.ring().layout() + ", is a guess.");
            OptionalInt slot = model.slot();
            Widgets.setShown(openSlot, slot.isPresent());
            openSlot.setText("Open slot " + slot.orElse(0));
            canvas.setAccessibleText(slot.isPresent() ? ring.describe(slot.getAsInt()) : ring.facts());
        });
        canvas.redraw();
    }

    private record Hit(ShownRing ring, int slot) {}

    private Optional<Hit> slotAt(Point2D point) {
        return Stream.concat(
                        drawing.strip().stream().flatMap(strip -> hit(strip.shown(), strip.slotAt(point))),
                        drawing.dials().stream().flatMap(dial -> hit(dial.shown(), dial.slotAt(point))))
                .findFirst();
    }

    private static Stream<Hit> hit(ShownRing ring, OptionalInt slot) {
        return slot.stream().mapToObj(at -> new Hit(ring, at));
    }

    private void click(MouseEvent click) {
        if (click.getButton() != MouseButton.PRIMARY || !click.isStillSincePress()) {
            return;
        }
        Point2D point = canvas.at(click.getX(), click.getY());
        // One click leaves the views as they stand, since Context may share this one's place.
        Consumer<Hit> action = click.getClickCount() > 1 ? this::open : hit -> select(hit.ring(), hit.slot());
        slotAt(point).ifPresentOrElse(action, () -> chooseDial(point));
    }

    private Optional<ShownRing> dialAt(Point2D point) {
        return drawing.dials().stream()
                .filter(dial -> dial.contains(point))
                .map(RingDial::shown)
                .findFirst();
    }

    private void chooseDial(Point2D point) {
        dialAt(point).ifPresent(model::choose);
        refresh();
    }

    private void changeLayout() {
        select(model.current().orElseThrow(), focus());
        workbench.commands().run("context.ring");
    }

    private void openFocused() {
        open(new Hit(model.current().orElseThrow(), focus()));
    }

    private void open(Hit hit) {
        select(hit.ring(), hit.slot());
        workbench.reveal("context");
    }

    private void select(ShownRing ring, int slot) {
        model.choose(ring);
        int wrapped = Math.floorMod(slot, ring.ring().slots());
        workbench
                .session()
                .select(new Selection.OfSlot(ring.key().owner(), ring.key().name(), wrapped));
        refresh();
    }

    private void drag(MouseEvent drag) {
        drawing.strip().ifPresent(strip -> {
            double cell = strip.cell() * canvas.scale();
            int slots = (int) ((draggedFrom - drag.getX()) / cell);
            draggedFrom -= slots * cell;
            pan(slots);
        });
    }

    private void scroll(ScrollEvent scroll) {
        Point2D point = canvas.at(scroll.getX(), scroll.getY());
        if (Math.abs(scroll.getDeltaX()) > Math.abs(scroll.getDeltaY())) {
            pan((scroll.getDeltaX() > 0 ? -1 : 1) * Math.max(1, model.window().count() / 16));
        } else if (scroll.getDeltaY() != 0) {
            chooseDial(point);
            zoom(
                    Math.pow(1.01, scroll.getDeltaY()),
                    slotAt(point).map(Hit::slot).orElseGet(this::focus));
        }
        scroll.consume();
    }

    private void press(KeyEvent key) {
        ShownRing ring = model.current().orElse(null);
        if (ring == null || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        int at = focus();
        switch (key.getCode()) {
            case LEFT -> select(ring, at - 1);
            case RIGHT ->
                select(
                        ring,
                        at + (model.slot().isPresent() ? ring.ring().spanOf(at).slotsPerEntry() : 0));
            case PAGE_UP -> select(ring, at - model.window().count());
            case PAGE_DOWN -> select(ring, at + model.window().count());
            case HOME -> select(ring, 0);
            case END -> select(ring, -1);
            case P -> select(ring, ring.index(Ring.PRODUCER).orElse(at));
            case C -> select(ring, ring.index(Ring.CONSUMER).orElse(at));
            case UP -> turn(ring, -1);
            case DOWN -> turn(ring, 1);
            case PLUS, ADD, EQUALS -> zoom(2, at);
            case MINUS, SUBTRACT -> zoom(0.5, at);
            case ENTER, SPACE -> openFocused();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void turn(ShownRing from, int by) {
        List<ShownRing> rings = model.bothEnds();
        model.choose(rings.get(
                Math.floorMod(rings.stream().map(ShownRing::key).toList().indexOf(from.key()) + by, rings.size())));
        refresh();
    }

    /** The slot that keys and zooming start from. */
    private int focus() {
        return model.slot()
                .orElse(model.current()
                        .orElseThrow()
                        .index(Ring.CONSUMER)
                        .orElse(model.window().first()));
    }

    private void pan(int slots) {
        model.setWindow(model.window().moved(slots));
        refresh();
    }

    private void zoom(double factor, int slot) {
        model.setWindow(model.window().zoomed(factor, slot));
        refresh();
    }
}
