package dev.verbscope.backends.capture.dump;

import dev.verbscope.backends.capture.dump.Row.Ending;
import dev.verbscope.backends.capture.dump.Row.Style;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one line as a row of a dump, by its shape and not by the tool that may have printed it. */
final class RowParser {
    private static final byte[] NONE = {};
    private static final int LONGEST_LABEL = 200;
    private static final int MOST_WORDS_IN_A_MARK = 6;
    private static final Pattern BRACKETED = Pattern.compile("\\[ ?(\\p{XDigit}{1,2})] +(\\p{XDigit}{8})");
    private static final Pattern GLUED_MARK = Pattern.compile("[-+]|.{1,200}:|.{0,200}\\d-");

    private final String text;

    private RowParser(String text) {
        this.text = text;
    }

    /** Null if the line is no row. A row is not yet a dump: most single rows are chance. */
    static @Nullable Row parse(String line) {
        String text = setApart(line.startsWith("0x") ? line.replace("&lt;", "<").replace("&gt;", ">") : line);
        if (OtherRadices.inGdbRow(text)) {
            return null;
        } else if (OtherRadices.inOdRow(text)) {
            return OtherRadices.asHexdumpWords(text)
                    .map(words -> new RowParser(words).withSpace(0))
                    .orElse(null);
        }
        if (text.startsWith("[") && text.length() < 20) {
            Matcher word = BRACKETED.matcher(text);
            if (word.matches()) {
                byte[] printed = HexFormat.of().parseHex(word.group(2));
                return new Row(Style.BRACKET, "", word.group(1), 8, 4, printed, NONE, null, Ending.NOTHING);
            }
        }
        var parser = new RowParser(text);
        Row row = parser.withColon();
        row = row != null ? row : parser.withSpace(0);
        row = row != null ? row : parser.afterAMark();
        return row != null ? row : parser.bare();
    }

    /** With a space after the file name, line number or sign that grep or diff put right before a row. */
    static String setApart(String text) {
        var parser = new RowParser(text);
        int word = parser.tokenEnd(0);
        int end = text.startsWith(":", word - 1) ? word - 1 : word;
        int start = end;
        while (start > 0 && parser.hex(start - 1)) {
            start--;
        }
        if (text.endsWith("*") && word == text.length()) {
            start = word - 1;
        } else if (end - start < 6 || end - start > 16) {
            return text;
        } else if (text.startsWith("0x", start - 2)) {
            start -= 2;
        }
        String mark = text.substring(0, start);
        // With its colon, a line's number would pass for an offset.
        return start > 0 && GLUED_MARK.matcher(mark).matches()
                ? mark.replaceFirst("(^|:)(\\d+):$", "$1$2-") + " " + text.substring(start)
                : text;
    }

    private @Nullable Row withColon() {
        for (int colon = text.indexOf(':'); colon > 0 && colon < LONGEST_LABEL; colon = text.indexOf(':', colon + 1)) {
            Row row = colon + 1 < text.length() && blank(colon + 1) ? afterColon(colon) : null;
            if (row != null) {
                return row;
            }
        }
        return null;
    }

    private @Nullable Row afterColon(int colon) {
        int first = skipBlanks(colon + 1);
        int end = text.charAt(colon - 1) == '>' ? text.indexOf(" <") : colon;
        if (end <= 0 || end > colon) {
            return null;
        }
        if (text.startsWith("(____ptrval____)", end - 16)) {
            return groups(Style.BARE, text.substring(0, end - 16), "", first);
        }
        int start = end;
        while (start > 0 && hex(start - 1)) {
            start--;
        }
        int digits = end - start;
        boolean prefixed = text.startsWith("0x", start - 2);
        boolean alone = prefixed || start == 0 || blank(start - 1);
        // The kernel puts no space between its prefix and the offset, and a prefix such as "WQE" ends in a digit.
        if (digits > 16 || (digits > 8 && digits < 16 && (!alone || (!prefixed && hasCapital(start, end - 8))))) {
            start = end - (digits > 16 ? 16 : 8);
        } else if (digits < (prefixed ? 1 : 2) || (digits < 8 && !alone)) {
            return null;
        }
        String label = text.substring(0, prefixed ? start - 2 : start);
        String offset = text.substring(start, end);
        if (!prefixed && offset.length() == 16 && offset.startsWith("00000000") && offset.charAt(8) != '0') {
            // A %p that the kernel hashed: every row has an unrelated one.
            return groups(Style.BARE, label, "", first);
        }
        Row row = unusual(label, offset, first);
        row = row != null
                ? row
                : groups(prefixed && text.startsWith("0x", first) ? Style.DEBUGGER : Style.COLON, label, offset, first);
        boolean aligned = offset.length() >= 8 || prefixed || offset.endsWith("0");
        // A launcher's rank, "10: ", looks like a short offset.
        return row != null && aligned && (prefixed || digits > 2 || row.group() == 1) ? row : null;
    }

    /** xxd's rows of bits, and of one unbroken group. Only their text column tells them from other things. */
    private @Nullable Row unusual(String label, String offset, int first) {
        int width = digitsAt(first);
        var printed = new ByteArrayOutputStream();
        int at = first;
        if (width > 16 || (width > 0 && width % 2 == 0 && Integer.bitCount(width) != 1)) {
            printed.writeBytes(HexFormat.of().parseHex(text, at, at + (width & ~1)));
            at = skipBlanks(at + width);
        }
        while (width == 8
                && digitsAt(at) == 8
                && text.substring(at, at + 8).chars().allMatch(bit -> bit <= '1')) {
            printed.write(Integer.parseInt(text, at, at + 8, 2));
            at = skipBlanks(at + 8);
        }
        byte[] bytes = printed.toByteArray();
        // xxd -e prints the bytes of a short last word backwards, as it does a whole one's.
        int group = width < 16 && width != 8 ? Math.max(1, bytes.length) : 1;
        TextColumn column = bytes.length == 0 ? TextColumn.ABSENT : TextColumn.of(text, at, bytes, group);
        return !column.present()
                ? null
                : new Row(
                        Style.COLON,
                        label.strip(),
                        offset,
                        width,
                        group,
                        bytes,
                        NONE,
                        column.proven(),
                        Ending.TEXT_COLUMN);
    }

    /** hexdump's or od's row in a comment, or after the name of its host, its container or its line. */
    private @Nullable Row afterAMark() {
        int end = tokenEnd(0);
        boolean mark =
                end > 0 && (text.charAt(end - 1) == ':' || (end <= 2 && !Character.isLetterOrDigit(text.charAt(0))));
        int from = skipBlanks(end);
        for (int words = 1; end > 0 && words <= MOST_WORDS_IN_A_MARK && from < text.length(); words++) {
            int digits = hexEnd(from) - from;
            if (digits >= 6) {
                Row row = withSpace(from);
                // After any other words, only its width tells an offset from the first group. A pid, a time or a QP's
                // number may stand there too.
                char before = text.charAt(end - 1);
                boolean likely = Character.isDigit(before) ? text.charAt(from) == '0' : !Character.isLetter(before);
                return row != null
                                && ((mark && words == 1)
                                        || (likely
                                                && row.width() != digits
                                                && row.offset().endsWith("0")))
                        ? row
                        : null;
            }
            end = tokenEnd(from);
            from = skipBlanks(end);
        }
        return null;
    }

    private @Nullable Row withSpace(int from) {
        int start = text.startsWith("0x", from) ? from + 2 : from;
        int end = hexEnd(start);
        if (end - start < 4 || end - start > 16 || end == text.length() || !blank(end)) {
            return null;
        }
        int first = skipBlanks(end);
        Row row = groups(Style.SPACE, text.substring(0, from), text.substring(start, end), first);
        if (row == null || row.width() != end - start || row.width() == 6) {
            return row;
        }
        // The offset looks like a group, so only the count or a wider gap tells it from one.
        int count = row.printed().length / row.group();
        boolean apart = first - end > 1 && text.indexOf("  ", first) != first + row.width();
        boolean oddOneOut =
                count >= 4 && Integer.bitCount(count) == 1 && row.offset().endsWith("0");
        return (apart && count > 1) || oddOneOut ? row : null;
    }

    private @Nullable Row bare() {
        for (int at = 0; at < Math.min(text.length(), LONGEST_LABEL); at = skipBlanks(tokenEnd(at))) {
            int quoted = "\"'`".indexOf(text.charAt(at)) >= 0 ? at + 1 : text.startsWith("b'", at) ? at + 2 : at;
            if (quoted == text.length() || !(hex(quoted) || text.charAt(quoted) == '\\')) {
                continue;
            }
            String label = text.substring(0, at);
            Row row = plain(label, quoted);
            if (row != null) {
                return row;
            }
            row = groups(text.startsWith("0x", at) ? Style.NUMBERS : Style.BARE, label, "", at);
            if (row != null && row.ending() != Ending.OTHER) {
                return row;
            } else if (row != null && row.printed().length > LONGEST_LABEL) {
                return null; // Any later start would end at the same words.
            }
        }
        return null;
    }

    /** The last token, if it is a run of digits that is no word, or bytes with a colon or \x each. */
    private @Nullable Row plain(String label, int start) {
        int end = tokenEnd(start);
        if (end < text.length()) {
            return null;
        }
        while (end > start && "\"'`,;\\".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        String token = text.substring(start, end);
        String digits = token.startsWith("0x") && token.length() > 18 ? token.substring(2) : token;
        if (token.startsWith("\\x") && token.length() % 4 == 0) {
            digits = token.replace("\\x", "");
            digits = digits.length() * 2 == token.length() ? digits : "";
        } else if (token.length() > 3 && token.charAt(2) == ':' && token.length() % 3 == 2) {
            digits = token.replace(":", "");
            digits = digits.length() * 3 == (token.length() + 1) * 2 ? digits : "";
        }
        if (digits.length() < 2 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            return null;
        }
        byte[] printed = HexFormat.of().parseHex(digits, 0, digits.length() & ~1);
        Ending ending = digits.length() % 2 == 0 ? Ending.NOTHING : Ending.OTHER;
        return new Row(Style.PLAIN, label.strip(), "", digits.length(), 1, printed, NONE, null, ending);
    }

    private @Nullable Row groups(Style style, String label, String offset, int first) {
        int skip = text.startsWith("0x", first) ? 2 : 0;
        int width = hexEnd(first + skip) - first - skip;
        int radix = Integer.bitCount(width) == 1 ? 16 : width == 5 ? 10 : 8;
        int group = switch (width) {
            case 2, 3 -> 1;
            case 4, 5, 6 -> 2;
            case 8, 11 -> 4;
            case 16, 22 -> 8;
            default -> 0;
        };
        if (group == 0 || (radix != 16 && style != Style.SPACE)) {
            return null;
        }
        var printed = new ByteArrayOutputStream();
        int at = first;
        int end = first;
        while (at < text.length() && isGroup(at, skip, width)) {
            if (at - end > 1
                    && text.length() - at <= TextColumn.LONGEST
                    && TextColumn.of(text, at, printed.toByteArray(), group).present()) {
                break;
            }
            if (!write(printed, at + skip, width, radix, group)) {
                return null;
            }
            end = at + skip + width;
            at = skipBlanks(end);
        }
        if (printed.size() == 0) {
            return null;
        }
        byte[] whole = printed.toByteArray();
        byte[] rest = NONE;
        TextColumn column = TextColumn.of(text, at, whole, group);
        int digits =
                !column.present() && radix == 16 && text.startsWith("0x", at) == (skip > 0) ? digitsAt(at + skip) : 0;
        if (digits > 0 && digits < width) {
            rest = HexFormat.of().parseHex(text, at + skip, at + skip + (digits & ~1));
            at = skipBlanks(at + skip + digits);
            printed.writeBytes(rest);
            column = TextColumn.of(text, at, printed.toByteArray(), group);
        }

        Ending ending = column.present() ? Ending.TEXT_COLUMN : at == text.length() ? Ending.NOTHING : Ending.OTHER;
        if (width == 3 && ending == Ending.OTHER) {
            return null; // od -c prints some bytes in octal, among characters.
        }
        return new Row(style, label.strip(), offset, width, group, whole, rest, column.proven(), ending);
    }

    private boolean isGroup(int at, int skip, int width) {
        return (skip == 0 || text.startsWith("0x", at)) && digitsAt(at + skip) == width;
    }

    /** The length of the token here, if it is all digits. */
    private int digitsAt(int at) {
        int end = hexEnd(at);
        return end >= text.length() || blank(end) ? end - at : 0;
    }

    private boolean write(ByteArrayOutputStream printed, int at, int width, int radix, int group) {
        long value;
        if (radix == 16) {
            value = HexFormat.fromHexDigitsToLong(text, at, at + width);
        } else {
            String digits = text.substring(at, at + width);
            if (!digits.chars().allMatch(digit -> Character.digit(digit, radix) >= 0)) {
                return false;
            }
            var number = new BigInteger(digits, radix);
            if (number.bitLength() > 8 * group) {
                return false;
            }
            value = number.longValue();
        }
        for (int shift = 8 * (group - 1); shift >= 0; shift -= 8) {
            printed.write((int) (value >>> shift));
        }
        return true;
    }

    private boolean hasCapital(int from, int to) {
        return text.substring(from, to).chars().anyMatch(Character::isUpperCase);
    }

    private boolean hex(int at) {
        return HexFormat.isHexDigit(text.charAt(at));
    }

    private boolean blank(int at) {
        return text.charAt(at) == ' ' || text.charAt(at) == '\t';
    }

    private int hexEnd(int start) {
        int at = start;
        while (at < text.length() && hex(at)) {
            at++;
        }
        return at;
    }

    private int tokenEnd(int start) {
        int at = start;
        while (at < text.length() && !blank(at)) {
            at++;
        }
        return at;
    }

    private int skipBlanks(int start) {
        int at = start;
        while (at < text.length() && blank(at)) {
            at++;
        }
        return at;
    }
}
