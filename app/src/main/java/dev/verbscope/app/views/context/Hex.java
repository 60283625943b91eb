package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.base.Bytes;
import java.util.HexFormat;
import java.util.StringJoiner;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/**
 * A structure's bytes in memory order, in their fields' colours: "0010  08 01 00 …".
 *
 * @param firstRow the row at the top
 * @param across how many bytes a row has
 */
record Hex(Sheet sheet, Pick pick, int firstRow, int across) implements Drawing {
    static final double ROW = 17;
    static final double HEADING = 5;
    private static final int GROUP = 8;
    private static final HexFormat HEX = HexFormat.of();

    private record Ink(Type type, Color colour) {}

    /** As many bytes in a row as fit a width, of 8 and 16. */
    static int across(Sheet sheet, double width) {
        return width >= xOf(sheet, 2 * GROUP - 1) + 2 * letter() ? 2 * GROUP : GROUP;
    }

    int rows() {
        return Math.ceilDiv(sheet.bytes().length(), across);
    }

    /** The top left corner of a hex digit. Each byte has two, which are counted from the structure's first. */
    Point2D cornerOf(int digit) {
        int offset = digit / 2;
        return new Point2D(
                xOf(sheet, offset % across) + digit % 2 * letter(), HEADING + (offset / across - firstRow) * ROW);
    }

    /** The digit nearest to a point. */
    int digitAt(Point2D point) {
        int column = 0;
        while (column < across - 1 && point.getX() >= xOf(sheet, column + 1) - letter() / 2) {
            column++;
        }
        int row = Math.clamp(firstRow + (long) Math.floor((point.getY() - HEADING) / ROW), 0, Math.max(0, rows() - 1));
        int digit = 2 * (row * across + column) + (point.getX() >= xOf(sheet, column) + letter() ? 1 : 0);
        return Math.clamp(digit, 0, Math.max(0, 2 * sheet.bytes().length() - 1));
    }

    /** A byte's two digits. */
    static String spell(Bytes bytes, int offset) {
        return bytes.known(offset) ? HEX.toHexDigits((byte) bytes.get(offset)) : "??";
    }

    @Override
    public void paint(Pen pen) {
        for (int row = firstRow; row < rows() && HEADING + (row - firstRow) * ROW < pen.height(); row++) {
            double top = HEADING + (row - firstRow) * ROW;
            int start = row * across;
            pen.text(HEX.toHexDigits(start, offsetDigits(sheet)), letter(), top + ROW / 2, Type.MONO, faint(pen));
            paintRow(pen, start, Math.min(start + across, sheet.bytes().length()), top);
        }
    }

    /** Bytes in the same ink are one run of text, which draws far faster than a run for each. */
    private void paintRow(Pen pen, int start, int end, double top) {
        for (int offset = start; offset < end; offset++) {
            shade(pen, offset, top);
        }
        for (int from = start, to = start; from < end; from = to) {
            Ink ink = ink(pen, from);
            var run = new StringJoiner(" ");
            do {
                run.add(spell(sheet.bytes(), to++));
            } while (to < end && to % GROUP != 0 && ink.equals(ink(pen, to)));
            pen.text(run.toString(), xOf(sheet, from - start), top + ROW / 2, ink.type(), ink.colour());
        }
    }

    private void shade(Pen pen, int offset, double top) {
        double left = xOf(sheet, offset % across);
        Color tint = tint(offset);
        if (tint.getOpacity() > 0) {
            // The gap inside a field takes its colour, so that the field reads as one block.
            boolean joined =
                    (offset + 1) % GROUP != 0 && offset + 1 < sheet.bytes().length() && tint.equals(tint(offset + 1));
            double right = Math.rint(left + (joined ? 3 : 2) * letter());
            pen.fillRect(Math.rint(left), top, right - Math.rint(left), ROW - 1, tint);
        }
        if (sheet.changedBits(offset) != 0) {
            pen.fillRect(left, top + ROW - 3, 2 * letter(), 1, pen.palette().warning());
        }
    }

    private Ink ink(Pen pen, int offset) {
        Bytes bytes = sheet.bytes();
        if (sheet.changedBits(offset) != 0) {
            return new Ink(Type.MONO_BOLD, pen.palette().warning());
        } else if (pick.touches(offset)) {
            return new Ink(Type.MONO_BOLD, pen.palette().text());
        }
        boolean idle =
                !bytes.known(offset) || (sheet.map().rowOfByte(offset) == FieldMap.NONE && bytes.get(offset) == 0);
        return new Ink(Type.MONO, idle ? faint(pen) : pen.palette().text());
    }

    private Color tint(int offset) {
        return pick.touches(offset)
                ? Color.hsb(Palette.hue(0), 0.8, 0.95, 0.5)
                : sheet.map().tint(sheet.map().rowOfByte(offset), sheet.bytes().known(offset) ? 0.2 : 0);
    }

    private static Color faint(Pen pen) {
        return pen.palette().tint(pen.palette().muted(), 0.85);
    }

    private static double xOf(Sheet sheet, int column) {
        int letters = offsetDigits(sheet) + 3 + 3 * column + column / GROUP;
        return letters * letter();
    }

    private static int offsetDigits(Sheet sheet) {
        return sheet.bytes().length() <= 0x10000 ? 4 : 8;
    }

    private static double letter() {
        return Type.MONO.width("0");
    }
}
