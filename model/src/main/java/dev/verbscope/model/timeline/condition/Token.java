package dev.verbscope.model.timeline.condition;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, a quoted text or a sign of an expression. */
record Token(Type type, String text, int position) {
    enum Type {
        WORD,
        QUOTED,
        SIGN,
        END
    }

    /** A word may hold single dots, since two of them make a range. */
    private static final Pattern NEXT = Pattern.compile("(?<word>(?:[\\p{L}\\p{N}_:/@\\[\\]-]++|\\.(?!\\.))++)"
            + "|\"(?<double>[^\"]*+)\"|'(?<single>[^']*+)'"
            + "|(?<sign>&&|\\|\\||[=!<>]=|\\.\\.|[=!<>~(),])"
            + "|[\\s\\h]++");

    /** All the tokens of a text; the last is of the type END. */
    static List<Token> all(String text) {
        var tokens = new ArrayList<Token>();
        Matcher next = NEXT.matcher(text);
        for (int at = 0; at < text.length(); at = next.end()) {
            if (!next.region(at, text.length()).lookingAt()) {
                String found = Character.toString(text.codePointAt(at));
                throw new ConditionException(
                        at, "\"'".contains(found) ? "this quote is never closed" : "unexpected " + found);
            }
            for (String group : List.of("word", "double", "single", "sign")) {
                if (next.group(group) != null) {
                    Type type = group.equals("word") ? Type.WORD : group.equals("sign") ? Type.SIGN : Type.QUOTED;
                    tokens.add(new Token(type, next.group(group), at));
                }
            }
        }
        tokens.add(new Token(Type.END, "", text.length()));
        return tokens;
    }

    /** Whether this is one of some signs or keywords, in any letter case. */
    boolean is(String... choices) {
        return type != Type.QUOTED && List.of(choices).stream().anyMatch(text::equalsIgnoreCase);
    }

    boolean isValue() {
        return type == Type.WORD || type == Type.QUOTED;
    }

    ConditionException error(String reason) {
        return new ConditionException(position, reason);
    }

    ConditionException expected(String what) {
        return error("expected " + what + (type == Type.END ? " at the end" : ", not " + text));
    }
}
