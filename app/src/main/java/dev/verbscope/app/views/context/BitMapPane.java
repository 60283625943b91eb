package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.drawing.RowsPane;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Scrolls the bit map. A click picks a field, and a double click or Space flips a bit. */
final class BitMapPane {
    private static final double PICTURE_WIDTH = 1100;

    private final ContextModel model;
    private final RowsPane rows = new RowsPane(BitMap.ROW, BitMap.HEADING);
    private final DrawingPane canvas = rows.canvas();

    /** The bit that the keys move. */
    private int cursor;

    private String layout = "";

    BitMapPane(ContextModel model) {
        this.model = model;
        canvas.setId("bit-map");
        canvas.setAccessibleText("Bit map");
        canvas.setAccessibleHelp("The arrow keys move from bit to bit, and Space flips one.");
        canvas.setDrawing(pen -> map().ifPresent(map -> paint(pen, map)));
        canvas.explain(point -> map().flatMap(map -> map.bitAt(point, canvas.drawingWidth()).stream()
                        .mapToObj(map::describe)
                        .findFirst())
                .orElse(""));
        canvas.setOnMouseClicked(this::click);
        canvas.setOnKeyPressed(this::press);
        model.sheetProperty().subscribe(sheet -> {
            rows.setRows(sheet == null ? 0 : BitMap.words(sheet));
            if (sheet != null && !sheet.layout().id().equals(layout)) {
                layout = sheet.layout().id();
                rows.scrollTo(firstSetWord(sheet));
            }
            cursor = sheet != null && cursor < 8 * sheet.bytes().length() ? cursor : 0;
        });
        model.pick().subscribe(pick -> {
            if (!pick.bits().isEmpty()) {
                cursor = pick.bits().get(cursor) ? cursor : pick.bits().nextSetBit(0);
                map().ifPresent(map -> rows.reveal(cursor / map.columns()));
            }
            canvas.redraw();
        });
    }

    /** Where to start: an error CQE begins with a page of zeros. */
    private static int firstSetWord(Sheet sheet) {
        return IntStream.range(0, sheet.bytes().length())
                        .filter(offset ->
                                sheet.bytes().known(offset) && sheet.bytes().get(offset) != 0)
                        .findFirst()
                        .orElse(0)
                / sheet.map().wordBytes();
    }

    Node node() {
        return rows;
    }

    /** Every word, whatever is scrolled into sight. */
    Optional<Picture> picture() {
        return model.sheet().map(sheet -> {
            FoldedBitMap whole = FoldedBitMap.of(sheet, model.pick().get());
            return new Picture(
                    whole,
                    Math.min(PICTURE_WIDTH, BitMap.widest(sheet)),
                    whole.height(),
                    canvas.palette().get());
        });
    }

    /** Where a bit is on the screen. */
    Point2D locate(int memoryBit) {
        return canvas.localToScreen(
                map().orElseThrow().centreOf(memoryBit, canvas.drawingWidth()).multiply(canvas.scale()));
    }

    private Optional<BitMap> map() {
        return model.sheet().map(sheet -> new BitMap(sheet, model.pick().get(), (int) rows.firstRow()));
    }

    private void paint(Pen pen, BitMap map) {
        map.paint(pen);
        Point2D at = map.centreOf(cursor, pen.width());
        if (canvas.isFocused() && at.getY() > BitMap.HEADING) {
            pen.arrowHead(
                    at.getX(),
                    at.getY() + 20,
                    at.getX(),
                    at.getY() + 10,
                    6,
                    pen.palette().accent());
        }
    }

    private void click(MouseEvent click) {
        map().ifPresent(map -> map.bitAt(canvas.at(click.getX(), click.getY()), canvas.drawingWidth())
                .ifPresent(bit -> {
                    moveTo(map, bit);
                    if (click.getClickCount() == 2 && click.getButton() == MouseButton.PRIMARY) {
                        flip(map.sheet());
                    }
                }));
    }

    private void press(KeyEvent key) {
        BitMap map = map().orElse(null);
        if (map == null || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        switch (key.getCode()) {
            case LEFT -> move(map, -1);
            case RIGHT -> move(map, 1);
            case UP -> move(map, -map.columns());
            case DOWN -> move(map, map.columns());
            case SPACE -> flip(map.sheet());
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void move(BitMap map, int cells) {
        int columns = map.columns();
        int cell = cursor - cursor % columns + map.columnOf(cursor) + cells;
        if (cell >= 0) {
            moveTo(map, map.sheet().map().bitAt(cell / columns, cell % columns));
        }
    }

    private void moveTo(BitMap map, int bit) {
        if (bit < 8 * map.sheet().bytes().length()) {
            cursor = bit;
            model.pickBits(bit, bit + 1);
            rows.reveal(bit / map.columns());
            canvas.setAccessibleText("Bit map. " + map.describe(bit));
            canvas.redraw();
        }
    }

    private void flip(Sheet sheet) {
        if (sheet.bytes().known(cursor / 8)) {
            model.setBits(cursor / 8, 1 << cursor % 8, ~sheet.bytes().get(cursor / 8));
        }
    }
}
