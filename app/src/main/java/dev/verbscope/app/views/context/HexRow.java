package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.model.base.Bytes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javafx.scene.paint.Color;

/** One line of the hex pane, as runs of text that each have one look: "0010  08 01 00 …". */
record HexRow(List<Run> runs) {
    static final int ADDRESS = 7;

    private static final HexFormat HEX = HexFormat.of();

    /** {@code style} is a class of context.css. */
    record Look(Color background, String style) {
        static final Look PLAIN = new Look(Color.TRANSPARENT, "faint");
    }

    record Run(String text, Look look) {}

    static HexRow of(Sheet sheet, Pick pick, int start, int count) {
        var runs = new ArrayList<Run>();
        String address = Integer.toHexString(start);
        String padded = " " + "0".repeat(Math.max(0, 4 - address.length())) + address + "  ";
        // An offset of more than four digits takes the room of the spaces, and past six loses its first digits.
        add(
                runs,
                padded.length() == ADDRESS
                        ? padded
                        : padded.substring(padded.length() - ADDRESS - 1, padded.length() - 1),
                Look.PLAIN);
        Bytes bytes = sheet.bytes();
        Look last = Look.PLAIN;
        for (int offset = start; offset < Math.min(start + count, bytes.length()); offset++) {
            int row = sheet.map().rowOfByte(offset);
            boolean picked = pick.touches(offset);
            String style = !bytes.known(offset)
                    ? "faint"
                    : sheet.changedBits(offset) != 0
                            ? "changed"
                            : row == FieldMap.NONE && bytes.get(offset) == 0 ? "faint" : "byte";
            Color background = picked
                    ? Color.hsb(Palette.hue(0), 0.8, 0.95, 0.5)
                    : sheet.map().tint(row, bytes.known(offset) ? 0.2 : 0);
            var look = new Look(background, picked && !style.equals("changed") ? "picked" : style);
            if (offset > start) {
                // The gap inside a field takes its colour, so that the field reads as one block.
                boolean inside = background.equals(last.background());
                add(
                        runs,
                        offset % 8 == 0 ? "  " : " ",
                        inside && offset % 8 != 0
                                ? new Look(background, last.style().equals("changed") ? "byte" : last.style())
                                : Look.PLAIN);
            }
            add(runs, bytes.known(offset) ? HEX.toHexDigits((byte) bytes.get(offset)) : "??", look);
            last = look;
        }
        return new HexRow(runs);
    }

    private static void add(List<Run> runs, String text, Look look) {
        boolean joins = !runs.isEmpty() && runs.getLast().look.equals(look);
        runs.add(new Run(joins ? runs.removeLast().text + text : text, look));
    }

    /** The column of the first digit of a row's nth byte. */
    static int columnOf(int index) {
        return ADDRESS + 3 * index + index / 8;
    }

    /** The byte of a row of {@code count} that a caret in this column is in or just after. */
    static int indexAt(int column, int count) {
        int index = 0;
        while (index < count - 1 && column >= columnOf(index + 1)) {
            index++;
        }
        return index;
    }
}
