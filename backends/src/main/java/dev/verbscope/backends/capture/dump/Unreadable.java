package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Row.Ending;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows the forms of a dump whose bytes would be misread. Each check gives the cause, or null if all is well. */
final class Unreadable {
    private static final Pattern RUN_TOGETHER = Pattern.compile("^(?:link|dev) \\S+ .{0,200}?\\b\\d{64,}+\\s*>?$");
    private static final Pattern PREFIXED_DATA = Pattern.compile("[^\"]{0,200}[:|-]\\s*+\"data\": ?\\[[\\d, ]*+");
    /** A line break or a space at a line's end, as quoted-printable mail has them. */
    private static final Pattern ENCODED_END = Pattern.compile("(.{20,80})=(?:20|0D)?");

    private static final String ENCODED =
            "this dump is in quoted-printable mail, whose = breaks its rows; copy it from a mail reader";
    private static final String WRAPPED =
            "a dump's row was wrapped onto this line, and would be misread; join its lines, or copy it from a wider window";

    private static final int ROW = 16;
    private static final int NARROWEST = 30;
    private static final int WIDEST = 200;

    private Unreadable() {}

    static @Nullable String cause(LogLine line, Lines lines) {
        String text = line.text();
        if ((text.startsWith("link ") || text.startsWith("dev "))
                && RUN_TOGETHER.matcher(text).find()) {
            return "without -j, rdma -r prints its bytes in decimal with nothing between them, so they cannot be"
                    + " told apart; run it again with -j";
        } else if (text.contains("\"data\"")
                && PREFIXED_DATA.matcher(text).matches()
                && lines.earlier(Lines.REMEMBERED).stream().anyMatch(each -> each.contains("\"ifname\""))) {
            return "rdma's bytes go on over lines that have a prefix, such as pdsh's or grep's; take it off";
        }
        return text.indexOf('=', text.length() - 3) > 0 && isEncodedRow(text) ? ENCODED : null;
    }

    private static boolean isEncodedRow(String text) {
        Matcher encoded = ENCODED_END.matcher(text);
        Row row = encoded.matches() ? RowParser.parse(encoded.group(1).strip()) : null;
        Row asItStands = row == null ? null : RowParser.parse(text);
        return row != null
                && row.ending() == Ending.NOTHING
                && (row.hasOffset() || (row.style() == Row.Style.BARE && length(row) >= ROW / 2))
                && (asItStands == null || asItStands.ending() != Ending.TEXT_COLUMN);
    }

    /** For a line that was not put together with the one before: {@code own} is what it is by itself. */
    static @Nullable String asRestOfRow(LogLine line, @Nullable Row own, Lines lines) {
        if (line.stamped() || !(line.text().startsWith(":") || (!isWhole(own) && startsWithDigits(line.text())))) {
            return null;
        }
        List<String> earlier = lines.earlier(1);
        if (earlier.isEmpty()
                || earlier.getFirst().length() < NARROWEST
                || earlier.getFirst().length() > WIDEST) {
            return null;
        }
        LogLine start = LogLine.parse(0, earlier.getFirst());
        boolean encoded = start.text().endsWith("=");
        String head = start.text().substring(0, start.text().length() - (encoded ? 1 : 0));
        Row part = RowParser.parse(head);
        if (isWhole(part) || (part != null && !part.hasOffset() && part.label().isEmpty() && !start.stamped())) {
            return null;
        }
        for (String gap : List.of("", " ")) {
            Row whole = RowParser.parse(head + gap + line.text());
            if (whole != null
                    && (length(whole) == ROW || length(whole) == 2 * ROW)
                    && whole.ending() != Ending.OTHER
                    && whole.style() != Row.Style.PLAIN
                    && (whole.hasOffset() || start.stamped())) {
                return encoded ? ENCODED : WRAPPED;
            }
        }
        return null;
    }

    private static boolean startsWithDigits(String text) {
        for (int at = 0; at < text.length() && text.charAt(at) > ' ' && text.charAt(at) != ':'; at++) {
            if (!HexFormat.isHexDigit(text.charAt(at)) && text.charAt(at) != 'x') {
                return false;
            }
        }
        return true;
    }

    private static boolean isWhole(@Nullable Row row) {
        return length(row) > 0 && length(row) % ROW == 0;
    }

    private static int length(@Nullable Row row) {
        return row == null ? 0 : row.printed().length;
    }
}
