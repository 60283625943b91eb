package dev.verbscope.app.views.editor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads YAML or JSON that may be half written, far enough to colour it and to say which keys enclose its end. */
final class YamlScan {
    enum Token {
        KEY,
        OPERATION,
        CONSTANT,
        NUMBER,
        STRING,
        WORD,
        COMMENT,
        SIGN
    }

    interface Sink {
        void token(Token token, int start, int end);
    }

    /** A map or a list that is open. */
    static final class Level {
        /** The column of a block's keys, or -1 within brackets. */
        private final int indent;

        private final boolean list;
        private final Set<String> keys = new HashSet<>();
        private String key = "";
        private String operation = "";

        private Level(int indent, boolean list) {
            this.indent = indent;
            this.list = list;
        }

        /** The key whose value is being read, or nothing. */
        String key() {
            return key;
        }

        Set<String> keys() {
            return keys;
        }

        /** The value of its "op", or nothing. */
        String operation() {
            return operation;
        }
    }

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'[^']*+'?";
    private static final String WORD = "[^\\s,\\[\\]{}]++";
    private static final Pattern LEAD = Pattern.compile("[ \\t]*+(?:-(?: ++|$))*+");
    private static final Pattern KEY =
            Pattern.compile("(" + QUOTED + ")[ \\t]*+:|([\\w$.-]++)[ \\t]*+:(?=[\\s,\\[\\]{}]|$)");
    private static final Pattern IN_BRACKETS = Pattern.compile(QUOTED + "|" + WORD + "(?: ++(?!#)" + WORD + ")*+");
    private static final Pattern IN_BLOCK = Pattern.compile(QUOTED + "|(?:[^ ]++| (?!#))++");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9][\\w.]*+|true|false|null");
    private static final Pattern CONSTANT = Pattern.compile("[A-Z][A-Z0-9_]++");

    private final String text;
    private final Sink sink;
    private final List<Level> levels = new ArrayList<>();

    /** Lines indented further than this belong to a block of text; -1 outside one. */
    private int textIndent = -1;

    private boolean endsInProse;

    private YamlScan(String text, Sink sink) {
        this.text = text;
        this.sink = sink;
    }

    static YamlScan of(String text, Sink sink) {
        var scan = new YamlScan(text, sink);
        for (int start = 0; start <= text.length(); ) {
            int newline = text.indexOf('\n', start);
            int end = newline < 0 ? text.length() : newline;
            scan.line(start, end);
            start = end + 1;
        }
        return scan;
    }

    /** The maps that are open at the end of the text, the outermost first. */
    List<Level> maps() {
        var maps = new ArrayList<Level>();
        for (int i = 0; i < levels.size(); i++) {
            Level level = levels.get(i);
            boolean onlyHoldsBrackets = level.key.isEmpty() && i < levels.size() - 1;
            if (!level.list && !onlyHoldsBrackets) {
                maps.add(level);
            }
        }
        return maps;
    }

    /** Whether the text ends in a comment, a string or a block of text. */
    boolean endsInProse() {
        return endsInProse;
    }

    private boolean inBrackets() {
        return !levels.isEmpty() && levels.getLast().indent < 0;
    }

    private void line(int start, int end) {
        Matcher lead = LEAD.matcher(text).region(start, end);
        int at = lead.lookingAt() ? lead.end() : start;
        boolean dashed = text.substring(start, at).contains("-");
        int indent = dashed ? text.indexOf('-', start) - start : at - start;
        endsInProse = textIndent >= 0 && (indent > textIndent || (at == end && end < text.length() && !dashed));
        if (endsInProse) {
            sink.token(Token.STRING, start, end);
            return;
        }
        textIndent = -1;
        boolean blank = !dashed && (at == end ? end < text.length() : text.charAt(at) == '#');
        if (!inBrackets() && !blank) {
            openBlock(at - start, dashed);
        }
        sink.token(Token.SIGN, start, at);
        while (at < end) {
            at = token(at, end);
        }
    }

    private void openBlock(int column, boolean item) {
        while (!levels.isEmpty() && levels.getLast().indent > column - (item ? 1 : 0)) {
            levels.removeLast();
        }
        if (levels.isEmpty() || levels.getLast().indent < column) {
            levels.add(new Level(column, false));
        }
        levels.getLast().key = "";
    }

    private int token(int at, int end) {
        char first = text.charAt(at);
        endsInProse = false;
        if (Character.isWhitespace(first)) {
            return at + 1;
        } else if (first == '#') {
            endsInProse = true;
            sink.token(Token.COMMENT, at, end);
            return end;
        } else if ("{[".indexOf(first) >= 0 || (inBrackets() && "]},".indexOf(first) >= 0)) {
            sign(first);
            sink.token(Token.SIGN, at, at + 1);
            return at + 1;
        }
        Level level = levels.getLast();
        Matcher key = KEY.matcher(text).region(at, end);
        if (level.key.isEmpty() && !level.list && key.lookingAt()) {
            level.key = unquoted(Objects.requireNonNullElse(key.group(1), key.group(2)))
                    .toLowerCase(Locale.ROOT);
            level.keys.add(level.key);
            sink.token(Token.KEY, at, key.end() - 1);
            sink.token(Token.SIGN, key.end() - 1, key.end());
            return key.end();
        }
        Matcher scalar = (inBrackets() ? IN_BRACKETS : IN_BLOCK).matcher(text).region(at, end);
        int stop = scalar.lookingAt() ? scalar.end() : at + 1;
        sink.token(scalar(text.substring(at, stop).strip(), level), at, stop);
        return stop;
    }

    private void sign(char sign) {
        switch (sign) {
            case '{', '[' -> levels.add(new Level(-1, sign == '['));
            case ',' -> levels.getLast().key = "";
            default -> levels.removeLast();
        }
    }

    private Token scalar(String value, Level level) {
        String bare = unquoted(value);
        boolean quoted = bare.length() != value.length();
        endsInProse = quoted && bare.length() == value.length() - 1;
        if (level.key.equals("op")) {
            level.operation = bare.toLowerCase(Locale.ROOT);
            return Token.OPERATION;
        } else if (!inBrackets() && value.matches("[|>][-+]?")) {
            textIndent = level.indent;
            return Token.SIGN;
        } else if (CONSTANT.matcher(bare).matches()) {
            return Token.CONSTANT;
        }
        return quoted || bare.contains(" ")
                ? Token.STRING
                : NUMBER.matcher(value).matches() ? Token.NUMBER : Token.WORD;
    }

    private static String unquoted(String value) {
        return value.startsWith("\"") || value.startsWith("'") ? value.replaceAll("^[\"']|[\"']$", "") : value;
    }
}
