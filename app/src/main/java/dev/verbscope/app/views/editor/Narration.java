package dev.verbscope.app.views.editor;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines of a lesson that would give its answers away. */
final class Narration {
    private static final Pattern KEY = Pattern.compile("(?i)(?<![^\\s{,])\"?(?:lesson|ask|say|point)\"?\\s*:");

    private Narration() {}

    /** Counted from 0: each line that has a key of the narration, and the lines indented beneath that key. */
    static BitSet linesOf(String text) {
        var found = new BitSet();
        List<String> lines = text.lines().toList();
        int beneath = Integer.MAX_VALUE;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            int indent = line.length() - line.stripLeading().length();
            if (indent > beneath || (line.isBlank() && beneath != Integer.MAX_VALUE)) {
                found.set(i);
                continue;
            }
            Matcher key = KEY.matcher(line);
            boolean narrates = key.find();
            found.set(i, narrates);
            beneath = narrates ? indent : Integer.MAX_VALUE;
        }
        return found;
    }
}
