package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.DrawingPane;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.RowsPane;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** Scrolls the hex. The caret picks fields, and typing hex digits overwrites. */
final class HexPane {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");

    private final ContextModel model;
    private final RowsPane rows = new RowsPane(Hex.ROW, Hex.HEADING);
    private final DrawingPane canvas = rows.canvas();

    /** The digit that typing replaces, counted as {@link Hex} does. */
    private int caret;

    /** The other end of the digits that are selected. */
    private int anchor;

    HexPane(ContextModel model) {
        this.model = model;
        canvas.setId("hex");
        canvas.setCursor(Cursor.TEXT);
        canvas.setAccessibleText("Bytes in hex");
        canvas.setAccessibleHelp("Type hex digits to change the byte at the caret.");
        canvas.setDrawing(pen -> hex().ifPresent(hex -> paint(pen, hex)));
        canvas.setOnMousePressed(press -> point(press, press.isShiftDown()));
        canvas.setOnMouseDragged(drag -> point(drag, true));
        canvas.setOnKeyPressed(key -> hex().ifPresent(hex -> press(hex, key)));
        canvas.setOnKeyTyped(key -> hex().ifPresent(hex -> type(hex, key)));
        canvas.widthProperty().subscribe(this::countRows);
        canvas.whenRescaled(this::countRows);
        model.sheetProperty().subscribe(sheet -> {
            if (sheet == null || Math.max(caret, anchor) >= 2 * sheet.bytes().length()) {
                caret = 0;
                anchor = 0;
            }
            countRows();
        });
        model.pick().subscribe(pick -> {
            if (!pick.bits().isEmpty() && !canvas.isFocused()) {
                caret = 2 * (pick.bits().nextSetBit(0) / 8);
                anchor = caret;
                hex().ifPresent(this::revealCaret);
            }
            canvas.redraw();
        });
    }

    Node node() {
        return rows;
    }

    /** Where a byte's first digit is on the screen. */
    Point2D locate(int offset) {
        return canvas.localToScreen(
                hex().orElseThrow().cornerOf(2 * offset).add(2, Hex.ROW / 2).multiply(canvas.scale()));
    }

    private Optional<Hex> hex() {
        return model.sheet()
                .filter(sheet -> sheet.bytes().length() > 0)
                .map(sheet -> new Hex(
                        sheet, model.pick().get(), (int) rows.firstRow(), Hex.across(sheet, canvas.drawingWidth())));
    }

    private void countRows() {
        rows.setRows(hex().map(Hex::rows).orElse(0));
    }

    private void paint(Pen pen, Hex hex) {
        hex.paint(pen);
        if (canvas.isFocused()) {
            Point2D corner = hex.cornerOf(caret);
            pen.fillRect(
                    Math.rint(corner.getX()) - 1,
                    corner.getY(),
                    2,
                    Hex.ROW - 1,
                    pen.palette().text());
        }
    }

    private void point(MouseEvent mouse, boolean extend) {
        if (mouse.getButton() == MouseButton.PRIMARY) {
            hex().ifPresent(hex -> moveTo(hex, hex.digitAt(canvas.at(mouse.getX(), mouse.getY())), extend));
        }
    }

    private void press(Hex hex, KeyEvent key) {
        if (COPY.match(key)) {
            Widgets.copy(IntStream.rangeClosed(firstSelected(), lastSelected())
                    .mapToObj(offset -> Hex.spell(hex.sheet().bytes(), offset))
                    .collect(Collectors.joining(" ")));
            key.consume();
        } else if (!key.isShortcutDown() && !key.isAltDown()) {
            int row = 2 * hex.across();
            int target;
            switch (key.getCode()) {
                case LEFT -> target = caret - 1;
                case RIGHT -> target = caret + 1;
                case UP -> target = caret < row ? caret : caret - row;
                case DOWN -> target = caret + row;
                case PAGE_UP -> target = caret - row * rows.visibleRows();
                case PAGE_DOWN -> target = caret + row * rows.visibleRows();
                case HOME -> target = caret - caret % row;
                case END -> target = caret - caret % row + row - 1;
                default -> {
                    return;
                }
            }
            moveTo(hex, target, key.isShiftDown());
            key.consume();
        }
    }

    private void type(Hex hex, KeyEvent key) {
        String typed = key.getCharacter();
        if (typed.length() == 1 && HexFormat.isHexDigit(typed.charAt(0)) && !key.isShortcutDown() && !key.isAltDown()) {
            int digit = Math.min(caret, anchor);
            int shift = digit % 2 == 0 ? 4 : 0;
            model.setBits(digit / 2, 0xf << shift, HexFormat.fromHexDigit(typed.charAt(0)) << shift);
            moveTo(hex, digit + 1, false);
            key.consume();
        }
    }

    private void moveTo(Hex hex, int digit, boolean extend) {
        caret = Math.clamp(digit, 0, 2 * hex.sheet().bytes().length() - 1);
        anchor = extend ? anchor : caret;
        model.pickBits(8 * firstSelected(), 8 * lastSelected() + 8);
        canvas.setAccessibleText(
                "Bytes in hex. Byte " + caret / 2 + ": " + Hex.spell(hex.sheet().bytes(), caret / 2));
        revealCaret(hex);
        canvas.redraw();
    }

    private void revealCaret(Hex hex) {
        rows.reveal(caret / 2 / hex.across());
    }

    private int firstSelected() {
        return Math.min(caret, anchor) / 2;
    }

    private int lastSelected() {
        return Math.max(caret, anchor) / 2;
    }
}
