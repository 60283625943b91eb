package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Pasted;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line without what mailers, bug trackers, terminals, dmesg, syslog and the journal put around it.
 *
 * @param stamp the time as printed: seconds since boot where the line has them, else its date; may be empty
 * @param host the host that syslog or a launcher named; may be empty
 * @param caller the id of the printing process, thread or CPU; may be empty
 */
public record LogLine(long number, String text, String stamp, String host, String caller) {
    private static final int LONGEST_CLOSING = 16;
    private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?";
    private static final Pattern OPENING =
            Pattern.compile("(?:```|~~~)(?:[a-z]{0,6}[g-z][a-z]{0,6}\\s*$)?|`|" + Pasted.FENCE);
    private static final Pattern CLOSING = Pattern.compile("(?<!`)(?:(?!~)(?:" + Pasted.FENCE + "))+$");
    private static final Pattern LEVEL = Pattern.compile("<\\d{1,3}>|[a-z]{3,8} {0,3}:[a-z]{3,6} {0,3}: ");
    private static final Pattern KMSG = Pattern.compile("\\d{1,3},\\d{1,20},(\\d{1,15}),[-c+][^;]{0,30};");
    private static final Pattern BRACKETED_DATE = Pattern.compile(
            "\\[([^\\]\\[]{0,24}?\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: [A-Z]{3,4})?(?: \\d{4})?) ?(?:<[ \\d.]+>)?]");
    private static final Pattern DELTA = Pattern.compile("\\[(?: *\\+\\d+\\.\\d+|<[ \\d.]+>)]");
    private static final Pattern CALLER = Pattern.compile("\\[ {0,8}([TC]\\d{1,9})]");
    private static final Pattern RANK = Pattern.compile("(\\[(?:\\d{1,9},|rank)\\d{1,9}])(?:<std(?:out|err)>)?:");
    private static final Pattern DATE = Pattern.compile("((?:[A-Z][a-z]{2} )?\\d{4}-\\d\\d-\\d\\d[T ]" + CLOCK
            + "(?:Z|[+-]\\d\\d:?\\d\\d| [A-Z]{3,4}(?= \\S+ kernel:))?|\\p{L}{3,4}\\.? [ \\d]?\\d " + CLOCK + ") ");
    private static final Pattern KERNEL = Pattern.compile("(?:(\\S{1,255}) )??(?:kern\\.[a-z]+ )?kernel(?:\\[0])?: ?");

    /** A program's own logger has a level where syslog has the host. */
    private static final Pattern PROGRAM =
            Pattern.compile("(?!(?i:trace|debug|info|notice|warn|warning|error|fatal|critical) )"
                    + "([\\w.-]{1,255}) [^\\s\\[]{1,64}\\[(\\d{1,9})]:(?: |$)");

    private static final Pattern CONTAINER = Pattern.compile("std(?:out|err) [FP](?: |$)");

    public static LogLine parse(long number, String raw) {
        return new Undressing(Pasted.plain(raw).stripTrailing()).line(number);
    }

    /** Whether a logger printed the line, so that other programs' lines may lie between it and its fellows. */
    public boolean stamped() {
        return !stamp.isEmpty();
    }

    LogLine withText(String next) {
        return new LogLine(number, next, stamp, host, caller);
    }

    private static final class Undressing {
        private final String text;
        private final Matcher matcher;
        private int at;
        private String stamp = "";
        private String host = "";
        private String caller = "";

        Undressing(String text) {
            this.text = text;
            matcher = LEVEL.matcher(text);
        }

        LogLine line(long number) {
            int before;
            do {
                while (at < text.length() && " \t>|".indexOf(text.charAt(at)) >= 0) {
                    at++;
                }
                before = at;
                if (at < text.length()) {
                    peel(text.charAt(at));
                }
            } while (at > before);
            return new LogLine(number, text.substring(at, end()).stripTrailing(), stamp, host, caller);
        }

        private int end() {
            // After a wide gap, a lone backtick may be the last of a dump's column of characters.
            if (text.indexOf('`', at) == text.length() - 1 && at < text.length() && text.indexOf("  ", at) < 0) {
                return text.length() - 1;
            }
            boolean closed = at < text.length()
                    && "`}>".indexOf(text.charAt(text.length() - 1)) >= 0
                    && matcher.usePattern(CLOSING)
                            .useTransparentBounds(true)
                            .region(Math.max(at, text.length() - LONGEST_CLOSING), text.length())
                            .find();
            return closed ? matcher.start() : text.length();
        }

        private void peel(char first) {
            if (first == '[') {
                bracket();
            } else if (stamp.isEmpty() && take(DATE)) {
                stamp = matcher.group(1);
                sender();
            } else if ("`~{<".indexOf(first) >= 0 && take(OPENING)) {
                return;
            } else if (stamp.isEmpty() && Character.isDigit(first) && take(KMSG)) {
                long micros = Long.parseLong(matcher.group(1));
                stamp = micros / 1_000_000 + "."
                        + String.valueOf(1_000_000 + micros % 1_000_000).substring(1);
            } else if ((first == '<' || first == 'k') && take(LEVEL)) {
                return;
            } else if (host.isEmpty() && text.indexOf("kernel", at) >= 0 && take(KERNEL)) {
                host = matcher.group(1) == null ? "" : matcher.group(1);
            }
        }

        /** What syslog and the journal say of a program after the date, or a container's runtime of its stream. */
        private void sender() {
            if (!take(CONTAINER) && take(PROGRAM)) {
                host = matcher.group(1);
                caller = matcher.group(2).equals("0") ? "" : matcher.group(2);
            }
        }

        private void bracket() {
            if (uptime() || take(DELTA)) {
                return;
            }
            if (take(CALLER)) {
                caller = matcher.group(1);
            } else if (take(RANK)) {
                host = matcher.group(1);
            } else if (stamp.isEmpty() && take(BRACKETED_DATE)) {
                stamp = matcher.group(1);
            }
        }

        /** "[ 2521.721920]", the commonest dress by far, is read without a pattern. dmesg -d adds a delta. */
        private boolean uptime() {
            int start = at + 1;
            while (start < text.length() && text.charAt(start) == ' ') {
                start++;
            }
            int point = digitsEnd(start);
            if (point == start || !text.startsWith(".", point)) {
                return false;
            }
            int end = digitsEnd(point + 1);
            int close =
                    text.startsWith(" <", end) ? text.indexOf('>', end, Math.min(end + 20, text.length())) + 1 : end;
            if (!text.startsWith("]", close)) {
                return false;
            }
            stamp = text.substring(start, end);
            at = close + 1;
            return true;
        }

        private int digitsEnd(int start) {
            int end = start;
            while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
                end++;
            }
            return end;
        }

        private boolean take(Pattern pattern) {
            boolean found =
                    matcher.usePattern(pattern).region(at, text.length()).lookingAt();
            if (found) {
                at = matcher.end();
            }
            return found;
        }
    }
}
