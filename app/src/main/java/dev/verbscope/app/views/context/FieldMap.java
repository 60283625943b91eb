package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.FieldValue;
import java.util.Arrays;
import java.util.List;
import javafx.scene.paint.Color;

/** Which field each bit of a structure is drawn as, and in which colour; the same in the table, the bit map and the hex. */
final class FieldMap {
    static final int NONE = -1;

    private final List<FieldValue> rows;
    private final int[] rowOfBit;
    private final int[] colourOfRow;
    private final int wordBytes;
    private final boolean bigEndian;

    FieldMap(Decoded decoded) {
        rows = decoded.rows();
        rowOfBit = new int[8 * decoded.length()];
        Arrays.fill(rowOfBit, NONE);
        long bigEndianBits = 0;
        long wideBits = 0;
        long allBits = 0;
        int foldedAt = Integer.MAX_VALUE;
        for (int row = 0; row < rows.size(); row++) {
            FieldValue value = rows.get(row);
            Bits bits = value.field().bits();
            if (bits != null && bits.wordBytes() > 1) {
                allBits += bits.width();
                bigEndianBits += bits.bigEndian() ? bits.width() : 0;
                wideBits += bits.wordBytes() == 8 ? bits.width() : 0;
            }
            if (value.depth() <= foldedAt) {
                foldedAt = folded(value) ? value.depth() : Integer.MAX_VALUE;
                if (bits != null
                        || folded(value)
                        || !value.field().interpretation().offsets().isEmpty()) {
                    claim(row, !value.field().derived());
                }
            }
        }
        bigEndian = 2 * bigEndianBits >= allBits;
        wordBytes = !bigEndian && 2 * wideBits > allBits ? 8 : 4;
        colourOfRow = new int[rows.size()];
        Arrays.fill(colourOfRow, NONE);
        int next = 0;
        for (int row : rowOfBit) {
            if (row != NONE && colourOfRow[row] == NONE) {
                colourOfRow[row] = next++;
            }
        }
    }

    /** An array that reads as one value, such as a MAC address, or is too long to read, starts as one row. */
    static boolean folded(FieldValue value) {
        List<FieldValue> children = value.children();
        return !children.isEmpty()
                && children.getFirst().name().endsWith("]")
                && children.getFirst().children().isEmpty()
                && (value.meaning() != null || children.size() > 8);
    }

    private void claim(int row, boolean overOthers) {
        rows.get(row).field().memoryBits().stream()
                .filter(bit -> bit < rowOfBit.length && (overOthers || rowOfBit[bit] == NONE))
                .forEach(bit -> rowOfBit[bit] = row);
    }

    /** An index into the decoded rows, or {@link #NONE}. */
    int rowAt(int memoryBit) {
        return memoryBit < rowOfBit.length ? rowOfBit[memoryBit] : NONE;
    }

    /** The row that has most of a byte. */
    int rowOfByte(int offset) {
        int best = NONE;
        int most = 0;
        for (int bit = 0, run = 0; bit < 8; bit++) {
            int row = rowAt(8 * offset + bit);
            run = bit > 0 && row == rowAt(8 * offset + bit - 1) ? run + 1 : 1;
            if (row != NONE && run > most) {
                most = run;
                best = row;
            }
        }
        return best;
    }

    /** A row's colour at some strength. It is translucent, so it suits either theme. */
    Color tint(int row, double opacity) {
        return row == NONE || colourOfRow[row] == NONE
                ? Color.TRANSPARENT
                : Color.hsb(Palette.hue(colourOfRow[row]), 0.75, 0.9, opacity);
    }

    /** The width of the words that the driver's masks count bits in. */
    int wordBytes() {
        return wordBytes;
    }

    boolean bigEndian() {
        return bigEndian;
    }

    /** The memory bit that is drawn in a column of a word, with the most significant at the left. */
    int bitAt(int word, int column) {
        int lane = column / 8;
        return 8 * (word * wordBytes + (bigEndian ? lane : wordBytes - 1 - lane)) + 7 - column % 8;
    }
}
