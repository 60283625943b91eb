package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Row.Style;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The od or xxd command that printed a dump, where it was pasted along with it. It settles the byte order. */
record Command(boolean od, Order order) {
    /** It must be the last of its pipeline, and have an option or a prompt, so that prose does not pass for it. */
    private static final Pattern LINE =
            Pattern.compile("(?:[$#%|] ?|^(?=\\S+ (?:\\S+ )?-))(?:sudo )?(?:\\S{0,40}/)?(od|xxd)((?: [^|;&]*)?)$");

    private static final Pattern BIG_OD = Pattern.compile(" --en\\w*[ =]b");
    private static final Pattern LITTLE_XXD = Pattern.compile(" --?e\\b");
    private static final Pattern HEX_OD = Pattern.compile(" (?:-[a-zA-Z]{0,8}(?:t )?|--format[ =])x");
    private static final Pattern PLAIN_XXD = Pattern.compile(" --?p");

    /** {@code earlier} are the lines before a dump's first row, nearest first. */
    static @Nullable Command before(Row first, List<String> earlier) {
        for (String line : earlier) {
            if (line.contains("od") || line.contains("xxd")) {
                return of(LogLine.parse(0, line).text(), first.style());
            } else if (!LogLine.parse(0, line).text().isEmpty()) {
                break;
            }
        }
        return null;
    }

    private static @Nullable Command of(String line, Style style) {
        Matcher command = LINE.matcher(line);
        if (!command.find()) {
            return null;
        }
        boolean od = command.group(1).equals("od");
        String options = command.group(2);
        // Without offsets, od's decimal looks like hex, and either tool's rows look like anybody's.
        boolean prints = od
                ? style == Style.SPACE || HEX_OD.matcher(options).find()
                : style == Style.COLON || PLAIN_XXD.matcher(options).find();
        boolean big = od
                ? BIG_OD.matcher(options).find()
                : !LITTLE_XXD.matcher(options).find();
        return prints ? new Command(od, big ? Order.BIG : Order.LITTLE) : null;
    }

    /** A line that is one run of digits: from od a word, and from xxd -p the bytes. */
    Spelling ofLoneRun(String form, int digits) {
        return od && (digits == 4 || digits == 8 || digits == 16)
                ? new Spelling("hexdump or od", digits / 2, order, true)
                : Spelling.ofBytes(form);
    }
}
