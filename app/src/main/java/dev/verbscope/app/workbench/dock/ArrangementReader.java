package dev.verbscope.app.workbench.dock;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the text form of an {@link Arrangement}. */
final class ArrangementReader {
    private static final int LONGEST = 4000;
    private static final Pattern TOKEN = Pattern.compile("[\\w-]+\\*?|\\S");

    private final Queue<String> tokens = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();

    ArrangementReader(String text) {
        require(text.length() <= LONGEST);
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    }

    Arrangement whole() {
        Arrangement arrangement = arrangement();
        require(tokens.isEmpty());
        return arrangement.keeping(_ -> true);
    }

    private Arrangement arrangement() {
        if (take("[")) {
            return group();
        }
        boolean row = take("row");
        require((row || take("column")) && take("("));
        var parts = new ArrayList<Arrangement.Part>();
        while (!take(")")) {
            int share = Integer.parseInt(next());
            require(share > 0 && take(":"));
            parts.add(new Arrangement.Part(share, arrangement()));
        }
        return new Arrangement.Split(row, parts);
    }

    private Arrangement group() {
        var views = new ArrayList<String>();
        String front = "";
        while (!take("]")) {
            String token = next();
            String view = token.replace("*", "");
            require(seen.add(view));
            views.add(view);
            front = token.endsWith("*") ? view : front;
        }
        return new Arrangement.Group(views, front);
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private String next() {
        require(!tokens.isEmpty());
        return tokens.remove();
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException("not an arrangement of views");
        }
    }
}
