package dev.verbscope.model.base;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Small pieces of prose that messages share. */
public final class Words {
    private Words() {}

    /** With a capital first letter; the text must not be empty. */
    public static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /**
     * The text with every control character and direction control spelled out, so that a terminal shows it rather
     * than obeys it. Line feeds and tabs are kept.
     */
    public static String printable(String text) {
        if (text.chars().noneMatch(Words::obeyed)) {
            return text;
        }
        var safe = new StringBuilder();
        text.chars().forEach(c -> {
            if (obeyed(c)) {
                safe.append((c < 0x100 ? "\\x%02x" : "\\u%04x").formatted(c));
            } else {
                safe.append((char) c);
            }
        });
        return safe.toString();
    }

    /** As {@link #printable}, and with no line feed, after which the rest could pass for a line of ours. */
    public static String printableLine(String text) {
        return printable(text).replace("\n", "\\x0a");
    }

    private static boolean obeyed(int c) {
        // Direction marks, Unicode's own line ends, overrides and isolates.
        boolean reorders = c == 0x61c
                || c == 0x200e
                || c == 0x200f
                || (c >= 0x2028 && c <= 0x202e)
                || (c >= 0x2066 && c <= 0x2069);
        return reorders || (Character.isISOControl(c) && c != '\n' && c != '\t');
    }

    /** "1 packet", "1,024 packets". For nouns whose plural adds an s. */
    public static String count(long number, String noun) {
        return Quantities.grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** "a", "a and b", "a, b and c", with the given conjunction. */
    public static String list(Collection<?> items, String conjunction) {
        List<String> words = items.stream().map(String::valueOf).toList();
        if (words.size() < 2) {
            return String.join("", words);
        }
        return String.join(", ", words.subList(0, words.size() - 1)) + " " + conjunction + " " + words.getLast();
    }

    /** The known word that is closest to a mistyped one, in any letter case, unless none is at all like it. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        String typed = word.toLowerCase(Locale.ROOT);
        String best = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : known) {
            String lower = candidate.toLowerCase(Locale.ROOT);
            if (typed.length() > 2 * lower.length() + 8) {
                continue;
            }
            int edits = edits(typed, lower);
            boolean part = typed.length() > 2 && (lower.contains(typed) || typed.contains(lower));
            if (edits < least && (part || edits <= Math.max(2, typed.length() / 2))) {
                best = candidate;
                least = edits;
            }
        }
        return Optional.ofNullable(best);
    }

    /** "; did you mean x?" for the nearest known word, or nothing. */
    public static String suggestion(String word, Collection<String> known) {
        return nearest(word, known).map(near -> "; did you mean " + near + "?").orElse("");
    }

    private static int edits(String a, String b) {
        var row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
