package dev.verbscope.app.views.memory;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.RowsPane;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** A memory region's bytes. The last write is shaded, and the bytes that the step changed are underlined. */
public final class MemoryView implements View {
    private static final int LARGEST_COPY = 16 << 20;
    private static final int MOST_LISTED = 40;

    private final Workbench workbench;
    private final MemoryModel model = new MemoryModel();
    private final RowsPane rows = new RowsPane(MemoryDrawing.ROW, MemoryDrawing.HEADING);
    private final MemoryDrawing drawing = new MemoryDrawing(model, rows);
    private final Chooser regions = new Chooser("Memory region", this::regionItems);
    private final FilterField goTo = new FilterField("Go to address or offset");
    private final Label picked = Widgets.label("", "small", "muted");
    private final Label unwritten = Widgets.label("No write so far", "small", "muted");
    private final Hyperlink write;
    private final EmptyPane root;
    private final Latest searches;
    private @Nullable Moment shown;
    private int bytesPerRow = 16;
    private long anchor;
    private long caret;
    private boolean draggingBar;

    public MemoryView(Workbench workbench) {
        this.workbench = workbench;
        searches = workbench.tasks().latest("Looking for the last write");
        write = Widgets.styled(
                Widgets.link(
                        "",
                        () -> model.write()
                                .ifPresent(event -> workbench.session().showEvent(event.index()))),
                "small");
        DrawingPane canvas = rows.canvas();
        canvas.setDrawing(drawing);
        canvas.setAccessibleHelp("The arrow keys pick a byte, and with Shift a range.");
        canvas.widthProperty().subscribe(this::reflow);
        canvas.setOnMousePressed(press -> {
            draggingBar = canvas.at(0, press.getY()).getY() < MemoryDrawing.HEADING;
            point(press, press.isShiftDown());
        });
        canvas.setOnMouseDragged(drag -> point(drag, true));
        canvas.setOnKeyPressed(this::press);
        Menus.onContext(
                canvas,
                () -> Menus.grouped(List.of(
                        model.picked().length() > 0 ? List.of(Menus.item("Copy as hex", this::copy)) : List.of(),
                        Menus.items(workbench.commands().forSelection()))));
        goTo.setOnAction(_ -> jump());
        goTo.textProperty().subscribe(() -> goTo.setProblem(""));
        goTo.setMaxWidth(240);
        var content = new BorderPane(rows);
        content.setTop(Widgets.bar(regions, goTo));
        content.setBottom(Widgets.styled(Widgets.bar(write, unwritten, Widgets.spacer(), picked), "bottom"));
        root = new EmptyPane(Codicons.DATABASE, content);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        if (moment.samePlace(shown)) {
            return;
        }
        boolean search = shown == null
                || shown.index() != moment.index()
                || !shown.timeline().equals(moment.timeline())
                || !Objects.equals(
                        shown.selection().object(), moment.selection().object());
        shown = moment;
        draw(moment, Optional.empty());
        if (search && model.region().isPresent()) {
            searches.replace(progress -> MemoryModel.lastWrite(moment, progress), this::showWrite);
        }
    }

    private void draw(Moment moment, Optional<ObjectId> written) {
        Optional<ObjectId> was = model.region().map(MemoryModel.Shown::id);
        model.show(moment, written);
        MemoryModel.Shown region = model.region().orElse(null);
        if (region == null || region.bytes().length() == 0) {

            root.showEmpty(
                    region == null
                            ? "No memory region here"
                            : "The bytes of " + region.id().label() + " are not known",
                    "A region's bytes appear here when a scenario runs. A capture, a log or a watched host does not have them.");
            return;
        }
        root.showContent();
        regions.setText(region.name() + " · " + Quantities.bytes(region.length()));
        reflow();
        boolean other = !was.equals(Optional.of(region.id()));
        if (other) {
            rows.scrollTo(0);
        }
        MemoryModel.Range range = model.picked();
        if (range.length() > 0) {
            if (range.from() != Math.min(anchor, caret) || range.to() != Math.max(anchor, caret) + 1) {
                anchor = range.to() - 1;
                caret = range.from();
            }
            rows.reveal(caret / bytesPerRow);
        }
        describe();
    }

    /** Where a byte is on the screen. */
    Point2D locate(long offset) {
        return rows.canvas()
                .localToScreen(drawing.centreOf(offset).multiply(rows.canvas().scale()));
    }

    private void showWrite(Optional<Event> event) {
        draw(Objects.requireNonNull(shown), event.map(Event::subject));
        boolean fresh = !event.equals(model.write());
        model.setWrite(event.orElse(null));
        if (fresh && event.isPresent() && model.picked().length() == 0) {
            rows.reveal(model.written().from() / bytesPerRow);
        }
        describe();
    }

    private void describe() {
        Widgets.setShown(write, model.write().isPresent());
        Widgets.setShown(unwritten, model.write().isEmpty());
        write.setText(model.write()
                .map(event -> "Last write: " + Words.count(model.written().length(), "byte") + " at offset "
                        + Quantities.grouped(model.written().from()) + ", step "
                        + Quantities.grouped(event.index() + 1))
                .orElse(""));
        picked.setText(model.describePicked());
        rows.canvas().setAccessibleText("Bytes of " + regions.getText() + ". " + picked.getText());
        rows.canvas().redraw();
    }

    /** Keeps the top byte in sight when the number of bytes in a row changes. */
    private void reflow() {
        long top = rows.firstRow() * bytesPerRow;
        bytesPerRow = drawing.bytesPerRow();
        rows.setRows(Math.ceilDiv(model.region().map(MemoryModel.Shown::length).orElse(0L), bytesPerRow));
        rows.scrollTo(top / bytesPerRow);
    }

    private List<MenuItem> regionItems() {
        return workbench.session().moment().state().all(ObjectKind.MR).stream()
                .limit(MOST_LISTED)
                .map(region -> Menus.item(
                        MemoryModel.nameOf(region), () -> workbench.session().select(region.id())))
                .toList();
    }

    private void point(MouseEvent mouse, boolean extend) {
        if (mouse.getButton() == MouseButton.PRIMARY) {
            long offset = drawing.offsetAt(rows.canvas().at(mouse.getX(), mouse.getY()), draggingBar);
            if (draggingBar) {
                rows.scrollTo(offset / bytesPerRow);
            } else {
                pick(offset, extend);
            }
        }
    }

    private void press(KeyEvent key) {
        if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
            copy();
            key.consume();
        }
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        long page = (long) rows.visibleRows() * bytesPerRow;
        long from = model.picked().length() > 0 ? caret : rows.firstRow() * bytesPerRow;
        switch (key.getCode()) {
            case LEFT -> pick(from - 1, key.isShiftDown());
            case RIGHT -> pick(from + 1, key.isShiftDown());
            case UP -> pick(from - bytesPerRow, key.isShiftDown());
            case DOWN -> pick(from + bytesPerRow, key.isShiftDown());
            case PAGE_UP -> pick(from - page, key.isShiftDown());
            case PAGE_DOWN -> pick(from + page, key.isShiftDown());
            case HOME -> pick(0, key.isShiftDown());
            case END -> pick(Long.MAX_VALUE, key.isShiftDown());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void pick(long offset, boolean extend) {
        MemoryModel.Shown region = model.region().orElseThrow();
        caret = Math.clamp(offset, 0, region.length() - 1);
        anchor = extend && model.picked().length() > 0 ? anchor : caret;
        long from = Math.min(anchor, caret);
        workbench
                .session()
                .select(new Selection.OfMemory(region.id(), region.address() + from, Math.abs(caret - anchor) + 1));
        rows.reveal(caret / bytesPerRow);
    }

    private void jump() {
        try {
            pick(model.offsetOf(goTo.getText()), false);
            rows.canvas().requestFocus();
        } catch (InputException e) {
            goTo.setProblem(e.reason());
            picked.setText(e.reason());
        }
    }

    private void copy() {
        MemoryModel.Range range = model.picked();
        MemoryModel.Shown region = model.region().orElseThrow();
        if (range.length() > LARGEST_COPY) {
            workbench.notices().warn("At most " + Quantities.bytes(LARGEST_COPY) + " can be copied at once.");
        } else if (range.to() > region.bytes().length()
                || !region.bytes()
                        .slice((int) range.from(), (int) range.length())
                        .complete()) {
            workbench.notices().warn("Some of those bytes are not known, so nothing was copied.");
        } else if (range.length() > 0) {
            Widgets.copy(region.bytes()
                    .slice((int) range.from(), (int) range.length())
                    .hex());
        }
    }
}
