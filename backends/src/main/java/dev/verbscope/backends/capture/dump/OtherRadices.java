package dev.verbscope.backends.capture.dump;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells the rows that od and gdb print in decimal, octal or binary, whose digits would pass for hex. */
final class OtherRadices {
    private static final Pattern GDB = Pattern.compile("0x\\p{XDigit}{1,16}(?: <[^\t]{1,200}>)?:\t(?!0x)-?\\d");
    /** od pads hex and octal with zeros, and decimal with spaces. */
    private static final Pattern OD = Pattern.compile("\\p{XDigit}{6,7}(?: ++(?:0|-?[1-9]\\d*+)){1,32}");

    /** The columns that {@code od -d} gives each 16-bit word. */
    private static final int WORD_COLUMNS = 6;

    private OtherRadices() {}

    static boolean inGdbRow(String text) {
        return text.startsWith("0x") && GDB.matcher(text).lookingAt();
    }

    static boolean inOdRow(String text) {
        if (!text.contains("  ") || !OD.matcher(text).matches()) {
            return false;
        }
        // hexdump leaves wide gaps too, but its words are all of one width, in eight columns each.
        String[] words = text.split(" +", -1);
        boolean even = Arrays.stream(words).skip(1).allMatch(word -> word.length() == words[1].length());
        return !(even && words[1].length() >= 4 && text.length() - words[0].length() == 8 * (words.length - 1));
    }

    /** A row of {@code od -d} with its words padded by zeros, as {@code hexdump -d} prints them. */
    static Optional<String> asHexdumpWords(String text) {
        List<String> words = List.of(text.split(" +", -1));
        if (text.contains("-") || text.length() - words.getFirst().length() != WORD_COLUMNS * (words.size() - 1)) {
            return Optional.empty();
        }
        return Optional.of(words.stream()
                .skip(1)
                .map(word -> "0".repeat(Math.max(0, WORD_COLUMNS - 1 - word.length())) + word)
                .collect(Collectors.joining(" ", words.getFirst() + " ", "")));
    }
}
