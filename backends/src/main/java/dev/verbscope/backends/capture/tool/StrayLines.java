package dev.verbscope.backends.capture.tool;

import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.counters.Counters;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the first line that no reader took though it is from a listing. Prose about a listing is not. */
final class StrayLines {
    /** A line that has none of these is spared the pattern. */
    private static final List<String> HINTS = List.of(
            "link ", "qn ", " mrn ", " pdn ", " ctxn ", " cm-idn ", ": node_type ", ": pd ", "hca_id:", "\"ifname\"");

    private static final Pattern ENTRY = Pattern.compile(
            "link [^\\s/]{1,64}/(?:\\d{1,3}|-) (?:state [A-Z]|subnet_prefix |(?:lqpn|cntn|cm-idn|[a-z]{1,30}_\\w{1,60}) \\d)"
                    + "|dev \\S{1,64} (?:cqn|mrn|pdn|ctxn|srqn|cm-idn) \\d|\\d: \\S{1,64}: (?:node_type |pd \\d)"
                    + "|hca_id:\\s++\\w++$|\"ifname\": \"[^\"]{1,64}\",?$|\\[\\{(?:\"ifindex\":\\d{1,9},)?\"ifname\"");
    private static final Pattern COUNTER = Pattern.compile("[:|/-]\\s*+([A-Za-z]\\w*+)[\\s:=]++\\d{1,20}$");

    private int first = -1;
    private int firstCounter;
    private int counters;

    /**
     * @param at where the line is in its text
     * @param above the length of the line right before it if that was a listing's, or else 0
     */
    void accept(String line, int at, int above) {
        if (first >= 0) {
            return;
        }
        Matcher counter = COUNTER.matcher(line);
        if (hasEntry(line) || (above > 0 && isRest(line, above))) {
            first = at;
        } else if (line.isEmpty() || !Character.isDigit(line.charAt(line.length() - 1)) || !counter.find()) {
            counters = 0;
        } else if (Counters.meaning(counter.group(1)).isPresent()) {
            firstCounter = counters == 0 ? at : firstCounter;
            first = ++counters < CounterLines.LEAST_KNOWN ? -1 : firstCounter;
        }
    }

    /** Where the first such line is, or -1. */
    int first() {
        return first;
    }

    private static boolean hasEntry(String line) {
        for (String hint : HINTS) {
            if (line.contains(hint) && (!hint.equals("link ") || line.contains("/"))) {
                Matcher entry = ENTRY.matcher(line);
                // The tool's arguments look like its output.
                return entry.find() && line.lastIndexOf("rdma ", entry.start()) < 0;
            }
        }
        return false;
    }

    /** What a terminal left of a line: a broken name or value, and then pairs unless it broke those too. */
    private static boolean isRest(String line, int above) {
        String[] words = line.split(" ", -1);
        for (int at = 1; at <= 2 && at + 1 < words.length && !words[0].endsWith(":"); at++) {
            boolean pairs = (words.length - at) % 2 == 0 || words[at].equals(Keys.COMMAND);
            if (RdmaText.isName(words[at]) && (pairs || Math.abs(line.length() - above) <= 1)) {
                return true;
            }
        }
        return false;
    }
}
