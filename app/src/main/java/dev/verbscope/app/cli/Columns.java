package dev.verbscope.app.cli;

import java.util.Arrays;
import java.util.List;

/** Prints rows of equal length as aligned columns. */
final class Columns {
    private Columns() {}

    /** If {@code titled}, the first row holds the columns' titles. */
    static void print(Terminal terminal, String indent, List<List<String>> rows, boolean titled) {
        var widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
        rows.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
        for (int at = 0; at < rows.size(); at++) {
            var line = new StringBuilder(indent);
            for (int i = 0; i < widths.length; i++) {
                line.append(rows.get(at).get(i))
                        .repeat(' ', widths[i] + 2 - rows.get(at).get(i).length());
            }
            String text = line.toString().stripTrailing();
            (titled && at == 0 ? terminal.print(Terminal.Style.BOLD, text) : terminal.print(text)).line();
        }
    }
}
