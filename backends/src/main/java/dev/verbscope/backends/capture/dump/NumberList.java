package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Quantities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with commas between, over any number of lines: a C array, an array that gdb printed, or rdma's JSON. */
final class NumberList {
    private static final Pattern NUMBER =
            Pattern.compile("(?:0[xX](\\p{XDigit}{1,16})|(\\d{1,19}))[uUlL]{0,3}(?![\\w.])"
                    + "(?: '\\\\?[^']{0,3}'{1,2})?(?: <repeats (\\d{1,8}) times>)?");
    private static final Pattern START =
            Pattern.compile("[\\[{]\\s*(?=(?:0[xX]\\p{XDigit}{1,16}|\\d{1,19})(?:[uUlL]{0,3} ?,| <repeats| '))"
                    + "|^(?:/\\*[^*]{0,40}\\*/\\s*)?(?=(?:0[xX]\\p{XDigit}{1,16}|\\d{1,3})[uUlL]{0,3} ?,)");
    private static final Pattern TYPE = Pattern.compile("(?:\\b|_)(u|le|be|uint|s|int)(8|16|32|64)(?:_t)?\\b");
    private static final Pattern RDMA_DATA = Pattern.compile("\"data\"\\s*:\\s*\\[\\s*$");
    private static final int CONTEXT = 300;

    private final LogLine first;
    private final String before;
    private final List<String> earlier;
    private long[] values = new long[64];
    private int count;
    private int digits;
    private int fewestDigits = Integer.MAX_VALUE;
    private boolean hex;
    private boolean expectsNumber = true;
    private boolean ended;
    private boolean whole;

    private NumberList(LogLine first, String before, List<String> earlier) {
        this.first = first;
        this.before = before;
        this.earlier = earlier;
    }

    /** Where the first number of the next list in a line is, or -1. */
    static int start(String text, int from) {
        if (text.indexOf(',', from) < 0 && text.indexOf("<repeats", from) < 0) {
            return -1;
        }
        Matcher start = START.matcher(text);
        return start.find(from) ? start.end() : -1;
    }

    /** A list that starts at {@code at}, where the one before it on this line, if any, ended at {@code from}. */
    static NumberList open(LogLine line, int from, int at, List<String> earlier) {
        String before = line.text().substring(Math.max(from, at - CONTEXT), at);
        if (from == 0) {
            // A declaration, or the object's other keys, may lie on the lines above.
            for (int back = 0; back < Math.min(4, earlier.size()); back++) {
                before = earlier.get(back) + " " + before;
            }
        }
        return new NumberList(line, before.substring(Math.max(0, before.length() - CONTEXT)), earlier);
    }

    boolean ended() {
        return ended;
    }

    long line() {
        return first.number();
    }

    /** Reads on from a place in a line, and returns where it stopped. */
    int read(String text, int from) {
        Matcher number = NUMBER.matcher(text);
        int at = from;
        while (at < text.length() && !ended) {
            char next = text.charAt(at);
            if (next == ' ' || next == '\t' || (next == ',' && !expectsNumber)) {
                expectsNumber |= next == ',';
                at++;
            } else if (text.startsWith("//", at)) {
                at = text.length();
            } else if (text.startsWith("/*", at) && text.indexOf("*/", at) > 0) {
                at = text.indexOf("*/", at) + 2;
            } else if (expectsNumber && number.region(at, text.length()).lookingAt()) {
                add(number);
                at = number.end();
            } else {
                ended = true;
                whole = next == '}' || next == ']';
            }
        }
        return at;
    }

    private void add(Matcher number) {
        String hexDigits = number.group(1);
        long value =
                hexDigits != null ? Long.parseUnsignedLong(hexDigits, 16) : Long.parseUnsignedLong(number.group(2));
        hex |= hexDigits != null;
        int length =
                hexDigits != null ? hexDigits.length() : Long.toHexString(value).length();
        digits = Math.max(digits, length);
        fewestDigits = Math.min(fewestDigits, hexDigits != null ? length : 0);
        int times = number.group(3) == null ? 1 : Integer.parseInt(number.group(3));
        if (count + times > DumpFinder.LARGEST / Long.BYTES) {
            String limit = Quantities.grouped(DumpFinder.LARGEST / Long.BYTES);
            throw new InputException("", line(), "this list is longer than the limit of " + limit + " numbers");
        }
        if (count + times > values.length) {
            values = Arrays.copyOf(values, 2 * (count + times));
        }
        Arrays.fill(values, count, count + times, value);
        count += times;
        expectsNumber = false;
    }

    /** Null if the numbers are unlikely to be a dump. */
    @Nullable
    Block block() {
        boolean rdma = RDMA_DATA.matcher(before).find() && digits <= 2;
        Matcher type = TYPE.matcher(before.substring(before.lastIndexOf(';') + 1));
        boolean typed = !rdma && type.find() && Integer.parseInt(type.group(2)) >= 4 * digits;
        int group = typed ? Integer.parseInt(type.group(2)) / 8 : Math.max(1, Integer.highestOneBit(digits - 1));
        boolean bracketed =
                before.stripTrailing().endsWith("[") || before.stripTrailing().endsWith("{");
        boolean bytes = group == 1 && bracketed && count >= 16 && zeros() >= count / 8;
        if (!(rdma || bytes || (hex && count * group >= 8 && (count > 1 || bracketed)))) {
            return null;
        }
        var data = new byte[count * group];
        for (int at = 0; at < data.length; at++) {
            data[at] = (byte) (values[at / group] >>> (8 * (at % group)));
        }
        var notes = new ArrayList<String>();
        if (bracketed && !whole) {
            notes.add("The list does not end: the rest is missing.");
            // The last number may have lost digits.
            data = Arrays.copyOf(data, expectsNumber ? data.length : data.length - group);
        }
        // Only a declaration, or zeros that pad every number alike, says how wide they are.
        if (!rdma && !typed && !before.contains("char") && fewestDigits < 2 * group) {
            notes.add("The text does not say how wide its numbers are. They were read as " + 8 * group
                    + " bits each, the least that holds them all; gdb's print/z and x show the width.");
        }
        boolean certain = group == 1 || (typed && !type.group(1).equals("be"));
        var spelling = new Spelling(rdma ? RawResources.FORM : "array", group, Order.LITTLE, certain);
        return Block.of(first, rdma ? before : "", Bytes.of(data), spelling, earlier, notes);
    }

    private long zeros() {
        return Arrays.stream(values, 0, count).filter(value -> value == 0).count();
    }
}
