package dev.verbscope.model.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.verbscope.model.base.Words;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** Writes rows as RFC 4180 has them, in UTF-8, so that a spreadsheet takes no text for a formula. */
public final class Csv implements Flushable {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private final Writer out;

    /** The caller flushes this, and closes the stream. */
    public Csv(OutputStream out) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    }

    public void row(String... cells) throws IOException {
        row(List.of(cells));
    }

    public void row(List<String> cells) throws IOException {
        for (int i = 0; i < cells.size(); i++) {
            out.write(i == 0 ? "" : ",");
            out.write(cell(cells.get(i)));
        }
        out.write("\r\n");
    }

    private static String cell(String given) {
        String text = Words.printable(given);
        String start = text.stripLeading();
        if (!start.isEmpty()
                && "=+-@".indexOf(start.charAt(0)) >= 0
                && !NUMBER.matcher(text).matches()) {
            text = "'" + text;
        }
        // Spreadsheets in many locales split at semicolons, which would start a new cell in the middle of a text.
        boolean plain = text.chars().noneMatch(c -> c == ',' || c == '"' || c == '\n' || c == ';' || c == '\t');
        return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
