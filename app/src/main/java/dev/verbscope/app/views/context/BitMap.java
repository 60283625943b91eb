package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Outline;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Pen;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.model.layout.FieldValue;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;

/**
 * A structure as its driver's masks count it: a word in each row, with the most significant bit at the left.
 *
 * @param firstWord the word in the top row
 */
record BitMap(Sheet sheet, Pick pick, int firstWord) implements Drawing {
    static final double ROW = 30;
    static final double HEADING = 19;

    private static final double GUTTER = 36;
    private static final double MARGIN = 4;
    private static final double WIDEST_CELL = 30;
    private static final double BOX = ROW - 3;

    static int words(Sheet sheet) {
        return Math.ceilDiv(sheet.bytes().length(), sheet.map().wordBytes());
    }

    /** Any more width than this would be left blank. */
    static double widest(Sheet sheet) {
        return GUTTER + WIDEST_CELL * 8 * sheet.map().wordBytes() + MARGIN;
    }

    /** The memory bit at a point of a drawing of some width. */
    OptionalInt bitAt(Point2D point, double width) {
        int column = (int) Math.floor((point.getX() - GUTTER) / cell(width));
        if (point.getY() < HEADING || column < 0 || column >= columns()) {
            return OptionalInt.empty();
        }
        int bit = sheet.map().bitAt(firstWord + (int) ((point.getY() - HEADING) / ROW), column);
        return bit < 8 * sheet.bytes().length() ? OptionalInt.of(bit) : OptionalInt.empty();
    }

    Point2D centreOf(int memoryBit, double width) {
        int word = memoryBit / columns();
        return new Point2D(
                GUTTER + (columnOf(memoryBit) + 0.5) * cell(width), HEADING + (word - firstWord + 0.5) * ROW);
    }

    int columns() {
        return 8 * sheet.map().wordBytes();
    }

    /** The order of the columns is its own inverse. */
    int columnOf(int memoryBit) {
        return sheet.map().bitAt(0, memoryBit % columns());
    }

    /** A bit and its field, in words. */
    String describe(int memoryBit) {
        int offset = memoryBit / 8;
        int word = offset - offset % sheet.map().wordBytes();
        String place = "Bit " + (columns() - 1 - columnOf(memoryBit)) + " of the word at byte " + word + ": "
                + (sheet.bytes().known(offset)
                        ? Integer.toString(sheet.bytes().get(offset) >> memoryBit % 8 & 1)
                        : "missing");
        return sheet.decoded().at(memoryBit).stream()
                        .map(value -> (value.name() + " = " + value.spelled() + "\n"
                                                + value.field().doc())
                                        .strip() + "\n")
                        .collect(Collectors.joining())
                + place;
    }

    @Override
    public void paint(Pen pen) {
        paintHeading(pen);
        for (int word = firstWord; word < words(sheet) && HEADING + (word - firstWord) * ROW < pen.height(); word++) {
            paintWord(pen, word, HEADING + (word - firstWord) * ROW);
        }
    }

    void paintHeading(Pen pen) {
        double cell = cell(pen.width());
        Color muted = pen.palette().muted();
        pen.text((sheet.map().bigEndian() ? "be" : "le") + columns(), GUTTER - 5, 10, HPos.RIGHT, Type.SMALL, muted);
        for (int column = 0; column < columns(); column++) {
            if (cell >= 15 || column % (cell >= 4 ? 8 : 16) == 0 || column == columns() - 1) {
                double x = Math.max(GUTTER + (column + 0.5) * cell, GUTTER + 6);
                pen.text(Integer.toString(columns() - 1 - column), x, 10, HPos.CENTER, Type.SMALL, muted);
            }
        }
    }

    /** Words in place of a row. */
    void paintNote(Pen pen, String note, double top) {
        double width = columns() * cell(pen.width()) - 1;
        pen.fillRect(GUTTER, top, width, BOX, pen.palette().subtle());
        pen.text(
                Type.SMALL.fit(note, width),
                GUTTER + width / 2,
                top + BOX / 2,
                HPos.CENTER,
                Type.SMALL,
                pen.palette().muted());
    }

    void paintWord(Pen pen, int word, double top) {
        double cell = cell(pen.width());
        FieldMap map = sheet.map();
        pen.text(
                Integer.toString(word * map.wordBytes()),
                GUTTER - 5,
                top + BOX / 2,
                HPos.RIGHT,
                Type.SMALL_MONO,
                pen.palette().muted());
        for (int from = 0, to = 1; to <= columns(); to++) {
            int first = map.bitAt(word, from);
            if (to == columns() || !alike(first, map.bitAt(word, to))) {
                if (first < 8 * sheet.bytes().length()) {
                    paintRun(pen, word, from, to, top, cell);
                }
                from = to;
            }
        }
    }

    private boolean alike(int bit, int other) {
        int length = 8 * sheet.bytes().length();
        return sheet.map().rowAt(bit) == sheet.map().rowAt(other)
                && sheet.bytes().known(bit / 8) == sheet.bytes().known(other / 8)
                && pick.bits().get(bit) == pick.bits().get(other)
                && (bit < length) == (other < length);
    }

    private void paintRun(Pen pen, int word, int from, int to, double top, double cell) {
        Palette palette = pen.palette();
        int first = sheet.map().bitAt(word, from);
        int row = sheet.map().rowAt(first);
        boolean picked = pick.bits().get(first);
        boolean known = sheet.bytes().known(first / 8);
        double left = Math.rint(GUTTER + from * cell);
        double width = Math.rint(GUTTER + to * cell) - left - 1;
        if (!known) {
            pen.strokeRect(left + 0.5, top + 0.5, width - 1, BOX - 1, 0, Outline.dashed(palette.border()));
        } else {
            pen.fillRect(
                    left,
                    top,
                    width,
                    BOX,
                    row == FieldMap.NONE ? palette.subtle() : sheet.map().tint(row, picked ? 0.42 : 0.2));
        }
        if (row != FieldMap.NONE) {
            FieldValue value = sheet.decoded().rows().get(row);
            boolean changed = sheet.was().containsKey(value.name());
            Type type = changed || picked ? Type.SMALL_BOLD : Type.SMALL;
            String name = value.field().label() + (changed ? " •" : "");
            String full = name + "  " + (value.meaning() != null ? value.text() : value.rawText());
            String label = type.width(full) <= width - 6 ? full : type.fit(name, width - 3);
            pen.text(label, left + width / 2, top + 8.5, HPos.CENTER, type, known ? palette.text() : palette.muted());
        }
        if (known) {
            paintBits(pen, word, from, to, top, cell);
        } else {
            pen.text(
                    Type.SMALL.fit("missing", width),
                    left + width / 2,
                    top + 20,
                    HPos.CENTER,
                    Type.SMALL,
                    palette.muted());
        }
        if (picked) {
            pen.strokeRect(left, top, width, BOX, 1, Outline.of(palette.accent(), 2));
        }
    }

    /** Digits where they fit; otherwise a block for each one and a dash for each zero. */
    private void paintBits(Pen pen, int word, int from, int to, double top, double cell) {
        Palette palette = pen.palette();
        Color faint = palette.tint(palette.muted(), 0.55);
        if (cell < 8) {
            pen.fillRect(
                    Math.rint(GUTTER + from * cell) + 1,
                    top + BOX - 3,
                    Math.floor((to - from) * cell) - 3,
                    1,
                    palette.tint(palette.muted(), 0.35));
        }
        for (int column = from; column < to; column++) {
            int bit = sheet.map().bitAt(word, column);
            boolean set = (sheet.bytes().get(bit / 8) >> bit % 8 & 1) != 0;
            double left = Math.rint(GUTTER + column * cell);
            double width = Math.rint(GUTTER + (column + 1) * cell) - left - 1;
            if ((sheet.changedBits(bit / 8) >> bit % 8 & 1) != 0) {
                pen.fillRect(left, top + BOX - 11, width + 1, 11, palette.tint(palette.series(6), 0.65));
            }
            if (cell >= 8) {
                pen.text(
                        set ? "1" : "0",
                        left + width / 2,
                        top + BOX - 6,
                        HPos.CENTER,
                        Type.SMALL_MONO,
                        set ? palette.text() : faint);
            } else if (set) {
                pen.fillRect(
                        left + (width > 3 ? 1 : 0),
                        top + BOX - 9,
                        Math.max(1, width - (width > 3 ? 2 : 0)),
                        7,
                        palette.text());
            }
        }
    }

    private double cell(double width) {
        return Math.clamp((width - GUTTER - MARGIN) / columns(), 1, WIDEST_CELL);
    }
}
