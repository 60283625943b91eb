package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Pen;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A whole bit map, for a picture: a run of words that hold nothing takes one row. */
record FoldedBitMap(BitMap map, List<Row> rows) implements Drawing {
    private static final int MOST_ROWS = 256;

    /** A word, or with a note the words that are not drawn from it on. */
    record Row(int word, String note) {}

    static FoldedBitMap of(Sheet sheet, Pick pick) {
        var rows = new ArrayList<Row>();
        int words = BitMap.words(sheet);
        for (int word = 0; word < words; ) {
            int end = word;
            while (end < words && empty(sheet, pick, end)) {
                end++;
            }
            if (rows.size() == MOST_ROWS) {
                rows.add(new Row(word, bytes(sheet, word, words) + " are left out"));
                break;
            }
            boolean folded = end - word > 1;
            rows.add(new Row(word, folded ? bytes(sheet, word, end) + " have no field, and are all zero" : ""));
            word = folded ? end : word + 1;
        }
        return new FoldedBitMap(new BitMap(sheet, pick, 0), rows);
    }

    private static boolean empty(Sheet sheet, Pick pick, int word) {
        int size = sheet.map().wordBytes();
        return IntStream.range(
                        8 * size * word,
                        8 * Math.min(size * (word + 1), sheet.bytes().length()))
                .allMatch(bit -> sheet.map().rowAt(bit) == FieldMap.NONE
                        && !pick.bits().get(bit)
                        && sheet.bytes().known(bit / 8)
                        && sheet.bytes().get(bit / 8) == 0
                        && sheet.changedBits(bit / 8) == 0);
    }

    private static String bytes(Sheet sheet, int fromWord, int toWord) {
        int size = sheet.map().wordBytes();
        return "Bytes " + fromWord * size + " to "
                + (Math.min(toWord * size, sheet.bytes().length()) - 1);
    }

    double height() {
        return BitMap.HEADING + BitMap.ROW * rows.size();
    }

    @Override
    public void paint(Pen pen) {
        map.paintHeading(pen);
        double top = BitMap.HEADING;
        for (Row row : rows) {
            if (row.note().isEmpty()) {
                map.paintWord(pen, row.word(), top);
            } else {
                map.paintNote(pen, row.note(), top);
            }
            top += BitMap.ROW;
        }
    }
}
