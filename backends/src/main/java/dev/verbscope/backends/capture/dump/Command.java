package dev.verbscope.backends.capture.dump;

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

    /** {@code earlier} are the lines before a dump's first row, nearest first. */
    static @Nullable Command before(List<String> earlier) {
        for (String line : earlier) {
            if (line.contains("od") || line.contains("xxd")) {
                return of(LogLine.parse(0, line).text());
            } else if (!LogLine.parse(0, line).text().isEmpty()) {
                break;
            }
        }
        return null;
    }

    private static @Nullable Command of(String line) {
        Matcher command = LINE.matcher(line);
        if (!command.find()) {
            return null;
        }
        boolean od = command.group(1).equals("od");
        boolean big = od
                ? BIG_OD.matcher(command.group(2)).find()
                : !LITTLE_XXD.matcher(command.group(2)).find();
        return new Command(od, big ? Order.BIG : Order.LITTLE);
    }

    /** A line that is one run of digits: from od a word, and from xxd -p the bytes. */
    Spelling ofLoneRun(String form, int digits) {
        return od && (digits == 4 || digits == 8 || digits == 16)
                ? new Spelling("hexdump or od", digits / 2, order, true)
                : Spelling.ofBytes(form);
    }
}
